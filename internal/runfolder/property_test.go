package runfolder_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"setpiece"
	"setpiece/blender"
	"setpiece/internal/runfolder"
)

var builtIn = &setpiece.AssetConfig{Sources: []string{"builtin"}}

// A user works on one run at random, and remembers all that must not be lost.
type user struct {
	*testing.T
	random  *rand.Rand
	dir     string
	render  *setpiece.RenderConfig // nil without Blender
	log     []string
	seen    map[int]map[string]string // the files of each version when it was last the current one
	changes map[string]string         // the mark that was last put into a file, until a command has had its turn
	marks   []string
}

func (u *user) check(err error) {
	u.Helper()
	if err != nil {
		u.Fatalf("%v, after:\n%s", err, strings.Join(u.log, "\n"))
	}
}

func (u *user) pick(words ...string) string { return words[u.random.IntN(len(words))] }

// files returns the content of every file in the run's folder, but for some subfolders.
func (u *user) files(but ...string) map[string]string {
	files := map[string]string{}
	u.check(fs.WalkDir(os.DirFS(u.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if slices.Contains(but, name) {
			return fs.SkipDir
		}
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(u.dir, name))
			files[name] = string(data)
		}
		return err
	}))
	return files
}

func (u *user) version() map[string]string {
	return u.files(".setpiece", runfolder.History, runfolder.Kept)
}

func (u *user) current() setpiece.Version {
	versions, err := setpiece.Versions(u.dir)
	u.check(err)
	return versions[slices.IndexFunc(versions, func(v setpiece.Version) bool { return v.Current })]
}

// change writes into a file in place, as an editor does, in a way that leaves the run readable.
func (u *user) change() {
	name := u.pick("scene.json", "graph.json", "scene.blend", "hero.png", "CREDITS.txt", "views/mine.png", "export/obj/scene.obj", "export/usd/notes.txt")
	if exists := u.files()[name] != ""; !exists && strings.HasSuffix(name, ".json") {
		return // a kill has it on its way in
	}
	mark := fmt.Sprintf("\n// change %d\n", len(u.marks))
	u.log, u.marks = append(u.log, "change "+name), append(u.marks, mark)
	u.check(os.MkdirAll(filepath.Dir(filepath.Join(u.dir, name)), 0o777))
	file, err := os.OpenFile(filepath.Join(u.dir, name), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	u.check(err)
	_, err = file.WriteString(mark)
	u.check(errors.Join(err, file.Close()))
	u.changes[name] = mark
}

func (u *user) command(ctx context.Context, opts setpiece.Options) (r *setpiece.Result, err error) {
	name := u.pick("make", "edit", "edit", "edit", "undo", "undo", "redo", "export", "export", "render")
	u.log = append(u.log, name)
	switch name {
	case "make":
		return setpiece.Compose(ctx, u.pick("a mug on a table", "a box next to a table", "two books on a table"), opts)
	case "edit":
		return setpiece.Edit(ctx, u.pick("move the table 10 cm left", "make the table red", "add an apple", "turn the table 20 degrees"), opts)
	case "undo":
		return setpiece.Undo(u.dir)
	case "redo":
		return setpiece.Redo(u.dir)
	case "export":
		_, err = setpiece.Export(ctx, setpiece.FormatOBJ, opts)
	case "render":
		if opts.Render = u.render; u.render != nil && u.random.IntN(3) == 0 {
			return setpiece.Render(ctx, opts)
		}
	}
	return nil, err
}

func (u *user) step() {
	if u.random.IntN(3) == 0 {
		u.change()
	}
	before := u.current()
	u.seen[before.Number] = u.version()

	ctx, cancel := context.WithCancel(u.Context())
	defer cancel()
	var moved []setpiece.Move
	opts := setpiece.Options{Dir: u.dir, Assets: builtIn, Seed: u.random.Uint64N(9), Moved: func(m setpiece.Move) { moved = append(moved, m) }}
	switch u.random.IntN(8) {
	case 0, 1:
		runfolder.KillAfter(u.T, u.random.IntN(16))
	case 2:
		opts.Progress = func(setpiece.Progress) { cancel() }
	}
	r, err := u.command(ctx, opts)
	runfolder.KillAfter(u.T, -1)
	switch {
	case errors.Is(err, runfolder.ErrKilled):
		u.log = append(u.log, "killed")
		if u.random.IntN(2) == 0 {
			u.change() // in a folder that is half one version and half another
		}
	case errors.Is(err, context.Canceled) || errors.Is(err, setpiece.ErrInput) && strings.Contains(err.Error(), "version to go"):
		if !maps.Equal(u.version(), u.seen[before.Number]) {
			u.check(fmt.Errorf("a command that failed changed the run: %w", err))
		}
	default:
		u.check(err)
		if r != nil {
			moved = r.Moved
		}
		u.told(moved)
	}
	clear(u.changes)
	_, err = setpiece.Open(u.dir)
	u.check(err)
}

// told checks that each change is where it was made, or where the command said that it went.
func (u *user) told(moved []setpiece.Move) {
	for name, mark := range u.changes {
		path := filepath.Join(u.dir, name)
		for _, m := range moved {
			if rest, ok := strings.CutPrefix(filepath.Join(u.dir, name), m.From); ok && m.Changed {
				path = m.To + rest
			}
		}
		if data, _ := os.ReadFile(path); !strings.Contains(string(data), mark) {
			u.check(fmt.Errorf("the change to %s is not in %s; the command said %v", name, path, moved))
		}
	}
}

func TestEveryVersionAndEveryChangedFileCanBeHadBack(t *testing.T) {
	var render *setpiece.RenderConfig
	if !testing.Short() {
		if p, err := blender.Start(blender.Options{Path: os.Getenv("SETPIECE_BLENDER")}); err == nil {
			defer p.Close()
			render = &setpiece.RenderConfig{Process: p, Quality: blender.QualityDraft, Width: 32}
		}
	}
	for seed := range uint64(6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			u := &user{T: t, random: rand.New(rand.NewPCG(seed, 1)), dir: t.TempDir(), render: render, seen: map[int]map[string]string{}, changes: map[string]string{}}
			_, err := setpiece.Compose(t.Context(), "a table", setpiece.Options{Dir: u.dir, Assets: builtIn})
			u.check(err)
			for range 40 {
				u.step()
			}
			u.seen[u.current().Number] = u.version()

			for number, want := range u.seen {
				_, err := setpiece.Restore(u.dir, number)
				if u.check(err); !maps.Equal(u.version(), want) {
					u.check(fmt.Errorf("version %d came back with other files: %v", number, slices.Sorted(maps.Keys(u.version()))))
				}
			}
			all := strings.Join(slices.Collect(maps.Values(u.files(".setpiece"))), "")
			for _, mark := range u.marks {
				if !strings.Contains(all, mark) {
					u.check(fmt.Errorf("%q is lost", mark))
				}
			}
			if len(u.seen) < 5 || len(u.marks) < 5 {
				t.Errorf("only %d versions and %d changes were tried", len(u.seen), len(u.marks))
			}
		})
	}
}
