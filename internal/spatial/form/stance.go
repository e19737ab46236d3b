package form

import (
	"math"
	"slices"

	"github.com/golang/geo/r2"
	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/spatial/plan"
	"setpiece/physics"
)

// footing is how a form meets level ground.
type footing struct {
	rest     geom.Rotation
	stands   bool
	overhang float64
}

const (
	// A model that tips by less than leastTip is left upright: its maker meant it to be.
	leastTip = 1.0 * math.Pi / 180
	// One that tips by more than mostTip has fallen over, and is left upright too.
	mostTip = 14 * math.Pi / 180
)

// feet returns the outline of where the upright form meets level ground.
func (f *Form) feet() plan.Hull {
	var feet []r2.Point
	for _, c := range physics.Contacts(f.onGround(geom.Rotation{W: 1}), physics.Ground(), 2*physics.Slop) {
		feet = append(feet, plan.Flat(c.Point))
	}
	return plan.HullOf(feet)
}

func (f *Form) findFooting() footing {
	body := f.onGround(geom.Rotation{W: 1})
	out := footing{rest: geom.Rotation{W: 1}, overhang: f.feet().Distance(plan.Flat(body.Center()))}
	var pose geom.Pose
	pose, out.stands = physics.Settle(body, []physics.Body{physics.Ground()}, mostTip)
	if out.stands {
		if up := pose.Rotation.Up(); up.Z < math.Cos(leastTip) {
			out.rest = geom.Align(r3.Vector{Z: 1}, geom.Yaw(-pose.Rotation.Heading()).Apply(up))
		}
	}
	return out
}

func (f *Form) onGround(turn geom.Rotation) physics.Body {
	body := physics.Body{Shape: f.Shape, Pose: geom.Pose{Rotation: turn}}
	return body.Shift(r3.Vector{Z: body.Reach(r3.Vector{Z: -1}) + physics.Skin})
}

// Upright returns the slight turn with which the form rests the right way up: a hammer that
// was modelled level lets its handle down to the ground.
func (f *Form) Upright() geom.Rotation { return f.footing().rest }

// Stands reports whether the form stays up by itself. A bicycle or a hen does not, as a rigid
// shell, but is meant to.
func (f *Form) Stands() bool { return f.footing().stands }

// Overhang returns how far outside its feet the centre of mass lies when the form is upright.
func (f *Form) Overhang() float64 { return f.footing().overhang }

var quarterTurns = struct{ ontoBack, ontoSide geom.Rotation }{
	geom.AxisAngle(r3.Vector{X: 1}, -math.Pi/2), geom.AxisAngle(r3.Vector{Y: 1}, math.Pi/2),
}

// Lying returns the turn that lays the form on its broadest side.
func (f *Form) Lying() geom.Rotation {
	switch size := f.Box.Size(); {
	case size.Z <= min(size.X, size.Y):
		return f.Upright()
	case size.X < 1.15*size.Y: // round things lie across the view
		return quarterTurns.ontoSide
	default:
		return quarterTurns.ontoBack
	}
}

// UpsideDown returns the turn that stands the form on its head, still facing front.
func UpsideDown() geom.Rotation { return geom.AxisAngle(r3.Vector{Y: 1}, math.Pi) }

// OnEnd returns the turn that makes the form's longest side vertical and its thinnest run from
// front to back. Something that lay flat shows its top, and has its heavy end down.
func (f *Form) OnEnd() geom.Rotation {
	size := f.Box.Size()
	turn := geom.Rotation{W: 1}
	if size.Z < max(size.X, size.Y) {
		long := r3.Vector{Y: 1}
		if size.X > size.Y {
			long = r3.Vector{X: 1}
		}
		if f.body().Center().Sub(f.Box.Center()).Dot(long) > 0.02*f.Box.Extent() {
			long = long.Mul(-1)
		}
		turn = geom.Yaw(math.Pi/2 - math.Atan2(long.Y, long.X)).Then(quarterTurns.ontoBack.Inverse())
	}
	return f.Broadside(turn)
}

// Slender reports whether the form is far longer one way than any other, as a spoon or a flower is.
func (f *Form) Slender() bool {
	size := f.Box.Size()
	sides := []float64{size.X, size.Y, size.Z}
	slices.Sort(sides)
	return sides[2] > 2.2*sides[1]
}

// Broadside adds to a turn the quarter turn, if any, that shows the form's broad side to the front.
func (f *Form) Broadside(turn geom.Rotation) geom.Rotation {
	if size := f.Turned(turn).Size(); size.Y > 1.2*size.X {
		return turn.Then(geom.Yaw(-math.Pi / 2))
	}
	return turn
}

// Turned returns the box around the form after a turn. Upright, that is its core.
func (f *Form) Turned(turn geom.Rotation) geom.Box {
	if turn == (geom.Rotation{W: 1}) {
		return f.Core
	}
	return physics.Body{Shape: f.Shape, Pose: geom.Pose{Rotation: turn}}.Bounds()
}
