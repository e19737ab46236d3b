package gltfio

import (
	"encoding/base64"
	"encoding/json"

	"setpiece/internal/fault"
	"setpiece/internal/modelio"
)

// Embed returns the file at path as one .gltf text that names no other file, so that another
// program can read it without being led outside the file's folder.
func Embed(path string) ([]byte, error) {
	f := &File{name: path, folder: modelio.Beside(path)}
	data, err := modelio.ReadFile(path)
	if err == nil {
		data, err = f.embed(data)
	}
	if err != nil {
		return nil, fault.Inputf("%s: %w", path, err)
	}
	return data, nil
}

func (f *File) embed(data []byte) ([]byte, error) {
	text, bin, err := container(data)
	if err != nil {
		return nil, err
	}
	var doc map[string]any
	if err := json.Unmarshal(text, &doc); err != nil {
		return nil, damaged("%v", err)
	}
	for _, list := range []string{"buffers", "images"} {
		items, _ := doc[list].([]any)
		for i, item := range items {
			fields, ok := item.(map[string]any)
			if !ok {
				return nil, damaged("%s[%d] is not an object", list, i)
			}
			content := bin
			if uri, ok := fields["uri"].(string); ok {
				if content, err = f.resource(uri); err != nil {
					return nil, err
				}
			} else if delete(fields, "uri"); list != "buffers" || i > 0 || bin == nil {
				continue
			}
			fields["uri"] = "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(content)
		}
	}
	return json.Marshal(doc)
}
