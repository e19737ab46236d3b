package operation

import "setpiece/scenegraph"

// An Operation is one change to a scene. It is one of the struct types of this package.
type Operation interface {
	// Op returns the operation's name in JSON.
	Op() string
}

// A List is operations in the order in which they are carried out. Throughout it, an id means the
// copy that had it at the start, or when it was added, however copies are numbered since.
type List []Operation

// Add brings in new objects. One that is only named, and is like an object of the scene, gets that
// one's model and its kind of place.
type Add struct {
	Objects   []scenegraph.Object `json:"objects" jsonschema_description:"As in a graph, with ids that the scene does not have."`
	Relations []Relation          `json:"relations,omitempty" jsonschema_description:"Where they go."`
}

// Remove takes things out. What stood on them settles.
type Remove struct {
	Things Things `json:"things"`
}

// Replace puts another kind of thing in the place of some.
type Replace struct {
	Things Things            `json:"things"`
	With   scenegraph.Object `json:"with" jsonschema_description:"As in a graph. Its count is how many there are to be in all; without one, each thing gives way to one."`
}

// Copy adds more of each thing, in its kind of place.
type Copy struct {
	Things Things `json:"things"`
	Copies int    `json:"copies,omitempty" jsonschema_description:"How many of each; 1 if absent."`
}

// Relate places things afresh. The relations take the place of all that their subjects had.
type Relate struct {
	Relations []Relation `json:"relations"`
}

// Move shifts things together, by the sum of a distance and some steps.
type Move struct {
	Things Things     `json:"things"`
	By     [3]float64 `json:"by,omitzero" jsonschema_description:"Metres to the right, back and up. Only what is fixed moves up or down."`
	Steps  [3]float64 `json:"steps,omitzero" jsonschema_description:"The same in steps that suit the thing's size, of 0.1 to 0.5 m."`
}

// Approach moves each thing toward a target, or away from it.
type Approach struct {
	Things Things  `json:"things"`
	Target Things  `json:"target,omitempty" jsonschema_description:"May be wall, wall#left and the like, or room for its middle. Without one, the things close up or spread out."`
	Away   bool    `json:"away,omitempty"`
	Metres float64 `json:"metres,omitempty"`
	Steps  float64 `json:"steps,omitempty" jsonschema_description:"In place of metres: 0.5 is a bit, 1 is usual and 2 is a lot."`
}

// Cross takes things to the other side of a target.
type Cross struct {
	Things Things `json:"things"`
	Target Things `json:"target,omitempty" jsonschema_description:"May be room. Without one, it is what each thing stands on or beside."`
}

// Turn turns each thing where it stands.
type Turn struct {
	Things  Things  `json:"things"`
	Degrees float64 `json:"degrees,omitempty" jsonschema_description:"Anticlockwise, seen from above."`
	Square  bool    `json:"square,omitempty" jsonschema_description:"In place of degrees: to the nearest right angle."`
}

// Face turns each thing toward a target, or away from it.
type Face struct {
	Things Things `json:"things"`
	Target Things `json:"target,omitempty" jsonschema_description:"As for approach. Without one, it is the viewer."`
	Away   bool   `json:"away,omitempty"`
}

// Tip sets which way up things are.
type Tip struct {
	Things  Things             `json:"things"`
	Posture scenegraph.Posture `json:"posture"`
}

// Open opens a door, a drawer or a lid of each thing, as far as there is room. What is in a drawer goes with it.
type Open struct {
	Things Things  `json:"things"`
	Part   string  `json:"part,omitempty" jsonschema_description:"Such as top drawer, or all. Without one, it is what one opens to open the thing."`
	Share  float64 `json:"share,omitempty" jsonschema_description:"How far, up to 1, which is fully and the default."`
}

// Close shuts a door, a drawer or a lid of each thing.
type Close struct {
	Things Things `json:"things"`
	Part   string `json:"part,omitempty" jsonschema_description:"As for open. Without one, all are shut."`
}

