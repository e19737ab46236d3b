package physics

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/testmesh"
)

var (
	unscaled = r3.Vector{X: 1, Y: 1, Z: 1}
	down     = r3.Vector{Z: -1}
)

func bodyAt(mesh *geom.Mesh, x, y, z float64) Body {
	return Body{NewShape(mesh, unscaled), geom.Pose{Position: r3.Vector{X: x, Y: y, Z: z}}}
}

func randomVector(r *rand.Rand) r3.Vector {
	return r3.Vector{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()}
}

// randomBody is a soup of loose triangles, or furniture square to the axes, whose parallel
// faces are the hard case for separating axes.
func randomBody(r *rand.Rand, square bool) Body {
	if square {
		b := bodyAt(testmesh.Table(0.5+r.Float64(), 0.5+r.Float64(), 0.7), 0, 0, 0)
		b.Pose = geom.Pose{Position: randomVector(r).Mul(0.5), Rotation: geom.Yaw(float64(r.IntN(4)) * math.Pi / 2)}
		return b
	}
	var part geom.Part
	for i := range uint32(1 + r.IntN(60)) {
		at := randomVector(r).Mul(0.4)
		for range 3 {
			part.Positions = append(part.Positions, geom.VertexOf(at.Add(randomVector(r).Mul(0.1))))
		}
		part.Triangles = append(part.Triangles, [3]uint32{3 * i, 3*i + 1, 3*i + 2})
	}
	shape := NewShape(&geom.Mesh{Parts: []geom.Part{part}}, r3.Vector{X: 1, Y: 0.5 + r.Float64(), Z: 1})
	return Body{shape, geom.Pose{Position: randomVector(r).Mul(0.4), Rotation: geom.AxisAngle(randomVector(r), 6*r.Float64())}}
}

func worldTriangles(b Body) []triangle {
	var out []triangle
	for _, f := range b.Shape.faces {
		t := f.triangle()
		out = append(out, triangle{b.Pose.Apply(t[0]), b.Pose.Apply(t[1]), b.Pose.Apply(t[2])})
	}
	return out
}

// slowDistance compares all pairs, and finds crossings by casting edges as rays, so that it
// shares neither the tree nor the separating axes with the code under test.
func slowDistance(a, b Body) float64 {
	least, others := math.Inf(1), worldTriangles(b)
	for _, s := range worldTriangles(a) {
		for _, t := range others {
			for i := range 3 {
				d1, hit1 := t.ray(s[i], s.edge(i))
				d2, hit2 := s.ray(t[i], t.edge(i))
				if hit1 && d1 >= 0 && d1 <= 1 && math.Abs(t.normal().Dot(s.edge(i))) > 1e-12 ||
					hit2 && d2 >= 0 && d2 <= 1 && math.Abs(s.normal().Dot(t.edge(i))) > 1e-12 {
					return 0
				}
			}
			eachFeature(&s, &t, func(p, q r3.Vector, _ bool) { least = min(least, p.Distance(q)) })
		}
	}
	return least
}

// slowSweep advances by the distance until nothing is left of it.
func slowSweep(a, b Body, dir r3.Vector, limit float64) float64 {
	for gone := 0.0; gone < limit; {
		d, _ := Distance(a.Shift(dir.Mul(gone)), b, math.Inf(1))
		if d < 1e-8 {
			return gone
		}
		gone += d
	}
	return limit
}

func eachRandomPair(t *testing.T, check func(seed uint64, r *rand.Rand, a, b Body)) {
	t.Helper()
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		check(seed, r, randomBody(r, seed%3 == 0), randomBody(r, seed%3 == 0))
	}
}

