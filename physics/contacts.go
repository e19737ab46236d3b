package physics

import (
	"math"

	"github.com/golang/geo/r3"
)

// A Contact is a place where one body is close to another.
type Contact struct {
	Point  r3.Vector // on the first body
	Normal r3.Vector // the unit vector along which the second body can push the first
	Gap    float64
	// Friction is the coefficient there. Zero means the usual [Friction].
	Friction float64
}

// Contacts returns the places where a is within margin of b. Where they crowd, only the closest
// in each small patch is kept. Triangles that cross give none.
func Contacts(a, b Body, margin float64) []Contact {
	p, ok := newPair(a, b)
	if !ok {
		return nil
	}
	const patchesAcross = 32 // fine enough for the base of a floor lamp
	patch := max(2*min(a.Shape.radius, b.Shape.radius)/patchesAcross, 2*margin)
	s := contactSearch{pair: p, margin: margin, patch: patch}
	s.visit(nodePair{})
	for i, c := range s.found {
		s.found[i] = Contact{b.Pose.Apply(c.Point), b.Pose.Rotation.Apply(c.Normal), c.Gap, grip(a, b)}
	}
	return s.found
}

type contactSearch struct {
	pair
	margin, patch float64
	found         []Contact
	byPatch       map[uint64]int // indexes found
}

func (s *contactSearch) patchOf(p r3.Vector) uint64 {
	cell := func(x float64) uint64 { return uint64(int64(math.Floor(x/s.patch))) & (1<<21 - 1) }
	return cell(p.X)<<42 | cell(p.Y)<<21 | cell(p.Z)
}

func (s *contactSearch) visit(at nodePair) {
	reach2 := s.margin * s.margin
	gap2 := s.gap2(at, reach2)
	if gap2 > reach2 || s.covered(at, gap2) {
		return
	}
	if first, second, ok := s.open(at); ok {
		s.visit(first)
		s.visit(second)
		return
	}
	s.eachFacePair(at, s.compare)
}

// covered reports whether one of two nodes is small and its patch has a contact that they
// could barely improve on. This bounds the work on dense meshes.
func (s *contactSearch) covered(at nodePair, gap2 float64) bool {
	na, nb := &s.a.nodes[at.a], &s.b.nodes[at.b]
	if len(s.found) == 0 || lesser(na.girth(), nb.girth()) > s.patch {
		return false
	}
	where := nb.center
	if na.girth() < nb.girth() {
		where = s.place(na.center)
	}
	i, ok := s.byPatch[s.patchOf(where)]
	// Where nothing touches yet, a rough gap serves as well.
	return ok && s.found[i].Gap <= math.Sqrt(gap2)+s.margin/10+max(0, s.found[i].Gap-Slop)/2
}

// addsNothing reports whether all of a lies over the inside of b, and each of its corners is either
// out of reach or in a patch whose contact it could barely improve on. So it is for most of a dense
// foot on a broad top.
func (s *contactSearch) addsNothing(a, b *triangle) bool {
	if len(s.found) == 0 {
		return false
	}
	n := b.normal()
	for _, corner := range a {
		below, over := b.foot(corner, n)
		if !over {
			return false
		}
		if gap := corner.Distance(below); gap <= s.margin {
			if i, ok := s.byPatch[s.patchOf(corner)]; !ok || s.found[i].Gap > gap+s.margin/10 {
				return false
			}
		}
	}
	return true
}

func (s *contactSearch) compare(ta, tb triangle) bool {
	if ta.fartherThan(&tb, s.margin*s.margin) || s.addsNothing(&ta, &tb) || ta.meets(&tb) {
		return true
	}
	least := math.Inf(1)
	var nearA, nearB r3.Vector
	eachFeature(&ta, &tb, func(onA, onB r3.Vector, square bool) {
		if square {
			s.add(onA, onB)
		}
		if d := onA.Sub(onB).Norm2(); d < least {
			least, nearA, nearB = d, onA, onB
		}
	})
	s.add(nearA, nearB)
	return true
}

func (s *contactSearch) add(onA, onB r3.Vector) {
	line := onA.Sub(onB)
	if d := line.Norm2(); d > s.margin*s.margin || d < tie*tie {
		return
	}
	gap := line.Norm()
	c, patch := Contact{Point: onA, Normal: line.Mul(1 / gap), Gap: gap}, s.patchOf(onA)
	if i, ok := s.byPatch[patch]; ok {
		if gap < s.found[i].Gap-tie {
			s.found[i] = c
		}
		return
	}
	if s.byPatch == nil {
		s.byPatch = map[uint64]int{}
	}
	s.byPatch[patch] = len(s.found)
	s.found = append(s.found, c)
}
