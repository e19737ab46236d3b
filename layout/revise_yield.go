package layout

import (
	"context"
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/cost"
	"setpiece/scenegraph"
)

// A yielder is a thing that a revision would keep, and that may make way.
type yielder struct {
	*thing
	// load is what goes with it, from the lowest up: its seats, and all that it and they carry.
	load []*thing
	// rect, box and zones are the space that it had, and area the floor that it and its seats covered.
	rect  plan.Rect
	box   geom.Box
	zones []zone
	area  float64
}

// loss returns how much a yielder is missed from its place, in things.
func (y *yielder) loss() float64 { return 1 + 2*y.area }

func (y *yielder) all() []*thing { return append([]*thing{y.thing}, y.load...) }

// newcomers returns the things that a revision places by their relations.
func (p *pass) newcomers() []*thing {
	return list.Keep(p.sequence, func(t *thing) bool {
		c, changed := p.past.changes[t.ID]
		return !t.pinned() && !t.Covers() && (p.past.before[t.ID] == nil || changed && c == Change{ID: t.ID})
	})
}

// hemmedIn reports whether a revision that may have things make way did badly without.
func (p *pass) hemmedIn() bool {
	if p.past == nil || !p.MakeWay || p.Graph.OnLand() || len(p.newcomers()) == 0 {
		return false
	}
	awkward := func(t *thing) bool {
		return t.bulky() && t.cost >= cost.OffWall.Weight && p.past.before[t.ID] == nil
	}
	heaped := func(t *thing) bool {
		return t.host() != nil && t.kind.Arrangement == "" && t.cost >= cost.Overlap.Weight
	}
	return !p.sound() || slices.ContainsFunc(p.newcomers(), heaped) || p.Indoors() && (p.hindrances() > 0 || slices.ContainsFunc(p.newcomers(), awkward))
}

// orYielding returns the better of a pass and the same with things making way.
func (p *pass) orYielding(ctx context.Context, tries int) (*pass, error) {
	again := p.newPass(p.number, p.factors, p.growth)
	again.yielding = true
	if err := again.run(ctx, tries); err != nil || again.verdict() >= p.verdict() {
		return p, err
	}
	return again, nil
}

// runYielding lifts all that may make way, and places the things of a revision, which pay for what they displace.
// What is not in their way is then put back exactly as it was, and the rest is placed again.
func (p *pass) runYielding(ctx context.Context, order []*thing) error {
	p.lifted = p.yielders()
	for _, y := range p.lifted {
		p.lift(y)
	}
	if err := p.placeAll(ctx, order); err != nil {
		return err
	}
	lifted := p.lifted
	p.lifted = nil
	var back, displaced []*yielder
	for _, y := range lifted {
		if slices.ContainsFunc(order, func(t *thing) bool { return t.Placed() && p.displaces(t, y) }) {
			displaced = append(displaced, y)
		} else {
			back = append(back, y)
			p.putBack(y)
		}
	}
	for _, y := range list.SortedBy(append(displaced, p.reopenWalkways(back)...), func(y *yielder) float64 { return -y.area }) {
		p.rehouse(y)
	}
	return nil
}

// yielders returns what may make way: the furnishing of the floor and the walls where something is to go
// there, and all that is on a thing on which something is to go.
func (p *pass) yielders() (all []*yielder) {
	var hosts []*thing
	onFloor := false
	for _, t := range p.newcomers() {
		if host := t.host(); host != nil && !host.Covers() {
			hosts = append(hosts, host)
		} else if p.Indoors() {
			onFloor = true
		}
	}
	taken := map[*thing]bool{}
	for _, t := range list.SortedBy(list.Keep(p.things, func(t *thing) bool { return t.kept }), func(t *thing) float64 { return -t.Rect.Area() }) {
		guest := !t.Fixed && slices.ContainsFunc(hosts, func(host *thing) bool { return slices.Contains(t.On, host.Item) }) && t.host() != nil
		if taken[t] || !guest && (!onFloor || !p.spare(t)) {
			continue
		}
		y := p.yielderOf(t)
		if !slices.ContainsFunc(y.all(), func(b *thing) bool { return taken[b] || p.needed(b) || !guest && !b.kind.Optional }) {
			for _, b := range y.all() {
				taken[b] = true
			}
			all = append(all, y)
		}
	}
	return all
}

