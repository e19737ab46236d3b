package layout

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/plan"
	"setpiece/internal/spatial/site"
	"setpiece/layout/internal/brief"
	"setpiece/layout/internal/floorplan"
	"setpiece/layout/internal/land"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// land returns the features of the site, with nothing on them.
func (pr *problem) land() *land.Land {
	if pr.features == nil {
		var old *scene.Site
		if pr.From != nil {
			old = pr.From.Site
		}
		pr.features = land.New(pr.Graph.Site, old, pr.Seed)
	}
	return pr.features
}

// growthOf returns by how much one of many plants on a site is larger than its kind.
func (p *pass) growthOf(k *brief.Kind, rank int) float64 {
	if !p.Graph.OnLand() || !k.Has(concept.Plant) || k.Has(concept.Enclosing) || k.Copies() < manyCopies || k.Stated() && !k.Optional {
		return 1
	}
	if g := p.Graph.Group(k.Group); g != nil && g.Pattern != scenegraph.Scatter { // what was planted together is much alike
		return [...]float64{1, 0.93, 1.05}[p.rng.IntN(3)]
	}
	return [...]float64{1, 0.74, 1.18, 0.88}[rank%4]
}

// A party is some like blocks that one order sets down.
type party struct {
	land.Order
	blocks []floorplan.Block
}

// runLand places all that was asked for, and the groups, on a site outdoors.
func (p *pass) runLand(ctx context.Context, order []*thing, tries int) error {
	ground := p.land().Begin(p.rng)
	for _, t := range order {
		if !t.Placed() && !p.carryAlone(t) && t.pinned() {
			p.place(t)
		}
		if t.Placed() {
			ground.Avoid(p.shapesOf(t, nil), false)
		}
	}
	var laid []block
	for _, party := range list.SortedBy(p.parties(ctx), p.turnOf) {
		outlines := make([]land.Block, len(party.blocks))
		for i, b := range party.blocks {
			outlines[i] = p.outlined(b)
		}
		for i, spot := range ground.Lay(party.Order, outlines) {
			if b := party.blocks[i]; spot.Found {
				laid = append(laid, block{p.stretched(b, spot.Stretch).Moved(spot.At, spot.Yaw), party.Loose})
			}
		}
	}
	if p.past == nil {
		p.world.Regrade(site.OfLand(ground.Shaped()))
	}
	for _, b := range laid {
		p.setBlock(b)
	}
	if err := p.placeAll(ctx, list.Keep(order, func(t *thing) bool { return !t.Placed() && (!t.kind.Optional || p.past != nil) })); err != nil {
		return err
	}
	p.mend(ctx, order, tries)
	return nil
}

// carryAlone carries a thing of a revised scene that waits for nothing else.
func (p *pass) carryAlone(t *thing) bool { return t.base() == nil && p.carry(t) }

// turnOf orders parties: gates and then fences, what has an exact place or spans a feature, what was asked for by size, and the rest as listed.
func (p *pass) turnOf(party party) float64 {
	first := p.things[party.blocks[0].Items[0].Number]
	switch spans := party.Type == scenegraph.Across; {
	case first.Has(concept.Enclosing) && party.Type != "":
		return min(2, float64(len(party.blocks))) / 3
	case spans || party.At != nil && (party.Pattern != scenegraph.Scatter || party.blocks[0].Required):
		return 1
	case party.blocks[0].Required:
		return 2 + 1/(1+first.unit())
	}
	return 3
}

// parties returns the groups, and the other things that stand on the land, as blocks. What is placed by a thing of another block is left out.
func (p *pass) parties(ctx context.Context) (all []party) {
	gr, loose := &grouping{p, map[string][]*thing{}}, []*thing{}
	for _, t := range p.things {
		switch {
		case t.Placed() || t.home != nil && p.anchor(t).Type == "":
		case p.plans(t):
			gr.members[t.kind.Group], t.planned = append(gr.members[t.kind.Group], t), true
		case !t.stacked() && !t.piled():
			loose = append(loose, t)
		}
	}
	for _, g := range p.Graph.Groups {
		if first := gr.first(g); g.Group == "" && first != nil {
			own := party{Order: p.orderOf(first)}
			for _, unit := range slices.Concat(gr.copies(g, false)...) {
				own.blocks = append(own.blocks, unit.AboutMiddle())
			}
			own.Group = g
			all = append(all, own)
		}
	}
	type sort struct {
		name     string
		optional bool
	}
	bySort := map[sort]int{}
	for _, unit := range unitsOf(loose) {
		b, lead := p.unitBlock(ctx, unit)
		if lead == nil {
			continue
		}
		own, key := p.orderOf(lead), sort{lead.kind.Name, lead.kind.Optional}
		if i, ok := bySort[key]; !ok || !reflect.DeepEqual(all[i].Order, own) {
			bySort[key], all = len(all), append(all, party{Order: own})
		}
		all[bySort[key]].blocks = append(all[bySort[key]].blocks, b.AboutMiddle())
	}
	for _, party := range all { // Variants are mixed, and what was asked for still comes first.
		b := party.blocks
		if !slices.ContainsFunc(b, func(b floorplan.Block) bool { return b.Required }) {
			p.rng.Shuffle(len(b), func(i, j int) { b[i], b[j] = b[j], b[i] })
		}
	}
	return list.Keep(all, func(party party) bool { return len(party.blocks) > 0 })
}

