package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/scenegraph"
)

// laneOf returns 1 for a thing that belongs at the back of its surface, −1 at the front, and 0 otherwise.
func laneOf(t *thing) float64 {
	if _, y := t.where(); math.Abs(y) > 0.5 {
		return math.Copysign(1, y)
	}
	return 0
}

// inRows lays things out in rows across a rectangle about the origin, the tall ones at the back
// and the big ones in the middle. On open ground the rectangle is only a guide.
func inRows(things []*thing, half r2.Point, open bool) map[*thing]r2.Point {
	places := make(map[*thing]r2.Point, len(things))
	depthOf := func(row []*thing) (depth float64) {
		for _, t := range row {
			depth = max(depth, t.depth()+t.halo[frontSide]+t.halo[backSide])
		}
		return depth
	}
	back, front := half.Y, -half.Y // what is left between the lanes that are laid
	for _, lane := range [...]float64{1, -1, 0} {
		rows := rowsOf(keep(things, func(t *thing) bool { return laneOf(t) == lane }), r2.Point{X: half.X, Y: (back - front) / 2}, lane == 0)
		if len(rows) == 0 {
			continue
		}
		total, n := 0.0, float64(len(rows))
		for _, row := range rows {
			total += depthOf(row)
		}
		gap := clamp((back-front-total)/n, 0.002, 1.5*total/n)
		if open {
			gap = 0.5 * total / n
		}
		var y float64
		switch lane {
		case 1:
			gap = min(gap, 0.03)
			y, back = back-gap, back-total-n*gap
		case -1:
			gap = min(gap, 0.04)
			front += total + n*gap
			y = front
		default:
			block := total + (n-1)*gap
			y = clamp(block/2, min(front+block, back), back)
			if open {
				y = block / 2
			}
		}
		for _, row := range rows {
			depth := depthOf(row)
			for i, x := range across(row, half.X, open) {
				t := row[i]
				places[t] = r2.Point{X: x, Y: y - depth/2 + (t.halo[frontSide]-t.halo[backSide])/2}
				if lane == 1 {
					places[t] = r2.Point{X: x, Y: y - t.halo[backSide] - t.depth()/2}
				}
			}
			y -= depth + gap
		}
	}
	return places
}

// rowsOf divides things into rows of about equal length, from the back.
func rowsOf(things []*thing, half r2.Point, roomy bool) [][]*thing {
	if len(things) == 0 {
		return nil
	}
	length, depth := 0.0, 0.0
	for _, t := range things {
		length, depth = length+t.frontage(), depth+t.depth()/float64(len(things))
	}
	count, fit := math.Ceil(length/(2*half.X)), math.Floor(2*half.Y/(1.1*depth))
	square := math.Sqrt(float64(len(things)) * half.Y / half.X)
	switch first := things[0]; {
	case first.kind.Arrangement == scenegraph.Grid:
		count = max(count, min(fit, math.Round(square)), min(fit, 2))
	case first.kind.Arrangement != scenegraph.Row && !first.shelved() && roomy && len(things) > 4:
		count = max(count, min(fit, math.Round(0.85*square)))
	}
	count = clamp(count, 1, float64(len(things)))
	if count > 1 {
		things = sortedBy(things, func(t *thing) float64 { return -t.height() })
	}
	rows, filled := make([][]*thing, int(count)), 0.0
	for _, t := range things {
		i := min(len(rows)-1, int((filled+t.frontage()/2)/length*count))
		rows[i], filled = append(rows[i], t), filled+t.frontage()
	}
	rows = keep(rows, func(row []*thing) bool { return len(row) > 0 })
	for i, row := range rows {
		if row[0].host() != nil && len(row) <= 5 && row[0].kind != row[len(row)-1].kind {
			rows[i] = middleOut(row)
		}
	}
	return rows
}

