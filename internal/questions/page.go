package questions

import (
	"bytes"
	_ "embed" // for the page's template
	"html/template"
)

//go:embed page.html
var pageTemplate string

// page returns index.html, which needs no server and nothing from the network.
func (s *Set) page() ([]byte, error) {
	t, err := template.New(PageFile).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = t.Execute(&out, s)
	return out.Bytes(), err
}
