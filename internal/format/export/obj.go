package export

import (
	"bytes"
	"fmt"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/texture"
	"setpiece/scene"
)

// OBJ returns a scene as one OBJ file with its MTL file and textures: in metres, and Y-up as
// importers expect.
func OBJ(s *scene.Scene) (Files, error) {
	files, names := Files{}, namer{}
	colours := newPalette(files)
	var out objWriter
	out.WriteString("mtllib scene.mtl\n")
	instances, _ := gather(s)
	yUp := func(v r3.Vector) r3.Vector { return r3.Vector{X: v.X, Y: v.Z, Z: -v.Y} }
	for _, in := range instances {
		fmt.Fprintln(&out, "o", names.identifier(in.ID))
		for i := range in.mesh.Parts {
			fmt.Fprintln(&out, "usemtl", colours.material(&in.mesh.Parts[i]))
			out.part(&in.mesh.Parts[i], in.Pose, yUp)
		}
	}
	mtl := bytes.NewBufferString("# Setpiece: colours are linear, as Blender takes them\n")
	for i, m := range colours.materials {
		if err := writeMTL(mtl, materialName(i), *m, colours); err != nil {
			return nil, err
		}
	}
	files[OBJFile], files["scene.mtl"] = out.Bytes(), mtl.Bytes()
	return files, nil
}

func writeMTL(out *bytes.Buffer, name string, m geom.Material, colours *palette) (err error) {
	// Some programs multiply a map by the colour, and others drop the colour. With white, all agree.
	if tint := [3]float64(m.Color[:3]); m.ColorMap != nil && tint != [3]float64{1, 1, 1} {
		if m.ColorMap, err = texture.Tint(m.ColorMap, tint); err != nil {
			return fmt.Errorf("a texture of the scene: %w", err)
		}
		m.Color = [4]float64{1, 1, 1, m.Color[3]}
	}
	line := func(key string, numbers ...float64) { fmt.Fprintln(out, key, join(" ", numbers...)) }
	fmt.Fprintln(out, "newmtl", name)
	line("Kd", m.Color[:3]...)
	line("Ke", m.Emission[:]...)
	line("d", opacity(&m))
	line("Ns", 1000*(1-m.Roughness)*(1-m.Roughness))
	line("Pr", m.Roughness)
	line("Pm", m.Metallic)
	var holes *geom.Texture
	if m.Alpha != geom.Opaque {
		holes = m.ColorMap
	}
	for _, use := range []struct {
		key     string
		texture *geom.Texture
	}{{"map_Kd", m.ColorMap}, {"map_d", holes}, {"map_Bump", m.NormalMap}, {"map_Ke", m.EmissionMap}} {
		if use.texture == nil {
			continue
		}
		file, err := colours.picture(use.texture)
		if err != nil {
			return err
		}
		fmt.Fprintln(out, use.key, file)
	}
	return nil
}

// An objWriter counts what it has written, as faces refer to it by number.
type objWriter struct {
	bytes.Buffer
	positions, uvs, normals uint32
}

func (w *objWriter) part(p *geom.Part, pose geom.Pose, frame func(r3.Vector) r3.Vector) {
	for _, v := range p.Positions {
		fmt.Fprintln(w, "v", spaced(frame(pose.Apply(v.Vector()))))
	}
	for _, uv := range p.UVs {
		fmt.Fprintln(w, "vt", join(" ", float64(uv[0]), 1-float64(uv[1])))
	}
	for _, n := range p.Normals {
		fmt.Fprintln(w, "vn", spaced(frame(pose.Rotation.Apply(n.Vector()))))
	}
	for _, t := range p.Triangles {
		w.WriteByte('f')
		for _, i := range t {
			fmt.Fprint(w, " ", w.positions+i+1)
			if len(p.UVs)+len(p.Normals) > 0 {
				w.WriteByte('/')
			}
			if len(p.UVs) > 0 {
				fmt.Fprint(w, w.uvs+i+1)
			}
			if len(p.Normals) > 0 {
				fmt.Fprint(w, "/", w.normals+i+1)
			}
		}
		w.WriteByte('\n')
	}
	w.positions, w.uvs, w.normals = w.positions+uint32(len(p.Positions)), w.uvs+uint32(len(p.UVs)), w.normals+uint32(len(p.Normals))
}