func TestOverlapsDistanceAndContactsMatchAllPairs(t *testing.T) {
	overlapping := 0
	eachRandomPair(t, func(seed uint64, _ *rand.Rand, a, b Body) {
		want := slowDistance(a, b)
		if got := Overlaps(a, b); got != (want == 0) {
			t.Errorf("seed %d: Overlaps = %v at a distance of %g", seed, got, want)
		}
		got, away := Distance(a, b, math.Inf(1))
		if math.Abs(got-want) > 1e-8 {
			t.Errorf("seed %d: Distance = %g, want %g", seed, got, want)
		}
		if want == 0 {
			overlapping++
			return
		}
		if left := slowDistance(a.Shift(away.Mul(-got)), b); left > 1e-7 {
			t.Errorf("seed %d: closing the distance leaves %g", seed, left)
		}
		if n := len(Contacts(a, b, want*0.99)); n != 0 {
			t.Errorf("seed %d: %d contacts nearer than the distance", seed, n)
		}
		if len(Contacts(a, b, want*1.01)) == 0 {
			t.Errorf("seed %d: no contact at the distance %g", seed, want)
		}
	})
	if overlapping < 30 || overlapping > 270 {
		t.Errorf("%d of 300 pairs overlap; the cases are lopsided", overlapping)
	}
}

func TestSweepMatchesSmallSteps(t *testing.T) {
	eachRandomPair(t, func(seed uint64, r *rand.Rand, a, b Body) {
		dir := randomVector(r).Normalize()
		if seed%2 == 0 {
			dir = down
		}
		a = a.Shift(dir.Mul(-2))
		got, hit := Sweep(a, b, dir, 5)
		if want := slowSweep(a, b, dir, 5); math.Abs(got-want) > 1e-5 || hit != (want < 5) {
			t.Errorf("seed %d: Sweep = %g, %v, want %g", seed, got, hit, want)
		}
	})
}

func TestRaycastAndBoundsMatchAllTriangles(t *testing.T) {
	eachRandomPair(t, func(seed uint64, r *rand.Rand, a, _ Body) {
		origin := randomVector(r).Mul(2)
		dir := a.Center().Sub(origin).Normalize()
		want, box := math.Inf(1), geom.EmptyBox()
		for _, tri := range worldTriangles(a) {
			if d, ok := tri.ray(origin, dir); ok && d >= 0 {
				want = min(want, d)
			}
			box = box.Add(tri[0]).Add(tri[1]).Add(tri[2])
		}
		if hit, ok := Raycast(a, origin, dir, 100); ok != (want < 100) || ok && math.Abs(hit.Distance-want) > 1e-8 {
			t.Errorf("seed %d: Raycast = %v, %v, want %g", seed, hit, ok, want)
		}
		if got := a.Bounds(); got.Min.Distance(box.Min)+got.Max.Distance(box.Max) > 1e-8 {
			t.Errorf("seed %d: Bounds = %v, want %v", seed, got, box)
		}
	})
}

func TestDistanceBetweenBallsIsKnown(t *testing.T) {
	ball := testmesh.Ball(0.5, 64)
	got, away := Distance(bodyAt(ball, 3, 4, 0), bodyAt(ball, 0, 0, 0), math.Inf(1))
	if math.Abs(got-4) > Slop || away.Distance(r3.Vector{X: 0.6, Y: 0.8}) > 0.01 {
		t.Errorf("Distance = %g along %v, want 4 along (0.6, 0.8, 0)", got, away)
	}
}

func TestEnclosesTellsSolidFromHollow(t *testing.T) {
	point := r3.Vector{Z: 0.05}
	if !Encloses(bodyAt(testmesh.Block(1, 1, 1), 0, 0, 0), point) {
		t.Error("a block does not enclose a point inside it")
	}
	if Encloses(bodyAt(testmesh.Cup(0.04, 0.04, 0.3), 0, 0, 0), point) {
		t.Error("a cup encloses a point in its hollow")
	}
}

func TestAShapeWithoutAreaTouchesNothing(t *testing.T) {
	line := &geom.Mesh{Parts: []geom.Part{{Positions: []geom.Vertex{{}, {0, 0, 1}}, Triangles: [][3]uint32{{0, 1, 1}}}}}
	a := bodyAt(line, 0, 0, -0.5)
	if _, hit := Sweep(a, Ground(), down, 1); hit || Overlaps(a, Ground()) {
		t.Error("a line touches the ground")
	}
}
