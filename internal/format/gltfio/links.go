package gltfio

import (
	"encoding/json"
	"net/url"
	"strings"
)

// Links returns the relative names of the buffers and images that the file at path refers to.
// A file that cannot be read has none.
func Links(path string) (names []string) {
	var doc struct{ Buffers, Images []struct{ URI string } }
	f, err := open(path, func(f *File) error { return json.Unmarshal(f.container.text, &doc) })
	if err != nil {
		return nil
	}
	f.Close()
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
