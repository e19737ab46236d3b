// Package pattern deals out places in plan: in rows, on a lattice, in rings, and round the sides of a
// rectangle. It knows sizes, and nothing of meshes.
package pattern

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/base/list"
	"setpiece/scenegraph"
)

// A Piece is one thing to find a place for.
type Piece struct {
	Kind, Copies         int // copies of one object have the same kind
	Width, Depth, Height float64
	Unit                 float64 // the length by which its distances are judged
	// Left, Right, Front and Back are the room that it keeps for what will stand beside it.
	Left, Right, Front, Back float64
	// Lane is 1 for what belongs at the back of its surface, −1 at the front, and 0 otherwise.
	Lane        float64
	Arrangement scenegraph.Arrangement
	Shelved     bool // it stands close to its neighbours
	Centred     bool // it is to have the middle
	Raised      bool // it is on another thing

	// At is its place, from the middle of the region.
	At r2.Point
}

// Gaps, in metres unless they are shares.
const (
	hair              = 0.002
	elbowShare        = 0.08 // of a piece's width
	backGap, frontGap = 0.03, 0.04
	// The widest gaps between rows and within one, as shares of their mean depth and width.
	widestRowGap, widestGap = 1.5, 2.2
	openRowGap, openGap     = 0.5, 0.25 // on open ground
	laneGap                 = 0.2       // in a mixed row along an edge
	rowPitch                = 1.1       // of the depth, at the least
	// squareness is how nearly a crowd that was given no arrangement is as deep as it is wide.
	squareness = 0.85
	// fewPieces make one row, and up to smallRow have the biggest in the middle.
	fewPieces, smallRow = 4, 5
)

// Elbow returns the least gap between a piece and the next in its row.
func (p *Piece) Elbow() float64 {
	if p.Shelved {
		return hair
	}
	return elbowShare*p.Width + hair
}

// Frontage returns the length of a row that a piece takes, with what will stand beside it.
func (p *Piece) Frontage() float64 { return p.Width + p.Left + p.Right + p.Elbow() }

func (p *Piece) reach() float64 { return p.Depth + p.Front + p.Back }

// Rows lays pieces out in rows across a rectangle about the origin, the tall ones at the back and
// the big ones in the middle. On open ground the rectangle is only a guide.
func Rows(pieces []*Piece, half r2.Point, open bool) {
	depthOf := func(row []*Piece) (depth float64) {
		for _, p := range row {
			depth = max(depth, p.reach())
		}
		return depth
	}
	back, front := half.Y, -half.Y // what is left between the lanes that are laid
	for _, lane := range [...]float64{1, -1, 0} {
		rows := divide(list.Keep(pieces, func(p *Piece) bool { return p.Lane == lane }), r2.Point{X: half.X, Y: (back - front) / 2}, lane == 0)
		if len(rows) == 0 {
			continue
		}
		total, n := 0.0, float64(len(rows))
		for _, row := range rows {
			total += depthOf(row)
		}
		gap := max(hair, min((back-front-total)/n, widestRowGap*total/n))
		if open {
			gap = openRowGap * total / n
		}
		var y float64
		switch lane {
		case 1:
			gap = min(gap, backGap)
			y, back = back-gap, back-total-n*gap
		case -1:
			gap = min(gap, frontGap)
			front += total + n*gap
			y = front
		default:
			block := total + (n-1)*gap
			y = max(min(front+block, back), min(back, block/2))
			if open {
				y = block / 2
			}
		}
		for _, row := range rows {
			depth := depthOf(row)
			across(row, half.X, open)
			for _, p := range row {
				if p.At.Y = y - depth/2 + (p.Front-p.Back)/2; lane == 1 {
					p.At.Y = y - p.Back - p.Depth/2
				}
			}
			y -= depth + gap
		}
	}
}

