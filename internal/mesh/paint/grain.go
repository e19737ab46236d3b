package paint

import (
	"embed"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/knowledge"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/pattern"
)

//go:embed grains.toml
var grainData embed.FS

// A grain says which plain surfaces have a pattern, though nobody named their material.
type grain struct {
	Things       []string // traits, roles or concepts; any thing if it has none
	Metal, Green bool
	Roughness    [2]float64
}

var grains = knowledge.Define(grainData, func(files []knowledge.File[struct{ Grains map[string]grain }]) (map[string]grain, error) {
	all := map[string]grain{}
	for _, file := range files {
		for name, g := range knowledge.Sorted(file.Data.Grains) {
			if err := checkPattern(file.At("grains", name), name); err != nil {
				return nil, err
			}
			all[name] = g
		}
	}
	return all, nil
})

func (g grain) suits(m *geom.Material, thing *concept.Concept) bool {
	green := m.Color[1] > max(m.Color[0], m.Color[2])
	return g.Metal == (m.Metallic > 0.5) && (green || !g.Green) && g.Roughness[0] <= m.Roughness && m.Roughness <= g.Roughness[1] &&
		(g.Things == nil || thing.Serves(g.Things...) || slices.ContainsFunc(g.Things, func(name string) bool {
			kind := concept.Exact(name)
			return kind != nil && thing.IsA(kind)
		}))
}

// Grain returns the mesh of a thing with a pattern on each plain surface whose stuff can be told: weave on
// a sofa, brush marks on steel. It returns mesh itself if there is none.
func Grain(mesh *geom.Mesh, thing *concept.Concept, scale r3.Vector) *geom.Mesh {
	return pattern.Each(mesh, scale, (*pattern.Pattern).Match, func(part *geom.Part) *pattern.Pattern {
		if m := part.Material; m != nil && len(m.Textures()) == 0 && !m.IsClear() && m.Emission == [3]float64{} {
			for name, g := range knowledge.Sorted(grains()) {
				if g.suits(m, thing) {
					return pattern.Named(name)
				}
			}
		}
		return nil
	})
}

// Face returns mesh with another material, whose maps cover some metres, on the surfaces that give it its colour.
func Face(mesh *geom.Mesh, m geom.Material, width, height float64) *geom.Mesh {
	faced, size := &geom.Mesh{Parts: slices.Clone(mesh.Parts)}, pattern.Pattern{Width: width, Height: height}
	for _, c := range dominant(coats(mesh)) {
		for _, i := range c.parts {
			faced.Parts[i] = size.Lay(mesh.Parts[i], meshops.Even(1))
			faced.Parts[i].Material, faced.Parts[i].Colors = &m, nil
		}
	}
	return faced
}

// mortar is the linear colour of the joints in masonry and tiling.
var mortar = [3]float64{0.5, 0.48, 0.44}

// Wall returns the material of a wall that has a colour and is faced with something, and the pattern that must be laid on it.
// With no words, or unknown ones, it is off-white plaster.
func Wall(color, material string) (*geom.Material, *pattern.Pattern) {
	m, p := &geom.Material{Name: "wall", Color: WallColor(color, material), Roughness: 0.9}, pattern.Named("plaster")
	f, _ := parse(material)
	if f.surface == nil {
		p.Match(m)
		return m, p
	}
	if m.Name, m.Metallic, m.Roughness = material+" wall", f.surface.metallic, f.surface.roughness; f.surface.wall != nil {
		p = f.surface.wall
	}
	if f.surface.jointed {
		p.Point(m, mortar)
	} else {
		p.Match(m)
	}
	return m, p
}

// WallColor returns the linear colour and opacity that such a wall has on average.
func WallColor(color, material string) [4]float64 {
	c, painted := Linear(color)
	if own, ok := Linear(material); !painted && ok {
		c = own
	} else if !painted {
		c = [3]float64{0.78, 0.76, 0.71}
	} else if color[0] != '#' { // wall paint is softer than its name
		grey := 0.14 * slices.Max(c[:])
		c = rgb(c).times(0.7).plus(rgb{grey, grey, grey})
	}
	return [4]float64{c[0], c[1], c[2], 1}
}
