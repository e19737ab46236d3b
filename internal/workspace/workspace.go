// Package workspace is a folder of scenes, as a server offers them: by name, and with no way out of it.
package workspace

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"setpiece"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/suggest"
	"setpiece/internal/runfolder"
	"setpiece/scenegraph"
)

// A Workspace is a folder in which each scene is a run.
type Workspace struct {
	// Root is the folder, with no link on the way to it.
	Root string

	options setpiece.Options
}

// Open returns the workspace in a folder, which it makes if need be. The options are the start of every call's.
func Open(dir string, options setpiece.Options) (*Workspace, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fault.Inputf("%s: %w; give a folder that you can write", dir, err)
	}
	root, err := filepath.EvalSymlinks(dir)
	if err == nil {
		root, err = filepath.Abs(root)
	}
	options.AssetDir, options.ConfineAssets, options.Render = root, true, nil
	return &Workspace{root, options}, err
}

// Only returns the name of the one scene of a workspace whose folder is itself a run, and else "".
func (w *Workspace) Only() string {
	if runfolder.Is(w.Root) {
		return filepath.Base(w.Root)
	}
	return ""
}

// Unsaved returns the options for a scene that stays in memory.
func (w *Workspace) Unsaved() setpiece.Options { return w.options }

// Options returns those for the scene of a name, with no pictures. No link may be on the way to its folder, or in it.
func (w *Workspace) Options(name string) (setpiece.Options, error) {
	opts, only := w.options, w.Only()
	switch opts.Dir = filepath.Join(w.Root, name); {
	case only != "" && name == only:
		opts.Dir = w.Root
	case !filepath.IsLocal(name) || opts.Dir == w.Root || strings.HasPrefix(filepath.Base(opts.Dir), "."):
		return opts, fault.Inputf("scene: %q is not a folder inside the server's own; give a plain name, such as \"kitchen\"", name)
	}
	refuse := func(path string) error {
		return fault.Inputf("scene: %q is a link, which could lead out of the server's folder; remove it, or give another name", w.relative(path))
	}
	for dir := opts.Dir; dir != w.Root; dir = filepath.Dir(dir) {
		if info, err := os.Lstat(dir); err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			return opts, refuse(dir)
		}
		if dir != opts.Dir && runfolder.Is(dir) {
			return opts, fault.Inputf("scene: %q is inside the scene %q; give a name of its own", name, w.relative(dir))
		}
	}
	return opts, filepath.WalkDir(opts.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type()&fs.ModeSymlink != 0 {
			return refuse(path)
		}
		return nil // a folder that is not there yet is no fault
	})
}

// Existing is [Workspace.Options] for a scene that must have been made.
func (w *Workspace) Existing(name string) (setpiece.Options, error) {
	opts, err := w.Options(name)
	if _, missing := os.Lstat(opts.Dir); err != nil || !errors.Is(missing, fs.ErrNotExist) {
		return opts, err
	}
	var names []string
	for _, s := range w.List() {
		names = append(names, s.Name)
	}
	if names == nil {
		return opts, fault.Inputf("scene: there is no scene %q; make one first", name)
	}
	return opts, fault.Inputf("scene: there is no scene %q; %s", name, suggest.Remedy(name, names))
}

// An Entry tells of one scene.
type Entry struct {
	Name    string    `json:"scene"`
	Prompt  string    `json:"prompt"`
	Objects int       `json:"objects"`
	Changed time.Time `json:"changed"`
}

// List returns the scenes, with the last changed first. One whose graph cannot be read has only its name and time.
func (w *Workspace) List() []Entry {
	all := []Entry{}
	add := func(name, dir string) {
		info, err := os.Lstat(filepath.Join(dir, runfolder.GraphFile))
		if err != nil || !info.Mode().IsRegular() || !runfolder.Is(dir) {
			return
		}
		entry := Entry{Name: name, Changed: info.ModTime()}
		if g, err := scenegraph.ReadFile(filepath.Join(dir, runfolder.GraphFile)); err == nil {
			entry.Prompt = g.Prompt
			for _, o := range g.Objects {
				entry.Objects += len(g.CopyIDs(o))
			}
		}
		all = append(all, entry)
	}
	add(w.Only(), w.Root)
	entries, _ := os.ReadDir(w.Root) // A folder that has gone has no scenes.
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			add(entry.Name(), filepath.Join(w.Root, entry.Name()))
		}
	}
	slices.SortFunc(all, func(a, b Entry) int { return cmp.Or(b.Changed.Compare(a.Changed), cmp.Compare(a.Name, b.Name)) })
	return all
}

func (w *Workspace) relative(path string) string {
	if rel, err := filepath.Rel(w.Root, path); err == nil {
		return filepath.ToSlash(rel)
	}
	return path
}

// Remake makes a scene again with the seed of opts: from its description or, if it has none, from its graph.
func Remake(ctx context.Context, g *scenegraph.Graph, opts setpiece.Options) (*setpiece.Result, error) {
	if g.Prompt != "" {
		return setpiece.Compose(ctx, g.Prompt, opts)
	}
	return setpiece.ComposeGraph(ctx, g, opts)
}
