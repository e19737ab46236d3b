package land

import (
	"cmp"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/polygon"
	"setpiece/internal/spatial/site"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A feature is an area or a line, with what the layout needs to know of it.
type feature struct {
	scene.Feature
	kind *place.Feature
	// frame is around an area, and about the middle of a line.
	frame  plan.Rect
	width  float64 // of a line; that of a shore is zero
	bounds r2.Rect
	verge  *feature
	bays   []plan.Rect
}

// crosses reports whether the feature's edge passes through a rectangle.
func (f *feature) crosses(r plan.Rect) bool {
	reach := r2.RectFromCenterSize(r.Center, r2.Point{X: 2, Y: 2}.Mul(r.Half.Norm()))
	for a, b := range f.Outline.Edges() {
		if r2.RectFromPoints(a, b).Intersects(reach) && r.Gap(plan.Between(a, b)) < 0 {
			return true
		}
	}
	return false
}

func (f *feature) holds(r plan.Rect) bool {
	return f.bounds.ContainsPoint(r.Center) && f.Outline.Holds(r.Center) && !f.crosses(r)
}

func (f *feature) meets(r plan.Rect) bool {
	return f.bounds.ExpandedByMargin(r.Half.Norm()).ContainsPoint(r.Center) && (f.Outline.Holds(r.Center) || f.crosses(r))
}

// addFeatures draws every feature. Those with a place come first, so that the others can keep clear of them.
func (l *Land) addFeatures(old *scene.Site) {
	drawn := make([]*feature, len(l.asked.Features))
	for _, placed := range []bool{true, false} {
		for i, asked := range l.asked.Features {
			was := old.Feature(asked.ID)
			switch {
			case placed != (was != nil || asked.At != nil || asked.Outline != nil || asked.Line != nil):
			case was != nil:
				drawn[i] = l.recall(asked, *was)
			case placed:
				drawn[i] = l.draw(asked)
			default:
				drawn[i] = l.drawClear(asked, drawn)
			}
		}
	}
	// Every verge lies under every line that has one, so that roads meet without a pavement between them.
	first := slices.IndexFunc(drawn, func(f *feature) bool { return f.kind.Verge != "" })
	for i, f := range drawn {
		for k := i; i == first && k < len(drawn); k++ {
			if drawn[k].verge = vergeOf(drawn[k]); drawn[k].verge != nil {
				l.features = append(l.features, drawn[k].verge)
			}
		}
		l.features = append(l.features, f)
	}
}

// recall returns a feature of an earlier scene, with the surface that is asked for now.
func (l *Land) recall(asked scenegraph.Feature, was scene.Feature) *feature {
	if asked.At == nil && was.Line == nil {
		middle := (plan.Rect{Right: plan.Front(was.Turn * degree).Ortho()}).Around(was.Outline).Center
		asked.At = &[2]float64{middle.X, middle.Y}
	}
	f := l.draw(asked)
	was.Ground, was.Color = f.Ground, f.Color
	f.Feature, f.bounds = was, was.Outline.Bounds()
	return f
}

// drawClear draws a feature at the free place that is nearest to the middle. A line takes one further back.
func (l *Land) drawClear(asked scenegraph.Feature, others []*feature) *feature {
	const step, margin, tries, goldenAngle = 2.0, 2.5, 600, 2.39996 // metres, and radians
	others = list.Keep(others, func(f *feature) bool { return f != nil && !f.kind.Open })
	kind := place.FeatureOf(asked.Name)
	for try := 0.0; ; try++ {
		at := plan.Front(math.Pi + try*goldenAngle).Mul(step * math.Sqrt(try) * 1.5)
		switch {
		case kind.Form == place.Shore:
			at = r2.Point{Y: l.area.Half.Y/4 + try*step}
		case kind.Linear() && asked.Length == 0:
			at = r2.Point{Y: try * step}
		}
		asked.At = &[2]float64{at.X, at.Y}
		f := l.draw(asked)
		near := func(other *feature) bool {
			if f.Line != nil && other.Line != nil && math.Abs(f.frame.Right.Dot(other.frame.Right)) < 0.7 { // they cross wherever they are
				return false
			}
			return other.meets(f.frame.Grow(margin+vergeWidth(other.kind)+vergeWidth(kind))) || f.Outline.Holds(other.frame.Center)
		}
		if try >= tries || !slices.ContainsFunc(others, near) {
			return f
		}
	}
}

func middleOf(field any) float64 {
	least, most := place.Range(field)
	return (least + most) / 2
}

// draw gives a feature its outline and its marks.
func (l *Land) draw(asked scenegraph.Feature) *feature {
	kind := place.FeatureOf(asked.Name)
	f := &feature{kind: kind, Feature: scene.Feature{ID: asked.ID, Name: asked.Name, Turn: asked.Turn, Ground: cmp.Or(asked.Ground, kind.Ground), Color: asked.Color, Sunk: kind.Sunk}}
	if f.Ground == kind.Ground {
		f.Color = cmp.Or(f.Color, kind.Color)
	}
	size := r2.Point{X: cmp.Or(asked.Length, middleOf(kind.Length)), Y: cmp.Or(asked.Width, middleOf(kind.Width))}
	f.frame = plan.Rect{Half: size.Mul(0.5), Right: plan.Front(asked.Turn * degree).Ortho()}
	if asked.At != nil {
		f.frame.Center = r2.Point{X: asked.At[0], Y: asked.At[1]}
	}
	rng := rand.New(rand.NewPCG(l.seed, uint64(crc32.ChecksumIEEE([]byte(asked.ID)))))
	switch {
	case asked.Outline != nil:
		f.Outline = geom.PolygonOf(asked.Outline).Tidy()
		f.frame = f.frame.Around(f.Outline)
	case asked.Line != nil:
		f.Line, f.width = slices.Compact(geom.PolygonOf(asked.Line).Rounded()), cmp.Or(size.Y, 1)
		f.Outline, f.frame = polygon.Strip(f.Line, f.width), f.frame.Around(f.Line).Grow(f.width/2)
	case kind.Linear():
		l.drawLine(f, *cmp.Or(asked.Bend, &kind.Bend), rng)
	default:
		f.Outline = outlineOf(kind.Form, f.frame, rng)
	}
	f.Outline, f.Line = f.Outline.Rounded(), f.Line.Rounded()
	f.bounds = f.Outline.Bounds()
	l.mark(f)
	return f
}

// sight returns how far from the middle, in metres, lines wind and have marks.
func (l *Land) sight() float64 { return 40 + 2*l.area.Half.Norm() }

func (l *Land) drawLine(f *feature, bend float64, rng *rand.Rand) {
	const stepsPerWave = 24
	wave, phase, half := 24+7*bend+3*f.frame.Half.Y, 2*math.Pi*rng.Float64(), cmp.Or(f.frame.Half.X, l.sight())
	aside := func(x float64) float64 {
		return bend * (0.8*math.Sin(2*math.Pi*x/wave+phase) + 0.2*math.Sin(4.7*math.Pi*x/wave+2*phase))
	}
	steps := 1.0
	if bend > 0 {
		steps = math.Ceil(2 * half / wave * stepsPerWave)
	}
	var own geom.Polygon
	for i := 0.0; i <= steps; i++ {
		x := half * (2*i/steps - 1)
		own = append(own, r2.Point{X: x, Y: aside(x) - aside(0)})
	}
	if f.frame.Half.X == 0 {
		own = slices.Concat(geom.Polygon{{X: -site.Horizon, Y: own[0].Y}}, own, geom.Polygon{{X: site.Horizon, Y: own[len(own)-1].Y}})
	}
	for _, at := range own {
		f.Line = append(f.Line, f.frame.World(at))
	}
	if f.kind.Form == place.Shore {
		f.Outline = append(slices.Clone(f.Line), f.frame.World(r2.Point{X: own[len(own)-1].X, Y: site.Horizon}), f.frame.World(r2.Point{X: own[0].X, Y: site.Horizon}))
		// Things go on that part of the water which is in the site, or else next to it.
		deep, middle := l.area.Reach(f.frame.Front()), f.frame.Local(r2.Point{}).Y
		from := max(0, middle-deep)
		to := max(middle+deep, from+deep)
		f.frame.Center, f.frame.Half.Y = f.frame.World(r2.Point{Y: (from + to) / 2}), (to-from)/2
	} else {
		f.width = 2 * f.frame.Half.Y
		f.Outline = polygon.Strip(f.Line, f.width)
	}
	f.frame.Half = r2.Point{X: cmp.Or(f.frame.Half.X, l.area.Reach(f.frame.Right)), Y: f.frame.Half.Y + bend}
}

func outlineOf(form place.Form, frame plan.Rect, rng *rand.Rand) (outline geom.Polygon) {
	const corners, uneven = 48, 0.09 // the share of its radius by which each wave of a blob moves its edge
	if form == place.Box {
		box := frame.Corners()
		return box[:]
	}
	phases := [...]float64{rng.Float64(), rng.Float64(), rng.Float64()}
	for i := range corners {
		angle, radius := 2*math.Pi*float64(i)/corners, 1.0
		for k := 0; form == place.Blob && k < len(phases); k++ {
			radius += uneven / (1 + float64(k)/2) * (math.Sin(float64(k+2)*angle+2*math.Pi*phases[k]) - 0.5)
		}
		outline = append(outline, frame.World(r2.Point{X: frame.Half.X * math.Cos(angle), Y: frame.Half.Y * math.Sin(angle)}.Mul(radius)))
	}
	return outline
}

func vergeWidth(kind *place.Feature) float64 {
	if kind.Verge == "" {
		return 0
	}
	return middleOf(place.FeatureOf(kind.Verge).Width)
}

// vergeOf returns the feature that borders another, or nil.
func vergeOf(f *feature) *feature {
	if f.kind.Verge == "" {
		return nil
	}
	kind, width := place.FeatureOf(f.kind.Verge), vergeWidth(f.kind)
	v := &feature{kind: kind, frame: f.frame.Grow(width), Feature: scene.Feature{ID: f.ID + "/" + kind.Name, Name: kind.Name, Turn: f.Turn, Ground: kind.Ground, Color: kind.Color}}
	if v.Outline = polygon.Grow(f.Outline, width); f.width > 0 {
		v.Line, v.width = f.Line, f.width+2*width
		v.Outline = polygon.Strip(v.Line, v.width)
	}
	v.Outline = v.Outline.Rounded()
	v.bounds = v.Outline.Bounds()
	return v
}
