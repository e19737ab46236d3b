package scenegraph

// Version is the version of graph.json that this package writes, and the newest it reads.
const Version = 1

// A Graph says which objects a scene holds and how they stand to each other.
type Graph struct {
	Version   int         `json:"version,omitempty" jsonschema_description:"The version of this format: 1."`
	Prompt    string      `json:"prompt,omitempty" jsonschema_description:"The description that the graph came from."`
	Objects   []Object    `json:"objects" jsonschema_description:"The things in the scene. May be empty only for a room or a site, which is then furnished."`
	Relations []Relation  `json:"relations,omitempty" jsonschema_description:"How the objects stand to each other."`
	Groups    []Group     `json:"groups,omitempty" jsonschema_description:"Sets of objects that are laid out together, and repeated in a pattern."`
	Duplicate Duplication `json:"duplicate,omitempty" jsonschema_description:"Repeats the whole arrangement along x, along y, or face to face. Not with room."`
	Ground    Ground      `json:"ground,omitempty" jsonschema_description:"What the scene stands on; in a room, the floor."`
	Room      *Room       `json:"room,omitempty" jsonschema_description:"Present for a scene in one rectangular room."`
	Site      *Site       `json:"site,omitempty" jsonschema_description:"Present for a floor of several spaces, a room of another shape, or a place outdoors. Not with room."`
	Light     Light       `json:"light,omitzero" jsonschema_description:"The time of day, the weather and the lamps of a studio."`
	Cameras   []Camera    `json:"cameras,omitempty" jsonschema_description:"The pictures that are wanted. The first is the main one."`
}

// An Object is one thing, or several copies of it. Only ID and Name are required.
type Object struct {
	ID          string `json:"id" jsonschema_description:"Unique, with no #. Not ground, wall, ceiling or room."`
	Name        string `json:"name" jsonschema_description:"The singular noun, such as floor lamp."`
	Description string `json:"description,omitempty" jsonschema_description:"The fuller phrase, used to choose or generate a model."`
	Color       string `json:"color,omitempty" jsonschema_description:"A colour to apply."`
	Material    string `json:"material,omitempty" jsonschema_description:"A material to apply."`
	Lit         *bool  `json:"lit,omitempty" jsonschema_description:"Whether a lamp, a screen or a fire is on. If absent, it goes with the light."`

	// A number beats the asset's known size, which beats the class.
	Size   Size    `json:"size,omitempty" jsonschema_description:"A rough class, used when nothing better is known."`
	Extent float64 `json:"extent,omitempty" jsonschema_description:"The longest side, in metres."`
	Width  float64 `json:"width,omitempty" jsonschema_description:"Metres. One of width, depth and height scales evenly; several stretch."`
	Depth  float64 `json:"depth,omitempty" jsonschema_description:"Metres."`
	Height float64 `json:"height,omitempty" jsonschema_description:"Metres."`

	Count       int         `json:"count,omitempty" jsonschema_description:"Copies, 1 if absent. They are called id#1, id#2 and so on."`
	Some        bool        `json:"some,omitempty" jsonschema_description:"The count is only a guess at a plural, so furnishing may raise it."`
	Arrangement Arrangement `json:"arrangement,omitempty" jsonschema_description:"How the copies lie together."`
	Rows        int         `json:"rows,omitempty" jsonschema_description:"How many rows a grid has, one behind the other."`
	Columns     int         `json:"columns,omitempty" jsonschema_description:"How many copies stand side by side in each row of a grid."`
	Posture     Posture     `json:"posture,omitempty" jsonschema_description:"Which way up the object is."`
	Action      string      `json:"action,omitempty" jsonschema_description:"What a person or an animal does, such as read, cook, walk or sleep. Relations say with what."`
	Stance      string      `json:"stance,omitempty" jsonschema_description:"How they are meanwhile, such as sit, lie or kneel. By default as suits what they are on."`
	Pose        *Pose       `json:"pose,omitempty" jsonschema_description:"Pins the object, so that it is never moved."`
	Asset       string      `json:"asset,omitempty" jsonschema_description:"Pins the model: a path relative to this file, kit.glb#Node, or sh3d:<catalogue id>."`

	Open         *Shares     `json:"open,omitempty" jsonschema_description:"How far its doors, drawers and lids are open, from 0 to 1, by a name such as top drawer, or main or all."`
	Mass         float64     `json:"mass,omitempty" jsonschema_description:"Kilograms. Without it, its kind, size and material decide."`
	Friction     float64     `json:"friction,omitempty" jsonschema_description:"Its coefficient of friction."`
	CenterOfMass *[3]float64 `json:"center_of_mass,omitempty" jsonschema_description:"Metres from its bottom centre, along its own axes."`

	Space    string  `json:"space,omitempty" jsonschema_description:"The space of the site that it is in."`
	Group    string  `json:"group,omitempty" jsonschema_description:"The group that it is a member of."`
	At       *Offset `json:"at,omitempty" jsonschema_description:"Its exact place within its group."`
	Optional bool    `json:"optional,omitempty" jsonschema_description:"It only furnishes: copies that find no place are left out, and that is no fault."`
}

