package dress

import (
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/figure"
	"setpiece/internal/figure/body"
	"setpiece/internal/mesh/shape"
	"setpiece/physics"
)

// A skull is the middle of a head at the height of its eyes, and the length in metres of a centimetre of the data on it.
type skull struct {
	middle r3.Vector
	cm     float64
}

func (t *tailor) skull() skull {
	const width, depth, dome = 15, 19.4, 11.2 // centimetres of the data; the last is from the eyes up
	box := geom.EmptyBox()
	for _, p := range t.Skin.Points {
		if p.At.Z > t.Eye.Z+2*t.EyeRadius {
			box = box.Add(p.At)
		}
	}
	return skull{r3.Vector{Y: box.Center().Y, Z: t.Eye.Z}, (box.Size().X + box.Size().Y + box.Max.Z - t.Eye.Z) / (width + depth + dome)}
}

func rgb(m *geom.Material) r3.Vector { return r3.Vector{X: m.Color[0], Y: m.Color[1], Z: m.Color[2]} }

// face adds the bare skin, with its lips and any beard, and the eyes and brows.
func (t *tailor) face(bare body.Surface, s skull) {
	skin, hair := material("skin", t.skin, 0.55), material("hair", t.hairColor, 0.6)
	white, lips := r3.Vector{X: 1, Y: 1, Z: 1}, r3.Vector{X: 0.82, Y: 0.52, Z: 0.52}
	if t.Female && t.Years > 16 {
		lips = r3.Vector{X: 0.8, Y: 0.34, Z: 0.38}
	}
	beard := r3.Vector{X: hair.Color[0] / skin.Color[0], Y: hair.Color[1] / skin.Color[1], Z: hair.Color[2] / skin.Color[2]}
	t.add("head", bare, skin, func(p body.Point) r3.Vector {
		d, c := p.At.Sub(t.Mouth).Mul(1/s.cm), white
		if p.Joints[0] != figure.Head {
			return c
		}
		c = figure.Lerp(c, r3.Vector{X: 1, Y: 0.84, Z: 0.82}, figure.Ease(math.Hypot(math.Abs(d.X)-4.2, d.Z-3.4), 3, 0.5)*figure.Ease(d.Y, 7, 4))
		if t.beard {
			c = figure.Lerp(c, beard, 0.85*figure.Ease(d.Z-0.045*d.X*d.X, 2, 1.2)*figure.Ease(d.Y, 9, 7)*figure.Ease(d.Z, -7, -5))
		}
		if !t.Featured {
			return c
		}
		eye := r3.Vector{X: math.Abs(p.At.X), Y: p.At.Y, Z: p.At.Z}.Sub(t.Eye).Norm() / t.EyeRadius
		c = figure.Lerp(c, white.Mul(0.25), figure.Ease(eye, 1.2, 1.05))
		return figure.Lerp(c, lips, figure.Ease(math.Hypot(d.X/2.4, d.Z/0.95), 1.1, 0.8)*figure.Ease(d.Y, 3, 2))
	})
	front := t.front(bare, s)
	for _, side := range figure.Sides {
		eye := r3.Vector{X: side.Sign() * t.Eye.X, Y: t.Eye.Y, Z: t.Eye.Z}
		t.eye(eye, skin)
		thick := map[bool]float64{true: 0.2, false: 0.32}[t.Female]
		t.add("head", line(front, s.cm, func(u float64) (x, z, half float64) {
			return eye.X + side.Sign()*s.cm*(4.4*u-1.9), eye.Z + s.cm*(1.65+0.55*math.Sin(2.9*u)), thick * (1.1 - 0.6*u)
		}), material("brows", t.hairColor, 0.8), func(body.Point) r3.Vector { return white.Mul(0.6) })
	}
	if !t.Featured {
		t.add("head", line(front, s.cm, func(u float64) (x, z, half float64) {
			return s.cm * 4.4 * (u - 0.5), t.Mouth.Z + s.cm*1.6*(u-0.5)*(u-0.5), 0.1 + 0.3*math.Sin(math.Pi*u)
		}), skin, func(body.Point) r3.Vector { return lips })
	}
}

