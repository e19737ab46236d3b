package runfolder

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
)

// A listing has the SHA-256 of each of some files, by its path from a run's folder.
type listing map[string]string

// irregular stands in a listing for what is no plain file, such as a link.
const irregular = "irregular"

// list returns the files in some files or folders under base. Those that do not exist have none.
func (u *Update) list(base string, names ...string) (listing, error) {
	files := listing{}
	var visit func(name string) error
	visit = func(name string) error {
		at := path.Join(base, name)
		switch info, err := u.root.Lstat(at); {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return err
		case info.Mode().IsRegular():
			files[name], err = u.hash(at)
			return err
		case !info.IsDir():
			files[name] = irregular
			return nil
		}
		entries, err := fs.ReadDir(u.root.FS(), at)
		for _, entry := range entries {
			err = errors.Join(err, visit(name+"/"+entry.Name()))
		}
		return err
	}
	for _, name := range names {
		if err := visit(name); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (u *Update) hash(name string) (string, error) {
	file, err := u.root.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return hex.EncodeToString(sum.Sum(nil)), err
}

// shelves are the folders whose entries are replaced one by one. Any other is replaced whole.
var shelves = []string{History, Exports, private}

// items returns the names under base, with the entries of each shelf in its place.
func (u *Update) items(base string, names ...string) (items []string) {
	for _, name := range names {
		switch info, err := u.root.Lstat(path.Join(base, name)); {
		case errors.Is(err, fs.ErrNotExist):
		case err == nil && info.IsDir() && slices.Contains(shelves, name):
			for _, entry := range entries(u.root.FS(), path.Join(base, name)) {
				items = append(items, name+"/"+entry)
			}
		default:
			items = append(items, name)
		}
	}
	return items
}

// entries returns the names in a folder, or none if there is no such folder.
func entries(fsys fs.FS, folder string) (names []string) {
	found, _ := fs.ReadDir(fsys, folder)
	for _, entry := range found {
		names = append(names, entry.Name())
	}
	return names
}

// numbered returns, in order, the numbers that are names in a folder.
func numbered(fsys fs.FS, folder string) (numbers []int) {
	for _, name := range entries(fsys, folder) {
		if n, err := strconv.Atoi(name); err == nil && n > 0 && name == strconv.Itoa(n) {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	return numbers
}

// after returns a number above all of some.
func after(numbers ...int) int { return slices.Max(append(numbers, 0)) + 1 }

func (u *Update) put(name string, data []byte) error {
	if err := u.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	return u.root.WriteFile(name, data, 0o666)
}

func (u *Update) move(from, to string) error {
	if err := u.root.MkdirAll(path.Dir(to), 0o777); err != nil {
		return err
	}
	return u.root.Rename(from, to)
}
