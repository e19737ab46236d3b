package framing

import (
	"cmp"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

const (
	// An object is cropped when it needs so many times more picture than all smaller ones together.
	// A trunk tells a tree and an edge tells a table, but little of a boat tells nothing. A chair
	// under a bird stays whole, and so does a tree over a bench.
	tallRatio, standRatio, wideRatio = 5.2, 3.4, 13
	// personRatio is that for a tree by someone, who must be large for their action to be seen.
	personRatio = 2.5
	// treeHeight, in metres, is above any furniture, which must be seen whole to be known.
	treeHeight = 2.6
	// roomShare is how much of a room's shell the hero picture must hold. Bare corners may go.
	roomShare = 0.8
)

// subject returns the points that the hero picture must hold, and the margin to leave round them.
func (st *Stage) subject() (points []r3.Vector, margin float64) {
	switch {
	case st.land != nil:
		return st.landSubject(), 0.03
	case st.spaces != nil:
		return slices.Concat(st.outlines...), 0.025
	case st.room != nil:
		for _, p := range slices.Concat(st.outlines[st.count:]...) {
			points = append(points, p.Mul(roomShare).Add(r3.Vector{Z: 0.1 * st.room.Height}))
		}
		for i, outline := range st.outlines[:st.count] {
			if st.walls[i] == "" || st.bounds[i].Min.Z > 0.1 { // a door may be cropped
				points = append(points, outline...)
			}
		}
		return points, 0.025
	}
	order := make([]int, st.count)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(need(st.bounds[a]), need(st.bounds[b])) })
	core := geom.EmptyBox()
	posed := func(i int) bool { return st.Objects[i].Action != "" } // Nobody is a backdrop to what they hold.
	for n, i := range order {
		ratio := float64(wideRatio)
		if stands(core, st.bounds[i]) && n == st.count-1 {
			ratio = standRatio
		} else if need(st.bounds[i]) > treeHeight && tall(st.bounds[i]) {
			ratio = tallRatio
			if st.shelters[st.Objects[i].Object] {
				ratio = wideRatio
			} else if slices.ContainsFunc(order[:n], posed) {
				ratio = personRatio
			}
		}
		if n > 0 && need(st.bounds[i]) > ratio*need(core) && !slices.ContainsFunc(order[n:], posed) {
			return append(points, st.glimpses(order[n:], core)...), 0.13
		}
		core = core.Union(st.bounds[i])
		for _, p := range st.outlines[i] {
			points = append(points, r3.Vector{X: p.X, Y: p.Y, Z: max(0, p.Z)})
		}
	}
	return points, 0.09
}

func tall(b geom.Box) bool { return b.Size().Z >= need(b) }

// stands reports whether what is in one box is on the very top of what is in another.
func stands(b, on geom.Box) bool { return b.Min.Z > on.Max.Z-0.1*on.Size().Z }

// need is about the height of the picture, in metres, that a box fills.
func need(b geom.Box) float64 {
	s := b.Size()
	return max(s.Z, max(s.X, s.Y)/1.4)
}

// glimpses returns points that bring into the picture enough of each backdrop to tell what it is.
func (st *Stage) glimpses(backdrops []int, core geom.Box) []r3.Vector {
	var points []r3.Vector
	for _, i := range backdrops {
		b := st.bounds[i]
		wanted := []r3.Vector{{Z: -need(core)}, {Z: 0.9 * need(core)}}
		if edge := b.Min.Y - core.Center().Y; stands(core, b) && edge > -4*need(core) {
			wanted = append(wanted, r3.Vector{Y: edge, Z: -0.5*core.Size().Z - 0.08*b.Size().Z})
		}
		if reach := need(b) / 4; !stands(core, b) && !tall(b) {
			wanted = append(wanted, b.Center().Sub(core.Center()).Normalize().Mul(reach).Add(r3.Vector{Z: reach}))
		}
		if trunk := b.Center().Sub(core.Center()); !stands(core, b) && tall(b) {
			trunk.Z = 0
			wanted = append(wanted, trunk.Normalize().Mul(min(trunk.Norm(), 1.5*need(core))))
		}
		for _, offset := range wanted {
			p := core.Center().Add(offset)
			points = append(points, r3.Vector{
				X: max(b.Min.X, min(b.Max.X, p.X)), Y: max(b.Min.Y, min(b.Max.Y, p.Y)), Z: max(0, b.Min.Z, min(b.Max.Z, p.Z)),
			})
		}
	}
	return points
}
