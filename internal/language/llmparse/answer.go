package llmparse

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"setpiece/scenegraph"
)

// An answer is the graph as a model may write it. It has no asset and no pose, so no reply can
// name a file or overrule the solver. The prompt explains each field.
type answer struct {
	Reasoning string      `json:"reasoning"`
	Room      *room       `json:"room"`
	Sites     []site      `json:"site,omitempty"`
	Ground    *ground     `json:"ground"`
	Objects   []object    `json:"objects"`
	Relations []statement `json:"relations"`
	Picture   string      `json:"picture,omitempty"`
	Duplicate string      `json:"duplicate" jsonschema:"enum=none,enum=x,enum=y,enum=facing"`
	LeftOut   []string    `json:"left_out"`
}

type room struct {
	Type   string       `json:"type"`
	Width  *float64     `json:"width"`
	Depth  *float64     `json:"depth"`
	Height *float64     `json:"height"`
	More   *roomDetails `json:"more"`
}

// roomDetails are one value that may be null, as some models take few such fields.
type roomDetails struct {
	Area         float64  `json:"area"`
	Style        []string `json:"style"`
	Seats        int      `json:"seats"`
	Without      []string `json:"without"`
	Bare         bool     `json:"bare"`
	WallColor    string   `json:"wall_color,omitempty"`
	WallMaterial string   `json:"wall_material,omitempty"`
}

// A site comes as a list of one or none, and has zero for what is unstated, as no more fields may be null.
type site struct {
	Type     string    `json:"type"`
	Area     float64   `json:"area"`
	Width    float64   `json:"width"`
	Depth    float64   `json:"depth"`
	Style    []string  `json:"style"`
	Without  []string  `json:"without"`
	Bare     bool      `json:"bare"`
	Spaces   []space   `json:"spaces"`
	Features []feature `json:"features"`
}

type space struct {
	ID        string   `json:"id"`
	Type      string   `json:"type"`
	Area      float64  `json:"area"`
	Shape     shape    `json:"shape"`
	Off       string   `json:"off"`
	Open      []string `json:"open"`
	WallColor string   `json:"wall_color"`
}

type feature struct {
	ID     string  `json:"id"`
	Name   string  `json:"name"`
	Length float64 `json:"length"`
	Width  float64 `json:"width"`
}

type object struct {
	ID          string                  `json:"id"`
	Name        string                  `json:"name"`
	Description string                  `json:"description"`
	Count       int                     `json:"count"`
	Space       string                  `json:"space,omitempty"`
	Rows        *int                    `json:"rows"`
	Size        scenegraph.Size         `json:"size" jsonschema:"enum=small,enum=medium,enum=large"`
	Extent      float64                 `json:"extent"`
	Width       *float64                `json:"width"`
	Depth       *float64                `json:"depth"`
	Height      *float64                `json:"height"`
	Color       *string                 `json:"color"`
	Material    *string                 `json:"material"`
	Arrangement *scenegraph.Arrangement `json:"arrangement" jsonschema:"enum=row,enum=stack,enum=pile,enum=grid,enum=scattered"`
	Posture     *scenegraph.Posture     `json:"posture" jsonschema:"enum=upright,enum=lying,enum=upside-down"`
	Open        []opening               `json:"open,omitempty"`
	Mass        float64                 `json:"mass,omitempty"`
	Action      string                  `json:"action,omitempty"`
	Stance      string                  `json:"stance,omitempty"`
}

type opening struct {
	Part  string  `json:"part"`
	Share float64 `json:"share"`
}

type statement struct {
	Subject  string            `json:"subject"`
	Type     relationType      `json:"type"`
	Target   *string           `json:"target"`
	Part     *string           `json:"part"`
	Second   *string           `json:"second"`
	Distance *float64          `json:"distance"`
	Within   float64           `json:"within,omitempty"`
	Angle    *float64          `json:"angle"`
	Frame    *scenegraph.Frame `json:"frame" jsonschema:"enum=viewer,enum=object"`
}

type (
	relationType string
	ground       string
	shape        string
)

// rectangle is the shape that a graph leaves unsaid.
const rectangle = "rectangle"

func (relationType) Values() []string { return words(scenegraph.RelationTypes()) }
func (ground) Values() []string       { return words(scenegraph.Grounds()) }
func (shape) Values() []string        { return append(words(scenegraph.Shapes()), rectangle) }

func words[S ~string](values []S) []string {
	out := make([]string, len(values))
	for i, v := range values {
		out[i] = string(v)
	}
	return out
}

func (a *answer) empty() bool { return len(a.Objects) == 0 && a.Room == nil && len(a.Sites) == 0 }

