package gltfio

import (
	"encoding/base64"
	"encoding/json"

	"setpiece/internal/format/modelio"
)

// Embed returns a file as one .gltf text that names no other file, so that another
// program can read it without being led outside the file's tree.
func Embed(file *modelio.File) (whole []byte, err error) {
	f, err := open(file, func(f *File) (err error) {
		whole, err = f.embed()
		return err
	})
	if err != nil {
		return nil, err
	}
	f.Close()
	return whole, nil
}

func (f *File) embed() ([]byte, error) {
	var doc map[string]any
	if err := json.Unmarshal(f.container.text, &doc); err != nil {
		return nil, damaged("%v", err)
	}
	for _, list := range []string{"buffers", "images"} {
		items, _ := doc[list].([]any)
		for i, item := range items {
			fields, ok := item.(map[string]any)
			if !ok {
				return nil, damaged("%s[%d] is not an object", list, i)
			}
			var content []byte
			var err error
			switch uri, named := fields["uri"].(string); {
			case named:
				content, err = f.resource(uri)
			case list == "buffers" && i == 0 && f.container.bin != nil:
				content, err = f.container.buffer()
			default:
				delete(fields, "uri")
				continue
			}
			if err != nil {
				return nil, err
			}
			fields["uri"] = "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(content)
		}
	}
	return json.Marshal(doc)
}
