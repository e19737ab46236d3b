// Package dress chooses what a person looks like, from the words that describe them and a number,
// and makes their clothes, hair and face on a body.
package dress

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"setpiece/internal/figure/body"
	"setpiece/internal/knowledge"
	"setpiece/internal/mesh/paint"
)

// A Wish is what is asked of a person's looks.
type Wish struct {
	// Words name and describe them: "old farmer in a blue shirt".
	Words string
	// Color is that of their main garment.
	Color string
	// Height is the usual one of their kind, in metres.
	Height float64
	Asleep bool
}

// A Look is all that was chosen for one person.
type Look struct {
	body.Build
	skin, hairColor, eyes, shoes, gloves string
	hair                                 hair
	beard, asleep                        bool
	worn                                 []worn
	extras                               []extra
}

type worn struct {
	garment
	color string
}

// chooser makes the choices of one look.
type chooser struct {
	*rand.Rand
	*wardrobe
	words string
}

func pick[T any](c chooser, from []T) (chosen T) {
	if len(from) == 0 {
		return chosen
	}
	return from[c.IntN(len(from))]
}

// color returns one of some colours, or of the palettes that they name.
func (c chooser) color(from ...string) string {
	name := pick(c, from)
	return cmp.Or(pick(c, c.Palettes[name]), name)
}

// Choose returns the look that a number gives to a wish. Numbers in a row give people who differ.
func Choose(w Wish, number uint64) Look {
	c := chooser{rand.New(rand.NewPCG(number, 0x5e7)), known(), spaced(w.Words)}
	kin := c.Complexions[(number+number/4)%uint64(len(c.Complexions))]
	l := Look{skin: pick(c, kin.Skins), hairColor: pick(c, kin.Hairs), eyes: pick(c, kin.Eyes), asleep: w.Asleep}
	var kind build // A wish for neither sex leaves it to chance.
	for name, b := range knowledge.Sorted(c.Builds) {
		if b.Sex+b.Age != "" && said(c.words, name, b.Also) >= 0 {
			kind.Sex, kind.Age = cmp.Or(b.Sex, kind.Sex), cmp.Or(b.Age, kind.Age)
		}
	}
	child := kind.Age == "child"
	l.Build = body.Build{
		Female: kind.Sex == "female" || kind.Sex == "" && number%2 == 1, Years: 24 + 11*c.Float64(), Height: w.Height * (0.97 + 0.06*c.Float64()),
		Weight: c.Float64() - 0.35, Muscle: 0.4 * c.Float64(), Ancestry: kin.Ancestry,
	}
	const dimorphism = 0.035 // of the height
	sex := "male"
	if l.Female {
		sex = "female"
	}
	if child {
		l.Years, l.Muscle = 8, 0
	} else if kind.Sex == "" {
		l.Height *= map[bool]float64{true: 1 - dimorphism, false: 1 + dimorphism}[l.Female]
	}
	var styles []hair
	for _, h := range knowledge.Sorted(c.Hair) {
		if h.For == sex || h.For == "any" && kin.Ancestry[0] > 0 {
			styles = append(styles, h)
		}
	}
	l.hair, l.beard = pick(c, styles), c.IntN(4) == 0 && !l.Female && !child
	if c.describe(&l, child); child {
		sex = "child"
	}
	c.clothe(&l, sex, w.Color)
	return l
}

