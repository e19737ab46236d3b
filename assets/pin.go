package assets

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"setpiece/internal/base/fault"
)

// scheme matches the start of an id that is not a path. One letter is a Windows drive.
var scheme = regexp.MustCompile(`^[a-z][a-z0-9]+:`)

// open returns the model that the object's asset field pins.
func (r *Resolver) open(ctx context.Context, req Request, opts Options) (*Model, error) {
	id := req.Object.Asset
	if !scheme.MatchString(id) {
		path, err := locate(id, opts)
		if err != nil {
			return nil, err
		}
		req.Object.Asset = path
	}
	for _, opener := range r.openers {
		found, err := opener.Open(ctx, req)
		if errors.Is(err, ErrNotFound) {
			continue
		}
		if err != nil {
			return nil, err
		}
		model, err := r.finish(ctx, found, req.Object)
		if err != nil {
			return nil, fmt.Errorf("asset %q: %w", id, err)
		}
		model.ID = id
		if source, ok := opener.(Source); ok && model.Source == "" {
			model.Source = source.Name()
		}
		return model, nil
	}
	return nil, fault.Inputf("asset %q: no source knows this kind of id; use a file's path, or an id from `setpiece assets search`", id)
}

// locate makes an asset path absolute. The path may end in #Node.
func locate(id string, opts Options) (string, error) {
	dir, err := filepath.Abs(opts.Dir)
	if err != nil {
		return "", err
	}
	file, node := id, ""
	if at := strings.Index(id, "#"); at >= 0 {
		file, node = id[:at+1], id[at+1:] // a node's name may hold slashes and dots, which must stay
	}
	if !filepath.IsAbs(file) {
		file = filepath.Join(dir, file)
	}
	path := filepath.FromSlash(file) + node
	if opts.Confined && !inside(dir, path) {
		return "", fault.Inputf("asset %q: it is not a file inside %s; copy the model there", id, dir)
	}
	return path, nil
}

// inside reports whether path exists in dir once links are followed. Any # may be the one that
// starts a node's name, so every file that the path could mean must be inside.
func inside(dir, path string) bool {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return false
	}
	found := false
	for end := len(path); end > 0; end = strings.LastIndex(path[:end], "#") {
		target, err := filepath.EvalSymlinks(path[:end])
		if err != nil {
			continue
		}
		if rel, err := filepath.Rel(dir, target); err != nil || !filepath.IsLocal(rel) {
			return false
		}
		found = true
	}
	return found
}
