package furnish

import (
	"cmp"
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/scenegraph"
)

// anyLand is the site that one with no type, or an unknown one, borrows from.
const anyLand = "open country"

// land gives a site outdoors its features and their sizes, and then all that it holds.
func (s *siting) land(kinds []*place.Site) {
	site := s.g.Site
	if len(kinds) == 0 {
		kind, _ := place.FindSite(anyLand)
		kinds = append(kinds, kind)
		if feature, _ := place.FindFeature(site.Type); feature != nil && len(site.Features) == 0 {
			site.Features = []scenegraph.Feature{{ID: s.freeID("", feature.Name), Name: feature.Name}}
		} else if feature == nil && site.Type != "" && s.placer != nil {
			s.warnings = append(s.warnings, unknownPlace(s.g, site.Type, "open land"))
		}
	}
	if s.placer != nil {
		s.g.Ground = cmp.Or(s.g.Ground, s.groundOf(kinds))
		site.Relief = cmp.Or(site.Relief, within(s.rng, kinds[0].Relief))
	}
	s.graze()
	asked := slices.Clone(site.Features)
	ids := map[string]string{} // of the features, by what entries call them
	for i, kind := range kinds {
		s.addFeatures(kind, ids, i == 0)
	}
	if s.placer != nil {
		s.addNamedFeatures()
	}
	s.sizeFeatures(kinds[0])
	s.nest()
	if s.placer != nil && !kinds[0].Generic {
		s.makeRoom(kinds[0], ids, asked)
	}
	s.sizeSite(kinds[0])
	s.sizeSpans()
	if s.placer == nil {
		s.countCopies()
		return
	}
	site.View = cmp.Or(site.View, s.viewOf(kinds[0]))
	d := s.fillLand(kinds, ids)
	s.countCopies()
	d.diversify()
}

// graze puts grass on land for crops that has animals and no crop.
func (s *siting) graze() {
	for i, f := range s.g.Site.Features {
		holds := func(trait concept.Trait) bool {
			return slices.ContainsFunc(s.g.Relations, func(r scenegraph.Relation) bool {
				return r.Target == f.ID && concept.For(s.g.Object(r.Subject).Name).Has(trait)
			})
		}
		if kind := place.FeatureOf(f.Name); kind.Rows && kind.Has == nil && f.Ground == "" && holds(concept.Animal) && !holds(concept.Plant) {
			s.g.Site.Features[i].Ground = scenegraph.GroundGrass
		}
	}
}

// viewOf returns the view of a site, from further back if that is any land and has large features.
func (s *siting) viewOf(kind *place.Site) *scenegraph.View {
	view := kind.View.For(s.g.Site.Depth)
	for _, f := range s.g.Site.Features {
		if back := tenths(0.7 * f.Length); kind.Generic && back > view.Back {
			view.Back, view.Eye = back, tenths(view.Eye*back/view.Back)
		}
	}
	return &view
}

// groundOf chooses the ground of the last site that says, as a campsite in a forest has the forest's.
func (s *siting) groundOf(kinds []*place.Site) scenegraph.Ground {
	for _, kind := range slices.Backward(kinds) {
		if ground := s.choose(kind.Ground); ground != "" {
			s.g.Site.GroundColor = cmp.Or(s.g.Site.GroundColor, s.choose(kind.Color))
			return scenegraph.Ground(ground)
		}
	}
	return ""
}

// addFeatures gives the user's features the parts that a site has for them. Its others are added if it is the main one, and otherwise only its water.
func (s *siting) addFeatures(kind *place.Site, ids map[string]string, main bool) {
	site, mirrored := s.g.Site, (&design{seed: s.seed}).mirrored()
	rest := site.Features
	site.Features = nil
	for _, e := range kind.Features {
		usual := place.FeatureOf(e.Name)
		alike := func(name string) bool { own := place.FeatureOf(name); return own.IsA(usual) || usual.IsA(own) }
		f := scenegraph.Feature{Name: e.Name}
		if mirrored && e.At != nil {
			e.At, e.Turn = &[2]float64{0 - e.At[0], e.At[1]}, 0-e.Turn
		}
		if i := slices.IndexFunc(rest, func(f scenegraph.Feature) bool { return alike(f.Name) }); i >= 0 {
			f = rest[i]
			rest = slices.Delete(rest, i, i+1)
		} else if ruledOut := slices.ContainsFunc(site.Without, func(name string) bool { own, _ := place.FindFeature(name); return own != nil && alike(name) }); ruledOut || e.Chance > 0 && s.rng.Float64() >= e.Chance || !main && usual.Ground != scenegraph.GroundWater {
			continue
		} else {
			f.ID = idFor("", cmp.Or(e.ID, e.Name), func(id string) bool {
				return s.g.Object(id) != nil || slices.ContainsFunc(slices.Concat(site.Features, rest), func(f scenegraph.Feature) bool { return f.ID == id })
			})
		}
		if f.Outline == nil && f.Line == nil && main {
			f.At, f.Turn, f.Bend = cmp.Or(f.At, e.At), cmp.Or(f.Turn, e.Turn), cmp.Or(f.Bend, e.Bend)
			f.Length, f.Width = cmp.Or(f.Length, s.roomFor(f, within(s.rng, e.Length), e)), cmp.Or(f.Width, s.roomFor(f, within(s.rng, e.Width), e))
		}
		if f.Ground == "" && f.Color == "" && place.FeatureOf(f.Name) == usual || f.Name == e.Name && f.Ground == "" {
			f.Ground, f.Color = e.Ground, cmp.Or(f.Color, s.choose(e.Color))
		}
		site.Features, ids[cmp.Or(e.ID, e.Name)] = append(site.Features, f), f.ID
	}
	if main {
		site.Features = append(site.Features, rest...)
	} else {
		site.Features = append(rest, site.Features...)
	}
}

