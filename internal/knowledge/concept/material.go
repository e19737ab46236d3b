package concept

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/internal/base/suggest"
	"setpiece/internal/knowledge"
)

// UsualFriction is the coefficient of a thing of which nothing is known: dry wood.
const UsualFriction = 0.6

// A Material is what a thing is made of, as far as that bears on how it moves.
type Material struct {
	Also []string
	// Density, in kg/m³, is that of the stuff itself, and gives the mass of a solid.
	Density float64
	// Heft is how many times as heavy as a wooden one a hollow thing is. Strong stuff is used thinly.
	Heft     float64
	Friction float64
}

func (t *concepts) addMaterials(f knowledge.File[sections]) error {
	for name, m := range knowledge.Sorted(f.Data.Materials) {
		if !(min(m.Density, m.Heft, m.Friction) > 0) {
			return f.At("materials", name).Errorf("it lacks a number; give a density, a heft and a friction above 0")
		}
		for _, word := range append([]string{name}, m.Also...) {
			t.materials[word] = m
		}
	}
	return nil
}

func (t *concepts) checkMaterial(e layer) error {
	if e.MadeOf != nil && t.materials[*e.MadeOf] == nil {
		return e.Errorf("no material %q; %s", *e.MadeOf, suggest.Remedy(*e.MadeOf, slices.Sorted(maps.Keys(t.materials))))
	}
	return nil
}

// MadeOf returns what one of these is made of when a phrase such as "dark oak" says so. Its heft is against that of a usual
// one. If the phrase tells nothing new, the heft is 1 and the density zero.
func (c *Concept) MadeOf(phrase string) Material {
	known := table().materials
	usual := *cmp.Or(known[c.material], &Material{Heft: 1, Friction: UsualFriction})
	words := strings.Fields(strings.ToLower(phrase))
	for i := range words {
		said := cmp.Or(known[strings.Join(words[i:], " ")], known[words[i]])
		if said != nil && !c.Has(Being) && !slices.Contains(strings.Fields(c.Name), words[i]) { // A silver fox is no silver, and a paper cup is as light as it is listed.
			return Material{Density: said.Density, Heft: said.Heft / usual.Heft, Friction: said.Friction}
		}
	}
	return Material{Heft: 1, Friction: usual.Friction}
}

// Mass returns the mass, in kilograms, of one whose box has a size. The thickness of a fork or a
// phone says little of its mass, so the volume of the box counts only as far as its area bears it out.
func (c *Concept) Mass(size r3.Vector) float64 {
	const trusted = 1.3 // times
	volume := size.X * size.Y * size.Z
	if c.Extent() == 0 {
		return c.Density * volume
	}
	area := func(s r3.Vector) float64 { return s.X*s.Y + s.Y*s.Z + s.Z*s.X }
	misfit := func(kind *Concept) float64 { return math.Abs(math.Log(area(size) / area(kind.Size))) }
	for _, kind := range slices.Sorted(maps.Values(c.places)) { // An umbrella that is furled weighs what a furled umbrella does.
		if meant := table().byName[kind]; misfit(meant) < misfit(c)-math.Ln2 {
			c = meant
		}
	}
	usual, grown := c.Size.X*c.Size.Y*c.Size.Z, area(size)/area(c.Size)
	if c.Has(Covering) {
		return c.Density * usual * grown
	}
	alike := usual * math.Pow(grown, 1.5)
	return c.Density * min(max(volume, alike/trusted), alike*trusted)
}
