package furnish

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge"
	"setpiece/internal/knowledge/concept"
	"setpiece/scenegraph"
)

// graph adds the design to the user's graph, and returns that.
func (d *design) graph() *scenegraph.Graph {
	w := writer{design: d, ids: map[*slot]string{}, groups: map[*node]string{}, room: scenegraph.MaxObjects}
	if w.taken == nil {
		w.taken = map[string]bool{}
	}
	for _, o := range d.g.Objects {
		w.taken[o.ID], w.room = true, w.room-o.Copies()
	}
	for _, g := range d.g.Groups {
		w.taken["group "+g.ID] = true
	}
	d.slots = list.Keep(d.slots, func(s *slot) bool { return !s.dropped })
	for _, s := range d.slots {
		if s.owner != nil {
			w.ids[s] = s.owner.ID
		}
	}
	d.written = w.ids
	w.writeGroups()
	// What stands on the floor comes first, so that it is dressing that gives way to the limit on objects.
	var objects []scenegraph.Object
	for _, riding := range []bool{false, true} {
		for _, s := range d.slots {
			if s.rides() == riding {
				objects = append(objects, w.write(s)...)
			}
		}
	}
	// The first member of a group says which way it faces, so the user's objects take their slots' turns.
	inGroup := func(o scenegraph.Object) bool {
		return slices.ContainsFunc(objects, func(other scenegraph.Object) bool { return other.ID == o.ID })
	}
	d.g.Objects = append(slices.DeleteFunc(slices.Clone(d.g.Objects), inGroup), objects...)
	return d.g
}

type writer struct {
	*design
	ids    map[*slot]string
	groups map[*node]string
	room   int // for more copies
}

// unique returns an id for a name that none of its kind has yet.
func (w *writer) unique(kind, name string) string {
	id := idFor(w.prefix, name, func(id string) bool { return w.taken[kind+id] })
	w.taken[kind+id] = true
	return id
}

// idFor returns an id for a name, after a prefix, that is not taken.
func idFor(prefix, name string, taken func(string) bool) string {
	base := prefix + cmp.Or(strings.Join(concept.Words(name), "-"), "thing")
	id := base
	for n := 2; taken(id) || isPlace(id) || id == scenegraph.TargetRoom; n++ {
		id = fmt.Sprintf("%s-%d", base, n)
	}
	return id
}

// writeGroups writes each node that has something in it. Doors come first, as all else must keep clear of them.
func (w *writer) writeGroups() {
	first := map[*node]*slot{}
	for _, s := range w.slots {
		for n := s.node; n != nil && first[n] == nil; n = n.parent {
			first[n] = s
		}
	}
	nodes := list.SortedBy(list.Keep(w.nodes, func(n *node) bool { return first[n] != nil }), func(n *node) float64 {
		if first[n].concept != nil && first[n].concept.Has(concept.Passage) {
			return 0
		}
		return 1
	})
	for _, n := range nodes {
		w.groups[n] = w.unique("group ", cmp.Or(n.name, first[n].name))
	}
	for _, n := range nodes {
		l := w.vary(n, first[n].concept)
		g := scenegraph.Group{
			ID: w.groups[n], Group: w.groups[n.parent], Pattern: n.Pattern, Walls: l.Walls, Zone: l.Zone, Faces: l.Faces,
			Rows: n.Rows, Columns: n.Columns, BackToBack: n.BackToBack, Gap: n.Gap, Aisle: n.Aisle, Loose: n.Loose,
		}
		if w.loose != nil {
			g.Loose = *w.loose
		}
		if n.total() > 1 {
			g.Count = min(n.total(), scenegraph.MaxObjects)
		}
		w.g.Groups = append(w.g.Groups, g)
	}
}

// write returns the objects of a slot, and adds their relations to the graph.
func (w *writer) write(s *slot) (objects []scenegraph.Object) {
	if s.by != nil && w.ids[s.by] == "" {
		s.Is, s.At = nil, nil
		if s.owner == nil {
			return nil
		}
	}
	if s.owner != nil {
		o := *s.owner
		if o.Group = cmp.Or(o.Group, w.groups[s.node]); o.Some && s.total() > o.Copies() && s.total()-o.Copies() <= w.room {
			w.room -= s.total() - o.Copies()
			o.Count, o.Optional = s.total(), true
		}
		if s.lengthened && !s.sized {
			o.Width, o.Depth, o.Height = s.Width, s.Depth, s.Height
		}
		o.At = cmp.Or(o.At, w.offset(s))
		s.exact, s.owner.Count, s.owner.Some = o.Copies(), o.Count, false
		w.relate(s, o)
		return []scenegraph.Object{o}
	}
	s.exact = min(w.room, w.copies(s))
	w.room -= s.exact
	colors := []string{w.choose(s.Color)}
	if s.Colors != nil && s.rides() {
		colors = s.Colors
	}
	material, asset := w.paint(w.choose(s.Material)), w.choose(s.Asset)
	kinds, hosts := len(colors), []int(nil)
	if s.Mix != nil && s.rides() {
		kinds, hosts = max(kinds, len(s.Mix)), w.rng.Perm(s.exact)
	}
	for i := range kinds {
		n := (s.exact + i) / kinds
		if n == 0 {
			continue
		}
		name, asset := s.name, asset
		if hosts != nil {
			name, asset = mixed(s.Mix[i%len(s.Mix)], name, asset)
		}
		o := scenegraph.Object{
			ID: w.unique("", name), Name: name, Color: w.paint(colors[i%len(colors)]), Material: material, Asset: asset,
			Width: s.Width, Depth: s.Depth, Height: s.Height, Extent: s.Extent, Arrangement: s.Arrangement, Posture: s.Posture,
			Group: w.groups[s.node], At: w.offset(s), Optional: !s.required && !s.concept.Has(concept.Passage),
		}
		for kind, other := range knowledge.Sorted(w.lamps) {
			if concept.For(o.Name).IsA(concept.Exact(kind)) && o.Optional {
				o.Name, o.Asset, o.Color, o.Width, o.Depth, o.Height, o.Extent = other, "", "", 0, 0, 0, 0
				break
			}
		}
		if describe := cmp.Or(s.Describe, w.describe); describe != "" {
			o.Description = describe + " " + name
		}
		if n > 1 {
			o.Count = n
		}
		w.ids[s], objects = o.ID, append(objects, o)
		if hosts == nil {
			w.relate(s, o)
		} else {
			w.relateTo(s, o, hosts[:n])
			hosts = hosts[n:]
		}
	}
	if len(objects) > 1 {
		s.exact = objects[len(objects)-1].Copies()
	}
	return objects
}

