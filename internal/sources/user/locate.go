package user

import (
	"os"
	"path/filepath"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/internal/format/modelio"
)

// rootOf returns the widest of the user's paths that an id lies in, or "".
func (s *Source) rootOf(id string) (root string) {
	id, _ = filepath.Abs(id) // without a working folder it lies in none
	for _, path := range s.paths {
		inside := id == path || strings.HasPrefix(id, path+"#") || strings.HasPrefix(id, asFolder(path))
		if inside && (root == "" || len(path) < len(root)) {
			root = path
		}
	}
	return root
}

func asFolder(path string) string {
	return strings.TrimSuffix(path, string(filepath.Separator)) + string(filepath.Separator)
}

// locate returns the file and the node that an id names. The file's tree, which the caller must
// close, is root if that is a folder that holds it.
func locate(root, id string) (*modelio.File, string, error) {
	path, rest := splitNode(id)
	file := modelio.Lone(path)
	whole, _ := filepath.Abs(path) // as in rootOf
	if inner, ok := strings.CutPrefix(whole, asFolder(root)); ok && root != "" {
		if found := modelio.Within(root).Top.Descend(strings.Split(inner, string(filepath.Separator))); found != nil && !found.IsOutside() {
			file = found
		}
	}
	model, node, err := file.Enter(rest)
	if err == nil && modelio.IsZip(model.Name) {
		err = fault.Inputf("%s: name a model in that zip, after a #", model.Path)
	}
	if err != nil {
		file.Tree.Close()
		return nil, "", fault.Inputf("%w", err)
	}
	return model, node, nil
}

// splitNode divides "kit.glb#Node" or "pack.zip#chair.obj". Both parts may hold a # of their own.
func splitNode(id string) (path, rest string) {
	for end := len(id); end > 0; end = strings.LastIndex(id[:end], "#") {
		if info, err := os.Stat(id[:end]); err == nil && !info.IsDir() {
			return id[:end], strings.TrimPrefix(id[end:], "#")
		}
	}
	if at := strings.Index(id, "#"); at > 0 && (modelio.IsModel(id[:at]) || modelio.IsZip(id[:at])) {
		return id[:at], id[at+1:]
	}
	return id, ""
}
