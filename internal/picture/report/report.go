// Package report writes report.html, the page that shows a run, and the record of its review.
// The page opens from disk and opens no connection. Other pages borrow its look.
package report

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"setpiece/assets"
	"setpiece/internal/base/safefile"
	"setpiece/internal/picture/pictures"
	"setpiece/internal/spatial/measure"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// What this package writes, relative to a run's folder.
const (
	Page   = "report.html"
	Rounds = "rounds"
)

// maxRows is the longest table on the page. What is wrong comes first, and scene.json has the rest.
const maxRows = 300

// static also holds the 3D viewer, in a build that was made after `npm ci` in this folder.
//
//go:embed static
var static embed.FS

var layout = sync.OnceValue(func() *template.Template {
	funcs := template.FuncMap{
		"percent": func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) },
		"inc":     func(i int) int { return i + 1 },
	}
	return template.Must(template.New("page.html").Funcs(funcs).ParseFS(static, "static/page.html", "static/*.css"))
})

// Fill returns another page in the look of the report. Its template starts its style sheet with
// {{template "theme.css"}}.
func Fill(page string, data any) ([]byte, error) {
	t, err := template.Must(template.ParseFS(static, "static/theme.css")).New("page").Parse(page)
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = t.Execute(&html, data)
	return html.Bytes(), err
}

var (
	viewFiles = []picture{
		{pictures.FloorPlan, "Floor plan"}, {pictures.EyeLevel, "At eye level"}, {pictures.Perspective, "Perspective"}, {pictures.TopDown, "Top-down"},
		{pictures.Views + "/y.png", "From the front"}, {pictures.Views + "/x.png", "From the right"}, {pictures.Views + "/z.png", "From above"},
		{pictures.Animation, "Turntable"},
	}
	downloads = []picture{
		{"scene.glb", "glTF"}, {pictures.Blend, "Blender"}, {"scene.json", "poses"}, {"graph.json", "graph"}, {"CREDITS.txt", "credits"},
	}
)

// A page is what the template shows.
type page struct {
	Title     string
	Edits     []string
	Scene     *scene.Scene
	Measured  *measure.Report
	Hero      []picture // one, or none
	Views     []picture
	Files     []picture
	Orbit     orbit
	Diagram   diagram
	Met       int
	Problems  []string
	Relations table[relationRow]
	Objects   table[objectRow]
	Review    *review
	Credits   []assets.Credit
}

type table[T any] struct {
	Rows    []T
	Omitted int
}

func tableOf[T any](rows []T) table[T] {
	return table[T]{rows[:min(maxRows, len(rows))], max(0, len(rows)-maxRows)}
}

type relationRow struct {
	Text, Measure string
	Met           bool
}

type objectRow struct {
	scene.Object
	Size, Support string
}

// Write makes [Page] in dir for a scene whose objects have their meshes, given what [measure.Check]
// says of it and the edits since its prompt. The page shows the pictures, files and rounds that dir holds, so write those first.
func Write(dir string, g *scenegraph.Graph, s *scene.Scene, measured *measure.Report, edits []string) error {
	p := page{
		Title: cmp.Or(g.Prompt, "Untitled scene"), Edits: edits, Scene: s, Measured: measured, Diagram: draw(g, measured),
		Hero: present(dir, []picture{{File: pictures.Hero}}), Views: present(dir, viewFiles), Files: present(dir, downloads),
	}
	for i, room := range s.Site.Rooms() {
		p.Views = append(p.Views, present(dir, []picture{{pictures.SpaceView(i, room), "In the " + room.Type}})...)
	}
	for i, c := range slices.Backward(s.Cameras) {
		p.Views = append(present(dir, []picture{{pictures.CameraView(i, c), c.Name}}), p.Views...)
	}
	var err error
	if p.Review, err = readReview(dir); err != nil {
		return err
	}
	if p.Orbit, err = orbitOf(g, s); err != nil {
		return err
	}
	p.addFindings()
	p.addObjects()
	var html bytes.Buffer
	if err := layout().Execute(&html, p); err != nil {
		return err
	}
	return safefile.Write(filepath.Join(dir, Page), html.Bytes())
}

// present returns the files that lie in dir.
func present(dir string, files []picture) []picture {
	return slices.DeleteFunc(slices.Clone(files), func(p picture) bool {
		_, err := os.Stat(filepath.Join(dir, p.File))
		return err != nil || !filepath.IsLocal(p.File)
	})
}

func (p *page) addFindings() {
	var met, unmet []relationRow
	for _, f := range p.Measured.Relations {
		r := f.Relation
		r.Subject, r.Target = f.Subject, f.Target
		if row := (relationRow{measure.Say(r), f.Words, f.Met}); f.Met {
			met = append(met, row)
		} else {
			unmet = append(unmet, row)
		}
	}
	p.Met, p.Relations = len(met), tableOf(append(unmet, met...))
	for _, f := range p.Measured.Faults[:min(maxRows, len(p.Measured.Faults))] {
		p.Problems = append(p.Problems, f.Words)
	}
	for _, u := range p.Measured.Unmet() {
		p.Problems = append(p.Problems, measure.Say(u.Relation)+" is unmet: "+u.Reason)
	}
}

func (p *page) addObjects() {
	support := map[string]string{}
	for _, f := range p.Measured.Facts {
		support[f.ID] = f.Words[min(len(f.ID)+1, len(f.Words)):] // the words begin with the id
	}
	rows := make([]objectRow, len(p.Scene.Objects))
	for i, o := range p.Scene.Objects {
		if i < maxRows {
			size := o.Mesh.Bounds().Size()
			rows[i] = objectRow{o, fmt.Sprintf("%.2f × %.2f × %.2f", size.X*o.Scale.X, size.Y*o.Scale.Y, size.Z*o.Scale.Z), support[o.ID]}
		}
		if o.Credit != (assets.Credit{}) && !slices.Contains(p.Credits, o.Credit) {
			p.Credits = append(p.Credits, o.Credit)
		}
	}
	p.Objects = tableOf(rows)
}
