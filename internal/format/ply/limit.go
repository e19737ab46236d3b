package ply

import (
	"bytes"
	"slices"
	"strconv"

	"setpiece/internal/format/modelio"
)

// TooLarge reports whether the header at the start of head announces more than a model may hold.
func TooLarge(head []byte) bool {
	elements, _ := (&reader{data: head}).header() // Decode reports a damaged one
	return slices.ContainsFunc(elements, element.tooLarge)
}

func (e element) tooLarge() bool {
	return e.name == "face" && e.count > modelio.MaxTriangles || e.name == "vertex" && e.count > modelio.MaxVertices
}

// countTriangles skims the rows for the sizes of faces, which is many times quicker than reading
// them. It takes text to have a row on each line, and may give too few for a file that is odd.
func (r reader) countTriangles(elements []element) (triangles int) {
	for _, e := range elements {
		for row := 0; row < e.count && len(e.properties) > 0 && len(r.data) > 0 && !r.failed && triangles <= modelio.MaxTriangles; row++ {
			triangles += max(r.skipRow(e)-2, 0)
		}
	}
	return triangles
}

// skipRow returns the number of corners that the row has.
func (r *reader) skipRow(e element) (corners int) {
	if r.order == nil {
		var line []byte
		line, r.data, _ = bytes.Cut(r.data, []byte("\n"))
		if e.holdsCorners(e.properties[0]) {
			word, _, _ := bytes.Cut(line, []byte(" "))
			corners, _ = strconv.Atoi(string(word)) // what is no number counts for nothing
		}
		return min(max(corners, 0), len(line)/2)
	}
	for _, p := range e.properties {
		count := 1.0
		if p.size.bytes > 0 {
			count = r.number(p.size)
		}
		if r.failed = r.failed || !(count >= 0 && count <= float64(len(r.data)/p.value.bytes)); r.failed {
			return 0
		}
		if r.data = r.data[int(count)*p.value.bytes:]; e.holdsCorners(p) {
			corners += int(count)
		}
	}
	return corners
}
