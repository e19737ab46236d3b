package dress

import (
	"cmp"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/figure"
	"setpiece/internal/figure/body"
	"setpiece/internal/mesh/paint"
)

// A tailor makes one look on one body.
type tailor struct {
	*Look
	*body.Body
	rig *geom.Rig
	// cm is the length, in metres, of a centimetre of the data on this body.
	cm float64
	// outer is the suit as the top has left it.
	outer body.Surface
}

// On returns the look on a body of its build.
func (l Look) On(b *body.Body) (*geom.Rig, error) {
	t := &tailor{Look: &l, Body: b, rig: &geom.Rig{Mesh: &geom.Mesh{}, Bones: b.Joints.Rigged()}, cm: b.Joints[figure.Neck].Z / 144, outer: b.Suit}
	var covered []field
	for _, w := range l.worn {
		covered = append(covered, t.sew(w)...)
	}
	const tuck, shoeTop = 2.5, 6 // centimetres of skin that go on under a hem; and of the foot that a shoe hides
	bare := b.Skin.Keep(func(p body.Point) float64 {
		shows := p.At.Z - shoeTop*t.cm
		for _, f := range covered {
			shows = min(shows, tuck*t.cm-f(p))
		}
		return shows
	})
	if l.gloves != "" {
		t.add("hand", bare.Keep(func(p body.Point) float64 { return armShare(p) - 0.5 }), material("gloves", l.gloves, 0.8), nil)
		bare = bare.Keep(func(p body.Point) float64 { return 0.5 - armShare(p) })
	}
	for _, side := range figure.Sides {
		t.shoe(side)
	}
	skull := t.skull()
	if !l.hidden() {
		t.face(bare, skull)
		t.coif(skull)
	}
	return t.rig, t.adorn(skull)
}

func material(name, color string, roughness float64) *geom.Material {
	c, _ := paint.Linear(color) // black if it is no colour
	return &geom.Material{Name: name, Color: [4]float64{c[0], c[1], c[2], 1}, Roughness: roughness}
}

// add makes a surface a part of the rig. tint, if it is not nil, darkens the material at each point.
func (t *tailor) add(name string, s body.Surface, m *geom.Material, tint func(body.Point) r3.Vector) {
	if len(s.Triangles) == 0 {
		return
	}
	n := len(s.Points)
	part := geom.Part{Name: name, Material: m, Triangles: s.Triangles, Positions: make([]geom.Vertex, n), Normals: make([]geom.Vertex, n)}
	bindings := make([]geom.Binding, n)
	for i, p := range s.Points {
		part.Positions[i], part.Normals[i], bindings[i] = geom.VertexOf(p.At), geom.VertexOf(cmp.Or(p.Normal, r3.Vector{Z: 1})), p.Binding
		if tint != nil {
			c := tint(p)
			part.Colors = append(part.Colors, [4]float32{float32(min(1, c.X)), float32(min(1, c.Y)), float32(min(1, c.Z)), 1})
		}
	}
	t.rig.Mesh.Parts, t.rig.Bindings = append(t.rig.Mesh.Parts, part), append(t.rig.Bindings, bindings)
	t.rig.Loose = append(t.rig.Loose, name == "hair" || name == "skirt")
}

// A field is how far, in metres, a point lies within some region.
type field = func(body.Point) float64

func armShare(p body.Point) float64 { return figure.Share(p.Binding, figure.OfArm) }

func sideOf(p body.Point) figure.Side {
	if p.At.X < 0 {
		return figure.Right
	}
	return figure.Left
}

// level returns the z of a height of the data: −1 at the ankles, 0 at the hips and 1 at the neck.
func (t *tailor) level(h float64) float64 {
	hips := t.Joints.Between(figure.Thigh).Z
	if h < 0 {
		return hips + h*(hips-t.Joints.Between(figure.Foot).Z)
	}
	return hips + h*(t.Joints[figure.Neck].Z-hips)
}

// along returns how far a point is along the limb that starts with a bone, with 1 at its second joint, and the nearest point of its axis.
func (t *tailor) along(p body.Point, bone int) (float64, r3.Vector) {
	j := t.Joints[sideOf(p).Bone(bone):]
	if share := figure.Along(p.At, j[0], j[1]); share < 1 {
		return share, figure.Lerp(j[0], j[1], share)
	}
	share := max(0, figure.Along(p.At, j[1], j[2]))
	return 1 + share, figure.Lerp(j[1], j[2], share)
}

