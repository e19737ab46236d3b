package furnish

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/spatial/plan"
	"setpiece/scenegraph"
)

// endless is the length, in metres, that stands for that of a line which runs to the horizon.
const endless = 1000

// addNamedFeatures adds the features that the site's type names after its place, as in "a village by the sea".
func (s *siting) addNamedFeatures() {
	site := s.g.Site
	for _, phrase := range phrasesOf(site.Type)[1:] {
		other, _ := place.FindSite(phrase)
		kind, _ := place.FindFeature(phrase)
		if other == nil && kind != nil && !slices.ContainsFunc(site.Features, func(f scenegraph.Feature) bool { return place.FeatureOf(f.Name).IsA(kind) }) {
			site.Features = append(site.Features, scenegraph.Feature{ID: s.freeID("", kind.Name), Name: kind.Name})
		}
	}
}

// makeRoom gives each feature that a site has no part for the place in its view that costs it least. The site's own
// things and plots give way there, and are taken out of ids.
func (s *siting) makeRoom(kind *place.Site, ids map[string]string, asked []scenegraph.Feature) {
	const step, spread, perMetre, perFeature = 1.5, 0.38, 0.04, 2 // metres; to either side for each metre ahead; and costs, of which the site's first thing has 3
	depth, _ := place.Range(kind.Depth)
	view, features := cmp.Or(s.g.Site.View, kind.View).For(depth), s.g.Site.Features
	under := func(r plan.Rect, f scenegraph.Feature) bool {
		return f.At != nil && r.Gap(featurePlan(f, *f.At)) < 0 && !place.FeatureOf(f.Name).Open
	}
	var roomed []string
	for i := range features {
		f := &features[i]
		if f.At != nil || f.Outline != nil || f.Line != nil {
			continue
		}
		cost := func(at [2]float64) float64 {
			own, sum := featurePlan(*f, at), perMetre*(at[1]+math.Abs(at[0])/2)
			for rank, e := range kind.Has {
				if e.At != nil && e.Of == "" && own.Gap(s.entryPlan(e)) < 0 {
					sum += 1 + 2/float64(rank+1)
				}
			}
			for _, other := range features {
				if under(own, other) && (f.Length > 0 || other.Length > 0) {
					sum += perFeature
				}
			}
			return sum
		}
		var places [][2]float64
		half := f.Width/2 + step
		from, to := math.Ceil(f.Width/2+2.5*view.Eye-view.Back), 0.0
		if f.Length == 0 || f.Length > view.Back { // It would take the whole picture, and so lies behind.
			from, to = math.Ceil(half+view.Back/3), half+view.Back
		}
		for y := from; y <= to || places == nil; y += step {
			for x := 0.0; x == 0 || f.Length > 0 && x < spread*(y+view.Back); x += step {
				places = append(places, [2]float64{x, y}, [2]float64{0 - x, y})
			}
		}
		f.At = new(list.Cheapest(places, cost))
		s.cleared, roomed = append(s.cleared, featurePlan(*f, *f.At)), append(roomed, f.ID)
	}
	s.g.Site.Features = slices.DeleteFunc(features, func(f scenegraph.Feature) bool {
		kept := f.Length == 0 || slices.Contains(roomed, f.ID) || slices.ContainsFunc(asked, func(own scenegraph.Feature) bool { return own.ID == f.ID })
		if kept || place.FeatureOf(f.Name).Linear() || !slices.ContainsFunc(s.cleared, func(r plan.Rect) bool { return under(r, f) }) {
			return false
		}
		maps.DeleteFunc(ids, func(_, id string) bool { return id == f.ID })
		return true
	})
}

// displaced reports whether an entry's exact place has been given to a feature.
func (s *siting) displaced(e place.Entry) bool {
	return e.At != nil && e.Of == "" && e.Rows+e.Columns == 0 && slices.ContainsFunc(s.cleared, func(r plan.Rect) bool { return r.Gap(s.entryPlan(e)) < 0 })
}