// middleOut puts the biggest thing, or the one that must be centred, between the others.
func middleOut(row []*thing) []*thing {
	var left, right []*thing
	for i, t := range sortedBy(row, func(t *thing) float64 {
		if t.find(scenegraph.CenterAligned) != nil {
			return math.Inf(-1)
		}
		return -t.frontage()
	}) {
		if i%2 == 0 {
			left = append(left, t)
		} else {
			right = append(right, t)
		}
	}
	slices.Reverse(left)
	return append(left, right...)
}

// across returns the x of each thing in a row, with even gaps.
func across(row []*thing, half float64, open bool) []float64 {
	length, n := 0.0, float64(len(row))
	for _, t := range row {
		length += t.frontage()
	}
	gap := min((2*half-length)/n, 2.2*length/n)
	switch {
	case open:
		gap = 0.25 * length / n
	case laneOf(row[0]) != 0 && row[0].kind != row[len(row)-1].kind:
		gap = min(gap, 0.2*length/n)
	case row[0].shelved() && row[len(row)-1].shelved():
		gap = min(gap, 0)
	}
	xs, x := make([]float64, len(row)), -(length+(n-1)*gap)/2
	for i, t := range row {
		xs[i] = x + t.elbow()/2 + t.halo[leftSide] + t.width()/2
		x += t.frontage() + gap
	}
	// The main thing of a mixed row goes in the very middle, as far as the ends allow.
	if main := cheapest(row, func(t *thing) float64 { return -t.frontage() }); !open && len(row) <= 5 && main.kind.Copies() == 1 && laneOf(main) != 0 {
		shift := within(xs[slices.Index(row, main)], half-(length+(n-1)*gap)/2)
		for i := range xs {
			xs[i] -= shift
		}
	}
	return xs
}

// inRings lays things out in circles on a round top. One that is unlike the rest has the middle.
func inRings(things []*thing, radius float64) []r2.Point {
	places := make([]r2.Point, len(things))
	order := make([]int, len(things))
	for i := range order {
		order[i] = i
	}
	order = sortedBy(order, func(i int) float64 {
		if t := things[i]; t.find(scenegraph.CenterAligned) != nil {
			return math.Inf(1)
		}
		return things[i].unit() / float64(things[i].kind.Copies())
	})
	if n := len(order); things[order[n-1]].kind != things[order[n-2]].kind && (n > 3 || things[order[0]].kind == things[order[1]].kind) {
		order = order[:n-1]
	}
	for len(order) > 0 {
		size := 1.06 * things[order[0]].unit()
		ring := radius - 0.6*size
		n := min(len(order), max(1, int(math.Pi/math.Asin(min(1, size/2/max(ring, 1e-9))))))
		if n == len(order) {
			ring = min(ring, max(0.58*radius, size/2/math.Sin(math.Pi/float64(max(n, 2)))))
		}
		for k, i := range order[:n] {
			sin, cos := math.Sincos(2 * math.Pi * float64(k) / float64(n))
			places[i] = r2.Point{X: sin, Y: cos}.Mul(max(0, ring))
		}
		order, radius = order[n:], ring-size/2
	}
	return places
}

// inLattice returns the place of one of some things whose kind has rows and columns, in a rectangle about the origin.
func inLattice(t *thing, things []*thing, half r2.Point, bounded bool) r2.Point {
	copies := keep(things, func(other *thing) bool { return other.kind == t.kind })
	n, rank := len(copies), slices.Index(copies, t)
	columns := min(n, t.kind.Columns)
	if columns == 0 {
		columns = (n + t.kind.Rows - 1) / t.kind.Rows
	}
	rows := (n + columns - 1) / columns
	pitch := r2.Point{X: t.frontage(), Y: t.depth() + t.halo[frontSide] + t.halo[backSide] + t.elbow()}
	roomy := pitch.Add(r2.Point{X: 0.3 * t.unit(), Y: 0.5 * t.unit()})
	if bounded {
		roomy = r2.Point{X: clamp(2*half.X/float64(columns), pitch.X, roomy.X), Y: clamp(2*half.Y/float64(rows), pitch.Y, roomy.Y)}
	}
	return r2.Point{X: roomy.X * fromMiddle(rank%columns, columns), Y: -roomy.Y * fromMiddle(rank/columns, rows)}
}
