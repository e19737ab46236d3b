package export

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/convex"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/texture"
	"setpiece/scene"
)

// MJCF returns a scene as a MuJoCo model. Each object is a body with its id as its name, and has a
// free joint unless it is fixed. Its doors and drawers are bodies within that.
func MJCF(ctx context.Context, s *scene.Scene) (Files, error) {
	sim, err := simulate(ctx, s)
	if err != nil {
		return nil, err
	}
	m := mjcf{colours: newPalette(Files{}), names: namer{"world": 1}, geoms: map[*link][]*element{}}
	m.colours.pngOnly = true

	root := new(element).add("mujoco", "model", "setpiece")
	root.add("compiler", "angle", "radian", "inertiafromgeom", "auto")
	// Stiff contacts and elliptic cones keep things from sinking into thin parts and from creeping.
	root.add("option", "timestep", "0.005", "integrator", "implicitfast", "cone", "elliptic", "impratio", "10").add("flag", "multiccd", "enable")
	root.add("size", "memory", fmt.Sprintf("%dM", 256+4*len(sim.instances)))
	defaults := root.add("default")
	defaults.add("geom", "friction", friction(groundFriction), "solref", "0.01 1", "solimp", "0.98 0.999 0.001")
	defaults.add("joint", "solreflimit", "0.01 1", "solimplimit", "0.999 0.9999 0.001", "solreffriction", "0.01 1", "solimpfriction", "0.9999 0.9999 0.001")
	defaults.add("default", "class", "visual").add("geom", "type", "mesh", "contype", "0", "conaffinity", "0", "group", "2", "density", "0")
	defaults.add("default", "class", "collision").add("geom", "type", "mesh", "group", "3")

	m.assets = root.add("asset")
	for _, p := range sim.prototypes {
		for i := range p.links {
			l, name := &p.links[i], p.linkName(i)
			m.geoms[l] = append(m.visuals(l.mesh, name), m.collisions(l.solid, name)...)
		}
	}
	world := m.world(root, sim.ground, s.Bounds())
	if sim.ground.scenery != nil {
		world.Children = append(world.Children, m.visuals(sim.ground.scenery, "ground")...)
	}
	if err := mjcfMaterials(m.assets, m.colours); err != nil {
		return nil, err
	}
	m.contact = root.add("contact")
	ids := make([]string, len(sim.instances))
	for i, in := range sim.instances { // No door may take the name of an object.
		ids[i] = m.names.unique(printable(in.ID))
	}
	for i, in := range sim.instances {
		m.body(world, in, ids[i])
	}
	return m.colours.files, m.colours.files.put(MJCFFile, root)
}

// An mjcf is a model that is being written.
type mjcf struct {
	assets, contact *element
	colours         *palette
	names           namer
	geoms           map[*link][]*element
}

// friction spells a coefficient of sliding, with the usual ones of spinning and rolling.
func friction(sliding float64) string { return join(" ", sliding, 0.005, 0.001) }

// world adds the body that holds all others, with a light and a ground under a scene of some bounds.
func (m *mjcf) world(root *element, land ground, bounds geom.Box) *element {
	world := root.add("worldbody")
	world.add("light", "directional", "true", "pos", "0 0 5", "dir", "-0.3 0.4 -1")
	// The ground is a slab, since an edge on a plane gets one contact and rocks. A plane catches what rolls off.
	const grey = "0.8 0.8 0.8 1"
	box := slabUnder(bounds)
	if land.Uneven() {
		land.mjcf(m.assets, world, box)
	} else if slab := world.add("geom", "name", "ground", "type", "box", "rgba", grey, "pos", spaced(box.Center()), "size", spaced(box.Size().Mul(0.5))); land.scenery != nil {
		slab.set("group", "3") // the scenery shows in its place
	}
	world.add("geom", "type", "plane", "rgba", grey, "pos", join(" ", 0, 0, land.bottom+box.Min.Z), "size", "0 0 1")
	return world
}

