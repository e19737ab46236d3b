package export

import (
	"context"
	"encoding/xml"
	"fmt"
	"strings"
	"unicode"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/texture"
	"setpiece/scene"
)

// An element is one XML element.
type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",attr"`
	Children   []*element
}

// add appends a child with attributes given as names and values in turn, and returns it.
func (e *element) add(name string, attributes ...string) *element {
	child := &element{XMLName: xml.Name{Local: name}}
	for i := 0; i < len(attributes); i += 2 {
		child.Attributes = append(child.Attributes, xml.Attr{Name: xml.Name{Local: attributes[i]}, Value: attributes[i+1]})
	}
	e.Children = append(e.Children, child)
	return child
}

// MJCF returns a scene as a MuJoCo model. Each object is a body with its id as its name, and has a
// free joint unless it is fixed.
func MJCF(ctx context.Context, s *scene.Scene) (Files, error) {
	instances, prototypes := gather(s)
	if err := simulate(ctx, s, instances, prototypes); err != nil {
		return nil, err
	}
	files := Files{}
	colours := newPalette(files)
	colours.pngOnly = true

	root := new(element).add("mujoco", "model", "setpiece")
	root.add("compiler", "angle", "radian", "inertiafromgeom", "auto")
	// Stiff contacts and elliptic cones keep things from sinking into thin parts and from creeping.
	root.add("option", "timestep", "0.002", "integrator", "implicitfast", "cone", "elliptic", "impratio", "10", "noslip_iterations", "2").add("flag", "multiccd", "enable")
	root.add("size", "memory", fmt.Sprintf("%dM", 256+4*len(instances)))
	defaults := root.add("default")
	defaults.add("geom", "friction", join(" ", friction, 0.005, 0.001), "solref", "0.005 1", "solimp", "0.95 0.99 0.001")
	defaults.add("default", "class", "visual").add("geom", "type", "mesh", "contype", "0", "conaffinity", "0", "group", "2", "density", "0")
	defaults.add("default", "class", "collision").add("geom", "type", "mesh", "group", "3", "condim", "6")

	assets, geoms := root.add("asset"), map[*prototype][]*element{}
	for _, p := range prototypes {
		geoms[p] = p.mjcfMeshes(assets, colours)
	}
	land := groundOf(s)
	world, names := mjcfWorld(root, assets, land, s.Bounds()), namer{"world": 1}
	if land.scenery != nil {
		world.Children = append(world.Children, (&prototype{number: len(prototypes), mesh: land.scenery}).mjcfVisuals(assets, colours)...)
	}
	if err := mjcfMaterials(assets, colours); err != nil {
		return nil, err
	}

	for _, in := range instances {
		body := in.mjcfBody(world, names)
		body.Children = append(body.Children, geoms[in.prototype]...)
	}
	text, err := xml.MarshalIndent(root, "", "  ")
	files[MJCFFile] = append(text, '\n')
	return files, err
}

// mjcfWorld adds the body that holds all others, with a light and a ground under a scene of some bounds.
func mjcfWorld(root, assets *element, land ground, bounds geom.Box) *element {
	world := root.add("worldbody")
	world.add("light", "directional", "true", "pos", "0 0 5", "dir", "-0.3 0.4 -1")
	// The ground is a slab, since an edge on a plane gets one contact and rocks. A plane catches what rolls off.
	const thickness, margin = 0.1, 2 // metres
	const grey = "0.8 0.8 0.8 1"
	box := geom.Box{}.Union(bounds).Grow(margin)
	middle, half := box.Center(), box.Size().Mul(0.5)
	if land.Uneven() {
		land.mjcf(assets, world, box)
	} else if slab := world.add("geom", "name", "ground", "type", "box", "rgba", grey, "pos", join(" ", middle.X, middle.Y, -thickness/2), "size", join(" ", half.X, half.Y, thickness/2)); land.scenery != nil {
		slab.Attributes = append(slab.Attributes, xml.Attr{Name: xml.Name{Local: "group"}, Value: "3"}) // the scenery shows in its place
	}
	world.add("geom", "type", "plane", "rgba", grey, "pos", join(" ", 0, 0, land.bottom-thickness), "size", "0 0 1")
	return world
}

func (in instance) mjcfBody(world *element, names namer) *element {
	name := names.unique(strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' ' // XML cannot hold most control characters, even escaped
	}, in.ID))
	q := in.Rotation.Normalize()
	body := world.add("body", "name", name, "pos", spaced(in.Position), "quat", join(" ", q.W, q.X, q.Y, q.Z))
	if !in.Fixed {
		body.add("freejoint")
	}
	moments, axes := principal(in.inertia)
	body.add("inertial", "pos", spaced(in.center), "quat", join(" ", axes.W, axes.X, axes.Y, axes.Z), "mass", join("", in.mass), "diaginertia", spaced(moments))
	return body
}

// mjcfVisuals adds the meshes that show a prototype, and returns the geoms that use them.
func (p *prototype) mjcfVisuals(assets *element, colours *palette) []*element {
	const leastArea = 1e-12 // square metres; MuJoCo refuses the whole model for one mesh without area
	var body element
	for i, part := range p.mesh.Parts {
		if !meshops.HasArea(&part, leastArea) {
			continue
		}
		name := fmt.Sprintf("visual%d_%d", p.number, i)
		plain := oneUVSet(part)
		var out objWriter
		for out.positions < 4 { // the least that MuJoCo takes
			out.part(plain, geom.Pose{}, func(v r3.Vector) r3.Vector { return v })
		}
		colours.files["meshes/"+name+".obj"] = out.Bytes()
		assets.add("mesh", "name", name, "file", "meshes/"+name+".obj", "inertia", "shell")
		body.add("geom", "class", "visual", "mesh", name, "material", colours.material(plain))
	}
	return body.Children
}

// mjcfMeshes is mjcfVisuals with the collision meshes too.
func (p *prototype) mjcfMeshes(assets *element, colours *palette) []*element {
	body := element{Children: p.mjcfVisuals(assets, colours)}
	for i, hull := range p.solid.Hulls() {
		name, vertices := fmt.Sprintf("collision%d_%d", p.number, i), make([]string, len(hull.Vertices))
		for k, v := range hull.Vertices {
			vertices[k] = spaced(v)
		}
		assets.add("mesh", "name", name, "vertex", strings.Join(vertices, " "), "inertia", "shell")
		body.add("geom", "class", "collision", "mesh", name)
	}
	return body.Children
}

func mjcfMaterials(assets *element, colours *palette) error {
	declared := map[string]bool{}
	for i, m := range colours.materials {
		rgba := join(" ", texture.SRGB(m.Color[0]), texture.SRGB(m.Color[1]), texture.SRGB(m.Color[2]), opacity(m))
		attributes := []string{"name", materialName(i), "rgba", rgba, "specular", join("", (1-m.Roughness)/2), "shininess", join("", 1-m.Roughness)}
		if glow := m.Glow(); m.EmissionMap == nil && glow != [3]float64{} { // MuJoCo's is a share of the colour
			attributes = append(attributes, "emission", join("", min(max(glow[0], glow[1], glow[2]), 1)))
		}
		if m.ColorMap != nil {
			file, err := colours.picture(m.ColorMap)
			if err != nil {
				return err
			}
			if !declared[file] {
				declared[file] = true
				assets.add("texture", "name", file, "type", "2d", "file", file)
			}
			attributes = append(attributes, "texture", file)
		}
		assets.add("material", attributes...)
	}
	return nil
}