// spare reports whether a thing on the floor or a wall is one that the room can do without.
func (p *pass) spare(t *thing) bool {
	if group := p.Graph.Group(t.kind.Group); group != nil && group.Pattern == scenegraph.InARun {
		return false
	}
	first := slices.IndexFunc(p.things, func(b *thing) bool { return b.kind.Group != "" && b.Has(concept.Furniture) }) // a place lists first what it is for
	main := t.number == first || t.Has(concept.Focal|concept.Viewing|concept.Berth)
	return t.kind.Optional && !main && !t.Has(concept.Fitted|concept.Opening|concept.Drapery|concept.Covering) &&
		(t.Floored() && !t.Fixed || t.heldBy(scenegraph.TargetWall))
}

// needed reports whether a thing must stay: it is pinned or a person, or what the revision places is placed by it or is of its kind.
func (p *pass) needed(t *thing) bool {
	return !t.kept || t.kind.Pose != nil || t.Has(concept.Person) ||
		slices.ContainsFunc(p.sequence, func(b *thing) bool { return b.kind == t.kind && b.kind.Optional }) ||
		slices.ContainsFunc(t.backlinks, func(l *link) bool { return !l.implied && !l.subject.kept })
}

func (p *pass) yielderOf(t *thing) *yielder {
	const drawnUp = 0.4 // metres
	y := &yielder{thing: t, rect: t.Rect, box: t.Box, zones: p.zonesOf(t, nil)}
	if !t.Fixed {
		y.area = t.Rect.Area()
	}
	bases := []*thing{t}
	for _, seat := range p.things {
		if seat.kept && seat.Floored() && seat.Serves(t.Item) && seat.Rect.Gap(t.Rect) < drawnUp {
			bases, y.rect, y.area = append(bases, seat), y.rect.Union(seat.Rect), y.area+seat.Rect.Area()
		}
	}
	y.load = list.SortedBy(list.Keep(p.things, func(b *thing) bool {
		return b != t && b.Placed() && (!b.Floored() || slices.Contains(bases, b)) &&
			slices.ContainsFunc(bases, func(base *thing) bool { return base.bears(b) || base.Carries(b.Item) })
	}), func(b *thing) float64 { return b.Box.Min.Z })
	return y
}

func (p *pass) lift(y *yielder) {
	for _, t := range slices.Backward(y.all()) {
		p.remove(t)
	}
}

func (p *pass) putBack(y *yielder) {
	for _, t := range y.all() {
		p.pin(t, p.past.before[t.ID].Pose)
	}
}

// displaces reports whether a sketched or placed thing and a yielder would be in each other's way.
func (p *pass) displaces(t *thing, y *yielder) bool {
	const margin = 0.01 // metres
	if t.kind.Covering() {
		return false
	}
	top := y.box.Max.Z
	for _, b := range y.load {
		top = max(top, p.past.before[b.ID].Bounds().Max.Z)
	}
	if t.Box.Min.Z < top && y.box.Min.Z < t.Box.Max.Z && t.Rect.Gap(y.rect) < margin {
		return true
	}
	var own [8]zone
	return slices.ContainsFunc(y.zones, func(z zone) bool {
		return z.term.Weight >= cost.Display.Weight && !t.welcomeIn(z) && z.intrusion(t.Rect, t.Box.Min.Z, t.Box.Max.Z) > 0
	}) || slices.ContainsFunc(p.zonesOf(t, own[:0]), func(z zone) bool {
		return z.term.Weight >= cost.Elbow.Weight && !y.welcomeIn(z) && z.intrusion(y.rect, y.box.Min.Z, y.box.Max.Z) > 0
	})
}

