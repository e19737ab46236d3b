package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"
)

const degree = math.Pi / 180

// sameSide reports whether two of a rectangle's four directions are the same one.
func sameSide(a, b r2.Point) bool { return a.Dot(b) > 0.5 }

func among(sides []r2.Point, side r2.Point) bool {
	return slices.ContainsFunc(sides, func(s r2.Point) bool { return sameSide(s, side) })
}

// flanks reports whether one of a thing's four directions is its left or its right.
func flanks(side r2.Point, t *thing) bool { return math.Abs(side.Dot(t.Front)) < 0.5 }

func clamp(x, lo, hi float64) float64 { return max(lo, min(hi, x)) }

// within is clamp to ±limit, where a limit below zero leaves only zero.
func within(x, limit float64) float64 { return clamp(x, -max(0, limit), max(0, limit)) }
