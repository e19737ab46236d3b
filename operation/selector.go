package operation

import "setpiece/scenegraph"

// Things are all the copies that any of some selectors means.
type Things []Selector

// IDs returns the things that have some ids.
func IDs(ids ...string) Things {
	things := make(Things, len(ids))
	for i, id := range ids {
		things[i].ID = id
	}
	return things
}

// A Selector picks copies out of a scene. It starts from ID, Last or Name, or from everything but the
// doors and windows, and its other fields narrow that in their order. In JSON, a string is an ID.
//
// Without All or Count, a Name must come down to one copy. Of several, it is the one that was last
// changed, or else the one that the user asked for and not a namesake that came with the furnishing.
type Selector struct {
	ID   string `json:"id,omitempty" jsonschema_description:"A copy such as chair#2, or an object for all its copies. A target may be a space or a feature."`
	Last bool   `json:"last,omitempty" jsonschema_description:"What was last changed."`
	Name string `json:"name,omitempty" jsonschema_description:"A noun, a synonym or a broader word."`

	Qualities []string   `json:"qualities,omitempty" jsonschema_description:"Colours, materials and other words of its description."`
	Except    Things     `json:"except,omitempty"`
	Where     []Relation `json:"where,omitempty" jsonschema_description:"Relations, with no subject, that it is in. With no type, the target holds it in any way."`
	Nearest   Things     `json:"nearest,omitempty" jsonschema_description:"It is the nearest to these."`
	Farthest  Things     `json:"farthest,omitempty"`
	Most      Extreme    `json:"most,omitempty" jsonschema:"enum=left,enum=right,enum=front,enum=back,enum=top,enum=bottom,enum=middle,enum=biggest,enum=smallest"`
	Ordinal   int        `json:"ordinal,omitempty" jsonschema_description:"From 1; -1 is the last."`
	Count     int        `json:"count,omitempty" jsonschema_description:"Any so many of them."`
	All       bool       `json:"all,omitempty"`
}

// An Extreme tells one of several things by where it is, or by its size.
type Extreme string

// The extremes.
const (
	Left     Extreme = "left"
	Right    Extreme = "right"
	Front    Extreme = "front"
	Back     Extreme = "back"
	Top      Extreme = "top"
	Bottom   Extreme = "bottom"
	Middle   Extreme = "middle"
	Biggest  Extreme = "biggest"
	Smallest Extreme = "smallest"
)

// A Relation is one of a graph, between selected things. Several subjects are dealt evenly over
// several targets.
type Relation struct {
	Subject  Things                  `json:"subject,omitempty"`
	Type     scenegraph.RelationType `json:"type,omitempty"`
	Target   Things                  `json:"target,omitempty" jsonschema_description:"Things, a space or a feature of a site, or one of the ids ground, wall, ceiling and room."`
	Part     string                  `json:"part,omitempty" jsonschema_description:"A place on the target, such as top shelf. On wall: left, right, back, front, opposite or other."`
	Distance *float64                `json:"distance,omitempty" jsonschema_description:"The gap between surfaces, in metres."`
	Within   float64                 `json:"within,omitempty" jsonschema_description:"For near: the most that the gap may be, in metres."`
	Angle    float64                 `json:"angle,omitempty"`
	Frame    scenegraph.Frame        `json:"frame,omitempty" jsonschema:"enum=viewer,enum=object"`
	Second   Things                  `json:"second,omitempty" jsonschema_description:"The other end of between."`
}
