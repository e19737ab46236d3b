// Package grammar turns an English description into a scene graph, with no model.
package grammar

import (
	"errors"

	"setpiece/scenegraph"
)

// Extract returns the valid graph of text, with warnings about what it leaves out.
func Extract(string) (*scenegraph.Graph, []string, error) {
	return nil, nil, errors.New("this build has no grammar; configure a model, or give a graph")
}