// footprint returns the square metres that the user's things take, with room to move among them, that are in a feature or anywhere if id is empty.
func (s *siting) footprint(id string) (area float64) {
	const roomy = 5 // times its own
	for _, o := range s.g.Objects {
		inside := func(r scenegraph.Relation) bool {
			return r.Subject == o.ID && r.Target == id && (r.Type == scenegraph.In || r.Type == scenegraph.On)
		}
		if size := concept.For(o.Name).Size; id == "" || slices.ContainsFunc(s.g.Relations, inside) {
			area += roomy * float64(o.Copies()) * (cmp.Or(o.Width, o.Extent, size.X) + 0.3) * (cmp.Or(o.Depth, o.Extent, size.Y) + 0.3)
		}
	}
	return area
}

// roomFor returns one side of an area that an entry gives, enlarged to hold what the user has put in it.
func (s *siting) roomFor(f scenegraph.Feature, side float64, e place.FeatureEntry) float64 {
	length, _ := place.Range(e.Length)
	width, _ := place.Range(e.Width)
	if length*width == 0 || place.FeatureOf(f.Name).Linear() {
		return side
	}
	return tenths(side * max(1, math.Sqrt(s.footprint(f.ID)/length/width)))
}

// sizeFeatures gives each feature the sizes that it lacks. A small area that a site has no part for is made to suit its view.
func (s *siting) sizeFeatures(site *place.Site) {
	const share, mostShrunk = 0.45, 3 // of the distance to the viewer; and a factor
	for i := range s.g.Site.Features {
		if f := &s.g.Site.Features[i]; f.Outline == nil {
			kind := place.FeatureOf(f.Name)
			usual := place.FeatureEntry{Length: kind.Length, Width: kind.Width}
			if length, _ := place.Range(kind.Length); f.At == nil && f.Length+f.Width == 0 && site.View != nil && !site.Generic && !kind.Linear() && kind.Marks == nil && kind.Bays == nil {
				if most := share * site.View.Back; length > most && length < mostShrunk*most {
					usual.Length, usual.Width = most, 0.75*most
				}
			}
			if f.Length > 0 && !kind.Linear() {
				f.Width = cmp.Or(f.Width, tenths(0.75*f.Length))
			}
			f.Length, f.Width = cmp.Or(f.Length, s.roomFor(*f, within(s.rng, usual.Length), usual)), cmp.Or(f.Width, s.roomFor(*f, within(s.rng, usual.Width), usual))
		}
	}
}

// sizeOf returns the length and the width of a feature, as far as it lies in the site.
func (s *siting) sizeOf(f *scenegraph.Feature) r2.Point {
	if corners := slices.Concat(f.Outline, f.Line); len(corners) > 0 {
		return geom.PolygonOf(corners).Bounds().Size().Add(r2.Point{Y: f.Width})
	}
	return r2.Point{X: cmp.Or(f.Length, max(s.g.Site.Width, s.g.Site.Depth)), Y: cmp.Or(f.Width, s.g.Site.Depth/2)}
}

