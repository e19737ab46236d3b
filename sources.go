package setpiece

import (
	"cmp"

	"setpiece/assets"
	"setpiece/internal/llm"
	"setpiece/internal/sources"
)

// An AssetConfig says where 3D models come from. Every field is optional. Calls that share one
// *AssetConfig share its index and the models that are loaded; do not change or copy it after first use.
type AssetConfig struct {
	// Sources are asked in order. Empty means those in Custom, and then user, library, builtin,
	// program, similar and placeholder. Only objaverse and generated have to be named.
	Sources []string
	// Custom are the caller's own sources, which Sources may list by name.
	Custom []assets.Source
	// Paths are the model files, folders and .sh3f libraries of the user.
	Paths []string
	// Libraries are the installed Sweet Home 3D libraries, as files or folders. Nil means the
	// system's folder.
	Libraries []string
	// GLTFTransform is the path of the gltf-transform program, which unpacks Draco, meshopt and KTX2.
	GLTFTransform string
	// Offline refuses the sources that would open a connection.
	Offline bool

	shared sources.Shared
}

// resolver returns the resolver of o's sources. The client is nil offline.
func (o Options) resolver(client *llm.Client) (*assets.Resolver, error) {
	a := cmp.Or(o.Assets, &AssetConfig{})
	return sources.NewResolver(sources.Config{
		Names: a.Sources, Custom: a.Custom, Paths: a.Paths, Libraries: a.Libraries, Transform: a.GLTFTransform,
		CacheDir: o.CacheDir, Client: client, Offline: a.Offline, Shared: &a.shared,
	})
}
