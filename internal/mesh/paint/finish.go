package paint

import (
	"cmp"
	"embed"
	"slices"
	"strings"
	"sync"

	"golang.org/x/image/colornames"

	"setpiece/internal/base/suggest"
	"setpiece/internal/knowledge"
	"setpiece/internal/mesh/pattern"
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

type surface struct {
	metallic, roughness, opacity float64
	grain, wall                  *pattern.Pattern // of a thing and of a wall, or nil
	jointed, bold                bool
}

func checkPattern(at knowledge.Place, names ...string) error {
	for _, name := range names {
		if name != "" && pattern.Named(name) == nil {
			return at.Errorf("no pattern %q; %s", name, suggest.Remedy(name, pattern.Names()))
		}
	}
	return nil
}

type sections struct {
	Finishes map[string]struct {
		Also  []string
		Color string
		// Surface is how metallic, rough and opaque a material is, each from 0 to 1.
		Surface *[3]float64
		// Grain is its pattern, and Wall that of a wall which is faced with it, if that differs.
		Grain, Wall string
		// Jointed is set if a wall of it has mortar, and Bold if its pattern takes the place of a model's own picture.
		Jointed, Bold bool
	}
}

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
				if err := checkPattern(file.At("finishes", name), e.Grain, e.Wall); err != nil {
					return nil, err
				}
				f.surface = &surface{s[0], s[1], s[2], pattern.Named(e.Grain), pattern.Named(cmp.Or(e.Wall, e.Grain)), e.Jointed, e.Bold}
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
