package setpiece

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/internal/sources/polyhaven"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// ownPanorama returns the absolute path of an HDRI that is a file of the user's, or any other as it is.
func (o Options) ownPanorama(name string) (string, error) {
	if name == "" || slices.Contains(scenegraph.Panoramas(), name) || strings.HasPrefix(name, polyhaven.Scheme) {
		return name, nil
	}
	if ext := strings.ToLower(filepath.Ext(name)); ext != ".hdr" && ext != ".exr" {
		return "", fault.Inputf("light.hdri: %.200q is no .hdr or .exr file; give one, or one of %s", name, strings.Join(scenegraph.Panoramas(), ", "))
	}
	dir, err := filepath.Abs(o.AssetDir)
	if err != nil {
		return "", err
	}
	path := name
	if !filepath.IsAbs(name) {
		path = filepath.Join(dir, name)
	}
	if within, _ := filepath.Rel(dir, path); o.ConfineAssets { // With no way there, it is empty.
		var file *os.File
		if file, err = os.OpenInRoot(dir, within); err == nil {
			err = file.Close()
		}
	} else {
		_, err = os.Stat(path)
	}
	if err != nil {
		return "", fault.Inputf("light.hdri: %w; put the file there, or choose another light", err)
	}
	return path, nil
}

// settlePanorama checks the HDRI of a graph that is about to be stored, and anchors its path.
func (j *job) settlePanorama(ctx context.Context, g *scenegraph.Graph) (err error) {
	if j.before != nil && j.before.Graph.Light.HDRI == g.Light.HDRI {
		return nil
	}
	if g.Light.HDRI, err = j.ownPanorama(g.Light.HDRI); err != nil {
		return err
	}
	_, err = j.lit(ctx, &scene.Scene{Light: g.Light})
	return err
}

// lit returns a scene as Blender needs it, with a file or one of Blender's own for any HDRI.
func (j *job) lit(ctx context.Context, s *scene.Scene) (_ *scene.Scene, err error) {
	lit := *s
	if id, fetched := strings.CutPrefix(s.Light.HDRI, polyhaven.Scheme); fetched {
		lit.Light.HDRI, err = j.sources(nil).Panorama(ctx, id)
	} else {
		lit.Light.HDRI, err = Options{AssetDir: j.Dir}.ownPanorama(s.Light.HDRI)
	}
	return &lit, err
}