// front returns the function that gives the point of the face at some x and z.
func (t *tailor) front(bare body.Surface, s skull) func(x, z float64) r3.Vector {
	low := t.Eye.Z + s.cm
	if !t.Featured {
		low = t.Mouth.Z - s.cm
	}
	var face geom.Part
	for _, p := range bare.Points {
		face.Positions = append(face.Positions, geom.VertexOf(p.At))
	}
	for _, tri := range bare.Triangles {
		if a, b, c := bare.Points[tri[0]].At, bare.Points[tri[1]].At, bare.Points[tri[2]].At; max(a.Z, b.Z, c.Z) > low && a.Y < s.middle.Y {
			face.Triangles = append(face.Triangles, tri)
		}
	}
	solid := physics.Body{Shape: physics.NewShape(&geom.Mesh{Parts: []geom.Part{face}}, r3.Vector{X: 1, Y: 1, Z: 1})}
	return func(x, z float64) r3.Vector {
		from := r3.Vector{X: x, Y: s.middle.Y - 20*s.cm, Z: z}
		if hit, ok := physics.Raycast(solid, from, r3.Vector{Y: 1}, 20*s.cm); ok {
			return from.Add(r3.Vector{Y: hit.Distance})
		}
		return r3.Vector{X: x, Y: t.Eye.Y, Z: z}
	}
}

// line returns a stroke on the face. Its path gives a point and a half-width in centimetres, from 0 to 1.
func line(front func(x, z float64) r3.Vector, cm float64, path func(u float64) (x, z, half float64)) body.Surface {
	const steps, around = 8, 4
	return body.Loft(steps, around, func(ring, k int) (r3.Vector, geom.Binding) {
		x, z, half := path(float64(ring) / (steps - 1))
		sin, cos := math.Sincos(2 * math.Pi * float64(k) / around)
		return front(x, z+cm*half*cos).Add(r3.Vector{Y: cm * (0.1*sin - 0.04)}), geom.BoundTo(figure.Head)
	})
}

// eye adds a ball with a pupil and an iris or, for a sleeper, the colour of a lid.
func (t *tailor) eye(middle r3.Vector, skin *geom.Material) {
	const around, pupil, iris = 12, 0.19, 0.47 // radians
	angles := []float64{0, pupil - 0.02, pupil + 0.02, iris - 0.02, iris + 0.02, 0.9, 1.3, 1.8}
	ball := body.Loft(len(angles), around, func(ring, k int) (r3.Vector, geom.Binding) {
		sin, cos := math.Sincos(2 * math.Pi * float64(k) / around)
		out := math.Sin(angles[ring])
		return middle.Add(r3.Vector{X: out * cos, Y: -math.Cos(angles[ring]), Z: out * sin}.Mul(t.EyeRadius)), geom.BoundTo(figure.Head)
	})
	if t.asleep {
		t.add("head", ball.Moved(func(p body.Point) r3.Vector { return figure.Lerp(middle, p.At, 1.14) }), skin, nil)
		return
	}
	t.add("head", ball, material("eyes", "#e9e4de", 0.2), func(p body.Point) r3.Vector {
		switch angle := p.At.Sub(middle).Angle(r3.Vector{Y: -1}).Radians(); {
		case angle < pupil:
			return r3.Vector{}
		case angle < iris:
			return rgb(material("", t.eyes, 0))
		}
		return r3.Vector{X: 1, Y: 1, Z: 1}
	})
}

// coif adds the hair: a shell over the skull, from the crown down to its hem.
func (t *tailor) coif(s skull) {
	const rings, around, dome = 16, 56, 11 // the last is in centimetres from the eyes up
	h := t.hair
	if len(h.Hem) == 0 {
		return
	}
	reach := t.reach(s)
	noise := func(a, b int) float64 { return math.Mod(math.Abs(math.Sin(float64(a*127+b*311))*43758.5), 1) }
	var widest [around]float64
	shades := map[r3.Vector]float64{}
	shell := body.Loft(rings, around, func(ring, k int) (r3.Vector, geom.Binding) {
		turn := 2 * math.Pi * float64(k) / around
		at := min(turn, 2*math.Pi-turn) / math.Pi * float64(len(h.Hem)-1)
		i := min(int(at), len(h.Hem)-2)
		hem := h.Hem[i] + (h.Hem[i+1]-h.Hem[i])*(at-float64(i)) + 0.5*noise(k, 1)
		// It runs over the dome by angle, and below the eyes by height.
		down := float64(ring) / (rings - 1)
		arc := down * (dome*math.Acos(max(0, hem)/dome) + max(0, -hem))
		polar, drop := min(arc/dome, math.Pi/2), max(0, arc-dome*math.Pi/2)
		dir := r3.Vector{X: math.Sin(polar) * math.Sin(turn), Y: -math.Sin(polar) * math.Cos(turn), Z: math.Cos(polar)}
		from := s.middle.Sub(r3.Vector{Z: drop * s.cm})
		thick := h.Thick*(0.55+0.45*math.Cos(polar))*(1+0.3*noise(k, 0)*min(1, 3*down)) + h.Curl*noise(k, ring)*min(1, float64(ring))
		if !h.Falls || hem > 0 {
			thick *= math.Sqrt(min(1, 4*(1-down)))
		}
		radius := reach(from, dir, h.Falls) + s.cm*(0.15+thick)
		if h.Falls && polar > 1.3 {
			widest[k] = max(0.985*widest[k], radius)
			radius = widest[k]
		}
		p := from.Add(dir.Mul(radius))
		shades[p] = 0.65 + 0.35*noise(k, int(10*h.Curl)*ring+2)
		return p, geom.BoundTo(figure.Head).Mix(geom.BoundTo(figure.Chest), figure.Ease(drop, 8, 24))
	})
	t.add("hair", shell, material("hair", t.hairColor, 0.55), func(p body.Point) r3.Vector { return r3.Vector{X: 1, Y: 1, Z: 1}.Mul(shades[p.At]) })
}

