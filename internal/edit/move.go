package edit

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/spatial/plan"
	"setpiece/layout"
	"setpiece/operation"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// Lengths of moves, in metres.
const (
	shortestStep, longestStep = 0.1, 0.5 // between them, a step is half the thing's extent
	farthestMove              = 1000     // keeps a position within what a graph can pin
	noticed                   = 0.02     // by which a move may miss without a word
)

// gapClosed is the share of the gap to a target that one step toward it closes.
const gapClosed = 0.6

func vector(v [3]float64) r3.Vector { return r3.Vector{X: v[0], Y: v[1], Z: v[2]} }

func (e *Editor) step(id string) float64 {
	return min(longestStep, max(shortestStep, e.Scene.Object(id).Bounds().Extent()/2))
}

func (e *Editor) move(ctx context.Context, copies []string, op operation.Move) error {
	by := vector(op.By).Add(vector(op.Steps).Mul(e.step(copies[0])))
	if by == (r3.Vector{}) {
		return fault.Inputf("it is a move by nothing; give a distance")
	}
	if op.By == [3]float64{} { // A vague move stops at a wall, or at the edge of what bears it.
		for _, id := range copies {
			if short := e.within(id, by); short.Norm() > noticed {
				by = short
			} else if len(copies) == 1 {
				return fault.Inputf("%s is at the edge already, and can go no farther that way; name a place or a distance", id)
			}
		}
	}
	return e.shift(ctx, copies, shifting{vague: op.By == [3]float64{}}, func(id string) layout.Change { return layout.Change{ID: id, Move: by} })
}

// within returns as much of a move as keeps a copy over what it stands on, or in the room.
func (e *Editor) within(id string, move r3.Vector) r3.Vector {
	box := e.Scene.Object(id).Bounds()
	if below := e.Scene.Object(e.support(id)); below != nil {
		limit := below.Bounds().Union(box)
		limit.Min.Z, limit.Max.Z = math.Inf(-1), math.Inf(1)
		return confined(box, move, limit)
	}
	if room := e.about(id).Room(); room != nil {
		return confined(box, move, room.Inside().Union(box))
	}
	return move
}

// confined returns the move nearest to another that leaves a box inside a limit.
func confined(box geom.Box, move r3.Vector, limit geom.Box) r3.Vector {
	least, most := limit.Min.Sub(box.Min), limit.Max.Sub(box.Max)
	return r3.Vector{X: max(least.X, min(most.X, move.X)), Y: max(least.Y, min(most.Y, move.Y)), Z: max(least.Z, min(most.Z, move.Z))}
}

func (e *Editor) approach(ctx context.Context, copies []string, op operation.Approach) error {
	targets, err := e.aims(op.Target, copies)
	if err != nil {
		return err
	}
	if len(targets) == 0 && len(copies) == 1 {
		if targets = []string{e.leader(copies[0])}; targets[0] == "" {
			return fault.Inputf(`it does not say toward or away from what; say it as in "closer to the table"`)
		}
	}
	before := e.clone()
	var middle r2.Point
	for _, id := range copies {
		middle = middle.Add(e.outline(id, id).Center.Mul(1 / float64(len(copies))))
	}
	err = e.shift(ctx, copies, shifting{vague: op.Metres == 0}, func(id string) layout.Change {
		own := e.outline(id, id)
		goal, gap, share := middle, own.Gap(e.outline(e.nearest(id, without(copies, []string{id})), id))/2, 0.5
		if len(targets) > 0 {
			other := e.outline(e.nearest(id, targets), id)
			if goal, gap, share = other.Center, own.Gap(other), 1; other.Holds(own.Center) {
				gap = goal.Sub(own.Center).Norm()
			}
		}
		way, steps := goal.Sub(own.Center).Normalize(), cmp.Or(op.Steps, 1)
		metres := cmp.Or(share*op.Metres, min(1-noticed, gapClosed*steps)*max(gap, noticed))
		if op.Away {
			metres = -cmp.Or(share*op.Metres, share*steps*e.step(id))
		}
		if op.Metres == 0 && !op.Away && gap < noticed {
			e.note(diagnostic.New(diagnostic.Note, "%s is as close as it can be already", id))
			return layout.Change{ID: id}
		}
		move := plan.Lift(way.Mul(metres), 0)
		if short := e.within(id, move); op.Metres == 0 && short.Norm() > noticed {
			move = short
		}
		return layout.Change{ID: id, Move: move}
	})
	if err == nil && op.Away && op.Metres == 0 && op.Steps >= 1 && len(copies) == 1 {
		return e.retreat(ctx, before, copies[0], e.nearest(copies[0], targets))
	}
	return err
}

