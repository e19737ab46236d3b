package meshfile

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/format/modelio"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/shape"
	"setpiece/internal/mesh/texture"
)

type urdfMaterial struct {
	Name  string `xml:"name,attr"`
	Color struct {
		RGBA figures `xml:"rgba,attr"`
	} `xml:"color"`
}

// A urdfSolid is a visual or a collision.
type urdfSolid struct {
	Origin   urdfOrigin   `xml:"origin"`
	Material urdfMaterial `xml:"material"`
	Box      *struct {
		Size figures `xml:"size,attr"`
	} `xml:"geometry>box"`
	Cylinder *urdfRound `xml:"geometry>cylinder"`
	Sphere   *urdfRound `xml:"geometry>sphere"`
	Mesh     *struct {
		Filename string  `xml:"filename,attr"`
		Scale    figures `xml:"scale,attr"`
	} `xml:"geometry>mesh"`
}

type urdfRound struct {
	Radius figures `xml:"radius,attr"`
	Length figures `xml:"length,attr"`
}

// parts returns what shows a link, with its mass shared out by area. Its collision shapes serve if it has no visual that can be read.
func (u *urdfReader) parts(ctx context.Context, l *urdfLink, pose geom.Pose) ([]geom.Part, error) {
	parts, err := u.solidsAt(ctx, l.Visuals, pose)
	if len(parts) == 0 && ctx.Err() == nil {
		others, failure := u.solidsAt(ctx, l.Collisions, pose)
		if len(others) > 0 && err != nil {
			u.Warnings, u.Provisional = append(u.Warnings, fmt.Sprintf("%s: link %.60q is shown by its collision shapes: %v", u.file.Path, l.Name, err)), true
		}
		if len(others) > 0 || err == nil {
			parts, err = others, failure
		}
	}
	total := 0.0
	for i, part := range parts {
		parts[i].Mass = 0
		for _, t := range part.Triangles {
			parts[i].Mass += meshops.Area(&part, t).Norm()
		}
		total += parts[i].Mass
	}
	for i := 0; i < len(parts) && total > 0; i++ {
		parts[i].Mass *= max(0, l.Mass.Value.at(0, 0)) / total
	}
	return parts, err
}

func (u *urdfReader) solidsAt(ctx context.Context, solids []urdfSolid, pose geom.Pose) (parts []geom.Part, _ error) {
	for _, s := range solids {
		mesh, scale, err := u.solid(ctx, s)
		if err != nil {
			return nil, err
		}
		u.solids, u.triangles = u.solids+1, u.triangles+mesh.TriangleCount()
		switch size := scale.Abs(); {
		case u.triangles > modelio.MaxTriangles || u.solids > maxVisuals:
			return nil, modelio.ErrTooManyTriangles
		case min(size.X, size.Y, size.Z) == 0:
			continue
		case size != scale: // One mesh often serves for the left and the right.
			mesh = meshops.Map(mesh, [3]r3.Vector{{X: math.Copysign(1, scale.X)}, {Y: math.Copysign(1, scale.Y)}, {Z: math.Copysign(1, scale.Z)}})
		}
		paint := u.paint(s.Material)
		for _, part := range mesh.Transformed(scale.Abs(), s.Origin.pose().Then(pose)).Parts {
			if err := modelio.CheckFinite(part.Positions); err != nil {
				return nil, err
			}
			if paint != nil && (s.Mesh == nil || part.Material == nil) {
				part.Material = paint
			}
			parts = append(parts, part)
		}
	}
	return parts, nil
}

// paint returns the colour that a visual gives or names, or nil.
func (u *urdfReader) paint(m urdfMaterial) *geom.Material {
	if i := slices.IndexFunc(u.Materials, func(known urdfMaterial) bool { return known.Name == m.Name && len(known.Color.RGBA) > 0 }); i >= 0 && len(m.Color.RGBA) == 0 {
		m = u.Materials[i]
	}
	if len(m.Color.RGBA) == 0 {
		return nil
	}
	u.Materials = append(u.Materials, m) // A later visual may name it.
	out := &geom.Material{Name: m.Name, Roughness: 0.5}
	for i := range out.Color {
		if out.Color[i] = min(max(m.Color.RGBA.at(i, 1), 0), 1); i < 3 {
			out.Color[i] = texture.Linear(out.Color[i])
		}
	}
	if out.Color[3] < 1 {
		out.Alpha = geom.Blend
	}
	return out
}

// solid returns a mesh about the origin of a visual, and its scale.
func (u *urdfReader) solid(ctx context.Context, s urdfSolid) (*geom.Mesh, r3.Vector, error) {
	unit := func(text string, size r3.Vector) (*geom.Mesh, r3.Vector, error) {
		mesh, err := shape.Build(text+" on 0 0 0", nil)
		if err != nil {
			return nil, size, err
		}
		return mesh.Transformed(meshops.Even(1), geom.Pose{Position: r3.Vector{Z: -0.5}}), size, nil
	}
	switch {
	case s.Box != nil:
		return unit("box 100 100 100", s.Box.Size.vector(0))
	case s.Cylinder != nil:
		across := 2 * s.Cylinder.Radius.at(0, 0)
		return unit("cyl 100 100", r3.Vector{X: across, Y: across, Z: s.Cylinder.Length.at(0, 0)})
	case s.Sphere != nil:
		return unit("ball 100", meshops.Even(2*s.Sphere.Radius.at(0, 0)))
	case s.Mesh == nil:
		return nil, r3.Vector{}, errors.New("a geometry is no box, cylinder, sphere or mesh; make it one")
	}
	name := s.Mesh.Filename
	if u.meshes[name] == nil {
		mesh, err := u.mesh(ctx, name)
		if err != nil {
			return nil, r3.Vector{}, fmt.Errorf("%.200q: %w", name, err)
		}
		u.meshes[name] = mesh
	}
	return u.meshes[name], s.Mesh.Scale.vector(s.Mesh.Scale.at(0, 1)), nil
}

// mesh reads a file that the robot names, in its own coordinates. Whatever the name, only the user's folder is read.
func (u *urdfReader) mesh(ctx context.Context, name string) (*geom.Mesh, error) {
	places := []string{name}
	if _, path, found := strings.Cut(name, "://"); found { // A package's folder is the robot's own, or one above it.
		_, within, _ := strings.Cut(path, "/")
		places = []string{within, "../" + within, "../../" + within, path, "../" + path, "../../" + path}
	}
	var file *modelio.File
	var err error
	for i := 0; file == nil && i < len(places); i++ {
		file, err = u.file.Find(places[i])
	}
	if err != nil {
		return nil, err
	}
	if isURDF(file.Name) {
		return nil, errors.New("a URDF is no mesh; name an STL, OBJ, DAE or GLB file")
	}
	m, err := u.ReadFile(ctx, file, "")
	if err != nil {
		return nil, err
	}
	if u.Warnings = append(u.Warnings, m.Warnings...); modelio.Ext(file.Name) == ".obj" { // It was taken to have Y up, and here it has Z.
		m.Mesh = meshops.Map(m.Mesh, [3]r3.Vector{{X: 1}, {Z: 1}, {Y: -1}})
	}
	return m.Mesh, nil
}

func isURDF(name string) bool { return modelio.Ext(name) == ".urdf" }
