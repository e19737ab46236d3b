package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"setpiece/internal/format/gltfio"
	"setpiece/internal/knowledge/concept"
	"setpiece/scenegraph"
)

// filler are words of a node's name that say which one it is, and not what.
var filler = []string{"left", "right", "back", "front", "north", "south", "east", "west", "l", "r", "n", "s", "e", "w", "a", "b", "c", "d", "sm", "geo", "mesh", "copy", "room"}

// noun returns what a node is called in a sentence.
func noun(n gltfio.Node) string {
	all := concept.Words(cmp.Or(n.Object, n.Name))
	if telling := slices.DeleteFunc(slices.Clone(all), func(w string) bool { return slices.Contains(filler, w) }); len(telling) > 0 {
		all = telling
	}
	return cmp.Or(strings.Join(all, " "), "object")
}

// anonymous reports whether a noun is only what a modelling program calls any new shape.
func anonymous(noun string) bool {
	return slices.Contains([]string{"object", "cube", "plane", "box", "node", "mesh", "grid"}, noun)
}

// identify gives each node its own name for an id, changed only where a graph could not hold it.
// Names such as lamp#1 and lamp#2 stay when they number a whole set of copies.
func identify(nodes []gltfio.Node) []string {
	ids := make([]string, len(nodes))
	for i, n := range nodes {
		ids[i] = cmp.Or(strings.TrimSpace(n.Name), strings.TrimSpace(n.ID), "object")
	}
	// asked counts how often each id was wanted, in lower case.
	asked := map[string]int{scenegraph.TargetGround: 1, scenegraph.TargetWall: 1, scenegraph.TargetCeiling: 1, scenegraph.TargetRoom: 1}
	kept := map[string]bool{}
	for _, object := range wholeSets(ids) {
		if key := strings.ToLower(object); asked[key] == 0 {
			asked[key], kept[object] = 1, true
		}
	}
	for i, id := range ids {
		if object, _ := scenegraph.SplitCopy(id); kept[object] {
			continue
		}
		id = strings.ReplaceAll(id, "#", "-")
		key := strings.ToLower(id)
		for ids[i] = id; asked[strings.ToLower(ids[i])] > 0; {
			asked[key]++
			ids[i] = fmt.Sprintf("%s-%d", id, asked[key])
		}
		asked[strings.ToLower(ids[i])] = 1
	}
	return ids
}

// wholeSets returns, sorted, the objects whose copies are numbered from 1 with no gap and no repeat.
func wholeSets(ids []string) (objects []string) {
	copies := map[string][]string{}
	for _, id := range ids {
		object, _ := scenegraph.SplitCopy(id)
		copies[object] = append(copies[object], id)
	}
	for object, have := range copies {
		want := make([]string, len(have))
		for i := range want {
			want[i] = fmt.Sprintf("%s#%d", object, i+1)
		}
		slices.Sort(have)
		slices.Sort(want)
		if len(have) > 1 && object != "" && slices.Equal(have, want) {
			objects = append(objects, object)
		}
	}
	slices.Sort(objects)
	return objects
}
