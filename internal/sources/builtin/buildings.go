package builtin

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"setpiece/assets"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/sources/builtin/building"
)

// design returns a building of a kind, made for a request.
func (s Source) design(kind string, req assets.Request) (*assets.Model, error) {
	return s.build(building.Choose(kind, req, func(d building.Design) bool { return slices.Contains(req.Avoid, scheme+d.Name()) }))
}

// build keeps a building in memory only: there is no end of them, and each is soon made.
func (s Source) build(d building.Design) (*assets.Model, error) {
	id := scheme + d.Name()
	entry, err := s.Cache.Remember(fmt.Sprintf("%s %x", id, sha256.Sum256([]byte(d.Text()))), func() (meshcache.Entry, error) {
		mesh, err := d.Mesh()
		return meshcache.Entry{Mesh: mesh}, err
	})
	if err != nil {
		return nil, err
	}
	return &assets.Model{ID: id, Source: s.Name(), Mesh: entry.Mesh}, nil
}