// reach returns the function that tells how far the head extends from a point within it along a
// direction. If ears is set, those and the clothes on the back count too.
func (t *tailor) reach(s skull) func(from, dir r3.Vector, ears bool) float64 {
	const grain, beam, widest = 0.7, 1.5, 7.6 // centimetres
	var points []r3.Vector
	seen := map[[3]int]bool{}
	for i, surface := range []body.Surface{t.Skin, t.outer} {
		for _, p := range surface.Points {
			d := p.At.Sub(s.middle).Mul(1 / s.cm)
			if cell := [3]int{int(d.X / grain), int(d.Y / grain), int(d.Z / grain)}; d.Z > -28 && math.Abs(d.X) < 12 && (d.Z > -12 || i == 1) && (d.Z > 1 || d.Y > -6) && !seen[cell] {
				seen[cell], points = true, append(points, p.At)
			}
		}
	}
	return func(from, dir r3.Vector, ears bool) float64 {
		farthest := 0.0
		for wider := 1.0; farthest == 0 && wider < 9; wider *= 2 {
			limit := wider * wider * beam * beam * s.cm * s.cm
			for _, p := range points {
				d := p.Sub(from)
				if out := d.Dot(dir); out > farthest && d.Norm2()-out*out < limit && (ears || p.Z > s.middle.Z+2*s.cm || math.Abs(p.X) < widest*s.cm) {
					farthest = out
				}
			}
		}
		return farthest
	}
}

// adorn adds the extras.
func (t *tailor) adorn(s skull) error {
	const anchor = "{ part anchor; box .1 .1 .1 at 0 0 100 #000 }\n" // tells where the origin went, as a shape is stood on its own
	chest, back := r3.Vector{Z: t.level(0.68)}, r3.Vector{Z: t.level(0.68)}
	for _, p := range t.outer.Points {
		if math.Abs(p.At.Z-chest.Z) < 8*t.cm && math.Abs(p.At.X) < 10*t.cm {
			chest.Y, back.Y = min(chest.Y, p.At.Y), max(back.Y, p.At.Y)
		}
	}
	for _, e := range t.extras {
		mesh, err := shape.Build(anchor+e.Text, nil)
		if err != nil {
			return err
		}
		at, cm, bone := s.middle, s.cm, figure.Head
		if on, ok := map[string]r3.Vector{"chest": chest, "back": back}[e.On]; ok {
			at, cm, bone = on, t.cm, figure.Chest
		}
		k := 100 * cm
		origin, rest := &geom.Mesh{Parts: mesh.Parts[:1]}, &geom.Mesh{Parts: mesh.Parts[1:]}
		for _, part := range rest.Transformed(r3.Vector{X: k, Y: k, Z: k}, geom.Pose{Position: at.Sub(origin.Bounds().Center().Mul(k))}).Parts {
			if part.Name = e.On; part.Material.Name == "hair" {
				part.Material = material("hair", t.hairColor, 0.55)
			}
			bindings := make([]geom.Binding, len(part.Positions))
			for i := range bindings {
				bindings[i] = geom.BoundTo(bone)
			}
			t.rig.Mesh.Parts, t.rig.Bindings, t.rig.Loose = append(t.rig.Mesh.Parts, part), append(t.rig.Bindings, bindings), append(t.rig.Loose, e.Loose || e.Hat)
		}
	}
	return nil
}
