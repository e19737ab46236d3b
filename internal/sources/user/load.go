package user

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/format/meshfile"
	"setpiece/internal/format/modelio"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/sources/catalog"
)

// A pose is a mesh as it was read, and how it is to be turned and scaled.
type pose struct {
	mesh      *geom.Mesh
	zUp       bool
	up, front string
	scale     float64
}

// A reading is a model that stands upright, still in the units of its file.
type reading struct {
	pose
	standing *geom.Mesh
	// sidecar is the file's own, with the credit but for its title completed from all else that is known.
	sidecar Sidecar
	// title is what its maker calls it, if that is stated, and name what its file or node is called.
	title, name string
	// packScale is the scale that it shares with its pack, or 0.
	packScale float64
	isScan    bool
	// rig is the skeleton of one that may be a character, or nil.
	rig      *geom.Rig
	warnings diagnostic.List
}

// load returns the model of req.Object.Asset in metres. It is the item it, or a pinned file if that is nil.
func (s *Source) load(ctx context.Context, req assets.Request, it *item) (*assets.Model, error) {
	id := req.Object.Asset
	r, err := s.read(ctx, id, it, concept.Of(req.Object.Name), Sidecar{})
	if err != nil {
		return nil, err
	}
	model := &assets.Model{ID: id, Source: s.Name(), Warnings: r.warnings, Credit: r.sidecar.Credit}
	model.Credit.Title = cmp.Or(r.sidecar.Title, r.title, r.name)
	size := r.standing.Bounds().Size()
	extent, odd := catalog.Longest(size), ""
	switch {
	case r.sidecar.Extent > 0:
		r.scale = r.sidecar.Extent / extent
	case r.sidecar.KeepScale || r.packScale == 1:
	case r.packScale > 0:
		r.scale = r.packScale
		odd = fmt.Sprintf("the models of %s are not in metres, so they were %s", filepath.Base(it.Pack.Path), scaling(r.scale))
	default:
		how, trust := "", usual
		if it == nil || r.isScan {
			trust = believed
		} else if r.sidecar.isStored() {
			trust = doubted
		}
		if r.scale, how = guessScale(size, req, trust); how != "" {
			odd = fmt.Sprintf("%s is %.3g m across, which is odd for %q, so it was %s", filepath.Base(id), extent, req.Object.Name, how)
		}
	}
	if model.SizeGuessed = odd != ""; model.SizeGuessed && !catalog.StatesSize(req.Object) {
		model.Warnings = append(model.Warnings, diagnostic.New(diagnostic.Assumed, "%s", odd).Try("set its size with `setpiece assets add --extent` or `--keep-scale`"))
	}
	if model.Mesh = s.stand(r.pose); r.rig != nil {
		enliven(model, r.pose, r.rig, concept.Of(req.Object.Name))
	}
	return model, nil
}

// stand returns the same mesh for the same pose while memory allows.
func (s *Source) stand(p pose) *geom.Mesh {
	var upright *geom.Mesh
	if p.scale != 1 {
		upright = s.stand(pose{p.mesh, p.zUp, p.up, p.front, 1})
	}
	mesh, _ := s.posed.Get(p, func() (*geom.Mesh, error) { // it cannot fail
		if upright != nil {
			return meshops.Stand(upright, meshops.Even(p.scale)), nil
		}
		return Sidecar{Up: p.up, Front: p.front}.Orient(p.mesh, p.zUp), nil
	})
	return mesh
}

