package measure

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/site"
	"setpiece/scene"
)

// Sizes, in metres, by which a room is judged.
const (
	walkerWidth = 0.2
	// Walkway is the least width of the floor that people must pass along.
	Walkway = 0.7
	// StepOver is the height below which a thing does not narrow one.
	StepOver = 0.16
	// armsReach is how far from a walkway a thing can be used, and sidle how far people edge along to a seat.
	armsReach, sidle = 0.6, 2.0
	// AccessDepth is the floor that a thing needs free on its working side.
	AccessDepth = 0.2
	// headHeight is the least height at which a thing is out of a walker's way.
	headHeight  = 1.3
	windowDepth = 0.35
)

// A RoomReport says whether a room can be used.
type RoomReport struct {
	// Connected is the share of the free floor that a walker can reach from the door, or without
	// one from the largest free area.
	Connected float64 `json:"connected"`
	// Usable counts the things that have a working side, and Accessible those of them with that
	// side clear and within the walker's reach.
	Usable     int `json:"usable"`
	Accessible int `json:"accessible"`
	// Problems lists blocked doors, covered windows and things that cannot be used.
	Problems []Fault `json:"problems"`
	// Unreached lists the spaces that one cannot walk to from the entrance.
	Unreached []string `json:"unreached,omitempty"`
	// Barred counts the ways in, a neighbour's doors too, that open only onto a pocket of the floor.
	Barred int `json:"-"`
}

// InTheWay reports whether a walker must go round an item.
func (it *Item) InTheWay() bool {
	return it.Wall == "" && it.Clearance() < headHeight && !it.Covers() && !it.Has(concept.Opening) && !it.Has(concept.Drapery)
}

// Swing returns the floor that a door sweeps, or the space before a window.
func (it *Item) Swing() plan.Rect {
	if it.Has(concept.Passage) {
		return it.Rect.Beyond(it.Front, min(1, 2*it.Rect.Reach(it.Front.Ortho())))
	}
	return it.Rect.Beyond(it.Front, windowDepth)
}

// Blocks returns how deep an item stands in the way of a door, or before a window that it is
// tall enough to cover.
func (it *Item) Blocks(opening *Item) float64 {
	if !it.InTheWay() || opening.Has(concept.Glazed) && it.Box.Max.Z < opening.Box.Min.Z+0.3*opening.Box.Size().Z {
		return 0
	}
	return max(0, -it.Rect.Gap(opening.Swing()))
}

// WorkingSides returns the directions from which an item is used. One clear side is enough.
func (it *Item) WorkingSides() []r2.Point {
	switch right := it.Front.Ortho(); it.Concept.Use {
	case concept.FromFront:
		return []r2.Point{it.Front}
	case concept.FromSides:
		return []r2.Point{right, right.Mul(-1)}
	case concept.FromAny:
		return []r2.Point{it.Front, right, right.Mul(-1), it.Front.Mul(-1)}
	}
	return nil
}

// Serves reports whether it is a seat that belongs at the working side of other.
func (it *Item) Serves(other *Item) bool {
	return it.Has(concept.DrawnUp) && other.Has(concept.SatAt)
}

// Survey judges the room, or all the spaces together, with the given items in them.
func (w *World) Survey(items []*Item) *RoomReport {
	report, spaces := &RoomReport{Problems: []Fault{}}, w.Site.Spaces()
	entries := map[*site.Site][]site.Threshold{}
	for _, space := range spaces {
		entries[space] = w.survey(space, list.Keep(items, func(it *Item) bool { return it.site == space }), report)
	}
	report.Connected /= float64(len(spaces))
	if len(spaces) > 1 {
		report.Unreached = unreached(spaces, entries)
	}
	return report
}

// unreached returns the ids of the spaces that cannot be walked to from an entrance, or from the first if there
// is none. Each space has the ways into it that open onto its main floor.
func unreached(spaces []*site.Site, entries map[*site.Site][]site.Threshold) (ids []string) {
	// Two ways in are one if they lead to the same spot of a wall.
	facing := func(a, b site.Threshold) bool {
		return a.Kind == b.Kind && a.Sill == b.Sill && a.Middle.Sub(b.Middle).Norm() < 2*scene.WallThickness
	}
	leads := func(from, to *site.Site) bool {
		return slices.ContainsFunc(entries[from], func(a site.Threshold) bool {
			return slices.ContainsFunc(entries[to], func(b site.Threshold) bool { return facing(a, b) })
		})
	}
	reached := list.Keep(spaces, func(s *site.Site) bool {
		return slices.ContainsFunc(entries[s], func(t site.Threshold) bool { return s.Face(t.Wall).Outer })
	})
	if len(reached) == 0 {
		reached = spaces[:1:1]
	}
	for i := 0; i < len(reached); i++ {
		reached = append(reached, list.Keep(spaces, func(s *site.Site) bool { return !slices.Contains(reached, s) && leads(reached[i], s) })...)
	}
	for _, s := range spaces {
		if !slices.Contains(reached, s) {
			ids = append(ids, s.Room().Space)
		}
	}
	return ids
}

