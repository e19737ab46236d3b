package batch

import (
	"cmp"
	_ "embed" // the page
	"path"
	"path/filepath"
	"slices"

	"setpiece"
	"setpiece/internal/base/safefile"
	"setpiece/internal/picture/pictures"
	"setpiece/internal/picture/report"
	"setpiece/internal/runfolder"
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
	slices.SortStableFunc(cards, func(x, y card) int { return cmp.Compare(y.Score, x.Score) })
	page, err := report.Fill(galleryPage, map[string]any{"Name": filepath.Base(absolute(b.Dir)), "Summary": s, "Settings": b.Settings, "Cards": cards})
	if err != nil {
		return err
	}
	return safefile.Write(filepath.Join(b.Dir, GalleryFile), page)
}

func previewPath(t Task) string { return path.Join(previewsDir, t.Name+".jpg") }

// preview draws the gallery's picture of a scene that Blender does not render.
func (b *Batch) preview(t Task, r *setpiece.Result) error {
	picture, err := report.Preview(r.Graph, r.Scene)
	if err != nil {
		return err
	}
	return safefile.Write(filepath.Join(b.Dir, previewPath(t)), picture)
}
