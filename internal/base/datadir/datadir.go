// Package datadir names what the user's data folder holds: all that a paid model made, which unlike
// the cache cannot be had again for nothing.
package datadir

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"setpiece/internal/base/safefile"
)

// The folders within it.
const (
	Replies   = "replies"
	Images    = "images"
	Generated = "generated"
	Programs  = "programs"
)

// MakeHuman is the folder that set-up puts that project's data in.
const MakeHuman = "makehuman"

var folders = []string{Replies, Images, Generated, Programs}

// CarryOver gives the data folder what it lacks of those folders in the cache, where they lie if no
// data folder was in use. The cache is left as it is, since other users may share it. Nothing is
// written, and little read, unless the cache has something new.
func CarryOver(cache, data string) error {
	if cache == "" || data == "" || cache == data {
		return nil
	}
	var state string
	for _, name := range folders {
		if info, err := os.Stat(filepath.Join(cache, name)); err == nil {
			state += fmt.Sprintln(name, info.ModTime().UnixNano())
		}
	}
	receipt := filepath.Join(data, ".carried", fmt.Sprintf("%.8x", sha256.Sum256([]byte(cache))))
	if last, _ := os.ReadFile(receipt); string(last) == state { // With none, nothing has been carried.
		return nil
	}
	for _, name := range folders {
		if err := carry(filepath.Join(cache, name), filepath.Join(data, name)); err != nil {
			return err
		}
	}
	return safefile.Write(receipt, []byte(state))
}

func carry(from, to string) error {
	entries, err := os.ReadDir(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if err := os.MkdirAll(to, 0o700); err != nil {
		return err
	}
	for _, entry := range entries {
		if !entry.Type().IsRegular() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		source, target := filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())
		if _, err := os.Lstat(target); err == nil || os.Link(source, target) == nil {
			continue
		}
		content, err := os.ReadFile(source) // It is on another disk.
		if err == nil {
			err = safefile.Write(target, content)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
