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
	leafSize = 2  // most meshes are quads
	bins     = 12 // the places at which a split is tried
	maxSkew  = 48 // the depth past which nodes are halved, so that no mesh makes a deep tree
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

func (e *extent) area() float32 {
	x, y, z := e.hi[0]-e.lo[0], e.hi[1]-e.lo[1], e.hi[2]-e.lo[2]
	return x*y + y*z + z*x
}

// A leafling is a face on its way to a leaf.
type leafling struct {
	extent
	face int32
}

// key is twice the middle of the face's box along an axis.
func (l *leafling) key(axis int) float32 { return l.lo[axis] + l.hi[axis] }

type builder struct {
	items []leafling
	nodes []node
}

// buildTree returns the faces in leaf order and the nodes over them.
func buildTree(faces []face) ([]face, []node) {
	b := builder{items: make([]leafling, len(faces)), nodes: make([]node, 1, len(faces)*5/4+1)}
	for i := range faces {
		f, item := &faces[i], &b.items[i]
		*item = leafling{extent{f[0], f[0]}, int32(i)}
		item.add(&f[1], &f[1])
		item.add(&f[2], &f[2])
	}
	b.build(0, 0, len(faces), 0)
	sorted := make([]face, len(faces))
	for i := range b.items {
		sorted[i] = faces[b.items[i].face]
	}
	return sorted, b.nodes
}

func (b *builder) build(index, from, to, depth int) {
	items := b.items[from:to]
	box, keys := noExtent, noExtent
	for i := range items {
		item := &items[i]
		box.add(&item.lo, &item.hi)
		key := geom.Vertex{item.key(0), item.key(1), item.key(2)}
		keys.add(&key, &key)
	}
	lo, hi := box.lo.Vector(), box.hi.Vector()
	n := node{center: lo.Add(hi).Mul(0.5), half: hi.Sub(lo).Mul(0.5), first: int32(from)}
	if len(items) <= leafSize {
		n.count = int32(len(items))
		b.nodes[index] = n
		return
	}
	left := 0
	if depth < maxSkew {
		left = split(items, keys)
	}
	if left == 0 || left == len(items) {
		left = len(items) / 2
	}
	n.first = int32(len(b.nodes))
	b.nodes[index] = n
	b.nodes = append(b.nodes, node{}, node{})
	b.build(int(n.first), from, from+left, depth+1)
	b.build(int(n.first)+1, from+left, to, depth+1)
}

// split partitions items across the axis along which their keys spread most, and returns how
// many went left.
func split(items []leafling, keys extent) int {
	axis := int(keys.hi.Vector().Sub(keys.lo.Vector()).LargestComponent())
	lo, span := keys.lo[axis], keys.hi[axis]-keys.lo[axis]
	if span < 1e-12 {
		return 0
	}
	cut := lo + span/2
	if len(items) > bins {
		cut = lo + span*float32(cheapestBin(items, axis, lo, bins/span))/bins
	}
	left := 0
	for i := range items {
		if items[i].key(axis) < cut {
			items[left], items[i] = items[i], items[left]
			left++
		}
	}
	return left
}

// cheapestBin returns the first bin of the right side under the surface area heuristic.
func cheapestBin(items []leafling, axis int, lo, perMetre float32) int {
	var boxes [bins]extent
	var counts [bins]float32
	for i := range boxes {
		boxes[i] = noExtent
	}
	for i := range items {
		item := &items[i]
		bin := max(0, min(bins-1, int((item.key(axis)-lo)*perMetre)))
		boxes[bin].add(&item.lo, &item.hi)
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