// survey adds one room to a report, and returns the ways into it that open onto its main floor.
func (w *World) survey(space *site.Site, items []*Item, report *RoomReport) (entries []site.Threshold) {
	obstacles := list.Keep(items, (*Item).InTheWay)
	openings := list.Keep(items, func(it *Item) bool { return it.Fixed && it.Has(concept.Opening) })
	floor := newFloor(space, obstacles, walkerWidth)
	var doorsteps []plan.Rect
	for _, door := range list.Keep(openings, func(it *Item) bool { return it.Has(concept.Passage) }) {
		doorsteps = append(doorsteps, doorstep(door))
	}
	ways := list.Keep(space.Thresholds(), func(t site.Threshold) bool { return t.Kind != scene.Window })
	for _, way := range list.Keep(ways, func(t site.Threshold) bool { return t.ID == "" }) {
		doorsteps = append(doorsteps, way.Before(1.5*walkerWidth))
	}
	report.Connected += floor.walk(doorsteps)
	for _, way := range ways {
		if !floor.cutOff(way.Before(1.5 * walkerWidth)) {
			entries = append(entries, way)
		}
	}
	report.Barred += len(ways) - len(entries)
	for _, opening := range openings {
		for _, it := range obstacles {
			if it.Blocks(opening) > 0.1 && (it.Floored() || it.Fixed || it.Clearance() < CoveringThickness) {
				report.Problems = append(report.Problems, Fault{ID: it.ID, Other: opening.ID, Kind: Blocking, Words: it.ID + " blocks " + opening.ID})
			}
		}
	}
	for _, owner := range items {
		if rect, bottom, top, ok := owner.Sweep(); ok && !w.blindCorner(owner) {
			for _, it := range list.Keep(w.Near(rect.Box(bottom, top), owner), func(it *Item) bool { return it.Wall == "" && it.InSweepOf(owner) > 0.1 }) {
				report.Problems = append(report.Problems, Fault{ID: it.ID, Other: owner.ID, Kind: Blocking, Words: it.ID + " keeps " + owner.ID + " from opening"})
			}
		}
	}
	for _, door := range openings {
		if door.Has(concept.Passage) && floor.cutOff(doorstep(door)) {
			report.Problems = append(report.Problems, Fault{ID: door.ID, Other: door.ID, Kind: NoAccess, Words: door.ID + " cannot be reached from the rest of the room"})
		}
	}
	for _, it := range obstacles {
		sides := it.WorkingSides()
		if len(sides) == 0 || !it.Floored() || w.blindCorner(it) {
			continue
		}
		report.Usable++
		if slices.ContainsFunc(sides, func(side r2.Point) bool { return w.usableFrom(it, side, floor) }) {
			report.Accessible++
		} else {
			report.Problems = append(report.Problems, Fault{ID: it.ID, Kind: NoAccess, Words: it.ID + " cannot be reached on its working side"})
		}
	}
	return entries
}

// blindCorner reports whether an item is the unit over which a worktop turns a corner.
func (w *World) blindCorner(it *Item) bool {
	const square = 0.1 // the cosine of what passes for a right angle
	before := it.Rect.Beyond(it.Front, AccessDepth).Grow(-0.005)
	return it.HasAll(concept.Worktop|concept.SatAt|concept.Deep) && slices.ContainsFunc(w.Near(before.Box(0, headHeight), it), func(o *Item) bool {
		return o.Has(concept.Wall) && math.Abs(o.Front.Dot(it.Front)) < square && o.Box.Max.Z < headHeight && o.Rect.Gap(before) < 0
	})
}

func doorstep(door *Item) plan.Rect { return door.Rect.Beyond(door.Front, walkerWidth) }

// usableFrom asks for two thirds of one side to be clear, and for the walker to get there.
func (w *World) usableFrom(it *Item, side r2.Point, floor *floor) bool {
	const samples = 9
	strip := it.Rect.Beyond(side, AccessDepth)
	near := list.Keep(w.Near(strip.Box(0, headHeight), it), func(o *Item) bool {
		return (o.Wall != "" || o.InTheWay()) && !o.Serves(it) && !it.Carries(o)
	})
	blocked := 0
	for i := range samples {
		piece := strip.Grow(-0.005)
		piece.Center, piece.Half.Y = strip.World(r2.Point{Y: strip.Half.Y * (2*(float64(i)+0.5)/samples - 1)}), 0
		if slices.ContainsFunc(near, func(o *Item) bool { return o.Rect.Gap(piece) < 0 }) {
			blocked++
		}
	}
	reach := armsReach
	if it.Has(concept.SatAt) { // and then from behind its seat
		reach *= 2
	}
	return 3*blocked <= samples && floor.reaches(it.Rect.Beyond(side, reach))
}

// OffTheWalkways returns the seats, the things with a working side and the doors that no walkway from the first door of a room comes near.
func (w *World) OffTheWalkways(items []*Item) []*Item {
	const blur = 0.1 // metres that the grid may take from a walkway
	floor := newFloor(w.Site, list.Keep(items, func(it *Item) bool { return it.InTheWay() && it.Box.Max.Z >= StepOver }), Walkway-blur)
	doors := list.Keep(items, func(it *Item) bool { return it.Fixed && it.Has(concept.Passage) })
	var doorsteps []plan.Rect
	for _, door := range doors[:min(1, len(doors))] {
		doorsteps = append(doorsteps, door.Rect.Beyond(door.Front, floor.walker))
	}
	floor.walk(doorsteps)
	return list.Keep(items, func(it *Item) bool {
		reach := it.Reach()
		return reach > 0 && (it.Floored() || slices.Contains(doors, it)) && !floor.reaches(it.Rect.Grow(reach+Walkway/2))
	})
}

// Reach returns how near a walkway must come to an item, or zero if nobody goes to it.
func (it *Item) Reach() float64 {
	const threshold = 0.1 // metres
	switch {
	case it.Has(concept.SatOn | concept.SatAt):
		return sidle
	case it.Has(concept.Passage):
		return threshold
	case it.Concept.Use != "":
		return armsReach
	}
	return 0
}
