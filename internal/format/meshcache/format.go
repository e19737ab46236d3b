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
	Textures  []geom.Texture
	Materials []storedMaterial
	Parts     []storedPart
}

type storedMaterial struct {
	Factors geom.Material
	Maps    [4]int // into Textures; −1 for none
}

type storedPart struct {
	Name     string
	Material int // into Materials; −1 for none
	Lengths  [5]int
}

func encode(e Entry) []byte {
	h := header{Warnings: e.Warnings, Copyright: e.Copyright}
	materials := meshops.Materials(e.Mesh)
	var textures []*geom.Texture
	for _, m := range materials {
		stored := storedMaterial{Factors: *m}
		for i, slot := range meshops.Maps(&stored.Factors) {
			if *slot != nil && !slices.Contains(textures, *slot) {
				textures, h.Textures = append(textures, *slot), append(h.Textures, **slot)
			}
			stored.Maps[i], *slot = slices.Index(textures, *slot), nil
		}
		h.Materials = append(h.Materials, stored)
	}
	for _, p := range e.Mesh.Parts {
		lengths := [5]int{len(p.Positions), len(p.Normals), len(p.UVs), len(p.Colors), len(p.Triangles)}
		h.Parts = append(h.Parts, storedPart{p.Name, slices.Index(materials, p.Material), lengths})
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
		m := &h.Materials[i]
		for k, slot := range meshops.Maps(&m.Factors) {
			if m.Maps[k] >= 0 {
				*slot = &h.Textures[m.Maps[k]]
			}
		}
	}
	mesh := &geom.Mesh{}
	for _, stored := range h.Parts {
		n := stored.Lengths
		p := geom.Part{
			Name: stored.Name, Positions: sized[geom.Vertex](n[0]), Normals: sized[geom.Vertex](n[1]),
			UVs: sized[[2]float32](n[2]), Colors: sized[[4]float32](n[3]), Triangles: sized[[3]uint32](n[4]),
		}
		if stored.Material >= 0 {
			p.Material = &h.Materials[stored.Material].Factors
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

func arrays(p geom.Part) [5][]byte {
	return [5][]byte{raw(p.Positions), raw(p.Normals), raw(p.UVs), raw(p.Colors), raw(p.Triangles)}
}

// raw returns the memory of a slice whose elements hold no pointers.
func raw[T any](s []T) []byte {
	var element T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(element)))
}