// A Pose pins an object: it is never moved, though its faults are reported.
type Pose struct {
	Position [3]float64 `json:"position" jsonschema_description:"x, y and z of the bottom centre, in metres, with z up."`
	Yaw      float64    `json:"yaw,omitempty" jsonschema_description:"Degrees, anticlockwise seen from above."`
}

// A Relation places Subject with respect to Target. Each names an object ("lamp"), one copy of
// it ("lamp#2"), or, for Target, one of the places that need no object.
type Relation struct {
	Subject  string       `json:"subject" jsonschema_description:"The object placed, or one copy such as lamp#2."`
	Type     RelationType `json:"type" jsonschema_description:"What the subject is."`
	Target   string       `json:"target,omitempty" jsonschema_description:"An object, a copy, a feature of the site, or ground, wall, ceiling or room. Only rotation needs none."`
	Part     string       `json:"part,omitempty" jsonschema_description:"A place on the target, such as seat, top shelf or both sides. On wall: left, right, back or front; or same, opposite or other, with second."`
	Distance *float64     `json:"distance,omitempty" jsonschema_description:"The gap between surfaces, in metres."`
	Within   float64      `json:"within,omitempty" jsonschema_description:"For near: the most that the gap may be, in metres. From a jointed arm it runs from the base to the subject's middle."`
	Angle    float64      `json:"angle,omitempty" jsonschema_description:"Degrees, anticlockwise seen from above."`
	Frame    Frame        `json:"frame,omitempty" jsonschema_description:"Whose left and right are meant. The default is viewer, or object in a room."`
	Second   string       `json:"second,omitempty" jsonschema_description:"The other end of between, or the object whose wall part compares with."`
}

// A Room makes a scene indoor. It is centred on the origin; a size left at zero is chosen to
// suit the contents. Doors and windows are objects named so.
type Room struct {
	Type         string  `json:"type,omitempty" jsonschema_description:"Such as bedroom."`
	Width        float64 `json:"width,omitempty" jsonschema_description:"Metres along x. Chosen to suit the contents if absent."`
	Depth        float64 `json:"depth,omitempty" jsonschema_description:"Metres along y."`
	Height       float64 `json:"height,omitempty" jsonschema_description:"Metres."`
	Area         float64 `json:"area,omitempty" jsonschema_description:"Square metres of floor, which settle a width or depth that is absent."`
	LeastWidth   float64 `json:"least_width,omitempty" jsonschema_description:"Metres that a width which is absent has at least."`
	LeastDepth   float64 `json:"least_depth,omitempty" jsonschema_description:"Likewise for the depth."`
	WallColor    string  `json:"wall_color,omitempty" jsonschema_description:"The colour of the walls."`
	WallMaterial string  `json:"wall_material,omitempty" jsonschema_description:"What the walls are faced with, such as brick, tile or wood."`
	FloorColor   string  `json:"floor_color,omitempty" jsonschema_description:"A colour for the ground, which keeps its pattern."`

	// These say how the room is to be furnished, and do nothing once it is.
	Style   []string `json:"style,omitempty" jsonschema_description:"Words that change its furnishing, such as messy, minimalist, small or breakfast."`
	Seats   int      `json:"seats,omitempty" jsonschema_description:"How many people it is furnished for."`
	Without []string `json:"without,omitempty" jsonschema_description:"Things that furnishing is to leave out."`
	Bare    bool     `json:"bare,omitempty" jsonschema_description:"It holds only the objects that are listed, and is never furnished."`
}