// retreat has a copy find another place, far from a target, if backing off from it has gained next to nothing.
func (e *Editor) retreat(ctx context.Context, before *Editor, id, from string) error {
	gained := func(after *Editor) bool {
		return after.outline(id, id).Gap(after.outline(from, id))-before.outline(id, id).Gap(before.outline(from, id)) >= before.step(id)/2
	}
	if e.Scene.Object(from) == nil || from == id || before.bearer(id) != "" || e.Scene.Object(id).Fixed || gained(e) {
		return nil
	}
	again := before.clone()
	far := scenegraph.Relation{Subject: id, Type: scenegraph.Far, Target: from}
	if err := again.put(ctx, []string{id}, append(again.holds([]string{id}), far)); err != nil || !gained(again) {
		return err
	}
	*e = *again
	return nil
}

// aims returns the targets of a move or a turn.
func (e *Editor) aims(things operation.Things, copies []string) ([]string, error) {
	all, err := e.targets(things)
	targets := without(all, copies)
	switch {
	case err != nil:
		return nil, err
	case len(targets) == 0 && len(all) == 1:
		return nil, fault.Inputf("%s cannot be its own target; name another thing", all[0])
	case slices.Contains(targets, scenegraph.TargetGround), slices.Contains(targets, scenegraph.TargetCeiling):
		return nil, fault.Inputf("the floor and the ceiling lie in no direction; name a thing or a wall, or say up or down")
	case slices.Contains(targets, scenegraph.TargetWall) && !e.Graph.Indoors():
		return nil, fault.Inputf("the scene is in no room, so it has no wall; name a thing")
	}
	return targets, nil
}

// companion returns the copy that the graph puts a copy beside, or "".
func (e *Editor) companion(id string) string {
	for _, r := range e.Graph.Relations {
		kind := relation.Of(r.Type)
		beside := kind.Is(relation.Lateral) && !kind.Is(relation.Opposite) || r.Type == scenegraph.Under || r.Type == scenegraph.Above || r.Type == scenegraph.LeaningOn
		if beside && names(r.Subject, []string{id}) && e.Graph.Object(r.Target) != nil && !names(r.Target, []string{id}) {
			return e.nearest(id, e.copiesNamed(r.Target))
		}
	}
	return ""
}

// nearest returns the one of some targets that is nearest to a copy, or the copy if there are none.
func (e *Editor) nearest(id string, targets []string) string {
	if len(targets) == 0 {
		return id
	}
	at := e.outline(id, id).Center
	return slices.MinFunc(targets, func(a, b string) int {
		return cmp.Compare(e.outline(a, id).Center.Sub(at).Norm(), e.outline(b, id).Center.Sub(at).Norm())
	})
}

// outline returns the plan of a target. That of a wall or a feature is its point nearest to a copy, and that of
// a space or of the copy's room its middle.
func (e *Editor) outline(target, from string) plan.Rect {
	if o := e.Scene.Object(target); o != nil {
		return plan.Of(o.Bounds())
	}
	own, about := e.Scene.Object(from).Bounds().Center(), e.about(from)
	at := plan.Lift(about.Floor().Center, 0)
	if place, side, _ := strings.Cut(target, "#"); place == scenegraph.TargetWall {
		wall, reach := scene.Wall(side), float64(farthestMove)
		if room := about.Room(); room != nil {
			if side == "" {
				wall = e.nearestWall(from)
			}
			reach = wallGap(room, wall, geom.Box{Min: own, Max: own})
		}
		at = own.Sub(wall.Inward().Mul(reach))
	} else if feature := e.Scene.Site.Feature(target); feature != nil {
		at = plan.Lift(feature.Outline.Nearest(plan.Flat(own)), 0)
	} else if space := e.Graph.Space(target); space != nil {
		at = plan.Lift(geom.PolygonOf(space.Outline).Bounds().Center(), 0)
	}
	return plan.Of(geom.Box{Min: at, Max: at})
}

// wallGap returns how far a box is from one side of a room.
func wallGap(room *scene.Room, wall scene.Wall, box geom.Box) float64 {
	in, inside := wall.Inward(), room.Inside()
	return min(box.Min.Dot(in), box.Max.Dot(in)) - min(inside.Min.Dot(in), inside.Max.Dot(in))
}

