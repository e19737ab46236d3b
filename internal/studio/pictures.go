package studio

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"net/http"
	"os"
	"path/filepath"

	"setpiece"
	"setpiece/blender"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/safefile"
	"setpiece/internal/mesh/texture"
	"setpiece/internal/picture/pictures"
	"setpiece/internal/picture/raster"
	"setpiece/internal/runfolder"
	"setpiece/internal/workspace"
)

// The size of the picture of a scene in a list, in pixels.
const smallWidth, smallHeight = 480, 360

// small returns a JPEG picture of a scene: Blender's if it has one, and else a quick drawing.
func small(r *setpiece.Result) ([]byte, error) {
	var picture image.Image
	if data, err := os.ReadFile(filepath.Join(r.Dir, pictures.Hero)); err == nil && r.Dir != "" {
		if hero, err := texture.Decode(data); err == nil {
			picture = texture.Fit(hero, smallWidth)
		}
	}
	if picture == nil {
		picture = workspace.Sketch(r, smallWidth, smallHeight, raster.Style{Supersample: 2, Background: color.NRGBA{214, 219, 226, 255}})
	}
	var file bytes.Buffer
	err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: 86})
	return file.Bytes(), err
}

// sketching has thumbnails drawn one at a time, so that a long list leaves the machine free for work.
var sketching = make(chan struct{}, 1)

func (s *Server) thumbnail(w http.ResponseWriter, r *http.Request) error {
	opts, err := s.space.Existing(r.PathValue("scene"))
	if err != nil {
		return err
	}
	kept := filepath.Join(opts.CacheDir, "thumbnails", runfolder.Stamp(opts.Dir)+".jpg")
	if data, err := os.ReadFile(kept); err == nil && opts.CacheDir != "" {
		return sendFile(w, "image/jpeg", data)
	}
	select {
	case sketching <- struct{}{}:
		defer func() { <-sketching }()
	case <-r.Context().Done():
		return r.Context().Err()
	}
	result, _, err := s.read(r)
	if err != nil {
		return err
	}
	data, err := small(result)
	if err != nil {
		return err
	}
	if opts.CacheDir != "" && os.MkdirAll(filepath.Dir(kept), 0o777) == nil {
		_ = safefile.Write(kept, data) // It can be drawn again.
	}
	return sendFile(w, "image/jpeg", data)
}

// picture answers with what Blender rendered.
func (s *Server) picture(w http.ResponseWriter, r *http.Request) error {
	opts, err := s.space.Existing(r.PathValue("scene"))
	if err != nil {
		return err
	}
	data, err := os.ReadFile(filepath.Join(opts.Dir, pictures.Hero))
	if err != nil {
		return fault.Inputf("this version has no picture; render it")
	}
	return sendFile(w, "image/png", data)
}

type variantsInput struct {
	From  uint64 `json:"from"` // the first seed
	Count int    `json:"count"`
}

type variant struct {
	Seed    uint64 `json:"seed"`
	Things  int    `json:"things"`
	OK      bool   `json:"ok"`
	Picture []byte `json:"picture"`
}

// variants sends a picture of what the scene would be with each of some seeds. Nothing is written.
func (s *Server) variants(r *http.Request, in variantsInput, send stream) error {
	was, opts, err := s.read(r)
	if err != nil {
		return err
	}
	for opts.Dir, opts.Seed = "", in.From; opts.Seed-in.From < uint64(max(0, min(in.Count, workspace.MostVariants))); opts.Seed++ {
		result, err := workspace.Remake(r.Context(), was.Graph, opts)
		if err != nil {
			return err
		}
		picture, err := small(result)
		if err != nil {
			return err
		}
		send(event{Variant: &variant{opts.Seed, len(result.Scene.Objects), result.OK(), picture}})
	}
	return nil
}

func (s *Server) renderConfig() *setpiece.RenderConfig {
	return new(*cmp.Or(s.Options.Render, &setpiece.RenderConfig{}))
}

type renderInput struct {
	Quality blender.Quality `json:"quality"`
}

// render makes the pictures of a scene, until the page gives up the request.
func (s *Server) render(r *http.Request, in renderInput, send stream) error {
	opts, err := s.space.Existing(r.PathValue("scene"))
	if err != nil {
		return err
	}
	opts.Render = s.renderConfig()
	opts.Render.Quality = cmp.Or(in.Quality, opts.Render.Quality)
	opts.Render.Preview = func(picture image.Image) { send(event{Preview: raster.PNG(texture.Fit(picture, smallWidth))}) }
	return s.write(r.PathValue("scene"), opts, send, func(opts setpiece.Options) (*setpiece.Result, error) { return setpiece.Render(r.Context(), opts) })
}

// glb is the run's own file, which the page offers among the exports.
const glb setpiece.Format = "glb"

// export answers with a GLB, or with a zip of the folder of any other format.
func (s *Server) export(w http.ResponseWriter, r *http.Request) error {
	result, opts, err := s.read(r)
	if err != nil {
		return err
	}
	format := setpiece.Format(r.PathValue("format"))
	if format == glb {
		file, err := result.GLB()
		if err != nil {
			return err
		}
		return sendFile(w, "model/gltf-binary", file)
	}
	lock := s.scenes.lock(opts.Dir)
	lock.Lock()
	defer lock.Unlock()
	opts.Render = s.renderConfig()
	if _, err := setpiece.Export(r.Context(), format, opts); err != nil {
		return err
	}
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	if err := errors.Join(archive.AddFS(os.DirFS(filepath.Join(opts.Dir, runfolder.Exports, string(format)))), archive.Close()); err != nil {
		return err
	}
	return sendFile(w, "application/zip", file.Bytes())
}
