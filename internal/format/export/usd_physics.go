package export

import (
	"fmt"
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/convex"
)

// bindContact binds the ground's material, which is the first.
const bindContact = "rel material:binding:physics = </World/Physics/Contact>"

func contactName(i int) string {
	if i == 0 {
		return "Contact"
	}
	return fmt.Sprint("Contact", i)
}

// frictions returns each coefficient of a simulation once, and first that of the ground.
func (sim *simulation) frictions() []float64 {
	all := []float64{groundFriction}
	for _, in := range sim.instances {
		if !slices.Contains(all, in.friction) {
			all = append(all, in.friction)
		}
	}
	return all
}

// physics writes the settings of a simulation, and a plane at some height.
func (l *layer) physics(ground float64, frictions []float64) {
	l.prim(`def PhysicsScene "Physics"`, func() {
		l.line("vector3f physics:gravityDirection = (0, 0, -1)")
		l.line("float physics:gravityMagnitude = %v", gravity)
		for i, friction := range frictions {
			l.prim(fmt.Sprintf(`def Material %q`, contactName(i)), func() {
				l.line("float physics:staticFriction = %v", friction)
				l.line("float physics:dynamicFriction = %v", friction)
			}, schemas("PhysicsMaterialAPI"))
		}
	})
	l.prim(`def Plane "Ground"`, func() {
		l.line(`uniform token purpose = "guide"`)
		if l.line(bindContact); ground != 0 {
			l.line("double3 xformOp:translate = (0, 0, %v)", ground)
			l.line(`uniform token[] xformOpOrder = ["xformOp:translate"]`)
		}
	}, schemas("PhysicsCollisionAPI", "MaterialBindingAPI"))
}

func (l *layer) pose(pose geom.Pose, more ...string) {
	q := pose.Rotation.Normalize()
	l.line("double3 xformOp:translate = (%v, %v, %v)", pose.Position.X, pose.Position.Y, pose.Position.Z)
	l.line("quatd xformOp:orient = (%v, %v, %v, %v)", q.W, q.X, q.Y, q.Z)
	l.line(`uniform token[] xformOpOrder = %s`, list(append([]string{"xformOp:translate", "xformOp:orient"}, more...), quoted))
}

func orientation(q geom.Rotation) string {
	q = q.Normalize()
	return tuple(q.W, q.X, q.Y, q.Z)
}

func (l *layer) weights(m inertial) {
	l.line("float physics:mass = %s", join("", m.mass))
	l.line("point3f physics:centerOfMass = %s", point(m.center))
	l.line("float3 physics:diagonalInertia = %s", point(m.moments))
	l.line("quatf physics:principalAxes = %s", orientation(m.axes))
}

// instance writes an object. One with joints has its links side by side within it, as rigid bodies may not be nested.
func (l *layer) instance(in instance, name string, contact int) {
	rigid, applied := []string{"PhysicsRigidBodyAPI", "PhysicsMassAPI"}, []string{"MaterialBindingAPI"}
	shape := func(link int) string {
		return fmt.Sprintf("prepend references = </World/Prototypes/Shape%s>", in.linkName(link))
	}
	metadata, jointed := []string{`kind = "component"`, "displayName = " + quoted(in.ID)}, len(in.links) > 1
	switch {
	case !jointed && !in.Fixed:
		applied = append(rigid, applied...)
		fallthrough
	case !jointed:
		metadata = append(metadata, shape(0))
	case !in.Fixed:
		applied = append(applied, "PhysicsArticulationRootAPI")
	}
	l.prim(fmt.Sprintf("def Xform %q", name), func() {
		l.pose(in.Pose)
		l.line("rel material:binding:physics = </World/Physics/%s>", contactName(contact))
		if !jointed && !in.Fixed {
			l.weights(in.inertials[0])
		}
		taken, paths := namer{"Body": 1}, []string{}
		for i := 0; jointed && i < len(in.links); i++ {
			link, own, metadata := &in.links[i], "Body", []string{shape(i)}
			if link.joint != nil {
				own = taken.identifier(link.joint.Name)
			}
			moves := i > 0 || !in.Fixed
			if paths = append(paths, fmt.Sprintf("</World/%s/%s>", name, own)); moves {
				metadata = append(metadata, schemas(rigid...))
			}
			l.prim(fmt.Sprintf("def Xform %q", own), func() {
				if l.pose(link.pose); moves {
					l.weights(in.inertials[i])
				}
			}, metadata...)
			if link.joint != nil {
				l.joint(taken.unique(own+"_joint"), link.joint, in.inertials[i], paths[link.parent], paths[i])
			}
		}
	}, append(metadata, schemas(applied...))...)
}

// joint writes a joint, with a drive that only resists: USD has no friction in a joint.
func (l *layer) joint(name string, j *geom.Joint, m inertial, parent, child string) {
	const stiff = 1000 // times its damping, so that it gives way at the force of its friction and no less
	kind, drive, unit := "PhysicsRevoluteJoint", "angular", 180/math.Pi
	if j.Slides {
		kind, drive, unit = "PhysicsPrismaticJoint", "linear", 1
	}
	l.prim(fmt.Sprintf("def %s %q", kind, name), func() {
		for i, body := range []string{parent, child} {
			l.line("rel physics:body%d = %s", i, body)
			l.line("point3f physics:localPos%d = %s", i, point(j.Origin))
			l.line("quatf physics:localRot%d = %s", i, orientation(geom.Align(r3.Vector{X: 1}, j.Axis)))
		}
		if l.line(`uniform token physics:axis = "X"`); !j.Endless {
			l.line("float physics:lowerLimit = %s", join("", unit*j.Shut))
			l.line("float physics:upperLimit = %s", join("", unit*j.Open))
		}
		l.line("float drive:%s:physics:damping = %s", drive, join("", stiff*m.damping()/unit))
		l.line("float drive:%s:physics:maxForce = %s", drive, join("", m.hold))
	}, schemas("PhysicsDriveAPI:"+drive), "displayName = "+quoted(j.Name))
}

func (l *layer) collision(name string, part convex.Part) {
	if part.Kind == convex.Polyhedron {
		l.prim(fmt.Sprintf(`def Mesh %q`, name), func() {
			l.surface(&part.Mesh().Parts[0])
			l.line(`uniform token purpose = "guide"`)
			l.line(`uniform token physics:approximation = "convexHull"`)
		}, schemas("PhysicsCollisionAPI", "PhysicsMeshCollisionAPI"))
		return
	}
	kind := map[convex.Kind]string{convex.Box: "Cube", convex.Cylinder: "Cylinder", convex.Ball: "Sphere"}[part.Kind]
	l.prim(fmt.Sprintf(`def %s %q`, kind, name), func() {
		l.line(`uniform token purpose = "guide"`)
		if part.Kind == convex.Box {
			l.line("float3 xformOp:scale = %s", point(part.Box.Size().Mul(0.5)))
			l.pose(part.Pose(), "xformOp:scale")
			return
		}
		radius, length := part.Round()
		half := r3.Vector{X: radius, Y: radius, Z: radius}
		if l.line("double radius = %v", radius); part.Kind == convex.Cylinder {
			half.Z = length / 2
			l.line("double height = %v", length)
		}
		l.line("float3[] extent = [%s, %s]", point(half.Mul(-1)), point(half))
		l.pose(part.Pose())
	}, schemas("PhysicsCollisionAPI"))
}
