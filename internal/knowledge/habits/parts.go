package habits

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// A Part is where on a thing a phrase such as "top shelf" or "foot" points. parts.txt explains
// each field.
type Part struct {
	Level string
	X, Y  float64
	Z     float64
	Sides string
	Shelf bool // whether only surfaces with something over them are meant
}

//go:embed parts.txt
var partsText string

var parts = sync.OnceValue(func() map[string][]string {
	all := map[string][]string{}
	for names, fields := range entries(partsText) {
		for _, name := range names {
			all[name] = fields
		}
	}
	return all
})

// Part reads a phrase as a place on this kind of thing. Each known word adds what it says, and
// earlier words win, so the "top" of "top shelf" decides the level.
func (h *Habit) Part(phrase string) Part {
	var p Part
	for _, word := range slices.Backward(strings.Fields(strings.ToLower(strings.ReplaceAll(phrase, "-", " ")))) {
		fields := parts()[word]
		if fields == nil {
			fields = parts()[strings.TrimSuffix(word, "s")]
		}
		for _, kind := range h.Kinds {
			if special, ok := parts()[word+" of "+kind]; ok {
				fields = special
			}
		}
		for _, field := range fields {
			p.set(field)
		}
	}
	return p
}

func (p *Part) set(field string) {
	switch key, value, _ := strings.Cut(field, "="); key {
	case "level":
		p.Level = value
	case "shelf":
		p.Shelf = true
	case "sides":
		p.Sides = value
	case "x":
		p.X = number(value)
	case "y":
		p.Y = number(value)
	case "z":
		p.Z = number(value)
	default:
		panic(fmt.Sprintf("habits: unknown field %q", field))
	}
}