// Act gives people or animals something else to do. What the action needs and the scene lacks is added.
type Act struct {
	Things    Things              `json:"things"`
	Action    string              `json:"action,omitempty" jsonschema_description:"As in a graph, such as sit, read or wave."`
	Stance    string              `json:"stance,omitempty" jsonschema_description:"As in a graph."`
	Objects   []scenegraph.Object `json:"objects,omitempty" jsonschema_description:"New things that it is done with."`
	Relations []Relation          `json:"relations,omitempty" jsonschema_description:"Where, and with what. Those with no subject are about the things. Without any, they stay where they are."`
}

// Resize gives each thing another size.
type Resize struct {
	Things Things `json:"things"`
	Sizing
}

// Paint gives things another colour or material.
type Paint struct {
	Things   Things  `json:"things"`
	Color    string  `json:"color,omitempty" jsonschema_description:"A name, or #rrggbb."`
	Material string  `json:"material,omitempty"`
	Like     Things  `json:"like,omitempty" jsonschema_description:"A thing whose colour they take."`
	Lighten  float64 `json:"lighten,omitempty" jsonschema_description:"From -1, which is black, to 1, which is white."`
}

// Remodel gives things another model of the same kind.
type Remodel struct {
	Things Things `json:"things"`
	Asset  string `json:"asset,omitempty" jsonschema_description:"The model, as in a graph. Without one, the next best is taken."`
}

// Swap gives each of two things the other's place.
type Swap struct {
	Things Things `json:"things"`
}

// Arrange lays copies of one thing together in some way.
type Arrange struct {
	Things      Things                 `json:"things"`
	Arrangement scenegraph.Arrangement `json:"arrangement"`
	Relations   []Relation             `json:"relations,omitempty" jsonschema_description:"Where, with no subject. Without any, they stay on what they stand on."`
}

// SetPose lets one thing go at a position and a heading, with all that it carries. It comes to rest on
// what is below, or as near as there is room. What hangs on a wall goes to the nearest one.
type SetPose struct {
	Things Things          `json:"things"`
	Pose   scenegraph.Pose `json:"pose"`
	Pin    bool            `json:"pin,omitempty" jsonschema_description:"Keeps it there when the graph is made again."`
	With   Things          `json:"with,omitempty" jsonschema_description:"Others that move and turn with it."`
	Near   bool            `json:"near,omitempty" jsonschema_description:"It is no shortfall if it has to step aside."`
}

// Pin keeps things where they are through a shuffle, and when the graph is made again.
type Pin struct {
	Things Things `json:"things"`
	Off    bool   `json:"off,omitempty" jsonschema_description:"Frees them instead."`
}

// Shuffle lays out some things, or one part of the scene, in another way. Each keeps what it carries,
// and doors, windows, what is pinned and all else stay. With no fields, it is the whole room.
type Shuffle struct {
	Things Things          `json:"things,omitempty" jsonschema_description:"They stay on or by what they are."`
	Space  string          `json:"space,omitempty" jsonschema_description:"In place of things: the id of a space or a feature."`
	Zone   scenegraph.Zone `json:"zone,omitempty" jsonschema_description:"A half or a quarter of the room or the space, such as back or front left."`
	Seed   uint64          `json:"seed,omitempty" jsonschema_description:"Chooses among the arrangements."`
}

// SetGround changes what the scene stands on; in a room, the floor, which loses any colour that it was given.
type SetGround struct {
	Ground scenegraph.Ground `json:"ground"`
	Space  string            `json:"space,omitempty" jsonschema_description:"On a floor, the id of one space. Without it, all change."`
}

// PaintRoom gives all the walls, the floor or both another colour. The floor keeps its pattern.
type PaintRoom struct {
	Walls    string `json:"walls,omitempty" jsonschema_description:"A colour's name, #rrggbb, darker or lighter."`
	Floor    string `json:"floor,omitempty" jsonschema_description:"As for walls."`
	Material string `json:"material,omitempty" jsonschema_description:"What the walls are to be faced with, such as brick."`
	Space    string `json:"space,omitempty" jsonschema_description:"On a floor, the id of one space. Without it, all change."`
}

