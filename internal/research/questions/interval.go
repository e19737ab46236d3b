package questions

import "math"

// z95 is the normal quantile of a 95% interval.
const z95 = 1.959964

// A cluster counts the questions of one scene, which a model tends to get right or wrong together.
type cluster struct{ asked, right float64 }

// interval returns the 95% Wilson interval of the share that is right, with the count cut down to
// what the clusters are worth, after Korn and Graubard. That is never more than the questions, and
// never less than if those of a scene were all one.
func interval(clusters []cluster) (low, high float64) {
	var n, right, squares, scatter float64
	for _, c := range clusters {
		n, right, squares = n+c.asked, right+c.right, squares+c.asked*c.asked
	}
	p, g, worth := right/n, float64(len(clusters)), n*n/squares
	for _, c := range clusters {
		off := c.right - p*c.asked
		scatter += off * off
	}
	if g > 1 && 0 < p && p < 1 { // otherwise nothing shows how alike the answers to a scene are
		effect := max(1, scatter*g/(g-1)/(n*n)/(p*(1-p)/(n-1)))
		worth = max(worth, n/effect*math.Pow(student(n-1)/student(g-1), 2))
	}
	return wilson(p, worth)
}

// student returns what takes the place of z95 with few degrees of freedom, by Fisher's expansion.
func student(freedom float64) float64 {
	const z, z3, z5 = z95, z95 * z95 * z95, z95 * z95 * z95 * z95 * z95
	return z + (z3+z)/(4*freedom) + (5*z5+16*z3+3*z)/(96*freedom*freedom)
}

// wilson returns the 95% interval of a share p that was seen in n trials.
func wilson(p, n float64) (low, high float64) {
	const z = z95
	middle, half := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return max(0, (middle-half)/(1+z*z/n)), min(1, (middle+half)/(1+z*z/n))
}
