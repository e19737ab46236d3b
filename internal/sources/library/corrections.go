package library

import (
	_ "embed"
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/meshops"
	"setpiece/internal/sources/catalog"
)

// correctionsText gives its own format.
//
//go:embed corrections.txt
var correctionsText string

// A correction is what looking at a model showed, where its catalogue says otherwise or nothing.
type correction struct {
	names, tags []string
	hidden      bool
	merit       int
	turn        float64 // degrees about the vertical
	tip         float64 // degrees about the left-to-right axis, before the turn
	extent      float64 // metres
}

var corrections = sync.OnceValue(func() map[string]correction {
	all := make(map[string]correction, 1024)
	prefix := ""
	for line := range strings.Lines(correctionsText) {
		line = strings.TrimSpace(line)
		if heading, ok := strings.CutPrefix(line, "## "); ok {
			prefix = heading + "#"
		} else if id, text, ok := strings.Cut(line, ":"); ok && line[0] != '#' {
			all[prefix+id] = parseCorrection(text)
		}
	}
	return all
})

func parseCorrection(text string) (c correction) {
	names, marks, _ := strings.Cut(text, ";")
	if names = strings.TrimSpace(names); names == "-" {
		c.hidden = true
	} else if names != "" {
		c.names = strings.Split(names, ", ")
	}
	for mark := range strings.FieldsSeq(marks) {
		key, value, _ := strings.Cut(mark, "=")
		number, _ := strconv.ParseFloat(value, 64) // a test checks the file
		switch {
		case key == "turn":
			c.turn = number
		case key == "tip":
			c.tip = number
		case key == "cm":
			c.extent = number / 100
		case mark[0] == '+' || mark[0] == '-':
			c.merit, _ = strconv.Atoi(mark)
		default:
			c.tags = append(c.tags, mark)
		}
	}
	return c
}

func (c correction) rotation() geom.Rotation {
	return geom.AxisAngle(r3.Vector{X: 1}, c.tip*math.Pi/180).Then(geom.Yaw(c.turn * math.Pi / 180))
}

func (c correction) scale(size r3.Vector) float64 {
	if c.extent == 0 {
		return 1
	}
	return c.extent / catalog.Longest(size)
}

func (c correction) entry(p *piece) catalog.Entry {
	size := c.rotation().Apply(p.Size).Abs().Mul(c.scale(p.Size))
	e := catalog.Entry{ID: scheme + p.ID, Names: c.names, Size: size, Merit: c.merit}
	e.Tags = append(append(e.Tags, c.tags...), p.Tags...)
	switch title := strings.ToLower(p.Credit.Title); {
	case c.hidden:
	case c.names == nil:
		e.Names = []string{title}
	default:
		e.Tags = append(e.Tags, title)
	}
	return e
}

func (c correction) apply(mesh *geom.Mesh) *geom.Mesh {
	if c.turn == 0 && c.tip == 0 && c.extent == 0 {
		return mesh
	}
	scale := meshops.Even(c.scale(mesh.Bounds().Size()))
	return meshops.Stand(mesh.Transformed(scale, geom.Pose{Rotation: c.rotation()}), meshops.Even(1))
}
