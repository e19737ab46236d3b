package furnish

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"setpiece/diagnostic"
	"setpiece/internal/knowledge/concept"
	"setpiece/scenegraph"
)

// Each file is the graph of one room. Its prompt lists the words that name that kind of room,
// and its objects go from the most needed to the least.
//
//go:embed rooms/*.json
var roomFiles embed.FS

var rooms = sync.OnceValue(func() []*scenegraph.Graph {
	entries, _ := roomFiles.ReadDir("rooms") // they are part of the program, and a test reads each
	graphs := make([]*scenegraph.Graph, len(entries))
	for i, entry := range entries {
		data, _ := roomFiles.ReadFile("rooms/" + entry.Name())
		var err error
		if graphs[i], err = scenegraph.Decode(data); err != nil {
			panic(fmt.Sprintf("furnish: %s: %v", entry.Name(), err))
		}
	}
	return graphs
})

// Fill returns a copy of g, which must have a room, with the built-in contents of its kind of room.
func Fill(g *scenegraph.Graph) (_ *scenegraph.Graph, warnings diagnostic.List) {
	contents := contentsFor(g.Room.Type)
	if contents == nil {
		contents = likest(g)
		if g.Room.Type != "" && g.Room.Type != "room" {
			warnings = append(warnings, diagnostic.New(diagnostic.UnknownPlace, "no contents are built in for a %q, so it is furnished as a %s", g.Room.Type, contents.Room.Type).
				At(g.Room.Type, diagnostic.Span{}).Try("name its objects, or configure a model"))
		}
	}
	return Merge(g, contents), warnings
}

// contentsFor returns the room that the last telling word of a type names, or nil.
func contentsFor(roomType string) *scenegraph.Graph {
	for _, word := range slices.Backward(strings.Fields(strings.ToLower(roomType))) {
		if i := slices.IndexFunc(rooms(), func(r *scenegraph.Graph) bool { return slices.Contains(strings.Fields(r.Prompt), word) }); i >= 0 {
			return rooms()[i]
		}
	}
	return nil
}

// likest returns the room whose main pieces g has most of, or else the living room.
func likest(g *scenegraph.Graph) *scenegraph.Graph {
	best, most := contentsFor("living"), 0.0
	for _, room := range rooms() {
		likeness := 0.0
		for i, o := range room.Objects {
			if counterpart(g.Objects, o) != "" {
				likeness += 1 / float64(i+1)
			}
		}
		if likeness > most {
			best, most = room, likeness
		}
	}
	return best
}

// counterpart returns the id of an object that does the job of o, or nothing.
func counterpart(objects []scenegraph.Object, o scenegraph.Object) string {
	c := concept.For(o.Name)
	for _, other := range objects {
		d := concept.For(other.Name)
		if strings.EqualFold(other.Name, o.Name) || c.Name != "" && (d.IsA(c) || c.IsA(d)) || d.Serves(c.Roles[:min(1, len(c.Roles))]...) {
			return other.ID
		}
	}
	return ""
}

// Merge returns a copy of g with those objects of contents that it has nothing like, and their
// relations. A room of a stated size takes only as many as it has the floor for.
func Merge(g, contents *scenegraph.Graph) *scenegraph.Graph {
	own := g.Objects
	g = g.Clone()
	if g.Ground == "" {
		g.Ground = contents.Ground
	}
	const floorEach = 1.25 // square metres
	places := scenegraph.MaxObjects
	if area := g.Room.Width * g.Room.Depth; area > 0 {
		places = int(area / floorEach)
	}
	standing := func(o scenegraph.Object) int {
		if h := concept.For(o.Name); h.Has(concept.Floor) && !h.Has(concept.Covering) && !h.Has(concept.Opening) && !h.Has(concept.DrawnUp) {
			return o.Copies()
		}
		return 0
	}
	for _, o := range own {
		places -= standing(o)
	}
	ids := map[string]string{} // in g, by the id in contents
	for _, o := range contents.Objects {
		if ids[o.ID] = counterpart(own, o); ids[o.ID] != "" || standing(o) > max(0, places) {
			continue
		}
		relations, ok := relationsOf(contents, o.ID, ids)
		if !ok {
			continue
		}
		id := o.ID
		for n := 2; g.Object(o.ID) != nil; n++ {
			o.ID = fmt.Sprintf("%s-%d", id, n)
		}
		for i := range relations {
			relations[i].Subject = o.ID
		}
		before := *g
		if g.Objects, g.Relations = append(g.Objects, o), append(g.Relations, relations...); g.Validate() != nil {
			*g = before
			continue
		}
		ids[id], places = o.ID, places-standing(o)
	}
	return g
}

// relationsOf returns the relations of one object of contents, with their targets renamed by ids.
// It reports false if the object would be on something that was left out.
func relationsOf(contents *scenegraph.Graph, id string, ids map[string]string) (relations []scenegraph.Relation, ok bool) {
	for _, r := range contents.Relations {
		if subject, _ := scenegraph.SplitCopy(r.Subject); subject != id {
			continue
		}
		if target := contents.Object(r.Target); target != nil {
			if r.Target = ids[target.ID]; r.Target == "" && (r.Type == scenegraph.On || r.Type == scenegraph.In) {
				return nil, false
			} else if r.Target == "" {
				continue
			}
		}
		if second := contents.Object(r.Second); second != nil {
			if r.Second = ids[second.ID]; r.Second == "" {
				continue
			}
		}
		relations = append(relations, r)
	}
	return relations, true
}
