package blender_test

import (
	"context"
	"log"

	"github.com/golang/geo/r3"

	"setpiece/blender"
	"setpiece/geom"
	"setpiece/scene"
	"setpiece/scenegraph"
)

func Example() {
	p, err := blender.Start(blender.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer p.Close()
	camera := geom.Camera{Position: r3.Vector{X: 2, Y: -4, Z: 1.6}, Target: r3.Vector{Z: 0.5}, Field: 0.5}
	err = p.Run(context.Background(), blender.Job{
		GLB: "out/scene.glb", Scene: &scene.Scene{Ground: scenegraph.GroundSand, Light: scenegraph.Light{Time: "sunset"}},
		Shots: []blender.Shot{{Camera: camera, Width: 800, Height: 600, Picture: "beach.png"}},
	})
	if err != nil {
		log.Print(err)
	}
}
