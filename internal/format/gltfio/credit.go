package gltfio

// A Credit says who made a model and on what terms it may be used.
type Credit struct {
	Title   string `json:"title,omitempty"`
	Author  string `json:"author,omitempty"`
	License string `json:"license,omitempty"`
	URL     string `json:"url,omitempty"`
}

// Credit returns what model sites, such as Sketchfab, write in the extras of a file's asset.
func (f *File) Credit() Credit { return creditIn(f.doc.Asset.Extras) }

func creditIn(fields any) Credit {
	c := Credit{extra[string](fields, "title"), extra[string](fields, "author"), extra[string](fields, "license"), extra[string](fields, "url")}
	if c.URL == "" {
		c.URL = extra[string](fields, "source")
	}
	return c
}
