package furnish

import (
	"cmp"
	"slices"
	"strings"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// fillSpaces furnishes each space as a room of its own.
func (s *siting) fillSpaces() error {
	g, asked := s.g, s.g.Clone()
	taken, grounds := map[string]bool{}, map[string]scenegraph.Space{}
	for _, o := range g.Objects {
		taken[o.ID] = true
	}
	for _, space := range g.Site.Spaces {
		taken[space.ID] = true
	}
	rooms := s.rooms()
	g.Objects, g.Groups = nil, nil
	g.Relations = list.Keep(asked.Relations, func(r scenegraph.Relation) bool { // those within a space come back with it
		return slices.ContainsFunc([]string{r.Target, r.Second}, func(ref string) bool {
			return asked.Object(ref) != nil && asked.Object(ref).Space != asked.Object(r.Subject).Space
		})
	})
	for i := range g.Site.Spaces {
		space := &g.Site.Spaces[i]
		kind, _ := place.SpaceOf(space.Type)
		part := asked.Within(*space)
		part.Room.Type, part.Room.Width, part.Room.Depth = cmp.Or(kind.Place, space.Type), rooms[i].Width, rooms[i].Depth
		for lacking, corner := range knowledge.Sorted(kind.Doubles) {
			if s.serving(lacking) == nil {
				part.Room.Type += " and " + corner
			}
		}
		part.Room.Area, part.Room.Style, part.Room.Seats = rooms[i].Outline().Area(), slices.Concat(s.siteStyles(i), space.Style), space.Seats
		part.Room.Without = slices.Clone(g.Site.Without)
		for _, name := range []string{"door", "window"} { // the plan has settled those
			if !slices.ContainsFunc(part.Objects, func(o scenegraph.Object) bool { return concept.For(o.Name).IsA(concept.For(name)) }) {
				part.Room.Without = append(part.Room.Without, name)
			}
		}
		p, err := s.placer(part)
		if err != nil {
			return err
		}
		own := len(part.Groups)
		d, warnings := fill(part, p, s.seed+uint64(slices.Index(s.serving(space.Type), i)), false)
		d.prefix, d.taken = space.ID+"-", taken
		d.putFirst(kind.Needs)
		part, s.warnings = d.graph(), append(s.warnings, warnings...)
		suit(part.Groups[own:], freeWalls(asked, rooms[i]))
		for _, o := range part.Objects {
			o.Space = space.ID
			g.Objects = append(g.Objects, o)
		}
		g.Relations, g.Groups = append(g.Relations, part.Relations...), append(g.Groups, part.Groups...)
		space.Ground, space.WallColor, space.WallMaterial, space.FloorColor = part.Ground, part.Room.WallColor, part.Room.WallMaterial, part.Room.FloorColor
		// Rooms of one look share their floor.
		look := strings.Join(d.looks, " ")
		if first, ok := grounds[look]; !ok {
			grounds[look] = *space
		} else if was := asked.Site.Spaces[i]; was.Ground == "" && was.FloorColor == "" {
			space.Ground, space.FloorColor = first.Ground, first.FloorColor
		}
		space.Style, space.Seats = nil, 0
	}
	return nil
}

// siteStyles returns those of the floor that are a space's too. One that needs things, as a reading corner does, is only the main space's.
func (s *siting) siteStyles(space int) []string {
	main := append(s.serving("living room"), 0)[0]
	return list.Keep(s.g.Site.Style, func(word string) bool {
		style, _ := place.StyleOf(word)
		return space == main || style == nil || style.Needs == nil
	})
}

// putFirst has the groups that were asked for set down first, and then those that hold some things, in that order.
func (d *design) putFirst(names []string) {
	if i := slices.IndexFunc(d.slots, func(s *slot) bool { return len(names) == 1 && !s.dropped && s.alike(names[0]) >= sameFamily }); i >= 0 {
		d.slots[i].required = true // the one thing that the space is for
	}
	d.nodes = list.SortedBy(d.nodes, func(n *node) float64 {
		if n.outermost().required {
			return -1
		}
		rank := slices.IndexFunc(names, func(name string) bool {
			return slices.ContainsFunc(d.slots, func(s *slot) bool { return s.node.outermost() == n.outermost() && s.alike(name) >= sameFamily })
		})
		return float64((rank + len(names) + 1) % (len(names) + 1))
	})
}

// A turning takes each side of a room to another, as a turn or a mirror does.
type turning map[scenegraph.Side]scenegraph.Side

func turnings() (all []turning) {
	round := []scenegraph.Side{"back", "right", "front", "left"}
	for n := range 2 * len(round) {
		t := turning{}
		for i, side := range round {
			t[side] = round[(n+i*(1+2*(n/len(round))))%len(round)]
		}
		all = append(all, t)
	}
	return all
}

// freeWalls returns what each side of a room is worth to furniture: its longest stretch with no opening, in metres.
func freeWalls(asked *scenegraph.Graph, room *scene.Room) map[scenegraph.Side]float64 {
	const enough, seen = 3.6, 0.25 // metres of wall that do for any group; and those that a wall which a picture faces is worth
	free, before := map[scenegraph.Side]float64{}, &siting{g: asked}
	for _, f := range room.Faces() {
		side := scenegraph.Side(f.Wall.Side())
		free[side] = max(free[side], min(enough, longest(before.freeOn(room, f)).Length())+seen*(f.Inward.X/2-f.Inward.Y))
	}
	return free
}

// suit turns the groups of a room so that the first have the most free wall where they want it. A run that turns a corner may go on round the others.
func suit(groups []scenegraph.Group, free map[scenegraph.Side]float64) {
	t := list.Cheapest(turnings(), func(t turning) (cost float64) {
		weight := 1.0
		for _, g := range list.Keep(groups, func(g scenegraph.Group) bool { return g.Group == "" }) {
			for i := 0; i < min(len(g.Walls), 2) && (i == 0 || g.Pattern == scenegraph.InARun); i++ {
				cost, weight = cost-weight*free[t[g.Walls[i]]], weight/2
			}
		}
		return cost
	})
	for i := range groups {
		g := &groups[i]
		for k, side := range g.Walls {
			g.Walls[k] = t[side]
		}
		for _, side := range list.SortedBy(scenegraph.Sides(), func(side scenegraph.Side) float64 { return -free[side] }) {
			if g.Pattern == scenegraph.InARun && len(g.Walls) > 1 && !slices.Contains(g.Walls, side) {
				g.Walls = append(g.Walls, side)
			}
		}
		if g.Group == "" && (g.Faces != "" || g.Pattern == scenegraph.InRows || g.Rows+g.Columns > 0) {
			g.Faces = t[cmp.Or(g.Faces, "front")]
		}
		var sides []string
		for word := range strings.FieldsSeq(string(g.Zone)) {
			sides = append(sides, string(t[scenegraph.Side(word)]))
		}
		slices.Sort(sides) // back and front come before left and right
		g.Zone = scenegraph.Zone(strings.Join(sides, " "))
	}
}
