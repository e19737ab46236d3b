package lighting

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/paint"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// The beams of a fitting.
const down, front = "down", "front"

// fittingOf returns how a thing gives light, or false if it gives none. Any that has a glowing part does.
func fittingOf(o *scene.Object) (fitting, bool) {
	own := concept.For(o.Name)
	if f, ok := listed(own); ok {
		return f, true
	}
	for name, f := range table().Lamps {
		if f.Family && own.Akin(concept.Exact(name)) {
			return f, true
		}
	}
	glows := slices.ContainsFunc(o.Mesh.Parts, emits)
	switch luminous := own.Has(concept.Luminous); {
	case luminous && glows && own.Has(concept.Ceiling):
		return fitting{Power: 1.2, Beam: down}, true
	case luminous && glows, own.Serves("lamp"):
		return fitting{Power: 0.5}, true
	}
	return fitting{}, glows
}

func listed(kind *concept.Concept) (fitting, bool) {
	for ; kind != nil; kind = kind.Parent() {
		if f, ok := table().Lamps[kind.Name]; ok {
			return f, true
		}
	}
	return fitting{}, false
}

// Gives reports whether things of a kind give light.
func Gives(kind *concept.Concept) bool {
	f, _ := listed(kind)
	return f.Power > 0 || kind.Serves("lamp")
}

func emits(p geom.Part) bool { return p.Material != nil && p.Material.Emission != [3]float64{} }

// Switches reports whether a thing can be switched on and off. It is a lamp if it is there to give light.
func Switches(o *scene.Object) (can, lamp bool) {
	f, can := fittingOf(o)
	return can, f.Power > 0 && f.Glows == nil
}

// Switch gives a scene the light of its graph, and switches each thing as that says or as the hour has it.
func Switch(g *scenegraph.Graph, s *scene.Scene) {
	s.Light = g.Light
	m, said := moodOf(s), map[string]*bool{}
	for _, o := range g.Objects {
		said[o.ID] = o.Lit
	}
	usual := map[*geom.Mesh]bool{}
	for i := range s.Objects {
		o := &s.Objects[i]
		if _, known := usual[o.Mesh]; !known {
			f, can := fittingOf(o)
			usual[o.Mesh] = can && (!f.Dark || m.dark())
		}
		if o.Lit = usual[o.Mesh]; said[o.Object] != nil {
			o.Lit = *said[o.Object]
		}
	}
}

// glowing returns the parts of a mesh that light up, and false if they are only a guess.
func (f fitting) glowing(mesh *geom.Mesh) (parts []int, sure bool) {
	for i, p := range mesh.Parts {
		named := func(word string) bool { return strings.Contains(strings.ToLower(meshops.MaterialOf(&p).Name), word) }
		if emits(p) || slices.ContainsFunc(f.Glows, named) {
			parts = append(parts, i)
		}
	}
	if parts != nil || f.Glows != nil || f.Power == 0 || f.Beam == front { // What shines one way, as a hearth does, has no shade.
		return parts, true
	}
	// A shade is large and pale, and at the top of what stands.
	whole, best := mesh.Bounds(), 0.0
	for i, p := range mesh.Parts {
		area, m := 0.0, meshops.MaterialOf(&p)
		for _, t := range p.Triangles {
			area += meshops.Area(&p, t).Norm()
		}
		height := (boundsOf(mesh, i).Center().Z - whole.Min.Z) / max(whole.Size().Z, 1e-6)
		if f.Beam == down {
			height = 1
		}
		if worth := math.Sqrt(area) * Color(m.Color[:3]).level() * (1 - m.Metallic) * height * height; worth > best {
			parts, best = []int{i}, worth
		}
	}
	return parts, false
}

func boundsOf(mesh *geom.Mesh, parts ...int) geom.Box {
	var some geom.Mesh
	for _, i := range parts {
		some.Parts = append(some.Parts, mesh.Parts[i])
	}
	return some.Bounds()
}

