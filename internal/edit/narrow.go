package edit

import (
	"math"
	"slices"
	"strconv"

	"github.com/golang/geo/r3"

	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
)

var (
	planSides = []string{"left", "right", "front", "back"}
	sides     = append([]string{"top", "bottom", "middle", "biggest", "smallest"}, planSides...)
)

// narrow returns the copies that the words before a noun describe. A word that describes none of
// them is passed over, unless it is a colour and they have other colours.
func (e *Editor) narrow(copies []string, qualities words, plural bool) []string {
	for len(qualities) > 0 && len(copies) > 0 {
		if side := qualities.take(sides...); side != "" {
			copies = e.outermost(copies, side, plural)
			continue
		}
		word := lexicon.Lookup(qualities[0])
		qualities = qualities[1:]
		described := only(copies, func(id string) bool { return describes(word, e.Graph.Object(id)) })
		switch ordinal, _ := strconv.Atoi(word.Value(lexicon.Ordinal)); {
		case ordinal < 0:
			copies = copies[len(copies)-1:]
		case ordinal > len(copies):
			return nil
		case ordinal > 0:
			copies = copies[ordinal-1 : ordinal]
		case word.Text == "other":
			copies = without(copies, e.last)
		case len(described) > 0 || word.Is(lexicon.Color) && e.Graph.Object(copies[0]).Color != "":
			copies = described
		}
	}
	return copies
}

func describes(word lexicon.Word, o *scenegraph.Object) bool {
	said := split(o.Color + " " + o.Material + " " + o.Name)
	if o.Color == "" || !word.Is(lexicon.Color) { // The description may have an older colour.
		said = append(said, split(o.Description)...)
	}
	return slices.ContainsFunc(said, func(w string) bool { return concept.Adjective(w) == concept.Adjective(word.Text) })
}

// outermost returns the copy that is most to one side, with any that are level with it.
func (e *Editor) outermost(copies []string, side string, plural bool) []string {
	const (
		level       = 0.01 // metres within which two things are as far out as each other
		pluralLevel = 0.2  // the same for "the left chairs", which need not stand in line
		perGrowth   = 10   // makes a centimetre of level a thousandth of a size
	)
	var middle r3.Vector
	for _, id := range copies {
		middle = middle.Add(e.Scene.Object(id).Position.Mul(1 / float64(len(copies))))
	}
	score := func(id string) float64 {
		switch o := e.Scene.Object(id); side {
		case "middle":
			return -o.Position.Distance(middle)
		case "biggest":
			return perGrowth * math.Log(o.Bounds().Size().Norm())
		case "smallest":
			return -perGrowth * math.Log(o.Bounds().Size().Norm())
		default:
			return o.Position.Dot(directions[side])
		}
	}
	best, margin := math.Inf(-1), level
	for _, id := range copies {
		best = max(best, score(id))
	}
	if plural {
		margin = pluralLevel
	}
	return only(copies, func(id string) bool { return score(id) >= best-margin })
}

// locate narrows copies by the words after their noun, as in "the lamp on the desk" or "the chair
// on the left". It leaves those words where they say, or may say, where to put the thing.
func (e *Editor) locate(copies []string, w *words, plural bool, role placeRole) (referent, error) {
	all, rest := referent{copies: copies}, *w
	lead := rest.take("that is", "from")
	relation := rest.relation()
	heads := relation == scenegraph.Facing || relation == scenegraph.Far || w.startsWithAny("into", "onto") // Turn the chair toward the desk.
	if relation == "" && lead != "from" || heads && lead == "" {
		return all, nil
	}
	var there referent
	if side := e.bareSide(&rest); side != "" {
		there.copies = e.outermost(copies, side, plural)
	} else if targets, found, _ := e.reference(&rest, role); found && len(targets.copies) > 0 {
		there = e.related(copies, relation, targets.copies)
	} else {
		return all, nil
	}
	saysWhich := lead != "" || role == whichOnly
	switch {
	case len(there.copies) == 0 && saysWhich:
		return all, fault.Inputf("nothing of that name is %q; the scene has %s", (*w)[:len(*w)-len(rest)], e.list(copies))
	case !saysWhich && (len(there.copies) == 0 || len(there.copies) == len(copies) || len(rest) == 0):
		return all, nil
	}
	if *w = rest; lead != "from" {
		there.source = ""
	}
	return there, nil
}

// bareSide takes "the left" where that is a side of the scene, and not of a thing or a wall.
func (e *Editor) bareSide(w *words) string {
	rest := *w
	rest.take("the")
	side := rest.take(planSides...)
	if side == "" || e.refers(*w) || rest.startsWithAny("of", "wall", "corner", "side") {
		return ""
	}
	*w = rest
	return side
}

// related returns those of some copies that stand in a relation to one of the targets. With no
// relation, they are those that a target holds in any way.
func (e *Editor) related(copies []string, relation scenegraph.RelationType, targets []string) (r referent) {
	types := []scenegraph.RelationType{relation}
	if relation == "" {
		types = []scenegraph.RelationType{scenegraph.On, scenegraph.In, scenegraph.MountedOn, scenegraph.HangingFrom, scenegraph.AttachedTo}
	}
	g := &scenegraph.Graph{Objects: e.Graph.Objects, Room: e.Graph.Room, Duplicate: e.Graph.Duplicate}
	for _, id := range without(copies, targets) {
		for _, target := range targets {
			for _, t := range types {
				if asked := (scenegraph.Relation{Subject: id, Type: t, Target: target}); t == relation || measure.Holding(asked) == e.Scene.Object(id).Fixed {
					g.Relations = append(g.Relations, asked)
				}
			}
		}
	}
	for _, f := range measure.Check(g, e.Scene).Relations {
		if f.Met && !slices.Contains(r.copies, f.Subject) {
			r.copies, r.source = append(r.copies, f.Subject), f.Target
		}
	}
	return r
}
