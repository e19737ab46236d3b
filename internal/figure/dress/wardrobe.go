package dress

import (
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"setpiece/internal/knowledge"
	"setpiece/internal/mesh/paint"
	"setpiece/internal/mesh/shape"
)

//go:embed wardrobe.toml
var files embed.FS

type wardrobe struct {
	Palettes    map[string][]string
	Complexions []complexion
	Builds      map[string]build
	Hair        map[string]hair
	Garments    map[string]garment
	Outfits     map[string]outfit
	Extras      map[string]extra
}

type complexion struct {
	Ancestry           [3]float64
	Skins, Hairs, Eyes []string
}

// A build is what one word says of a body. One that is for an adult or a child says nothing of the other.
type build struct {
	Also                          []string
	Years, Taller, Weight, Muscle float64
	Adult, Child, Beard           bool
	Sex, Age, Hair, Extra         string
	HairColor                     string `toml:"hair-color"`
}

type hair struct {
	For, Extra  string
	Hem         []float64
	Thick, Curl float64
	Falls       bool
}

// A garment has a top if it has sleeves, legs if it has cuffs, and may have a skirt.
type garment struct {
	Also, Colors                                    []string
	Hem, Sleeves, Cuffs, Skirt, Ease, Collar, Flare float64
	// Over is set for a skirt that is worn over trousers, Bib for trousers that reach up the chest, and
	// Patch for what is only patches on other garments.
	Over, Bib, Patch bool
	Patches          []patch
}

// A patch is a region in another colour: between two heights, on the front or all around, and from
// some centimetres beside the middle to a half-width at its bottom and its top. Or it is the sleeves.
type patch struct {
	From, To, Beside float64
	Half             [2]float64
	Around, Sleeves  bool
	Color            string
}

type outfit struct {
	Also, Extras              []string
	For, Color, Shoes, Gloves string
	// Wears has the choices for each garment, which may be followed by a colour.
	Wears [][]string
}

type extra struct {
	On, Text string
	// Hat flattens the hair, and Hides does away with the head.
	Hat, Hides, Loose bool
}

var known = knowledge.Define(files, func(files []knowledge.File[wardrobe]) (*wardrobe, error) {
	w := &files[0].Data
	for _, f := range files[1:] {
		maps.Copy(w.Palettes, f.Data.Palettes)
		maps.Copy(w.Builds, f.Data.Builds)
		maps.Copy(w.Hair, f.Data.Hair)
		maps.Copy(w.Garments, f.Data.Garments)
		maps.Copy(w.Outfits, f.Data.Outfits)
		maps.Copy(w.Extras, f.Data.Extras)
		w.Complexions = append(w.Complexions, f.Data.Complexions...)
	}
	for _, f := range files {
		if err := w.check(f); err != nil {
			return nil, err
		}
	}
	return w, nil
})

// check returns the first name in a file that nothing answers to.
func (w *wardrobe) check(f knowledge.File[wardrobe]) error {
	for name, o := range knowledge.Sorted(f.Data.Outfits) {
		for _, worn := range slices.Concat(o.Wears...) {
			if g, _ := withColor(worn); w.Garments[g].Colors == nil {
				return f.At("outfits", name).Errorf("no garment %q has colours; add it under [garments]", g)
			}
		}
		if i := slices.IndexFunc(o.Extras, func(e string) bool { return w.Extras[e].Text == "" }); i >= 0 {
			return f.At("outfits", name).Errorf("no extra %q; add it under [extras]", o.Extras[i])
		}
	}
	for name, g := range knowledge.Sorted(f.Data.Garments) {
		if i := slices.IndexFunc(g.Colors, func(c string) bool { return w.Palettes[c] == nil && !paint.Knows(c) }); i >= 0 {
			return f.At("garments", name).Errorf("%q is no colour or palette; give one such as #336699", g.Colors[i])
		}
	}
	for name, h := range knowledge.Sorted(f.Data.Hair) {
		if len(h.Hem) == 1 {
			return f.At("hair", name).Errorf("its hem has one height; give several, from the forehead to the nape")
		}
	}
	for name, e := range knowledge.Sorted(f.Data.Extras) {
		if !f.Own() { // a test builds those
			break
		}
		if _, err := shape.Build(e.Text, nil); err != nil {
			return f.At("extras", name).Errorf("%w", err)
		}
	}
	return nil
}

// withColor splits "apron #202226".
func withColor(worn string) (garment, color string) {
	if garment, color, ok := strings.Cut(worn, " #"); ok {
		return garment, "#" + color
	}
	return worn, ""
}

// said returns where some words, with a space at each end, have a name or one of its synonyms, or −1.
func said(words, name string, also []string) int {
	for _, n := range append([]string{name}, also...) {
		if at := strings.Index(words, fmt.Sprintf(" %s ", strings.ReplaceAll(n, "-", " "))); at >= 0 {
			return at
		}
	}
	return -1
}

// IsGarment reports whether a noun names something that a figure is made wearing.
func IsGarment(noun string) bool {
	words := spaced(noun)
	for name, g := range known().Garments {
		if at := said(words, name, g.Also); at >= 0 {
			return true
		}
	}
	return false
}

func spaced(text string) string {
	return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(" -,.", r) }), " ") + " "
}