// anchor returns the relation that says where on the site a thing is, without its subject. It has no type if none does.
func (p *pass) anchor(t *thing) (r scenegraph.Relation) {
	for _, l := range t.links {
		onSite := p.Graph.Feature(l.Place) != nil && !l.is(scenegraph.Facing, scenegraph.Rotation) || l.Place == scenegraph.TargetGround && l.is(scenegraph.Around)
		if onSite && (r.Type == "" || l.is(scenegraph.In, scenegraph.On)) {
			r = *l.Relation
		}
	}
	r.Subject = ""
	return r
}

func (p *pass) orderOf(t *thing) land.Order {
	o := land.Order{Relation: p.anchor(t), Group: scenegraph.Group{Rows: t.kind.Rows, Columns: t.kind.Columns}}
	switch t.kind.Arrangement {
	case scenegraph.Row:
		o.Rows = max(1, o.Rows)
	case scenegraph.Grid, scenegraph.Fill:
		o.Pattern = scenegraph.InRows
	case scenegraph.Scattered:
		o.Pattern = scenegraph.Scatter
	}
	if l := t.find(scenegraph.Facing); l != nil {
		o.Facing = l.Place
	}
	if p.Graph.OnSite(t.kind.At) && p.past == nil {
		o.At = t.kind.At
	}
	return o
}

// unitBlock returns things that relations join as a block, and the one whose place is the block's. That is nil if they must be placed one at a time.
func (p *pass) unitBlock(ctx context.Context, unit []*thing) (b floorplan.Block, lead *thing) {
	standing := list.Keep(unit, func(t *thing) bool { return !t.Fixed && t.host() == nil })
	outward := func(t *thing) bool {
		return slices.ContainsFunc(t.links, func(l *link) bool { return !l.implied && l.target != nil && !slices.Contains(unit, l.target) })
	}
	if len(standing) == 0 || slices.ContainsFunc(standing, outward) {
		return b, nil
	}
	lead = list.Cheapest(standing, func(t *thing) float64 {
		if p.anchor(t).Type != "" {
			return -1e6 - t.unit()
		}
		return -t.unit()
	})
	if len(standing) == 1 && lead.find(scenegraph.Rotation) == nil {
		return p.alone(lead), lead
	}
	// Things with places of their own on the site take those, and the others find them there.
	if slices.ContainsFunc(standing, func(t *thing) bool { return p.anchor(t).Type != "" && p.anchor(t) != p.anchor(lead) }) {
		return p.alone(lead), lead
	}
	key := "open"
	for _, t := range unit {
		key += fmt.Sprint(" ", t.kind.Index, p.factors[t.kind.Index], t.Form.Scale)
	}
	b, known := p.units[key]
	if !known {
		b = p.solveInOpen(ctx, unit)
		p.units[key] = b
	}
	if b = p.dealt(b, unit); len(b.Items) == 0 {
		return b, nil
	}
	return b, lead
}

// solveInOpen lays a unit out on level ground, as a scene of its own. The items of the block are numbered by their places in the unit.
func (p *pass) solveInOpen(ctx context.Context, unit []*thing) (b floorplan.Block) {
	part := &problem{Options: Options{Seed: p.Seed + uint64(p.number)}, Brief: p.Part(graphOf(unit)), units: map[string]floorplan.Block{}}
	best, err := part.search(ctx)
	for i := 0; err == nil && i < len(unit); i++ {
		if t := best.things[i]; t.Placed() && t.Form == unit[i].Form {
			b.Items, b.Shapes = append(b.Items, floorplan.Item{Number: i, Pose: t.Body.Pose}), best.shapesOf(t, b.Shapes)
		}
	}
	b.Items = list.SortedBy(b.Items, func(item floorplan.Item) float64 { return best.things[item.Number].Box.Min.Z })
	return b
}

// alone returns the block of one thing.
func (p *pass) alone(t *thing) floorplan.Block {
	pose := t.pose(r2.Point{}, 0, 0)
	return floorplan.Block{Items: []floorplan.Item{{Number: t.number, Pose: pose}}, Shapes: p.outlineOf(t, pose), Required: !t.kind.Optional}
}

