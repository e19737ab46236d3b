package setpiece

import "setpiece/internal/fault"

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
	// CacheDir is where model replies and converted 3D models are kept between calls.
	// Nothing is kept if it is empty.
	CacheDir string
}
