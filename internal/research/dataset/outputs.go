package dataset

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"setpiece/internal/base/safefile"
)

// ledgerFile lists what was last collected, with the marks that each file may have.
const ledgerFile, keptDir = ".written.json", "kept"

// outputs are the files of the formats. They replace those of the last collection, so that no picture
// lingers in a split that it has left. A file that was changed from outside is moved, and never lost.
type outputs struct {
	dir   string
	files map[string][]byte
	links map[string]string // to files of the scenes
	err   error
}

func newOutputs(dir string) *outputs {
	return &outputs{dir: dir, files: map[string][]byte{}, links: map[string]string{}}
}

func (o *outputs) put(name string, data []byte) { o.files[name] = data }
func (o *outputs) link(name, source string)     { o.links[name] = source }

func (o *outputs) json(name string, value any) {
	data, err := json.Marshal(value)
	o.files[name], o.err = append(data, '\n'), cmp.Or(o.err, err)
}

// mark tells one version of a file from another: text by its sum, and the many large files by their size.
// It is negative if there is no such file.
func (o *outputs) mark(name string) int64 {
	if ext := filepath.Ext(name); ext == ".png" || ext == ".ply" {
		if info, err := os.Stat(filepath.Join(o.dir, name)); err == nil {
			return info.Size()
		}
	} else if data, err := os.ReadFile(filepath.Join(o.dir, name)); err == nil {
		return int64(crc32.ChecksumIEEE(data))
	}
	return -1
}

// commit writes all, and returns a warning if anything had to make way.
func (o *outputs) commit() (warnings []string, _ error) {
	was, is := map[string][]int64{}, map[string][]int64{}
	if data, err := os.ReadFile(filepath.Join(o.dir, ledgerFile)); err == nil {
		_ = json.Unmarshal(data, &was) // without it, every file counts as changed and is kept
	}
	maps.DeleteFunc(was, func(name string, _ []int64) bool { return !filepath.IsLocal(name) })
	for name, data := range o.files {
		is[name] = []int64{int64(crc32.ChecksumIEEE(data))}
	}
	for name, source := range o.links {
		is[name] = []int64{o.mark(source)}
	}
	for name, marks := range is {
		was[name] = append(was[name], marks...)
	}
	if err := cmp.Or(o.err, o.record(was)); err != nil { // both, should this be cut short
		return nil, err
	}
	kept := o.unusedKept()
	for _, name := range slices.Sorted(maps.Keys(was)) {
		if mark := o.mark(name); mark >= 0 && !slices.Contains(was[name], mark) {
			to := filepath.Join(kept, name)
			if err := cmp.Or(os.MkdirAll(filepath.Dir(to), 0o777), os.Rename(filepath.Join(o.dir, name), to)); err != nil {
				return nil, err
			}
			warnings = []string{"files that were changed from outside have moved to " + kept}
		}
		if err := o.update(name); err != nil {
			return warnings, fmt.Errorf("%s: cannot write there: %w; free some space, and run this again", o.dir, err)
		}
	}
	return warnings, o.record(is)
}

func (o *outputs) record(marks map[string][]int64) error {
	data, err := json.Marshal(marks)
	return cmp.Or(err, safefile.Write(filepath.Join(o.dir, ledgerFile), data))
}

func (o *outputs) unusedKept() string {
	for n := 1; ; n++ {
		dir := filepath.Join(o.dir, keptDir, fmt.Sprint(n))
		if _, err := os.Lstat(dir); err != nil {
			return dir
		}
	}
}

// update writes, links or removes one file.
func (o *outputs) update(name string) error {
	path := filepath.Join(o.dir, name)
	if data, wanted := o.files[name]; wanted {
		if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
			return nil
		}
		return safefile.Write(path, data)
	}
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	source, wanted := o.links[name]
	if !wanted {
		for dir := filepath.Dir(name); dir != "." && os.Remove(filepath.Join(o.dir, dir)) == nil; { // those that are now empty
			dir = filepath.Dir(dir)
		}
		return nil
	}
	source = filepath.Join(o.dir, source)
	if os.MkdirAll(filepath.Dir(path), 0o777) == nil && os.Link(source, path) == nil {
		return nil
	}
	data, err := os.ReadFile(source) // The file system has no hard links.
	if err != nil {
		return err
	}
	return safefile.Write(path, data)
}
