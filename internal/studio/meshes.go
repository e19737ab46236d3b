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
	"setpiece/internal/spatial/site"
	"setpiece/scene"
)

// meshes names meshes by what is in them, so that the page is sent each only once.
type meshes struct {
	named  *memo.Cache[weak.Pointer[geom.Mesh], string]
	shells *memo.Cache[[sha256.Size]byte, []scene.Object]
}

func newMeshes() meshes {
	const names, shells = 1 << 15, 8
	return meshes{
		memo.New(names, func(weak.Pointer[geom.Mesh], string) int { return 1 }),
		memo.New(shells, func([sha256.Size]byte, []scene.Object) int { return 1 }),
	}
}

// shell returns the walls and the ground of a scene, which most edits leave the same.
func (m meshes) shell(s *scene.Scene) []scene.Object {
	bare := &scene.Scene{Ground: s.Ground, Room: s.Room, Site: s.Site}
	text, _ := json.Marshal(bare) // It was written just so to scene.json.
	pieces, _ := m.shells.Get(sha256.Sum256(text), func() ([]scene.Object, error) {
		pieces := bare.WithWalls()
		if ground := site.Scenery(bare); ground != nil {
			pieces = append(pieces, scene.Object{ID: site.SceneryName, Instance: geom.InPlace(ground)})
		}
		return pieces, nil
	})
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
	keys, err := s.meshes.keys(slices.Concat(result.Scene.Objects, s.meshes.shell(result.Scene)))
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
