package command

import (
	"slices"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// anyLand sets a passage outdoors.
const anyLand = "open country"

var errNoSuchPlace = refusal{fault.Inputf("it names a space, a feature or a site that the scene does not have, and an edit cannot add one; name it in the description, and make the scene anew")}

// space returns the spaces that words start with, also where those go on to name a surface: "the kitchen walls".
func (r *reader) space(w words) (referent, bool) {
	if !r.onFloor() {
		return referent{}, false
	}
	end := slices.IndexFunc(w, func(word string) bool {
		return word == "'s" || word == corner || lexicon.Lookup(word).Is(lexicon.Place) && !lexicon.Lookup(word).Is(lexicon.Zone)
	})
	if end < 0 || end+1 < len(w) && r.has(w[end:end+2].String(), true) { // the bedroom floor lamp
		end = len(w)
	}
	found := r.references(w[:end], 0)
	if len(found) == 0 || found[0].err != nil || !found[0].all[0].Space {
		return referent{}, false
	}
	found[0].left += len(w) - end
	return found[0], true
}

func (r *reader) onFloor() bool { return r.scene.Indoors() && r.scene.Site() != nil }

// checkSpaces refuses words that speak of a space which the floor does not have, lest they be read without it.
func (r *reader) checkSpaces(w words) error {
	for i := 0; r.onFloor() && i < len(w); i++ {
		for length := min(len(w)-i, longestNoun); length > 1 && w[i] == "the"; length-- {
			n, read := syntax.ReadNoun(w[i : i+length])
			if read != length || !n.Is(lexicon.Room) || n.Is(lexicon.Dwelling) || n.Name == scenegraph.TargetRoom {
				continue
			}
			if _, err := r.scene.Select(operation.Selector{Name: n.Name, All: true}); err != nil && (i+length == len(w) || !r.has(w[i+1:i+length+1].String(), true)) { // but the office chair
				return refusal{err}
			}
			break
		}
	}
	return nil
}

// bySpace reads a command about the walls or the floor, which is for the spaces that it names if it names some.
func (r *reader) bySpace(w words, read func(words) (operation.List, error)) (operation.List, error) {
	for i := range w {
		spaces, found := r.space(w[i:])
		if !found {
			continue
		}
		before, after := w[:i], w[len(w)-spaces.left:]
		if after.drop("'s"); i > 0 && before[i-1:].startsWithAny("in", "of") {
			before = before[:i-1]
		}
		ops, err := read(join(before, words{"the", "room"}, after))
		var each operation.List
		for _, space := range spaces.all {
			for _, op := range ops {
				switch op := op.(type) {
				case operation.PaintRoom:
					op.Space = space.ID
					each = append(each, op)
				case operation.SetGround:
					op.Space = space.ID
					each = append(each, op)
				}
			}
		}
		return each, err
	}
	return read(w)
}

// enter takes the space that w starts with for the room of the passage, and returns the words that follow.
func (p *passage) enter(spaces referent, w words) (words, error) {
	rest := w[len(w)-spaces.left:]
	rest.drop("'s")
	surface := len(rest) > 0 && (rest[0] == corner || lexicon.Lookup(rest[0]).Is(lexicon.Place))
	switch last := p.text[max(0, len(p.text)-2):]; {
	case len(spaces.all) > 1 || p.space != "" && p.space != spaces.all[0].ID:
		return nil, fault.Inputf(`it speaks of several spaces; name one in each command, as in "the second bedroom"`)
	case !surface && (!last[len(last)/2:].startsWithAny("in", "into", "inside", "of", "for") || last.startsWithAny("out", "front")):
		return nil, fault.Inputf(`a thing can be in a space, but not placed by one; say "in the %s", or name a thing`, spaces.all[0].Name)
	}
	if p.space, p.text = spaces.all[0].ID, append(p.text, "the"); !surface {
		p.text = append(p.text, "room")
	}
	return rest, nil
}

// checkSite refuses a passage whose graph has a place that the scene has not.
func (p *passage) checkSite(site *scenegraph.Site) error {
	if site == nil {
		return nil
	}
	own := ""
	if p.scene.Site() != nil {
		own = p.scene.Site().Type
	}
	foreign := func(name string) bool {
		kind, _ := place.FindSite(name)
		return name != anyLand && name != "" && !slices.ContainsFunc(strings.Split(own, " in "), func(other string) bool {
			known, _ := place.FindSite(other)
			return known == kind || strings.HasSuffix(other, name)
		})
	}
	unmarked := func(f scenegraph.Feature) bool { _, marked := p.marked[f.Color]; return !marked }
	if len(site.Spaces) > 0 || slices.ContainsFunc(site.Features, unmarked) || slices.ContainsFunc(strings.Split(site.Type, " in "), foreign) {
		return errNoSuchPlace
	}
	return nil
}

// onto returns where a thing goes that is brought to a feature.
func onto(thing, feature Thing) words {
	switch c, kind := concept.For(thing.Name), place.FeatureOf(feature.Name); {
	case place.Among(c, kind.Holds):
	case place.Among(c, kind.Lines), kind.Linear():
		return words{"along"}
	case kind.Ground == scenegraph.GroundWater:
		return words{"next", "to"}
	}
	return words{"in"}
}
