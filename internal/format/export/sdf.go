package export

import (
	"context"
	"fmt"

	"setpiece/geom"
	"setpiece/internal/mesh/convex"
	"setpiece/scene"
)

// SDF returns a scene as a world in SDFormat 1.7, as Gazebo reads it. Each object is a model.
func SDF(ctx context.Context, s *scene.Scene) (Files, error) {
	sim, err := simulate(ctx, s)
	if err != nil {
		return nil, err
	}
	root := new(element).add("sdf", "version", "1.7")
	w := sdf{root.add("world", "name", "setpiece"), newMeshes()}
	w.world.say("gravity", join(" ", 0, 0, -gravity))
	w.world.add("light", "name", "sun", "type", "directional").say("cast_shadows", "true", "direction", "-0.3 0.4 -1", "diffuse", "0.9 0.9 0.9 1")
	w.ground(sim.ground, s.Bounds())
	names := namer{"world": 1, "ground": 1, "sun": 1}
	for _, in := range sim.instances {
		w.model(in, frameName(names, in.ID))
	}
	files, err := w.meshes.files()
	if err != nil {
		return nil, err
	}
	return files, files.put(SDFFile, root)
}

// frameName is an identifier that does not both start and end with two underscores, as SDFormat keeps those for itself.
func frameName(names namer, text string) string {
	name := names.identifier(text)
	if len(name) > 1 && name[:2] == "__" {
		return names.unique("x" + name)
	}
	return name
}

// An sdf is a world that is being written.
type sdf struct {
	world  *element
	meshes *meshes
}

func posed(e *element, pose geom.Pose) *element {
	return e.say("pose", spaced(pose.Position)+" "+rollPitchYaw(pose.Rotation))
}

func (w sdf) model(in instance, id string) {
	model, taken, names := posed(w.world.add("model", "name", id), in.Pose), namer{"body": 1, "world": 1, "anchor": 1}, []string{"body"}
	if in.Fixed && len(in.links) == 1 {
		model.say("static", "true")
	} else if in.Fixed { // The joints of a static model would not move.
		model.add("joint", "name", "anchor", "type", "fixed").say("parent", "world", "child", "body")
	}
	for i := range in.links {
		l, weight := &in.links[i], in.inertials[i]
		if l.joint != nil {
			names = append(names, frameName(taken, l.joint.Name))
		}
		e, t := posed(model.add("link", "name", names[i]), l.pose), weight.tensor()
		posed(e.add("inertial"), geom.Pose{Position: weight.center}).say("mass", join("", weight.mass)).add("inertia").
			say("ixx", join("", t[0]), "iyy", join("", t[1]), "izz", join("", t[2]), "ixy", join("", t[3]), "ixz", join("", t[4]), "iyz", join("", t[5]))
		w.show(e, l.mesh, in.linkName(i))
		for k, part := range l.solid.Parts() {
			collide(e, k, part, geom.Pose{}, in.friction, func() string { return w.meshes.hull(part.Hull, in.linkName(i), k) })
		}
		if j := l.joint; j != nil {
			joint := posed(model.add("joint", "name", taken.unique(names[i]+"_joint"), "type", jointType(j)), geom.Pose{Position: j.Origin})
			axis := joint.say("parent", names[l.parent], "child", names[i]).add("axis").say("xyz", spaced(j.Axis))
			if axis.add("dynamics").say("friction", join("", weight.hold), "damping", join("", weight.damping())); !j.Endless {
				axis.add("limit").say("lower", join("", j.Shut-l.at), "upper", join("", j.Open-l.at), "effort", mostEffort, "velocity", mostSpeed)
			}
		}
	}
}

func (w sdf) show(link *element, mesh *geom.Mesh, of string) {
	for i, v := range w.meshes.visuals(mesh, of) {
		e := link.add("visual", "name", fmt.Sprint("visual", i))
		if e.add("geometry").add("mesh").say("uri", v.file); v.rgba != "" {
			e.add("material").say("ambient", v.rgba, "diffuse", v.rgba)
		}
	}
}

func collide(link *element, number int, part convex.Part, frame geom.Pose, friction float64, file func() string) {
	e := posed(link.add("collision", "name", fmt.Sprint("collision", number)), part.Pose().Then(frame))
	geometry := e.add("geometry")
	switch radius, length := part.Round(); part.Kind {
	case convex.Box:
		geometry.add("box").say("size", spaced(part.Box.Size()))
	case convex.Cylinder:
		geometry.add("cylinder").say("radius", join("", radius), "length", join("", length))
	case convex.Ball:
		geometry.add("sphere").say("radius", join("", radius))
	default:
		geometry.add("mesh").say("uri", file())
	}
	e.add("surface").add("friction").add("ode").say("mu", join("", friction), "mu2", join("", friction))
}

func (w sdf) ground(land ground, bounds geom.Box) {
	link := w.world.add("model", "name", "ground").say("static", "true").add("link", "name", "body")
	if land.scenery != nil {
		w.show(link, land.scenery, "ground")
	}
	for i, box := range land.boxes(bounds) {
		collide(link, i, box.part(), box.Pose, groundFriction, nil)
	}
}
