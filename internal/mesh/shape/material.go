package shape

import (
	"cmp"
	"strings"

	"setpiece/geom"
	"setpiece/internal/mesh/pattern"
	"setpiece/internal/mesh/texture"
)

// body is the name of the material that a graph's colour goes on.
const body = "body"

type material struct {
	name, finish string
	rgb          [3]byte // sRGB
}

var plain = material{rgb: [3]byte{0xb8, 0xb4, 0xac}}

// finishes are the surfaces that may follow a colour. Without one it is satin.
var finishes = map[string]struct{ metallic, roughness, opacity, glow float64 }{
	"satin":  {0, 0.5, 1, 0},
	"matte":  {0, 0.9, 1, 0},
	"gloss":  {0, 0.18, 1, 0},
	"wood":   {0, 0.55, 1, 0},
	"metal":  {1, 0.33, 1, 0},
	"chrome": {1, 0.04, 1, 0},
	"glass":  {0, 0.05, 0.3, 0},
	"glow":   {0, 0.6, 1, 0.7},
}

func isColour(word string) bool { return strings.HasPrefix(word, "#") }

// colour reads a colour, and its finish if it has one.
func (t *tokens) colour() material {
	word := t.next()
	rgb, ok := texture.ParseHex(word[1:])
	if !ok {
		fail(t.line(), "write #rrggbb or #rgb, and start a comment with //", "%.20q is no colour", word)
	}
	m := material{rgb: rgb}
	if _, ok := finishes[t.peek()]; ok {
		m.finish = t.next()
	}
	return m
}

func (m material) build() *geom.Material {
	f := finishes[cmp.Or(m.finish, "satin")]
	out := &geom.Material{Name: cmp.Or(m.name, m.finish), Metallic: f.metallic, Roughness: f.roughness}
	for i, v := range m.rgb {
		out.Color[i] = texture.Linear(float64(v) / 255)
		out.Emission[i] = f.glow * out.Color[i]
	}
	if out.Color[3] = f.opacity; f.opacity < 1 {
		out.Alpha = geom.Blend
	}
	if m.finish == "wood" {
		wood.Cover(out)
	}
	return out
}

var wood = pattern.Named("wood")
