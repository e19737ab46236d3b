package importer

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"setpiece/internal/gltfio"
)

// words splits a name such as "FloorLamp_02.001" into "floor" and "lamp".
func words(name string) []string {
	var spaced strings.Builder
	last := ' '
	for _, r := range name {
		if unicode.IsLower(last) && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		last = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}

// filler are words of a node's name that say which one it is, and not what.
var filler = []string{"left", "right", "back", "front", "north", "south", "east", "west", "l", "r", "n", "s", "e", "w", "a", "b", "c", "d", "sm", "geo", "mesh", "copy", "room"}

// noun returns what a node is called in a sentence.
func noun(n gltfio.Node) string {
	all := words(cmp.Or(n.Object, n.Name))
	if telling := slices.DeleteFunc(slices.Clone(all), func(w string) bool { return slices.Contains(filler, w) }); len(telling) > 0 {
		all = telling
	}
	return cmp.Or(strings.Join(all, " "), "object")
}

// anonymous reports whether a noun is only what a modelling program calls any new shape.
func anonymous(noun string) bool {
	return slices.Contains([]string{"object", "cube", "plane", "box", "node", "mesh", "grid"}, noun)
}
