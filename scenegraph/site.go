package scenegraph

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"setpiece/geom"
	"setpiece/internal/base/suggest"
	"setpiece/internal/spatial/polygon"
)

// A Site is more than one box of a room: a floor of spaces, or land with features. It is centred on the origin.
type Site struct {
	Type   string  `json:"type,omitempty" jsonschema_description:"Such as apartment or park."`
	Width  float64 `json:"width,omitempty" jsonschema_description:"Metres along x. Chosen to suit the contents if absent."`
	Depth  float64 `json:"depth,omitempty" jsonschema_description:"Metres along y."`
	Area   float64 `json:"area,omitempty" jsonschema_description:"Square metres, which settle a width or depth that is absent."`
	Height float64 `json:"height,omitempty" jsonschema_description:"Metres from the floor to the ceiling, in every space."`

	Spaces   []Space   `json:"spaces,omitempty" jsonschema_description:"The rooms of a floor. Not with features."`
	Features []Feature `json:"features,omitempty" jsonschema_description:"Areas and lines of the ground outdoors. A later one lies over an earlier one."`

	Relief      float64 `json:"relief,omitempty" jsonschema_description:"Metres by which open land rises. It is level under all that is built."`
	GroundColor string  `json:"ground_color,omitempty" jsonschema_description:"A colour for the ground outdoors, which keeps its pattern."`
	View        *View   `json:"view,omitempty" jsonschema_description:"From where land is meant to be seen."`

	Style   []string `json:"style,omitempty" jsonschema_description:"Words that change its furnishing, such as messy or medieval."`
	Without []string `json:"without,omitempty" jsonschema_description:"Things and spaces that furnishing is to leave out."`
	Bare    bool     `json:"bare,omitempty" jsonschema_description:"It holds only the objects that are listed, with its doors and windows."`
}

// A View is where the viewer of some land stands: in front of its middle, looking along +Y. Nothing tall is scattered in the way.
type View struct {
	Back float64 `json:"back,omitempty" jsonschema_description:"Metres in front of the middle."`
	Eye  float64 `json:"eye,omitempty" jsonschema_description:"Metres over the ground."`
	Sky  float64 `json:"sky,omitempty" jsonschema_description:"The share of the picture that is over the horizon."`
}

// Valid reports whether the view, which may be nil, is within range.
func (v *View) Valid() bool {
	return v == nil || min(v.Back, v.Eye, v.Sky) >= 0 && max(v.Back, v.Eye) <= maxMetres && v.Sky <= 1
}

// For returns the view, which may be nil, with what it leaves out chosen for land of some depth.
func (v *View) For(depth float64) View {
	const usualSky, steepness = 0.35, 0.18
	own := *cmp.Or(v, &View{})
	own.Back = cmp.Or(own.Back, 0.6*depth)
	return View{own.Back, cmp.Or(own.Eye, steepness*own.Back), cmp.Or(own.Sky, usualSky)}
}

// A Space is one room of a floor. Either every space has an outline, or none has and the floor is planned.
type Space struct {
	ID      string       `json:"id" jsonschema_description:"Unique among spaces, features and objects."`
	Type    string       `json:"type" jsonschema_description:"Such as bedroom."`
	Outline [][2]float64 `json:"outline,omitempty" jsonschema_description:"Its corners as x and y: on the inside of outer walls, and in the middle of shared ones."`
	Area    float64      `json:"area,omitempty" jsonschema_description:"Square metres, for a space that is to be planned."`
	Shape   Shape        `json:"shape,omitempty" jsonschema_description:"For a lone space that is to be planned."`
	Open    []string     `json:"open,omitempty" jsonschema_description:"The spaces from which no wall parts it."`
	Off     string       `json:"off,omitempty" jsonschema_description:"The space that it is to be entered from."`
	Beside  string       `json:"beside,omitempty" jsonschema_description:"A space that it is to share a wall with."`

	Ground       Ground   `json:"ground,omitempty" jsonschema_description:"Its floor, if that is not the scene's ground."`
	WallColor    string   `json:"wall_color,omitempty" jsonschema_description:"The colour of its walls."`
	WallMaterial string   `json:"wall_material,omitempty" jsonschema_description:"What its walls are faced with."`
	FloorColor   string   `json:"floor_color,omitempty" jsonschema_description:"A colour for its floor."`
	Style        []string `json:"style,omitempty" jsonschema_description:"As for the site."`
	Seats        int      `json:"seats,omitempty" jsonschema_description:"How many people it is furnished for."`
}

// A Shape is the plan of a space that is no rectangle.
type Shape string

// Shapes returns every shape.
func Shapes() []Shape { return []Shape{"l", "u", "t", "alcove", "bay", "hexagon", "octagon", "round"} }

