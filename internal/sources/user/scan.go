package user

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/format/meshfile"
	"setpiece/internal/knowledge/nouns"
	"setpiece/internal/sources/catalog"
)

// A listing is the model files under one path that the user gave.
type listing struct {
	root     string
	files    []string
	sidecars map[string]bool // by the model's path
	visited  map[string]bool // folders, with links followed
}

// scan returns the entries for a file or a folder. They are read from the cache while no file changes.
func scan(ctx context.Context, root string, cache *meshcache.Cache) ([]catalog.Entry, error) {
	l := &listing{root: root, sidecars: map[string]bool{}, visited: map[string]bool{}}
	if info, err := os.Stat(root); err == nil && !info.IsDir() {
		l.root, l.files, l.sidecars[root] = filepath.Dir(root), []string{root}, true
	} else if err := l.walk(ctx, root); err != nil {
		return nil, err
	}
	// Most files are known by name alone, so only sidecars and kits have to be checked for changes.
	state := sha256.New()
	for _, file := range l.files {
		state.Write(append([]byte(file), 0))
		if l.sidecars[file] {
			fmt.Fprintln(state, meshcache.Stamp(file+sidecarSuffix))
		}
	}
	key := func(kind string) string {
		return fmt.Sprintf("%s %q %d %x", kind, root, nouns.Version(), state.Sum(nil))
	}
	files, err := meshcache.Index(cache, key("folder"), func() (named, error) { return l.name(ctx) })
	if err != nil || len(files.Kits) == 0 {
		return files.Entries, err
	}
	for _, file := range files.Kits {
		fmt.Fprintln(state, meshcache.Stamp(file))
	}
	nodes, err := meshcache.Index(cache, key("kits"), func() (nodes []catalog.Entry, _ error) {
		for i := 0; i < len(files.Kits) && ctx.Err() == nil; i++ {
			nodes = append(nodes, kitEntries(files.Kits[i])...)
		}
		return nodes, ctx.Err()
	})
	return append(files.Entries, nodes...), err
}

// named is what the names and sidecars of a listing say.
type named struct {
	Entries []catalog.Entry
	// Kits are the glTF files that may hold several things: they are called so, or called nothing known.
	Kits []string
}

// walk follows links to folders, each folder once, and leaves out hidden files.
func (l *listing) walk(ctx context.Context, dir string) error {
	target, err := filepath.EvalSymlinks(dir)
	if err == nil && l.visited[target] || ctx.Err() != nil {
		return ctx.Err()
	}
	l.visited[target] = true
	items, err := os.ReadDir(dir)
	if err != nil && dir == l.root {
		return fault.Inputf("--assets: %w; name a folder or a model file that can be read", err)
	}
	for _, item := range items {
		name := item.Name()
		path := dir + string(filepath.Separator) + name
		switch {
		case name[0] == '.':
		case item.IsDir() || item.Type()&os.ModeSymlink != 0 && !meshfile.Knows(name) && !strings.HasSuffix(name, sidecarSuffix):
			if err := l.walk(ctx, path); err != nil {
				return err
			}
		case meshfile.Knows(name):
			l.files = append(l.files, path)
		case strings.HasSuffix(name, sidecarSuffix):
			l.sidecars[strings.TrimSuffix(path, sidecarSuffix)] = true
		}
	}
	return nil
}

// genericNames are what exporters call a file whose folder has the real name.
var genericNames = []string{"", "scene", "model", "mesh", "untitled", "export", "output", "source", "gltf", "glb", "obj"}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// titleOf returns the name of a file, or that of its folder where the file's says nothing.
func titleOf(path string) string {
	title := stem(path)
	for range 2 {
		if slices.Contains(genericNames, strings.Join(nouns.Words(title), " ")) {
			path = filepath.Dir(path)
			title = filepath.Base(path)
		}
	}
	return title
}

func (l *listing) name(ctx context.Context) (named, error) {
	words := make([][]string, len(l.files))
	for i, file := range l.files {
		words[i] = nouns.Words(titleOf(file))
	}
	headFirst := families(words)
	var all named
	for i, file := range l.files {
		if err := ctx.Err(); err != nil {
			return all, err
		}
		names, known := namesOf(words[i], len(words[i]) > 0 && headFirst[words[i][0]])
		folders := nouns.Words(filepath.Dir(strings.TrimPrefix(file, l.root)))
		e := catalog.Entry{ID: file, Names: names, Tags: slices.Concat(words[i], folders)}
		if len(words[i]) == 1 {
			e.Merit = 1 // chair.glb is the plain chair
		}
		if l.sidecars[file] {
			// A broken sidecar is reported when its model is loaded.
			if sidecar, _ := ReadSidecar(file); len(sidecar.names()) > 0 {
				e.Names, e.Tags, e.Merit, known = sidecar.names(), append(e.Tags, sidecar.Tags...), 2, true
			} else {
				e.Tags = append(e.Tags, sidecar.Tags...)
			}
		}
		all.Entries = append(all.Entries, e)
		if isGLTF := strings.HasPrefix(strings.ToLower(filepath.Ext(file)), ".gl"); isGLTF && (!known || slices.ContainsFunc(words[i], isKitWord)) {
			all.Kits = append(all.Kits, file)
		}
	}
	return all, nil
}

func isKitWord(word string) bool {
	return slices.Contains([]string{"kit", "pack", "set", "collection"}, word)
}

// leftovers are the names that modelling programs give to nodes by themselves.
var leftovers = []string{"cube", "plane", "sphere", "cylinder", "cone", "light", "camera"}

// kitEntries returns the root nodes of a glTF file that are named for things. They must be
// several: one node is the file itself.
func kitEntries(path string) (entries []catalog.Entry) {
	isKit := slices.ContainsFunc(nouns.Words(titleOf(path)), isKitWord)
	file, err := gltfio.Open(path)
	if err != nil {
		return nil // it is reported if the file is ever asked for
	}
	defer file.Close()
	for _, node := range file.Names() {
		words := nouns.Words(node)
		if names, known := namesOf(words, false); (known || isKit) && !slices.Contains(leftovers, strings.Join(words, " ")) {
			entries = append(entries, catalog.Entry{ID: path + "#" + node, Names: names, Tags: words, Merit: -1})
		}
	}
	if len(entries) < 2 {
		return nil
	}
	return entries
}
