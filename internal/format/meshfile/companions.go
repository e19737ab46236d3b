package meshfile

import (
	"bytes"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"setpiece/internal/format/gltfio"
	"setpiece/internal/format/modelio"
	"setpiece/internal/format/ply"
)

// Companions returns the relative names of the buffers, materials and textures that the model
// file may read, so that a cache can tell when one has changed. A damaged file has none.
func Companions(file string) (names []string) {
	switch strings.ToLower(filepath.Ext(file)) {
	case ".glb", ".gltf":
		names = gltfio.Links(file)
	case ".obj":
		folder := modelio.Beside(file)
		for _, library := range librariesOf(file) {
			materials, _ := folder.Read(library) // one that is missing names nothing
			names = append(names, library)
			for keyword := range mapKeywords {
				names = append(names, linked(materials, keyword, func(args [][]byte) string { return parseMap(args).file })...)
			}
		}
	case ".ply":
		head, _ := modelio.ReadHead(file)
		names = ply.Textures(head)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return !filepath.IsLocal(name) })
}

// librariesOf returns the MTL files that an OBJ file names. It is asked on every use of a model,
// cached or not, so it only looks closely where the keyword is.
func librariesOf(path string) (names []string) {
	file, _, err := modelio.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	for block := range blocks(file) {
		if bytes.Contains(block, []byte("mtllib")) {
			names = append(names, linked(block, "mtllib", join)...)
		}
	}
	return names
}

// linked returns the files named on the lines that start with keyword, in every way that the
// readers try them.
func linked(text []byte, keyword string, name func([][]byte) string) (names []string) {
	for _, words := range lines(text) {
		if !strings.EqualFold(string(words[0]), keyword) {
			continue
		}
		whole := strings.ReplaceAll(name(words[1:]), `\`, "/")
		names = append(names, whole)
		if base := path.Base(whole); base != whole {
			names = append(names, base)
		}
		if parts := strings.Fields(whole); len(parts) > 1 {
			names = append(names, parts...)
		}
	}
	return names
}
