package shape

import (
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

const (
	// stainDetail is how many of the shortest edges that follow a stain's border span a shape.
	stainDetail = 22
	// stainPasses is how often an edge may be halved to get there.
	stainPasses = 5
)

// mark gives each field's look to the faces inside it. Fields that are no stains reach further,
// by a margin, and also give their part's name.
func (m *mesher) mark(faces []face, fields []field, margin float64) []face {
	for len(fields) > 0 {
		n := 1 // fields of one look are marked together
		for n < len(fields) && fields[n].look == fields[0].look && fields[n].role == fields[0].role {
			n++
		}
		r := region{mesher: m, fields: fields[:n], known: map[r3.Vector]float64{}}
		if fields[0].role != stains {
			r.margin = margin
		}
		faces, fields = r.mark(faces), fields[n:]
	}
	return faces
}

// A region is a union of fields of one look.
type region struct {
	*mesher
	fields []field
	margin float64
	known  map[r3.Vector]float64
}

func (r *region) distance(p r3.Vector) float64 {
	d, ok := r.known[p]
	if ok {
		return d
	}
	d = math.Inf(1)
	for i := range r.fields {
		if f := &r.fields[i]; gap(f.box, p) <= max(d, 0) {
			r.work += f.solid.edges()
			d = min(d, f.distance(p))
		}
	}
	r.spend(r.fields[0].line, 0, len(r.fields))
	r.known[p] = d - r.margin
	return d - r.margin
}

// gap returns how far p is outside b along any one axis.
func gap(b geom.Box, p r3.Vector) float64 {
	return max(b.Min.X-p.X, p.X-b.Max.X, b.Min.Y-p.Y, p.Y-b.Max.Y, b.Min.Z-p.Z, p.Z-b.Max.Z)
}

func (r *region) mark(faces []face) []face {
	first, box, finest := r.fields[0], geom.EmptyBox(), r.extent/stainDetail
	for _, f := range r.fields {
		box, finest = box.Union(f.box.Grow(r.margin)), min(finest, f.box.Extent()/3)
	}
	r.spend(first.line, 0, 10*len(faces))
	var out, near []face
	repaints := false
	for _, f := range faces {
		if geom.EmptyBox().Add(f.corners[0].at).Add(f.corners[1].at).Add(f.corners[2].at).Grow(finest).Meets(box) {
			near, repaints = append(near, f), repaints || f.look.material != first.look.material
		} else {
			out = append(out, f)
		}
	}
	if repaints { // a name alone needs no crisp border
		for range stainPasses {
			near = r.split(near, func(a, b r3.Vector) (float64, bool) {
				length := a.Distance(b)
				if length <= finest {
					return 0, false
				}
				middle := r.distance(mix(a, b, 0.5))
				curved := math.Abs(2*middle-r.distance(a)-r.distance(b)) > finest/2
				return 0.5, math.Abs(middle) < length/2 && (curved || length > 2*finest && len(r.fields) > 1)
			})
		}
		near = r.split(r.split(near, r.stripe), r.crossing)
	}
	looks := map[look]*look{}
	for _, f := range near {
		if r.covers(f, repaints) {
			l := first.look
			if first.role == stains {
				l.part = f.look.part
			}
			if looks[l] == nil {
				looks[l] = &l
			}
			f.look = looks[l]
		}
		out = append(out, f)
	}
	return out
}

// covers reports whether a face is inside. One that was cut along the border is judged by its
// corners, since the border may bulge past its middle.
func (r *region) covers(f face, cut bool) bool {
	if cut {
		return r.distance(f.corners[0].at)+r.distance(f.corners[1].at)+r.distance(f.corners[2].at)+r.distance(f.centre())/100 < 0
	}
	return r.distance(f.centre()) < 0
}

func (r *region) split(faces []face, where func(a, b r3.Vector) (float64, bool)) []face {
	out := make([]face, 0, len(faces)+len(faces)/2)
	for _, f := range faces {
		out = f.split(out, where)
	}
	r.spend(r.fields[0].line, len(out)-len(faces), 10*len(faces))
	return out
}

// stripe finds where an edge passes through something so thin that both its ends are outside.
func (r *region) stripe(a, b r3.Vector) (t float64, found bool) {
	from, to := r.distance(a), r.distance(b)
	t = from / (from + to)
	return t, from*to > 0 && math.Abs(from+to) < a.Distance(b) && from*r.distance(mix(a, b, t)) < 0
}

// crossing returns how far along an edge the border is, by false position.
func (r *region) crossing(a, b r3.Vector) (t float64, crossed bool) {
	low, high, atLow, atHigh := 0.0, 1.0, r.distance(a), r.distance(b)
	if !(atLow*atHigh < 0) {
		return 0, false
	}
	for range 3 {
		t = low + (high-low)*atLow/(atLow-atHigh)
		if d := r.distance(mix(a, b, t)); d*atLow > 0 {
			low, atLow = t, d
		} else {
			high, atHigh = t, d
		}
	}
	r.known[mix(a, b, t)] = 0
	return t, true
}
