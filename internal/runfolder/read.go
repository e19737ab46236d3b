package runfolder

import (
	"encoding/json"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"

	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/loosejson"
	"setpiece/internal/base/textfile"
	"setpiece/internal/format/gltfio"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// farthest bounds, in metres, the numbers that a hand edit may leave.
const farthest = 1e6

// Is reports whether dir holds a run.
func Is(dir string) bool {
	return exists(filepath.Join(dir, GraphFile)) && exists(filepath.Join(dir, SceneFile)) && exists(filepath.Join(dir, GLBFile)) ||
		exists(filepath.Join(dir, incoming))
}

// Was reports whether dir holds a run, or did before some of its files were deleted.
func Was(dir string) bool { return Is(dir) || exists(filepath.Join(dir, private)) }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Read returns the graph and the scene of the run in dir. The poses are those of scene.json, and
// the meshes those of scene.glb.
func Read(dir string) (*scenegraph.Graph, *scene.Scene, error) {
	if err := recoverFolder(dir); err != nil {
		return nil, nil, err
	}
	s, err := ReadScene(dir)
	if err != nil {
		return nil, nil, err
	}
	g, err := scenegraph.ReadFile(filepath.Join(dir, GraphFile))
	if err != nil {
		return nil, nil, err
	}
	said := make(map[string]scenegraph.Matter, len(g.Objects))
	for _, o := range g.Objects {
		said[o.ID] = o.Matter()
	}
	for i, o := range s.Objects {
		s.Objects[i].Matter = said[o.Object]
	}
	return g, s, attachMeshes(s, filepath.Join(dir, GLBFile))
}

// ReadScene returns the scene of the run in dir, without its meshes.
func ReadScene(dir string) (*scene.Scene, error) {
	path := filepath.Join(dir, SceneFile)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, fault.Inputf("%s: it is not a run, as it has no %s; give a folder that `setpiece make` wrote", dir, SceneFile)
	}
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	var head struct{ Version int }
	if loosejson.Unmarshal(text, &head) == nil && head.Version > scene.Version {
		return nil, fault.Inputf("%s: version %d is newer than %d, which this Setpiece reads; upgrade Setpiece", path, head.Version, scene.Version)
	}
	var file scene.File
	if err := loosejson.Unmarshal(text, &file); err != nil {
		return nil, fault.Inputf("%s: %w", path, err)
	}
	s := file.Scene()
	return s, check(s, path)
}

// ReadStats fills the fields of stats that the run.json in dir has.
func ReadStats(dir string, stats any) error {
	data, err := os.ReadFile(filepath.Join(dir, StatsFile))
	if err != nil {
		return err
	}
	return json.Unmarshal(data, stats)
}

func check(s *scene.Scene, path string) error {
	if r := s.Room; r != nil && (min(r.Width, r.Depth, r.Height) <= 0 || max(r.Width, r.Depth, r.Height) > farthest) {
		return fault.Inputf("%s: room: its size is %v × %v × %v; give a width, depth and height above zero", path, r.Width, r.Depth, r.Height)
	}
	if err := s.Site.Check(); err != nil {
		return fault.Inputf("%s: site.%w", path, err)
	}
	if len(s.Objects) > scenegraph.MaxObjects {
		return fault.Inputf("%s: %d objects are past the limit of %d; split the scene", path, len(s.Objects), scenegraph.MaxObjects)
	}
	seen := map[string]bool{}
	for i, o := range s.Objects {
		switch {
		case o.ID == "" || seen[o.ID]:
			return fault.Inputf("%s: objects[%d].id: %q is empty or used twice; give each object its own", path, i, o.ID)
		case math.Max(o.Position.Norm(), o.Scale.Norm()) > farthest:
			return fault.Inputf("%s: object %q: its position or scale is past the limit of %v; give it in metres", path, o.ID, farthest)
		}
		seen[o.ID] = true
	}
	return nil
}

// attachMeshes gives each object the mesh of its node or, for a copy added by hand, of another copy.
func attachMeshes(s *scene.Scene, path string) error {
	nodes, err := gltfio.ReadNodes(path)
	if err != nil {
		return err
	}
	byID, byObject := map[string]*geom.Mesh{}, map[string]*geom.Mesh{}
	for _, node := range nodes {
		byID[node.ID], byObject[node.Object] = node.Mesh, node.Mesh
	}
	for i := range s.Objects {
		o := &s.Objects[i]
		o.Mesh = byID[o.ID]
		if o.Mesh == nil && o.Object != "" {
			o.Mesh = byObject[o.Object]
		}
		if o.Mesh == nil {
			return fault.Inputf("%s: it has no mesh for %q of %s; remove that object, or add it with `setpiece edit`", path, o.ID, SceneFile)
		}
	}
	return nil
}