// sizeSite gives the site a size that holds its features, and the user's things in them and along them.
func (s *siting) sizeSite(kind *place.Site) {
	const margin = 1.5 // times the area of the features
	site := s.g.Site
	var size r2.Point
	size.X, size.Y = place.ProportionsOf(site.Style).Sides(cmp.Or(within(s.rng, kind.Width), 36), cmp.Or(within(s.rng, kind.Depth), 28))
	needed, frontage := s.footprint("")/2, 0.0
	for _, f := range site.Features {
		if f.At == nil {
			needed += margin * s.sizeOf(&f).X * s.sizeOf(&f).Y
		}
	}
	for _, o := range s.g.Objects {
		if c := concept.For(o.Name); slices.ContainsFunc(site.Features, func(f scenegraph.Feature) bool { return f.Length == 0 && place.Among(c, place.FeatureOf(f.Name).Lines) }) {
			frontage = max(frontage, float64(o.Copies())*(1.3*cmp.Or(o.Width, c.Size.X)+2)/2)
		}
	}
	size = size.Mul(math.Sqrt(cmp.Or(site.Area, max(needed, size.X*size.Y)) / size.X / size.Y))
	if site.Area == 0 {
		size.X = max(size.X, frontage)
	}
	site.Width = cmp.Or(site.Width, tenths(size.X))
	site.Depth = cmp.Or(site.Depth, tenths(size.X*size.Y/site.Width))
}

// fillLand adds what the sites and the features hold.
func (s *siting) fillLand(kinds []*place.Site, ids map[string]string) *design {
	const mostGrown = 1.4 // times its own sides, that a site which is only the setting of another is taken to have
	g, site := s.g, s.g.Site
	g.Room = &scenegraph.Room{Type: site.Type, Width: site.Width, Depth: site.Depth, Style: site.Style, Without: site.Without}
	defer func() { s.g.Room = nil }()
	ground := g.Ground
	d := newDesign(g, &kinds[0].Place, s.seed)
	g.Ground, d.features, d.taken = ground, ids, map[string]bool{}
	for _, f := range site.Features {
		d.taken[f.ID], ids[f.ID] = true, cmp.Or(ids[f.ID], f.ID)
	}
	for _, f := range site.Features {
		for _, e := range place.FeatureOf(f.Name).Has {
			if e.Of = cmp.Or(e.Of, f.ID); !s.supplied(e, f, kinds, ids) {
				d.features[e.Of] = cmp.Or(d.features[e.Of], f.ID)
				d.expand(e, scope{})
			}
		}
	}
	for i, kind := range kinds {
		width, _ := place.Range(kind.Width)
		depth, _ := place.Range(kind.Depth)
		d.wide, d.deep = site.Width/cmp.Or(width, site.Width), site.Depth/cmp.Or(depth, site.Depth)
		if i > 0 {
			d.wide, d.deep = min(d.wide, mostGrown), min(d.deep, mostGrown)
		}
		entries := list.Keep(s.movedAside(kind.Has, i == 0), func(e place.Entry) bool {
			if e.At == nil || e.Of != "" { // What grows is that of the last site, as in a campsite in the desert.
				return i == len(kinds)-1 || e.Pattern != scenegraph.Scatter || e.Of != "" || !concept.For(e.Names()[0]).Has(concept.Canopied)
			}
			return i == 0 && !s.displaced(e)
		})
		if i == len(kinds)-1 {
			entries = slices.Concat(entries, kind.Surroundings())
		}
		for _, e := range entries {
			if e.Of == "" && (e.At != nil || e.Is != nil) {
				e.Of = scenegraph.TargetGround
			}
			d.expand(e, scope{stock: kind.Stock})
		}
	}
	d.adopt()
	s.g = d.graph()
	return d
}

// growthOf returns how many times as much room an entry has as in its place's usual size. Outdoors,
// what has an exact place or fills a feature has no more, and the surroundings never have less.
func (d *design) growthOf(e place.Entry, l place.Layout) float64 {
	switch sides := math.Sqrt(d.wide * d.deep); {
	case d.features == nil || e.Is == nil && e.At == nil:
		return d.growth(l)
	case e.At == nil && e.Of == scenegraph.TargetGround:
		return max(1, sides)
	case e.At == nil && d.g.Feature(e.Of) != nil && d.g.Feature(e.Of).Length == 0:
		return sides
	}
	return 1
}

// supplied reports whether the user or the site has something else take the place of what comes with a feature: another fence, or another crop.
func (s *siting) supplied(e place.Entry, f scenegraph.Feature, kinds []*place.Site, ids map[string]string) bool {
	rival := func(name string, relations []string) bool {
		own, other := concept.For(append(place.Words(e.Name), "")[0]), concept.For(name)
		both := func(trait concept.Trait) bool { return own.Has(trait) && other.Has(trait) }
		fenced := both(concept.Enclosing) && (e.Arrangement == scenegraph.Fill) != gate(other)
		return slices.Equal(relations, place.Words(e.Is)) && (fenced || both(concept.Plant) && e.Arrangement == scenegraph.Fill)
	}
	return slices.ContainsFunc(s.g.Relations, func(r scenegraph.Relation) bool {
		o := s.g.Object(r.Subject)
		return r.Target == f.ID && (o.Some || concept.For(o.Name).Has(concept.Enclosing)) && rival(o.Name, []string{string(r.Type)})
	}) || slices.ContainsFunc(kinds[0].Has, func(other place.Entry) bool {
		return ids[other.Of] == f.ID && other.Name != nil && other.Arrangement == e.Arrangement && rival(place.Words(other.Name)[0], place.Words(other.Is))
	})
}

