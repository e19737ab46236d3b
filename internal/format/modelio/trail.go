package modelio

import (
	"crypto/sha256"
	"fmt"
	"os"
)

// A Trail is the files and folders on disk that some work looked at, each with its state at the
// time. While it is fresh, the work would give the same result again.
type Trail map[string]string

// Fresh reports whether nothing on the trail has changed.
func (t Trail) Fresh() bool {
	for path, state := range t {
		if stateOf(path) != state {
			return false
		}
	}
	return true
}

// Bytes returns the size of the files on the trail.
func (t Trail) Bytes() (total int64) {
	for path := range t {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			total += info.Size()
		}
	}
	return total
}

// Spoil makes the trail never fresh, for work that may go better next time.
func (t Trail) Spoil() { t[""] = "spoiled" }

func (t Trail) note(path string) {
	if _, ok := t[path]; !ok {
		t[path] = stateOf(path)
	}
}

// stateOf gives a file's size and time, and the names in a folder.
func stateOf(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return "missing"
	}
	if !info.IsDir() {
		return fmt.Sprint(info.Size(), info.Mode(), info.ModTime().UnixNano())
	}
	items, err := os.ReadDir(path)
	sum := sha256.New()
	for _, item := range items {
		sum.Write(append([]byte(item.Name()), 0, byte(item.Type()>>24)))
	}
	return fmt.Sprintf("%x %v", sum.Sum(nil)[:16], err)
}
