// Package shape reads a small language of solids, and meshes what it describes. A text is only
// data: it has no variables, and its loops and its cost are bounded. docs/shapes.md is the manual.
package shape

import (
	"errors"
	"fmt"

	"setpiece/geom"
	"setpiece/internal/mesh/meshops"
)

// The limits of one shape. Lengths are centimetres, as everywhere in this package but its result.
const (
	maxText      = 32 << 10
	maxDepth     = 12
	maxSolids    = 2000
	maxModifiers = 64
	maxPoints    = 200
	maxNumber    = 1e5
	maxTriangles = 100_000
	// maxWork counts distances measured to one edge or plain solid. It is about a second.
	maxWork = 60_000_000
	// minExtent and maxExtent bound the longest side.
	minExtent, maxExtent = 0.1, 1e5
	// maxSunk is the share of the height that may lie under the ground. More is taken for a mistake.
	maxSunk = 0.4
)

// An Error says where a text is wrong, why, and what to write instead.
type Error struct {
	Line          int // from 1, or 0 for the shape as a whole
	Cause, Remedy string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Cause + "; " + e.Remedy
	}
	return fmt.Sprintf("line %d: %s; %s", e.Line, e.Cause, e.Remedy)
}

// fail abandons the shape. Build returns the error.
func fail(line int, remedy, format string, args ...any) {
	panic(&Error{line, fmt.Sprintf(format, args...), remedy})
}

// Build returns the mesh of a text, in metres, with its origin at its bottom centre. Others holds
// the texts that "use" may name. An error is an [*Error].
func Build(text string, others map[string]string) (mesh *geom.Mesh, err error) {
	defer func() {
		if r := recover(); r != nil {
			if err, _ = r.(error); !errors.As(err, new(*Error)) {
				panic(r)
			}
		}
	}()
	root := parse(text, others)
	box := root.bounds(identity)
	switch extent := box.Extent(); {
	case box.IsEmpty():
		fail(0, "add one, such as: box 20 20 20 on 0 0 0", "there is no solid")
	case !(extent >= minExtent && extent <= maxExtent):
		fail(0, "give its real size in centimetres", "the shape is %.3g cm long", extent)
	}
	m := mesher{extent: box.Extent()}
	faces := m.element(root, identity)
	tellApart(m.joints)
	if mesh = assemble(flatten(faces)); mesh.TriangleCount() == 0 {
		fail(0, "make the solids thicker, or the cuts smaller", "nothing is left of the shape")
	}
	return meshops.Stand(mesh, meshops.Even(0.01)), nil
}
