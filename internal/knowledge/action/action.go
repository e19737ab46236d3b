// Package action is the table of what people do: how the body is held for each, what it needs of a
// thing, and the verbs that say it. docs/people.md gives the format of the data.
//
// Lengths are centimetres on a figure 170 high, and angles are degrees.
package action

import (
	"embed"
	"maps"
	"slices"

	"setpiece/internal/base/suggest"
	"setpiece/internal/knowledge"
	"setpiece/internal/knowledge/concept"
)

//go:embed data/*.toml
var files embed.FS

// A Vector is to the right, forward and up. For a limb, the first is outward on its own side.
type Vector [3]float64

// A Support is what bears someone in a stance.
type Support string

// The supports.
const (
	Ground Support = "ground"
	Seat   Support = "seat"
	Berth  Support = "berth" // or the ground
	Mount  Support = "mount"
	Board  Support = "board"
	Ladder Support = "ladder"
	Prop   Support = "prop" // what is leant on
)

// An Entry is one action. One that has a support is a stance, and sets the legs. Any other goes with
// every stance, whose arms it takes over. It must not be changed.
type Entry struct {
	Name string `toml:"-"`
	// Says has the verbs that mean it, and SaysWith those that do so with one of its things as their object.
	Says     []string
	SaysWith []string `toml:"says-with"`
	// Doers are people who do it unless something else is said of them.
	Doers []string

	On Support
	// Low is the stance that takes its place on the ground.
	Low string
	// Stance is the one that an action has if nothing says otherwise.
	Stance string
	Hips   Vector
	// Pitch and Roll turn the pelvis, Bend, Twist and Tilt the spine, and Nod and Glance the head.
	Pitch, Roll, Bend, Twist, Tilt, Nod, Glance float64
	Feet                                        Pair[Foot]
	Hands                                       Pair[Hand]
	// Saddle is the stretch of a mount that has its seat, in shares of its length from the rear.
	Saddle [2]float64

	// Holds names what is held for it, in the Grip. The first is supplied if there is none. Prefers is a word that picks its model.
	Holds         Things
	Grip, Prefers string
	// With is a thing that is supplied for the other hand, and Cover a cloth for the bed.
	With, Cover string
	WithGrip    string `toml:"with-grip"` // if not its usual one
	// At names what it is done at or on, and Sets what stands on that. The first of each is supplied,
	// unless the action can be Mimed.
	At, Sets Things
	Mimed    bool
	// In names what it is done in, such as a boat. The first is supplied.
	In Things
	// Strict is set if its verbs mean something else with any other thing as their object, and Makes if that object is not there yet.
	Strict, Makes bool
	// Watches names what is looked at from afar. The first is supplied.
	Watches Things
	// Faces is a ground, such as water, that they turn to if there is any near.
	Faces string
	// Restful is set for what is done sitting wherever there is a seat.
	Restful bool
	// Shared is set if several people have one of Sets between them, and Fronts if the thing is faced from its front.
	Shared, Fronts bool
	// Answer is what a partner does who is said to do nothing, if not the same.
	Answer string
	// Trousers is set for a stance that nobody who has the choice takes in a skirt.
	Trousers bool
	// Seat is the one that is supplied, if not a chair.
	Seat string
	// Tag is that of a rigid model which is in this stance.
	Tag string
	// Side is where the doer is: at the "back" of the thing, "beside" it, "along" a board, or wherever it is used from. Gap is from their hips to it.
	Side string
	Gap  float64
	// Partner is set for what is done facing someone, and Tether for a line from the hand to the thing.
	Partner, Tether, Asleep bool
	// View is how far it is best turned from facing the viewer.
	View float64
}

// A Pair has something for each side. Both serves for a side that has none of its own.
type Pair[T any] struct{ Left, Right, Both *T }

// Of returns the left for 0 and the right for 1, or nil.
func (p Pair[T]) Of(side int) *T {
	if own := [2]*T{p.Left, p.Right}[side]; own != nil {
		return own
	}
	return p.Both
}

