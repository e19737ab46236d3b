package llmparse

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"setpiece/internal/ai/llm"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/scenegraph"
)

//go:embed furnish.txt
var furnishPrompt string

// A design is a place as a model may write it. It has no asset, so no reply can name a file.
type design struct {
	Reasoning string   `json:"reasoning"`
	Like      string   `json:"like"`
	Width     float64  `json:"width"`
	Depth     float64  `json:"depth"`
	Height    float64  `json:"height"`
	Look      string   `json:"look"`
	Stock     []string `json:"stock"`
	Has       []struct {
		Group   string         `json:"group"`
		Name    string         `json:"name"`
		Count   int            `json:"count"`
		Pattern string         `json:"pattern" jsonschema:"enum=wall,enum=run,enum=corner,enum=rows,enum=ring,enum=scatter,enum=ceiling,enum=none"`
		Wall    string         `json:"wall" jsonschema:"enum=back,enum=left,enum=right,enum=front,enum=any"`
		Is      []relationType `json:"is"`
		Of      string         `json:"of"`
	} `json:"has"`
}

// Place has a model compose a place that is not known, from the groups that are, for the room of g.
func Place(ctx context.Context, client *llm.Client, g *scenegraph.Graph) (*place.Place, error) {
	shown := struct {
		Type        string   `json:"type"`
		Description string   `json:"description"`
		Things      []string `json:"things"`
	}{g.Room.Type, g.Prompt, []string{}}
	for _, o := range g.Objects {
		shown.Things = append(shown.Things, o.Name)
	}
	room, err := json.Marshal(shown)
	if err != nil {
		return nil, err
	}
	reply, err := llm.Ask(ctx, client, llm.Prompt(furnishPrompt+catalogue(), "Room: "+string(room)), func(d *design) error {
		_, err := d.place(g.Room.Type)
		return err
	})
	if err != nil {
		return nil, err
	}
	return reply.place(g.Room.Type)
}

// catalogue lists what a design may be made of.
func catalogue() string {
	var places, things, groups []string
	for _, p := range place.All() {
		places = append(places, p.Name)
	}
	for _, c := range concept.All() {
		if c.Extent() > 0 && c.Extent() < largestIndoors && !c.Plain {
			things = append(things, c.Name)
		}
	}
	for name, g := range knowledge.Sorted(place.Groups()) {
		groups = append(groups, name+": "+g.About)
	}
	return fmt.Sprintf("\nPlaces: %s.\n\nLooks: %s.\n\nGroups:\n%s\n\nThings: %s.\n",
		strings.Join(places, ", "), strings.Join(slices.Sorted(maps.Keys(place.Looks())), ", "), strings.Join(groups, "\n"), strings.Join(things, ", "))
}

// largestIndoors is the length, in metres, of the largest thing that is offered for a room.
const largestIndoors = 8

func (d *design) place(name string) (*place.Place, error) {
	if len(d.Has) == 0 {
		return nil, errors.New("has: the list is empty; furnish the room")
	}
	p := &place.Place{Name: name, Is: cmp.Or(d.Like, place.Anywhere().Name), Width: d.Width, Depth: d.Depth, Height: d.Height, Looks: []string{d.Look}}
	if p.Is == place.Anywhere().Name { // a darkroom has no window
		p.Without = []string{"windows", "picture", "plant"}
	}
	if len(d.Stock) > 0 {
		p.Stock = d.Stock
	}
	for _, h := range d.Has {
		e := place.Entry{Count: max(1, h.Count), Of: h.Of}
		if h.Name != "" {
			e.Name = h.Name
		}
		if h.Group != "" {
			e.Group = h.Group
		}
		if len(h.Is) > 0 {
			e.Is = words(h.Is)
		}
		if h.Pattern != "none" {
			e.Pattern = scenegraph.Pattern(h.Pattern)
		}
		if h.Wall != "any" { // and then any other
			e.Walls = []scenegraph.Side{scenegraph.Side(h.Wall)}
			e.Walls = append(e.Walls, list.Keep(scenegraph.Sides(), func(s scenegraph.Side) bool { return s != e.Walls[0] })...)
		}
		p.Has = append(p.Has, e)
	}
	return p, place.Complete(p)
}
