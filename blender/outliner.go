package blender

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"setpiece/internal/knowledge/concept"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A wireThing says where an object goes in the outliner of the saved scene.
type wireThing struct {
	ID         string   `json:"id"`
	Name       string   `json:"name"`
	Parent     string   `json:"parent"`
	Collection []string `json:"collection"`
}

// outliner puts each thing in a collection for its space, and within that for its group. What is carried goes with its carrier.
func outliner(g *scenegraph.Graph, s *scene.Scene) []wireThing {
	title := func(id string) string {
		runes := []rune(strings.NewReplacer("-", " ", "_", " ").Replace(id))
		return string(unicode.ToUpper(runes[0])) + string(runes[1:])
	}
	asked, parents := map[string]scenegraph.Object{}, map[string]*scene.Object{}
	for _, o := range cmp.Or(g, &scenegraph.Graph{}).Objects {
		asked[o.ID] = o
	}
	for i, o := range s.Objects {
		parents[o.ID] = &s.Objects[i]
	}
	things := []wireThing{}
	for _, o := range s.Objects {
		base := &o
		for n := 0; parents[base.Parent] != nil && !concept.For(parents[base.Parent].Name).Has(concept.Covering) && n < len(parents); n++ {
			base = parents[base.Parent]
		}
		path := []string{title(cmp.Or(asked[base.Object].Space, cmp.Or(s.Room, &scene.Room{}).Type, "things"))}
		if group := asked[base.Object].Group; group != "" {
			path = append(path, title(group))
		}
		if things = append(things, wireThing{o.ID, o.Name, "", path}); base != &o {
			things[len(things)-1].Parent = o.Parent
		}
	}
	for _, room := range s.Rooms() {
		for _, wall := range room.Shell() {
			path := slices.DeleteFunc([]string{room.Space, "walls"}, func(name string) bool { return name == "" })
			for i := range path {
				path[i] = title(path[i])
			}
			things = append(things, wireThing{wall.ID, "wall", "", path})
		}
	}
	return things
}