// Glow returns the mesh of a thing with its shade, flame or screen as bright as its switch has it. Dark is a [Rig]'s.
// What is off keeps its glow at a strength of zero, so that it can be switched on again.
func Glow(o *scene.Object, dark bool) *geom.Mesh {
	const inTheDark, shade = 2.4, 0.7 // a strength, and a glow
	f, can := fittingOf(o)
	if !can {
		return o.Mesh
	}
	parts, _ := f.glowing(o.Mesh)
	out, changed := *o.Mesh, false
	out.Parts = slices.Clone(out.Parts)
	for _, i := range parts {
		m := meshops.MaterialOf(&out.Parts[i])
		was := m.Factor("emissive_strength", "emissiveStrength", 1)
		strength := was // a model's own stays
		switch ours := was == 0 || was == 1 || was == inTheDark; {
		case !o.Lit && !emits(out.Parts[i]):
			continue
		case !o.Lit:
			strength = 0
		case ours && dark && f.Power > 0 && f.Glows == nil:
			strength = inTheDark
		case ours:
			strength = 1
		}
		if !emits(out.Parts[i]) {
			m.Emission, was = cmp.Or(f.Color, lamplight()).times(shade), -1
			if f.Beam == front && f.Glows != nil {
				show(&out.Parts[i], &m)
			}
		}
		if strength != was {
			m.SetFactor("emissive_strength", "emissiveStrength", strength)
			out.Parts[i].Material, changed = &m, true
		}
	}
	if !changed {
		return o.Mesh
	}
	return &out
}

func lamplight() Color {
	color, _ := paint.Linear("#ffe0b8")
	return color
}

// lampsOf returns the lights of the things that are on. Each costs samples, so they are those that
// count most for a camera, and by day only the few whose light would show.
func lampsOf(s *scene.Scene, m *mood, camera geom.Camera) (lamps []Light) {
	const byDay, inTheDark, negligible = 1, 10, 0.02
	for i := range s.Objects {
		if o := &s.Objects[i]; o.Lit {
			if f, _ := fittingOf(o); m.dark() || f.Power > 0 && (m.inside || s.Site == nil) && (!o.Fixed || f.Beam != down) {
				lamps = append(lamps, f.light(o))
			}
		}
	}
	_, _, forward := camera.Axes()
	reach := camera.Position.Distance(camera.Target)
	worth := func(l Light) float64 {
		off := l.Position.Sub(camera.Position)
		ahead := max(0.1, off.Normalize().Dot(forward))
		return math.Sqrt(l.Power) * math.Pow(ahead, 4) / max(reach/2, off.Norm())
	}
	lamps = list.SortedBy(lamps, func(l Light) float64 { return -worth(l) })
	most := byDay
	if m.dark() {
		most = inTheDark
	}
	lamps = list.Keep(lamps[:min(len(lamps), most)], func(l Light) bool { return worth(l) > negligible*worth(lamps[0]) })
	for i := range lamps {
		if m.dark() {
			lamps[i].Power *= cmp.Or(m.Lamps, 1)
		} else {
			lamps[i].Power *= 0.6
		}
	}
	return lamps
}

func (f fitting) light(o *scene.Object) Light {
	const perSquareMetre, wideBeam = 0.12, 165 * degree
	parts, sure := f.glowing(o.Mesh)
	box := o.Mesh.Bounds()
	if parts != nil {
		box = boundsOf(o.Mesh, parts...)
	}
	at, size := box.Center(), geom.Instance{Scale: o.Scale}.World(geom.VertexOf(box.Size()))
	l := Light{Name: o.ID + " light", Kind: Point, Color: f.Color, Power: f.Power, Of: o.ID, Unshaded: !sure, Direction: r3.Vector{Z: -1}}
	if l.Color == (Color{}) && parts != nil {
		l.Color = Color(meshops.MaterialOf(&o.Mesh.Parts[parts[0]]).Emission).full()
	}
	if l.Color = cmp.Or(l.Color, lamplight()); f.Power == 0 && f.Glows == nil && !concept.For(o.Name).Has(concept.Large) { // a sign or a jukebox
		for _, i := range parts {
			p := &o.Mesh.Parts[i]
			for _, t := range p.Triangles {
				l.Power += perSquareMetre * meshops.Area(p, t).Norm() * o.Scale.X * o.Scale.Z * Color(p.Material.Emission).level()
			}
		}
		l.Power, f.Beam = min(1, l.Power), front
	}
	l.Size = min(0.15, max(0.01, min(size.X, size.Y, size.Z)/4))
	switch f.Beam {
	case down:
		l.Kind, l.Cone, at.Z = Spot, wideBeam, box.Min.Z-l.Size/o.Scale.Z
	case front:
		l.Size = min(0.15, max(0.01, size.Z/4))
		l.Kind, l.Cone, l.Direction, at.Y = Spot, wideBeam, o.Rotation.Front(), box.Min.Y-l.Size/o.Scale.Y
	}
	l.Position = o.World(geom.VertexOf(at))
	return l
}
