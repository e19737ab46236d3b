package runfolder

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"setpiece/internal/base/fault"
	"setpiece/internal/format/gltfio"
)

// buffers is the subfolder of a version in History that holds the meshes of its GLB. An edit
// changes scene.glb and few of the meshes in it, so versions share those as files.
const buffers = "buffers"

// versioned returns the names that make up a version, given those of its pictures.
func versioned(pictures []string) []string {
	return append([]string{GraphFile, SceneFile, GLBFile, CreditsFile, StatsFile, Exports, Unrendered}, pictures...)
}

// Commit makes what was staged a new version. The one before goes to History, with its exports and
// the files and folders named as pictures.
func (u *Update) Commit(origin Origin, pictures ...string) error {
	records, current, err := readRecords(u.root.FS(), u.dir)
	if err != nil {
		return err
	}
	r := record{Version: Version{Number: records[current].Number, Origin: origin}, Complete: true}
	if r.Written, err = u.list(staging, slices.DeleteFunc(u.staged(), func(name string) bool { return within(name, unwatched) })...); err != nil {
		return unwritable(u.dir, err)
	}
	names, spare := versioned(pictures), listing{}
	if len(u.items(".", names...)) > 0 {
		r.Number, r.Parent = records[len(records)-1].Number+1, r.Number
		if spare, err = u.archive(records[current], names); err != nil {
			return unwritable(u.dir, err)
		}
	}
	return u.commit(r, names, spare)
}

// archive stages a copy of the current version in History, and returns the files that are then spare.
// One that was changed from outside is not, as Kept gives it a place that will stay.
func (u *Update) archive(r record, names []string) (spare listing, err error) {
	if spare, err = u.list(".", names...); err != nil {
		return nil, err
	}
	folder, others := versionDir(r.Number), numbered(u.root.FS(), History)
	for name, sum := range spare {
		if wrote, known := r.wrote(name, sum); known && !wrote {
			delete(spare, name)
		}
		if sum == irregular {
			continue
		}
		data, err := u.root.ReadFile(name)
		if err != nil {
			return nil, err
		}
		var meshes map[string][]byte
		if name == GLBFile {
			data, meshes = gltfio.Split(data, buffers)
		}
		for file, data := range meshes {
			err = errors.Join(err, u.share(others, folder, file, data))
		}
		if err = errors.Join(err, u.share(others, folder, name, data)); err != nil {
			return nil, err
		}
	}
	if len(u.items(".", Exports)) > 0 {
		u.Moved = append(u.Moved, Move{From: Exports, To: folder + "/" + Exports})
	}
	_ = u.root.Chtimes(path.Join(staging, folder, StatsFile), r.Time, r.Time) // only the list of versions shows it
	return spare, u.putRecord(staging+"/"+folder, r)
}

// share stages a file of a version in History as a hard link to the same file of another, where the
// system has links. Such files are read-only, since a change to one would change them all, and the
// text that people edit is never shared.
func (u *Update) share(others []int, folder, name string, data []byte) error {
	to := path.Join(staging, folder, name)
	if kind := path.Ext(name); kind == ".json" || kind == ".txt" {
		return u.put(to, data)
	}
	for _, n := range slices.Backward(others) {
		twin := versionDir(n) + "/" + name
		if info, err := u.root.Lstat(twin); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(data)) {
			continue
		}
		if same, _ := u.root.ReadFile(twin); bytes.Equal(same, data) && u.root.MkdirAll(path.Dir(to), 0o777) == nil && u.root.Link(twin, to) == nil {
			return u.root.Chmod(to, 0o444)
		}
	}
	return u.put(to, data)
}

// A Choice picks one of the records of a run, given the current one.
type Choice func(records []record, current int) (int, error)

// Back chooses the version that the current one took the place of or, if that was deleted, the one before.
func Back(records []record, current int) (int, error) {
	for i, r := range slices.Backward(records[:current]) {
		if r.Number <= records[current].Parent {
			return i, nil
		}
	}
	return 0, errors.New("there is no earlier version to go back to")
}

// Forward chooses, of the versions that came from the current one, the one that was last undone, or else the newest.
func Forward(records []record, current int) (int, error) {
	if i, err := Number(records[current].Redo)(records, current); err == nil {
		return i, nil
	}
	for i := len(records) - 1; i > current; i-- {
		if parent, err := Back(records, i); err == nil && parent == current {
			return i, nil
		}
	}
	return 0, errors.New("there is no later version to go on to")
}

// Number chooses a version by its number.
func Number(n int) Choice {
	return func(records []record, _ int) (int, error) {
		if i := slices.IndexFunc(records, func(r record) bool { return r.Number == n }); i >= 0 {
			return i, nil
		}
		return 0, fmt.Errorf("there is no version %d", n)
	}
}

// Restore makes another version the current one, which goes to History as in [Update.Commit].
func (u *Update) Restore(choose Choice, pictures ...string) error {
	records, current, err := readRecords(u.root.FS(), u.dir)
	if err != nil {
		return err
	}
	chosen, err := choose(records, current)
	if err != nil {
		return fault.Inputf("%s: %w; `setpiece versions` lists them", u.dir, err)
	} else if chosen == current {
		return nil
	}
	r, names := records[chosen], versioned(pictures)
	if _, _, err := Read(r.Dir); err != nil {
		return err
	}
	if parent, err := Back(records, current); err == nil && parent == chosen {
		r.Redo = records[current].Number
	}
	taken, err := u.retrieve(r, names)
	if err != nil {
		return unwritable(u.dir, err)
	}
	spare, err := u.archive(records[current], names)
	if err != nil {
		return unwritable(u.dir, err)
	}
	maps.Copy(spare, taken)
	return u.commit(r, append(names, versionDir(r.Number)), spare)
}

// retrieve stages copies of the files of a version in History, and returns those that are then spare.
func (u *Update) retrieve(r record, names []string) (spare listing, err error) {
	folder := versionDir(r.Number)
	files, err := u.list(folder, append(names, buffers, recordFile)...)
	if err != nil {
		return nil, err
	}
	spare = listing{}
	for name, sum := range files {
		spare[folder+"/"+name] = sum
		if sum == irregular || !within(name, names) {
			continue
		}
		data, err := u.root.ReadFile(folder + "/" + name)
		if err == nil && name == GLBFile {
			data, err = gltfio.Join(data, func(file string) ([]byte, error) { return fs.ReadFile(u.root.FS(), folder+"/"+file) })
		}
		if err = errors.Join(err, u.put(staging+"/"+name, data)); err != nil {
			return nil, err
		}
	}
	_ = u.root.Chtimes(staging+"/"+StatsFile, r.Time, r.Time) // as in archive
	return spare, nil
}
