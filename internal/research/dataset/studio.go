package dataset

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece"
	"setpiece/assets"
	"setpiece/blender"
	"setpiece/geom"
	"setpiece/internal/base/safefile"
	"setpiece/internal/picture/raster"
	"setpiece/internal/research/batch"
	"setpiece/internal/runfolder"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A studio is the sequel that gives each scene of a batch its labelled pictures.
type studio struct {
	recipe  Recipe
	process *blender.Process
}

// Start is the [batch.SequelFunc] of a set.
func Start(recipe json.RawMessage, local setpiece.Options) (batch.Sequel, error) {
	s := &studio{}
	err := json.Unmarshal(recipe, &s.recipe)
	if err = cmp.Or(err, s.recipe.check()); err != nil {
		return nil, err
	}
	options := cmp.Or(local.Render, &setpiece.RenderConfig{}).Blender
	options.Warm = nil // A set keeps its own.
	if s.process, err = blender.Start(options); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *studio) Close() { _ = s.process.Close() } // each scene has told of its own failure

// The files of a view, in its folder. The normals are as Blender's passes leave them.
const pictureFile, depthFile, normalFile = "rgb.png", "depth.png", "normal.png"

func viewDir(scene string, view int) string { return path.Join(shotsDir, scene, fmt.Sprint(view)) }

func maskFile(kind string, instance int) string { return fmt.Sprintf("%s_%d.png", kind, instance) }

func modelFile(hash string) string { return path.Join(modelsDir, hash+".ply") }

// A shoot is the making of one scene's pictures.
type shoot struct {
	*stage
	dir, name string // of the batch and the scene
	labels    labels
	hashes    map[shape]string
	files     []string
}

type shape struct {
	mesh  *geom.Mesh
	scale r3.Vector
}

func (s *studio) Follow(ctx context.Context, b *batch.Batch, t batch.Task, r *setpiece.Result) ([]string, error) {
	varied := s.recipe.vary(r.Graph, r.Scene, dice(t.Seed, "look "+t.Name))
	categories, standIns := s.recipe.Categories.sort(varied)
	sh := &shoot{stage: s.recipe.stage(varied, categories), dir: b.Dir, name: t.Name, hashes: map[shape]string{}, labels: labels{
		Layout: layoutOf(varied), Program: setpiece.ProgramVersion(), Light: varied.Light, Ground: varied.Ground,
		Credits: creditsOf(varied), StandIns: standIns, Models: map[string]model{}, Links: linksOf(r.Graph, varied),
	}}
	cameras, err := sh.cameras(dice(t.Seed, "cameras "+t.Name))
	if err != nil {
		return nil, err
	}
	if err := sh.render(ctx, s.process, r.Graph, cameras); err != nil {
		return nil, err
	}
	for i, camera := range cameras {
		if err := cmp.Or(ctx.Err(), sh.finish(viewDir(t.Name, i), camera)); err != nil {
			return nil, err
		}
	}
	data, err := json.Marshal(sh.labels)
	if err == nil {
		err = sh.write(path.Join(shotsDir, t.Name, labelsFile), data)
	}
	return sh.files, err
}

func layoutOf(s *scene.Scene) string {
	hash := sha256.New()
	for _, o := range s.Objects {
		fmt.Fprintf(hash, "%s %.3f %.3f %.3f %.2f\n", o.Name, o.Position.X, o.Position.Y, o.Position.Z, o.Rotation.Heading())
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:10])
}

// creditsOf lists those of a scene's models. A model from outside that has none is listed by its name, as its terms are not known.
func creditsOf(s *scene.Scene) (credits []assets.Credit) {
	for _, o := range s.Objects {
		credit := o.Credit
		if credit == (assets.Credit{}) && !slices.Contains([]string{"builtin", "program", "placeholder", "similar", "people"}, o.Source) {
			credit.Title = o.Name
		}
		if credit != (assets.Credit{}) && !slices.Contains(credits, credit) {
			credits = append(credits, credit)
		}
	}
	return credits
}

func (sh *shoot) write(name string, data []byte) error {
	sh.files = append(sh.files, name)
	return safefile.Write(filepath.Join(sh.dir, name), data)
}

func (sh *shoot) writePNG(name string, picture image.Image) error {
	var data bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, picture); err != nil {
		return err
	}
	return sh.write(name, data.Bytes())
}

