package form

import (
	"cmp"
	"math"
	"slices"

	"setpiece/geom"
	"setpiece/internal/spatial/plan"
)

// Heights, in metres, that decide which surface a person means.
const (
	eyeLevel   = 1.2  // of the shelf that is filled first, which puts what is on it before the eyes
	outOfReach = 1.7  // the top of anything taller is the last resort
	sideboard  = 1.1  // the top of lower shelves is used before the shelves themselves
	footLevel  = 0.15 // what lies lower is a foot or a plinth, unless it is the floor of a hollow
)

// rank sorts surfaces by their area, discounted for being cramped, low, out of reach or a mere
// rim. Shelves, whose areas are alike, go from eye level.
func (f *Form) rank(surfaces []*Surface) {
	f.openGlassDoors(surfaces)
	shelves := 0
	for _, s := range surfaces {
		if s.Covered() && !s.Shut && f.isBoard(s) {
			shelves++
		}
	}
	for _, s := range surfaces {
		switch {
		case s.Covered() && shelves >= 3:
			s.worth *= 0.7 * min(1, s.Headroom/0.27) / (1 + math.Abs(s.Height-eyeLevel))
		case s.Covered():
			s.worth *= 0.7 * min(1, s.Headroom/0.3) / (1 + 0.6*math.Abs(s.Height-eyeLevel))
		case s.Height > outOfReach:
			s.worth *= 0.2
		case s.Height > sideboard && shelves >= 2:
			s.worth *= 0.4
		}
		if s.Height < min(footLevel, f.Box.Size().Z/4) && (s.Covered() || !f.inCavity(s)) {
			s.worth *= 0.3
		}
		switch {
		case f.moves(s):
			s.worth *= 0.05
		case s.ring:
			s.worth *= 0.35
		case slices.ContainsFunc(surfaces, func(deck *Surface) bool { return f.sunkIn(s, deck) }):
			s.worth *= 0.05
		}
		// Of two that are alike, the one nearer the middle is the seat, and the other its back or arm.
		off := s.Middle.Sub(plan.Flat(f.Box.Center()))
		s.worth /= 1 + math.Hypot(off.X/f.Box.Size().X, off.Y/f.Box.Size().Y)*s.Height/f.Box.Max.Z
	}
	slices.SortStableFunc(surfaces, func(a, b *Surface) int { return cmp.Compare(b.worth, a.worth) })
}

// isBoard reports whether a surface spans much of the form's plan.
func (f *Form) isBoard(s *Surface) bool { return s.Area > 0.45*f.Box.Size().X*f.Box.Size().Y }

// sunkIn reports whether s is the bottom of a basin that is let into a deck. Soap goes on the
// deck; where there is only a rim, things go inside.
func (f *Form) sunkIn(s, deck *Surface) bool {
	const shallowest = 0.08 // metres
	around := deck.Bounds.Contains(s.Bounds) && deck.Height > s.Height+shallowest && deck.Area > s.Area
	return around && !s.Covered() && f.inCavity(s) && deck.isLedge()
}

// isLedge reports whether s is open, and somewhere flat and broad enough for a bottle.
func (s *Surface) isLedge() bool {
	const breadth, unevenness = 0.05, 0.004 // metres
	nx, ny := 1+int(breadth/s.grid.step.X), 1+int(breadth/s.grid.step.Y)
	for cell, first := range s.spots {
		level := !s.Covered()
		for i := 0; level && i < nx*ny; i++ {
			spot, ok := s.spots[s.grid.cell(cell%s.grid.nx+i%nx, cell/s.grid.nx+i/nx)]
			level = ok && math.Abs(spot.At.Z-first.At.Z) < unevenness
		}
		if level {
			return true
		}
	}
	return false
}

// openGlassDoors counts shelves as in view when the form has glass and several of them.
func (f *Form) openGlassDoors(surfaces []*Surface) {
	shut := slices.DeleteFunc(slices.Clone(surfaces), func(s *Surface) bool { return !s.Shut || !f.isBoard(s) })
	glass := slices.ContainsFunc(f.parts, func(p geom.Part) bool { return p.Material.IsClear() })
	if glass && len(shut) >= 3 {
		for _, s := range shut {
			s.Shut, s.worth = false, s.Area
		}
	}
}

func (f *Form) inCavity(s *Surface) bool {
	return len(f.Cavity()) > 0 && Spread(f.Cavity()).ContainsPoint(s.Middle)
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
