// Package habits knows how people use everyday things: what stands on the floor or against a
// wall, what faces what, and where on a thing its named parts are. The knowledge is in
// things.txt and parts.txt.
package habits

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Habit is what is usual for one kind of thing. things.txt explains each field.
type Habit struct {
	Kinds []string

	Floor, Wall, Corner, Middle, Mounted, Ceiling  bool
	Covering, Carrier, Profile, Sideways, Shelved  bool
	Height                                         float64
	Use, Worn, Spot                                string
	On, Faces, Beside, Before, Flanks, Under, Over []string
}

// Is reports whether the thing is of any of the given kinds.
func (h *Habit) Is(kinds ...string) bool {
	return slices.ContainsFunc(kinds, func(kind string) bool { return slices.Contains(h.Kinds, kind) })
}

// Fills reports whether the thing, in a room, fills an opening in a wall.
func (h *Habit) Fills() bool { return h.Is("door", "window") }

// Of returns the habit of the longest known ending of a name, so an "oak dining chair" is a
// dining chair. An unknown thing has an empty habit. The result must not be changed.
func Of(name string) *Habit {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == ' ' || r == '-' || r == '_' })
	for i := range words {
		ending := strings.Join(words[i:], " ")
		for _, singular := range []string{ending, strings.TrimSuffix(ending, "s"), strings.TrimSuffix(ending, "es")} {
			if h, ok := things()[singular]; ok {
				return h
			}
		}
	}
	return &Habit{}
}

//go:embed things.txt
var thingsText string

var things = sync.OnceValue(func() map[string]*Habit {
	all := map[string]*Habit{}
	for names, fields := range entries(thingsText) {
		for _, name := range names {
			h := &Habit{Kinds: []string{name}}
			for _, field := range fields {
				h.set(field)
			}
			all[name] = h
		}
	}
	return all
})

// set panics on a field that it does not know, as the data is part of the program.
func (h *Habit) set(field string) {
	key, value, _ := strings.Cut(field, "=")
	list := strings.Split(strings.ReplaceAll(value, "_", " "), "|")
	flags := map[string]*bool{
		"floor": &h.Floor, "wall": &h.Wall, "corner": &h.Corner, "middle": &h.Middle, "mounted": &h.Mounted,
		"ceiling": &h.Ceiling, "covering": &h.Covering, "carrier": &h.Carrier, "profile": &h.Profile,
		"sideways": &h.Sideways, "shelved": &h.Shelved,
	}
	lists := map[string]*[]string{
		"is": &h.Kinds, "on": &h.On, "faces": &h.Faces, "beside": &h.Beside, "before": &h.Before,
		"flanks": &h.Flanks, "under": &h.Under, "over": &h.Over,
	}
	switch {
	case flags[key] != nil:
		*flags[key] = true
	case lists[key] != nil:
		*lists[key] = append(*lists[key], list...)
	case key == "height":
		h.Height = number(value)
	case key == "use":
		h.Use = value
	case key == "spot":
		h.Spot = strings.Join(list, " ")
	case key == "worn":
		h.Worn = value
	default:
		panic(fmt.Sprintf("habits: unknown field %q", field))
	}
}

func number(text string) float64 {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		panic("habits: " + err.Error())
	}
	return x
}

// entries yields the names and fields of each line of the form "name, name: field field".
func entries(text string) func(yield func(names, fields []string) bool) {
	return func(yield func(names, fields []string) bool) {
		for line := range strings.Lines(text) {
			names, fields, ok := strings.Cut(line, ":")
			if ok && !strings.HasPrefix(line, "#") && !yield(strings.Split(names, ", "), strings.Fields(fields)) {
				return
			}
		}
	}
}
