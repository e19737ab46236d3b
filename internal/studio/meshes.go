package studio

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"runtime"
	"slices"
	"weak"

	"golang.org/x/sync/errgroup"

	"setpiece/geom"
	"setpiece/internal/base/memo"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/runfolder"
	"setpiece/internal/spatial/site"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// meshes names meshes by what is in them, so that the page is sent each only once.
type meshes struct {
	named   *memo.Cache[weak.Pointer[geom.Mesh], string]
	dressed *memo.Cache[outfit, *geom.Mesh]
	shells  *memo.Cache[[sha256.Size]byte, []scene.Object]
}

// An outfit is a mesh as it looks in some light.
type outfit struct {
	mesh      weak.Pointer[geom.Mesh]
	lit, dark bool
}

func newMeshes() meshes {
	const names, triangles, shells = 1 << 15, 1 << 22, 8
	return meshes{
		memo.New(names, func(weak.Pointer[geom.Mesh], string) int { return 1 }),
		memo.New(triangles, func(_ outfit, m *geom.Mesh) int { return m.TriangleCount() }),
		memo.New(shells, func([sha256.Size]byte, []scene.Object) int { return 1 }),
	}
}

// of returns the objects of a scene with their meshes as scene.glb has them, and then its walls and its ground.
func (m meshes) of(s *scene.Scene) []scene.Object {
	objects, dark := slices.Clone(s.Objects), rigOf(s).Dark
	for i, o := range objects {
		objects[i].Mesh, _ = m.dressed.Get(outfit{weak.Make(o.Mesh), o.Lit, dark}, func() (*geom.Mesh, error) { return runfolder.Dress(o, dark), nil })
	}
	return append(objects, m.shell(s)...)
}

// shell returns the walls and the ground, which most edits leave the same. A plain ground is left to the page.
func (m meshes) shell(s *scene.Scene) []scene.Object {
	ground := func(s *scene.Scene) scene.Object {
		return scene.Object{ID: site.GroundName(s), Instance: geom.InPlace(site.Drawn(s))}
	}
	if s.Room == nil && s.Site == nil {
		if s.Ground == scenegraph.GroundPlain && s.Light.Backdrop == "" {
			return nil
		}
		return []scene.Object{ground(s)}
	}
	bare := &scene.Scene{Ground: s.Ground, Room: s.Room, Site: s.Site}
	text, _ := json.Marshal(bare) // It was written just so to scene.json.
	pieces, _ := m.shells.Get(sha256.Sum256(text), func() ([]scene.Object, error) { return append(bare.WithWalls(), ground(bare)), nil })
	return pieces
}

// keys returns the name of the mesh of each of some objects.
func (m meshes) keys(objects []scene.Object) (map[*geom.Mesh]string, error) {
	keys := map[*geom.Mesh]string{}
	var all []*geom.Mesh
	for _, o := range objects {
		if _, seen := keys[o.Mesh]; !seen {
			keys[o.Mesh], all = "", append(all, o.Mesh)
		}
	}
	found := make([]string, len(all))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, mesh := range all {
		group.Go(func() (err error) {
			found[i], err = m.named.Get(weak.Make(mesh), func() (string, error) {
				file, err := gltfio.Encode([]gltfio.Node{{Instance: geom.InPlace(mesh)}})
				return fmt.Sprintf("m%.10x", sha256.Sum256(file)), err
			})
			return err
		})
	}
	err := group.Wait()
	for i, mesh := range all {
		keys[mesh] = found[i]
	}
	return keys, err
}

// sendMeshes answers with a GLB that has a node for each of a list of keys. One that the scene no longer has is left out.
func (s *Server) sendMeshes(w http.ResponseWriter, r *http.Request) error {
	var wanted []string
	if err := decode(w, r, &wanted); err != nil {
		return err
	}
	result, _, err := s.read(r)
	if err != nil {
		return err
	}
	keys, err := s.meshes.keys(s.meshes.of(result.Scene))
	if err != nil {
		return err
	}
	byKey := map[string]*geom.Mesh{}
	for mesh, key := range keys {
		byKey[key] = mesh
	}
	var nodes []gltfio.Node
	for _, key := range wanted {
		if mesh := byKey[key]; mesh != nil {
			nodes = append(nodes, gltfio.Node{Name: key, Instance: geom.InPlace(mesh)})
		}
	}
	file, err := gltfio.Encode(nodes)
	if err != nil {
		return err
	}
	return sendFile(w, "model/gltf-binary", file)
}

func sendFile(w http.ResponseWriter, kind string, data []byte) error {
	w.Header().Set("Content-Type", kind)
	_, _ = w.Write(data) // A page that has left needs no error.
	return nil
}
