package importer

import (
	"cmp"
	"path/filepath"

	"setpiece/assets"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/runfolder"
)

// creditor returns who to credit for each node of the file at path. A node of a run carries its
// credit, or has it in the scene.json beside it if the run is an older one. The rest share the file's.
func creditor(path string, file *gltfio.File) func(gltfio.Node) assets.Credit {
	whole := assets.Credit(file.Credit())
	whole.Title, whole.License = cmp.Or(whole.Title, filepath.Base(path)), cmp.Or(whole.License, file.Copyright())
	recorded := map[string]assets.Credit{}
	if s, err := runfolder.ReadScene(filepath.Dir(path)); err == nil { // most files lie in no run
		for _, o := range s.Objects {
			recorded[o.ID] = o.Credit
		}
	}
	return func(n gltfio.Node) assets.Credit { return cmp.Or(assets.Credit(n.Credit), recorded[n.ID], whole) }
}
