package gltfio

import (
	"encoding/binary"
	"encoding/json"
	"io"
	"net/url"
	"os"
	"strings"

	"setpiece/internal/modelio"
)

// Links returns the relative names of the buffers and images that the file at path refers to.
// It reads only the JSON of a GLB. A file that cannot be read has none.
func Links(path string) (names []string) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > modelio.MaxBytes {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	var text io.Reader = file
	var head [20]byte // a GLB's header, and that of its first chunk
	if _, err := file.ReadAt(head[:], 0); err == nil && string(head[:4]) == "glTF" {
		text = io.NewSectionReader(file, int64(len(head)), int64(binary.LittleEndian.Uint32(head[12:])))
	}
	var doc struct{ Buffers, Images []struct{ URI string } }
	if json.NewDecoder(text).Decode(&doc) != nil {
		return nil
	}
	for _, item := range append(doc.Buffers, doc.Images...) {
		if item.URI == "" || strings.HasPrefix(item.URI, "data:") {
			continue
		}
		names = append(names, item.URI)
		if plain, err := url.PathUnescape(item.URI); err == nil && plain != item.URI {
			names = append(names, plain)
		}
	}
	return names
}
