package pattern

import "github.com/golang/geo/r2"

// FromMiddle returns how many places one of n, counted from zero, is from the middle of their row.
func FromMiddle(rank, n int) float64 { return float64(rank) - float64(n-1)/2 }

// Shape returns the rows and the columns of a lattice of n places, of which either may be given.
func Shape(n, rows, columns int) (int, int) {
	if columns == 0 {
		columns = (n + rows - 1) / rows
	}
	columns = min(n, columns)
	return (n + columns - 1) / columns, columns
}

// Lattice lays like pieces out by rows and columns, in a rectangle about the origin or on open ground.
// The gap between them is apart, if that is given.
func Lattice(pieces []*Piece, rows, columns int, half r2.Point, open bool, apart *float64) {
	const gap, aisle = 0.3, 0.5 // of a piece's unit, where there is room
	rows, columns = Shape(len(pieces), rows, columns)
	var tight r2.Point
	for _, p := range pieces {
		tight = r2.Point{X: max(tight.X, p.Frontage()), Y: max(tight.Y, p.reach()+p.Elbow())}
	}
	pitch := tight.Add(r2.Point{X: gap, Y: aisle}.Mul(pieces[0].Unit))
	if apart != nil {
		pitch = r2.Point{X: pieces[0].Width + *apart, Y: pieces[0].Depth + *apart}
	} else if !open {
		pitch = r2.Point{X: max(tight.X, min(pitch.X, 2*half.X/float64(columns))), Y: max(tight.Y, min(pitch.Y, 2*half.Y/float64(rows)))}
	}
	for i, p := range pieces {
		p.At = r2.Point{X: pitch.X * FromMiddle(i%columns, columns), Y: -pitch.Y * FromMiddle(i/columns, rows)}
	}
}
