package prompts

import (
	"os"
	"path/filepath"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/scenegraph"
)

// readGraphs lists the JSON files of a folder, and the graph.json of each folder in it.
func readGraphs(dir string) (*List, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(absolute)
	if err != nil {
		return nil, fault.Inputf("%w; give a folder that can be read", err)
	}
	list := new(List)
	for _, entry := range entries {
		id, path := entry.Name(), filepath.Join(absolute, entry.Name())
		if extension := filepath.Ext(id); strings.EqualFold(extension, ".json") {
			id = strings.TrimSuffix(id, extension)
		} else {
			path = filepath.Join(path, "graph.json")
		}
		if info, err := os.Stat(path); err != nil || info.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		list.Prompts = append(list.Prompts, graph(filepath.Base(absolute), id, path))
	}
	if len(list.Prompts) == 0 {
		return nil, fault.Inputf("%s: it has no scene graphs; give a folder of .json graphs, or a file of prompts", dir)
	}
	return list, nil
}

// graph returns the prompt for a graph's file. One that cannot be read fails alone, when its turn comes.
func graph(group, id, path string) Prompt {
	p := Prompt{Group: group, ID: id, Graph: path}
	if g, err := scenegraph.ReadFile(path); err == nil {
		p.Text = g.Prompt
	}
	return p
}
