package meshfile

import (
	"bytes"

	"setpiece/internal/modelio"
	"setpiece/internal/ply"
)

// checkHeader refuses a file that announces too many triangles, before the rest of it is read.
func checkHeader(path, ext string) error {
	head, size, err := modelio.ReadHead(path)
	if err != nil {
		return err
	}
	count, isBinary := stlCount(head, size)
	if ext == ".stl" && isBinary && count > modelio.MaxTriangles || ext == ".ply" && ply.TooLarge(head) {
		return modelio.ErrTooManyTriangles
	}
	return nil
}

// checkOBJ refuses an OBJ file past the limits. The format has no header, but counting its lines
// is much quicker than building them, and takes no memory.
func checkOBJ(data []byte) error {
	const leastBytes = len(" 1") // of one more triangle
	if len(data) < leastBytes*modelio.MaxTriangles {
		return nil
	}
	triangles, vertices := 0, 0
	for line := range bytes.Lines(data) {
		switch {
		case len(line) < 2:
		case line[0] == 'v' && line[1] <= ' ':
			vertices++
		case line[0] == 'f' && line[1] <= ' ':
			corners := 0
			for i := 2; i < len(line); i++ {
				if line[i] > ' ' && line[i-1] <= ' ' {
					corners++
				}
			}
			triangles += max(corners-2, 0)
		}
		if triangles > modelio.MaxTriangles || vertices > modelio.MaxVertices {
			return modelio.ErrTooManyTriangles
		}
	}
	return nil
}