// The colours of a [PaintRoom] that start from the one that is there.
const (
	Darker  = "darker"
	Lighter = "lighter"
)

// ResizeRoom moves the walls and the ceiling. What stands against or hangs on one goes with it, with
// what that carries and what belongs beside it.
type ResizeRoom struct {
	Sizing
}

// A Sizing says how a size changes. Sides are set, then multiplied, then added to.
type Sizing struct {
	To    Size `json:"to,omitzero" jsonschema_description:"Metres. One side of furniture or a room changes alone, and other things keep their shape."`
	Times Size `json:"times,omitzero" jsonschema_description:"Factors."`
	Plus  Size `json:"plus,omitzero" jsonschema_description:"Metres, which may be negative."`
}

// A Size has a number for some of a thing's own sides. Zero leaves a side unsaid.
type Size struct {
	Extent float64 `json:"extent,omitempty" jsonschema_description:"The longest side, with the others in proportion. A room keeps its height."`
	Length float64 `json:"length,omitempty" jsonschema_description:"The greater of width and depth."`
	Width  float64 `json:"width,omitempty"`
	Depth  float64 `json:"depth,omitempty"`
	Height float64 `json:"height,omitempty"`
	Area   float64 `json:"area,omitempty" jsonschema_description:"Width times depth, which keep their proportion."`
}

// Op returns "add".
func (Add) Op() string { return "add" }

// Op returns "remove".
func (Remove) Op() string { return "remove" }

// Op returns "replace".
func (Replace) Op() string { return "replace" }

// Op returns "copy".
func (Copy) Op() string { return "copy" }

// Op returns "relate".
func (Relate) Op() string { return "relate" }

// Op returns "move".
func (Move) Op() string { return "move" }

// Op returns "approach".
func (Approach) Op() string { return "approach" }

// Op returns "cross".
func (Cross) Op() string { return "cross" }

// Op returns "turn".
func (Turn) Op() string { return "turn" }

// Op returns "face".
func (Face) Op() string { return "face" }

// Op returns "tip".
func (Tip) Op() string { return "tip" }

// Op returns "open".
func (Open) Op() string { return "open" }

// Op returns "close".
func (Close) Op() string { return "close" }

// Op returns "act".
func (Act) Op() string { return "act" }

// Op returns "resize".
func (Resize) Op() string { return "resize" }

// Op returns "paint".
func (Paint) Op() string { return "paint" }

// Op returns "remodel".
func (Remodel) Op() string { return "remodel" }

// Op returns "swap".
func (Swap) Op() string { return "swap" }

// Op returns "arrange".
func (Arrange) Op() string { return "arrange" }

// Op returns "set-pose".
func (SetPose) Op() string { return "set-pose" }

// Op returns "pin".
func (Pin) Op() string { return "pin" }

// Op returns "shuffle".
func (Shuffle) Op() string { return "shuffle" }

// Op returns "set-ground".
func (SetGround) Op() string { return "set-ground" }

// Op returns "paint-room".
func (PaintRoom) Op() string { return "paint-room" }

// Op returns "resize-room".
func (ResizeRoom) Op() string { return "resize-room" }

// Kinds returns the zero value of every operation. A later release may add to them.
func Kinds() List {
	return List{
		Add{}, Remove{}, Replace{}, Copy{}, Relate{}, Move{}, Approach{}, Cross{}, Turn{}, Face{}, Tip{},
		Resize{}, Paint{}, Remodel{}, Swap{}, Arrange{}, SetPose{}, Pin{}, Shuffle{}, SetGround{}, ResizeRoom{}, PaintRoom{},
		SetLight{}, SetCamera{}, Switch{}, Open{}, Close{}, Act{},
	}
}
