package batch

import (
	"bytes"
	"cmp"
	_ "embed" // the page
	"html/template"
	"image/color"
	"image/jpeg"
	"math"
	"path"
	"path/filepath"
	"slices"

	"setpiece/geom"
	"setpiece/internal/pictures"
	"setpiece/internal/raster"
	"setpiece/internal/report"
	"setpiece/internal/runfolder"
	"setpiece/internal/safefile"
	"setpiece/scene"
)

//go:embed static/gallery.html
var galleryPage string

// A card is one scene of the gallery.
type card struct {
	Index              int
	Title, Group       string
	Seed               uint64
	Status             Status
	Score, Seconds     float64
	Picture, Link      string
	Problems, Warnings []string
}

func (b *Batch) card(i int, r Result) card {
	c := card{
		Index: i, Title: cmp.Or(r.Prompt, r.ID), Group: r.Group, Seed: r.Seed, Status: r.Status,
		Score: -1, Seconds: r.Seconds, Problems: r.problems(), Warnings: r.Warnings,
	}
	if r.Score == nil {
		return c
	}
	c.Score, c.Picture, c.Link = *r.Score, path.Join(r.Dir, pictures.Hero), path.Join(r.Dir, report.Page)
	if !exists(filepath.Join(b.Dir, c.Picture)) {
		c.Picture, c.Link = previewPath(b.Task(i)), path.Join(r.Dir, runfolder.GLBFile)
	}
	return c
}

func (b *Batch) writeGallery(s Summary, cards []card) error {
	page, err := template.New("").Parse(galleryPage)
	if err != nil {
		return err
	}
	slices.SortStableFunc(cards, func(x, y card) int { return cmp.Compare(y.Score, x.Score) })
	var text bytes.Buffer
	if err := page.Execute(&text, map[string]any{"Name": filepath.Base(absolute(b.Dir)), "Summary": s, "Settings": b.Settings, "Cards": cards}); err != nil {
		return err
	}
	return safefile.Write(filepath.Join(b.Dir, GalleryFile), text.Bytes())
}

func previewPath(t Task) string { return path.Join(previewsDir, t.Name+".jpg") }

// preview draws the gallery's picture of a scene that Blender does not render.
func (b *Batch) preview(t Task, s *scene.Scene) error {
	const width, height = 320, 240
	instances, box := make([]geom.Instance, len(s.Objects)), geom.EmptyBox()
	for i, o := range s.Objects {
		instances[i], box = o.Instance, box.Union(o.Bounds())
	}
	camera := raster.Fit{From: raster.Direction(0.45, 0.45), Field: math.Pi / 6, Aspect: float64(width) / height, Margin: 0.03}.Box(box)
	picture := raster.New(instances).Picture(raster.View{Camera: camera, Width: width, Height: height}, raster.Style{Background: color.Gray{Y: 226}, Supersample: 2})
	var file bytes.Buffer
	if err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: 88}); err != nil {
		return err
	}
	return safefile.Write(filepath.Join(b.Dir, previewPath(t)), file.Bytes())
}
