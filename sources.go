package setpiece

import (
	"cmp"
	"context"
	"time"

	"setpiece/assets"
	"setpiece/blender"
	"setpiece/internal/ai/llm"
	"setpiece/internal/sources"
	"setpiece/internal/sources/generated"
	"setpiece/internal/sources/objaverse"
)

// An AssetConfig says where 3D models come from. Every field is optional. Calls that share one
// *AssetConfig share its index and the models that are loaded; do not change or copy it after first use.
type AssetConfig struct {
	// Sources are asked in order. Empty means those in Custom, and then user, people, library, builtin,
	// program, similar and placeholder. Only polyhaven, objaverse and generated have to be named.
	Sources []string
	// Custom are the caller's own sources, which Sources may list by name.
	Custom []assets.Source
	// Paths are the model files, folders, zips and .sh3f libraries of the user.
	Paths []string
	// Libraries are the installed Sweet Home 3D libraries, as files or folders. Nil means the
	// system's folder.
	Libraries []string
	// GLTFTransform is the path of the gltf-transform program, which unpacks Draco, meshopt and KTX2.
	GLTFTransform string
	// Blender is the path of the Blender that converts FBX, Collada, USD and .blend files. Empty means
	// the one on the PATH, or in the usual places.
	Blender string
	// Offline keeps every source from opening a connection.
	Offline bool
	// Generate sets up the source "generated", and Objaverse the source "objaverse".
	Generate  GenerateConfig
	Objaverse ObjaverseConfig
	// PolyHavenURL is that of a mirror of the API, for the source "polyhaven".
	PolyHavenURL string
	// Progress is told of each download and each step of generation, from any goroutine.
	Progress func(message string)

	shared sources.Shared
}

// A GenerateConfig says how a model is made from a picture of the thing. Only ImageTo3D is required.
type GenerateConfig struct {
	// ImageTo3D is "triposr:FOLDER", "dreamgaussian:FOLDER", the address of a Hunyuan3D server, or
	// a command that reads the PNG file {image} and writes a model into the folder {output}.
	ImageTo3D string
	// Images is the folder of pictures, named for what they show, that is looked in before any is
	// drawn. New ones are added to it. Empty means a folder in [Options.DataDir].
	Images  string
	Timeout time.Duration // for one mesh; 15 minutes if zero
	Jobs    int           // meshes built at once; 2 if zero
	// Score says how well each picture, a PNG file, shows the text, as CLIP does. The highest is
	// kept. With nil, the vision model chooses.
	Score func(ctx context.Context, text string, pictures [][]byte) ([]float64, error)
}

// An ObjaverseConfig says what may be downloaded from Objaverse. Every field is optional.
type ObjaverseConfig struct {
	URL           string // of a mirror
	NonCommercial bool   // also take models whose licence forbids commercial use
}

// resolver returns the resolver of o's sources. The client is nil offline.
func (o Options) resolver(client *llm.Client) (*assets.Resolver, error) {
	return sources.NewResolver(o.sources(client))
}

func (o Options) sources(client *llm.Client) sources.Config {
	a := cmp.Or(o.Assets, &AssetConfig{})
	g := a.Generate
	return sources.Config{
		Names: a.Sources, Custom: a.Custom, Paths: a.Paths, Libraries: a.Libraries, Transform: a.GLTFTransform,
		Convert:  blender.Options{Path: a.Blender}.Convert,
		CacheDir: o.CacheDir, DataDir: o.dataDir(), Client: client, Offline: a.Offline, Progress: a.Progress, Shared: &a.shared,
		Generate:     generated.Config{ImageTo3D: g.ImageTo3D, Images: g.Images, Timeout: g.Timeout, Jobs: g.Jobs, Score: g.Score},
		Objaverse:    objaverse.Config{URL: a.Objaverse.URL, NonCommercial: a.Objaverse.NonCommercial},
		PolyHavenURL: a.PolyHavenURL,
	}
}