func (m *mjcf) body(world *element, in instance, id string) {
	bodies, names := make([]*element, len(in.links)), make([]string, len(in.links))
	for i := range in.links {
		l, weight := &in.links[i], in.inertials[i]
		if j := l.joint; j != nil {
			own := j.Motion(l.at)
			names[i] = m.names.unique(id + "/" + printable(j.Name))
			bodies[i] = bodies[l.parent].add("body", "name", names[i], "pos", spaced(own.Position), "quat", quaternion(own.Rotation))
			joint := bodies[i].add("joint", "name", names[i], "type", map[bool]string{false: "hinge", true: "slide"}[j.Slides], "pos", spaced(j.Origin), "axis", spaced(j.Axis),
				"ref", join("", l.at), "frictionloss", join("", weight.hold), "damping", join("", weight.damping()))
			if !j.Endless {
				joint.set("range", join(" ", j.Shut, j.Open))
			}
		} else {
			names[i], bodies[i] = id, world.add("body", "name", id, "pos", spaced(in.Position), "quat", quaternion(in.Rotation))
			if !in.Fixed {
				bodies[i].add("freejoint")
			}
		}
		bodies[i].add("inertial", "pos", spaced(weight.center), "quat", quaternion(weight.axes), "mass", join("", weight.mass), "diaginertia", spaced(weight.moments))
		for _, shared := range m.geoms[l] {
			own := bodies[i].add("geom")
			if own.Attributes = slices.Clone(shared.Attributes); own.Attributes[0].Value == "collision" {
				own.set("friction", friction(in.friction))
				if in.rolls {
					own.set("condim", "6")
				}
			}
		}
		for _, other := range l.meets {
			m.contact.add("exclude", "body1", names[other], "body2", names[i])
		}
	}
}

// visuals adds the meshes that show a link, and returns the geoms that use them.
func (m *mjcf) visuals(mesh *geom.Mesh, of string) []*element {
	var body element
	for i, part := range mesh.Parts {
		if !meshops.HasArea(&part, leastArea) {
			continue
		}
		name := fmt.Sprintf("visual%s_%d", of, i)
		plain := oneUVSet(part)
		var out objWriter
		for out.positions < 4 { // the least that MuJoCo takes
			out.part(plain, geom.Pose{}, func(v r3.Vector) r3.Vector { return v })
		}
		m.colours.files["meshes/"+name+".obj"] = out.Bytes()
		m.assets.add("mesh", "name", name, "file", "meshes/"+name+".obj", "inertia", "shell")
		body.add("geom", "class", "visual", "mesh", name, "material", m.colours.material(plain))
	}
	return body.Children
}

// leastArea is in square metres. MuJoCo refuses a whole model for one mesh without area.
const leastArea = 1e-12

// collisions is visuals for the convex parts.
func (m *mjcf) collisions(solid *convex.Solid, of string) []*element {
	var body element
	for i, part := range solid.Parts() {
		g, at := body.add("geom", "class", "collision"), spaced(part.Box.Center())
		switch radius, length := part.Round(); part.Kind {
		case convex.Box:
			g.set("type", "box", "pos", at, "size", spaced(part.Box.Size().Mul(0.5)))
		case convex.Cylinder:
			g.set("type", "cylinder", "pos", at, "quat", quaternion(part.Pose().Rotation), "size", join(" ", radius, length/2))
		case convex.Ball:
			g.set("type", "sphere", "pos", at, "size", join("", radius))
		default:
			name, vertices := fmt.Sprintf("collision%s_%d", of, i), make([]string, len(part.Vertices))
			for k, v := range part.Vertices {
				vertices[k] = spaced(v)
			}
			m.assets.add("mesh", "name", name, "vertex", strings.Join(vertices, " "), "inertia", "shell")
			g.set("mesh", name)
		}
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
