package layout

import (
	"context"
	"math"
	"slices"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/layout/internal/brief"
	"setpiece/layout/internal/cost"
)

// The budget of a search. It counts tries and never seconds, so that a seed gives one result.
const (
	mostPasses = 20
	// roomPasses are made of every room, to choose the one that is most comfortable.
	roomPasses = 5
	// mostPlacings bounds passes × things, and mostTries the spots tried on the exact meshes.
	mostPlacings = 700
	mostTries    = 3000
	// sketchesPerTry spots can be appraised by their rectangles for the cost of one try.
	sketchesPerTry = 100
	// patience is how many passes fail before a size is changed.
	patience = 2
)

// How a room whose size is not given may grow between passes.
const (
	growthStep = 1.08
	// mostGrowth bounds growing for the sake of relations. A room grows on while things are left out of it.
	mostGrowth = 1.25
)

// search makes passes until one is good enough or the budget is spent, and returns the best.
func (pr *problem) search(ctx context.Context) (*pass, error) {
	factors, growth := slices.Repeat([]float64{1}, len(pr.Kinds)), 1.0
	if pr.Method == Paper || pr.without(Pool) {
		p := pr.newPass(0, factors, growth)
		return p, p.byBoxes(ctx)
	}
	least, most, budget := pr.budget()
	growth = pr.planRoom(factors)
	planned := growth
	var best *pass
	for number, tries := 0, 0; number < most; number++ {
		p := pr.newPass(number, factors, growth)
		if err := p.run(ctx, budget-tries); err != nil {
			return nil, err
		}
		if number == 0 && p.hemmedIn() {
			var err error
			if p, err = p.orYielding(ctx, budget); err != nil {
				return nil, err
			}
		}
		tries += p.mover.Tries
		p.discomfort += cost.Growth.Of(math.Log(growth / planned))
		if best == nil || p.verdict() < best.verdict() {
			best = p
		}
		full := p.stranded > 0
		spent := tries > budget && (!full || tries > 3*budget)
		if best.sound() && number+1 >= least || spent || full && pr.past != nil { // a revised room is as full on every pass
			break
		}
		stuck := !best.sound() && number >= patience && number%2 == 0
		if pr.roomMayGrow() && (full || stuck && p.cramped() && growth < planned*mostGrowth) {
			growth *= growthStep
		}
		if best.sound() || number+1 < patience && most != patience || full && pr.roomMayGrow() {
			continue
		}
		if !p.resize(factors) && !pr.Indoors() && number >= 3*patience {
			break
		}
	}
	best, err := best.givingBack(ctx, budget)
	if err != nil {
		return nil, err
	}
	return best, best.furnish(ctx, best.sequence)
}

// budget returns the least and the most passes to make, and the tries that they may spend together.
func (pr *problem) budget() (least, most, tries int) {
	most = min(mostPasses, max(patience, mostPlacings/max(1, pr.Asked)))
	switch {
	case len(pr.Ablate) > 0:
		return 1, 1, mostTries
	case pr.Graph.OnLand():
		return 1, patience, mostTries
	case pr.past != nil: // with nearly everything in place, there is less to try
		return 1, min(most, 4*patience), mostTries / 4
	case len(pr.Graph.Groups) > 0 && !slices.ContainsFunc(pr.Kinds, func(k *brief.Kind) bool { return k.Group == "" && !k.Optional && k.Pose == nil }):
		return 1, max(most, allApart+1), mostTries
	case slices.ContainsFunc(pr.Kinds, func(k *brief.Kind) bool { return k.Optional && k.Group != "" }):
		return tiedApart, max(most, allApart+1), mostTries
	case pr.Indoors():
		return min(most, roomPasses), most, mostTries
	}
	return 1, most, mostTries
}

