package measure

import (
	"cmp"
	"slices"

	"setpiece/geom"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/site"
	"setpiece/physics"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A World is a site, and the items placed on it so far.
type World struct {
	Site  *site.Site
	walls []*Item
	index index
	made  int
}

// NewWorld returns a world that is empty but for the walls of its site.
func NewWorld(s *site.Site) *World {
	w := &World{Site: s}
	for _, space := range s.Spaces() {
		for _, side := range space.Walls() {
			wall := w.NewItem(side.ID(), "", nil)
			wall.Wall, wall.Fixed, wall.whole, wall.site = side, true, space, space
			w.walls = append(w.walls, wall)
			w.Rebuild(side)
		}
	}
	return w
}

// Regrade gives an open world other land, which must be the same under what has its place already.
func (w *World) Regrade(land *site.Site) { *w.Site = *land }

// Rebuild brings a wall up to date with the site's openings.
func (w *World) Rebuild(side scene.Wall) {
	wall := w.Wall(side)
	built := wall.site.Solid(side)
	wall.Form = form.Of(built.Mesh, built.Scale)
	wall.Pose(built.Pose)
	wall.state = added
}

// Wall returns one wall of the site.
func (w *World) Wall(side scene.Wall) *Item {
	return w.walls[slices.IndexFunc(w.walls, func(wall *Item) bool { return wall.Wall == side })]
}

// NewItem returns an item that is not placed yet. A form that has no weights gets those that are usual for the name.
func (w *World) NewItem(id, name string, f *form.Form) *Item {
	kind := concept.For(name)
	if w.made++; f != nil && f.Weights.Mass == 0 {
		f = f.As(kind, scenegraph.Matter{})
	}
	return &Item{ID: id, Concept: kind, Form: f, index: w.made, whole: w.Site, site: w.Site}
}

// Add puts a posed item into the world, borne by the items in on.
func (w *World) Add(it *Item, on []*Item) {
	it.state = added
	w.index.add(it)
	it.RestOn(on...)
}

// RestOn notes that some items bear this one.
func (it *Item) RestOn(on ...*Item) {
	it.On = append(it.On, on...)
	for _, below := range on {
		below.Riders = append(below.Riders, it)
	}
}

// Move gives a placed item another pose, and leaves it borne as it was.
func (w *World) Move(it *Item, pose geom.Pose) {
	w.index.remove(it)
	it.Pose(pose)
	w.Add(it, nil)
}

// Remove takes an item out of the world, or forgets the place that was being tried for it.
func (w *World) Remove(it *Item) {
	if it.state == added {
		w.index.remove(it)
	}
	for _, below := range it.On {
		below.Riders = without(below.Riders, it)
	}
	for _, above := range it.Riders {
		above.On = without(above.On, it)
	}
	it.On, it.Riders, it.state = nil, nil, nowhere
}

func without(items []*Item, it *Item) []*Item {
	if i := slices.Index(items, it); i >= 0 {
		return slices.Delete(items, i, i+1)
	}
	return items
}

// Near returns the solid items, walls included, whose boxes meet box, other than except. Their
// order is that in which they were made.
func (w *World) Near(box geom.Box, except *Item) []*Item {
	var found []*Item
	keep := func(it *Item) {
		if it != except && it.Box.Meets(box) {
			found = append(found, it)
		}
	}
	for _, wall := range w.walls {
		keep(wall)
	}
	w.index.search(box, keep)
	slices.SortFunc(found, func(a, b *Item) int { return cmp.Compare(a.index, b.index) })
	return found
}

// Bodies returns the bodies of items.
func Bodies(items []*Item) []physics.Body {
	bodies := make([]physics.Body, len(items))
	for i, it := range items {
		bodies[i] = it.Body
	}
	return bodies
}
