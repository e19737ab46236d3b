package raster

import "image"

// None is the id of a pixel that shows no instance.
const None = -1

// A Mask says what is nearest at each pixel, row by row from the top. Glass counts as a surface.
type Mask struct {
	Width, Height int
	IDs           []int32   // indexes into the scene's instances, or None
	Depth         []float32 // metres along the line of sight; +Inf at None
	instances     int
}

// Mask returns the ids and depths that v sees.
func (s *Scene) Mask(v View) *Mask {
	f := s.trace(v)
	defer frames.Put(f)
	n := v.Width * v.Height
	m := &Mask{v.Width, v.Height, make([]int32, n), make([]float32, n), s.count}
	for i := range n {
		m.IDs[i], m.Depth[i] = None, far
		if l := f.nearest(i); l != nil {
			m.IDs[i], m.Depth[i] = s.pieces[l.hits[i].piece].instance, l.depth[i]
		}
	}
	return m
}

// At returns the id at a pixel, and None outside the picture.
func (m *Mask) At(x, y int) int {
	if x < 0 || y < 0 || x >= m.Width || y >= m.Height {
		return None
	}
	return int(m.IDs[y*m.Width+x])
}

// Counts returns how many pixels show each instance.
func (m *Mask) Counts() []int {
	counts := make([]int, m.instances)
	for _, id := range m.IDs {
		if id != None {
			counts[id]++
		}
	}
	return counts
}

// Boxes returns the rectangle around each instance's pixels, which is empty for one not seen.
func (m *Mask) Boxes() []image.Rectangle {
	boxes := make([]image.Rectangle, m.instances)
	for i, id := range m.IDs {
		if x, y := i%m.Width, i/m.Width; id != None {
			boxes[id] = boxes[id].Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return boxes
}

// An Anchor is the pixel that lies deepest inside an instance's region: the place for its mark.
type Anchor struct {
	image.Point
	// Room is the distance in pixels to the region's edge, and zero for an instance not seen.
	Room int
}

// Anchors returns the anchor of each instance.
func (m *Mask) Anchors() []Anchor {
	// Two sweeps of a chessboard distance transform, in which other regions count as outside.
	room := make([]int, len(m.IDs))
	sweep := func(i, step int) {
		x, y, least := i%m.Width, i/m.Width, len(room)
		for _, d := range [4]image.Point{{-1, 0}, {-1, -1}, {0, -1}, {1, -1}} {
			nx, ny := x+d.X*step, y+d.Y*step
			if m.At(nx, ny) != int(m.IDs[i]) {
				least = 0
				break
			}
			least = min(least, room[ny*m.Width+nx])
		}
		if step > 0 || least+1 < room[i] {
			room[i] = least + 1
		}
	}
	for i, id := range m.IDs {
		if id != None {
			sweep(i, 1)
		}
	}
	anchors, boxes := make([]Anchor, m.instances), m.Boxes()
	offCentre := func(p image.Point, id int32) int {
		d := p.Mul(2).Sub(boxes[id].Min).Sub(boxes[id].Max)
		return d.X*d.X + d.Y*d.Y
	}
	for i := len(m.IDs) - 1; i >= 0; i-- {
		id := m.IDs[i]
		if id == None {
			continue
		}
		sweep(i, -1)
		p, best := image.Pt(i%m.Width, i/m.Width), anchors[id]
		if room[i] > best.Room || room[i] == best.Room && offCentre(p, id) < offCentre(best.Point, id) {
			anchors[id] = Anchor{p, room[i]}
		}
	}
	return anchors
}
