package runfolder

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/base/fault"
)

// The journal of a commit lies among its files.
const (
	staleFile = ".stale" // what is to be removed from the run, a line each
	spareFile = ".spare" // a listing of the files that may be overwritten or removed
)

// Amend commits what was staged to the current version, in the place of the files and folders of the
// same names, and removes the stale ones.
func (u *Update) Amend(stale ...string) error {
	r, err := u.current()
	if err != nil {
		return err
	}
	replaced := append(u.staged(), stale...)
	old, err := u.list(".", replaced...)
	if err != nil {
		return unwritable(u.dir, err)
	}
	now, err := u.list(staging, u.staged()...)
	if err != nil {
		return unwritable(u.dir, err)
	}
	spare := maps.Clone(r.Written)
	maps.DeleteFunc(r.Written, func(name, _ string) bool { return now[name] == "" && within(name, replaced) })
	for name, sum := range now {
		if sum != old[name] { // and else it is whose it was
			r.Written[name] = sum
		}
	}
	return u.commit(r, stale, spare)
}

// within reports whether a file is one of some files, or lies in one of some folders.
func within(file string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(file+"/", name+"/") })
}

func (u *Update) staged() []string { return u.items(staging, entries(u.root.FS(), staging)...) }

// commit makes what was staged the version of a record. The rename of the staging folder decides:
// before it nothing has changed, and after it anyone can finish.
func (u *Update) commit(r record, stale []string, spare listing) error {
	staged := u.staged()
	for _, folder := range append(slices.Clone(shelves), Kept) {
		needed := folder == Kept || slices.ContainsFunc(staged, func(name string) bool { return path.Dir(name) == folder })
		if info, err := u.root.Lstat(folder); needed && err == nil && !info.IsDir() {
			return fault.Inputf("%s: it is a link or a file, where Setpiece keeps a folder; move it away", filepath.Join(u.dir, folder))
		}
	}
	stale = slices.DeleteFunc(u.items(".", stale...), func(name string) bool { return slices.Contains(staged, name) })
	journal, err := json.Marshal(spare)
	err = errors.Join(err, u.putRecord(staging, r),
		u.put(staging+"/"+spareFile, journal), u.put(staging+"/"+staleFile, []byte(strings.Join(stale, "\n"))))
	if err == nil {
		err = u.root.Rename(staging, incoming)
	}
	if err == nil {
		u.created, err = false, u.finish()
	}
	if err != nil {
		return unwritable(u.dir, err)
	}
	return nil
}

// interrupt, in tests, cuts a commit short between its steps.
var interrupt = func() error { return nil }

// finish moves incoming files into the run. It can be repeated from any point.
func (u *Update) finish() error {
	if _, err := u.root.Lstat(incoming); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	// The journal is missing only when the rest is done, and without one nothing is spare.
	stale, _ := u.root.ReadFile(incoming + "/" + staleFile)
	journal, _ := u.root.ReadFile(incoming + "/" + spareFile)
	c := clearing{Update: u, earlier: numbered(u.root.FS(), Kept)}
	_ = json.Unmarshal(journal, &c.spare)

	for name := range strings.FieldsFuncSeq(string(stale), func(r rune) bool { return r == '\n' }) {
		if err := c.clear(name); err != nil {
			return err
		}
	}
	for _, name := range u.items(incoming, entries(u.root.FS(), incoming)...) {
		if name == staleFile || name == spareFile {
			continue
		}
		if err := c.clear(name); err != nil {
			return err
		}
		if err := u.move(incoming+"/"+name, name); err != nil {
			return err
		}
	}
	for _, shelf := range shelves {
		if info, err := u.root.Lstat(shelf); err == nil && info.IsDir() {
			_ = u.root.Remove(shelf) // which fails unless it is empty
		}
	}
	return u.root.RemoveAll(incoming)
}

// A clearing makes way for the files of one commit.
type clearing struct {
	*Update
	spare   listing
	earlier []int // the folders that Kept had before
}

// clear removes a file or folder of the run, or moves it to Kept if that would lose anything.
func (c clearing) clear(name string) error {
	if err := interrupt(); err != nil {
		return err
	}
	files, err := c.list(".", name)
	if err != nil {
		return err
	}
	next, err := c.list(incoming, name)
	if err != nil {
		return err
	}
	lost := false
	for file, sum := range files {
		ours := file == recordFile || strings.HasSuffix(file, lockFile)
		lost = lost || sum == irregular || sum != c.spare[file] && sum != next[file] && !ours
	}
	if lost {
		return c.keep(name, files)
	}
	return errors.Join(c.root.RemoveAll(name), interrupt())
}

// keep moves a file or folder to Kept, unless the very same lies there already.
func (c clearing) keep(name string, files listing) error {
	shelf := func(n int) string { return Kept + "/" + strconv.Itoa(n) }
	for _, n := range c.earlier {
		if twin, _ := c.list(shelf(n), name); maps.Equal(twin, files) && !slices.Contains(slices.Collect(maps.Values(files)), irregular) {
			c.Moved = append(c.Moved, Move{name, shelf(n) + "/" + name, true})
			return c.root.RemoveAll(name)
		}
	}
	to := shelf(after(c.earlier...)) + "/" + name
	c.Moved = append(c.Moved, Move{name, to, true})
	return c.move(name, to)
}
