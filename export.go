package setpiece

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/suggest"
	"setpiece/internal/format/export"
	"setpiece/internal/picture/pictures"
	"setpiece/internal/runfolder"
)

// A Format is a kind of file for another program.
type Format string

// The formats.
const (
	FormatBlend Format = "blend" // for Blender, with cameras, lights and packed textures
	FormatUSD   Format = "usd"   // with preview-surface materials and rigid bodies
	FormatMJCF  Format = "mjcf"  // for MuJoCo
	FormatURDF  Format = "urdf"  // for PyBullet and ROS
	FormatSDF   Format = "sdf"   // for Gazebo
	FormatOBJ   Format = "obj"   // with MTL

	FormatSceneEval Format = "sceneeval" // its scene state, with the models
)

// Formats returns them all.
func Formats() []Format {
	return []Format{FormatBlend, FormatUSD, FormatMJCF, FormatURDF, FormatSDF, FormatOBJ, FormatSceneEval}
}

// Export writes the run in opts.Dir, with any pose that was edited by hand, into its subfolder
// export/FORMAT, and returns the path of the main file. That folder needs nothing outside it. Of the
// options it uses only Dir, Moved and, for [FormatBlend], the Blender of Render.
func Export(ctx context.Context, format Format, opts Options) (string, error) {
	if !slices.Contains(Formats(), format) {
		return "", fault.Inputf("export: no format %q; %s", format, suggest.Remedy(string(format), Formats()))
	}
	use := Options{Dir: opts.Dir, Moved: opts.Moved, Assets: opts.Assets, CacheDir: opts.CacheDir}
	if format == FormatBlend {
		use.Render = cmp.Or(opts.Render, &RenderConfig{})
	}
	j, r, err := use.reopen()
	if err != nil {
		return "", err
	}
	defer j.end()

	var files export.Files
	var main string
	switch format {
	case FormatBlend:
		main = pictures.Blend
		files, err = j.blend(ctx, r)
	case FormatUSD:
		main = export.USDFile
		files, err = export.USD(ctx, r.Scene)
	case FormatMJCF:
		main = export.MJCFFile
		files, err = export.MJCF(ctx, r.Scene)
	case FormatURDF:
		main = export.URDFFile
		files, err = export.URDF(ctx, r.Scene)
	case FormatSDF:
		main = export.SDFFile
		files, err = export.SDF(ctx, r.Scene)
	case FormatOBJ:
		main = export.OBJFile
		files, err = export.OBJ(r.Scene)
	case FormatSceneEval:
		main = export.SceneStateFile
		files, err = export.SceneState(r.Scene)
	}
	if err != nil {
		return "", fmt.Errorf("export to %s: %w", format, err)
	}
	files[runfolder.CreditsFile] = runfolder.Credits(r.Scene)
	folder := runfolder.Exports + "/" + string(format)
	for name, data := range files {
		if err := j.folder.Put(folder+"/"+name, data); err != nil {
			return "", err
		}
	}
	if err := j.folder.Amend(); err != nil {
		return "", err
	}
	j.moved()
	return filepath.Join(opts.Dir, folder, main), nil
}

// blend has Blender save the scene as it stands.
func (j *job) blend(ctx context.Context, r *Result) (export.Files, error) {
	if j.studio.err != nil {
		return nil, j.studio.err
	}
	j.restage(r)
	lit, err := j.lit(ctx, r.Scene)
	if err != nil {
		return nil, err
	}
	if err := j.folder.WriteScene(r.Scene); err != nil {
		return nil, j.folder.Explain(err)
	}
	path := j.folder.Path(pictures.Blend)
	if err := pictures.SaveBlend(ctx, j.studio.process, r.Graph, lit, j.folder.Path(runfolder.GLBFile), path); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	return export.Files{pictures.Blend: data}, errors.Join(err, j.folder.Discard(runfolder.GLBFile, runfolder.SceneFile, pictures.Blend))
}
