package command

import (
	"slices"
	"strings"

	"setpiece/internal/language/lexicon"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// located returns the readings in which the words after a noun tell it from others: "the lamp on the
// desk", "the chair on the left", "the chair nearest the door".
func (r *reader) located(h head, w words, places int) (all []head) {
	lead := w.take("that is", "from")
	if lead != "from" {
		if superlative := w.take("nearest", "farthest"); superlative != "" {
			for _, target := range r.targets(w, places-1) {
				near := h
				if near.left, near.err = target.left, target.err; superlative == "nearest" {
					near.selector.Nearest = target.ids()
				} else {
					near.selector.Farthest = target.ids()
				}
				all = append(all, near)
			}
			return all
		}
	}
	heads := w.startsWithAny("into", "onto", "toward", "towards", "closer", "over", "away", "far")
	lacks, means := w.startsWithAny("without"), w.preposition()
	if means == lexicon.MeansBy || means == lexicon.MeansAt {
		means = string(scenegraph.Near)
	}
	if means == lexicon.MeansHave || lacks {
		return r.bearing(h, w, lacks)
	}
	if heads && lead == "" || !isRelation(means) && (lead != "from" || means != "") {
		return nil
	}
	if rest := w; rest.drop("the") && !r.refers(w) {
		if side := rest.take(extremes[:7]...); side != "" && !rest.startsWithAny("of", "wall", "corner", "shelf") && means != string(scenegraph.Near) {
			rest.drop("side")
			h.left, h.selector.Most = len(rest), operation.Extreme(side)
			return []head{h}
		}
	}
	for _, target := range r.targets(w, places-1) {
		there := h
		where := operation.Relation{Type: scenegraph.RelationType(means), Target: target.ids()}
		if there.left, there.err = target.left, target.err; lead == "from" {
			there.source = target.all
		}
		if target.guessed {
			there.err = errNoAntecedent
		} else if target.err == nil {
			if place, side, _ := strings.Cut(target.all[0].ID, "#"); place == scenegraph.TargetWall {
				where.Target, where.Part = operation.IDs(place), side
			} else if target.is(scenegraph.TargetRoom) && (lead == "from" || means == string(scenegraph.In)) {
				there.source = nil
				return []head{there}
			} else if target.is(corner) {
				where = operation.Relation{Type: scenegraph.Corner, Target: operation.IDs(scenegraph.TargetRoom)}
			}
		}
		if _, err := r.scene.Select(h.selector); err == nil && !h.selector.All && target.is(corner) { // There is only one, so it is that.
			return []head{there}
		}
		there.selector.Where = []operation.Relation{where}
		if _, err := r.scene.Select(there.selector); err != nil && where.Type == scenegraph.Near && !h.selector.All { // By the window, if not close by.
			there.selector.Where, there.selector.Nearest = nil, target.ids()
			if kind, _ := r.scene.Select(operation.Selector{Name: h.selector.Name, All: true}); len(kind) < 2 {
				there.selector.Nearest = nil
			}
		}
		all = append(all, there)
	}
	return all
}

// bearing returns the readings of "the table with the lamp on it", or of the one without.
func (r *reader) bearing(h head, w words, lacks bool) (all []head) {
	kind, _ := r.scene.Select(operation.Selector{Name: h.selector.Name, All: true})
	for _, target := range r.targets(w, 0) {
		rest := w[len(w)-target.left:]
		said := rest.startsWith("on", "it") || rest.startsWith("in", "it")
		if said {
			rest = rest[2:]
		}
		others := slices.DeleteFunc(slices.Clone(kind), func(k Thing) bool {
			return slices.ContainsFunc(target.all, func(t Thing) bool { return t.On == k.ID }) != lacks
		})
		if len(others) < len(kind) && (said || len(others) > 0 && w.startsWithAny("the")) {
			bearer := h
			bearer.left, bearer.selector.Except = len(rest), append(slices.Clip(h.selector.Except), ids(others)...)
			all = append(all, bearer)
		}
	}
	return all
}

// corner stands for any corner of the room among things.
const corner = "corner"

// targets is references, for words that may also name the floor, a wall, a corner or the middle of the room.
func (r *reader) targets(w words, places int) []referent {
	if all := r.references(w, places); all != nil {
		return all
	}
	w.drop("the", "a")
	side := w.take(extremes[:4]...)
	id := ""
	switch {
	case w.drop("wall", "walls"):
		id = strings.TrimSuffix(scenegraph.TargetWall+"#"+side, "#")
	case w.drop(corner):
		id = corner
	case side != "":
		id = scenegraph.TargetWall + "#" + side
	case w.take("floor") != "":
		id = scenegraph.TargetGround
	case w.take("middle") != "":
		id = scenegraph.TargetRoom
		if w.drop("of") {
			return r.references(w, places)
		}
	default:
		return nil
	}
	return []referent{{all: []Thing{{ID: id, Name: id}}, left: len(w)}}
}
