package layout

import (
	"slices"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/layout/internal/floorplan"
)

// floorWithout returns the plan of all that is placed, but for one thing, which may be nil.
func (p *pass) floorWithout(t *thing) *floorplan.Floor {
	floor := p.newFloor()
	for _, b := range p.things {
		if b != t && b.Placed() && (b.Floored() || b.Fixed) {
			floor.Avoid(p.shapesOf(b, nil))
		}
	}
	return floor
}

// cutsWalkway reports whether a posed thing would leave itself, a door or another thing without a walkway.
func (p *pass) cutsWalkway(t *thing) bool {
	return p.Indoors() && t.bulky() && !p.floorWithout(t).LeavesWay(floorplan.Block{Shapes: p.shapesOf(t, nil)})
}

// obstructs reports whether a posed thing is one that narrows a walkway.
func (t *thing) obstructs() bool {
	return !t.Fixed && (t.host() == nil || t.host().Covers()) && t.InTheWay() && t.Box.Max.Z >= measure.StepOver
}

// bulky reports whether it is also too large to be stepped round or picked up, as a cat or a guitar is not.
func (t *thing) bulky() bool {
	const least = 0.35 // square metres
	return t.obstructs() && (t.Has(concept.Furniture) || t.Rect.Area() > least)
}

// errandsMissed counts the doors and the things of a room that no walkway reaches.
func (p *pass) errandsMissed() int {
	if !p.Indoors() {
		return 0
	}
	return p.floorWithout(nil).Missed()
}

// hindrances counts the doors that a revision has blocked, and the walkways that it has cut.
func (p *pass) hindrances() int {
	placed := list.Keep(p.sequence, func(t *thing) bool { return t.Placed() && t.obstructs() })
	n := len(list.Keep(placed, p.blocksDoor))
	if slices.ContainsFunc(placed, (*thing).bulky) {
		n += max(0, p.errandsMissed()-p.hindered)
	}
	return n
}
