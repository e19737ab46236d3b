package user

import (
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/knowledge/concept"
)

// resting is how far from zero, as a share of its height, the base of a model may lie.
const resting = 0.04

// A survey is where a model lies as it was read, before it is turned or scaled.
type survey struct {
	Box geom.Box
	// ZUp is set if the file was read with Z as up, and Loose if its format has no rule for that.
	ZUp, Loose bool
}

// otherUp returns the axis of the file that is up if it was read wrongly.
func (s survey) otherUp() string {
	if s.ZUp {
		return "+y"
	}
	return "+z"
}

// size returns the model's size as it was read, or with the other axis up.
func (s survey) size(turned bool) r3.Vector {
	size := s.Box.Size()
	if turned {
		size.Y, size.Z = size.Z, size.Y
	}
	return size
}

// A hunch is the evidence that the other axis is up. Each part is from −1, against, to 1.
type hunch struct {
	// base is for a model that stands on zero along one of the two axes alone.
	base float64
	// shape is for proportions that are those of its noun.
	shape float64
}

// hunch weighs a survey. The noun may be nil.
func (s survey) hunch(noun *concept.Concept) (h hunch) {
	size, other := s.Box.Size(), -s.Box.Max.Y
	if s.ZUp {
		other = s.Box.Min.Y
	}
	stands := func(base, height float64) bool { return math.Abs(base) <= max(resting*height, flat*s.Box.Extent()) }
	if stands(other, size.Y) {
		h.base++
	}
	if stands(s.Box.Min.Z, size.Z) {
		h.base--
	}
	if noun != nil {
		h.shape = min(max(misshapen(size, noun.Size)-misshapen(s.size(true), noun.Size), -1), 1)
	}
	return h
}

// misshapen returns how far, as a natural logarithm, a height is from the wanted share of the width and depth.
func misshapen(have, want r3.Vector) float64 {
	shares := func(v r3.Vector) (long, short float64) {
		least := flat * max(v.X, v.Y, v.Z)
		return math.Log(max(v.Z, least) / max(v.X, v.Y, least)), math.Log(max(v.Z, least) / max(min(v.X, v.Y), least))
	}
	long, short := shares(have)
	wantLong, wantShort := shares(want)
	return (math.Abs(long-wantLong) + math.Abs(short-wantShort)) / 2
}

// turns reports whether a model with nothing else to go by has the other axis up. A format with a
// rule of its own must be shown wrong on both counts.
func (h hunch) turns(loose bool) bool {
	if !loose {
		return h.base > 0.5 && h.shape > 0.6
	}
	return h.base > 0.5 && h.shape > -0.4 || h.base >= 0 && h.shape >= 1 || h.base > 0 && h.shape > 0.3
}

// isClear reports whether a model stands on zero one way, and its shape does not gainsay that.
func (h hunch) isClear() bool { return h.base != 0 && h.base*h.shape > -0.1 }
