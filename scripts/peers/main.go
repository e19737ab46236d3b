// Peers compares Setpiece with other libraries. Run it through scripts/compare.
package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"time"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/sources"
	"setpiece/scenegraph"
)

var (
	python = flag.String("python", "python3", "a Python that has the other libraries")
	//go:embed peers.py
	script string
)

func main() {
	flag.Parse()
	if flag.Arg(0) != "layouts" {
		compareQueries()
	}
	if flag.Arg(0) != "queries" {
		compareLayouts()
	}
}

// model returns the installed library's pick for a noun, or the model with an id.
func model(o scenegraph.Object) *assets.Model {
	o.ID = "it"
	resolver, err := sources.NewResolver(sources.Config{Names: []string{"library"}})
	check(err)
	models, err := resolver.Resolve(context.Background(), &scenegraph.Graph{Objects: []scenegraph.Object{o}}, assets.Options{})
	check(err)
	return models[o.ID]
}

// A soup is a mesh as the Python side takes it.
type soup struct {
	Vertices  []geom.Vertex `json:"vertices"`
	Triangles [][3]uint32   `json:"triangles"`
}

func soupOf(mesh *geom.Mesh) (s soup) {
	for _, part := range mesh.Parts {
		base := uint32(len(s.Vertices))
		s.Vertices = append(s.Vertices, part.Positions...)
		for _, t := range part.Triangles {
			s.Triangles = append(s.Triangles, [3]uint32{base + t[0], base + t[1], base + t[2]})
		}
	}
	return s
}

// ask runs one task of peers.py. It reports false if that takes longer than limit.
func ask(task string, request, reply any, limit time.Duration) bool {
	data, err := json.Marshal(request)
	check(err)
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	cmd := exec.CommandContext(ctx, *python, "-c", script, task)
	var complaints bytes.Buffer
	cmd.Stdin, cmd.Stderr = bytes.NewReader(data), &complaints
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return false
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, complaints.String())
	}
	check(err)
	check(json.Unmarshal(out[bytes.LastIndex(out, []byte("\n{"))+1:], reply))
	return true
}

// fastest returns the seconds that the best of some runs takes, which is the least disturbed.
func fastest(runs int, work func()) float64 {
	best := time.Duration(1 << 62)
	for range runs {
		start := time.Now()
		work()
		best = min(best, time.Since(start))
	}
	return best.Seconds()
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
