package grammar

import (
	"slices"

	"setpiece/diagnostic"
	"setpiece/internal/knowledge/action"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// A world is what the text has said so far.
type world struct {
	things      []*thing
	facts       []fact
	mentions    []mention
	room        *scenegraph.Room
	ground      scenegraph.Ground
	outdoors    bool
	duplicate   scenegraph.Duplication
	duplicateAt diagnostic.Span
	lacking     []string // the names of what is said not to be there

	runnerUp *syntax.Noun      // the first that was passed over, and might do if nothing else is named
	stated   []diagnostic.Span // the words of each relation of the graph
	sided    []fact            // "on the left", said before there was anything to be on the left of
	land     *land
	roomsAt  []int // where the text last names rooms
	floor
	ledger
}

// A thing becomes one object of the graph.
type thing struct {
	syntax.Traits
	name      string
	head      lexicon.Word
	words     []string // that describe or name it
	details   []string // of its description, after the name: "with brass handles"
	features  []string // the heads of its details
	count     int
	vague     bool              // the count is a guess
	apiece    int               // the count that was given for "each" of something, if it was
	per       *thing            // that something
	colors    []string          // if it was given several
	seats     int               // how many people a table is for
	extent    float64           // that a word such as "giant" gives it
	laid      bool              // a place is set for each of them
	portioned bool              // it is so much of something that fits on a table
	withdrawn bool              // the text has taken it back
	span      diagnostic.Span   // where it was first named
	singled   int               // how many copies have been spoken of alone
	divided   bool              // some of its copies have become a thing of their own
	hung      bool              // said to hang or to be mounted, perhaps with no word on where
	manner    lexicon.Word      // the last verb that said how it is somewhere
	deeds     []deed            // what it is said to do
	action    *action.Entry     // what those amount to
	stance    *action.Entry     // and how it is meanwhile
	surface   ref               // what the text was setting out when it named this thing, if anything
	facts     []int             // indexes of the facts that place it
	id        string            // in the graph
	copyIDs   []string          // of a feature, whose copies a graph has one by one
	spaces    []*space          // each of which has it
	open      scenegraph.Shares // by the names of its parts
	told      bool              // the text put it there, and did not just name it while describing them
	plot
}

func (t *thing) is(tags ...lexicon.Tag) bool { return t != nil && t.head.Is(tags...) }

func (t *thing) concept() *concept.Concept {
	if t == nil {
		return nil
	}
	return t.head.Concept()
}

// small reports whether the thing would be put on a table rather than beside it.
func (t *thing) small() bool {
	if t.is(lexicon.Portion) && t.is(lexicon.Furniture) && t.portioned { // a bar of chocolate
		return true
	}
	return !t.lies() && (isSmall(t.head, t.Traits) || t.is(lexicon.Portion) && t.is(lexicon.Setting)) // a deck of cards
}

func namesSmall(n *syntax.Noun) bool { return isSmall(n.Head, n.Traits) }

func isSmall(head lexicon.Word, traits syntax.Traits) bool {
	if traits.Toy && head.Is(lexicon.Large) {
		return true
	}
	return !traits.Standing && !head.Is(lexicon.Furniture, lexicon.Large, lexicon.Opening, lexicon.Covering, lexicon.Pendant, lexicon.Place, lexicon.Room, lexicon.Setting)
}

// bears reports whether things are put on or in it.
func (t *thing) bears() bool { return t.is(lexicon.Surface, lexicon.Shelving, lexicon.Container) }

// A ref is a thing, or one copy of it.
type ref struct {
	*thing
	copy int
}

func (r ref) copies() int {
	if r.copy > 0 {
		return 1
	}
	return r.count
}

// A group is what one noun phrase stands for. It is empty for a mood or a wall.
type group []ref

// first returns the zero ref for an empty group.
func (g group) first() ref {
	if len(g) == 0 {
		return ref{}
	}
	return g[0]
}

func (g group) has(t *thing) bool {
	return slices.ContainsFunc(g, func(r ref) bool { return r.thing == t })
}

func (g group) small() bool { return len(g) > 0 && g[0].small() }

func (g group) plural() bool { return g.copies() > 1 }

func (g group) copies() (n int) {
	for _, r := range g {
		n += r.copies()
	}
	return n
}

// A fact becomes one relation of the graph.
type fact struct {
	subject, target, second ref
	kind                    scenegraph.RelationType
	place                   string // the target, when that is no thing
	part                    string
	distance                *float64
	atMost                  bool // the distance is a limit
	angle                   float64
	span                    diagnostic.Span // of the words that state it, if any do
	acts                    bool            // its subject only does something to its target
	assumed                 bool            // it gives way to what is stated
}

// supports reports whether the fact says what holds its subject up.
func (f fact) supports() bool { return supporting(f.kind) }

func supporting(kind scenegraph.RelationType) bool {
	return relation.Of(kind).Is(relation.Riding) || relation.Of(kind).Is(relation.Fastening)
}

// beside reports whether a relation leaves two things on one surface.
func beside(kind scenegraph.RelationType) bool {
	return relation.Of(kind).Is(relation.Lateral) && !relation.Of(kind).Is(relation.Opposite)
}

func (w *world) state(f fact) {
	if f.subject.thing == nil || f.target.thing == nil && f.place == "" && f.kind != scenegraph.Rotation {
		return
	}
	if f.subject.withdrawn || f.target.thing != nil && f.target.withdrawn || f.second.thing != nil && f.second.withdrawn {
		return
	}
	if f.subject.thing == f.target.thing && (f.subject.count < 2 || f.subject.copy > 0 && f.subject.copy == f.target.copy) {
		return
	}
	f.subject.facts = append(f.subject.facts, len(w.facts))
	w.facts = append(w.facts, f)
}

// find returns the first fact about r that passes a test, or nil.
func (w *world) find(r ref, test func(fact) bool) *fact {
	if r.thing == nil {
		return nil
	}
	for _, i := range r.facts {
		if f := &w.facts[i]; (f.subject.copy == r.copy || f.subject.copy == 0 || r.copy == 0) && test(*f) {
			return f
		}
	}
	return nil
}

// onGround reports whether the text has put r on the floor.
func (w *world) onGround(r ref) bool {
	return w.find(r, func(f fact) bool { return f.kind == scenegraph.On && f.place == scenegraph.TargetGround }) != nil
}

// surfaceSince returns the furniture that a small thing was last put on, by fact i or a later one.
func (w *world) surfaceSince(i int) ref {
	for _, f := range slices.Backward(w.facts[max(i, len(w.facts)-memory):]) {
		if f.kind == scenegraph.On && f.subject.small() && isTable(f.target.thing) {
			return ref{thing: f.target.thing}
		}
	}
	return ref{}
}

// another brings in one more thing like t.
func (w *world) another(t *thing, count int) *thing {
	like := &thing{Traits: t.Traits, name: t.name, head: t.head, words: t.words, deeds: slices.Clone(t.deeds), count: count, extent: t.extent, span: t.span, spaces: t.spaces, told: t.told, plot: t.plot}
	w.things = append(w.things, like)
	return like
}

// split makes a thing of their own of some copies of t, placed as the rest have been.
func (w *world) split(t *thing, count int) *thing {
	own := w.another(t, count)
	t.count -= count
	for _, i := range t.facts {
		if f := w.facts[i]; f.subject.copy == 0 && f.target.thing != t {
			f.subject = ref{thing: own}
			w.state(f)
		}
	}
	return own
}

// placed reports whether the text has stated anything of where r is.
func (w *world) placed(r ref) bool {
	return w.find(r, func(f fact) bool { return !f.assumed }) != nil
}
