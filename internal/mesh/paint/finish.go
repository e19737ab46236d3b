package paint

import (
	"embed"
	"slices"
	"strings"
	"sync"

	"golang.org/x/image/colornames"

	"setpiece/internal/knowledge"
	"setpiece/internal/mesh/texture"
)

//go:embed finishes.toml
var data embed.FS

// An rgb is a linear colour.
type rgb [3]float64

func (c rgb) luminance() float64 { return 0.2126*c[0] + 0.7152*c[1] + 0.0722*c[2] }

func (c rgb) times(k float64) rgb { return rgb{c[0] * k, c[1] * k, c[2] * k} }

func (c rgb) plus(o rgb) rgb { return rgb{c[0] + o[0], c[1] + o[1], c[2] + o[2]} }

func linear(r, g, b uint8) rgb { return rgb{linearOf()[r], linearOf()[g], linearOf()[b]} }

var linearOf = sync.OnceValue(func() *[256]float64 {
	var table [256]float64
	for i := range table {
		table[i] = texture.Linear(float64(i) / 255)
	}
	return &table
})

// A finish is a colour, a kind of surface, or both.
type finish struct {
	color   *rgb
	surface *surface
}

type surface struct{ metallic, roughness, opacity float64 }

type sections struct {
	Finishes map[string]struct {
		Also  []string
		Color string
		// Surface is how metallic, rough and opaque a material is, each from 0 to 1.
		Surface *[3]float64
	}
}

//go:embed grounds.toml
var groundData embed.FS

var grounds = knowledge.Define(groundData, func(files []knowledge.File[struct{ Grounds map[string]string }]) (map[string]rgb, error) {
	all := map[string]rgb{}
	for _, file := range files {
		for name, hex := range knowledge.Sorted(file.Data.Grounds) {
			color := parseHex(strings.TrimPrefix(hex, "#"))
			if color == nil {
				return nil, file.At("grounds", name).Errorf("its color is %q; give #rrggbb", hex)
			}
			all[name] = *color
		}
	}
	return all, nil
})

// OfGround returns the linear colour that a ground has on average.
func OfGround(name string) [3]float64 { return grounds()[name] }

var finishes = knowledge.Define(data, func(files []knowledge.File[sections]) (map[string]finish, error) {
	all := map[string]finish{}
	for _, file := range files {
		for name, e := range knowledge.Sorted(file.Data.Finishes) {
			f := finish{color: parseHex(strings.TrimPrefix(e.Color, "#"))}
			if f.color == nil && (e.Color != "" || e.Surface == nil) {
				return nil, file.At("finishes", name).Errorf("its color is %q; give #rrggbb", e.Color)
			}
			if s := e.Surface; s != nil {
				if slices.Min(s[:]) < 0 || slices.Max(s[:]) > 1 {
					return nil, file.At("finishes", name).Errorf("its surface is out of range; give three numbers from 0 to 1")
				}
				f.surface = &surface{s[0], s[1], s[2]}
			}
			for _, name := range append(e.Also, name) {
				all[name] = f
			}
		}
	}
	return all, nil
})

// Linear returns the linear colour that some words name, and whether they name one.
func Linear(words string) (color [3]float64, ok bool) {
	if words == "" {
		return color, false
	} else if f, ok := parse(words); ok && f.color != nil {
		return *f.color, true
	}
	return color, false
}

func parseHex(text string) *rgb {
	b, ok := texture.ParseHex(text)
	if !ok {
		return nil
	}
	return new(linear(b[0], b[1], b[2]))
}

// parse reads words such as "dark green", "polished oak" or "#c0ffee". Of several colours, the
// first counts.
func parse(text string) (finish, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	if digits, ok := strings.CutPrefix(text, "#"); ok {
		c := parseHex(digits)
		return finish{color: c}, c != nil
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return r < 'a' || r > 'z' })
	f, ok := finishes()[strings.Join(words, " ")]
	for i := 0; i < len(words) && !ok; i++ {
		if f, ok = finishes()[words[i]]; !ok {
			c, known := colornames.Map[words[i]]
			f, ok = finish{color: new(linear(c.R, c.G, c.B))}, known
		}
	}
	has := func(shades ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(shades, w) })
	}
	switch {
	case !ok:
		return finish{}, false
	case f.color == nil:
	case has("dark", "deep"):
		f.color = new(f.color.times(0.35))
	case has("light", "pale", "pastel", "baby"):
		f.color = new(f.color.times(0.6).plus(rgb{0.34, 0.34, 0.34}))
	}
	return f, true
}
