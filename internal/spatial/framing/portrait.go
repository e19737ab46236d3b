package framing

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/plan"
)

// reach is how far, in metres, from a person a thing is that they may be using.
const reach = 0.4

// portrait returns a shot of a room or of land whose first named thing is a person: of them and all else that was
// asked for, with some of the place, from a side that shows the face and the hands. It reports false for any other
// scene, and if those things lie far apart or cannot be seen.
func (st *Stage) portrait(aspect float64) (Shot, bool) {
	const mostThings, widest, backdrop, hidden = 16, 5.5, 4, 1.5 // metres: across the things, and of one that may be cropped; a loss
	if st.room == nil && st.land == nil || st.count == 0 {
		return Shot{}, false
	}
	lead := st.Objects[st.subjects("")[0]]
	things := list.Keep(st.everything(), func(i int) bool { // A place has things that it must have, of which the words say nothing.
		o := st.Objects[i]
		meant := o.Action != "" || strings.Contains(st.words, o.Name) || st.bounds[i].Grow(reach).Meets(st.bounds[st.subjects("")[0]])
		return st.named[o.Object] && st.bounds[i].Extent() < backdrop && meant
	})
	if lead.Action == "" || !st.named[lead.Object] || len(things) == 0 || len(things) > mostThings || st.around(things).Extent() > widest {
		return Shot{}, false
	}
	elevations := []float64{10, 24}
	if size := st.extents[st.subjects("")[0]]; size.Z < size.Y/2 { // They lie.
		elevations = []float64{30, 18}
	}
	around := angles([]float64{45, -45, 70, -70, 20, -20, 95, -95, 120, -120, 145, -145}, 0, elevations, 0.008)
	for i, a := range around {
		around[i].azimuth += lead.Rotation.Heading() / degree
		around[i].cost += 0.003*math.Abs(math.Abs(a.azimuth)-45) + 0.006*max(0, math.Abs(a.azimuth)-95)
		around[i].cost += st.severed(things[0], st.beside(things, around[i], aspect), aspect)
		if st.land != nil { // The land was laid out to be seen from the front.
			around[i].cost += 0.004 * max(0, math.Abs(math.Remainder(around[i].azimuth, 360))-60)
		}
	}
	least := math.Inf(1)
	shot := st.cheapest(list.SortedBy(around, func(a angle) float64 { return a.cost }), func(a angle) (Shot, float64) {
		shot := st.beside(things, a, aspect)
		loss := st.unseen(things, shot, aspect)
		least = min(least, loss)
		return shot, loss
	})
	return shot, least < hidden
}

// beside returns the shot of some things from an angle, with enough around them to tell the place.
func (st *Stage) beside(things []int, a angle, aspect float64) (shot Shot) {
	const narrowest, lowestEye = 2.3, 0.9 // metres
	from, box := raster.Direction(a.azimuth*degree, a.elevation*degree), st.around(things)
	aside := plan.Lift(plan.Flat(from).Ortho().Normalize().Mul(narrowest/2), 0)
	points := append(st.pointsOf(things), box.Center().Add(aside), box.Center().Sub(aside))
	for _, field := range []float64{landField, eyeField, wideRoomField - 8*degree} { // A small room needs a wider lens.
		view := raster.Fit{From: from, Field: cmp.Or(st.field, field), Aspect: aspect, Margin: 0.11}.Points(points)
		if st.land != nil {
			view.Position.Z = max(view.Position.Z, st.land.Ground(plan.Flat(view.Position))+lowestEye)
		}
		if shot = st.from(view); st.room == nil || st.fills(view, aspect) {
			break
		}
	}
	shot.Hide = slices.Compact(slices.Sorted(slices.Values(shot.Hide)))
	return shot
}

// unseen returns the loss of a shot for how much of some things is hidden, and for what looms before the lens.
func (st *Stage) unseen(things []int, shot Shot, aspect float64) (loss float64) {
	const perPerson, perThing, looming, near = 3, 0.7, 3, 0.55 // near is a share of the way to the things
	view := smallView(shot, aspect)
	mask := st.Drawing(shot).Mask(view)
	seen, weights := mask.Counts(), 0.0
	cloths := list.Keep(things, func(i int) bool { return concept.For(st.Objects[i].Name).Has(concept.Draped) }) // are meant to hide
	for _, i := range things {
		weight, enough := perThing, wellSeen
		if st.Objects[i].Action != "" {
			weight, enough = perPerson, 0.9
		}
		alone := st.drawing.Only(func(j int) bool { return j == i || slices.Contains(cloths, j) }).Mask(view).Counts()[i]
		loss, weights = loss+weight*max(0, 1-float64(seen[i]+1)/float64(alone+1)/enough), weights+weight
	}
	loss *= (perPerson + perThing) / weights
	for k, depth := range mask.Depth {
		if id := mask.IDs[k]; id != raster.None && int(id) < st.count && float64(depth) < near*shot.Camera.Position.Distance(shot.Camera.Target) {
			loss += looming / float64(len(mask.IDs))
		}
	}
	return loss
}

// severed returns the loss of a shot in which cut walls show, or that cuts away what is within someone's reach.
func (st *Stage) severed(who int, shot Shot, aspect float64) (loss float64) {
	const cutWalls = 1.2
	hands := st.bounds[who].Grow(reach)
	if slices.ContainsFunc(st.everything(), func(i int) bool { return st.bounds[i].Meets(hands) && slices.Contains(shot.Hide, st.Objects[i].ID) }) {
		loss += 2 * cutWalls
	}
	if st.room != nil && !st.fills(shot.Camera, aspect) {
		loss += cutWalls
	}
	return loss
}