// A Feature is an area or a line of the ground, such as a pond or a road. Relations may have it for a
// target. Its name says what it is like, and only that and its id are required.
type Feature struct {
	ID   string `json:"id" jsonschema_description:"Unique among spaces, features and objects."`
	Name string `json:"name" jsonschema_description:"The singular noun, such as road, pond, paddock or field."`

	At     *[2]float64 `json:"at,omitempty" jsonschema_description:"x and y of its middle, or of a point on a shore. Without it a free place is found."`
	Turn   float64     `json:"turn,omitempty" jsonschema_description:"Degrees, anticlockwise seen from above. Unturned, its length lies along x."`
	Length float64     `json:"length,omitempty" jsonschema_description:"Metres. A line without one runs on to the horizon."`
	Width  float64     `json:"width,omitempty" jsonschema_description:"Metres across its length."`
	Bend   *float64    `json:"bend,omitempty" jsonschema_description:"Metres by which a line winds to either side."`

	Outline [][2]float64 `json:"outline,omitempty" jsonschema_description:"The exact corners of an area, as x and y."`
	Line    [][2]float64 `json:"line,omitempty" jsonschema_description:"The exact points along the middle of a line."`

	Ground Ground `json:"ground,omitempty" jsonschema_description:"Its surface, if that is not the usual one."`
	Color  string `json:"color,omitempty" jsonschema_description:"A colour for its surface."`
}

// Indoors reports whether the scene is in a room or on a floor of spaces.
func (g *Graph) Indoors() bool { return g.Room != nil || g.Site != nil && len(g.Site.Spaces) > 0 }

// OnLand reports whether the scene has a site outdoors.
func (g *Graph) OnLand() bool { return g.Site != nil && !g.Indoors() }

// Space returns the space with an id, or nil.
func (g *Graph) Space(id string) *Space {
	for i := 0; g.Site != nil && i < len(g.Site.Spaces); i++ {
		if g.Site.Spaces[i].ID == id {
			return &g.Site.Spaces[i]
		}
	}
	return nil
}

// Feature returns the feature with an id, or nil.
func (g *Graph) Feature(id string) *Feature {
	for i := 0; g.Site != nil && i < len(g.Site.Features); i++ {
		if g.Site.Features[i].ID == id {
			return &g.Site.Features[i]
		}
	}
	return nil
}

// Within returns the graph of one space as a room of its own: its objects, their groups, and the relations among them.
// An object that names no space is in the first.
func (g *Graph) Within(space Space) *Graph {
	part := &Graph{Version: g.Version, Ground: space.Ground, Room: &Room{Type: space.Type, Height: g.Site.Height, WallColor: space.WallColor, WallMaterial: space.WallMaterial, FloorColor: space.FloorColor}}
	if part.Ground == "" {
		part.Ground = g.Ground
	}
	if space.Outline != nil {
		size := geom.PolygonOf(space.Outline).Bounds().Size()
		part.Room.Width, part.Room.Depth = size.X, size.Y
	}
	inside, grouped := map[string]bool{}, map[string]bool{}
	for _, o := range g.Objects {
		if inside[o.ID] = o.Space == space.ID || o.Space == "" && space.ID == g.Site.Spaces[0].ID; inside[o.ID] {
			o.Space = ""
			part.Objects = append(part.Objects, o)
			for group := g.Group(o.Group); group != nil && !grouped[group.ID]; group = g.Group(group.Group) {
				grouped[group.ID] = true
			}
		}
	}
	elsewhere := func(ref string) bool {
		id, _ := SplitCopy(ref)
		in, known := inside[id]
		return known && !in
	}
	for _, r := range g.Relations {
		if !slices.ContainsFunc([]string{r.Subject, r.Target, r.Second}, elsewhere) {
			part.Relations = append(part.Relations, r)
		}
	}
	for _, group := range g.Groups {
		if grouped[group.ID] {
			part.Groups = append(part.Groups, group)
		}
	}
	return part.Clone()
}

func (s *Site) clone() *Site {
	if s == nil {
		return nil
	}
	c := *s
	c.View = cloned(s.View)
	c.Spaces, c.Features, c.Style, c.Without = slices.Clone(s.Spaces), slices.Clone(s.Features), slices.Clone(s.Style), slices.Clone(s.Without)
	for i, space := range c.Spaces {
		c.Spaces[i].Outline, c.Spaces[i].Open, c.Spaces[i].Style = slices.Clone(space.Outline), slices.Clone(space.Open), slices.Clone(space.Style)
	}
	for i, f := range c.Features {
		c.Features[i].Outline, c.Features[i].Line, c.Features[i].At, c.Features[i].Bend = slices.Clone(f.Outline), slices.Clone(f.Line), cloned(f.At), cloned(f.Bend)
	}
	return &c
}

// The limits of a site.
const (
	MaxSpaces   = 40
	MaxFeatures = 200
	maxCorners  = 1000
	maxRelief   = 50 // metres
)