// divide makes rows of about equal length, from the back.
func divide(pieces []*Piece, half r2.Point, roomy bool) [][]*Piece {
	if len(pieces) == 0 {
		return nil
	}
	length, depth := 0.0, 0.0
	for _, p := range pieces {
		length, depth = length+p.Frontage(), depth+p.Depth/float64(len(pieces))
	}
	count, fit := math.Ceil(length/(2*half.X)), math.Floor(2*half.Y/(rowPitch*depth))
	square := math.Sqrt(float64(len(pieces)) * half.Y / half.X)
	switch first := pieces[0]; {
	case first.Arrangement == scenegraph.Grid:
		count = max(count, min(fit, math.Round(square)), min(fit, 2))
	case first.Arrangement != scenegraph.Row && !first.Shelved && roomy && len(pieces) > fewPieces:
		count = max(count, min(fit, math.Round(squareness*square)))
	}
	count = max(1, min(count, float64(len(pieces))))
	if count > 1 {
		pieces = list.SortedBy(pieces, func(p *Piece) float64 { return -p.Height })
	}
	rows, filled := make([][]*Piece, int(count)), 0.0
	for _, p := range pieces {
		i := min(len(rows)-1, int((filled+p.Frontage()/2)/length*count))
		rows[i], filled = append(rows[i], p), filled+p.Frontage()
	}
	rows = list.Keep(rows, func(row []*Piece) bool { return len(row) > 0 })
	for i, row := range rows {
		if row[0].Raised && len(row) <= smallRow && mixed(row) {
			rows[i] = middleOut(row)
		}
	}
	return rows
}

func mixed(row []*Piece) bool { return row[0].Kind != row[len(row)-1].Kind }

// middleOut puts the biggest piece, or the one that must be centred, between the others.
func middleOut(row []*Piece) []*Piece {
	var left, right []*Piece
	for i, p := range list.SortedBy(row, func(p *Piece) float64 {
		if p.Centred {
			return math.Inf(-1)
		}
		return -p.Frontage()
	}) {
		if i%2 == 0 {
			left = append(left, p)
		} else {
			right = append(right, p)
		}
	}
	slices.Reverse(left)
	return append(left, right...)
}

// across gives each piece of a row its x, with even gaps.
func across(row []*Piece, half float64, open bool) {
	length, n := 0.0, float64(len(row))
	for _, p := range row {
		length += p.Frontage()
	}
	gap := min((2*half-length)/n, widestGap*length/n)
	switch {
	case open:
		gap = openGap * length / n
	case row[0].Lane != 0 && mixed(row):
		gap = min(gap, laneGap*length/n)
	case row[0].Shelved && row[len(row)-1].Shelved:
		gap = min(gap, 0)
	}
	x := -(length + (n-1)*gap) / 2
	spare := max(0, half+x)
	for _, p := range row {
		p.At.X = x + p.Elbow()/2 + p.Left + p.Width/2
		x += p.Frontage() + gap
	}
	// The main piece of a mixed row goes in the very middle, as far as the ends allow.
	if main := list.Cheapest(row, func(p *Piece) float64 { return -p.Frontage() }); !open && len(row) <= smallRow && main.Copies == 1 && main.Lane != 0 {
		shift := max(-spare, min(spare, main.At.X))
		for _, p := range row {
			p.At.X -= shift
		}
	}
}

// OpenGround returns half the size of a patch of ground that holds pieces at ease.
func OpenGround(pieces []*Piece) r2.Point {
	const (
		wide, deep = 1.4, 1.6 // of its own size, that each piece takes
		// The depth of a scatter, and the width of any other crowd, as shares of a square's.
		scatterDepth, crowdWidth = 0.75, 1.3
	)
	row, area := 0.0, 0.0
	for _, p := range pieces {
		row += wide * p.Frontage()
		area += wide * p.Frontage() * deep * p.reach()
	}
	switch first := pieces[0].Arrangement; {
	case first == scenegraph.Scattered:
		return r2.Point{X: math.Sqrt(area), Y: math.Sqrt(area) * scatterDepth}
	case first == scenegraph.Row || len(pieces) <= fewPieces && first != scenegraph.Grid:
		return r2.Point{X: row / 2, Y: area / row / 2}
	}
	return r2.Point{X: math.Sqrt(area*crowdWidth) / 2, Y: math.Sqrt(area/crowdWidth) / 2}
}
