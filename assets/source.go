package assets

import (
	"context"
	"errors"

	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/scenegraph"
)

// A Source is one place that models come from. It must be safe for concurrent use.
type Source interface {
	// Name is the word that chooses this source in a list of sources.
	Name() string
	// Find returns the source's best model for the request, or an error that wraps
	// [ErrNotFound] to let the next source try. The [Resolver] never changes the model.
	Find(ctx context.Context, req Request) (*Model, error)
}

// An Opener serves objects whose asset field pins their model. A Source may also be one, so that
// the ids of its models can be pinned. It must be safe for concurrent use.
type Opener interface {
	// Open returns the model that req.Object.Asset names, which is an absolute path or begins with
	// a scheme such as "sh3d:". For an id of another kind it returns [ErrNotFound].
	Open(ctx context.Context, req Request) (*Model, error)
}

// A Warner is a [Source] with something to tell that concerns no one model, such as files of its
// own that it cannot use. The [Resolver] passes that on with the first model that it looks for.
type Warner interface {
	Warnings(ctx context.Context) diagnostic.List
}

// ErrNotFound means that a source has no fitting model.
var ErrNotFound = errors.New("no fitting model")

// A Request asks for a model of one object.
type Request struct {
	Object scenegraph.Object
	// Setting is the room's type, or [SettingOutdoors], or empty when the graph does not say.
	Setting string
	// Needs lists what other objects will do with this one, such as lie In it or stand On it,
	// so that a source can prefer an open box to a closed one.
	Needs []scenegraph.RelationType
	// Place is empty when the graph does not say. It tells a desk lamp from a floor lamp.
	Place Place
	// Avoid lists the ids of models that were tried and found wrong.
	Avoid []string
	// Seed chooses among models that are about as good, for what only furnishes.
	Seed uint64
	// Varied lets the seed choose for what was asked for, too.
	Varied bool
}

// SettingOutdoors is the Setting of a scene that has no room and a natural ground.
const SettingOutdoors = "outdoors"

// A Place is what will carry an object. Later releases may add more.
type Place string

// The places.
const (
	PlaceFloor    Place = "floor"   // or on the ground
	PlaceSurface  Place = "surface" // on or in another object
	PlaceWall     Place = "wall"
	PlaceCeiling  Place = "ceiling"
	PlaceOverhead Place = "overhead" // on the wall or the ceiling
)

// A Model is a mesh that is ready to place.
type Model struct {
	// ID names the model in a form that a graph's asset field accepts.
	ID string
	// Source is the name of the source that served it. The [Resolver] fills it in.
	Source string
	// Mesh is in metres. It stands upright, faces −Y and has its origin at its bottom centre.
	Mesh *geom.Mesh
	// SizeGuessed is set when the size of Mesh comes from the noun or its size class and not
	// from the model's maker.
	SizeGuessed bool
	Credit      Credit
	// Figures is set for a person who can be posed. Mesh then stands at ease.
	Figures Figures
	// Tags are what its source knows of a rigid model, such as that it is "sitting".
	Tags []string
	// Warnings tell the user where the model is less than was asked for, and how to do better.
	Warnings diagnostic.List
}

// Figures are the jointed forms of a model. They must be safe for concurrent use.
type Figures interface {
	// ID returns the id of the model for one of an object's copies, counted from zero, which may each look different.
	ID(rank int) string
	// Rig returns the model with such an id at rest, with the skeleton that docs/people.md gives.
	Rig(id string) (*geom.Rig, error)
}

// A Credit says who made a model and on what terms it may be used.
type Credit struct {
	Title   string `json:"title,omitempty"`
	Author  string `json:"author,omitempty"`
	License string `json:"license,omitempty"`
	URL     string `json:"url,omitempty"`
}