// run places every thing, and backs up where it must for as long as it has tries left.
func (p *pass) run(ctx context.Context, tries int) error {
	order := p.order()
	p.chooseSides()
	p.reserveRoom(order)
	if p.past != nil {
		order = p.restore(order)
		if p.MakeWay && len(order) > 0 {
			p.hindered = p.errandsMissed()
		}
	} else {
		order = list.Keep(order, func(t *thing) bool { return t.twin == nil })
		if !p.Graph.OnLand() {
			p.allotGround(order)
		}
	}
	p.sequence = order
	tries = min(tries, mostTries/4)
	if p.Graph.OnLand() {
		if err := p.runLand(ctx, order, tries); err != nil {
			return err
		}
	} else if p.yielding {
		if err := p.runYielding(ctx, order); err != nil {
			return err
		}
	} else if len(p.Graph.Groups) > 0 && p.past == nil {
		if err := p.runGroups(ctx, order, tries); err != nil {
			return err
		}
	} else {
		if err := p.placeAll(ctx, list.Keep(order, func(t *thing) bool { return !t.kind.Optional || p.past != nil })); err != nil {
			return err
		}
		if p.number > 0 { // starting over often suffices, and looks better
			p.mend(ctx, order, tries)
		}
	}
	if p.past == nil {
		p.duplicate()
	}
	p.review()
	return ctx.Err()
}

func (p *pass) placeAll(ctx context.Context, things []*thing) error {
	for _, t := range things {
		if err := ctx.Err(); err != nil {
			return err
		}
		if !p.carry(t) {
			p.place(t)
		}
	}
	return nil
}

// failing returns the stated links that do not hold, among things that are placed and may be moved.
func (p *pass) failing() []*link {
	return list.Keep(p.links, func(l *link) bool {
		kept := l.subject.kept && (l.target == nil || l.target.kept)
		return !l.implied && !kept && (!l.subject.kind.Optional || p.past != nil) && l.live(nil) && !p.met(l)
	})
}

// review notes the relations that the pass left unmet, and how well its room works.
func (p *pass) review() {
	p.unmet = p.failing()
	for _, t := range p.things {
		if p.discomfort += t.cost; t.Placed() && !t.kind.Optional && !t.kept && len(t.On) > 0 && t.few() && p.upsets(t, p.world.Footing(t.Item)) {
			p.toppling, p.careful = p.toppling+1, true
		}
	}
	for _, factor := range p.factors {
		p.discomfort += cost.Resizing.Of(math.Abs(math.Log(factor)))
	}
	if p.Indoors() {
		survey := p.world.Survey(items(list.Keep(p.things, (*thing).Placed)))
		p.discomfort += cost.CutOff.Of(1-survey.Connected) + cost.Unusable.Of(float64(len(survey.Problems)))
		blocked := len(list.Keep(survey.Problems, func(f measure.Fault) bool {
			return slices.ContainsFunc(p.things, func(door *thing) bool { return door.ID == f.Other && door.Has(concept.Passage) })
		}))
		if p.past == nil {
			p.spoilt += max(blocked, survey.Barred)
		} else if p.MakeWay {
			p.discomfort += cost.Walkway.Of(float64(survey.Barred + p.hindrances()))
		}
	}
	p.spoilt += len(p.brokenRows())
}

func (p *pass) sound() bool { return p.stranded+p.toppling+p.spoilt == 0 && len(p.unmet) == 0 }

// cramped reports whether more floor might have helped.
func (p *pass) cramped() bool {
	return p.spoilt > 0 || slices.ContainsFunc(p.unmet, func(l *link) bool { return l.subject.host() == nil })
}

// verdict orders passes: by things without a place to stay, then unmet relations and other shortfalls, then comfort.
func (p *pass) verdict() float64 {
	const usual = 100 // a discomfort that counts as half of an unmet relation
	return float64(p.flaws()) + p.discomfort/(p.discomfort+usual)
}

// flaws counts what is wrong with a pass, in unmet relations.
func (p *pass) flaws() int {
	const worst = 10_000
	return worst*(p.stranded+p.toppling) + len(p.unmet) + p.spoilt
}
