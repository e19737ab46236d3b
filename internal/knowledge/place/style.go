package place

import (
	"cmp"
	"fmt"
	"slices"

	"setpiece/internal/knowledge/concept"
)

// A Style is a word that changes how any place is furnished, or the form of a room, a site or a feature.
type Style struct {
	Also []string
	// Clutter multiplies the small things.
	Clutter float64
	Loose   *float64
	Looks   []string
	// Has is added if there is room, and Needs in any case: a reading corner needs its armchair.
	Has, Needs []Entry

	// Size multiplies both sides of a plan, Long the longer, Across the shorter, and Height that of a ceiling.
	Size, Long, Across, Height float64
	// Bend is the metres by which a line winds.
	Bend *float64
}

func (s *Style) check() error {
	const most, widest = 4, 50 // times; metres
	if factors := []float64{s.Size, s.Long, s.Across, s.Height}; !(slices.Min(factors) >= 0 && slices.Max(factors) <= most && (s.Bend == nil || *s.Bend >= 0 && *s.Bend <= widest)) {
		return fmt.Errorf("its form is out of range; give factors up to %d, and a bend up to %d m", most, widest)
	}
	return nil
}

// StyleOf returns the style that some words name, and its first name, or nil.
func StyleOf(words string) (*Style, string) {
	name := table().styleNames[concept.Key(concept.Words(words))]
	return table().styles[name], name
}

// Proportions are what some styles make of a form together. The factors are 1 where none says.
type Proportions struct {
	Long, Across, Height float64
	Bend                 *float64
}

// ProportionsOf returns those that some words give. A style counts once, by however many names.
func ProportionsOf(words []string) Proportions {
	p := Proportions{Long: 1, Across: 1, Height: 1}
	var counted []*Style
	for _, word := range words {
		if s, _ := StyleOf(word); s != nil && !slices.Contains(counted, s) {
			counted = append(counted, s)
			p.Long, p.Across = p.Long*cmp.Or(s.Size, 1)*cmp.Or(s.Long, 1), p.Across*cmp.Or(s.Size, 1)*cmp.Or(s.Across, 1)
			p.Height, p.Bend = p.Height*cmp.Or(s.Height, 1), cmp.Or(s.Bend, p.Bend)
		}
	}
	return p
}

// Sides returns the width and the depth of a plan in these proportions.
func (p Proportions) Sides(width, depth float64) (_, _ float64) {
	if width < depth {
		return p.Across * width, p.Long * depth
	}
	return p.Long * width, p.Across * depth
}