// sew adds a garment, and returns the regions that it covers.
func (t *tailor) sew(w worn) (covered []field) {
	const waist, boneLength = 0.24, 25 // the height at which what is worn on the legs starts; centimetres
	band := func(from, to float64) field {
		return func(p body.Point) float64 { return min(p.At.Z-t.level(from), t.level(to)-p.At.Z) - armShare(p) }
	}
	if w.Sleeves > 0 {
		neck := t.Joints[figure.Neck]
		top := func(p body.Point) float64 {
			d := p.At.Sub(neck)
			out, _ := t.along(p, figure.Arm)
			arm := figure.Ease(armShare(p), 0.3, 0.8)
			collar := min(3*t.cm-d.Z, (w.Collar-1.5)*t.cm-d.Z+0.45*d.Y+0.07*d.X*d.X/t.cm)
			return min(collar, arm*(w.Sleeves-out)*boneLength*t.cm+(1-arm)*(p.At.Z-t.level(w.Hem)))
		}
		t.outer = t.loosen(cmp.Or(w.Ease, 1), 0)
		t.patch("chest", t.outer.Keep(top), w)
		covered = append(covered, top)
	}
	// What a skirt or a top hides of the trousers is left out, so that it cannot show through.
	start := waist
	for _, o := range t.worn {
		if o.Sleeves > 0 {
			start = min(start, o.Hem+0.07)
		}
		if o.Over {
			start = o.Skirt + 0.1
		}
	}
	if w.Cuffs < 0 {
		t.patch("leg", t.loosen(0.5*cmp.Or(w.Ease, 1), 5.2).Keep(band(w.Cuffs, start)), w)
		covered = append(covered, band(w.Cuffs, waist+0.1))
	}
	if w.Skirt < 0 {
		t.patch("skirt", t.skirt(w, waist), w)
		covered = append(covered, band(w.Skirt+0.06, waist+0.1))
	}
	return covered
}

// loosen returns the suit as cloth would lie on it: some centimetres off, taut over its hollows, and no
// narrower in the legs than a radius.
func (t *tailor) loosen(ease, legs float64) body.Surface {
	const rounds = 14
	s := t.Suit
	s.Points = slices.Clone(s.Points)
	sums, counts := make([]r3.Vector, len(s.Points)), make([]float64, len(s.Points))
	for round := range rounds {
		clear(sums)
		clear(counts)
		for _, tri := range s.Triangles {
			for k, v := range tri {
				sums[v], counts[v] = sums[v].Add(s.Points[tri[(k+1)%3]].At).Add(s.Points[tri[(k+2)%3]].At), counts[v]+2
			}
		}
		for i, on := range t.Suit.Points {
			out := sums[i].Mul(1 / counts[i]).Sub(on.At).Dot(on.Normal)
			if round < rounds-1 { // the last round rubs off what is sharp
				out = max(out, ease*t.cm*(1-0.6*figure.Ease(on.At.Z, t.level(0.85), t.level(1))))
			}
			s.Points[i].At = on.At.Add(on.Normal.Mul(max(out, 0.2*t.cm)))
		}
	}
	return s.Moved(func(p body.Point) r3.Vector {
		down, axis := t.along(p, figure.Thigh)
		if out := p.At.Sub(axis); legs > 0 && down > 0.6 && armShare(p) == 0 {
			return axis.Add(out.Mul(max(1, (legs+ease)*t.cm/out.Norm())))
		}
		return p.At
	})
}

// patch adds a piece of a garment, with its own patches and those that others lay over it.
func (t *tailor) patch(name string, s body.Surface, w worn) {
	var patches []patch
	for _, o := range t.worn {
		if o.Bib && name == "chest" {
			patches = append(patches,
				patch{From: -1, To: 0.3, Around: true, Color: o.color}, patch{From: 0.3, To: 0.66, Half: [2]float64{12, 10}, Color: o.color},
				patch{From: 0.3, To: 1.2, Around: true, Beside: 7, Half: [2]float64{10.5, 10.5}, Color: o.color})
		}
		for _, p := range o.Patches {
			if p.Color = cmp.Or(p.Color, o.color); o.Patch {
				patches = append(patches, p)
			}
		}
	}
	for _, p := range append(patches, w.Patches...) {
		var rest body.Surface
		for _, f := range t.bounds(p) {
			rest.Add(s.Keep(func(p body.Point) float64 { return -f(p) }))
			s = s.Keep(f)
		}
		t.add(name, s, material("trim", p.Color, 0.85), t.weave)
		s = rest
	}
	main := "clothes"
	if w.Sleeves > 0 {
		main = "body" // which a graph's colour goes on
	}
	t.add(name, s, material(main, w.color, 0.9), t.weave)
}

// bounds returns the fields that are all positive within a patch.
func (t *tailor) bounds(p patch) []field {
	if p.Sleeves {
		return []field{func(q body.Point) float64 { return armShare(q) - 0.4 }}
	}
	from, to := t.level(p.From), t.level(p.To)
	half := func(q body.Point) float64 { return t.cm * (p.Half[0] + (p.Half[1]-p.Half[0])*(q.At.Z-from)/(to-from)) }
	fields := []field{
		func(q body.Point) float64 { return q.At.Z - from },
		func(q body.Point) float64 { return to - q.At.Z },
		func(q body.Point) float64 { return 0.5 - armShare(q) },
	}
	if !p.Around {
		fields = append(fields, func(q body.Point) float64 { return t.Joints[figure.Neck].Y - 2*t.cm - q.At.Y })
	}
	if p.Half != [2]float64{} {
		fields = append(fields, func(q body.Point) float64 { return half(q) - q.At.X }, func(q body.Point) float64 { return half(q) + q.At.X })
	}
	if p.Beside > 0 {
		fields = append(fields, func(q body.Point) float64 { return math.Abs(q.At.X) - p.Beside*t.cm })
	}
	return fields
}

