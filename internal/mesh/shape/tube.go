package shape

import (
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// A bead is a point of a tube's path, with the radius there.
type bead struct {
	at     r3.Vector
	radius float64
}

func (a bead) Add(b bead) bead    { return bead{a.at.Add(b.at), a.radius + b.radius} }
func (a bead) Sub(b bead) bead    { return bead{a.at.Sub(b.at), a.radius - b.radius} }
func (a bead) Mul(k float64) bead { return bead{a.at.Mul(k), a.radius * k} }
func (a bead) Norm() float64      { return math.Hypot(a.at.Norm(), a.radius) }

// A tube is a circle swept along a path. Its ends are round unless it is flat or closed.
type tube struct {
	path         []bead
	flat, closed bool
}

// newTube reads points of three numbers, or of four where the diameter changes from there on.
func newTube(diameter float64, points [][]float64, flat bool, s style) tube {
	var path []bead
	for _, p := range points {
		if len(p) == 4 {
			diameter = p[3]
		}
		path = append(path, bead{vector(p), diameter / 2})
	}
	closed := len(path) > 3 && path[0] == path[len(path)-1]
	if closed {
		path = path[1:]
	}
	path = curve(path, s.smooth, closed)
	for i := range path {
		path[i].radius = max(path[i].radius, minSize)
	}
	return tube{path, flat, closed}
}

func (t tube) bounds() geom.Box {
	box := geom.EmptyBox()
	for _, b := range t.path {
		box = box.Union(geom.Box{Min: b.at, Max: b.at}.Grow(b.radius))
	}
	return box
}

func (t tube) edges() int { return len(t.path) }

func (t tube) distance(p r3.Vector) float64 {
	nearest, last := math.Inf(1), len(t.path)-1
	for i, a := range t.path {
		if i == last && i > 0 && !t.closed {
			break
		}
		b := neighbour(t.path, i+1, t.closed)
		edge, to := b.at.Sub(a.at), p.Sub(a.at)
		length2 := max(edge.Norm2(), minSize*minSize)
		along := to.Dot(edge) / length2
		k := min(max(along, 0), 1)
		d := to.Sub(edge.Mul(k)).Norm() - a.radius - k*(b.radius-a.radius)
		if t.flat && !t.closed && i == 0 {
			d = max(d, -along*math.Sqrt(length2))
		}
		if t.flat && !t.closed && i == last-1 {
			d = max(d, (along-1)*math.Sqrt(length2))
		}
		nearest = min(nearest, d)
	}
	return nearest
}

func (t tube) skin(extent float64) skin {
	widest := 0.0
	for _, b := range t.path {
		widest = max(widest, b.radius)
	}
	s, sides := skin{capped: t.flat && !t.closed}, segments(widest, extent)
	dome := quarter(widest, extent)
	var u r3.Vector // carried along the path, so that the tube does not twist
	for i, b := range t.path {
		before, after := b.at.Sub(neighbour(t.path, i-1, t.closed).at).Normalize(), neighbour(t.path, i+1, t.closed).at.Sub(b.at).Normalize()
		along := before.Add(after).Normalize()
		if along == (r3.Vector{}) {
			along = axes[2]
		}
		if i == 0 && t.closed {
			u = before.Cross(after) // square to a flat loop, so that its ends meet
		}
		if u = u.Sub(along.Mul(u.Dot(along))); u.Norm() < minSize {
			u = along.Ortho()
		}
		u = u.Normalize()
		loop := func(ahead, share float64) {
			points := circle(r3.Vector{}, u.Mul(share*b.radius), along.Cross(u).Mul(share*b.radius), sides)
			// A bend is mitred, so that the tube keeps its width round it.
			bend, widen := after.Sub(before).Normalize(), 1/max(along.Dot(before), along.Dot(after), 0.5)-1
			for k, p := range points {
				points[k] = b.at.Add(along.Mul(ahead * b.radius)).Add(p).Add(bend.Mul(widen * p.Dot(bend)))
			}
			s.loops = append(s.loops, points)
		}
		domed := !t.flat && !t.closed
		for k := 0; domed && i == 0 && k < len(dome)-1; k++ {
			loop(-dome[k][1], dome[k][0])
		}
		loop(0, 1)
		for k := 1; domed && i == len(t.path)-1 && k < len(dome); k++ {
			loop(dome[k][0], dome[k][1])
		}
	}
	if t.closed {
		s.loops = append(s.loops, s.loops[0])
	}
	return s
}

// A ring is a tube about Z, or an arc of it that runs anticlockwise from +X.
type ring struct {
	tube
	radius, thickness, degrees float64
}

func newRing(radius, thickness, degrees float64) ring {
	r := ring{radius: radius, thickness: thickness, degrees: min(degrees, 360)}
	r.tube = r.bent(24)
	return r
}

// bent returns the ring as a tube that would have some number of pieces in a whole turn.
func (r ring) bent(pieces int) tube {
	t, n := tube{closed: r.degrees == 360}, math.Ceil(max(float64(pieces)*r.degrees/360, min(r.degrees/8, 8)))
	for i := 0.0; i < n || i == n && !t.closed; i++ {
		angle := r.degrees * degree * i / n
		if t.closed { // its corners meet those of a lathe, so that it can be a rim
			angle += math.Pi/n - math.Pi/2
		}
		sin, cos := math.Sincos(angle)
		t.path = append(t.path, bead{r3.Vector{X: r.radius * cos, Y: r.radius * sin}, r.thickness})
	}
	return t
}

func (r ring) skin(extent float64) skin { return r.bent(segments(r.radius, extent)).skin(extent) }