// check returns what the model must mend.
func (a *answer) check() error {
	if a.empty() {
		return nil // Asking again would only press the model to invent something.
	}
	g := a.graph()
	if err := g.Validate(); err != nil {
		return err
	}
	if len(a.Sites) > 1 {
		return errors.New("site: there are several; give one, with all its spaces or features")
	}
	for i := 0; g.Site != nil && i < len(g.Site.Spaces); i++ {
		if g.Site.Spaces[i].Shape != "" && len(g.Site.Spaces) > 1 {
			return fmt.Errorf("site.spaces[%d].shape: only a lone space has one; give %q, and put the words in left_out", i, rectangle)
		}
	}
	for i, r := range a.Relations {
		if target := value(r.Target); !g.Indoors() && (target == scenegraph.TargetWall || target == scenegraph.TargetCeiling) {
			return fmt.Errorf("relations[%d].target: there is no %s, as room is null; give a room or spaces, or outdoors make it an object with another id", i, target)
		}
	}
	return nil
}

// graph keeps the order of the answer, so that the validator's places hold for both.
func (a *answer) graph() *scenegraph.Graph {
	g := &scenegraph.Graph{Version: scenegraph.Version, Ground: scenegraph.Ground(value(a.Ground))}
	if a.Duplicate != "none" {
		g.Duplicate = scenegraph.Duplication(a.Duplicate)
	}
	if r := a.Room; r != nil {
		g.Room = &scenegraph.Room{Type: strings.ToLower(r.Type), Width: value(r.Width), Depth: value(r.Depth), Height: value(r.Height)}
		more := value(r.More)
		g.Room.Area, g.Room.Style, g.Room.Seats, g.Room.Without, g.Room.Bare = more.Area, more.Style, more.Seats, more.Without, more.Bare
		g.Room.WallColor, g.Room.WallMaterial = more.WallColor, more.WallMaterial
	}
	if len(a.Sites) > 0 {
		g.Site = a.Sites[0].site()
	}
	for _, o := range a.Objects {
		g.Objects = append(g.Objects, o.object())
	}
	for _, r := range a.Relations {
		g.Relations = append(g.Relations, scenegraph.Relation{
			Subject: r.Subject, Type: scenegraph.RelationType(r.Type), Target: value(r.Target), Second: value(r.Second),
			Part: strings.ToLower(value(r.Part)), Distance: r.Distance, Within: r.Within, Angle: value(r.Angle), Frame: value(r.Frame),
		})
	}
	return g
}

func (s site) site() *scenegraph.Site {
	out := &scenegraph.Site{Type: strings.ToLower(s.Type), Area: s.Area, Width: s.Width, Depth: s.Depth, Style: s.Style, Without: s.Without, Bare: s.Bare}
	for _, p := range s.Spaces {
		own := scenegraph.Space{ID: p.ID, Type: strings.ToLower(p.Type), Area: p.Area, Off: p.Off, WallColor: p.WallColor}
		if p.Shape != rectangle {
			own.Shape = scenegraph.Shape(p.Shape)
		}
		if len(p.Open) > 0 { // Even an empty list would keep an open kitchen shut.
			own.Open = p.Open
		}
		out.Spaces = append(out.Spaces, own)
	}
	for _, f := range s.Features {
		out.Features = append(out.Features, scenegraph.Feature{ID: f.ID, Name: strings.ToLower(f.Name), Length: f.Length, Width: f.Width})
	}
	return out
}

func (o object) object() scenegraph.Object {
	out := scenegraph.Object{
		ID: o.ID, Name: strings.ToLower(strings.TrimSpace(o.Name)), Description: o.Description, Space: o.Space,
		Color: value(o.Color), Material: value(o.Material), Arrangement: value(o.Arrangement), Posture: value(o.Posture),
		Action: o.Action, Stance: o.Stance,
		Size: o.Size, Width: value(o.Width), Depth: value(o.Depth), Height: value(o.Height),
	}
	if out.Mass = o.Mass; len(o.Open) > 0 {
		out.Open = &scenegraph.Shares{}
	}
	for _, part := range o.Open {
		out.Opened()[cmp.Or(strings.ToLower(part.Part), scenegraph.OpenMain)] = part.Share
	}
	if o.Count != 1 {
		out.Count = o.Count
	}
	if rows := value(o.Rows); rows > 1 && o.Count >= rows {
		out.Arrangement, out.Rows, out.Columns = scenegraph.Grid, rows, (o.Count+rows-1)/rows
	}
	if out.Width == 0 && out.Depth == 0 && out.Height == 0 {
		out.Extent = o.Extent // an estimate, which must not compete with a stated size
	}
	return out
}

func value[T any](p *T) (v T) {
	if p != nil {
		v = *p
	}
	return v
}
