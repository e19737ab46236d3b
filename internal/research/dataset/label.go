package dataset

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/measure"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// The labels of one scene are its labels.json, from which every format is written.
type labels struct {
	// Layout is the same for two scenes that have the same things in the same places.
	Layout   string            `json:"layout"`
	Program  string            `json:"program"`
	Light    scenegraph.Light  `json:"light"`
	Ground   scenegraph.Ground `json:"ground"`
	Credits  []assets.Credit   `json:"credits"`
	StandIns []string          `json:"stand_ins,omitempty"`
	Models   map[string]model  `json:"models,omitempty"`
	Links    []link            `json:"relations"`
	Views    []view            `json:"views"`
}

// A view is one picture. Its camera's frame is OpenCV's: x right, y down, z forward.
type view struct {
	Intrinsics    matrix        `json:"intrinsics"` // with the centre of the first pixel at (0, 0)
	WorldToCamera [4][4]float64 `json:"world_to_camera"`
	Instances     []instance    `json:"instances"`
}

type matrix [3][3]float64

// An instance is one thing in one picture.
type instance struct {
	ID       string `json:"id"` // in the scene
	Category string `json:"category"`
	Asset    string `json:"asset"`
	Model    string `json:"model,omitempty"` // a key of the scene's Models
	// Visible is what shows. Whole is what would if nothing were in the way, within the picture.
	Visible region `json:"visible"`
	Whole   region `json:"whole"`
	// Uncropped is Whole on a canvas three times as wide and high, without its mask.
	Uncropped region `json:"uncropped"`
	Box       box3D  `json:"box3d"`
	Measured  int    `json:"measured"` // the pixels of Whole that have a depth
}

// A box3D lies along a thing's own axes, and is given in metres in the camera's frame.
type box3D struct {
	Center   [3]float64 `json:"center"`
	Size     [3]float64 `json:"size"`
	Rotation matrix     `json:"rotation"`
}

// A link is a relation that holds between two things of a scene.
type link struct {
	Subject string `json:"subject"`
	Type    string `json:"type"`
	Target  string `json:"target"`
}

func frameOf(v raster.View) image.Rectangle { return image.Rect(0, 0, v.Width, v.Height) }

func count(s raster.Silhouette) (seen, all int) {
	for _, cover := range s.Covers {
		if cover != raster.Absent {
			all++
		}
		if cover == raster.Seen {
			seen++
		}
	}
	return seen, all
}

// label returns the labels of a camera's picture, and tells found of each with its object's index.
func (st *stage) label(camera geom.Camera, found func(object int, in *instance, s raster.Silhouette) error) (view, error) {
	lens := raster.View{Camera: camera, Width: st.Width, Height: st.Height}
	sight, frame := st.drawing.Sight(lens), frameOf(lens)
	canvas := image.Rectangle{frame.Max.Mul(-1), frame.Max.Mul(2)}
	right, up, forward := camera.Axes()
	turn := func(v r3.Vector) [3]float64 { return [3]float64{right.Dot(v), -up.Dot(v), forward.Dot(v)} }
	focal := float64(st.Height) / 2 / math.Tan(camera.Field/2)
	v := view{Intrinsics: matrix{{focal, 0, float64(st.Width-1) / 2}, {0, focal, float64(st.Height-1) / 2}, {0, 0, 1}}}
	rotation, shift := matrixOf(geom.Rotation{}, turn), turn(camera.Position.Mul(-1))
	for i, row := range rotation {
		v.WorldToCamera[i] = [4]float64{row[0], row[1], row[2], round(shift[i], digits)}
	}
	v.WorldToCamera[3][3] = 1
	for i, o := range st.scene.Objects {
		if st.categories[i] == "" {
			continue
		}
		s := sight.Silhouette(i, frame)
		if seen, _ := count(s); seen < st.LeastPixels {
			continue
		}
		if !s.Window.In(frame.Inset(1)) {
			s = sight.Silhouette(i, canvas)
		}
		size, center := st.boxes[i].Size(), turn(o.Apply(st.boxes[i].Center()).Sub(camera.Position))
		in := instance{
			ID: o.ID, Category: st.categories[i], Asset: o.Asset,
			Visible: maskOf(s, raster.Seen, frame), Whole: maskOf(s, raster.Hidden, frame), Uncropped: extentOf(s, raster.Hidden, canvas),
			Box: box3D{rounded(center), rounded([3]float64{size.X, size.Y, size.Z}), matrixOf(o.Rotation, turn)},
		}
		if err := found(i, &in, s); err != nil {
			return v, err
		}
		v.Instances = append(v.Instances, in)
	}
	return v, nil
}

// digits keeps a length to a micrometre.
const digits = 6

func round(x float64, digits int) float64 {
	return math.Round(x*math.Pow10(digits)) / math.Pow10(digits)
}

func rounded(v [3]float64) [3]float64 {
	return [3]float64{round(v[0], digits), round(v[1], digits), round(v[2], digits)}
}

// matrixOf returns the matrix of a rotation that is followed by a turn.
func matrixOf(q geom.Rotation, turn func(r3.Vector) [3]float64) (m matrix) {
	for column, axis := range []r3.Vector{{X: 1}, {Y: 1}, {Z: 1}} {
		for row, value := range turn(q.Apply(axis)) {
			m[row][column] = round(value, digits+2)
		}
	}
	return m
}

// linksOf returns what rests on what, and the graph's relations that are met. Those that depend on where
// the viewer stands are left out, as each camera stands elsewhere.
func linksOf(g *scenegraph.Graph, s *scene.Scene) (links []link) {
	ofViewer := func(order string) bool { return strings.HasPrefix(order, "viewer-") }
	for _, f := range measure.Check(g, s).Relations {
		if e := relation.Of(f.Relation.Type); f.Met && f.Relation.Second == "" && !slices.ContainsFunc(slices.Concat(e.Ascends, e.Descends), ofViewer) {
			links = append(links, link{f.Subject, e.Name, f.Target})
		}
	}
	for _, o := range s.Objects {
		for _, bearer := range o.RestingOn {
			links = append(links, link{o.ID, "resting-on", bearer})
		}
	}
	slices.SortFunc(links, func(a, b link) int {
		return cmp.Or(cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Type, b.Type), cmp.Compare(a.Target, b.Target))
	})
	return slices.Compact(links)
}