// read reads a model as the item it, or as the noun if that is nil or says nothing. The fields of
// given replace those of its sidecar.
func (s *Source) read(ctx context.Context, id string, it *item, noun *concept.Concept, given Sidecar) (r reading, err error) {
	root := s.rootOf(id)
	file, node, err := locate(root, id)
	if err != nil {
		return r, err
	}
	defer file.Tree.Close()
	if r.sidecar, err = sidecarOf(file); err != nil {
		return r, err
	}
	if r.sidecar = r.sidecar.with(given); it != nil {
		noun = cmp.Or(it.noun(), noun)
	}
	var outline meshfile.Outline
	if meshfile.IsGLTF(file.Name) {
		outline, _ = s.reader.Outline(ctx, file) // reading the mesh reports any error
	}
	var placed gltfio.Branch
	if at := slices.IndexFunc(outline.Branches, func(b gltfio.Branch) bool { return b.Placed && b.Name == node }); at >= 0 {
		placed = outline.Branches[at]
	}
	robot := modelio.Ext(file.Name) == ".urdf"
	if robot { // It is in metres, and faces along X.
		r.sidecar.KeepScale = r.sidecar.Extent == 0
		if r.sidecar.Up == "" {
			r.sidecar.Front = cmp.Or(r.sidecar.Front, "+x")
		}
	}
	// What Setpiece wrote itself is as it should be.
	raw := !r.sidecar.isStored() && !placed.Placed && modelio.Ext(file.Name) != ".shape" && !robot
	entry, err := s.mesh(ctx, file, node, noun, raw)
	if err != nil {
		return r, err
	}
	if outline.Skinned && mayBeCharacter(noun) {
		r.rig = rigOf(file, node, entry.Mesh)
	}
	shared, err := s.mannerFor(ctx, root, it)
	if err != nil {
		return r, err
	}
	seen := sample{surveyOf(file, entry.Mesh), noun, modelio.Ext(file.Name)}
	if err := r.sidecar.check(seen.ZUp); err != nil {
		return r, inputError(id, err)
	}
	r.pose, r.warnings = pose{entry.Mesh, seen.ZUp, r.sidecar.Up, r.sidecar.Front, 1}, diagnostic.Each(diagnostic.BadFile, entry.Warnings...)
	if raw && r.up == "" && r.front == "" && (seen.Loose || it != nil) && shared.turns(seen) {
		r.up = seen.otherUp()
		r.warnings = append(r.warnings, diagnostic.New(diagnostic.Assumed, "%s seems to lie on its side, so %s was taken as up", filepath.Base(id), r.up).
			Try("say otherwise with `setpiece assets add --up`"))
	}
	r.standing = s.stand(r.pose)
	if r.isScan = raw && isScan(file); shared.scale > 0 && !r.isScan && shared.fits(seen.Box.Extent(), noun, it.Pack.Declared) {
		r.packScale = shared.scale
	}
	if r.sidecar.isStored() { // its folder is not the one that it came from
		return r, nil
	}
	found := assets.Credit(placed.Credit)
	if !placed.Placed {
		if found = creditOf(file, outline); found.Title != "" && node != "" {
			found.Title = node + ", from " + found.Title
		}
	} else if found == (assets.Credit{}) {
		found.Author = outline.Copyright
	}
	r.title, r.name, found.Title = found.Title, cmp.Or(node, titleOf(file)), ""
	r.sidecar.Credit = merge(r.sidecar.Credit, found)
	return r, nil
}

// mesh returns a model where its file puts it. A raw one loses its backdrops.
func (s *Source) mesh(ctx context.Context, file *modelio.File, node string, noun *concept.Concept, raw bool) (meshcache.Entry, error) {
	name := ""
	if noun != nil {
		name = noun.Name
	}
	return s.cache.LoadFrom(fmt.Sprintf("file %q %q %q %v %s", file.Path, node, name, raw, knowledge()), file.Tree, func() (meshcache.Entry, error) {
		m, err := s.reader.ReadFile(ctx, file, node)
		if err == nil && raw {
			var gone []string
			m.Mesh, gone = withoutBackdrops(m.Mesh, noun)
			for _, warning := range gone {
				m.Warnings = append(m.Warnings, file.Path+": "+warning)
			}
		}
		return meshcache.Entry{Mesh: m.Mesh, Warnings: m.Warnings, Provisional: m.Provisional}, err
	})
}

func surveyOf(file *modelio.File, mesh *geom.Mesh) survey {
	zUp := meshfile.IsZUp(file)
	return survey{Box: mesh.Bounds(), ZUp: zUp, Loose: zUp || modelio.Ext(file.Name) == ".obj"}
}

// mannerFor returns what an item shares with its pack, which is nothing for a nil one.
func (s *Source) mannerFor(ctx context.Context, root string, it *item) (manner, error) {
	if it == nil || it.Pack == (pack{}) {
		return manner{}, nil
	}
	all, err := s.stock(ctx)
	if err != nil {
		return manner{}, err
	}
	return s.manners.Get(it.Pack, func() (manner, error) { return s.mannerOf(ctx, root, it.Pack, all.packs[it.Pack]) })
}
