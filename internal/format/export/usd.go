package export

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/spatial/site"
	"setpiece/scene"
)

// A layer is USD text that is being written.
type layer struct {
	bytes.Buffer
	depth int
}

func (l *layer) line(format string, args ...any) {
	l.WriteString(strings.Repeat("    ", l.depth))
	fmt.Fprintf(l, format+"\n", args...)
}

// prim writes a prim with some metadata, and what body writes inside it.
func (l *layer) prim(header string, body func(), metadata ...string) {
	if len(metadata) > 0 {
		header += " (" + strings.Join(metadata, "; ") + ")"
	}
	l.line("%s {", header)
	l.depth++
	body()
	l.depth--
	l.line("}")
}

func schemas(names ...string) string {
	return `prepend apiSchemas = ["` + strings.Join(names, `", "`) + `"]`
}

func tuple(numbers ...float64) string { return "(" + join(", ", numbers...) + ")" }

func point(v r3.Vector) string { return tuple(v.X, v.Y, v.Z) }

func list[T any](items []T, spell func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = spell(item)
	}
	return "[" + strings.Join(words, ", ") + "]"
}

// quoted spells text as a USD string.
func quoted(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r < ' ' || r == '"' || r == '\\' || r == 0x7f {
			fmt.Fprintf(&out, `\x%02x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

// USD returns a scene as a USD stage in text, Z-up and in metres, with preview-surface materials,
// rigid bodies and joints. Each object is a prim under /World that has its id as its display name.
func USD(ctx context.Context, s *scene.Scene) (Files, error) {
	sim, err := simulate(ctx, s)
	if err != nil {
		return nil, err
	}
	files, names := Files{}, namer{"Looks": 1, "Physics": 1, "Ground": 1, "Prototypes": 1}
	colours := newPalette(files)
	var l layer
	l.line("#usda 1.0\n(\n    defaultPrim = \"World\"\n    metersPerUnit = 1\n    kilogramsPerUnit = 1\n    upAxis = \"Z\"\n)\n")
	l.prim(`def Xform "World"`, func() {
		land, frictions := sim.ground, sim.frictions()
		if l.physics(land.bottom, frictions); land.scenery != nil {
			l.prim(fmt.Sprintf(`def Scope %q`, names.unique(site.SceneryName)), func() { land.usd(&l, colours) })
		}
		for _, in := range sim.instances {
			l.instance(in, names.identifier(in.ID), slices.Index(frictions, in.friction))
		}
		l.prim(`class Scope "Prototypes"`, func() {
			for _, p := range sim.prototypes {
				l.prototype(p, colours)
			}
		})
		l.prim(`def Scope "Looks"`, func() {
			for i := 0; i < len(colours.materials) && err == nil; i++ {
				err = l.material(materialName(i), *colours.materials[i], colours)
			}
		})
	}, `kind = "assembly"`)
	files[USDFile] = l.Bytes()
	return files, err
}

func (l *layer) prototype(p *prototype, colours *palette) {
	for n, link := range p.links {
		l.prim(fmt.Sprintf(`def Xform "Shape%s"`, p.linkName(n)), func() {
			for i := range link.mesh.Parts {
				if part := &link.mesh.Parts[i]; len(part.Triangles) > 0 {
					l.prim(fmt.Sprintf(`def Mesh "Visual%d"`, i), func() { l.visual(part, colours.material(part)) }, schemas("MaterialBindingAPI"))
				}
			}
			for i, part := range link.solid.Parts() {
				l.collision(fmt.Sprint("Collision", i), part)
			}
		})
	}
}

func (l *layer) surface(part *geom.Part) {
	box := (&geom.Mesh{Parts: []geom.Part{*part}}).Bounds()
	l.line(`uniform token subdivisionScheme = "none"`)
	l.line("float3[] extent = [%s, %s]", point(box.Min), point(box.Max))
	l.line("point3f[] points = %s", list(part.Positions, func(v geom.Vertex) string { return point(v.Vector()) }))
	l.line("int[] faceVertexCounts = %s", list(part.Triangles, func([3]uint32) string { return "3" }))
	l.line("int[] faceVertexIndices = %s", list(part.Triangles, func(t [3]uint32) string { return fmt.Sprintf("%d, %d, %d", t[0], t[1], t[2]) }))
}

func (l *layer) visual(part *geom.Part, material string) {
	const byVertex = `(interpolation = "vertex")`
	l.surface(part)
	l.line("uniform bool doubleSided = %v", part.Material == nil || !part.Material.OneSided)
	l.line("rel material:binding = </World/Looks/%s>", material)
	if len(part.Normals) > 0 {
		l.line("normal3f[] normals = %s %s", list(part.Normals, func(v geom.Vertex) string { return point(v.Vector()) }), byVertex)
	}
	for i, uvs := range [][][2]float32{part.UVs, part.UVs2} {
		if len(uvs) > 0 {
			l.line("texCoord2f[] primvars:%s = %s %s", []string{"st", "st1"}[i], list(uvs, func(uv [2]float32) string { return tuple(float64(uv[0]), 1-float64(uv[1])) }), byVertex)
		}
	}
	if len(part.Colors) > 0 {
		l.line("color3f[] primvars:displayColor = %s %s", list(part.Colors, func(c [4]float32) string { return tuple(float64(c[0]), float64(c[1]), float64(c[2])) }), byVertex)
	}
}
