// Package export writes a scene for other programs: MJCF for MuJoCo, USD, and OBJ with MTL.
//
// Each writer returns its files by their relative names. Names of files are numbered, so a user's
// text is never part of a path.
package export

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/scene"
)

// Files holds the contents of files by their slash-separated names.
type Files map[string][]byte

// The main file of each format.
const (
	MJCFFile = "scene.xml"
	USDFile  = "scene.usda"
	OBJFile  = "scene.obj"
)

// A prototype is a mesh at one scale, which copies share.
type prototype struct {
	number int
	mesh   *geom.Mesh // with the scale baked in
	rigid             // set by simulate
}

// An instance is an object of the scene, or a wall.
type instance struct {
	scene.Object
	*prototype
	center r3.Vector // of its mass, in its own frame; set by simulate
}

// gather returns the objects and walls of a scene, and the prototypes that they share.
func gather(s *scene.Scene) (instances []instance, prototypes []*prototype) {
	type key struct {
		mesh  *geom.Mesh
		scale r3.Vector
	}
	known := map[key]*prototype{}
	for _, o := range s.WithWalls() {
		k := key{o.Mesh, o.Scale}
		if known[k] == nil {
			known[k] = &prototype{number: len(prototypes), mesh: o.Mesh.Transformed(o.Scale, geom.Pose{})}
			prototypes = append(prototypes, known[k])
		}
		instances = append(instances, instance{Object: o, prototype: known[k]})
	}
	return instances, prototypes
}

// A namer makes names that a format allows, each only once.
// It counts how often each was asked for.
type namer map[string]int

// identifier returns text with all but ASCII letters and digits made underscores.
func (n namer) identifier(text string) string {
	name := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' {
			return r
		}
		return '_'
	}, text)
	if name == "" || name[0] <= '9' {
		name = "_" + name
	}
	return n.unique(name)
}

func (n namer) unique(name string) string {
	once := name
	for n[once] > 0 {
		n[name]++
		once = fmt.Sprintf("%s_%d", name, n[name])
	}
	n[once] = 1
	return once
}

// join spells numbers at the precision of a mesh.
func join(separator string, numbers ...float64) string {
	var text []byte
	for i, x := range numbers {
		if i > 0 {
			text = append(text, separator...)
		}
		text = strconv.AppendFloat(text, x+0, 'g', -1, 32) // adding zero drops the sign of −0
	}
	return string(text)
}

func spaced(v r3.Vector) string { return join(" ", v.X, v.Y, v.Z) }
