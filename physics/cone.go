package physics

import (
	"math"
	"slices"
)

// A column is a force and a torque, or a move and a turn, with a seventh place for a bound.
type column [7]float64

func (c *column) dot(o *column) float64 {
	return c[0]*o[0] + c[1]*o[1] + c[2]*o[2] + c[3]*o[3] + c[4]*o[4] + c[5]*o[5] + c[6]*o[6]
}

// add adds k times o to c.
func (c *column) add(k float64, o *column) {
	for i := range c {
		c[i] += k * o[i]
	}
}

// leftOver returns what remains of goal after taking away the nearest sum of columns with
// weights of zero or more. It is Lawson and Hanson's non-negative least squares.
func leftOver(columns []column, goal column) column {
	const maxRounds = 60
	var used []column
	var weights []float64
	left := goal
	for range maxRounds {
		best, gain := -1, 1e-10
		for i := range columns {
			if g := columns[i].dot(&left); g > gain {
				best, gain = i, g
			}
		}
		if best < 0 || len(used) == len(goal) {
			break
		}
		var ok bool
		used, weights, ok = refit(append(used, columns[best]), append(weights, 0), goal)
		if !ok {
			break
		}
		left = goal
		for i := range used {
			left.add(-weights[i], &used[i])
		}
	}
	return left
}

// refit moves weights toward the best fit of goal, dropping each column whose weight reaches zero.
func refit(used []column, weights []float64, goal column) ([]column, []float64, bool) {
	for len(used) > 0 {
		fit, ok := leastSquares(used, goal)
		if !ok {
			return nil, nil, false
		}
		step, drop := 1.0, -1
		for i, w := range weights {
			if fit[i] < 0 && w/(w-fit[i]) < step {
				step, drop = w/(w-fit[i]), i
			}
		}
		for i := range weights {
			weights[i] += step * (fit[i] - weights[i])
		}
		if drop < 0 {
			break
		}
		used, weights = slices.Delete(used, drop, drop+1), slices.Delete(weights, drop, drop+1)
	}
	return used, weights, true
}

// leastSquares fits goal by Gram-Schmidt. It reports false if the columns are dependent.
func leastSquares(columns []column, goal column) (weights column, ok bool) {
	var q, r [len(goal)]column
	for i, c := range columns {
		for j := range i {
			r[j][i] = q[j].dot(&c)
			c.add(-r[j][i], &q[j])
		}
		r[i][i] = math.Sqrt(c.dot(&c))
		if r[i][i] < 1e-9 {
			return weights, false
		}
		q[i].add(1/r[i][i], &c)
	}
	for i := len(columns) - 1; i >= 0; i-- {
		weights[i] = (q[i].dot(&goal) - r[i].dot(&weights)) / r[i][i]
	}
	return weights, true
}
