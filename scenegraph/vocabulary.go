package scenegraph

// A Type is a kind of relation.
type Type string

// The relation types.
const (
	On            Type = "on"
	Under         Type = "under"
	Left          Type = "left"
	Right         Type = "right"
	Front         Type = "front"
	Behind        Type = "behind"
	Near          Type = "near"
	Far           Type = "far"
	CenterAligned Type = "center-aligned"
	LeaningOn     Type = "leaning-on"
	Facing        Type = "facing"
	Rotation      Type = "rotation"
	In            Type = "in"
	Above         Type = "above"
	Between       Type = "between"
	Around        Type = "around"
	Across        Type = "across"
	Against       Type = "against"
	Corner        Type = "corner"
	MountedOn     Type = "mounted-on"
	HangingFrom   Type = "hanging-from"
	AttachedTo    Type = "attached-to"
)

// The targets that need no object.
const (
	TargetGround  = "ground"
	TargetWall    = "wall"
	TargetCeiling = "ceiling"
	TargetRoom    = "room"
)

// A Frame says whose left, right, front and behind a relation means. The default is
// ViewerFrame, or ObjectFrame in a room.
type Frame string

// The frames.
const (
	ViewerFrame Frame = "viewer"
	ObjectFrame Frame = "object" // as seen by someone who stands before the target and looks at it
)

// A Size is a rough class of size, used when nothing better is known.
type Size string

// The size classes.
const (
	Small  Size = "small"  // like an apple or a book
	Medium Size = "medium" // like a chair or a bicycle
	Large  Size = "large"  // like a tree or a house
)

// An Arrangement says how the copies of an object lie together.
type Arrangement string

// The arrangements.
const (
	Row       Arrangement = "row"
	Stack     Arrangement = "stack"
	Pile      Arrangement = "pile"
	Grid      Arrangement = "grid"
	Scattered Arrangement = "scattered"
)

// A Posture says which way up an object is.
type Posture string

// The postures.
const (
	Upright    Posture = "upright"
	Lying      Posture = "lying"
	UpsideDown Posture = "upside-down"
)

// A Duplication repeats the whole arrangement once.
type Duplication string

// The duplications.
const (
	DuplicateX      Duplication = "x"
	DuplicateY      Duplication = "y"
	DuplicateFacing Duplication = "facing"
)

// A Ground is what the scene stands on; in a room, the floor.
type Ground string

// The grounds.
const (
	Plain  Ground = "plain"
	Grass  Ground = "grass"
	Wood   Ground = "wood"
	Sand   Ground = "sand"
	Water  Ground = "water" // things float at a waterline
	Stone  Ground = "stone"
	Tile   Ground = "tile"
	Carpet Ground = "carpet"
	Snow   Ground = "snow"
)

// Types returns every relation type.
func Types() []Type {
	return []Type{
		On, Under, Left, Right, Front, Behind, Near, Far, CenterAligned, LeaningOn, Facing, Rotation,
		In, Above, Between, Around, Across, Against, Corner, MountedOn, HangingFrom, AttachedTo,
	}
}

// Grounds returns every ground.
func Grounds() []Ground { return []Ground{Plain, Grass, Wood, Sand, Water, Stone, Tile, Carpet, Snow} }

var (
	places       = []string{TargetGround, TargetWall, TargetCeiling, TargetRoom}
	frames       = []Frame{ViewerFrame, ObjectFrame}
	sizes        = []Size{Small, Medium, Large}
	arrangements = []Arrangement{Row, Stack, Pile, Grid, Scattered}
	postures     = []Posture{Upright, Lying, UpsideDown}
	duplications = []Duplication{DuplicateX, DuplicateY, DuplicateFacing}
)
