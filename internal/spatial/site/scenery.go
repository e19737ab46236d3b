package site

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/mesh/paint"
	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/polygon"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// Horizon is how far, in metres, land reaches from the origin.
const Horizon = 1500

// SceneryName is that of the scenery in files.
const SceneryName = "Site"

// GroundPrefix starts the name of each part of the scenery that is a ground, which follows it. Its material's name also has its colour.
const GroundPrefix = "ground "

// A patch is an area of the ground with one look.
type patch struct {
	outline geom.Polygon
	bounds  r2.Rect
	sunk    float64
	part    *geom.Part
}

// A surface is the ground while it is being meshed. Each patch lies over those before it.
type surface struct {
	terrain *scene.Terrain
	patches []*patch
	parts   []*geom.Part
	corners map[corner]uint32
}

type corner struct {
	part *geom.Part
	at   geom.Vertex
}

// Scenery returns the floors or the land of a scene's site, in world coordinates, or nil if it has no site.
// No two of its faces overlap: each feature and mark is cut out of what lies under it.
func Scenery(sc *scene.Scene) *geom.Mesh {
	if sc.Site == nil {
		return nil
	}
	s := &surface{terrain: sc.Site.Terrain, corners: map[corner]uint32{}}
	all := r2.RectFromCenterSize(r2.Point{}, r2.Point{X: 2 * Horizon, Y: 2 * Horizon})
	if sc.Site.OnLand() {
		s.add(geom.Rectangle(all), 0, s.part(sc.Ground, sc.Site.GroundColor))
	}
	for _, space := range sc.Site.Spaces {
		s.add(space.Outline, 0, s.part(cmp.Or(space.Ground, sc.Ground), space.FloorColor))
	}
	for _, f := range sc.Site.Features {
		s.add(f.Outline, f.Sunk, s.part(f.Ground, f.Color))
		for _, mark := range f.Marks {
			s.add(mark.Outline, f.Sunk, s.part("", mark.Color))
		}
	}
	xs, ys := []float64{-Horizon, Horizon}, []float64{-Horizon, Horizon}
	if s.terrain != nil {
		xs, ys = s.terrain.X, s.terrain.Y
	}
	s.grid(xs, ys, s.patches)
	s.banks(sc.Site.Features)
	return s.mesh()
}

// mesh returns the faces, with each ground's pattern laid on from above.
func (s *surface) mesh() *geom.Mesh {
	mesh := &geom.Mesh{}
	for _, part := range list.Keep(s.parts, func(p *geom.Part) bool { return len(p.Triangles) > 0 }) {
		if ground, ok := strings.CutPrefix(part.Name, GroundPrefix); ok {
			m := part.Material
			m.Name += " " + paint.Hex([3]float64(m.Color[:3])) // which its pattern would hide
			if p := paint.Ground(ground, m); p != nil {
				p.Match(m)
				for _, v := range part.Positions {
					part.UVs = append(part.UVs, [2]float32{v[0] / float32(p.Width), -v[1] / float32(p.Height)})
				}
			}
		}
		mesh.Parts = append(mesh.Parts, *part)
	}
	return mesh
}

// part returns the part for a ground in a colour, or for plain paint.
func (s *surface) part(ground scenegraph.Ground, color string) *geom.Part {
	m := geom.Material{Name: "paint", Color: [4]float64{0.5, 0.5, 0.5, 1}, Roughness: 0.9}
	if ground != "" {
		m.Name = GroundPrefix + string(ground)
	}
	rgb, ok := paint.Linear(color)
	if !ok {
		rgb = paint.OfGround(string(ground))
	}
	copy(m.Color[:], rgb[:])
	return s.partOf(m)
}

func (s *surface) partOf(m geom.Material) *geom.Part {
	i := slices.IndexFunc(s.parts, func(p *geom.Part) bool { return p.Material.Name == m.Name && p.Material.Color == m.Color })
	if i < 0 {
		i, s.parts = len(s.parts), append(s.parts, &geom.Part{Name: m.Name, Material: &m})
	}
	return s.parts[i]
}

func (s *surface) add(outline geom.Polygon, sunk float64, part *geom.Part) {
	s.patches = append(s.patches, &patch{outline, outline.Bounds(), sunk, part})
}

// grid meshes the cells between some lines, halving them until one is left.
func (s *surface) grid(xs, ys []float64, patches []*patch) {
	cell := r2.RectFromPoints(r2.Point{X: xs[0], Y: ys[0]}, r2.Point{X: xs[len(xs)-1], Y: ys[len(ys)-1]})
	patches = list.Keep(patches, func(p *patch) bool { return p.bounds.Intersects(cell) })
	switch {
	case len(xs) > 2 && len(xs) >= len(ys):
		s.grid(xs[:len(xs)/2+1], ys, patches)
		s.grid(xs[len(xs)/2:], ys, patches)
	case len(ys) > 2:
		s.grid(xs, ys[:len(ys)/2+1], patches)
		s.grid(xs, ys[len(ys)/2:], patches)
	default:
		var edges [][2]r2.Point
		for _, p := range patches {
			for a, b := range p.outline.Edges() {
				if r2.RectFromPoints(a, b).Intersects(cell) {
					edges = append(edges, [2]r2.Point{a, b})
				}
			}
		}
		c := cell.Vertices()
		s.divide(geom.Polygon{c[0], c[1], c[2]}, edges, patches)
		s.divide(geom.Polygon{c[0], c[2], c[3]}, edges, patches)
	}
}