// weave shades cloth in soft folds.
func (t *tailor) weave(p body.Point) r3.Vector {
	at := p.At.Mul(1 / t.cm)
	shade := 0.93 + 0.07*math.Sin(0.7*at.Z+2.5*math.Sin(0.23*math.Abs(at.X)+0.3*at.Y))*math.Sin(0.17*at.Z+0.11*at.X)
	return r3.Vector{X: shade, Y: shade, Z: shade}
}

// skirt returns a tube from the waist down, which follows the thighs.
func (t *tailor) skirt(w worn, waist float64) body.Surface {
	const rings, around, squareness = 14, 40, 0.8
	from, to, hips, knees := t.level(waist+0.04), t.level(w.Skirt), t.level(0), t.Joints.Between(figure.Calf).Z
	margin := 0.3
	if w.Sleeves > 0 {
		margin = cmp.Or(w.Ease, 1)
	}
	var boxes [rings]geom.Box
	box := geom.EmptyBox()
	for ring := range rings {
		z := from + (to-from)*float64(ring)/(rings-1)
		for _, p := range t.Suit.Points {
			if math.Abs(p.At.Z-z) < 4*t.cm && armShare(p) == 0 {
				box = box.Add(p.At)
			}
		}
		boxes[ring] = box
	}
	return body.Loft(rings, around, func(ring, k int) (r3.Vector, geom.Binding) {
		down, angle := float64(ring)/(rings-1), 2*math.Pi*float64(k)/around
		out := t.cm * (margin*min(1, float64(ring)-0.5) + down*(1+w.Flare)*(1+0.3*math.Sin(10*angle)))
		half, at := boxes[ring].Size().Mul(0.5), boxes[ring].Center()
		round := func(x float64) float64 { return math.Copysign(math.Pow(math.Abs(x), squareness), x) }
		at = r3.Vector{X: (half.X + out) * round(math.Cos(angle)), Y: at.Y + (half.Y+out)*round(math.Sin(angle)), Z: from + (to-from)*down}
		var legs [2]geom.Binding
		for _, side := range figure.Sides {
			legs[side] = geom.BoundTo(side.Bone(figure.Thigh)).Mix(geom.BoundTo(side.Bone(figure.Calf)), figure.Ease(at.Z, knees+5*t.cm, knees-10*t.cm))
		}
		trunk := geom.BoundTo(figure.Pelvis).Mix(geom.BoundTo(figure.Waist), figure.Ease(at.Z, hips+5*t.cm, from+8*t.cm))
		return at, trunk.Mix(legs[figure.Right].Mix(legs[figure.Left], figure.Ease(at.X, -9*t.cm, 9*t.cm)), figure.Ease(at.Z, hips+10*t.cm, hips-12*t.cm))
	})
}

// last has the sections of a shoe from the heel: how far along it, its half-width, and its height, as shares of its length.
var last = [][3]float64{
	{-0.02, 0, 0.2}, {0, 0.08, 0.3}, {0.06, 0.135, 0.37}, {0.2, 0.16, 0.39}, {0.38, 0.165, 0.37}, {0.52, 0.18, 0.29},
	{0.68, 0.195, 0.22}, {0.84, 0.175, 0.18}, {0.95, 0.12, 0.15}, {1, 0.05, 0.11}, {1.005, 0, 0.06},
}

func (t *tailor) shoe(side figure.Side) {
	const around, soleShare = 14, 0.07
	ankle, ball := t.Joints[side.Bone(figure.Foot)], t.Joints[side.Bone(figure.Toes)]
	ahead := r3.Vector{X: ball.X - ankle.X, Y: ball.Y - ankle.Y}
	length := 0.5*ahead.Norm()/0.47 + 0.5*27*t.cm
	ahead = ahead.Normalize()
	heel := r3.Vector{X: ankle.X, Y: ankle.Y}.Sub(ahead.Mul(0.25 * length))
	s := body.Loft(len(last), around, func(ring, k int) (r3.Vector, geom.Binding) {
		sin, cos := math.Sincos(2 * math.Pi * float64(k) / around)
		section := last[ring]
		at := heel.Add(ahead.Mul(section[0] * length)).Add(ahead.Cross(r3.Vector{Z: 1}).Mul(section[1] * length * max(-1, min(1, 1.15*cos))))
		at.Z = length * section[2] * max(0, (sin+0.45)/1.45)
		return at, geom.BoundTo(side.Bone(figure.Foot)).Mix(geom.BoundTo(side.Bone(figure.Toes)), figure.Ease(section[0], 0.6, 0.8))
	})
	t.add("foot", s.Keep(func(p body.Point) float64 { return p.At.Z - soleShare*length }), material("shoes", t.shoes, 0.55), nil)
	t.add("foot", s.Keep(func(p body.Point) float64 { return soleShare*length - p.At.Z }), material("soles", "#8f8a80", 0.9), nil)
}
