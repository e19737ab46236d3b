package runfolder

import (
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"setpiece/internal/base/fault"
)

// A Version is one state of a run. Versions form a tree, as an edit may follow an undo.
type Version struct {
	Number int `json:"number"`
	// Parent is the version that this one took the place of, or zero.
	Parent int `json:"parent,omitempty"`
	Origin
	// Dir is the folder that holds it: the run's own for the current one.
	Dir  string    `json:"-"`
	Time time.Time `json:"-"`
}

// An Origin is the command that made a version, such as "make" or "edit", and its words.
type Origin struct {
	Command string `json:"command,omitempty"`
	Text    string `json:"text,omitempty"`
	Memory
}

// A Memory is what an edit leaves for the next to refer to: the copies that it changed last, those
// that any edit has changed, and the models that edits have given up.
type Memory struct {
	Last     []string `json:"last,omitempty"`
	Touched  []string `json:"touched,omitempty"`
	Rejected []string `json:"rejected,omitempty"`
}

// recordFormat is the version of a record's format that is written, and the newest that is read.
const recordFormat = 1

// A record is what a version says of itself. Equal runs have equal records, so it holds no time.
type record struct {
	Format int `json:"version"`
	Version
	// Redo is the version that was last undone to get here.
	Redo int `json:"redo,omitempty"`
	// Written is files as Setpiece wrote them. If the record is Complete, those are all of them
	// but the unwatched; a run that had no record has listed only what was written since.
	Written  listing `json:"written"`
	Complete bool    `json:"complete"`
}

// unwatched are parts of a version that are never overwritten, and so need no record.
var unwatched = []string{StatsFile, Unrendered}

func versionDir(n int) string { return History + "/" + strconv.Itoa(n) }

// readRecords returns the records of a run in order of their numbers, and which is the current one.
// A version without one follows the version before it.
func readRecords(fsys fs.FS, dir string) (records []record, current int, err error) {
	read := func(folder string) (r record) {
		if data, _ := fs.ReadFile(fsys, path.Join(folder, recordFile)); json.Unmarshal(data, &r) != nil || r.Written == nil {
			r.Written, r.Complete = listing{}, false
		}
		if r.Format > recordFormat {
			err = fault.Inputf("%s: version %d is newer than %d, which this Setpiece reads; upgrade Setpiece", filepath.Join(dir, folder, recordFile), r.Format, recordFormat)
		}
		r.Dir = filepath.Join(dir, folder)
		if info, err := fs.Stat(fsys, path.Join(folder, StatsFile)); err == nil {
			r.Time = info.ModTime()
		}
		return r
	}
	renumber := func(r *record, n int) {
		if r.Number != n {
			r.Number, r.Parent, r.Redo = n, n-1, 0
		}
	}
	numbers := numbered(fsys, History)
	for _, n := range numbers {
		r := read(versionDir(n))
		renumber(&r, n)
		records = append(records, r)
	}
	r := read(".")
	if r.Number < 1 || slices.Contains(numbers, r.Number) {
		renumber(&r, after(numbers...))
	}
	current, _ = slices.BinarySearch(numbers, r.Number)
	return slices.Insert(records, current, r), current, err
}

// Versions returns every version of the run in dir, by their numbers.
func Versions(dir string) ([]Version, error) {
	if err := recoverFolder(dir); err != nil {
		return nil, err
	}
	records, _, err := readRecords(os.DirFS(dir), dir)
	versions := make([]Version, len(records))
	for i, r := range records {
		versions[i] = r.Version
	}
	return versions, err
}

// current returns the record of the current version.
func (u *Update) current() (record, error) {
	records, current, err := readRecords(u.root.FS(), u.dir)
	return records[current], err
}

// wrote reports whether a file is known to be as Setpiece wrote it, and whether that is known at all.
func (r record) wrote(name, sum string) (wrote, known bool) {
	written, listed := r.Written[name]
	return written == sum, listed || r.Complete && !within(name, unwatched)
}

// Changed reports whether any of some files of the run may have been changed from outside.
func (u *Update) Changed(names ...string) bool {
	r, _ := u.current() // with no record, any may have
	files, err := u.list(".", names...)
	for name, sum := range files {
		if wrote, _ := r.wrote(name, sum); !wrote {
			return true
		}
	}
	return err != nil
}

// Lineage returns how the current version came about, from the first version on.
func (u *Update) Lineage() (origins []Origin) {
	records, current, _ := readRecords(u.root.FS(), u.dir) // a commit reports the error
	want := records[current].Number
	for _, r := range slices.Backward(records) {
		if r.Number == want {
			origins, want = append(origins, r.Origin), r.Parent
		}
	}
	slices.Reverse(origins)
	return origins
}

func (u *Update) putRecord(folder string, r record) error {
	r.Format = recordFormat
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return u.put(folder+"/"+recordFile, append(data, '\n'))
}