// mixed returns the name and the model of a thing, with one of them replaced by an item of a mix.
func mixed(item, name, asset string) (_, _ string) {
	if strings.Contains(item, ":") {
		return name, item
	}
	return item, asset
}

// offset returns a slot's exact place in its group, or nil.
func (w *writer) offset(s *slot) *scenegraph.Offset {
	switch {
	case s.node == nil:
	case s.owner != nil && s.owner.Group != "" || s.by != nil && s.by.owner != nil && s.by.owner.Group != "":
	case s.At != nil && (s.anchored || s.by != nil && s.by.node == s.node):
		at := &scenegraph.Offset{From: cmp.Or(w.ids[s.by], s.Of), X: s.At[0], Y: s.At[1], Z: s.Lift, Turn: s.Turn, Step: s.Step}
		if w.mirrored() {
			at.X, at.Turn, at.Step[0] = 0-at.X, 0-at.Turn, 0-at.Step[0] // never −0
		}
		return at
	case s.Lift > 0:
		return &scenegraph.Offset{Z: s.Lift}
	}
	return nil
}

// copies returns how many of a slot the room gets.
func (w *writer) copies(s *slot) (n int) {
	const shelfPitch, fullness = 0.38, 0.95 // metres from one shelf to the next; and how much of each is taken
	const airy = 1.3                        // times their size, that things on a table are apart
	switch {
	case !s.rides():
		return s.total()
	case s.Arrangement == scenegraph.Fill && s.Count == nil:
		host := s.by.concept.Size
		length := cmp.Or(s.by.Width, host.X, 1) * max(1, math.Round(cmp.Or(s.by.Height, host.Z)/shelfPitch))
		if s.by.concept.Has(concept.SatRound) { // a table has rows, and no shelves
			length = cmp.Or(s.by.Width, host.X) * max(1, math.Floor(cmp.Or(s.by.Depth, host.Y)/cmp.Or(s.Depth, s.concept.Size.Y, shelfPitch)/airy)) / airy
		}
		width := cmp.Or(s.Width, s.concept.Size.X, shelfPitch)
		if s.concept.Has(concept.Shelved) { // it stands on edge
			width = min(width, max(s.concept.Size.Z, width/4))
		}
		return int(math.Ceil(fullness*min(1, w.clutter)*length/width/float64(s.share))) * s.bearers()
	}
	for range s.bearers() {
		wanted := float64(w.roll(s.Count)) * cmp.Or(s.Chance, 1)
		if s.Chance > 0 || s.concept.Extent() < smallThing && !s.concept.Has(concept.Carrier) && w.clutter < 1 {
			wanted *= w.clutter
		}
		n += int(wanted + w.rng.Float64())
	}
	return n
}

// smallThing is the size, in metres, below which a thing is clutter.
const smallThing = 0.35

// relate adds a slot's relations for one of its objects. Where there are fewer of it than of its hosts, each is on any of them.
func (w *writer) relate(s *slot, o scenegraph.Object) {
	if s.rides() && o.Copies() < s.bearers() {
		w.relateTo(s, o, w.rng.Perm(s.bearers())[:o.Copies()])
		return
	}
	w.g.Relations = append(w.g.Relations, w.relationsOf(s, o)...)
}

// relateTo puts each copy of an object on the host of a number. Numbers past the last host begin again at the first.
func (w *writer) relateTo(s *slot, o scenegraph.Object, hosts []int) {
	for _, r := range w.relationsOf(s, o) {
		for i, host := range hosts {
			one := r
			if one.Subject = w.g.CopyIDs(o)[i]; s.bearers() > 1 {
				one.Target = fmt.Sprintf("%s#%d", r.Target, host%s.bearers()+1)
			}
			w.g.Relations = append(w.g.Relations, one)
		}
	}
}

func (w *writer) relationsOf(s *slot, o scenegraph.Object) (relations []scenegraph.Relation) {
	for _, name := range s.relations() {
		r := scenegraph.Relation{Subject: o.ID, Type: scenegraph.RelationType(name), Target: s.Of, Angle: s.Angle}
		if s.by != nil && s.At == nil {
			r.Target = w.ids[s.by]
		}
		if r.Type != scenegraph.Facing && r.Type != scenegraph.Rotation {
			r.Part, r.Distance = s.Part, s.Distance
		}
		relations = append(relations, r)
	}
	return relations
}
