package meshfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"setpiece/geom"
	"setpiece/internal/format/modelio"
)

// The lengths of a binary STL file's header, and of each triangle after it.
const stlHeader, stlRecord = 84, 50

// stlCount returns the number of triangles in a file of some size, and whether it is binary.
// Some binary files also begin with "solid". In a text file, the count reads as over a hundred
// million, which the file is too short for.
func stlCount(head []byte, size int64) (count int, isBinary bool) {
	if len(head) < stlHeader {
		return 0, false
	}
	stated := int64(binary.LittleEndian.Uint32(head[stlHeader-4:]))
	return int(stated), stlHeader+stated*stlRecord <= size
}

// decodeSTL reads a binary or text STL file, taking Z as up. It must have passed checkTriangles.
func decodeSTL(data []byte) (*geom.Mesh, error) {
	var part geom.Part
	known := map[geom.Vertex]uint32{}
	add := func(corners [3]geom.Vertex) {
		var t [3]uint32
		for k, v := range corners {
			index, ok := known[v]
			if !ok {
				index = uint32(len(part.Positions))
				known[v], part.Positions = index, append(part.Positions, v)
			}
			t[k] = index
		}
		part.Triangles = append(part.Triangles, t)
	}

	switch count, isBinary := stlCount(data, int64(len(data))); {
	case isBinary:
		for i := range count {
			var corners [3]geom.Vertex
			for k := range 9 {
				corners[k/3][k%3] = math.Float32frombits(binary.LittleEndian.Uint32(data[stlHeader+i*stlRecord+12+4*k:]))
			}
			add(corners)
		}
	case bytes.Contains(bytes.ToLower(data[:min(len(data), 64)]), []byte("solid")) && !bytes.Contains(data, []byte{0}):
		var corners [3]geom.Vertex
		k := 0
		for number, words := range lines(data) {
			if !bytes.EqualFold(words[0], []byte("vertex")) {
				continue
			}
			if numbers(words[1:], corners[k][:]) < 3 {
				return nil, fmt.Errorf("line %d: a vertex needs three finite numbers; export the model again", number)
			}
			if k = (k + 1) % 3; k == 0 {
				add(corners)
			}
			if len(part.Triangles) > modelio.MaxTriangles {
				return nil, modelio.ErrTooManyTriangles
			}
		}
	default:
		return nil, errors.New("not an STL file, or cut short; export it again")
	}
	return whole(part)
}

// whole returns the mesh of a file that has one part.
func whole(part geom.Part) (*geom.Mesh, error) {
	if len(part.Triangles) == 0 {
		return nil, modelio.ErrNoTriangles
	}
	if err := modelio.CheckFinite(part.Positions); err != nil {
		return nil, err
	}
	return &geom.Mesh{Parts: []geom.Part{part}}, nil
}
