package shape

import (
	"math"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/isosurface"
	"setpiece/internal/mesh/meshops"
)

// The grid and the mesh of a blend as large as its whole shape. A smaller one gets fewer of both.
const (
	blendCells     = 130_000
	blendTriangles = 3600
	blendSurplus   = 2 // times as many triangles before simplifying
	maxCellsAlong  = 110
	blendCrease    = 70 * degree
)

// blend meshes the smooth union of a block's solids, less its cuts, through a grid of distances.
func (m *mesher) blend(e element, outer frame) []face {
	e.role = adds
	fields, box := e.fields(outer), e.bounds(outer)
	first := slices.IndexFunc(fields, func(f field) bool { return f.role == adds })
	if first < 0 || !(box.Extent() > minSize) {
		return nil
	}
	least, _ := e.frame.then(outer).stretch()
	fillet, share := min(e.fillet*least, box.Extent()), min(max(1.3*box.Extent()/m.extent, 0.1), 1)
	box = box.Grow(fillet / 2)
	size := box.Size()
	step := max(math.Cbrt(size.X*size.Y*size.Z/(blendCells*share)), box.Extent()/maxCellsAlong)

	// Simplifying is the dear step, so a coarse trial finds a grid that gives it little to do.
	const trial = 3
	crossed := float64(len(m.surface(e.line, fields, box, fillet, trial*step).Triangles)) * trial * trial
	step *= math.Sqrt(max(1, crossed/(blendSurplus*blendTriangles*share)))
	part := m.surface(e.line, fields, box, fillet, step)
	m.spend(e.line, int(blendTriangles*share), 200*len(part.Triangles))
	base := fields[first].look
	faces := facesOf(meshops.Smooth(meshops.Simplify(part, int(blendTriangles*share)), blendCrease), &base, box)

	// A solid of another look marks the surface that it made, which the blend has pushed outward.
	fields = slices.DeleteFunc(fields, func(f field) bool { return f.role != stains && f.look == base })
	return m.mark(faces, fields, fillet/4+step/2)
}

// surface returns the fields' surface as a grid with some step sees it.
func (m *mesher) surface(line int, fields []field, box geom.Box, fillet, step float64) geom.Part {
	grid := isosurface.NewGrid(box.Grow(step), step)
	m.spend(line, 0, 4*len(grid.Values))
	for i := range grid.Values {
		grid.Values[i] = float32(-2 * (fillet + step))
	}
	for i := range fields {
		if f := &fields[i]; f.role == adds || f.role == cuts {
			m.sample(grid, f, fillet)
		}
	}
	return grid.Surface()
}

// sample adds a solid to the grid or cuts it out, visiting only the points that it can change.
func (m *mesher) sample(grid *isosurface.Grid, f *field, fillet float64) {
	reach := f.box.Grow(fillet + 2*grid.Step).Shift(grid.Origin.Mul(-1))
	var from, to [3]int
	points := 1
	for axis, size := range grid.Size {
		// The grid's faces stay outside, so that the surface is closed.
		index := func(v r3.Vector) int { return int(min(max(coordinates(v)[axis]/grid.Step+1, 1), float64(size-1))) }
		from[axis], to[axis] = index(reach.Min), index(reach.Max)
		points *= to[axis] - from[axis]
	}
	m.spend(f.line, 0, points*f.solid.edges())
	for z := from[2]; z < to[2]; z++ {
		for y := from[1]; y < to[1]; y++ {
			for x := from[0]; x < to[0]; x++ {
				depth := &grid.Values[grid.Index(x, y, z)]
				d := f.distance(grid.Origin.Add(r3.Vector{X: float64(x), Y: float64(y), Z: float64(z)}.Mul(grid.Step)))
				if f.role == cuts {
					*depth = float32(smoothMin(float64(*depth), d, fillet/2))
				} else {
					*depth = float32(-smoothMin(-float64(*depth), d, fillet))
				}
			}
		}
	}
}

// smoothMin is the minimum, rounded off where a and b are within k of each other.
func smoothMin(a, b, k float64) float64 {
	if h := k - math.Abs(a-b); h > 0 {
		return min(a, b) - h*h/(4*k)
	}
	return min(a, b)
}