// outlineOf returns what a thing takes of the open land in a pose: its foot and its crown if it is a tree, and otherwise all of it.
func (p *pass) outlineOf(t *thing, pose geom.Pose) []floorplan.Shape {
	const headroom = 1.9 // metres
	key := posed{t.Form, pose}
	if p.outlines[key] != nil {
		return p.outlines[key]
	}
	it := p.flat.NewItem(t.ID, t.kind.Name, t.Form)
	it.Pose(pose)
	whole := floorplan.Shape{Rect: it.Rect, Bottom: it.Box.Min.Z, Top: it.Box.Max.Z, Round: t.Has(concept.Plant) && max(it.Rect.Half.X, it.Rect.Half.Y) < 1.5*min(it.Rect.Half.X, it.Rect.Half.Y)}
	shapes := []floorplan.Shape{whole}
	if foot, ok := it.Girth(whole.Bottom, whole.Bottom+headroom); ok && t.Has(concept.Canopied) && whole.Top > whole.Bottom+2*headroom {
		whole.Bottom += headroom
		shapes = []floorplan.Shape{{Rect: foot, Bottom: it.Box.Min.Z, Top: whole.Bottom, Round: true}, whole}
	}
	if pose.Position.Norm() < t.unit() { // others are where they will stay
		p.outlines[key] = shapes
	}
	return shapes
}

type posed struct {
	*form.Form
	geom.Pose
}

// outlined returns a block as the land sees it.
func (p *pass) outlined(b floorplan.Block) land.Block {
	const little = 2.5 // metres
	first := p.things[b.Items[0].Number]
	alone := len(b.Items) == 1 && len(first.backlinks) == 0
	out := land.Block{Shapes: b.Shapes, Concept: first.Concept, Required: b.Required, Wild: alone && (first.Has(concept.Plant|concept.Animal) || first.Has(concept.Rooted) && first.unit() < little)}
	for _, item := range b.Items {
		t := p.things[item.Number]
		out.Rigid = out.Rigid || t.kind.Group == "" && slices.ContainsFunc(t.links, func(l *link) bool {
			return l.is(scenegraph.Rotation) || l.is(directions...) && l.target != nil && !l.Own
		})
	}
	return out
}

// stretched returns the block of a panel, and makes that longer by a factor unless this is zero.
func (p *pass) stretched(b floorplan.Block, factor float64) floorplan.Block {
	if t := p.things[b.Items[0].Number]; factor != 0 && len(b.Items) == 1 {
		t.Form = form.Of(t.kind.Model.Mesh, r3.Vector{X: factor * t.Form.Scale.X, Y: t.Form.Scale.Y, Z: t.Form.Scale.Z})
		t.stance = stanceOf(t.Form, t.turn)
		return p.alone(t)
	}
	return b
}

// trespass returns 1 if the judged thing would stand on a feature that is not for it, and otherwise 0.
func (j *judge) trespass(rect plan.Rect) float64 {
	f := j.world.Site.FeatureAt(rect.Center)
	if f == nil || j.t.Fixed || j.land().Feature(f.ID).Open {
		return 0
	}
	welcome := func(l *link) bool {
		return l.Place == f.ID && l.is(scenegraph.In, scenegraph.On) || l.target != nil && l.target.Placed() && j.world.Site.FeatureAt(l.target.Rect.Center) == f
	}
	if slices.ContainsFunc(j.t.links, welcome) || j.t.home != nil {
		return 0
	}
	return 1
}

// atFeature returns the aims of a link to a feature: spots on it or by its edge, near to the rest of the scene.
func (j *judge) atFeature(l *link) (aims []aim) {
	const ways = 8
	f := j.world.Site.Land().Feature(l.Place)
	if f == nil || l.is(scenegraph.Facing, scenegraph.Rotation, scenegraph.Far) {
		return nil
	}
	from, inside := r2.Point{}, l.is(scenegraph.In, scenegraph.On, scenegraph.Above, scenegraph.CenterAligned, scenegraph.Across)
	if len(f.Line) == 0 {
		from = f.Outline.Bounds().Center()
	}
	if other := slices.IndexFunc(j.concerns, func(l *link) bool { return l.target != nil && l.target.Placed() }); other >= 0 {
		from = j.concerns[other].target.Rect.Center
	}
	for i := range ways {
		probe := from.Add(plan.Front(2 * math.Pi * float64(i) / ways).Mul(float64(min(i, 1)) * 2 * j.t.unit()))
		edge := f.Outline.Nearest(probe)
		if across := edge.Sub(probe).Normalize().Mul(j.t.unit()); f.Outline.Holds(probe) != inside {
			probe = edge.Add(across)
		} else if !inside {
			probe = edge.Sub(across)
		}
		aims = append(aims, j.at(probe, anyYaw)...)
	}
	return aims
}
