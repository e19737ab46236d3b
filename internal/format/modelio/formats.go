package modelio

import (
	"path"
	"slices"
	"strings"
)

// The extensions of model files, the format that keeps the most first.
var (
	formats = []string{".urdf", ".glb", ".gltf", ".obj", ".fbx", ".blend", ".dae", ".usdz", ".usdc", ".usda", ".usd", ".ply", ".stl", ".shape"}
	// converted are the formats that another program reads for us.
	converted = []string{".fbx", ".blend", ".dae", ".usdz", ".usdc", ".usda", ".usd"}
	// foreign are the formats that only their own programs read well.
	foreign = []string{
		".3dm", ".3ds", ".3mf", ".abc", ".c4d", ".dwg", ".dxf", ".f3d", ".ifc", ".iges", ".igs", ".lwo", ".lxo", ".ma", ".max", ".mb",
		".off", ".rfa", ".rvt", ".skp", ".sldprt", ".step", ".stp", ".uasset", ".vox", ".vrm", ".wrl", ".x3d", ".ztl",
	}
	foreignArchives = []string{".7z", ".gz", ".rar", ".tar", ".tgz", ".unitypackage", ".xz"}
)

// Ext returns the extension of a file's name, in lower case.
func Ext(name string) string { return strings.ToLower(path.Ext(name)) }

// Rank returns the place of a file's format among those that are read, from 0 for the best, or −1.
func Rank(name string) int { return slices.Index(formats, Ext(name)) }

// IsModel reports whether name has the extension of a model that can be read.
func IsModel(name string) bool { return Rank(name) >= 0 }

// IsConverted reports whether name is that of a model which another program must convert.
func IsConverted(name string) bool { return slices.Contains(converted, Ext(name)) }

// IsZip reports whether name is that of a zip file.
func IsZip(name string) bool { return Ext(name) == ".zip" }

// IsUnsupported reports whether name is that of a model or an archive of a kind that is not read.
func IsUnsupported(name string) bool {
	return slices.Contains(foreign, Ext(name)) || slices.Contains(foreignArchives, Ext(name))
}

// Remedy says what to do with a file that is neither a model that can be read nor a zip.
func Remedy(name string) string {
	switch ext := Ext(name); {
	case slices.Contains(foreignArchives, ext):
		return "of archives, only .zip is opened; unpack it"
	case slices.Contains(foreign, ext):
		return ext + " models cannot be read; export it as GLB, FBX or OBJ from a program that opens it"
	}
	return "not a kind of model that can be read; use " + strings.Join(formats, ", ") + " or .zip"
}

// IsFormatWord reports whether a lower-case word of a name only tells a model's format.
func IsFormatWord(word string) bool {
	return word != "shape" && IsModel("."+word) || slices.Contains([]string{"zip", "blends", "collada", "format"}, word)
}
