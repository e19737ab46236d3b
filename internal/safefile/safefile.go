// Package safefile writes files whole or not at all.
package safefile

import (
	"errors"
	"os"
	"path/filepath"
)

// Write replaces the file at path with data, making its folder if need be. A reader, or a
// crash, sees either the old file or the new one.
func Write(path string, data []byte) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	temp, err := os.CreateTemp(dir, ".partial-*")
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Chmod(0o644), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name()) // the first error is the one worth telling
	}
	return err
}