// divide parts a convex piece by the edges that cross it, until each part lies in one patch.
func (s *surface) divide(piece geom.Polygon, edges [][2]r2.Point, patches []*patch) {
	if edges = list.Keep(edges, func(e [2]r2.Point) bool { return crosses(piece, e) }); len(edges) > 0 {
		e := edges[len(edges)/2]
		edges = slices.Delete(edges, len(edges)/2, len(edges)/2+1)
		s.divide(leftOf(piece, e[0], e[1]), edges, patches)
		s.divide(leftOf(piece, e[1], e[0]), edges, patches)
		return
	}
	var middle r2.Point
	for _, at := range piece {
		middle = middle.Add(at.Mul(1 / float64(len(piece))))
	}
	if p := topmost(patches, middle); p != nil {
		corners := make([]r3.Vector, len(piece))
		for i, at := range piece {
			z, _ := s.terrain.At(at)
			corners[i] = plan.Lift(at, z-p.sunk)
		}
		s.face(p.part, corners...)
	}
}

// topmost returns the last of some patches that holds a point, or nil.
func topmost(patches []*patch, at r2.Point) *patch {
	for _, p := range slices.Backward(patches) {
		if p.bounds.ContainsPoint(at) && p.outline.Holds(at) {
			return p
		}
	}
	return nil
}

// crosses reports whether a segment passes through the inside of a convex piece.
func crosses(piece geom.Polygon, e [2]r2.Point) bool {
	const margin = 1e-6 // metres
	from, to := 0.0, 1.0
	for a, b := range piece.Edges() {
		inward := b.Sub(a).Ortho().Normalize()
		start, end := e[0].Sub(a).Dot(inward)-margin, e[1].Sub(a).Dot(inward)-margin
		switch {
		case a == b:
		case start <= 0 && end <= 0:
			return false
		case start < 0:
			from = max(from, start/(start-end))
		case end < 0:
			to = min(to, start/(start-end))
		}
	}
	return from < to
}

// leftOf returns the part of a convex piece that is to the left of the line from a to b.
func leftOf(piece geom.Polygon, a, b r2.Point) (left geom.Polygon) {
	side := func(p r2.Point) float64 { return b.Sub(a).Normalize().Cross(p.Sub(a)) }
	const on = 1e-9 // metres
	for p, q := range piece.Edges() {
		if side(p) >= -on {
			left = append(left, p)
		}
		if sp, sq := side(p), side(q); min(sp, sq) < -on && max(sp, sq) > on {
			left = append(left, p.Add(q.Sub(p).Mul(sp/(sp-sq))))
		}
	}
	return left
}

// face adds a convex face.
func (s *surface) face(part *geom.Part, corners ...r3.Vector) {
	numbers := make([]uint32, len(corners))
	for i, at := range corners {
		key := corner{part, geom.VertexOf(at)}
		n, known := s.corners[key]
		if !known {
			n, part.Positions = uint32(len(part.Positions)), append(part.Positions, key.at)
			s.corners[key] = n
		}
		numbers[i] = n
	}
	for i := 2; i < len(numbers); i++ {
		if a, b, c := numbers[0], numbers[i-1], numbers[i]; a != b && b != c && a != c {
			part.Triangles = append(part.Triangles, [3]uint32{a, b, c})
		}
	}
}

// banks adds the upright sides of what is sunk: kerbs, and the banks of water. Each is a darker shade of the ground that it holds back.
func (s *surface) banks(features []scene.Feature) {
	const shade, behind = 0.7, 0.01 // a factor; and metres
	outlines := map[float64][]geom.Polygon{}
	for _, f := range list.Keep(features, func(f scene.Feature) bool { return f.Sunk > 0 }) {
		outlines[f.Sunk] = append(outlines[f.Sunk], f.Outline)
	}
	for _, sunk := range slices.Sorted(maps.Keys(outlines)) {
		for _, ring := range polygon.Union(outlines[sunk]) {
			for a, b := range ring.Edges() {
				outside := topmost(s.patches, a.Add(b).Mul(0.5).Sub(b.Sub(a).Ortho().Normalize().Mul(behind)))
				if outside == nil || outside.sunk >= sunk {
					continue
				}
				c := outside.part.Material.Color
				part := s.partOf(geom.Material{Name: "bank", Color: [4]float64{shade * c[0], shade * c[1], shade * c[2], 1}, Roughness: 0.9})
				s.face(part, plan.Lift(a, -outside.sunk), plan.Lift(b, -outside.sunk), plan.Lift(b, -sunk), plan.Lift(a, -sunk))
			}
		}
	}
}
