package gltfio

import (
	"fmt"
	"strings"
)

// A CompressedError means that a file needs a decoder that Setpiece lacks.
type CompressedError struct {
	Path string
	// Textures is set for KTX2 pictures, and clear for Draco or meshopt geometry.
	Textures bool
}

// Command returns the subcommand of gltf-transform that undoes the compression.
func (e *CompressedError) Command() string {
	if e.Textures {
		return "ktxdecompress"
	}
	return "copy"
}

func (e *CompressedError) Error() string {
	kind := "Draco or meshopt"
	if e.Textures {
		kind = "KTX2, which needs the ktx program of KTX-Software"
	}
	return fmt.Sprintf("compressed with %s; unpack it with: npx @gltf-transform/cli %s '%s' unpacked.glb",
		kind, e.Command(), strings.ReplaceAll(e.Path, "'", `'\''`))
}
