package meshfile

import (
	"path"
	"path/filepath"
	"strings"

	"setpiece/internal/gltfio"
	"setpiece/internal/modelio"
)

// Companions returns the relative names of the buffers, materials and textures that the model
// file may read, so that a cache can tell when one has changed. A damaged file has none.
func Companions(file string) (names []string) {
	switch strings.ToLower(filepath.Ext(file)) {
	case ".glb", ".gltf":
		return gltfio.Links(file)
	case ".obj":
		data, _ := modelio.ReadFile(file)
		folder := modelio.Beside(file)
		for _, library := range linked(data, "mtllib", join) {
			materials, _ := folder.Read(library)
			names = append(append(names, library), linked(materials, "map_Kd", mapName)...)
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
