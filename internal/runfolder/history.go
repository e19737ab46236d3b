package runfolder

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strconv"

	"setpiece/internal/base/fault"
)

// History is the subfolder that holds earlier versions of a run, each a whole run in a folder
// numbered from 1.
const History = "history"

// newest returns the number of the latest earlier version, or zero.
func newest(root *os.Root) (n int) {
	entries, _ := fs.ReadDir(root.FS(), History) // without the folder there are none
	for _, entry := range entries {
		if number, err := strconv.Atoi(entry.Name()); err == nil && entry.IsDir() {
			n = max(n, number)
		}
	}
	return n
}

// Archive keeps the named files and folders of the run, as they are, as its latest earlier version.
func (u *Update) Archive(names ...string) error {
	root, err := os.OpenRoot(u.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	err = errors.Join(root.RemoveAll(draft), root.MkdirAll(History, 0o777))
	for _, name := range names {
		err = errors.Join(err, duplicate(root, name, draft+"/"+name))
	}
	if err == nil {
		err = root.Rename(draft, History+"/"+strconv.Itoa(newest(root)+1))
	}
	if err != nil {
		return unwritable(u.dir, err)
	}
	return nil
}

// Restore commits the latest earlier version in the place of the named files and folders.
func (u *Update) Restore(names ...string) error {
	root, err := os.OpenRoot(u.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	n := newest(root)
	if n == 0 {
		return fault.Inputf("%s: there is no earlier version to go back to", u.dir)
	}
	version := History + "/" + strconv.Itoa(n)
	if _, _, err := Read(u.dir + "/" + version); err != nil {
		return err
	}
	for _, name := range names {
		if err := duplicate(root, version+"/"+name, private+"/"+staging+"/"+name); err != nil {
			return unwritable(u.dir, err)
		}
	}
	return u.Commit(append(names, version)...)
}

// duplicate copies a file or folder, if it exists. Files of a run are replaced and never rewritten,
// so a hard link serves where the system has them.
func duplicate(root *os.Root, from, to string) error {
	if _, err := root.Lstat(from); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return fs.WalkDir(root.FS(), from, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		target := to + name[len(from):]
		if err := root.MkdirAll(path.Dir(target), 0o777); err != nil || root.Link(name, target) == nil {
			return err
		}
		data, err := root.ReadFile(name)
		if err != nil {
			return err
		}
		return root.WriteFile(target, data, 0o666)
	})
}