// A Foot is at a point of the floor, or over one.
type Foot struct {
	At, Knee Vector // Knee is where that points
	// Heel raises the heel, Turn points the toes out, and Roll turns the sole in.
	Heel, Turn, Roll float64
}

// A Hand is at a point, with its fingers and palm toward some directions.
type Hand struct {
	At Vector
	// From is where At is measured from: between the shoulders, or the "head", the "thigh", the "thing"
	// that the action is at, or the "surface" before the shoulders. In a grip, On is the share of the thing's length.
	From                 string
	On                   float64
	Fingers, Palm, Elbow Vector
	Curl                 float64
	Points               bool
}

// Things are names of concepts, each of which stands for its kinds too, or of traits.
type Things []string

// Rank returns the place in the list of the first that c is, or −1.
func (t Things) Rank(c *concept.Concept) int {
	return slices.IndexFunc(t, func(name string) bool {
		kind := concept.Exact(name)
		return kind != nil && c.IsA(kind) || c.Has(concept.TraitNamed(name))
	})
}

// Has reports whether c is one of them.
func (t Things) Has(c *concept.Concept) bool { return t.Rank(c) >= 0 }

type table struct {
	Companies map[string]*Company
	Actions   map[string]*Entry
	Grips     map[string]*Grip
	Crowds    map[string]*Crowd
	Cast      struct {
		Posed, Driven Things
		Busy          []string
	}
}

var known = knowledge.Define(files, func(files []knowledge.File[table]) (*table, error) {
	t := &table{Actions: map[string]*Entry{}, Grips: map[string]*Grip{}, Crowds: map[string]*Crowd{}, Companies: map[string]*Company{}}
	for _, f := range files {
		maps.Copy(t.Actions, f.Data.Actions)
		maps.Copy(t.Grips, f.Data.Grips)
		maps.Copy(t.Crowds, f.Data.Crowds)
		maps.Copy(t.Companies, f.Data.Companies)
		t.Cast.Busy, t.Cast.Posed = append(t.Cast.Busy, f.Data.Cast.Busy...), append(t.Cast.Posed, f.Data.Cast.Posed...)
		t.Cast.Driven = append(t.Cast.Driven, f.Data.Cast.Driven...)
	}
	for _, f := range files {
		if err := t.check(f); err != nil {
			return nil, err
		}
	}
	return t, nil
})

func (t *table) check(f knowledge.File[table]) error {
	supports := []Support{"", Ground, Seat, Berth, Mount, Board, Ladder, Prop}
	for name, e := range knowledge.Sorted(f.Data.Actions) {
		at := f.At("actions", name)
		switch e.Name = name; {
		case !slices.Contains(supports, e.On):
			return at.Errorf("no support %q; %s", e.On, suggest.Remedy(string(e.On), supports[1:]))
		case e.On != "" && (e.Feet.Of(0) == nil || e.Feet.Of(1) == nil):
			return at.Errorf("it is a stance without two feet; give feet.both, or feet.left and feet.right")
		}
		for _, grip := range []string{e.Grip, e.WithGrip} {
			if grip != "" && t.Grips[grip] == nil {
				return at.Errorf("no grip %q; %s", grip, suggest.Remedy(grip, slices.Sorted(maps.Keys(t.Grips))))
			}
		}
		for _, other := range []string{e.Low, e.Stance} {
			if other != "" && (t.Actions[other] == nil || t.Actions[other].On == "") {
				return at.Errorf("no stance %q; name an action that has a support", other)
			}
		}
		for _, thing := range slices.Concat(e.Holds, e.At, e.Sets, e.In, e.Watches, []string{e.With, e.Cover}) {
			if thing != "" && concept.Exact(thing) == nil && concept.TraitNamed(thing) == 0 {
				return at.Errorf("%q is no concept or trait; add it under [concepts]", thing)
			}
		}
	}
	for name, c := range knowledge.Sorted(f.Data.Companies) {
		for _, who := range append([]string{c.Called}, c.Members...) {
			if !concept.For(who).Has(concept.Jointed) {
				return f.At("companies", name).Errorf("%q is no kind of person; name one, such as people or child", who)
			}
		}
	}
	for name, c := range knowledge.Sorted(f.Data.Crowds) {
		for _, a := range slices.Concat(c.Seated, c.Standing) {
			if t.Actions[a] == nil {
				return f.At("crowds", name).Errorf("no action %q; %s", a, suggest.Remedy(a, slices.Sorted(maps.Keys(t.Actions))))
			}
		}
	}
	return nil
}

