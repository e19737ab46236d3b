package sources

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"setpiece/internal/knowledge"
)

// Hash tells one library from another, wherever it lies: by the user's knowledge, and by the names and sizes of the files.
func (cfg Config) Hash() string {
	s := cmp.Or(cfg.Shared, &Shared{})
	s.hashed.Do(func() {
		sum := sha256.New()
		files, archives := cfg.locations()
		for _, root := range slices.Concat(files, archives) {
			root, _ = filepath.EvalSymlinks(root)
			// What cannot be read gives no models either.
			_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
				if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
					fmt.Fprintf(sum, "%q %d\n", entry.Name(), info.Size())
				}
				return nil
			})
		}
		s.hash = sum.Sum(nil)
	})
	return fmt.Sprintf("%.8x", sha256.Sum256(slices.Concat(s.hash, knowledge.Own())))
}
