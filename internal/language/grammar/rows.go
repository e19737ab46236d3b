package grammar

import (
	"cmp"
	"math"
	"slices"

	"setpiece/diagnostic"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// usualRow is how many stand in a row whose length is not given.
const usualRow = 4

// namesFigure reports whether n says how things lie together: "in a row", "in rows of five".
func namesFigure(n *syntax.Noun) bool {
	if len(n.Measures) == 1 && n.Measures[0].Grid() && n.Of == nil && (n.Is(lexicon.Portion, lexicon.Part) || n.Head.Intangible()) { // a 4 x 6 block
		return true
	}
	return n.Head.Text == "square" && n.Determiner == "a" && n.Of == nil && n.Name == "square" || n.Is(lexicon.Group) && !n.Is(lexicon.Setting, lexicon.Building) && (n.Of == nil || n.Of.Head.Text == "" && n.Of.Count > 0) && !n.Definite() &&
		(!tangible(n) || n.Plural && n.Is(lexicon.Arrangement) || n.Is(lexicon.Ring) && n.Name == n.Head.Lemma)
}

// arrange lays things out in the figure that n names, and reads on through "… and four columns".
func (r *reader) arrange(things group, n *syntax.Noun) {
	figure := n.Figure()
	for i := r.at; i <= r.at+1; i++ {
		if other := r.sentence.At(i).Noun; figure.Rows > 0 && other.Is(lexicon.Arrangement) && other.Count > 1 && other.Of == nil {
			figure.Columns, figure.Arrangement, r.at, r.heard[other] = other.Count, string(scenegraph.Grid), i+1, true
			if other.Head.Value(lexicon.Arrangement) == string(scenegraph.Row) {
				figure.Rows, figure.Columns = figure.Columns, figure.Rows
			}
			break
		}
	}
	if len(things) > 0 && things[len(things)-1].count == 1 && len(r.innermost().list)+len(things) > 1 && !n.Plural { // a cup, a jug and a pot in a row
		if figure.Arrangement == string(scenegraph.Row) {
			r.order, r.orderAt = cmp.Or(r.order, scenegraph.Left), n.Span
		} else {
			r.leave(unplaced, n.Span)
		}
		return
	}
	if n.Plural && figure.Arrangement == "" && things.plural() { // in pairs
		r.leave(unringed, n.Span)
	}
	for _, t := range things {
		if figure.Ring {
			t.span.End = max(t.span.End, n.Span.End)
		}
		if side := int(math.Sqrt(float64(t.count))); n.Head.Text == "square" && figure.Rows == 0 && side*side == t.count {
			t.Arrangement, t.Rows, t.Columns = string(scenegraph.Grid), side, side
		}
		t.Add(figure)
		r.countRows(t.thing, n.Span)
	}
}

// rowLength reads the end of "two rows of chairs, five in each row", and reports whether n begins that.
func (r *reader) rowLength(n *syntax.Noun) bool {
	row := r.sentence.At(r.at).Noun
	t := r.recent(func(t *thing) bool { return t.count > 1 && (t.Arrangement != "" || row.Is(lexicon.Arrangement)) })
	if t == nil || n.Count == 0 || n.Pronoun != "one" && r.likeliest(n) != t && tangible(n) && (!n.Is(lexicon.Person) || !t.is(lexicon.Person)) || r.sentence.At(r.at).Kind != syntax.Prepositional || row == nil {
		return false
	}
	if !row.Is(lexicon.Arrangement) && (row.Pronoun == "" || t.Rows == 0) || row.Determiner != "each" && r.sentence[r.at].Means() != lexicon.MeansTo {
		return false
	}
	r.at++
	t.Columns, t.Arrangement, r.heard[n] = n.Count, cmp.Or(t.Arrangement, row.Head.Value(lexicon.Arrangement)), true
	r.countRows(t, n.Span)
	return true
}

// countRows settles the count of t by its rows and columns, where the text gave none.
func (w *world) countRows(t *thing, said diagnostic.Span) {
	switch all := times(t.Rows, t.Columns); {
	case all > 0 && (t.vague || t.count == 1):
		t.count, t.vague = all, false
	case all > 0 && (t.count > all || t.count <= all-t.Columns):
		w.leave(reason{code: diagnostic.Contradiction, text: "does not fit the number of things", remedy: "give either the number or the rows"}, said)
		t.Rows, t.Columns = 0, 0
	case t.vague && t.Rows+t.Columns > 0:
		t.count = times(cmp.Or(t.Rows, 2), cmp.Or(t.Columns, usualRow))
	}
}

// grid returns the rows and columns of t, or zeros if it has just one row or none were asked for.
func (t *thing) grid() (rows, columns int) {
	if t.Rows+t.Columns == 0 || t.heaped() || t.apiece > 0 {
		return 0, 0
	}
	over := func(n int) int { return (t.count + n - 1) / n }
	if rows = t.Rows; rows == 0 {
		rows = over(t.Columns)
	}
	return rows, max(over(rows), min(t.Columns, t.count))
}

func (t *thing) heaped() bool {
	return t.Arrangement == string(scenegraph.Stack) || t.Arrangement == string(scenegraph.Pile)
}

// partHeaps makes a thing of each of "two stacks of books", as one object is one stack.
func (w *world) partHeaps() {
	for _, t := range slices.Clone(w.things) {
		heaps := t.Rows
		if t.apiece > 0 {
			heaps = 1 // The solver deals them out.
		}
		if !t.heaped() || heaps < 2 || heaps > min(t.count, mostListed) {
			continue
		}
		for ; heaps > 1; heaps-- {
			w.split(t, t.count/heaps)
		}
	}
}

// stackPair puts the dryer of "a stacked washer and dryer" on the washer.
func (w *world) stackPair(t *thing) {
	if next := slices.Index(w.things, t) + 1; t.count == 1 && t.described("stacked") && next < len(w.things) && w.things[next].count == 1 && w.follows(w.things[next].span, "and") {
		w.state(fact{subject: ref{thing: w.things[next]}, kind: scenegraph.On, target: ref{thing: t}})
	}
}

// checkRing accounts for a circle of things that have nothing to stand around.
func (w *world) checkRing(t *thing) {
	if t.Ring && t.count > 1 && w.find(ref{thing: t}, func(f fact) bool { return f.kind == scenegraph.Around }) == nil {
		w.leave(unringed, t.span)
	}
}

// figureOf reads the end of "six desks (two rows of three)", and reports whether n is that.
func (r *reader) figureOf(n *syntax.Noun) bool {
	t := r.recent(func(t *thing) bool { return t.count > 1 })
	if t == nil || !namesFigure(n) || n.Figure().Rows == 0 || n.Head.Concept() != nil && n.Of == nil {
		return false
	}
	r.heard[n] = true
	r.arrange(group{{thing: t}}, n)
	return true
}

// lineUp puts the things that the sentence lists in the order that it asks for: "from left to right".
func (r *reader) lineUp() {
	if r.order == "" {
		return
	}
	var line []*thing
	for _, t := range r.things[max(0, len(r.things)-mostListed):] {
		bears := slices.ContainsFunc(r.facts[r.firstFact:], func(f fact) bool { return f.supports() && f.target.thing == t })
		if t.span.Start >= r.sentence[0].Span.Start && !bears {
			line = append(line, t)
		}
	}
	if len(line) == 1 && line[0].count > 1 && r.order != scenegraph.On {
		line[0].Arrangement = cmp.Or(line[0].Arrangement, string(scenegraph.Row))
	} else if len(line) < 2 {
		r.leave(unplaced, r.orderAt)
	}
	for i := 1; i < len(line); i++ {
		r.state(fact{subject: ref{thing: line[i-1]}, kind: r.order, target: ref{thing: line[i]}, span: r.orderAt})
	}
}
