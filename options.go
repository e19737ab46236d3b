package setpiece

import (
	"setpiece/internal/base/fault"
	"setpiece/layout"
)

// ErrInput is matched by every error that the caller's input caused. Mend the input; trying
// again will not help.
var ErrInput = fault.ErrInput

// Options configures a call. The zero value works offline.
type Options struct {
	// Model is the language model to use. With nil, the built-in grammar reads descriptions.
	Model *ModelConfig
	// Assets says where 3D models come from. With nil, they come from the default sources.
	Assets *AssetConfig
	// Review says how the scene is reviewed. With nil, the defaults apply.
	Review *ReviewConfig
	// CacheDir is where converted 3D models are kept between calls. Nothing is kept if it is empty.
	CacheDir string
	// DataDir is where all that a model made is kept: its replies, pictures, meshes and shapes. What
	// CacheDir holds of these is carried over. If it is empty, they are kept in CacheDir.
	DataDir string

	// Dir is the folder to write the run in: a new or empty one, or an earlier run. If it is empty,
	// the result stays in memory.
	Dir string
	// Known is an earlier result of the run in Dir. If that is still [Result.Current], an edit starts from it and reads nothing.
	Known *Result
	// Selected are the copies that "it" and "them" mean in an edit. Without any, those are what was last changed.
	Selected []string
	// Render says how to make the pictures of a run in Dir. With nil, none are made.
	Render *RenderConfig

	// Seed chooses among arrangements that are equally good.
	Seed uint64
	// VaryModels lets the seed choose among the good models of what is asked for, as it does for what only furnishes.
	VaryModels bool
	// A room that a description names gets all that such a place has, and a graph stays as it is.
	// Furnish furnishes a graph's room too, and Unfurnished neither. A room with no objects is always furnished.
	Furnish, Unfurnished bool
	// Method is the way that relations become poses.
	Method layout.Method
	// Ablate lists steps to turn off: "surfaces", "magnet", "pool" and "supervisor".
	Ablate []string

	// AssetDir is the folder that a graph's relative asset paths start from; by default the working one.
	AssetDir string
	// ConfineAssets refuses a graph whose asset paths lead out of AssetDir. Set it for a graph that
	// the user did not write.
	ConfineAssets bool

	// Progress, if set, is called as each stage starts and as it advances.
	Progress func(Progress)
	// Moved, if set, is told of each file that has to make way, as [Result.Moved] lists them.
	Moved func(Move)
}

// A Progress tells how far a call has come.
type Progress struct {
	Stage       Stage
	Done, Total int // steps of the stage; Total is zero when they are not counted
}

// A Stage is one part of making a scene.
type Stage string

// The stages, in order.
const (
	StageExtract Stage = "extract"
	StageResolve Stage = "resolve"
	StageSolve   Stage = "solve"
	StageReview  Stage = "review"
	StageRender  Stage = "render"
)
