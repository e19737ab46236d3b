package runfolder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/gofrs/flock"

	"setpiece/internal/base/fault"
)

// An Update is a change to a run folder, which it holds locked until it is closed.
type Update struct {
	// Moved lists what had to make way, and where it is now.
	Moved []Move

	dir     string
	root    *os.Root // so that a folder from someone else cannot lead anywhere
	lock    *flock.Flock
	created bool
}

// A Move is a file or folder that has left its place in a run. Its paths start from the run's folder.
type Move struct {
	From, To string
	// Changed is set for what was changed from outside, and not for what only went with its version.
	Changed bool
}

// Begin starts an update of dir, which must be new, empty, a run or what is left of one.
func Begin(dir string) (*Update, error) {
	entries, err := os.ReadDir(dir)
	u := &Update{dir: dir, created: errors.Is(err, fs.ErrNotExist)}
	visible := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") })
	switch info, statErr := os.Stat(dir); {
	case statErr == nil && !info.IsDir():
		return nil, fault.Inputf("%s: it is a file; give a folder to write the run in", dir)
	case visible && !Was(dir):
		return nil, fault.Inputf("%s: it holds other files and is not a run, so it is left alone; give a new or empty folder", dir)
	}
	if err := u.acquire(); err != nil {
		return nil, err
	}
	if err = errors.Join(u.finish(), u.root.RemoveAll(staging)); err == nil {
		err = u.root.Mkdir(staging, 0o777)
	}
	if err != nil {
		u.Close()
		return nil, unwritable(dir, err)
	}
	return u, nil
}

// Claim marks dir as a run's folder, whatever it holds, so that [Begin] takes it.
func Claim(dir string) error { return os.MkdirAll(filepath.Join(dir, private), 0o777) }

func (u *Update) acquire() (err error) {
	own, lock := filepath.Join(u.dir, private), filepath.Join(u.dir, lockFile)
	if info, err := os.Lstat(own); err == nil && !info.IsDir() {
		return fault.Inputf("%s: it is a link or a file, where Setpiece keeps a folder; remove it", own)
	}
	if err := Claim(u.dir); err != nil {
		return unwritable(u.dir, err)
	}
	if info, err := os.Lstat(lock); err == nil && !info.Mode().IsRegular() {
		return fault.Inputf("%s: its lock is not a plain file; remove it", own)
	}
	u.lock = flock.New(lock, flock.SetPermissions(0o666))
	if held, err := u.lock.TryLock(); err != nil {
		return unwritable(u.dir, err)
	} else if !held {
		return fmt.Errorf("%s: another run is writing there; wait for it, or give another folder", u.dir)
	}
	if u.root, err = os.OpenRoot(u.dir); err != nil {
		return errors.Join(err, u.lock.Close())
	}
	return nil
}

func unwritable(dir string, err error) error {
	if errors.Is(err, fault.ErrInput) {
		return err
	}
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

// Close throws away what was not committed, and releases the folder. It may be called again.
func (u *Update) Close() {
	// What cannot be removed now is removed by the next update.
	_ = u.root.RemoveAll(staging)
	_ = u.root.Close()
	_ = u.lock.Close()
	if u.created {
		_ = os.RemoveAll(filepath.Join(u.dir, private))
		_ = os.Remove(u.dir)
	}
}

// recoverFolder finishes a commit that was cut short.
func recoverFolder(dir string) error {
	if !exists(filepath.Join(dir, incoming)) {
		return nil
	}
	u := &Update{dir: dir}
	if err := u.acquire(); err != nil {
		return err
	}
	defer u.Close()
	return u.finish()
}
