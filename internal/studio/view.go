package studio

import (
	"cmp"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece"
	"setpiece/blender"
	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/edit"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/picture/pictures"
	"setpiece/internal/runfolder"
	"setpiece/internal/spatial/lighting"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/internal/workspace"
	"setpiece/layout"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A view is all that the page knows of a scene. page/src/types.ts has the same types.
type view struct {
	Name     string             `json:"name"`
	Stamp    string             `json:"stamp"`
	Prompt   string             `json:"prompt"`
	Seed     uint64             `json:"seed"`
	Versions []setpiece.Version `json:"versions"`
	Rendered bool               `json:"rendered"`

	Faults     []string        `json:"faults"`
	Shortfalls diagnostic.List `json:"shortfalls"`
	Notes      diagnostic.List `json:"notes"`

	Things  []thing           `json:"things"`
	Shell   []piece           `json:"shell"`
	Regions []region          `json:"regions"`
	Ground  scenegraph.Ground `json:"ground"`
	Indoors bool              `json:"indoors"`
	OnLand  bool              `json:"onLand"`

	Light scenegraph.Light `json:"light"`
	// Lights are the sun and the lamps of its pictures, and Camera takes the main one.
	Lights []light       `json:"lights"`
	Camera *scene.Camera `json:"camera,omitempty"`

	// What the edit that led to it did.
	Changed []string          `json:"changed,omitempty"`
	Renamed map[string]string `json:"renamed,omitempty"`
	Moved   []string          `json:"moved,omitempty"`
}

// A light is as much of a [lighting.Light] as the page can show.
type light struct {
	Kind      lighting.Kind `json:"kind"`
	Color     [3]float64    `json:"color"`
	Power     float64       `json:"power"`
	Position  [3]float64    `json:"position"`
	Direction [3]float64    `json:"direction"`
	Of        string        `json:"of"`
}

type pose struct {
	Position [3]float64 `json:"position"`
	Rotation [4]float64 `json:"rotation"`
}

func poseOf(p geom.Pose) pose {
	q := cmp.Or(p.Rotation, geom.Rotation{W: 1})
	return pose{triple(p.Position), [4]float64{q.X, q.Y, q.Z, q.W}}
}

func triple(v r3.Vector) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

type thing struct {
	ID     string `json:"id"`
	Object string `json:"object"`
	Name   string `json:"name"`
	Asset  string `json:"asset"`
	Mesh   string `json:"mesh"`
	pose
	Scale  [3]float64 `json:"scale"`
	Hold   edit.Hold  `json:"hold"`
	Parent string     `json:"parent,omitempty"`
	Space  string     `json:"space,omitempty"`
	Group  string     `json:"group,omitempty"`
	Color  string     `json:"color,omitempty"`
	Pinned bool       `json:"pinned,omitempty"`
	// Wall is the piece of the shell with which it is cut away.
	Wall string `json:"wall,omitempty"`
	// Backing is set for a rug or a window, which is more often clicked past than meant.
	Backing bool `json:"backing,omitempty"`
	// Scenery is set for what is strewn over the land unasked, and so is left out of the first view.
	Scenery bool `json:"scenery,omitempty"`
}

// A piece is a wall or the ground, whose mesh is in place.
type piece struct {
	ID   string `json:"id"`
	Mesh string `json:"mesh"`
	// Of a wall: a point of its face, the direction into its room, and what kind it is.
	At     *[3]float64 `json:"at,omitempty"`
	Inward *[3]float64 `json:"inward,omitempty"`
	Low    bool        `json:"low,omitempty"`   // It is never cut away.
	Inner  bool        `json:"inner,omitempty"` // It parts two spaces.
}

// A region is the room, a space or a feature.
type region struct {
	ID      string       `json:"id"`
	Name    string       `json:"name"`
	Outline geom.Polygon `json:"outline"`
	Height  float64      `json:"height"`
}

func (s *Server) viewOf(name string, r *setpiece.Result) (_ *view, err error) {
	g, sc := r.Graph, r.Scene
	v := &view{
		Name: name, Stamp: runfolder.Stamp(r.Dir), Prompt: g.Prompt, Seed: sc.Seed, Faults: slices.Clone(r.Faults),
		Shortfalls: sc.Warnings.Shortfalls(), Notes: append(diagnostic.List{}, sc.Warnings.Notes()...), Things: []thing{}, Shell: []piece{}, Regions: []region{},
		Ground: sc.Ground, Light: sc.Light, Lights: []light{}, Indoors: g.Indoors(), OnLand: g.OnLand(),
	}
	if !r.Current() { // It was changed from outside just now, so the page must ask again.
		v.Stamp = "stale"
	}
	if v.Versions, err = setpiece.Versions(r.Dir); err != nil {
		return nil, err
	}
	_, missing := os.Stat(filepath.Join(r.Dir, pictures.Hero))
	v.Rendered = missing == nil
	for _, u := range sc.Unmet {
		v.Faults = append(v.Faults, measure.Say(u.Relation)+" is not so: "+u.Reason)
	}
	for _, l := range rigOf(sc).Lights {
		v.Lights = append(v.Lights, light{l.Kind, l.Color, l.Power, triple(l.Position), triple(l.Direction), l.Of})
	}
	if len(sc.Cameras) > 0 {
		v.Camera = &sc.Cameras[0]
	}
	drawn := s.meshes.of(sc)
	keys, err := s.meshes.keys(drawn)
	if err != nil {
		return nil, err
	}
	for _, o := range drawn[len(sc.Objects):] {
		v.Shell = append(v.Shell, piece{ID: o.ID, Mesh: keys[o.Mesh]})
	}
	rooms := sc.Rooms()
	v.describeSite(sc, rooms)
	holds, objects := edit.New(g, sc, layout.Options{}, nil).Holds(), map[string]scenegraph.Object{}
	for _, o := range g.Objects {
		objects[o.ID] = o
	}
	for _, o := range drawn[:len(sc.Objects)] {
		asked := objects[o.Object]
		t := thing{
			ID: o.ID, Object: o.Object, Name: o.Name, Asset: o.Asset, Mesh: keys[o.Mesh], pose: poseOf(o.Pose), Scale: triple(o.Scale), Hold: holds[o.ID],
			Parent: o.Parent, Space: regionOf(o, asked, v.Regions), Group: asked.Group, Color: cmp.Or(asked.Color, asked.Material), Pinned: asked.Pose != nil,
			Backing: concept.For(o.Name).Has(concept.Covering | concept.Opening), Scenery: v.OnLand && asked.Optional && asked.Count > 1 && asked.At == nil,
		}
		if o.Fixed {
			t.Wall = wallOf(o, rooms)
		}
		v.Things = append(v.Things, t)
	}
	return v, nil
}

// rigOf returns what lights a scene. One from before there were cameras has nothing.
func rigOf(s *scene.Scene) lighting.Rig {
	if len(s.Cameras) == 0 {
		return lighting.Rig{}
	}
	return lighting.Of(s, s.Cameras[0].View())
}

// describeSite adds the regions, and says of each piece of the shell which wall it is.
func (v *view) describeSite(sc *scene.Scene, rooms []*scene.Room) {
	for _, room := range rooms {
		v.Regions = append(v.Regions, region{room.Space, cmp.Or(room.Type, "room"), room.Outline(), room.Height})
		for _, f := range room.Faces() {
			for i, p := range v.Shell {
				if p.ID == f.Wall.ID() || p.ID == f.Wall.UpperID() {
					p.At, p.Inward = new(triple(plan.Lift(f.Middle, 0))), new(triple(plan.Lift(f.Inward, 0)))
					p.Low, p.Inner = room.Space != "" && p.ID == f.Wall.ID(), !f.Outer
					v.Shell[i] = p
				}
			}
		}
	}
	for i := 0; sc.Site.OnLand() && i < len(sc.Site.Features); i++ {
		f := sc.Site.Features[i]
		v.Regions = append(v.Regions, region{ID: f.ID, Name: f.Name, Outline: f.Outline})
	}
}

// regionOf returns the id of the space that a copy belongs to, or of the uppermost feature that it stands in.
func regionOf(o scene.Object, asked scenegraph.Object, regions []region) string {
	for _, r := range slices.Backward(regions) {
		if r.ID == asked.Space || asked.Space == "" && r.Outline.Holds(plan.Flat(o.Position)) {
			return r.ID
		}
	}
	return ""
}

// wallOf returns the id of the piece of wall that a fixed copy is on or in, or "".
func wallOf(o scene.Object, rooms []*scene.Room) (id string) {
	at, nearest := plan.Flat(o.Position), 0.35 // metres
	for _, room := range rooms {
		for _, f := range room.Faces() {
			off := at.Sub(f.Middle)
			if gap := off.Dot(f.Inward); math.Abs(off.Dot(f.Along)) < f.Half && gap > -f.Thickness && math.Abs(gap) < nearest {
				if id, nearest = f.Wall.ID(), math.Abs(gap); room.Space != "" {
					id = f.Wall.UpperID()
				}
			}
		}
	}
	return id
}

// show answers with a scene, or with nothing if the page has its stamp.
func (s *Server) show(w http.ResponseWriter, r *http.Request) error {
	result, opts, err := s.read(r)
	if err != nil {
		return err
	}
	if r.FormValue("unless") == runfolder.Stamp(opts.Dir) {
		return reply(w, nil)
	}
	v, err := s.viewOf(r.PathValue("scene"), result)
	if err != nil {
		return err
	}
	return reply(w, v)
}

// describe answers with the scenes that there are, and what this program can do with them.
func (s *Server) describe(w http.ResponseWriter, _ *http.Request) error {
	about := struct {
		Folder   string               `json:"folder"`
		Only     string               `json:"only"`
		Scenes   []workspace.Entry    `json:"scenes"`
		Formats  []setpiece.Format    `json:"formats"`
		Grounds  []scenegraph.Ground  `json:"grounds"`
		Times    []scenegraph.Time    `json:"times"`
		Weathers []scenegraph.Weather `json:"weathers"`
		// NoBlender says why nothing can be rendered.
		NoBlender string `json:"noBlender"`
	}{
		Folder: s.space.Root, Only: s.space.Only(), Scenes: s.space.List(), Formats: append([]setpiece.Format{glb}, setpiece.Formats()...),
		Grounds: scenegraph.Grounds(), Times: scenegraph.Times(), Weathers: scenegraph.Weathers(),
	}
	if _, err := blender.Find(s.renderConfig().Blender.Path); err != nil {
		about.NoBlender = err.Error()
	}
	return reply(w, about)
}
