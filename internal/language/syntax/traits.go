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
	Rows, Columns        int    // of a grid; for stacks and piles, how many there are and how many each has
	Ring                 bool   // its copies stand in a circle, or another such figure
	Measures             []Measure
}

// Add fills in what t leaves unsaid.
func (t *Traits) Add(more Traits) {
	t.Color, t.Material = cmp.Or(t.Color, more.Color), cmp.Or(t.Material, more.Material)
	t.Arrangement, t.Posture = cmp.Or(t.Arrangement, more.Arrangement), cmp.Or(t.Posture, more.Posture)
	t.Side, t.FixedTo = cmp.Or(t.Side, more.Side), cmp.Or(t.FixedTo, more.FixedTo)
	t.Size, t.Toy, t.Integral = cmp.Or(t.Size, more.Size), t.Toy || more.Toy, t.Integral || more.Integral
	t.Standing, t.Ring = t.Standing || more.Standing, t.Ring || more.Ring
	t.Rows, t.Columns = cmp.Or(t.Rows, more.Rows), cmp.Or(t.Columns, more.Columns)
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

// Figure returns how a word for a group lays out its members: "in four rows", "a 3 x 4 grid", "rows of five".
func (n *Noun) Figure() Traits {
	t := n.Traits
	t.Arrangement, t.Ring = n.Head.Value(lexicon.Arrangement), n.Is(lexicon.Ring)
	if t.Arrangement != "" && n.Plural {
		if t.Rows = n.Count; n.Of != nil && !n.Of.Vague {
			t.Columns = n.Of.Count
		}
	}
	if len(t.Measures) == 1 && t.Measures[0].Grid() {
		t.Rows, t.Columns, t.Measures = int(t.Measures[0].Metres[0]), int(t.Measures[0].Metres[1]), nil
		t.Arrangement = "grid"
	}
	return t
}

// AsQualities returns n read as adjectives: "dark green velvet" names no thing, but a colour and a material.
func (n *Noun) AsQualities() *Noun {
	run := make([]token, len(n.Words))
	for i, word := range n.Words {
		run[i].Word = lexicon.Lookup(word)
	}
	qualities := &Noun{Determiner: n.Determiner, Count: n.Count, Span: n.Span}
	qualities.describe(run)
	return qualities
}

// Colors returns each colour of "red, green and blue", or nil if n does not join several.
func (n *Noun) Colors() (colors []string) {
	for _, word := range n.Words {
		if lexicon.Lookup(word).Is(lexicon.Color) && word != n.Head.Lemma {
			colors = append(colors, word)
		}
	}
	if len(colors) < 2 || !n.Has("and") {
		return nil
	}
	return colors
}
