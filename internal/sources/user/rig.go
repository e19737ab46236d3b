package user

import (
	"slices"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/figure"
	posing "setpiece/internal/figure/pose"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/format/modelio"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/meshops"
)

// A character is the [assets.Figures] of a file, which are all the same.
type character struct {
	id  string
	rig *geom.Rig
}

func (c character) ID(int) string { return c.id }

func (c character) Rig(string) (*geom.Rig, error) { return c.rig, nil }

// mayBeCharacter reports whether a noun, which may be nil, could name something with a human skeleton.
func mayBeCharacter(noun *concept.Concept) bool { return noun == nil || noun.Has(concept.Person) }

// rigOf returns the skeleton of a glTF file's mesh, or nil. A file that only another program can unpack stays rigid.
func rigOf(file *modelio.File, node string, mesh *geom.Mesh) *geom.Rig {
	f, err := gltfio.OpenFile(file)
	if err != nil {
		return nil
	}
	defer f.Close()
	rig, _ := f.Rig(node, mesh) // The mesh has been read without an error.
	return rig
}

// enliven stands a model at ease, and lets it be posed, if it has a human skeleton. raw is that, as the file has it.
func enliven(model *assets.Model, p pose, raw *geom.Rig, noun *concept.Concept) {
	// The joints go through the mesh's turns as vertices that no triangle uses.
	joints := geom.Part{}
	for _, bone := range raw.Bones {
		joints.Positions = append(joints.Positions, geom.VertexOf(bone.At))
	}
	whole := Sidecar{Up: p.up, Front: p.front}.Orient(&geom.Mesh{Parts: append(slices.Clip(raw.Mesh.Parts), joints)}, p.zUp)
	whole = meshops.Stand(whole, meshops.Even(p.scale))
	last := len(raw.Mesh.Parts)
	placed := &geom.Rig{Mesh: &geom.Mesh{Parts: whole.Parts[:last]}, Bones: slices.Clone(raw.Bones), Bindings: raw.Bindings}
	for i := range placed.Bones {
		placed.Bones[i].At = whole.Parts[last].Positions[i].Vector()
	}
	rig, ok := figure.Adopt(placed)
	if !ok || modelio.CheckFinite(whole.Parts[last].Positions) != nil {
		return
	}
	if model.Mesh = posing.AtEase(rig); noun != nil {
		model.Figures = character{model.ID, rig}
	}
}
