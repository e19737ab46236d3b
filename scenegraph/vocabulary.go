package scenegraph

import "setpiece/internal/knowledge/relation"

// A RelationType is a kind of relation.
type RelationType string

// Relation types. [RelationTypes] lists them all.
const (
	On            RelationType = "on"
	Under         RelationType = "under"
	Left          RelationType = "left"
	Right         RelationType = "right"
	Front         RelationType = "front"
	Behind        RelationType = "behind"
	Near          RelationType = "near"
	Far           RelationType = "far"
	CenterAligned RelationType = "center-aligned"
	LeaningOn     RelationType = "leaning-on"
	Facing        RelationType = "facing"
	Rotation      RelationType = "rotation"
	In            RelationType = "in"
	Above         RelationType = "above"
	Between       RelationType = "between"
	Around        RelationType = "around"
	Across        RelationType = "across"
	Against       RelationType = "against"
	Corner        RelationType = "corner"
	MountedOn     RelationType = "mounted-on"
	HangingFrom   RelationType = "hanging-from"
	AttachedTo    RelationType = "attached-to"
	Along         RelationType = "along"
)

// The targets that need no object.
const (
	TargetGround  = "ground"
	TargetWall    = "wall"
	TargetCeiling = "ceiling"
	TargetRoom    = "room"
)

// A Frame says whose left, right, front and behind a relation means. The default is
// FrameViewer, or FrameObject in a room.
type Frame string

// The frames.
const (
	FrameViewer Frame = "viewer"
	FrameObject Frame = "object" // as seen by someone who stands before the target and looks at it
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
	Fill      Arrangement = "fill" // side by side along the shelves of what it is on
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
	GroundPlain  Ground = "plain"
	GroundGrass  Ground = "grass"
	GroundWood   Ground = "wood"
	GroundSand   Ground = "sand"
	GroundWater  Ground = "water" // things float at a waterline
	GroundStone  Ground = "stone"
	GroundTile   Ground = "tile"
	GroundCarpet Ground = "carpet"
	GroundSnow   Ground = "snow"

	GroundAsphalt  Ground = "asphalt"
	GroundConcrete Ground = "concrete"
	GroundPaving   Ground = "paving"
	GroundCobble   Ground = "cobble"
	GroundGravel   Ground = "gravel"
	GroundSoil     Ground = "soil"
	GroundFurrows  Ground = "furrows"
	GroundRaked    Ground = "raked"

	GroundBrick     Ground = "brick"
	GroundMarble    Ground = "marble"
	GroundChequered Ground = "chequered" // white tiles, and black ones or those of the floor's colour
)

// RelationTypes returns every relation type. A later release may add to them.
func RelationTypes() (types []RelationType) {
	for _, e := range relation.All() {
		types = append(types, RelationType(e.Name))
	}
	return types
}

// Grounds returns every ground. A later release may add to them.
func Grounds() []Ground {
	return []Ground{
		GroundPlain, GroundGrass, GroundWood, GroundSand, GroundWater, GroundStone, GroundTile, GroundCarpet, GroundSnow,
		GroundAsphalt, GroundConcrete, GroundPaving, GroundCobble, GroundGravel, GroundSoil, GroundFurrows, GroundRaked,
		GroundBrick, GroundMarble, GroundChequered,
	}
}

// Arrangements returns every arrangement.
func Arrangements() []Arrangement { return []Arrangement{Row, Stack, Pile, Grid, Scattered, Fill} }

// Postures returns every posture.
func Postures() []Posture { return []Posture{Upright, Lying, UpsideDown} }

var (
	places       = []string{TargetGround, TargetWall, TargetCeiling, TargetRoom}
	frames       = []Frame{FrameViewer, FrameObject}
	sizes        = []Size{Small, Medium, Large}
	duplications = []Duplication{DuplicateX, DuplicateY, DuplicateFacing}
)