// nearestWall returns the side of its room on which a copy has a wall nearest.
func (e *Editor) nearestWall(id string) scene.Wall {
	box, about := e.Scene.Object(id).Bounds(), e.about(id)
	return list.Cheapest(about.Walls(), func(w scene.Wall) float64 { return about.WallGap(box, plan.Of(box), w) }).Side()
}

// cross mirrors each copy in the plane through the middle of the target that has it most to one side.
func (e *Editor) cross(ctx context.Context, copies []string, op operation.Cross) error {
	targets, err := e.aims(op.Target, copies)
	if err != nil {
		return err
	}
	changes := map[string]layout.Change{}
	for _, id := range copies {
		o, target := e.Scene.Object(id), e.nearest(id, targets)
		if target == id {
			target = cmp.Or(e.leader(id), e.support(id))
		}
		around := plan.Of(e.Scene.Bounds())
		if t := e.Scene.Object(target); t != nil {
			half := sides(t).Mul(0.5)
			around = plan.Turned(geom.Box{Min: half.Mul(-1), Max: half}, plan.Flat(t.Bounds().Center()), t.Rotation.Heading())
		} else if feature := e.Scene.Site.Feature(target); feature != nil {
			edge := feature.Outline.Bounds()
			around = plan.Of(geom.Box{Min: plan.Lift(edge.Lo(), 0), Max: plan.Lift(edge.Hi(), 0)})
		} else if e.onFloor() {
			around = e.about(id).Floor()
		}
		offset := plan.Flat(o.Bounds().Center()).Sub(around.Center)
		ways := around.Sides()
		side := slices.MaxFunc(ways[:], func(a, b r2.Point) int {
			return cmp.Compare(offset.Dot(a)/around.Reach(a), offset.Dot(b)/around.Reach(b))
		})
		if target == e.support(id) && conceptOf(e.Scene.Object(e.base(id))).Has(concept.WorkedAt) { // Its sides are its left and right.
			side = around.Front().Ortho()
		}
		if math.Abs(offset.Dot(side)) < noticed {
			return fault.Inputf("%s is in the middle, and so on no side; say left, right, back or forward", id)
		}
		mirrored := func(v r2.Point) r2.Point { return v.Sub(side.Mul(2 * v.Dot(side))) }
		turn := plan.YawToward(mirrored(plan.Front(o.Rotation.Heading()))) - o.Rotation.Heading()
		changes[id] = layout.Change{ID: id, Move: plan.Lift(mirrored(offset).Sub(offset), 0), Turn: math.Remainder(turn, 2*math.Pi)}
	}
	return e.shift(ctx, copies, shifting{vague: true}, func(id string) layout.Change { return changes[id] })
}

func (e *Editor) turn(ctx context.Context, copies []string, op operation.Turn) error {
	if !op.Square && op.Degrees == 0 {
		return fault.Inputf("it is a turn by nothing; give an angle")
	}
	return e.shift(ctx, copies, shifting{}, func(id string) layout.Change {
		if op.Square {
			return layout.Change{ID: id, Turn: -math.Remainder(e.Scene.Object(id).Rotation.Heading(), math.Pi/2)}
		}
		return layout.Change{ID: id, Turn: math.Mod(op.Degrees, 360) * math.Pi / 180}
	})
}

func (e *Editor) face(ctx context.Context, copies []string, op operation.Face) error {
	targets, err := e.aims(op.Target, copies)
	if err != nil {
		return err
	}
	var relations []scenegraph.Relation
	aim := map[string]string{}
	for _, id := range copies {
		if len(targets) > 0 {
			aim[id] = e.nearest(id, targets)
		} else if len(op.Target) > 0 { // each other
			aim[id] = e.nearest(id, without(copies, []string{id}))
		}
		if e.Scene.Object(aim[id]) != nil && !op.Away {
			relations = append(relations, scenegraph.Relation{Subject: id, Type: scenegraph.Facing, Target: aim[id]})
		}
	}
	return e.shift(ctx, copies, shifting{relations: relations}, func(id string) layout.Change {
		yaw := 0.0
		if aim[id] != "" {
			yaw = plan.YawToward(e.outline(aim[id], id).Center.Sub(e.outline(id, id).Center))
		}
		if op.Away {
			yaw += math.Pi
		}
		return layout.Change{ID: id, Turn: math.Remainder(yaw-e.Scene.Object(id).Rotation.Heading(), 2*math.Pi)}
	})
}
