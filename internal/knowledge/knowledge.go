// Package knowledge loads what Setpiece knows of the world. All of it is TOML: the files that are
// built in, and then those of the user's own folders. Each kind of knowledge has a package that
// defines its sections, checks them, and builds a table from them.
package knowledge

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/textfile"
)

// A source is the text of one file.
type source struct {
	name string
	text []byte
	own  bool // it is the user's
}

// registry lists every kind of knowledge, each after those that it builds on, as packages start in that order.
var registry struct {
	sync.Mutex
	sections []string
	reloads  []func(own []source) (check func() error)
	own      []source
}

// Define declares a kind of knowledge, and returns the function that gives its table. The fields of
// the struct S are its sections. The table is built when it is first asked for, from the .toml files
// of builtIn and then the user's. A fault in a built-in file panics, and any test finds it.
func Define[S, T any](builtIn fs.FS, build func([]File[S]) (T, error)) func() T {
	var table atomic.Pointer[func() (T, error)]
	reload := func(own []source) (check func() error) {
		load := sync.OnceValues(func() (t T, err error) {
			sources, err := read(builtIn, "")
			if err != nil {
				return t, err
			}
			files, err := decodeAll[S](append(sources, own...))
			if err != nil {
				return t, err
			}
			return build(files)
		})
		table.Store(&load)
		return func() error { _, err := load(); return err }
	}
	registry.Lock()
	defer registry.Unlock()
	registry.reloads, registry.sections = append(registry.reloads, reload), append(registry.sections, keysOf(reflect.TypeFor[S]())...)
	reload(registry.own)
	return func() T {
		t, err := (*table.Load())()
		if err != nil {
			panic(fmt.Sprint("knowledge: ", err))
		}
		return t
	}
}

// Use makes the .toml files in some folders a part of all knowledge, for the whole process and in
// the place of any that it was given before. It checks them at once, and after an error nothing has changed.
func Use(folders ...string) error {
	var own []source
	for _, folder := range folders {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			return fault.Inputf("%s: it is not a folder; give one that holds .toml files", folder)
		}
		sources, err := read(os.DirFS(folder), folder)
		if err != nil {
			return err
		}
		own = append(own, sources...)
	}
	registry.Lock()
	defer registry.Unlock()
	if own == nil && registry.own == nil {
		return nil
	}
	var err error
	for _, reload := range registry.reloads {
		if err = reload(own)(); err != nil {
			break
		}
	}
	if err == nil {
		registry.own = own
		return nil
	}
	for _, reload := range registry.reloads {
		reload(registry.own)
	}
	return err
}

// Own returns the text of the user's files.
func Own() (text []byte) {
	registry.Lock()
	defer registry.Unlock()
	for _, s := range registry.own {
		text = append(text, s.text...)
	}
	return text
}

// read returns the .toml files of a tree, in the order of their paths. The user's lie in a folder.
func read(tree fs.FS, folder string) (sources []source, err error) {
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.EqualFold(path.Ext(name), ".toml") || strings.HasPrefix(entry.Name(), ".") {
			return err
		}
		s := source{name: filepath.Join(folder, name), own: folder != ""}
		if s.own {
			var text string
			text, err = textfile.Read(s.name)
			s.text = []byte(text)
		} else {
			s.text, err = fs.ReadFile(tree, name)
		}
		sources = append(sources, s)
		return err
	})
	return sources, err
}

// decodeAll decodes files side by side, as the program cannot start its work without them.
func decodeAll[S any](sources []source) ([]File[S], error) {
	files, errs := make([]File[S], len(sources)), make([]error, len(sources))
	var decoding sync.WaitGroup
	for i, s := range sources {
		decoding.Go(func() { files[i], errs[i] = decode[S](s) })
	}
	decoding.Wait()
	return files, cmp.Or(errs...)
}