// site checks the site, and notes its features as targets.
func (v *validator) site() {
	s := v.g.Site
	switch {
	case s == nil:
		return
	case v.g.Room != nil || v.g.Duplicate != "":
		v.add("site", "a scene with a site cannot have a room or be duplicated", `remove "room" and "duplicate", or "site"`)
	case len(s.Spaces) > 0 && len(s.Features) > 0:
		v.add("site", "it has both spaces and features", "make the inside and the outside as two scenes")
	case len(s.Spaces) > MaxSpaces || len(s.Features) > MaxFeatures:
		v.add("site", fmt.Sprintf("it is past the limit of %d spaces or %d features", MaxSpaces, MaxFeatures), "split the scene")
		return
	case !s.View.Valid():
		v.add("site.view", "it is out of range", fmt.Sprintf("give back and eye in metres up to %d, and sky from 0 to 1", maxMetres))
	case !(s.Relief >= 0 && s.Relief <= maxRelief):
		v.add("site.relief", fmt.Sprintf("%v is out of range", s.Relief), fmt.Sprintf("give metres from 0 to %d", maxRelief))
	}
	v.dimensions("site", s.Width, s.Depth, s.Height)
	v.area("site.area", s.Area)
	var ids []string
	claim := func(place, id string) {
		if strings.TrimSpace(id) == "" || strings.ContainsAny(id, "#/") || slices.Contains(ids, id) || slices.Contains(places, id) || v.g.Object(id) != nil {
			v.add(place+".id", fmt.Sprintf("%.80q is empty, holds # or /, or names something else too", id), "give it an id of its own")
		}
		ids = append(ids, id)
	}
	for i, space := range s.Spaces {
		place := fmt.Sprintf("site.spaces[%d]", i)
		claim(place, space.ID)
		v.space(place, space, s.Spaces[:i])
	}
	for i, f := range s.Features {
		place := fmt.Sprintf("site.features[%d]", i)
		claim(place, f.ID)
		v.feature(place, f)
		v.targets = append(v.targets, f.ID)
	}
}

func (v *validator) space(place string, s Space, earlier []Space) {
	v.area(place+".area", s.Area)
	oneOf(v, place+".ground", s.Ground, Grounds())
	oneOf(v, place+".shape", s.Shape, Shapes())
	for _, id := range append([]string{s.Off, s.Beside}, s.Open...) {
		v.inSpace(place, id)
	}
	if len(earlier) > 0 && (s.Outline == nil) != (earlier[0].Outline == nil) {
		v.add(place+".outline", "some spaces have an outline and some have none", "give one for each, or leave them all to be planned")
	}
	if s.Outline == nil || !v.outline(place+".outline", s.Outline) || len(v.problems) > 0 {
		return
	}
	const sliver = 0.01 // square metres
	for _, other := range earlier {
		if shared := polygon.Overlap(geom.PolygonOf(s.Outline).Tidy(), geom.PolygonOf(other.Outline).Tidy()); shared > sliver {
			v.add(place+".outline", fmt.Sprintf("it overlaps %q by %.2f m²", other.ID, shared), "let the two meet along the middle of their wall")
		}
	}
}

// inSpace checks that an id is empty, or that of a space.
func (v *validator) inSpace(place, id string) {
	if id == "" || v.g.Space(id) != nil {
		return
	}
	var ids []string
	for i := 0; v.g.Site != nil && i < len(v.g.Site.Spaces); i++ {
		ids = append(ids, v.g.Site.Spaces[i].ID)
	}
	v.add(place, fmt.Sprintf("no space %.80q", id), `add it to "site.spaces", or `+suggest.Remedy(id, ids))
}

func (v *validator) feature(place string, f Feature) {
	if strings.TrimSpace(f.Name) == "" {
		v.add(place+".name", "missing", `give a singular noun, such as "pond"`)
	}
	oneOf(v, place+".ground", f.Ground, Grounds())
	v.length(place+".length", f.Length)
	v.length(place+".width", f.Width)
	v.angle(place+".turn", f.Turn)
	if f.Bend != nil {
		v.length(place+".bend", *f.Bend)
	}
	if f.At != nil {
		v.points(place+".at", [][2]float64{*f.At})
	}
	if f.Outline != nil {
		v.outline(place+".outline", f.Outline)
	}
	if f.Line != nil && v.points(place+".line", f.Line) && (f.Outline != nil || len(slices.Compact(geom.PolygonOf(f.Line).Rounded())) < 2) {
		v.add(place+".line", "it has fewer than two points, or the feature has an outline too", "give two points or more, and no outline")
	}
}

func (v *validator) points(place string, points [][2]float64) bool {
	far := func(at [2]float64) bool { return !(math.Abs(at[0]) <= maxMetres && math.Abs(at[1]) <= maxMetres) }
	ok := len(points) <= maxCorners && !slices.ContainsFunc(points, far)
	if !ok {
		v.add(place, "it has too many points, or one is out of range", fmt.Sprintf("give up to %d, in metres within %d of the origin", maxCorners, maxMetres))
	}
	return ok
}

func (v *validator) outline(place string, corners [][2]float64) bool {
	if !v.points(place, corners) {
		return false
	}
	simple := polygon.Simple(geom.PolygonOf(corners).Tidy())
	if !simple {
		v.add(place, "it encloses nothing, or crosses itself", "give three corners or more, in order round it")
	}
	return simple
}
