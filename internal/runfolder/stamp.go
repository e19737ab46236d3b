package runfolder

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
)

// Stamp returns a word that changes whenever the graph, the scene or the meshes of the run in dir do,
// or "" if they cannot be read. It takes far less time than [Read].
func Stamp(dir string) string {
	glb, err := os.Stat(filepath.Join(dir, GLBFile))
	if err != nil {
		return ""
	}
	sum := sha256.New()
	fmt.Fprintln(sum, glb.Size(), glb.ModTime().UnixNano())
	for _, name := range []string{GraphFile, SceneFile} {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return ""
		}
		sum.Write(data)
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:12])
}