// displacing returns the cost of what the judged thing would displace where it is sketched.
func (j *judge) displacing() (sum float64) {
	for _, y := range j.lifted {
		if j.displaces(j.t, y) {
			sum += j.pay(cost.Displacing, y.loss(), y.thing)
		}
	}
	return sum
}

// hinders reports whether a posed thing would spoil the room that things are making way in.
func (p *pass) hinders(t *thing, s spot) bool {
	return t.obstructs() && (t.displaced && p.adrift(t, s) || p.blocksDoor(t) || p.cutsWalkway(t))
}

// adrift reports whether displaced furniture would look lost at a spot. What stood at a wall may take any, the rest only
// steps aside, and none goes under another.
func (p *pass) adrift(t *thing, s spot) bool {
	const atWall, step = 0.15, 0.6 // metres
	if slices.ContainsFunc(p.things, func(b *thing) bool { return b != t && b.Placed() && b.obstructs() && b.Rect.Gap(t.Rect) < 0 }) {
		return true
	}
	was := plan.Of(p.past.before[t.ID].Bounds())
	if !p.world.Site.Holds(was.Grow(atWall)) {
		return s.wall == ""
	}
	return s.at.Sub(was.Center).Norm() > step
}

// reopenWalkways lifts, of some yielders that are back, the least that open the walkways which a revision has cut.
func (p *pass) reopenWalkways(back []*yielder) (lifted []*yielder) {
	if !slices.ContainsFunc(p.sequence, (*thing).bulky) {
		return nil
	}
	missed := p.errandsMissed()
	for _, y := range list.SortedBy(back, (*yielder).loss) {
		if missed <= p.hindered || !y.obstructs() {
			continue
		}
		p.lift(y)
		if now := p.errandsMissed(); now < missed {
			missed, lifted = now, append(lifted, y)
		} else {
			p.putBack(y)
		}
	}
	return lifted
}

// rehouse finds a displaced yielder another place, and brings its load along. One of a row of furniture is left out.
func (p *pass) rehouse(y *yielder) {
	t := y.thing
	for _, b := range y.all() {
		b.kept, b.displaced, b.level, b.levels = false, true, nil, nil
	}
	if t.host() != nil || !t.Fixed && !t.wantsWall() {
		t.home = &home{at: plan.Flat(y.box.Center()), yaw: p.past.before[t.ID].Rotation.Heading(), pull: cost.FormerLoosely}
	}
	t.leftOut = t.host() == nil && t.kind.Copies() > 1
	p.place(t)
	for _, b := range y.load {
		if b.leftOut = t.leftOut && b.kind.Optional; b.leftOut {
			continue
		}
		along := p.past.before[b.ID].Pose.Then(p.past.before[t.ID].Pose.Inverse()).Then(t.Body.Pose)
		b.Pose(along)
		if b.orphaned() || !t.Placed() || b.obstructs() && (p.blocksDoor(b) || p.cutsWalkway(b)) || !p.settleAt(b, along) {
			if b.leftOut = b.kind.Optional; !b.leftOut {
				p.place(b)
			}
		}
	}
	if p.madeWay = append(p.madeWay, t); t.leftOut {
		p.discomfort += cost.Displacing.Of(y.loss())
	} else {
		p.madeWay = append(p.madeWay, list.Keep(y.load, func(b *thing) bool { return b.leftOut })...)
	}
}

// toldOfWay tells of what has made way.
func (p *pass) toldOfWay() (told diagnostic.List) {
	var moved, gone []string
	for _, t := range p.madeWay {
		if t.leftOut {
			gone = append(gone, t.ID)
		} else {
			moved = append(moved, t.ID)
		}
	}
	if len(moved) > 0 {
		told = append(told, diagnostic.New(diagnostic.Note, "%s had to move, to make way", strings.Join(moved, ", ")))
	}
	if len(gone) > 0 {
		told = append(told, diagnostic.New(diagnostic.Note, "%s of the furnishing had to go, to make way", strings.Join(gone, ", ")).Try("undo, and make the room larger or name another place"))
	}
	return told
}
