package physics

import (
	"math"
	"slices"
)

// A block is what a push does to one body, whose six rows begin at row.
type block struct {
	row    int
	values [6]float64
}

// A sparse is a column that acts on two bodies at most.
type sparse [2]block

func dot(a, b []float64) (sum float64) {
	for i, v := range a {
		sum += v * b[i]
	}
	return sum
}

func (s *sparse) dot(v []float64) float64 {
	return dot(s[0].values[:], v[s[0].row:]) + dot(s[1].values[:], v[s[1].row:])
}

// addTo adds k times s to v.
func (s *sparse) addTo(v []float64, k float64) {
	for _, b := range s {
		for i, value := range b.values {
			v[b.row+i] += k * value
		}
	}
}

// fitCone is [leftOver] for any number of bodies, and also returns the weights. It stops once what
// is left is shorter than enough. leftOver stays apart as it allocates next to nothing, and the
// layout calls it for every place that it tries.
func fitCone(columns []sparse, goal []float64, enough float64) (weights, left []float64) {
	const leastGain, roundsPerRow = 1e-7, 10
	f := basis{columns: columns, goal: goal}
	weights, left = make([]float64, len(columns)), slices.Clone(goal)
	shrink := make([]float64, len(columns)) // to unit length; zero for a column that proved of no use
	for i, c := range columns {
		shrink[i] = 1 / math.Sqrt(dot(c[0].values[:], c[0].values[:])+dot(c[1].values[:], c[1].values[:]))
	}
	for round := 0; round < roundsPerRow*len(goal) && dot(left, left) > enough*enough; round++ {
		best, gain := -1, leastGain
		for i := range columns {
			if g := shrink[i] * columns[i].dot(left); g > gain && weights[i] == 0 {
				best, gain = i, g
			}
		}
		if best < 0 {
			break
		}
		if !f.add(best) {
			shrink[best] = 0
			continue
		}
		f.refit(weights)
		copy(left, goal)
		for _, i := range f.used {
			columns[i].addTo(left, -weights[i])
		}
	}
	return weights, left
}

// A basis is the columns in use, with the Cholesky factor of their products.
type basis struct {
	columns []sparse
	goal    []float64
	used    []int
	factor  [][]float64 // lower triangular, by rows
}

// add reports false for a column that the others already span.
func (b *basis) add(column int) bool {
	dense := make([]float64, len(b.goal))
	b.columns[column].addTo(dense, 1)
	row := b.forward(dense)
	length := dot(dense, dense)
	rest := length - dot(row, row)
	if rest < 1e-12*length {
		return false
	}
	b.used, b.factor = append(b.used, column), append(b.factor, append(row, math.Sqrt(rest)))
	return true
}

// forward returns v in the orthonormal frame of the columns in use.
func (b *basis) forward(v []float64) []float64 {
	out := make([]float64, 0, len(b.used)+1)
	for i, row := range b.factor {
		out = append(out, (b.columns[b.used[i]].dot(v)-dot(out, row))/row[i])
	}
	return out
}

// drop takes out the nth column in use, and makes the factor triangular again by Givens rotations.
func (b *basis) drop(n int) {
	b.used, b.factor = slices.Delete(b.used, n, n+1), slices.Delete(b.factor, n, n+1)
	for i := n; i < len(b.factor); i++ {
		length := math.Hypot(b.factor[i][i], b.factor[i][i+1])
		cos, sin := b.factor[i][i]/length, b.factor[i][i+1]/length
		for _, row := range b.factor[i:] {
			row[i], row[i+1] = cos*row[i]+sin*row[i+1], cos*row[i+1]-sin*row[i]
		}
		b.factor[i] = b.factor[i][:i+1]
	}
}

// refit moves weights toward the best fit of the goal, dropping each column whose weight reaches zero.
func (b *basis) refit(weights []float64) {
	for {
		fit := b.forward(b.goal)
		for i, row := range slices.Backward(b.factor) {
			fit[i] /= row[i]
			for k := range i {
				fit[k] -= row[k] * fit[i]
			}
		}
		step, drop := 1.0, -1
		for n, i := range b.used {
			if w := weights[i]; fit[n] < 0 && w/(w-fit[n]) < step {
				step, drop = w/(w-fit[n]), n
			}
		}
		for n, i := range b.used {
			weights[i] += step * (fit[n] - weights[i])
		}
		if drop < 0 {
			return
		}
		weights[b.used[drop]] = 0
		b.drop(drop)
	}
}
