// Package floorplan sets groups down on a floor, from the large to the small, by their outlines alone.
// It keeps aisles clear, and leaves the last word on every pose to the exact contact of package layout.
package floorplan

import (
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/geom"
	"setpiece/internal/spatial/plan"
)

// A Kind says what a shape keeps others from doing.
type Kind int

// The kinds.
const (
	Solid    Kind = iota
	Slight        // is solid, but too flat to be in anyone's way: a picture, or litter
	Covering      // lies under solids, and not over another covering
	Walk          // is floor that solids keep off
	Sight         // is space that even what is slight keeps out of: before a door, a window or a picture
	Masonry       // is a wall that nothing may be set into
)

// A Shape is an upright box.
type Shape struct {
	Rect        plan.Rect
	Bottom, Top float64
	Kind        Kind
	// Reach is how near a walkway must come to it, or zero.
	Reach float64
	// Round is set if it is the cylinder that has the longer side of its rectangle for a diameter.
	Round bool
}

func (s Shape) body() bool { return s.Kind <= Covering }

// Clashes reports whether two shapes cannot both be where they are.
func (s Shape) Clashes(o Shape) bool {
	const graze = 0.001 // metres
	a, b := min(s.Kind, o.Kind), max(s.Kind, o.Kind)
	rival := b <= Slight || a == Covering && b == Covering || a == Solid && b == Walk || a <= Slight && b >= Sight
	return rival && s.Bottom < o.Top && o.Bottom < s.Top && s.gap(o) < -graze
}

func (s Shape) gap(o Shape) float64 {
	if s.Round && o.Round {
		return s.Rect.Center.Sub(o.Rect.Center).Norm() - max(s.Rect.Half.X, s.Rect.Half.Y) - max(o.Rect.Half.X, o.Rect.Half.Y)
	}
	return s.Rect.Gap(o.Rect)
}

// An Item is one thing of a block, by the caller's number for it.
type Item struct {
	Number int
	Pose   geom.Pose
}

// A Block is some things that are set down as one. In its own frame it faces −Y and has its back at y = 0.
type Block struct {
	Items  []Item
	Shapes []Shape
	// Required is set if any of its things was asked for, and Focal if it takes the middle of its wall.
	Required, Focal bool
	// Spare is set for a unit of a run that has one of its kind already.
	Spare bool
	// Entrance is set for a door.
	Entrance bool
}

// Moved returns the block turned about the origin and then moved.
func (b Block) Moved(to r2.Point, yaw float64) Block {
	frame := plan.Rect{Center: to, Right: plan.Front(yaw).Ortho()}
	move := geom.Pose{Position: plan.Lift(to, 0), Rotation: geom.Yaw(yaw)}
	b.Items, b.Shapes = slices.Clone(b.Items), slices.Clone(b.Shapes)
	for i := range b.Items {
		b.Items[i].Pose = b.Items[i].Pose.Then(move)
	}
	for i := range b.Shapes {
		b.Shapes[i] = b.Shapes[i].In(frame)
	}
	return b
}

// In returns a shape that is given in a frame, in the world.
func (s Shape) In(frame plan.Rect) Shape {
	s.Rect.Center = frame.World(s.Rect.Center)
	s.Rect.Right = frame.Right.Mul(s.Rect.Right.X).Add(frame.Right.Ortho().Mul(s.Rect.Right.Y))
	return s
}

// bounds returns the outline of the block's things. A covering counts only if there is nothing else.
func (b Block) bounds() r2.Rect { return b.outline(b.lightest()) }

// lightest returns the first kind that the block has: Solid, Slight or Covering.
func (b Block) lightest() Kind {
	return slices.MinFunc(b.Shapes, func(s, t Shape) int { return int(s.Kind - t.Kind) }).Kind
}

func (b Block) outline(upTo Kind) r2.Rect {
	r := r2.EmptyRect()
	for _, s := range b.Shapes {
		if s.Kind <= max(Slight, upTo) {
			for _, corner := range s.Rect.Corners() {
				r = r.AddPoint(corner)
			}
		}
	}
	return r
}

func (b Block) width() float64 { return b.bounds().Size().X }

// Centred returns the block with its middle at x = 0 and, unless it is against a wall, its back at y = 0.
func (b Block) Centred(atWall bool) Block {
	r := b.bounds()
	to := r2.Point{X: -r.Center().X, Y: -r.Y.Hi}
	if atWall {
		to.Y = 0
	}
	return b.Moved(to, 0)
}

// AboutMiddle returns the block with its middle at the origin.
func (b Block) AboutMiddle() Block { return b.Moved(b.bounds().Center().Mul(-1), 0) }

// withAisle returns the block with some floor kept clear before it, or all round.
func (b Block) withAisle(width float64, allRound bool) Block {
	r := b.bounds()
	free := plan.Rect{Center: r.Center(), Half: r.Size().Mul(0.5), Right: r2.Point{X: 1}}
	if allRound {
		free = free.Grow(width)
	} else {
		free = free.Beyond(free.Front(), width)
	}
	if width > 0 && b.lightest() == Solid {
		b.Shapes = append(slices.Clip(b.Shapes), Shape{Rect: free, Top: bodyHeight, Kind: Walk})
	}
	return b
}

// Area returns the floor that the solids of some blocks cover.
func Area(blocks []Block) (area float64) {
	for _, s := range Join(blocks...).Shapes {
		if s.Kind == Solid {
			area += s.Rect.Area()
		}
	}
	return area
}

// Join returns some blocks, each where it is, as one.
func Join(blocks ...Block) (all Block) {
	for _, b := range blocks {
		all.Items, all.Shapes = append(all.Items, b.Items...), append(all.Shapes, b.Shapes...)
		all.Required, all.Focal = all.Required || b.Required, all.Focal || b.Focal
	}
	return all
}

// Line returns some blocks side by side, with their backs in line.
func Line(blocks []Block) Block {
	if len(blocks) == 1 {
		return blocks[0]
	}
	placed, x := make([]Block, len(blocks)), 0.0
	for i, b := range blocks {
		placed[i] = b.Moved(r2.Point{X: x + b.width()/2}, 0)
		x += b.width() + seam
	}
	return Join(placed...).Centred(true)
}
