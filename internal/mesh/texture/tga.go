package texture

import (
	"encoding/binary"
	"image"
	"io"
)

// A tga is a Truevision TGA file. The format has no signature, so it cannot be registered with
// the image package, and is tried after those that have one.
type tga struct {
	width, height   int
	depth           int // bytes a pixel
	grey, packed    bool
	fromTop, mirror bool
	palette         []byte // nil unless pixels are indexes
	first, entry    int    // the index of the palette's first entry, and the bytes of each
	pixels          []byte
}

// parseTGA reads the header of data, and reports whether it is one of a TGA file.
func parseTGA(data []byte) (t tga, ok bool) {
	const headerBytes, mapped, trueColor, grey, runLength = 18, 1, 2, 3, 8
	if len(data) < headerBytes || data[1] > 1 {
		return t, false
	}
	number := func(at int) int { return int(binary.LittleEndian.Uint16(data[at:])) }
	kind := data[2] &^ runLength
	t = tga{
		width: number(12), height: number(14), depth: (int(data[16]) + 7) / 8, first: number(3), entry: (int(data[7]) + 7) / 8,
		grey: kind == grey, packed: data[2]&runLength != 0, fromTop: data[17]&0x20 != 0, mirror: data[17]&0x10 != 0,
	}
	start := headerBytes + int(data[0])
	end := start + int(data[1])*number(5)*t.entry
	if end > len(data) {
		return t, false
	}
	switch t.pixels = data[end:]; kind {
	case mapped:
		t.palette = data[start:end]
		return t, t.depth == 1 && t.entry >= 2 && t.entry <= 4
	case trueColor:
		return t, t.depth >= 2 && t.depth <= 4
	}
	return t, t.grey && (t.depth == 1 || t.depth == 2)
}

func (t tga) decode() (image.Image, error) {
	const longestRun = 128
	count, rest := t.width*t.height, t.pixels
	if count > longestRun*len(rest) {
		return nil, io.ErrUnexpectedEOF
	}
	img, seen := image.NewNRGBA(image.Rect(0, 0, t.width, t.height)), false
	for i := 0; i < count; {
		run, step := count, t.depth
		if t.packed && len(rest) > 0 {
			if run = int(rest[0])%longestRun + 1; rest[0] >= longestRun {
				step = 0
			}
			rest = rest[1:]
		}
		length := (run-1)*step + t.depth
		if length > len(rest) {
			return nil, io.ErrUnexpectedEOF
		}
		for k := 0; k < run && i < count; k, i = k+1, i+1 {
			c := t.color(rest[k*step:][:t.depth])
			copy(img.Pix[img.PixOffset(t.place(i)):], c[:])
			seen = seen || c[3] > 0
		}
		rest = rest[length:]
	}
	for i := 3; !seen && i < len(img.Pix); i += 4 { // writers leave an unused alpha at zero
		img.Pix[i] = 255
	}
	return img, nil
}

// place returns where the file's ith pixel goes.
func (t tga) place(i int) (x, y int) {
	if x, y = i%t.width, i/t.width; t.mirror {
		x = t.width - 1 - x
	}
	if !t.fromTop {
		y = t.height - 1 - y
	}
	return x, y
}

func (t tga) color(p []byte) [4]uint8 {
	if t.palette != nil {
		at := (int(p[0]) - t.first) * t.entry
		if at < 0 || at >= len(t.palette) {
			return [4]uint8{3: 255}
		}
		p = t.palette[at:][:t.entry]
	}
	switch {
	case len(p) == 1:
		return [4]uint8{p[0], p[0], p[0], 255}
	case t.grey:
		return [4]uint8{p[0], p[0], p[0], p[1]}
	case len(p) == 2:
		five := func(shift int) uint8 { return uint8(binary.LittleEndian.Uint16(p) >> shift & 31 * 255 / 31) }
		return [4]uint8{five(10), five(5), five(0), 255}
	case len(p) == 3:
		return [4]uint8{p[2], p[1], p[0], 255}
	}
	return [4]uint8{p[2], p[1], p[0], p[3]}
}
