package layout

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/plan"
	"setpiece/layout/internal/cost"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// wantsWall reports whether a thing on the floor of a room belongs with its back to a wall.
func (t *thing) wantsWall() bool {
	wants := t.Has(concept.Wall)
	for _, l := range t.links {
		switch {
		case l.is(scenegraph.Against) && l.target == nil, l.is(scenegraph.In) && l.Place == scenegraph.TargetWall:
			return !t.Has(concept.DrawnUp) || t.find(scenegraph.Facing) == nil
		case l.implied:
		case l.is(scenegraph.CenterAligned) && l.Place == scenegraph.TargetRoom,
			l.is(scenegraph.Far) && l.target == nil,
			l.is(scenegraph.Around, scenegraph.Rotation):
			wants = false
		case l.is(scenegraph.Front, scenegraph.Behind) && l.target != nil && !l.target.Fixed && !t.Has(concept.Viewing):
			wants = false
		case l.is(scenegraph.Under) && l.target != nil && l.target.Fixed && l.target.heldBy(scenegraph.TargetWall):
			return true
		}
	}
	return wants || slices.ContainsFunc(t.backlinks, func(l *link) bool {
		a := l.subject
		return !l.implied && l.is(scenegraph.Above) && a.Fixed && (a.support == nil || a.heldBy(scenegraph.TargetWall) || a.Has(concept.Opening))
	})
}

// cutAway says how much each wall is lost to the hero picture.
var cutAway = map[scene.Wall]float64{scene.BackWall: 0, scene.LeftWall: 0.15, scene.RightWall: 0.6, scene.FrontWall: 0.9}

// belonging returns how unusual a place in a room is for the judged thing.
func (j *judge) belonging(s spot, rect plan.Rect) float64 {
	const (
		// How much of a wall's loss counts: for what is mounted, and for what stands, by its height.
		mounted, least, perMetre, most = 2, 0.6, 1.3, 2.5
		apart                          = 1.2 // metres of wall that are wanted between openings
	)
	t := j.t
	switch {
	case j.floor.host != nil:
		return 0
	case !j.Indoors():
		return j.pay(cost.Trespass, j.trespass(rect), nil)
	}
	sum := j.pay(cost.Variety, j.liking(s.at), nil)
	for _, way := range j.ways {
		sum += j.pay(cost.Swing, way.intrusion(rect, s.z, s.z+t.height()), nil)
	}
	switch {
	case s.wall != "" && t.Fixed:
		sum += j.pay(cost.CutAway, mounted*cutAway[s.wall.Side()], nil)
	case s.wall != "":
		sum += j.pay(cost.CutAway, cutAway[s.wall.Side()]*min(most, least+perMetre*t.height()), nil)
	case j.backed:
		sum += j.pay(cost.OffWall, 1, nil)
	case !t.Fixed && !t.Has(concept.Middle) && len(j.pulls) == 0:
		sum += j.pay(cost.Adrift, 1, nil)
	}
	if j.opens(t) {
		for _, b := range list.Keep(j.bystanders, j.opens) {
			sum += j.pay(cost.CloseOpenings, max(0, 1-rect.Gap(b.Rect)/apart), b)
		}
	} else if !t.Fixed && !t.kind.Covering() {
		sum += j.pay(cost.Pinch, j.pinches(rect), nil)
	}
	return sum
}

// liking returns how little this pass likes a point for the judged thing: a wave across the room, which is what makes passes differ.
func (j *judge) liking(at r2.Point) float64 {
	const (
		waveNumber         = 1.3 // radians a metre
		growth, lastGrowth = 0.24, 10
	)
	wave := math.Sin(waveNumber*at.Dot(plan.Front(2*math.Pi*j.chance(j.t, chanceOfWave))) + 2*math.Pi*j.chance(j.t, chanceOfPhase))
	return (1 + growth*float64(min(j.number, lastGrowth))) * (1 + wave)
}

// pinches counts the gaps to a wall that waste floor but are too narrow to walk through.
func (j *judge) pinches(rect plan.Rect) (n float64) {
	const closed, passable = 0.06, 0.3 // metres
	room := j.ground.region
	for _, side := range [...]r2.Point{room.Right, room.Front()} {
		if gap := room.Reach(side) - math.Abs(rect.Center.Sub(room.Center).Dot(side)) - rect.Reach(side); gap > closed && gap < passable {
			n++
		}
	}
	return n
}
