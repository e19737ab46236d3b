package layout

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/golang/geo/r2"
	"golang.org/x/sync/errgroup"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/list"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/site"
	"setpiece/layout/internal/cost"
	"setpiece/layout/internal/floorplan"
	"setpiece/physics"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// usualCeiling is the height, in metres, of a floor that was given none.
const usualCeiling = 2.6

// solveFloor lays each space of a floor out as a room of its own.
func solveFloor(ctx context.Context, g *scenegraph.Graph, models map[string]*assets.Model, opts Options) (*scene.Scene, error) {
	s := &scene.Scene{Version: scene.Version, Seed: opts.Seed, Ground: cmp.Or(g.Ground, scenegraph.GroundWood)}
	var problems []*problem
	var err error
	if s.Site, problems, err = floorOf(g, models, opts); err != nil {
		return nil, err
	}
	parts := make([]*scene.Scene, len(problems))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, pr := range problems {
		group.Go(func() (err error) {
			parts[i], err = pr.solve(ctx)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if opts.From != nil {
		s.Warnings = slices.Clone(opts.From.Warnings)
	}
	rank := map[string]float64{}
	for i, o := range g.Objects {
		rank[o.ID] = float64(i)
	}
	for i, part := range parts {
		s.Objects, s.Warnings, s.Site.Spaces[i].Openings = append(s.Objects, part.Objects...), append(s.Warnings, part.Warnings...), filled(part.Room)
	}
	s.Objects = list.SortedBy(s.Objects, func(o scene.Object) float64 { return rank[o.Object] })
	measure.Check(g, s).Record(s)
	return s, nil
}

// filled returns the openings of a room that its own doors and windows fill.
func filled(r *scene.Room) []scene.Opening {
	return list.Keep(r.Openings, func(o scene.Opening) bool { return o.ID != "" })
}

// floorOf returns the site of a floor, and the problem of each of its spaces.
func floorOf(g *scenegraph.Graph, models map[string]*assets.Model, opts Options) (floor *scene.Site, problems []*problem, _ error) {
	if err := g.Validate(); err != nil {
		return nil, nil, err
	}
	floor = &scene.Site{Type: g.Site.Type}
	for _, space := range g.Site.Spaces {
		if space.Outline == nil {
			return nil, nil, fault.Inputf("space %q: it has no outline; give one, or have the floor planned by composing the graph", space.ID)
		}
		floor.Spaces = append(floor.Spaces, scene.Space{
			ID: space.ID, Type: space.Type, Outline: geom.PolygonOf(space.Outline).Tidy(), Height: cmp.Or(g.Site.Height, usualCeiling),
			Ground: space.Ground, WallColor: space.WallColor, WallMaterial: space.WallMaterial, FloorColor: space.FloorColor, Open: space.Open,
		})
	}
	// The doors that are pinned go in first, as each pierces its neighbour's half of the wall too.
	for i, room := range floor.Rooms() {
		part := g.Within(g.Site.Spaces[i])
		part.Room.Width, part.Room.Depth, part.Room.Height = room.Width, room.Depth, room.Height
		pr, err := newProblem(part, models, opts.within(part, room))
		if err != nil {
			return nil, nil, err
		}
		pr.shell, problems = room, append(problems, pr)
		p := pr.newPass(0, slices.Repeat([]float64{1}, len(pr.Kinds)), 1)
		for _, t := range p.things {
			if p.opens(t) && !p.carry(t) && t.pinned() {
				p.place(t)
			}
		}
		floor.Spaces[i].Openings = filled(p.world.Site.Room())
	}
	for i, room := range floor.Rooms() {
		room.Openings = slices.DeleteFunc(room.Openings, func(o scene.Opening) bool { return o.ID != "" })
		problems[i].shell = room
	}
	return floor, problems, nil
}

// within returns the options for the graph of one space. What comes into it from another is placed afresh.
func (o Options) within(part *scenegraph.Graph, room *scene.Room) Options {
	if o.From == nil {
		return o
	}
	whole, from := site.OfScene(o.From), &scene.Scene{Room: room}
	for _, space := range whole.Spaces() {
		if space.Room().Space == room.Space {
			from.Room = space.Room()
		}
	}
	from.Objects = list.Keep(o.From.Objects, func(old scene.Object) bool {
		was := whole.About(old.ID, plan.Flat(old.Bounds().Center())).Room()
		return part.Object(old.Object) != nil && was != nil && was.Space == room.Space
	})
	o.From, o.Changes = from, list.Keep(o.Changes, func(c Change) bool { return part.Object(c.ID) != nil })
	return o
}

// problemOf returns the problem that places a copy: that of the scene, or of its space.
func problemOf(id string, g *scenegraph.Graph, models map[string]*assets.Model, opts Options) (*problem, error) {
	if g.Site == nil || g.OnLand() {
		return newProblem(g, models, opts)
	}
	_, problems, err := floorOf(g, models, opts)
	if err != nil {
		return nil, err
	}
	return problems[max(0, slices.IndexFunc(problems, func(pr *problem) bool { return pr.Kind(id) != nil }))], nil
}

// waysOf returns the room that must stay free before a neighbour's doors, and along an open side.
func waysOf(s *site.Site) (ways []zone) {
	depths := map[string]float64{scene.Door: 0.7, scene.Open: 0.3, scene.Window: 0.1} // metres
	for _, t := range s.Thresholds() {
		if t.ID == "" {
			ways = append(ways, zone{rect: t.Before(depths[t.Kind]), bottom: t.Sill, top: t.Sill + t.Height + frameEnd, term: cost.Swing})
		}
	}
	return ways
}

// neighbours returns what the spaces next door take of a floor plan: the ways in, and the walls that no window may pierce.
func (p *pass) neighbours() (shapes []floorplan.Shape) {
	for _, way := range p.ways {
		shapes = append(shapes, floorplan.Shape{Rect: way.rect, Bottom: way.bottom, Top: way.top, Kind: floorplan.Sight, Reach: physics.Slop})
	}
	for i := 0; p.shell != nil && i < len(p.shell.Faces()); i++ {
		if f := p.shell.Faces()[i]; !f.Outer {
			core := plan.Rect{Center: f.Middle.Sub(f.Inward.Mul(f.Thickness / 2)), Half: r2.Point{X: f.Half, Y: f.Thickness / 4}, Right: f.Along}
			shapes = append(shapes, floorplan.Shape{Rect: core, Top: p.shell.Height, Kind: floorplan.Masonry})
		}
	}
	return shapes
}
