package meshcache

import (
	"bytes"
	"encoding/gob"
	"io"
	"slices"
	"unsafe"

	"setpiece/geom"
	"setpiece/internal/mesh/meshops"
)

// A mesh file is a header in gob, then each part's arrays as they lie in memory, so that
// loading is one copy. The files never leave the machine, so byte order does not matter.
type header struct {
	Warnings  []string
	Copyright string
	Pictures  [][]byte
	Materials []geom.Material // whose maps have no Data
	Shown     []int           // for each of those maps in turn, into Pictures
	Parts     []storedPart
}

type storedPart struct {
	Name     string
	Material int // into Materials; −1 for none
	Lengths  [6]int
	Joint    *geom.Joint
	Mass     float64
}

func encode(e Entry) []byte {
	h := header{Warnings: e.Warnings, Copyright: e.Copyright}
	materials := meshops.Materials(e.Mesh)
	pictures := map[geom.Picture]int{}
	for _, m := range materials {
		h.Materials = append(h.Materials, m.Retextured(func(t *geom.Texture) *geom.Texture {
			if _, known := pictures[t.Picture()]; !known {
				pictures[t.Picture()], h.Pictures = len(h.Pictures), append(h.Pictures, t.Data)
			}
			h.Shown = append(h.Shown, pictures[t.Picture()])
			bare := *t
			bare.Data = nil
			return &bare
		}))
	}
	for _, p := range e.Mesh.Parts {
		lengths := [6]int{len(p.Positions), len(p.Normals), len(p.UVs), len(p.Colors), len(p.Triangles), len(p.UVs2)}
		h.Parts = append(h.Parts, storedPart{p.Name, slices.Index(materials, p.Material), lengths, p.Joint, p.Mass})
	}
	var buf bytes.Buffer
	buf.Grow(meshops.Bytes(e.Mesh) + 4096)
	_ = gob.NewEncoder(&buf).Encode(h) // gob holds every field, and a buffer takes every write
	for _, p := range e.Mesh.Parts {
		for _, array := range arrays(p) {
			buf.Write(array)
		}
	}
	return buf.Bytes()
}

// decode trusts the numbers in data, which has passed its checksum.
func decode(data []byte) (Entry, bool) {
	r := bytes.NewReader(data)
	var h header
	if gob.NewDecoder(r).Decode(&h) != nil {
		return Entry{}, false
	}
	for i := range h.Materials {
		for _, t := range h.Materials[i].Textures() {
			t.Data, h.Shown = h.Pictures[h.Shown[0]], h.Shown[1:]
		}
	}
	mesh := &geom.Mesh{}
	for _, stored := range h.Parts {
		n := stored.Lengths
		p := geom.Part{
			Name: stored.Name, Joint: stored.Joint, Mass: stored.Mass, Positions: sized[geom.Vertex](n[0]), Normals: sized[geom.Vertex](n[1]),
			UVs: sized[[2]float32](n[2]), Colors: sized[[4]float32](n[3]), Triangles: sized[[3]uint32](n[4]), UVs2: sized[[2]float32](n[5]),
		}
		if stored.Material >= 0 {
			p.Material = &h.Materials[stored.Material]
		}
		for _, array := range arrays(p) {
			if _, err := io.ReadFull(r, array); err != nil {
				return Entry{}, false
			}
		}
		mesh.Parts = append(mesh.Parts, p)
	}
	return Entry{Mesh: mesh, Warnings: h.Warnings, Copyright: h.Copyright}, true
}

func sized[T any](n int) []T { return slices.Grow([]T(nil), n)[:n] }

func arrays(p geom.Part) [6][]byte {
	return [6][]byte{raw(p.Positions), raw(p.Normals), raw(p.UVs), raw(p.Colors), raw(p.Triangles), raw(p.UVs2)}
}

// raw returns the memory of a slice whose elements hold no pointers.
func raw[T any](s []T) []byte {
	var element T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(element)))
}