// The stances that are taken when nothing but a support says which.
const (
	Stand  = "stand"
	Crouch = "crouch"
	Kneel  = "kneel"
	Sit    = "sit"
	Lie    = "lie"
	Lean   = "lean"
)

// Look is the action that changes nothing.
const Look = "look"

// AtTable is the action whose hands a sitter at a table has.
const AtTable = "sit-at-table"

// Named returns the action with a name, or nil.
func Named(name string) *Entry {
	if name == "" {
		return nil
	}
	return known().Actions[name]
}

// All returns the actions in the order of their names.
func All() (all []*Entry) {
	for _, e := range knowledge.Sorted(known().Actions) {
		all = append(all, e)
	}
	return all
}

// Names returns those of all actions, or of the stances alone.
func Names(stances bool) (names []string) {
	for _, e := range All() {
		if !stances || e.On != "" {
			names = append(names, e.Name)
		}
	}
	return names
}

// Uses reports whether a kind of thing has a part in the action.
func (e *Entry) Uses(c *concept.Concept) bool {
	return e.Holds.Has(c) || e.At.Has(c) || e.Sets.Has(c) || e.Watches.Has(c) || e.In.Has(c)
}

// Idle reports whether the action leaves the hands to others.
func (e *Entry) Idle() bool { return e.Hands == Pair[Hand]{} && e.Grip == "" && !e.Asleep }

// Tabled reports whether the action lays a hand on any table that there is.
func (e *Entry) Tabled() bool { return e.Hands.Left != nil && e.Hands.Left.From == "surface" }

// Borne reports whether e, which may be nil, is a stance that needs a thing to bear it.
func (e *Entry) Borne() bool { return e != nil && e.On != "" && e.On != Ground }

// OfDoer returns what a kind of person does by their very name, or nil.
func OfDoer(name string) *Entry {
	for _, e := range All() {
		if slices.Contains(e.Doers, name) {
			return e
		}
	}
	return nil
}

// Posed returns the animals that have a model for each stance with a tag.
func Posed() Things { return known().Cast.Posed }

// Driven returns the vehicles on which one sits.
func Driven() Things { return known().Cast.Driven }

// Said returns the action that a verb means with an object, which may be nil, or else nil.
func Said(verb string, object *concept.Concept) (said *Entry) {
	best := 0
	for _, e := range All() {
		plain, fit := slices.Contains(e.Says, verb), 0
		if plain {
			fit = 1
		}
		if object != nil && e.Uses(object) && (plain || slices.Contains(e.SaysWith, verb)) {
			if fit = 2; slices.ContainsFunc(slices.Concat(e.Holds, e.At, e.Sets), func(name string) bool { return concept.Exact(name) == object }) {
				fit = 3 // by its very name
			}
		}
		if fit > best {
			said, best = e, fit
		}
	}
	return said
}

// Ridden returns the stance in which a kind of thing is ridden or climbed, or nil.
func Ridden(c *concept.Concept) (best *Entry) {
	for _, e := range All() {
		if e.On != "" && e.On != Ground && e.At.Has(c) && (best == nil || !concept.Exact(e.At[0]).Has(concept.Animal)) {
			best = e
		}
	}
	return best
}
