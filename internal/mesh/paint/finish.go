package paint

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/image/colornames"

	"setpiece/internal/mesh/texture"
)

//go:embed finishes.txt
var finishesText string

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

var finishes = sync.OnceValue(func() map[string]finish {
	all := map[string]finish{}
	for line := range strings.Lines(finishesText) {
		names, values, ok := strings.Cut(line, ": ")
		if !ok || strings.HasPrefix(line, "#") {
			continue
		}
		fields := strings.Fields(values)
		f := finish{color: parseHex(fields[0])}
		if len(fields) == 4 {
			f.surface = &surface{}
			for i, to := range []*float64{&f.surface.metallic, &f.surface.roughness, &f.surface.opacity} {
				*to, _ = strconv.ParseFloat(fields[i+1], 64) // a test checks the file
			}
		}
		for name := range strings.SplitSeq(names, ", ") {
			all[name] = f
		}
	}
	return all
})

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