// describe applies the words that change a build.
func (c chooser) describe(l *Look, child bool) {
	const greying = 60 // years
	for name, b := range knowledge.Sorted(c.Builds) {
		if said(c.words, name, b.Also) < 0 || b.Adult && child || b.Child && !child {
			continue
		}
		l.Years, l.Weight, l.Muscle, l.Height = cmp.Or(b.Years, l.Years), cmp.Or(b.Weight, l.Weight), cmp.Or(b.Muscle, l.Muscle), l.Height*cmp.Or(b.Taller, 1)
		l.hairColor, l.beard = cmp.Or(b.HairColor, l.hairColor), l.beard || b.Beard
		if h, ok := c.Hair[b.Hair]; ok {
			l.hair = h
		}
		if e, ok := c.Extras[b.Extra]; ok {
			l.extras = append(l.extras, e)
		}
	}
	if l.Years > greying {
		l.hairColor = "#c4c2be"
	}
	if at := said(c.words, "hair", []string{"haired"}); at >= 0 {
		l.hairColor = cmp.Or(colorBefore(c.words, at), l.hairColor)
		for name, h := range knowledge.Sorted(c.Hair) {
			if from := said(c.words[:at+1], name, nil); from >= 0 && strings.Count(c.words[from:at], " ") <= 2 {
				l.hair = h
			}
		}
	}
}

// colorBefore returns the colour that the last words before a place in some text name, or "".
func colorBefore(words string, at int) string {
	before := strings.Fields(words[:at])
	for n := min(2, len(before)); n > 0; n-- {
		if _, ok := paint.Linear(before[len(before)-1]); ok && (n == 1 || paint.Knows(strings.Join(before[len(before)-n:], " "))) {
			return strings.Join(before[len(before)-n:], " ")
		}
	}
	return ""
}

// clothe gives the look the outfit of its trade or of its kind, and then the garments that are named.
func (c chooser) clothe(l *Look, kind, color string) {
	var usual, trades []outfit
	for name, o := range knowledge.Sorted(c.Outfits) {
		if o.For == kind {
			usual = append(usual, o)
		} else if o.For == "" && said(c.words, name, o.Also) >= 0 {
			trades = append(trades, o)
		}
	}
	o := append(trades, pick(c, usual))[0]
	l.shoes, l.gloves = c.color(cmp.Or(o.Shoes, "shoes")), o.Gloves
	for i, choices := range o.Wears {
		name, own := withColor(pick(c, choices))
		if i == 0 {
			own = cmp.Or(color, own, c.color(o.Color))
		}
		l.worn = append(l.worn, worn{c.Garments[name], cmp.Or(own, c.color(c.Garments[name].Colors...))})
	}
	for name, g := range knowledge.Sorted(c.Garments) {
		if at := said(c.words, name, g.Also); at >= 0 {
			l.wear(worn{g, cmp.Or(colorBefore(c.words, at), color, c.color(g.Colors...))})
		}
	}
	for _, name := range []string{"t-shirt", "trousers"} { // for what a named garment has left bare
		if g := c.Garments[name]; !slices.ContainsFunc(l.worn, g.displaces) {
			l.worn = append(l.worn, worn{g, c.color(g.Colors...)})
		}
	}
	for _, name := range o.Extras {
		l.extras = append(l.extras, c.Extras[name])
	}
	if slices.ContainsFunc(l.extras, func(e extra) bool { return e.Hat }) {
		l.hair.Thick, l.hair.Curl = min(l.hair.Thick, 0.5), 0
	}
	if e, ok := c.Extras[l.hair.Extra]; ok && !l.hidden() {
		l.extras = append(l.extras, e)
	}
}

// Skirted reports whether the look has a skirt.
func (l Look) Skirted() bool {
	return slices.ContainsFunc(l.worn, func(w worn) bool { return w.Skirt < 0 })
}

func (l *Look) hidden() bool {
	return slices.ContainsFunc(l.extras, func(e extra) bool { return e.Hides })
}

// wear puts a garment on, in the place of those that cover the same.
func (l *Look) wear(w worn) { l.worn = append(slices.DeleteFunc(l.worn, w.displaces), w) }

func (g garment) displaces(o worn) bool {
	return g.Sleeves > 0 && o.Sleeves > 0 || g.coversLegs() && o.coversLegs()
}

func (g garment) coversLegs() bool { return g.Cuffs < 0 || g.Skirt < 0 && !g.Over }
