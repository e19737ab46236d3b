package export

import (
	"bytes"
	"fmt"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/spatial/site"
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
	if ground := site.Scenery(s); ground != nil {
		instances = append(instances, instance{Object: scene.Object{ID: site.SceneryName, Instance: geom.InPlace(ground)}, prototype: &prototype{mesh: ground}})
	}
	yUp := func(v r3.Vector) r3.Vector { return r3.Vector{X: v.X, Y: v.Z, Z: -v.Y} }
	for _, in := range instances {
		fmt.Fprintln(&out, "o", names.identifier(in.ID))
		for _, part := range in.mesh.Parts {
			plain := oneUVSet(part)
			fmt.Fprintln(&out, "usemtl", colours.material(plain))
			out.part(plain, in.Pose, yUp)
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
