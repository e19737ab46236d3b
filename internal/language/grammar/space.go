package grammar

import (
	"cmp"
	"slices"

	places "setpiece/internal/knowledge/place"
	"setpiece/scenegraph"
)

// concludeFloor settles which space each thing is in, and gives each of several spaces its own.
func (w *world) concludeFloor() {
	if len(w.topic) == 0 {
		return
	}
	if w.turnTo(w.topic...); w.whole == nil {
		return
	}
	w.turnTo(w.whole)
	w.spread(func(t *thing) bool { return t.told })
	w.spread(func(t *thing) bool { return t.spaces != nil })
	for i, f := range w.facts {
		if f.kind != "" && f.target.thing != nil && f.subject.spaces != nil && f.target.spaces != nil && f.subject.spaces[0] != f.target.spaces[0] {
			w.facts[i].kind = ""
			w.leave(apart, f.span)
		}
	}
	for nth := 1; nth < len(w.spaces); nth++ {
		w.furnishAlike(nth)
	}
}

// spread gives the spaces of the things that pass a test to those that they are related to.
func (w *world) spread(sure func(*thing) bool) {
	for round, more := 0, true; more && round < mostListed; round++ {
		more = false
		for _, f := range w.facts {
			for _, pair := range [][2]*thing{{f.subject.thing, f.target.thing}, {f.target.thing, f.subject.thing}, {f.subject.thing, f.second.thing}} {
				if from, to := pair[0], pair[1]; f.kind != "" && from != nil && to != nil && sure(from) && !sure(to) {
					to.spaces, to.told, more = from.spaces, from.told, true
				}
			}
		}
	}
}

// furnishAlike gives the nth of several spaces what they were all said to have.
func (w *world) furnishAlike(nth int) {
	copies := map[*thing]*thing{}
	for _, t := range w.things {
		if len(t.spaces) > nth {
			if nth == 1 && t.vague && t.count == someCopies && len(t.facts) == 0 && !t.small() { // bedrooms with desks
				t.count, t.vague = 1, false
			}
			own := *t
			own.spaces, own.facts = t.spaces[nth:nth+1], nil
			copies[t], w.things = &own, append(w.things, &own)
		}
	}
	for _, f := range w.facts {
		if copies[f.subject.thing] != nil && f.kind != "" {
			f.subject.thing, f.target.thing, f.second.thing = copies[f.subject.thing], copies[f.target.thing], copies[f.second.thing]
			w.state(f)
		}
	}
}

// floorSite returns the site of a floor or of a lone room that is no rectangle, or nil.
func (w *world) floorSite(id func(name string) string) *scenegraph.Site {
	if w.whole == nil && (len(w.spaces) == 0 || w.spaces[0].shape == "") {
		return nil
	}
	all := cmp.Or(w.whole, &space{Room: w.room})
	site := &scenegraph.Site{Width: all.Width, Depth: all.Depth, Area: all.Area, Height: all.Height, Without: all.Without, Bare: all.Bare}
	if w.whole != nil {
		site.Type, site.Style = all.Type, all.Style
		w.addUsualSpaces(all.WallColor+all.WallMaterial+all.FloorColor != "")
	}
	if all.shape != "" {
		w.leave(unshaped, all.span)
	}
	for _, s := range w.spaces {
		if s.Type = cmp.Or(s.Type, anyRoom); s.Type == anyRoom { // That id is every scene's.
			s.id = id("space")
		} else {
			s.id = id(s.Type)
		}
	}
	for _, s := range w.spaces {
		own := scenegraph.Space{
			ID: s.id, Type: s.Type, Shape: s.shape, Seats: s.Seats, Style: s.Style,
			WallColor: cmp.Or(s.WallColor, all.WallColor), WallMaterial: cmp.Or(s.WallMaterial, all.WallMaterial), FloorColor: cmp.Or(s.FloorColor, all.FloorColor),
		}
		if w.whole != nil {
			own.Ground, own.Area, site.Height = s.ground, cmp.Or(s.Width*s.Depth, s.Area), cmp.Or(site.Height, s.Height)
			w.checkSpace(s, &own)
		}
		if s.off != nil {
			own.Off = s.off.id
		}
		if s.beside != nil {
			own.Beside = s.beside.id
		}
		if s.open != nil {
			own.Open = []string{s.open.id}
		}
		site.Spaces = append(site.Spaces, own)
	}
	return site
}

// addUsualSpaces lists all the spaces that such a floor has, for what is said of each, or else one, to be a floor at all.
func (w *world) addUsualSpaces(all bool) {
	usual := []string{cmp.Or(w.whole.Type, anyRoom)}
	if w.kind != nil {
		usual = w.kind.Spaces
	}
	for _, roomType := range usual {
		given := slices.ContainsFunc(w.spaces, func(s *space) bool { return places.Serves(s.Type, roomType) })
		denied := slices.ContainsFunc(w.whole.Without, func(name string) bool { return places.Serves(name, roomType) })
		if !given && !denied && (len(w.spaces) == 0 || w.kind != nil && all) {
			w.newSpaces(roomType, 1, w.whole.span)
		}
	}
}

// checkSpace tells of what a space of a planned floor cannot have.
func (w *world) checkSpace(s *space, own *scenegraph.Space) {
	switch {
	case s.shape != "" && (len(w.spaces) > 1 || w.kind != nil):
		own.Shape = ""
		w.leave(unshaped, s.span)
	case s.Width+s.Depth > 0:
		w.leave(cannot("the sides of one space of a planned floor", `give its area, or give every space an "outline" in a graph`), s.span)
	case s.Bare && !w.whole.Bare:
		w.leave(cannot("one empty space on a furnished floor", "remove its things with an edit"), s.span)
	}
}
