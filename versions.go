package setpiece

import (
	"fmt"
	"path/filepath"
	"time"

	"setpiece/internal/runfolder"
)

// The commands that make a version.
const (
	byMake   = "make"
	byEdit   = "edit"
	byImport = "import"
	byRender = "render" // after a change by hand
)

// A Version is one state of a run. [Compose], [Edit] and [Import] each add one, and none is ever removed.
type Version struct {
	Number int `json:"number"`
	// Parent is the version that this one took the place of, or zero.
	Parent  int  `json:"parent,omitempty"`
	Current bool `json:"current"`
	// Command is "make", "edit", "import", or "render" after a change by hand, and Text its words.
	// Both are empty where they were not recorded.
	Command string    `json:"command"`
	Text    string    `json:"text"`
	Time    time.Time `json:"time,omitzero"`
	// Dir is the folder that holds the version, which [Open] reads.
	Dir string `json:"dir"`
}

// Versions lists the versions of the run in dir, oldest first.
func Versions(dir string) ([]Version, error) {
	if !runfolder.Was(dir) {
		return nil, notARun(dir)
	}
	found, err := runfolder.Versions(dir)
	versions := make([]Version, len(found))
	for i, v := range found {
		versions[i] = Version{v.Number, v.Parent, v.Dir == filepath.Clean(dir), v.Command, v.Text, v.Time, v.Dir}
	}
	return versions, err
}

// Undo takes the run in dir back to the version before, with its pictures and exports.
func Undo(dir string) (*Result, error) { return travel(dir, runfolder.Back) }

// Redo takes the run in dir on to the version that was last undone to get to the current one.
func Redo(dir string) (*Result, error) { return travel(dir, runfolder.Forward) }

// Restore takes the run in dir to any of its [Versions].
func Restore(dir string, number int) (*Result, error) { return travel(dir, runfolder.Number(number)) }

func travel(dir string, to runfolder.Choice) (*Result, error) {
	if !runfolder.Was(dir) {
		return nil, notARun(dir)
	}
	j, err := Options{Dir: dir}.begin()
	if err != nil {
		return nil, err
	}
	defer j.end()
	if err := j.folder.Restore(to, pictured()...); err != nil {
		return nil, err
	}
	r, err := Open(dir)
	if err == nil {
		r.Moved = j.moved()
	}
	return r, err
}

// edits returns what was done to the scene that is being made, since it was made from its prompt.
func (j *job) edits() (edits []string) {
	for _, origin := range append(j.folder.Lineage(), j.origin) {
		switch origin.Command {
		case byMake, byImport:
			edits = nil
		case byEdit:
			edits = append(edits, origin.Text)
		}
	}
	return edits
}

// A Move says where a file or folder of a run went when it had to make way.
type Move struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Changed is set for what was changed from outside, and not for what only went with its version.
	Changed bool `json:"changed"`
}

func (m Move) String() string {
	if m.Changed {
		return fmt.Sprintf("%s is kept as %s, since it may hold changes of yours", m.From, m.To)
	}
	return fmt.Sprintf("%s went with its version to %s", m.From, m.To)
}

// moved returns what the job's commit moved, and tells the caller of it.
func (j *job) moved() (moves []Move) {
	for _, m := range j.folder.Moved {
		move := Move{filepath.Join(j.Dir, m.From), filepath.Join(j.Dir, m.To), m.Changed}
		if moves = append(moves, move); j.Moved != nil {
			j.Moved(move)
		}
	}
	return moves
}
