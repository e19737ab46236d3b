package export

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/convex"
	"setpiece/scene"
)

// ObjectsFile lists the URDF of each object with its pose, for programs that take one body to a file.
const ObjectsFile = "objects.json"

// A listed is one entry of [ObjectsFile].
type listed struct {
	ID       string     `json:"id"`
	URDF     string     `json:"urdf"`
	Position [3]float64 `json:"position"`
	Rotation [4]float64 `json:"rotation"` // x, y, z and w
	Fixed    bool       `json:"fixed"`
}

// What URDF and SDF ask of a joint, and nothing here limits.
const mostEffort, mostSpeed = "1000", "10"

// URDF returns a scene as one tree, in which loose things have floating joints, and again as one URDF for each
// object, since many simulators read no floating joint.
func URDF(ctx context.Context, s *scene.Scene) (Files, error) {
	sim, err := simulate(ctx, s)
	if err != nil {
		return nil, err
	}
	m, names, list := newMeshes(), namer{"world": 1, "ground": 1}, []listed{{ID: "ground", URDF: "objects/ground.urdf", Rotation: [4]float64{3: 1}, Fixed: true}}
	whole, alone := urdf{new(element).add("robot", "name", "setpiece"), m, "", names}, urdf{new(element).add("robot", "name", "ground"), m, "..", nil}
	whole.ground("world", sim.ground, s.Bounds())
	alone.ground("ground", sim.ground, s.Bounds())
	err = m.colours.files.put(list[0].URDF, alone.robot)
	ids := make([]string, len(sim.instances))
	for i, in := range sim.instances {
		ids[i] = names.identifier(in.ID)
	}
	for i, in := range sim.instances {
		whole.body(in, ids[i])
		joint := whole.joint(names.unique(ids[i]+"_in_world"), map[bool]string{true: "fixed", false: "floating"}[in.Fixed], "world", ids[i])
		origin(joint, in.Pose)

		alone := urdf{new(element).add("robot", "name", ids[i]), m, "..", namer{ids[i]: 1}}
		alone.body(in, ids[i])
		q, at := in.Rotation.Normalize(), in.Position
		list = append(list, listed{in.ID, fmt.Sprintf("objects/%d.urdf", i), [3]float64{at.X, at.Y, at.Z}, [4]float64{q.X, q.Y, q.Z, q.W}, in.Fixed})
		err = errors.Join(err, m.colours.files.put(list[i+1].URDF, alone.robot))
	}
	files, failure := m.files()
	if err = errors.Join(err, failure); err != nil {
		return nil, err
	}
	files[ObjectsFile], err = json.MarshalIndent(list, "", "  ")
	return files, errors.Join(err, files.put(URDFFile, whole.robot))
}

// A urdf is a robot that is being written.
type urdf struct {
	robot  *element
	meshes *meshes
	// top leads from its file to the top of the export.
	top   string
	names namer
}

func origin(e *element, pose geom.Pose) *element {
	e.add("origin", "xyz", spaced(pose.Position), "rpy", rollPitchYaw(pose.Rotation))
	return e
}

// pivot returns where a link's own frame lies in that of its mesh. URDF wants it on the joint.
func (l *link) pivot() r3.Vector {
	if l.joint == nil {
		return r3.Vector{}
	}
	return l.joint.Origin
}

// jointType returns the word for a joint in URDF and SDF.
func jointType(j *geom.Joint) string {
	switch {
	case j.Slides:
		return "prismatic"
	case j.Endless:
		return "continuous"
	}
	return "revolute"
}

func (u urdf) joint(name, kind, parent, child string) *element {
	joint := u.robot.add("joint", "name", name, "type", kind)
	joint.add("parent", "link", parent)
	joint.add("child", "link", child)
	return joint
}

func (u urdf) body(in instance, id string) {
	names := []string{id}
	for i := range in.links {
		l, weight := &in.links[i], in.inertials[i]
		if l.joint != nil {
			names = append(names, u.names.identifier(id+"_"+l.joint.Name))
		}
		e, own := u.robot.add("link", "name", names[i]), geom.Pose{Position: l.pivot().Mul(-1)}
		e.add("contact").add("lateral_friction", "value", join("", in.friction))
		t, inertial := weight.tensor(), origin(e.add("inertial"), own.Shift(weight.center))
		inertial.add("mass", "value", join("", weight.mass))
		inertial.add("inertia", "ixx", join("", t[0]), "iyy", join("", t[1]), "izz", join("", t[2]), "ixy", join("", t[3]), "ixz", join("", t[4]), "iyz", join("", t[5]))
		u.show(e, l.mesh, in.linkName(i), own)
		for k, part := range l.solid.Parts() {
			u.collide(e, part, own, func() string { return u.meshes.hull(part.Hull, in.linkName(i), k) })
		}
		if j := l.joint; j != nil {
			joint := u.joint(names[i], jointType(j), names[l.parent], names[i])
			origin(joint, geom.Pose{Position: j.Origin}.Then(j.Motion(l.at)).Shift(in.links[l.parent].pivot().Mul(-1)))
			joint.add("axis", "xyz", spaced(j.Axis))
			joint.add("dynamics", "friction", join("", weight.hold), "damping", join("", weight.damping()))
			if limit := joint.add("limit", "effort", mostEffort, "velocity", mostSpeed); !j.Endless {
				limit.set("lower", join("", j.Shut-l.at), "upper", join("", j.Open-l.at))
			}
		}
	}
}

func (u urdf) show(link *element, mesh *geom.Mesh, of string, pose geom.Pose) {
	for _, v := range u.meshes.visuals(mesh, of) {
		e := origin(link.add("visual"), pose)
		if e.add("geometry").add("mesh", "filename", path.Join(u.top, v.file)); v.rgba != "" {
			e.add("material", "name", v.material).add("color", "rgba", v.rgba)
		}
	}
}

func (u urdf) collide(link *element, part convex.Part, frame geom.Pose, file func() string) {
	geometry := origin(link.add("collision"), part.Pose().Then(frame)).add("geometry")
	switch radius, length := part.Round(); part.Kind {
	case convex.Box:
		geometry.add("box", "size", spaced(part.Box.Size()))
	case convex.Cylinder:
		geometry.add("cylinder", "radius", join("", radius), "length", join("", length))
	case convex.Ball:
		geometry.add("sphere", "radius", join("", radius))
	default:
		geometry.add("mesh", "filename", path.Join(u.top, file()))
	}
}

func (u urdf) ground(name string, land ground, bounds geom.Box) {
	link := u.robot.add("link", "name", name)
	link.add("contact").add("lateral_friction", "value", join("", groundFriction))
	if land.scenery != nil {
		u.show(link, land.scenery, "ground", geom.Pose{})
	}
	for _, box := range land.boxes(bounds) {
		u.collide(link, box.part(), box.Pose, nil)
	}
}
