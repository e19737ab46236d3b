package layout

import (
	"math"
	"slices"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/list"
	"setpiece/internal/base/suggest"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/cost"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// An Explanation says why one copy stands where it does.
type Explanation struct {
	ID string `json:"id"`
	// Stated are the graph's relations that bear on it, and Habits those that people leave unsaid.
	Stated []Reason `json:"stated"`
	Habits []Reason `json:"habits"`
	// Costs is what its place costs among the others as they stand, the dearest first. The solver
	// takes the cheapest place that holds on the exact meshes.
	Costs []Cost `json:"costs"`
}

// A Reason is a relation, and whether it holds.
type Reason struct {
	Relation string `json:"relation"`
	Met      bool   `json:"met"`
}

// A Cost is what one named term adds to a place.
type Cost struct {
	Term   string  `json:"term"`
	Cause  string  `json:"cause,omitempty"` // a copy or a relation
	Cost   float64 `json:"cost"`
	Weight float64 `json:"weight"`
	Reason string  `json:"reason"`
}

// Explain weighs the place of one copy of a scene, whose objects have their meshes, as [Solve] would.
func Explain(g *scenegraph.Graph, s *scene.Scene, id string) (*Explanation, error) {
	models, ids := map[string]*assets.Model{}, []string{}
	for _, o := range s.Objects {
		models[o.Object], ids = &assets.Model{Mesh: o.Mesh}, append(ids, o.ID)
	}
	pr, err := problemOf(id, g, models, Options{Seed: s.Seed, From: s})
	if err != nil {
		return nil, err
	}
	p := pr.newPass(0, slices.Repeat([]float64{1}, len(pr.Kinds)), 1)
	order := p.order()
	p.chooseSides()
	p.reserveRoom(order)
	p.restore(order)
	i := slices.IndexFunc(p.things, func(t *thing) bool { return t.ID == id && p.past.before[id] != nil })
	if i < 0 {
		return nil, fault.Inputf("explain: no copy %q; %s", id, suggest.Remedy(id, ids))
	}
	t := p.things[i]
	if !t.Placed() {
		p.pin(t, p.past.before[id].Pose)
	}
	e := &Explanation{ID: id, Stated: []Reason{}, Habits: []Reason{}}
	for _, l := range t.concerns() {
		if reason := (Reason{l.String(), p.met(l)}); l.implied {
			e.Habits = append(e.Habits, reason)
		} else {
			e.Stated = append(e.Stated, reason)
		}
	}
	e.Costs = p.costsOf(t)
	return e, nil
}

// costsOf takes a placed thing away with what it carries, and appraises the spot that it had.
func (p *pass) costsOf(t *thing) []Cost {
	const flush = 2 * skirting // to a wall
	s := spot{at: t.Rect.Center, z: t.Box.Min.Z, yaw: plan.YawToward(t.Front), level: t.level}
	if t.Fixed {
		s.level = p.ground
	}
	if p.Indoors() && s.level.host == nil && p.world.WallGap(t.Item, p.world.WallOf(t.Item)) < flush {
		s.wall = p.world.WallOf(t.Item)
	}
	t.stance = stanceOf(t.Form, t.Body.Pose.Rotation.Then(geom.Yaw(-s.yaw)))
	for _, it := range append(t.Pile(), t.Item) {
		p.world.Remove(it)
	}
	j := p.newJudge(t, s.level)
	j.ledger = new(cost.Ledger)
	j.appraise([]spot{s})

	costs := []Cost{}
	for _, entry := range list.SortedBy(j.ledger.Entries, func(e cost.Entry) float64 { return -e.Cost }) {
		c := Cost{Term: entry.Name, Cost: math.Round(100*entry.Cost) / 100, Weight: entry.Weight, Reason: entry.Reason}
		if entry.Cause != nil {
			c.Cause = entry.Cause.String()
		}
		if pulls := slices.ContainsFunc(j.pulls, func(pl pull) bool { return pl.term == entry.Term }); pulls || c.Cost > 0 {
			costs = append(costs, c)
		}
	}
	return costs
}