func (sh *shoot) render(ctx context.Context, process *blender.Process, g *scenegraph.Graph, cameras []geom.Camera) error {
	dir := filepath.Join(sh.dir, shotsDir, sh.name)
	job := blender.Job{GLB: filepath.Join(dir, runfolder.GLBFile), Scene: sh.scene, Graph: g}
	for i, camera := range cameras {
		view := filepath.Join(sh.dir, viewDir(sh.name, i))
		job.Shots = append(job.Shots, blender.Shot{Camera: camera, Width: sh.Width, Height: sh.Height, Quality: sh.Quality, Picture: filepath.Join(view, pictureFile), Passes: view})
	}
	main := scene.CameraOf(cameras[0])
	main.Aspect = float64(sh.Width) / float64(sh.Height)
	sh.scene.Cameras = []scene.Camera{main}
	glb, err := runfolder.GLB(sh.scene)
	if err != nil {
		return err
	}
	if err := cmp.Or(os.RemoveAll(dir), safefile.Write(job.GLB, glb)); err != nil {
		return err
	}
	return errors.Join(process.Run(ctx, job), os.Remove(job.GLB))
}

// finish turns the passes in a view's folder into the set's own files, and labels its picture.
func (sh *shoot) finish(dir string, camera geom.Camera) error {
	depth, err := takeDepth(filepath.Join(sh.dir, dir), sh.Width, sh.Height)
	if err == nil {
		err = sh.writePNG(path.Join(dir, depthFile), depth)
	}
	if err != nil {
		return err
	}
	sh.files = append(sh.files, path.Join(dir, pictureFile), path.Join(dir, normalFile))
	number := -1
	v, err := sh.label(camera, func(object int, in *instance, s raster.Silhouette) error {
		if !sh.BOP {
			return nil
		}
		number++
		in.Measured = measured(s, depth)
		return errors.Join(
			sh.model(object, in),
			sh.writePNG(path.Join(dir, maskFile(wholeMasks, number)), greyOf(s, raster.Hidden, depth.Rect)),
			sh.writePNG(path.Join(dir, maskFile(visibleMasks, number)), greyOf(s, raster.Seen, depth.Rect)),
		)
	})
	sh.labels.Views = append(sh.labels.Views, v)
	return err
}

// model gives an instance its model, which is written when the scene first shows it.
func (sh *shoot) model(object int, in *instance) error {
	o := sh.scene.Objects[object]
	key := shape{o.Mesh, o.Scale}
	if in.Model = sh.hashes[key]; in.Model != "" {
		return nil
	}
	m, ply, hash := modelOf(o, sh.boxes[object])
	m.Category = in.Category
	in.Model, sh.hashes[key], sh.labels.Models[hash] = hash, hash, m
	return sh.write(modelFile(hash), ply)
}

// takeDepth returns Blender's depth in millimetres, with zero for what 16 bits cannot hold, and removes the passes that a set does not keep.
func takeDepth(dir string, width, height int) (*image.Gray16, error) {
	const floatSize = 4
	data, err := os.ReadFile(filepath.Join(dir, "depth.npy"))
	if err != nil || len(data) < width*height*floatSize {
		return nil, cmp.Or(err, fmt.Errorf("%s: the depth is cut short", dir))
	}
	data = data[len(data)-width*height*floatSize:]
	depth := image.NewGray16(image.Rect(0, 0, width, height))
	for i := range width * height {
		if z := math.Round(millimetres * float64(math.Float32frombits(binary.LittleEndian.Uint32(data[i*floatSize:])))); z <= math.MaxUint16 {
			depth.SetGray16(i%width, i/width, color.Gray16{Y: uint16(z)})
		}
	}
	for _, name := range []string{"depth.npy", "mask.png", "camera.json"} {
		err = errors.Join(err, os.Remove(filepath.Join(dir, name)))
	}
	return depth, err
}

// measured counts the pixels of a silhouette that have a depth.
func measured(s raster.Silhouette, depth *image.Gray16) (n int) {
	window := s.Window.Intersect(depth.Rect)
	for y := window.Min.Y; y < window.Max.Y; y++ {
		for x := window.Min.X; x < window.Max.X; x++ {
			if s.At(x, y) != raster.Absent && depth.Gray16At(x, y).Y > 0 {
				n++
			}
		}
	}
	return n
}
