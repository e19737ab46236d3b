package physics

import (
	"math"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

// A node is a box of the bounding volume hierarchy, in the shape's own frame.
type node struct {
	center, half r3.Vector
	first        int32 // a leaf's first face, or the first of an inner node's two children
	count        int32 // a leaf's faces; zero for an inner node
}

func (n *node) leaf() bool { return n.count > 0 }

// girth orders nodes by size.
func (n *node) girth() float64 { return n.half.X + n.half.Y + n.half.Z }

func (s *Shape) leafFaces(n *node) []face { return s.faces[n.first : n.first+n.count] }

const (
	leafSize = 2   // most meshes are quads
	bins     = 12  // the places at which a split is tried
	sample   = 256 // the most faces that choose a split
	maxSkew  = 48  // the depth past which nodes are halved, so that no mesh makes a deep tree
)

// An extent is a box in the precision of the vertices.
type extent struct{ lo, hi geom.Vertex }

var noExtent = extent{
	geom.Vertex{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32},
	geom.Vertex{-math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32},
}

func (e *extent) add(lo, hi *geom.Vertex) {
	e.lo[0], e.lo[1], e.lo[2] = lesser(e.lo[0], lo[0]), lesser(e.lo[1], lo[1]), lesser(e.lo[2], lo[2])
	e.hi[0], e.hi[1], e.hi[2] = greater(e.hi[0], hi[0]), greater(e.hi[1], hi[1]), greater(e.hi[2], hi[2])
}

func (e *extent) middle() geom.Vertex {
	return geom.Vertex{(e.lo[0] + e.hi[0]) / 2, (e.lo[1] + e.hi[1]) / 2, (e.lo[2] + e.hi[2]) / 2}
}

func (e *extent) area() float32 {
	x, y, z := e.hi[0]-e.lo[0], e.hi[1]-e.lo[1], e.hi[2]-e.lo[2]
	return x*y + y*z + z*x
}

// A leafling is a face on its way to a leaf.
type leafling struct {
	middle geom.Vertex // of the face's box
	face   int32
}

type builder struct {
	boxes []extent // of the faces
	items []leafling
	nodes []node
}

// buildTree returns the faces in leaf order and the nodes over them.
func buildTree(faces []face) ([]face, []node) {
	b := builder{make([]extent, len(faces)), make([]leafling, len(faces)), make([]node, 1, len(faces)*5/4+1)}
	for i := range faces {
		f, box := &faces[i], &b.boxes[i]
		*box = extent{f[0], f[0]}
		box.add(&f[1], &f[1])
		box.add(&f[2], &f[2])
		b.items[i] = leafling{box.middle(), int32(i)}
	}
	b.build(0, 0, len(faces), 0)
	sorted := make([]face, len(faces))
	for i := range b.items {
		sorted[i] = faces[b.items[i].face]
	}
	return sorted, b.nodes
}

// build fills a node with a range of the items, and returns their box.
func (b *builder) build(index, from, to, depth int) extent {
	items := b.items[from:to]
	var n node
	var box extent
	if len(items) <= leafSize {
		n.first, n.count, box = int32(from), int32(len(items)), b.boxes[items[0].face]
		for _, item := range items[1:] {
			box.add(&b.boxes[item.face].lo, &b.boxes[item.face].hi)
		}
	} else {
		left := 0
		if depth < maxSkew {
			left = b.split(items)
		}
		if left == 0 || left == len(items) {
			left = len(items) / 2
		}
		n.first = int32(len(b.nodes))
		b.nodes = append(b.nodes, node{}, node{})
		box = b.build(int(n.first), from, from+left, depth+1)
		right := b.build(int(n.first)+1, from+left, to, depth+1)
		box.add(&right.lo, &right.hi)
	}
	lo, hi := box.lo.Vector(), box.hi.Vector()
	n.center, n.half = lo.Add(hi).Mul(0.5), hi.Sub(lo).Mul(0.5)
	b.nodes[index] = n
	return box
}

// split partitions items across the axis along which they spread most, and returns how many
// went left. A sample of them chooses the place.
func (b *builder) split(items []leafling) int {
	step := 1 + len(items)/sample
	spread := noExtent
	for i := 0; i < len(items); i += step {
		spread.add(&items[i].middle, &items[i].middle)
	}
	axis := int(spread.hi.Vector().Sub(spread.lo.Vector()).LargestComponent())
	lo, span := spread.lo[axis], spread.hi[axis]-spread.lo[axis]
	if span < 1e-12 {
		return 0
	}
	cut := lo + span/2
	if len(items) > bins {
		cut = lo + span*float32(b.cheapestBin(items, step, axis, lo, bins/span))/bins
	}
	left := 0
	for i, item := range items {
		items[i], items[left] = items[left], item
		left += int(math.Float32bits(item.middle[axis]-cut) >> 31) // one if before the cut, without a branch
	}
	return left
}

// cheapestBin returns the first bin of the right side under the surface area heuristic.
func (b *builder) cheapestBin(items []leafling, step, axis int, lo, perMetre float32) int {
	var boxes [bins]extent
	var counts [bins]float32
	for i := range boxes {
		boxes[i] = noExtent
	}
	for i := 0; i < len(items); i += step {
		bin := max(0, min(bins-1, int((items[i].middle[axis]-lo)*perMetre)))
		box := &b.boxes[items[i].face]
		boxes[bin].add(&box.lo, &box.hi)
		counts[bin]++
	}
	var rightCost [bins]float32
	side, count := noExtent, float32(0)
	for i := bins - 1; i > 0; i-- {
		side.add(&boxes[i].lo, &boxes[i].hi)
		count += counts[i]
		rightCost[i] = side.area() * count
	}
	best, bestCost := bins/2, float32(math.MaxFloat32)
	side, count = noExtent, 0
	for i := 1; i < bins; i++ {
		side.add(&boxes[i-1].lo, &boxes[i-1].hi)
		count += counts[i-1]
		if cost := side.area()*count + rightCost[i]; cost < bestCost {
			best, bestCost = i, cost
		}
	}
	return best
}
