package meshfile

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/base/textfile"
	"setpiece/internal/format/modelio"
)

// The limits of one URDF.
const (
	maxLinks   = 2000
	maxMoving  = 256
	maxVisuals = 10_000
)

// figures are the numbers that an attribute lists.
type figures []float64

func (n *figures) UnmarshalXMLAttr(a xml.Attr) error {
	for word := range strings.FieldsSeq(a.Value) {
		x, err := strconv.ParseFloat(word, 64)
		if strings.Contains(word, "$") {
			return errors.New("it has xacro expressions; run xacro on it, and give the file that it writes")
		} else if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return fmt.Errorf("%s=%.40q is no list of numbers; mend it", a.Name.Local, a.Value)
		}
		*n = append(*n, x)
	}
	return nil
}

// at returns number i, or otherwise if there are fewer.
func (n figures) at(i int, otherwise float64) float64 {
	if i < len(n) {
		return n[i]
	}
	return otherwise
}

func (n figures) vector(otherwise float64) r3.Vector {
	return r3.Vector{X: n.at(0, otherwise), Y: n.at(1, otherwise), Z: n.at(2, otherwise)}
}

type urdfOrigin struct {
	XYZ figures `xml:"xyz,attr"`
	RPY figures `xml:"rpy,attr"`
}

func (o urdfOrigin) pose() geom.Pose {
	turn := o.RPY.vector(0)
	return geom.Pose{Position: o.XYZ.vector(0), Rotation: geom.AxisAngle(r3.Vector{X: 1}, turn.X).Then(geom.AxisAngle(r3.Vector{Y: 1}, turn.Y)).Then(geom.Yaw(turn.Z))}
}

type urdfLink struct {
	Name string `xml:"name,attr"`
	Mass struct {
		Value figures `xml:"value,attr"`
	} `xml:"inertial>mass"`
	Visuals    []urdfSolid `xml:"visual"`
	Collisions []urdfSolid `xml:"collision"`
}

type urdfEnd struct {
	Link string `xml:"link,attr"`
}

type urdfJoint struct {
	Name   string     `xml:"name,attr"`
	Type   string     `xml:"type,attr"`
	Origin urdfOrigin `xml:"origin"`
	Parent urdfEnd    `xml:"parent"`
	Child  urdfEnd    `xml:"child"`
	Axis   struct {
		XYZ figures `xml:"xyz,attr"`
	} `xml:"axis"`
	Limit struct {
		Lower figures `xml:"lower,attr"`
		Upper figures `xml:"upper,attr"`
	} `xml:"limit"`
}

type urdfRobot struct {
	XMLName   xml.Name       `xml:"robot"`
	Materials []urdfMaterial `xml:"material"`
	Links     []urdfLink     `xml:"link"`
	Joints    []urdfJoint    `xml:"joint"`
}

// A urdfReader builds the mesh of one robot, a link at a time.
type urdfReader struct {
	Reader
	urdfRobot
	Model
	file              *modelio.File
	meshes            map[string]*geom.Mesh // by the name that the robot gives
	links             map[string]*urdfLink  // that have not been reached yet
	moving            map[string]bool       // the names of joints
	solids, triangles int
}

