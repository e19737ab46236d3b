// Package form finds out, once, what a mesh offers to a layout: its level surfaces and the
// headroom over them, its cavities, the space beneath it, and the ways it can rest.
// Everything is in the mesh's own frame, after scaling.
package form

import (
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/spatial/mass"
	"setpiece/physics"
)

// A Form is what is known about one mesh at one scale. Each kind of knowledge is worked out
// when it is first asked for. A Form is safe for concurrent use.
type Form struct {
	Shape *physics.Shape
	Box   geom.Box
	Scale r3.Vector
	// Made is the box with every joint as it was made, and Core what of Box is within that: a cupboard without its open doors.
	Made, Core geom.Box
	// Weights and Friction are set in a form that [Form.As] returned.
	Weights  mass.Weights
	Friction float64

	bare     *Form     // that As was asked of
	kinds    *sync.Map // what As has returned, by its matter
	joints   func() []Joint
	parts    []geom.Part // not the mesh itself, which a remembered form must not keep alive
	columns  func() *columns
	surfaces func() []*Surface
	cavity   func() ([]Spot, float64)
	outline  func() *outline
	footing  func() footing
	sole     func() []r3.Vector
}

// scalesKept bounds the forms remembered for one mesh, which a batch may ask for at many sizes.
const scalesKept = 6

var known = struct {
	sync.Mutex
	forms map[weak.Pointer[geom.Mesh]][]*Form
}{forms: map[weak.Pointer[geom.Mesh]][]*Form{}}

// Of returns the form of a mesh at a scale. Forms are remembered for as long as their mesh lives.
func Of(mesh *geom.Mesh, scale r3.Vector) *Form {
	key := weak.Make(mesh)
	known.Lock()
	forms := known.forms[key]
	known.Unlock()
	if i := slices.IndexFunc(forms, func(f *Form) bool { return f.Scale == scale }); i >= 0 {
		return forms[i]
	}
	f := newForm(mesh, scale)
	known.Lock()
	defer known.Unlock()
	forms = known.forms[key]
	if forms == nil {
		runtime.AddCleanup(mesh, forget, key)
	}
	known.forms[key] = append([]*Form{f}, forms[:min(len(forms), scalesKept-1)]...)
	return f
}

func forget(key weak.Pointer[geom.Mesh]) {
	known.Lock()
	defer known.Unlock()
	delete(known.forms, key)
}

func newForm(mesh *geom.Mesh, scale r3.Vector) *Form {
	f := &Form{Shape: physics.NewShape(mesh, scale), Scale: scale, parts: slices.Clone(mesh.Parts), kinds: new(sync.Map)}
	f.Box = f.body().Bounds()
	if f.Box.IsEmpty() {
		f.Box = geom.Box{}
	}
	f.Made, f.Core = f.Box, f.Box
	if made := mesh.AsMade(); made != mesh {
		f.Made = geom.Instance{Mesh: made, Scale: scale}.Bounds()
		f.Core = f.Made.Within(f.Box)
	}
	f.joints = sync.OnceValue(f.findJoints)
	f.columns = sync.OnceValue(f.findColumns)
	f.surfaces = sync.OnceValue(f.findSurfaces)
	f.cavity = sync.OnceValues(f.findCavity)
	f.outline = sync.OnceValue(f.findOutline)
	f.footing = sync.OnceValue(f.findFooting)
	f.sole = sync.OnceValue(f.findSole)
	return f
}

func (f *Form) body() physics.Body { return physics.Body{Shape: f.Shape} }

func (f *Form) point(v geom.Vertex) r3.Vector {
	return r3.Vector{X: float64(v[0]) * f.Scale.X, Y: float64(v[1]) * f.Scale.Y, Z: float64(v[2]) * f.Scale.Z}
}

// eachTriangle visits the scaled triangles of some parts.
func (f *Form) eachTriangle(parts []geom.Part, visit func(a, b, c r3.Vector)) {
	for _, part := range parts {
		for _, t := range part.Triangles {
			visit(f.point(part.Positions[t[0]]), f.point(part.Positions[t[1]]), f.point(part.Positions[t[2]]))
		}
	}
}
