package library

import (
	_ "embed"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/paint"
	"setpiece/internal/sources/catalog"
)

// correctionsText gives its own format.
//
//go:embed corrections.txt
var correctionsText string

// A correction is what looking at a model showed, where its catalogue says otherwise or nothing.
type correction struct {
	variant     string // "/name", or empty for the model as it is
	names, tags []string
	hidden      bool
	merit       int
	turn        float64   // degrees about the vertical
	extent      float64   // metres
	size        r3.Vector // metres, after the turn
	paint       string
	body        []string // names of materials
}

// corrections holds, for each id, the correction of the model itself and then its variants.
var corrections = sync.OnceValue(func() map[string][]correction {
	all := make(map[string][]correction, 1024)
	prefix := ""
	for line := range strings.Lines(correctionsText) {
		line = strings.TrimSpace(line)
		if heading, ok := strings.CutPrefix(line, "## "); ok {
			prefix = heading + "#"
		} else if id, text, ok := strings.Cut(line, ":"); ok && line[0] != '#' {
			id, variant, isVariant := strings.Cut(prefix+id, "/")
			if all[id] == nil {
				all[id] = []correction{{hidden: true}}
			}
			if c := parseCorrection(text); isVariant {
				c.variant = "/" + variant
				all[id] = append(all[id], c)
			} else {
				all[id][0] = c
			}
		}
	}
	return all
})

// correctionsOf returns one correction for each model that is made from a piece.
func correctionsOf(id string) []correction {
	if list, ok := corrections()[id]; ok {
		return list
	}
	return []correction{{}}
}

// parseCorrection passes over bad numbers, which a test of the file refuses.
func parseCorrection(text string) (c correction) {
	names, marks, _ := strings.Cut(text, ";")
	if names = strings.TrimSpace(names); names == "-" {
		c.hidden = true
	} else if names != "" {
		c.names = strings.Split(names, ", ")
	}
	for mark := range strings.FieldsSeq(marks) {
		switch key, value, _ := strings.Cut(mark, "="); {
		case key == "turn":
			c.turn, _ = strconv.ParseFloat(value, 64)
		case key == "cm":
			cm, _ := strconv.ParseFloat(value, 64)
			c.extent = cm / 100
		case key == "size":
			if cm := floats(strings.ReplaceAll(value, "x", " ")); len(cm) == 3 {
				c.size = r3.Vector{X: cm[0], Y: cm[1], Z: cm[2]}.Mul(0.01)
			}
		case key == "body":
			c.body = strings.Split(value, "+")
		case key == "paint":
			c.paint = value
		case mark[0] == '+' || mark[0] == '-':
			c.merit, _ = strconv.Atoi(mark)
		default:
			c.tags = append(c.tags, mark)
		}
	}
	return c
}

func (c correction) rotation() geom.Rotation { return geom.Yaw(c.turn * math.Pi / 180) }

// resize returns the corrected size of a model that has been turned.
func (c correction) resize(size r3.Vector) r3.Vector {
	switch {
	case c.size != r3.Vector{}:
		return c.size
	case c.extent > 0:
		return size.Mul(c.extent / catalog.Longest(size))
	}
	return size
}

func (c correction) entry(p *piece) catalog.Entry {
	e := catalog.Entry{ID: scheme + p.ID + c.variant, Names: c.names, Tags: c.tags, Size: c.resize(c.rotation().Apply(p.Size).Abs()), Merit: c.merit}
	if c.names == nil && !c.hidden { // nobody has looked at it
		e.Names, e.Tags = []string{strings.ToLower(p.Credit.Title)}, p.Tags
	}
	return e
}

// apply corrects a mesh that is still being built.
func (c correction) apply(mesh *geom.Mesh) *geom.Mesh {
	for _, m := range meshops.Materials(mesh) {
		if slices.Contains(c.body, m.Name) {
			m.Name = paint.Body
		}
	}
	if c.turn != 0 {
		mesh = mesh.Transformed(meshops.Even(1), geom.Pose{Rotation: c.rotation()})
	}
	if c.turn != 0 || c.variant != "" {
		mesh = meshops.Fit(mesh, c.resize(mesh.Bounds().Size()))
	}
	mesh, _ = paint.Apply(mesh, c.paint, "")
	return mesh
}
