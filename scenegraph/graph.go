package scenegraph

// Version is the version of graph.json that this package writes, and the newest it reads.
const Version = 1

// A Graph says which objects a scene holds and how they stand to each other.
type Graph struct {
	Version   int         `json:"version,omitempty"`
	Prompt    string      `json:"prompt,omitempty"`
	Objects   []Object    `json:"objects"`
	Relations []Relation  `json:"relations,omitempty"`
	Duplicate Duplication `json:"duplicate,omitempty"`
	Ground    Ground      `json:"ground,omitempty"`
	Room      *Room       `json:"room,omitempty"`
}

// An Object is one thing, or several copies of it. Only ID and Name are required.
type Object struct {
	ID          string `json:"id"`
	Name        string `json:"name"` // a singular noun, such as "floor lamp"
	Description string `json:"description,omitempty"`
	Color       string `json:"color,omitempty"`
	Material    string `json:"material,omitempty"`

	// A number beats the asset's known size, which beats the class.
	Size   Size    `json:"size,omitempty"`
	Extent float64 `json:"extent,omitempty"` // the longest side, in metres
	// One of these alone scales evenly; several stretch.
	Width  float64 `json:"width,omitempty"`
	Depth  float64 `json:"depth,omitempty"`
	Height float64 `json:"height,omitempty"`

	Count       int         `json:"count,omitempty"` // zero means one
	Arrangement Arrangement `json:"arrangement,omitempty"`
	Posture     Posture     `json:"posture,omitempty"`
	Pose        *Pose       `json:"pose,omitempty"`
	// Asset pins the model: a path, "kit.glb#Node" or "sh3d:<catalogue id>".
	Asset string `json:"asset,omitempty"`
}

// A Pose pins an object: it is never moved, though its faults are reported.
type Pose struct {
	Position [3]float64 `json:"position"`      // of the bottom centre
	Yaw      float64    `json:"yaw,omitempty"` // degrees, anticlockwise seen from above
}

// A Relation places Subject with respect to Target. Each names an object ("lamp"), one copy of
// it ("lamp#2"), or, for Target, one of the places that need no object.
type Relation struct {
	Subject string `json:"subject"`
	Type    Type   `json:"type"`
	Target  string `json:"target,omitempty"`
	// Part is a place on the target, such as "seat", "top shelf" or "both sides". On the wall it
	// is "left", "right", "back" or "front", or "same", "opposite" or "other" with Second.
	Part     string   `json:"part,omitempty"`
	Distance *float64 `json:"distance,omitempty"` // the gap between surfaces, in metres
	Angle    float64  `json:"angle,omitempty"`    // degrees, anticlockwise seen from above
	Frame    Frame    `json:"frame,omitempty"`
	// Second is the other end of Between, or the object whose wall Part compares with.
	Second string `json:"second,omitempty"`
}

// A Room makes a scene indoor. It is centred on the origin; a size left at zero is chosen to
// suit the contents. Doors and windows are objects named so.
type Room struct {
	Type   string  `json:"type,omitempty"` // such as "bedroom"
	Width  float64 `json:"width,omitempty"`
	Depth  float64 `json:"depth,omitempty"`
	Height float64 `json:"height,omitempty"`
}