// readURDF returns a robot or a piece of furniture with its joints, each at zero or as near that as it goes.
func (r Reader) readURDF(ctx context.Context, file *modelio.File) (Model, error) {
	u := urdfReader{Reader: r, Model: Model{Mesh: &geom.Mesh{}, ZUp: true}, file: file, meshes: map[string]*geom.Mesh{}, links: map[string]*urdfLink{}, moving: map[string]bool{}}
	if file.Size() > textfile.MaxBytes {
		return Model{}, modelio.ErrTooLarge
	}
	data, err := file.Read()
	if err != nil {
		return Model{}, err
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return Model{}, err
	}
	decoder := xml.NewDecoder(bytes.NewBufferString(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	if err := decoder.Decode(&u.urdfRobot); err != nil {
		return Model{}, fmt.Errorf("it cannot be read as URDF: %w", err)
	}
	root, err := u.root()
	if err == nil {
		err = u.link(ctx, root, geom.Pose{}, nil)
	}
	switch {
	case err != nil:
		return Model{}, err
	case len(u.links) > 0:
		return Model{}, errors.New("its joints run in a circle; make its links one tree")
	case u.Mesh.TriangleCount() == 0:
		return Model{}, modelio.ErrNoTriangles
	}
	return u.Model, nil
}

// root returns the name of the one link that is no joint's child.
func (u *urdfReader) root() (string, error) {
	if len(u.Links) > maxLinks || len(u.Joints) > maxLinks {
		return "", fmt.Errorf("it has over %d links or joints; split it", maxLinks)
	}
	var roots []string
	for i, l := range u.Links {
		if u.links[l.Name] != nil {
			return "", fmt.Errorf("two links are named %.60q; rename one", l.Name)
		}
		if u.links[l.Name] = &u.Links[i]; !slices.ContainsFunc(u.Joints, func(j urdfJoint) bool { return j.Child.Link == l.Name }) {
			roots = append(roots, l.Name)
		}
	}
	for _, j := range u.Joints {
		if u.links[j.Parent.Link] == nil || u.links[j.Child.Link] == nil {
			return "", fmt.Errorf("joint %.60q joins a link that there is not; mend its parent and its child", j.Name)
		}
	}
	if len(roots) != 1 {
		return "", fmt.Errorf("%d links hang on no joint; make its links one tree, and run xacro on it if it has macros", len(roots))
	}
	return roots[0], nil
}

// link adds a link that lies at a pose and moves with a joint, and all that hang on it.
func (u *urdfReader) link(ctx context.Context, name string, pose geom.Pose, joint *geom.Joint) error {
	l := u.links[name]
	if delete(u.links, name); l == nil {
		return fmt.Errorf("link %.60q hangs on two joints; make its links one tree", name)
	}
	parts, err := u.parts(ctx, l, pose)
	if err != nil {
		return fmt.Errorf("link %.60q: %w", name, err)
	}
	for _, part := range parts {
		part.Name, part.Joint = name, joint
		u.Mesh.Parts = append(u.Mesh.Parts, part)
	}
	for _, j := range u.Joints {
		if j.Parent.Link != name {
			continue
		}
		at, next, err := u.joint(j, j.Origin.pose().Then(pose), joint)
		if err != nil {
			return fmt.Errorf("joint %.60q: %w", j.Name, err)
		}
		if err := u.link(ctx, j.Child.Link, at, next); err != nil {
			return err
		}
	}
	return nil
}

// joint returns the pose of a joint's child, and what that moves with.
func (u *urdfReader) joint(j urdfJoint, at geom.Pose, parent *geom.Joint) (geom.Pose, *geom.Joint, error) {
	axis := r3.Vector{X: 1}
	if len(j.Axis.XYZ) > 0 {
		axis = j.Axis.XYZ.vector(0).Normalize()
	}
	out := &geom.Joint{
		Name: cmp.Or(j.Name, j.Child.Link), Slides: j.Type == "prismatic", Endless: j.Type == "continuous", Origin: at.Position, Axis: at.Rotation.Apply(axis),
		Shut: j.Limit.Lower.at(0, 0), Open: j.Limit.Upper.at(0, 0), Parent: parent,
	}
	switch j.Type {
	case "continuous":
		out.Shut, out.Open = -math.Pi, math.Pi
	case "floating", "planar":
		u.Warnings = append(u.Warnings, fmt.Sprintf("%s: its %s joint %.60q is taken as fixed", u.file.Path, j.Type, j.Name))
		fallthrough
	case "fixed":
		return at, parent, nil
	case "revolute", "prismatic":
	default:
		return at, nil, fmt.Errorf("no type %.40q; give revolute, continuous, prismatic or fixed", j.Type)
	}
	if out.Shut > out.Open {
		return at, nil, errors.New("its lower limit is above its upper; swap them")
	}
	rest := min(max(0, out.Shut), out.Open)
	at, out.Shut, out.Open = at.Then(out.Motion(rest)), out.Shut-rest, out.Open-rest
	last := !slices.ContainsFunc(u.Joints, func(next urdfJoint) bool { return next.Parent.Link == j.Child.Link && next.Type != "fixed" })
	if out.Open == 0 && parent == nil && last { // A door that is shut at its upper limit opens the other way.
		out.Axis, out.Shut, out.Open = out.Axis.Mul(-1), 0, -out.Shut
	}
	switch {
	case out.Shut == out.Open:
		return at, parent, nil
	case u.moving[out.Name] || len(u.moving) == maxMoving:
		return at, nil, fmt.Errorf("its name is used twice, or over %d joints move; rename or fix it", maxMoving)
	case !out.Sound():
		return at, nil, errors.New("its axis is zero, or its numbers are too large; mend that")
	}
	u.moving[out.Name] = true
	return at, out, nil
}
