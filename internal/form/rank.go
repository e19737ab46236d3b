package form

import (
	"cmp"
	"math"
	"slices"
)

// Heights, in metres, that decide which surface a person means.
const (
	eyeLevel   = 1.4  // of the shelf that is filled first
	outOfReach = 1.7  // the top of anything taller is the last resort
	footLevel  = 0.15 // what lies lower is a foot or a plinth, unless nothing else is offered
)

// rank sorts surfaces by their area, discounted for being cramped, low or out of reach. Shelves,
// whose areas are alike, go from eye level.
func (f *Form) rank(surfaces []*Surface) {
	for _, s := range surfaces {
		if s.Covered() {
			s.worth *= 0.7 * min(1, s.Headroom/0.2)
		}
		if s.Height < min(footLevel, f.Box.Size().Z/4) {
			s.worth *= 0.3
		}
		if s.Height > outOfReach && !s.Covered() {
			s.worth *= 0.25
		}
		s.worth /= 1 + 0.4*math.Abs(s.Height-eyeLevel)
	}
	slices.SortStableFunc(surfaces, func(a, b *Surface) int { return cmp.Compare(b.worth, a.worth) })
}

// Proper returns the surfaces that putting something on the form can mean: a seat, but not
// the armrests; every shelf. It may be empty.
func (f *Form) Proper() []*Surface {
	all := f.Surfaces()
	n := 0
	for n < len(all) && !all[n].Shut && all[n].worth >= all[0].worth/4 {
		n++
	}
	return all[:n:n]
}

// Shelves returns the proper surfaces that have something over them, and the top if it is
// within reach, when there are enough of them to call the form a set of shelves.
func (f *Form) Shelves() []*Surface {
	proper := f.Proper()
	if covered := slices.DeleteFunc(slices.Clone(proper), func(s *Surface) bool { return !s.Covered() }); len(covered) < 2 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(proper), func(s *Surface) bool { return !s.Covered() && s.Height > outOfReach })
}
