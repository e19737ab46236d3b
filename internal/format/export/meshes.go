package export

import (
	"bytes"
	"fmt"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/convex"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/texture"
)

// meshes writes the OBJ files that URDF and SDF refer to, all in the folder of the palette's pictures.
type meshes struct {
	colours *palette
	shown   map[*geom.Mesh][]visual
}

// A visual is one part of a mesh, as a file.
type visual struct {
	file, material string
	// rgba is its colour, unless it has a picture, which its MTL file names.
	rgba string
}

func newMeshes() *meshes { return &meshes{newPalette(Files{}), map[*geom.Mesh][]visual{}} }

func (m *meshes) write(name, material string, part *geom.Part) (file string) {
	if file = "meshes/" + name + ".obj"; m.colours.files[file] == nil {
		if len(part.Normals) == 0 { // Gazebo drops such a mesh, and then nothing collides with it.
			part = new(meshops.Smooth(*part, 0))
		}
		var out objWriter
		fmt.Fprintf(&out, "mtllib %s.mtl\nusemtl %[1]s\n", material)
		out.part(part, geom.Pose{}, func(v r3.Vector) r3.Vector { return v })
		m.colours.files[file] = out.Bytes()
	}
	return file
}

// visuals returns the files that show a mesh.
func (m *meshes) visuals(mesh *geom.Mesh, of string) []visual {
	if shown, ok := m.shown[mesh]; ok {
		return shown
	}
	for i, part := range mesh.Parts {
		if meshops.HasArea(&part, leastArea) {
			plain := oneUVSet(part)
			v, c := visual{material: m.colours.material(plain)}, plain.Material.Color
			if plain.Material.ColorMap == nil {
				v.rgba = join(" ", texture.SRGB(c[0]), texture.SRGB(c[1]), texture.SRGB(c[2]), opacity(plain.Material))
			}
			v.file = m.write(fmt.Sprintf("visual%s_%d", of, i), v.material, plain)
			m.shown[mesh] = append(m.shown[mesh], v)
		}
	}
	return m.shown[mesh]
}

// hull returns the file of one convex part. It has a material, as Gazebo warns of each file that has none.
func (m *meshes) hull(h convex.Hull, of string, i int) string {
	part := &h.Mesh().Parts[0]
	return m.write(fmt.Sprintf("collision%s_%d", of, i), m.colours.material(part), part)
}

// files returns all that was written, with an MTL file for each material.
func (m *meshes) files() (Files, error) {
	for i, material := range m.colours.materials {
		var mtl bytes.Buffer
		if err := writeMTL(&mtl, materialName(i), *material, m.colours); err != nil {
			return nil, err
		}
		m.colours.files["meshes/"+materialName(i)+".mtl"] = mtl.Bytes()
	}
	for _, picture := range m.colours.pictures { // An MTL file names them from its own folder.
		m.colours.files["meshes/"+picture] = m.colours.files[picture]
		delete(m.colours.files, picture)
	}
	return m.colours.files, nil
}