func gate(c *concept.Concept) bool { return c.HasAll(concept.Enclosing) && c.Serves("gate") }

// countCopies gives a fence as many panels as go round its feature, and what fills one as many copies as that holds. Those that find no place are left out.
func (s *siting) countCopies() {
	const spare, mostFilling, lost = 12, 4000, 0.5 // panels; copies of a crop; and metres of a field's sides
	g, room := s.g, scenegraph.MaxObjects
	for _, o := range g.Objects {
		room -= o.Copies()
	}
	for _, r := range g.Relations {
		o, f := g.Object(r.Subject), g.Feature(r.Target)
		if f == nil || o.ID != r.Subject {
			continue
		}
		c, size, n := concept.For(o.Name), s.sizeOf(f), 0.0
		own := r2.Point{X: cmp.Or(o.Width, c.Size.X, 1), Y: cmp.Or(o.Depth, c.Size.Y, 1)}
		group := cmp.Or(g.Group(o.Group), &scenegraph.Group{})
		switch edge := r.Type == scenegraph.Around || r.Type == scenegraph.Along; {
		case edge && c.Has(concept.Enclosing) && !gate(c):
			n = 2*(size.X+size.Y)/own.X*1.2 + spare
		case !edge && c.Has(concept.Plant) && (o.Arrangement == scenegraph.Fill || o.Some && place.FeatureOf(f.Name).Rows):
			n = min(mostFilling, 1.3*(size.X-lost)*(size.Y-lost)/(own.X+or(group.Gap, 0))/(own.Y+or(group.Aisle, 0)))
		default:
			continue
		}
		n = max(1, min(n, float64(room)))
		room -= int(n)
		o.Count, o.Optional, o.Some, group.Count = int(n), true, false, int(n)
	}
}

func or(given *float64, usual float64) float64 { return *cmp.Or(given, &usual) }

// crowd is the number of copies from which things are the scenery of a site, which one that the user names leaves as it is.
const crowd = 12

// scenery reports whether a slot is one of a crowd on land.
func (d *design) scenery(s *slot) bool {
	return d.features != nil && (s.total() >= crowd || s.Arrangement == scenegraph.Fill && !s.rides())
}

// onSite returns an entry that is placed by a feature or by the ground, with the id of that. It reports false if there is no such feature.
func (d *design) onSite(e place.Entry) (_ place.Entry, anchored, ok bool) {
	if d.features == nil || e.Is == nil && e.At == nil {
		return e, false, true
	}
	if id := d.features[e.Of]; id != "" || e.Of == scenegraph.TargetGround {
		if e.Of = cmp.Or(id, e.Of); d.mirrored() {
			e.Part, e.Angle = exchange.Replace(e.Part), 0-e.Angle
		}
		return e, true, true
	}
	named, _ := place.FindFeature(e.Of)
	return e, false, named == nil || d.find(e.Of, 0) != nil
}

func unknownPlace(g *scenegraph.Graph, name, kind string) diagnostic.Diagnostic {
	code := diagnostic.UnknownPlace
	if len(list.Keep(g.Objects, func(o scenegraph.Object) bool { return o.Pose == nil })) >= place.DescribedEnough {
		code = diagnostic.Note
	}
	return diagnostic.New(code, "what a %s holds is not known, so it is furnished as any %s", name, kind).
		At(name, diagnostic.Span{}).Try("name its objects, configure a language model, or add the place with --knowledge")
}

// expandAnchored adds a group whose first thing is placed by a feature, or by the ground of a site.
func (d *design) expandAnchored(e place.Entry, group *place.Group, in scope) *slot {
	plain := e
	plain.Is, plain.At = nil, nil
	wide, deep := d.wide, d.deep
	d.wide, d.deep = d.growthOf(e, e.Layout), 1
	s := d.expandGroup(plain, group, nil, in)
	d.wide, d.deep = wide, deep
	if s != nil {
		s.Is, s.Of, s.Part, s.Distance, s.Angle, s.anchored = e.Is, e.Of, e.Part, e.Distance, e.Angle, true
		s.At, s.Turn, s.Step = e.At, e.Turn, e.Step
	}
	return s
}
