package meshfile

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"setpiece/internal/base/fault"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/format/modelio"
)

// A Converter returns a model file of a format that only it reads, such as FBX, as a GLB. It gets
// every other file from fetch, by the path of the file that names it and the name as written there.
type Converter func(ctx context.Context, path string, data []byte, fetch func(from, name string) (path string, data []byte, err error)) ([]byte, error)

// A conversion is a model as a GLB, and what was left out of it.
type conversion struct {
	GLB      []byte
	Warnings []string
}

// openConverted converts a file, unless the cache has it already.
func (r Reader) openConverted(ctx context.Context, file *modelio.File) (*gltfio.File, error) {
	cache := r.Cache
	if cache == nil {
		cache = meshcache.New("")
	}
	c, err := meshcache.Follow(cache, "converted "+file.Path, file.Tree, func() (conversion, error) { return r.convert(ctx, file) })
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		file.Tree.Trail.Spoil() // the converter may yet be installed
		return nil, fault.Inputf("%s: %w", file.Path, err)
	}
	f, err := gltfio.Decode(file.Path, c.GLB)
	if err == nil {
		f.Warnings = c.Warnings
	}
	return f, err
}

func (r Reader) convert(ctx context.Context, file *modelio.File) (c conversion, err error) {
	if r.Convert == nil {
		return c, errors.New("this format is not read here; export it as GLB")
	}
	model, err := rootLayer(file)
	if err != nil {
		return c, err
	}
	data, err := model.Read()
	if err != nil {
		return c, err
	}
	given, used := map[string]*modelio.File{model.Path: model}, model.Size()
	c.GLB, err = r.Convert(ctx, model.Path, data, func(from, name string) (path string, data []byte, err error) {
		found, err := given[from].Find(name)
		switch {
		case err != nil:
		case given[found.Path] == nil && found.Size() > modelio.MaxBytes-used:
			err = modelio.ErrTooLarge
		default:
			data, err = found.Read()
		}
		if err != nil {
			c.Warnings = append(c.Warnings, fmt.Sprintf("%s: %q is left out: %v", file.Path, name, err))
			return "", nil, err
		}
		if given[found.Path] == nil {
			given[found.Path], used = found, used+found.Size()
		}
		return found.Path, data, nil
	})
	slices.Sort(c.Warnings)
	c.Warnings = slices.Compact(c.Warnings)
	return c, err
}

// rootLayer returns the scene within a USDZ file, which is a zip. Any other file is its own.
func rootLayer(file *modelio.File) (*modelio.File, error) {
	if modelio.Ext(file.Name) != ".usdz" {
		return file, nil
	}
	if _, err := file.Files(); err != nil {
		return nil, err
	}
	if first := file.First(); first != nil && modelio.IsConverted(first.Name) {
		return first, nil
	}
	return nil, errors.New("it does not begin with a USD scene; export it again")
}
