package meshfile

import (
	"bytes"
	"io"

	"setpiece/internal/format/modelio"
	"setpiece/internal/format/ply"
)

// checkTriangles refuses a file that plainly has too many triangles, without holding it in memory.
// The readers count exactly, but take many times as long to get there.
func checkTriangles(content modelio.Content, ext string) error {
	head, err := content.Head()
	if err != nil {
		return err
	}
	file, size := io.NewSectionReader(content, 0, content.Size()), content.Size()
	if ext == ".obj" && objTooLarge(file, size) || ext == ".stl" && stlTooLarge(head, file, size) || ext == ".ply" && ply.TooLarge(head) {
		return modelio.ErrTooManyTriangles
	}
	return nil
}

// objTooLarge counts the faces of an OBJ file, which has no header.
func objTooLarge(r io.Reader, size int64) bool {
	if size < int64(len(" 1"))*modelio.MaxTriangles { // the least that one more triangle takes
		return false
	}
	triangles := 0
	var words [][]byte
	for block := range blocks(r) {
		if bytes.IndexByte(block, 'f') < 0 || bytes.IndexByte(block, '\n') < 0 { // vertices, or lines that end otherwise
			continue
		}
		for line := range bytes.Lines(block) {
			if len(line) < len("f 1 2 3") || line[0] != 'f' || line[1] > ' ' {
				continue
			}
			// Counting spaces is several times quicker than finding words, and nearly always the same.
			corners := bytes.Count(bytes.TrimSpace(line), []byte(" "))
			if corners < 3 || corners > 3 && bytes.Contains(line, []byte("  ")) {
				words = appendWords(words[:0], line)
				corners = len(words) - 1
			}
			triangles += max(corners-2, 0)
		}
		if triangles > modelio.MaxTriangles {
			return true
		}
	}
	return false
}

// stlTooLarge reads the count of a binary STL file, and counts the corners of a text one.
func stlTooLarge(head []byte, r io.Reader, size int64) bool {
	if count, isBinary := stlCount(head, size); isBinary {
		return count > modelio.MaxTriangles
	}
	if size < int64(3*len("vertex 0 0 0\n"))*modelio.MaxTriangles {
		return false
	}
	corners := 0
	for block := range blocks(r) {
		corners += bytes.Count(block, []byte("x")) // no other word of the format has one
	}
	return corners/3 > modelio.MaxTriangles
}
