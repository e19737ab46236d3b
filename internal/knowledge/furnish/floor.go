package furnish

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/spatial/partition"
	"setpiece/internal/spatial/plan"
	"setpiece/scenegraph"
)

// floor plans the spaces unless they have outlines, and then furnishes each.
func (s *siting) floor(kinds []*place.Site) error {
	site := s.g.Site
	planned := len(site.Spaces) == 0 || site.Spaces[0].Outline == nil
	if taller := place.ProportionsOf(s.styles()).Height; taller != 1 {
		site.Height = cmp.Or(site.Height, tenths(taller*within(s.rng, place.Anywhere().Height)))
	}
	if planned {
		if len(kinds) > 0 {
			s.completeSpaces(kinds[0].Spaces)
		}
		s.joinSpaces()
	}
	if s.house(); planned {
		s.planFloor()
	}
	if planned || s.placer != nil {
		s.addDoors()
		s.addWindows()
	}
	if s.placer == nil {
		return nil
	}
	return s.fillSpaces()
}

// styles returns those of the floor and of all its spaces.
func (s *siting) styles() []string {
	all := slices.Clone(s.g.Site.Style)
	for _, space := range s.g.Site.Spaces {
		all = append(all, space.Style...)
	}
	return all
}

// serving returns the indexes of the spaces that do for the first of some types that any does for.
func (s *siting) serving(types ...string) (found []int) {
	for _, wanted := range types {
		for i, space := range s.g.Site.Spaces {
			if place.Serves(space.Type, wanted) {
				found = append(found, i)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

// completeSpaces adds those of the usual spaces that the user has neither named nor ruled out.
func (s *siting) completeSpaces(usual []string) {
	site, named := s.g.Site, slices.Clone(s.g.Site.Spaces)
	for _, roomType := range usual {
		given := func(space scenegraph.Space) bool { return place.Serves(space.Type, roomType) }
		if slices.ContainsFunc(named, given) || slices.ContainsFunc(site.Without, func(name string) bool { return place.Serves(name, roomType) }) {
			continue
		}
		kind, _ := place.SpaceOf(roomType)
		count := 1.0
		for other, each := range kind.OneFor {
			count = max(count, math.Ceil(float64(len(s.serving(other)))/each))
		}
		for i := 0; i < int(count) && len(site.Spaces) < scenegraph.MaxSpaces-1; i++ {
			site.Spaces = append(site.Spaces, scenegraph.Space{ID: s.freeID("", roomType), Type: roomType})
		}
	}
}

// joinSpaces opens each space to its neighbour, and has it entered from another, where its kind or its style says so.
func (s *siting) joinSpaces() {
	site := s.g.Site
	open := func(style []string) bool {
		return slices.ContainsFunc(style, func(word string) bool { _, name := place.StyleOf(word); return name == "open" })
	}
	for i := range site.Spaces {
		space := &site.Spaces[i]
		kind, _ := place.SpaceOf(space.Type)
		others := func(types []string) []int {
			return slices.DeleteFunc(s.serving(types...), func(j int) bool { return j == i })
		}
		if to := others(kind.Opens); len(to) > 0 && space.Open == nil && (kind.Open || open(slices.Concat(site.Style, space.Style, site.Spaces[to[0]].Style))) {
			space.Open = []string{site.Spaces[to[0]].ID}
		}
		for _, j := range others(kind.Off) {
			taken := func(other scenegraph.Space) bool { return other.Off == site.Spaces[j].ID && other.Type == space.Type }
			if space.Off == "" && !slices.ContainsFunc(site.Spaces, taken) {
				space.Off = site.Spaces[j].ID
			}
		}
	}
}

// planFloor gives every space its outline, and adds a hall if the plan has one.
func (s *siting) planFloor() {
	const growth, mostGrowth = 1.08, 12 // of a floor that is too small; and how often
	const mostTries = 6                 // for a plan with the neighbours that were asked for
	site := s.g.Site
	if len(site.Spaces) == 1 {
		site.Spaces[0].Outline, site.Spaces[0].Shape = s.loneOutline(site.Spaces[0]).Pairs(), ""
		return
	}
	hall := slices.IndexFunc(site.Spaces, func(space scenegraph.Space) bool { kind, _ := place.SpaceOf(space.Type); return kind.Hall })
	hallSpace := scenegraph.Space{ID: s.freeID("", place.Hall), Type: place.Hall}
	if first := site.Spaces[0]; !slices.ContainsFunc(site.Spaces, func(space scenegraph.Space) bool {
		return space.WallColor != first.WallColor || space.WallMaterial != first.WallMaterial || space.FloorColor != first.FloorColor
	}) {
		hallSpace.WallColor, hallSpace.WallMaterial, hallSpace.FloorColor = first.WallColor, first.WallMaterial, first.FloorColor // They were asked for the whole floor.
	}
	if hall >= 0 {
		hallSpace, site.Spaces = site.Spaces[hall], slices.Delete(site.Spaces, hall, hall+1)
	}
	brief := s.brief(hallSpace.Type, hall >= 0)
	asked, least := cmp.Or(site.Width*site.Depth, site.Area), 0.0
	for _, room := range brief.Rooms {
		least += room.Least
	}
	if asked > 0 && asked < least {
		brief.Size, brief.Area = r2.Point{}, least*growth
	}
	best := partition.Divide(brief, s.seed)
	for try := uint64(1); try <= mostTries && best.Sound && !s.adjoins(best); try++ {
		if other := partition.Divide(brief, s.seed+try<<32); other.Sound {
			best = other
		}
	}
	for try := 0; !best.Sound && asked > 0 && try < mostGrowth; try++ {
		brief.Size, brief.Area = r2.Point{}, growth*max(asked, brief.Area)
		best = partition.Divide(brief, s.seed)
	}
	switch {
	case !best.Sound:
		s.warnings = append(s.warnings, diagnostic.New(diagnostic.NotSupported, "no plan was found that gives each of %d spaces its width, its daylight and a way in", len(site.Spaces)).
			Try("ask for fewer spaces, or give their outlines in a graph"))
	case !best.Hall.IsEmpty() && slices.ContainsFunc(site.Without, func(name string) bool { return place.Serves(name, place.Hall) }):
		s.warnings = append(s.warnings, diagnostic.New(diagnostic.NotSupported, "the plan has a hall, to lead to each of its %d spaces", len(site.Spaces)).
			Try("give their outlines in a graph"))
	case !s.adjoins(best):
		s.warnings = append(s.warnings, diagnostic.New(diagnostic.NotSupported, "no plan was found that has each space beside the one that it is to adjoin").
			Try("try another --seed, or give their outlines in a graph"))
	case asked > 0 && brief.Area > asked:
		s.warnings = append(s.warnings, diagnostic.New(diagnostic.SizeNotKept, "%d spaces do not fit in %.0f m²: they need %.0f m² between them, and a way to each, so the floor has %.0f m²", len(site.Spaces), asked, least, brief.Area).
			At(fmt.Sprintf("%.0f m²", asked), diagnostic.Span{}).Try("state a larger floor, or fewer rooms"))
	}
	for i := range site.Spaces {
		site.Spaces[i].Outline, site.Spaces[i].Shape = geom.Rectangle(best.Rooms[i]).Rounded().Pairs(), ""
	}
	if !best.Hall.IsEmpty() {
		hallSpace.Outline = geom.Rectangle(best.Hall).Rounded().Pairs()
		site.Spaces = append(site.Spaces, hallSpace)
	}
}

// adjoins reports whether a plan has each space beside the one that it asks for. The hall is beside any.
func (s *siting) adjoins(p partition.Plan) bool {
	const corner = 0.3 // metres of wall that are too few to count
	spaces := s.g.Site.Spaces
	for i, space := range spaces {
		if j := slices.IndexFunc(spaces, func(other scenegraph.Space) bool { return other.ID == space.Beside }); j >= 0 && j != i {
			if shared := p.Rooms[i].ExpandedByMargin(corner / 4).Intersection(p.Rooms[j]); shared.IsEmpty() || max(shared.Size().X, shared.Size().Y) < corner {
				return false
			}
		}
	}
	return true
}

// brief returns what the spaces, without their hall, want of a plan.
func (s *siting) brief(hallType string, needsHall bool) partition.Brief {
	const first, varied = 1.2, 0.16 // the first of several like rooms is so much larger; and any may be by up to this share
	site := s.g.Site
	hall, _ := place.SpaceOf(hallType)
	b := partition.Brief{Hall: hall.Side, NeedsHall: needsHall, Size: r2.Point{X: site.Width, Y: site.Depth}, Area: site.Area}
	indexes := func(ids ...string) (found []int) {
		for i, space := range site.Spaces {
			if slices.Contains(ids, space.ID) {
				found = append(found, i)
			}
		}
		return found
	}
	free, spare := 0.0, cmp.Or(site.Width*site.Depth, site.Area)
	for i, space := range site.Spaces {
		kind, _ := place.SpaceOf(space.Type)
		room := partition.Room{
			Area: kind.Area[1] * (1 + varied*(s.rng.Float64()-0.3)), Least: kind.Area[0], Side: kind.Side, Daylight: !kind.Dark, Through: kind.Through,
			Beside: slices.DeleteFunc(s.serving(kind.Beside...), func(j int) bool { return j == i }), Open: indexes(space.Open...), Off: indexes(space.Off),
		}
		if space.Beside != "" {
			room.Beside = indexes(space.Beside)
		}
		if like := s.serving(space.Type); len(like) > 1 && like[0] == i {
			room.Area *= first
		}
		form, taken := place.ProportionsOf(slices.Concat(site.Style, space.Style)), s.floorTaken(space.ID)
		room.Area = max(room.Least, form.Long*form.Across*room.Area)
		room.Area, room.Least = max(room.Area, room.Area/2+taken), max(room.Least, taken)
		if room.Exact = space.Area > 0; room.Exact {
			room.Area, room.Least, room.Side = space.Area, min(room.Least, 0.95*space.Area), min(room.Side, 0.8*math.Sqrt(space.Area))
			spare -= room.Area
		} else {
			free += room.Area
		}
		b.Rooms = append(b.Rooms, room)
	}
	for i, room := range b.Rooms {
		if spare > 0 && !room.Exact {
			b.Rooms[i].Area = max(room.Least, room.Area*spare/free)
		}
	}
	if !slices.ContainsFunc(b.Rooms, func(r partition.Room) bool { return r.Through > 0 }) {
		b.NeedsHall = true
	}
	return b
}

// floorTaken returns the square metres that the user's furniture takes of a space, with the room to use it.
func (s *siting) floorTaken(space string) (area float64) {
	const beside, before, seated = 0.2, 0.7, 0.9 // metres; and more each way for what is sat at
	for _, o := range s.g.Objects {
		if c := concept.For(o.Name); o.Space == space && c.Has(concept.Furniture) && !c.Has(concept.DrawnUp|concept.Covering) {
			size := r2.Point{X: cmp.Or(o.Width, c.Size.X) + beside, Y: cmp.Or(o.Depth, c.Size.Y) + before}
			if c.Has(concept.SatAt | concept.SatRound) {
				size = size.Add(r2.Point{X: seated, Y: seated})
			}
			area += float64(o.Copies()) * size.X * size.Y
		}
	}
	return area
}

// loneOutline returns the outline of a space that has the floor to itself.
func (s *siting) loneOutline(space scenegraph.Space) (outline geom.Polygon) {
	site, p := s.g.Site, cmp.Or(PlaceOf(space.Type), place.Anywhere())
	unit := unitOutline(space.Shape)
	var size r2.Point
	size.X, size.Y = place.ProportionsOf(s.styles()).Sides(cmp.Or(within(s.rng, p.Width), 5), cmp.Or(within(s.rng, p.Depth), 4))
	if len(unit) > 8 || space.Shape == "hexagon" || space.Shape == "octagon" {
		size = r2.Point{X: 1, Y: 1}.Mul(math.Sqrt(size.X * size.Y))
	}
	area := cmp.Or(space.Area, site.Area, size.X*size.Y*1.1) / unit.Area()
	size = size.Mul(math.Sqrt(area / size.X / size.Y))
	size.X = cmp.Or(site.Width, size.X)
	if site.Depth > 0 {
		size = r2.Point{X: cmp.Or(site.Width, area/site.Depth), Y: site.Depth}
	} else {
		size.Y = area / size.X
	}
	for _, at := range unit {
		outline = append(outline, r2.Point{X: math.Round(100*at.X*size.X) / 100, Y: math.Round(100*at.Y*size.Y) / 100})
	}
	return outline
}

// unitOutline returns a shape within the square of side 1 about the origin.
func unitOutline(shape scenegraph.Shape) (outline geom.Polygon) {
	corners := map[scenegraph.Shape][][2]float64{
		"":       {{-5, -5}, {5, -5}, {5, 5}, {-5, 5}},
		"l":      {{-5, -5}, {0.5, -5}, {0.5, -1.5}, {5, -1.5}, {5, 5}, {-5, 5}},
		"u":      {{-5, -5}, {-1.4, -5}, {-1.4, -1}, {1.4, -1}, {1.4, -5}, {5, -5}, {5, 5}, {-5, 5}},
		"t":      {{-2.5, -5}, {2.5, -5}, {2.5, -0.5}, {5, -0.5}, {5, 5}, {-5, 5}, {-5, -0.5}, {-2.5, -0.5}},
		"alcove": {{-5, -5}, {5, -5}, {5, 2.8}, {2.2, 2.8}, {2.2, 5}, {-2.2, 5}, {-2.2, 2.8}, {-5, 2.8}},
		"bay":    {{-3.6, -5}, {5, -5}, {5, 5}, {-3.6, 5}, {-3.6, 3}, {-5, 1.6}, {-5, -1.6}, {-3.6, -3}},
	}[shape]
	for _, at := range geom.PolygonOf(corners) {
		outline = append(outline, at.Mul(0.1))
	}
	sides := map[scenegraph.Shape]float64{"hexagon": 6, "octagon": 8, "round": 12}[shape]
	for i := 0.0; i < sides; i++ {
		outline = append(outline, plan.Front(2*math.Pi*(i+0.5)/sides).Mul(0.5/math.Cos(math.Pi/sides)))
	}
	return outline
}

// house gives each of the user's objects a space: that of what it is related to, the one that it is pinned in,
// or the one whose place has the most use for it.
func (s *siting) house() {
	g := s.g
	spread := func() {
		for more := true; more; {
			more = false
			for _, r := range g.Relations {
				if a, b := g.Object(r.Subject), g.Object(r.Target); b != nil && (a.Space == "") != (b.Space == "") {
					a.Space, b.Space, more = a.Space+b.Space, a.Space+b.Space, true
				}
			}
		}
	}
	for _, o := range survey(g).leadsFirst() {
		if spread(); o.Space != "" {
			continue
		}
		o.Space = list.Cheapest(g.Site.Spaces, func(space scenegraph.Space) float64 {
			outline := geom.PolygonOf(space.Outline).Tidy()
			if o.Pose != nil {
				return outline.Distance(r2.Point{X: o.Pose.Position[0], Y: o.Pose.Position[1]})
			}
			kind, _ := place.SpaceOf(space.Type)
			area := cmp.Or(outline.Area(), space.Area, kind.Area[1])
			merit := area / (area + 10)
			if kind.Through > 0 && !kind.Hall {
				merit++
			}
			return -merit - 2*useFor(cmp.Or(PlaceOf(cmp.Or(kind.Place, space.Type)), place.Anywhere()), o.Name)
		}).ID
	}
	spread()
}

// useFor returns how well the likeliest thing of a place answers to a noun. Its first things count for a little more.
func useFor(p *place.Place, noun string) (best float64) {
	d := newDesign(&scenegraph.Graph{Room: &scenegraph.Room{}, Objects: []scenegraph.Object{{Name: noun}}}, p, 0)
	for _, e := range p.Has {
		d.expand(e, scope{stock: p.Stock})
	}
	for i, s := range d.slots {
		for _, name := range place.Words(s.Name) { // any that it might have had
			if alike := (&slot{name: name, concept: concept.For(name)}).alike(noun); alike > sameWord {
				best = max(best, float64(alike)+1/float64(1+i))
			}
		}
	}
	return best
}
