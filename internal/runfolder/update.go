package runfolder

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/gofrs/flock"

	"setpiece/internal/base/fault"
)

// The private subfolder, and what it holds.
const (
	private  = ".setpiece"
	lockFile = "lock"
	staging  = "staging"  // files that are being written
	incoming = "incoming" // files that are complete, and on their way into the run
	// draft is a subfolder of the run that is being made, from the run's own folder.
	draft = private + "/draft"
	// staleFile, in incoming, lists what is to be removed from the run.
	staleFile = ".stale"
)

// An Update is a change to a run folder, which it holds locked until it is closed.
type Update struct {
	dir     string
	lock    *flock.Flock
	created bool
}

// Begin starts an update of dir, which must be new, empty or a run.
func Begin(dir string) (*Update, error) {
	entries, err := os.ReadDir(dir)
	u := &Update{dir: dir, created: errors.Is(err, fs.ErrNotExist)}
	visible := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") })
	switch info, statErr := os.Stat(dir); {
	case statErr == nil && !info.IsDir():
		return nil, fault.Inputf("%s: it is a file; give a folder to write the run in", dir)
	case visible && !Is(dir) && (!exists(filepath.Join(dir, private)) || !exists(filepath.Join(dir, StatsFile))):
		return nil, fault.Inputf("%s: it holds other files and is not a run, so it is left alone; give a new or empty folder", dir)
	}
	if u.lock, err = acquire(dir); err != nil {
		return nil, err
	}
	if err = errors.Join(finish(dir), os.RemoveAll(u.Path(""))); err == nil {
		err = os.Mkdir(u.Path(""), 0o777)
	}
	if err != nil {
		u.Close()
		return nil, unwritable(dir, err)
	}
	return u, nil
}

func acquire(dir string) (*flock.Flock, error) {
	own := filepath.Join(dir, private)
	if info, err := os.Lstat(own); err == nil && !info.IsDir() {
		return nil, fault.Inputf("%s: it is a link or a file, where Setpiece keeps a folder; remove it", own)
	}
	if err := os.MkdirAll(own, 0o777); err != nil {
		return nil, unwritable(dir, err)
	}
	if info, err := os.Lstat(filepath.Join(own, lockFile)); err == nil && !info.Mode().IsRegular() {
		return nil, fault.Inputf("%s: its lock is not a plain file; remove it", own)
	}
	lock := flock.New(filepath.Join(own, lockFile), flock.SetPermissions(0o666))
	if held, err := lock.TryLock(); err != nil {
		return nil, unwritable(dir, err)
	} else if !held {
		return nil, fmt.Errorf("%s: another run is writing there; wait for it, or give another folder", dir)
	}
	return lock, nil
}

func unwritable(dir string, err error) error {
	remedy := "free some space"
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
		remedy = "make it writable"
	}
	return fmt.Errorf("%s: cannot write there: %w; %s, or give another folder", dir, err, remedy)
}

// Explain adds to an error from staging a file what it means for the folder.
func (u *Update) Explain(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && strings.HasPrefix(pathErr.Path, u.Path("")) {
		return unwritable(u.dir, pathErr.Err)
	}
	return err
}

// Commit puts what was staged in the place of the files and folders of the same names, and
// removes the stale ones, which describe the run as it was.
func (u *Update) Commit(stale ...string) error {
	stale = slices.DeleteFunc(slices.Clone(stale), func(name string) bool { return exists(u.Path(name)) })
	err := os.WriteFile(u.Path(staleFile), []byte(strings.Join(stale, "\n")), 0o666)
	if err == nil {
		err = os.Rename(u.Path(""), filepath.Join(u.dir, private, incoming))
	}
	if err == nil {
		u.created, err = false, finish(u.dir)
	}
	if err != nil {
		return unwritable(u.dir, err)
	}
	return nil
}

// Replace makes a subfolder of the run hold just some files, which are given by their relative
// names. It takes effect at once, and leaves what is staged alone.
func (u *Update) Replace(folder string, files map[string][]byte) error {
	root, err := os.OpenRoot(u.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	err = root.RemoveAll(draft)
	for name, data := range files {
		err = cmp.Or(err, root.MkdirAll(path.Dir(draft+"/"+name), 0o777), root.WriteFile(draft+"/"+name, data, 0o666))
	}
	if err == nil {
		err = cmp.Or(root.MkdirAll(path.Dir(folder), 0o777), root.RemoveAll(folder), root.Rename(draft, folder))
	}
	if err != nil {
		return unwritable(u.dir, errors.Join(err, root.RemoveAll(draft)))
	}
	return nil
}

// Close throws away what was not committed, and releases the folder.
func (u *Update) Close() {
	// What cannot be removed now is removed by the next update.
	_ = os.RemoveAll(u.Path(""))
	_ = u.lock.Close()
	if u.created {
		_ = os.RemoveAll(filepath.Join(u.dir, private))
		_ = os.Remove(u.dir)
	}
}

// recoverFolder finishes a commit that was cut short.
func recoverFolder(dir string) error {
	if !exists(filepath.Join(dir, private, incoming)) {
		return nil
	}
	lock, err := acquire(dir)
	if err != nil {
		return err
	}
	defer lock.Close()
	return finish(dir)
}

// finish moves incoming files into the run. It can be repeated from any point, and cannot be led
// out of dir by a folder that came from someone else.
func finish(dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	const from = private + "/" + incoming
	entries, err := fs.ReadDir(root.FS(), from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	stale, _ := root.ReadFile(from + "/" + staleFile) // it is missing only when the rest is done
	for name := range strings.FieldsFuncSeq(string(stale), func(r rune) bool { return r == '\n' }) {
		if err := root.RemoveAll(name); err != nil {
			return err
		}
	}
	for _, entry := range entries {
		if name := entry.Name(); name != staleFile {
			if err := errors.Join(root.RemoveAll(name), root.Rename(from+"/"+name, name)); err != nil {
				return err
			}
		}
	}
	return root.RemoveAll(from)
}
