package syntax

import (
	"cmp"
	"strconv"
	"strings"

	"setpiece/internal/language/lexicon"
)

// Traits are what adjectives and measurements say of a thing.
type Traits struct {
	Color, Material      string // the first of each that is named
	Arrangement, Posture string // as a scene graph spells them
	Size                 string // small or large
	Toy                  bool   // a small copy of what it names
	Side                 string // of a wall or a corner: left, back, opposite…
	FixedTo              string // "wall" for what is wall-mounted
	Integral             bool   // built in
	Standing             bool   // on the floor, whatever its size
	Measures             []Measure
}

// Add fills in what t leaves unsaid.
func (t *Traits) Add(more Traits) {
	t.Color, t.Material = cmp.Or(t.Color, more.Color), cmp.Or(t.Material, more.Material)
	t.Arrangement, t.Posture = cmp.Or(t.Arrangement, more.Arrangement), cmp.Or(t.Posture, more.Posture)
	t.Side, t.FixedTo = cmp.Or(t.Side, more.Side), cmp.Or(t.FixedTo, more.FixedTo)
	t.Size, t.Toy, t.Integral = cmp.Or(t.Size, more.Size), t.Toy || more.Toy, t.Integral || more.Integral
	t.Standing = t.Standing || more.Standing
	t.Measures = append(t.Measures, more.Measures...)
}

// describe takes the words before the head.
func (n *Noun) describe(run []token) {
	shade := ""
	for i, t := range run {
		n.Words = append(n.Words, t.Text)
		if t.Is(lexicon.Ordinal) {
			n.Ordinal, _ = strconv.Atoi(t.Value(lexicon.Ordinal)) // The lexicon has checked it.
		}
		if t.Value(lexicon.Side) != "" && n.Side != "" && i > 0 && run[i-1].Is(lexicon.Side) { // the back left corner
			n.Side += " " + t.Value(lexicon.Side)
		}
		n.Add(Traits{
			Side: t.Value(lexicon.Side), FixedTo: t.Value(lexicon.Fixed), Size: t.Value(lexicon.Size), Toy: t.Is(lexicon.Toy), Integral: t.Is(lexicon.Integral),
			Standing: t.Is(lexicon.Standing) || t.Text == "floor" || t.Text == "tall" && n.Is(lexicon.Plant),
		})
		if t.Is(lexicon.Adjective) {
			n.Add(Traits{Arrangement: t.Value(lexicon.Arrangement), Posture: t.Value(lexicon.Posture)})
		}
		// In "olive oil bottle" and "glass door cabinet" the first word describes the second.
		if i+1 < len(run) && t.Is(lexicon.Noun, lexicon.Material) && run[i+1].Is(lexicon.Stuff, lexicon.Part, lexicon.Fitting) && !run[i+1].Is(lexicon.Adjective) {
			continue
		}
		for _, w := range pieces(t.Word) {
			text := strings.ReplaceAll(w.Text, "-", " ")
			switch {
			case w.Is(lexicon.Color) && n.Color == "":
				n.Color = strings.TrimSpace(shade + " " + text)
			case w.Is(lexicon.Material):
				n.Material = cmp.Or(n.Material, text)
			}
			if shade = ""; w.Is(lexicon.Shade) {
				shade = text
			}
		}
	}
}

// pieces returns the parts of an unlisted compound that speak of the whole thing: "matte-black"
// and "amber-colored" do, and "marble-topped" does not.
func pieces(w lexicon.Word) []lexicon.Word {
	if w.Known() || !strings.Contains(w.Text, "-") {
		return []lexicon.Word{w}
	}
	var words []lexicon.Word
	for piece := range strings.SplitSeq(w.Text, "-") {
		words = append(words, lexicon.Lookup(piece))
	}
	if last := words[len(words)-1]; last.Is(lexicon.Color, lexicon.Material) || strings.HasPrefix(last.Text, "colo") || last.Text == "hued" {
		return words
	}
	return nil
}