// movedAside returns a site's entries. If it is the main one, the few lone things that tell it take any free place once they are displaced.
func (s *siting) movedAside(entries []place.Entry, main bool) []place.Entry {
	const telling = 4
	entries = slices.Clone(entries)
	for i, e := range entries[:min(telling, len(entries))] {
		if main && e.Count == nil && s.displaced(e) {
			entries[i].At, entries[i].Turn = nil, 0
		}
	}
	return entries
}

// featurePlan returns about what a feature takes of the land at a place.
func featurePlan(f scenegraph.Feature, at [2]float64) plan.Rect {
	const margin = 0.5 // metres
	kind := place.FeatureOf(f.Name)
	r := plan.Rect{Center: r2.Point{X: at[0], Y: at[1]}, Right: plan.Front(f.Turn * math.Pi / 180).Ortho()}
	r.Half = r2.Point{X: cmp.Or(f.Length, endless) / 2, Y: cmp.Or(f.Width, endless)/2 + or(f.Bend, kind.Bend)/2}
	if kind.Form == place.Shore {
		r.Center = r.World(r2.Point{Y: endless / 2})
	}
	return r.Grow(margin)
}

// entryPlan returns about what an entry with an exact place takes of the land.
func (s *siting) entryPlan(e place.Entry) plan.Rect {
	size := concept.For(e.Names()[0]).Size
	_, count := place.Range(e.Count)
	at, half := r2.Point{X: e.At[0], Y: e.At[1]}, max(cmp.Or(e.Width, e.Extent, size.X, 2), cmp.Or(e.Depth, size.Y))/2
	reach := r2.Point{X: e.Step[0], Y: e.Step[1]}.Mul(max(0, count-1) / 2)
	if (&design{seed: s.seed}).mirrored() {
		at.X, reach.X = -at.X, -reach.X
	}
	if reach.Norm() == 0 {
		return plan.Rect{Center: at, Right: r2.Point{X: 1}}.Grow(half * math.Sqrt(max(1, count)))
	}
	return plan.Between(at.Sub(reach), at.Add(reach)).Grow(half)
}

// sizeSpans lengthens what is to lie across a river and was given no size, so that it reaches both banks.
func (s *siting) sizeSpans() {
	const slant, bearing = 1.1, 1.2 // times the width; and metres on the two banks
	for _, r := range s.g.Relations {
		o, f := s.g.Object(r.Subject), s.g.Feature(r.Target)
		if r.Type != scenegraph.Across || f == nil || place.FeatureOf(f.Name).Form != place.Line || o.Width+o.Depth+o.Height+o.Extent > 0 || o.Pose != nil {
			continue
		}
		c, length := concept.For(o.Name), tenths(slant*f.Width+bearing)
		if f.Width > 0 && place.FeatureOf(f.Name).Ground == scenegraph.GroundWater && c.Size.X > c.Size.Y && c.Size.X < length && !c.Has(concept.Being) {
			o.Width, o.Depth, o.Height = length, c.Size.Y, c.Size.Z
		}
	}
}

// nest puts an island that has no place in the middle of the site's lake, and over it.
func (s *siting) nest() {
	const most = 0.35 // of the host's sides
	features := s.g.Site.Features
	for i := range features {
		j := slices.IndexFunc(features, func(host scenegraph.Feature) bool {
			return host.Outline == nil && slices.Contains(place.FeatureOf(host.Name).Inner, place.FeatureOf(features[i].Name).Name)
		})
		if j < 0 || features[i].At != nil || features[i].Outline != nil {
			continue
		}
		inner, host := &features[i], &features[j]
		host.At = cmp.Or(host.At, &[2]float64{0, host.Width / 2})
		inner.At, inner.Length, inner.Width = new(*host.At), tenths(min(inner.Length, most*host.Length)), tenths(min(inner.Width, most*host.Width))
		if i < j {
			*inner, *host = *host, *inner
		}
	}
}
