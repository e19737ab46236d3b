package scenegraph

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// The keys of an object's Open that suit any thing.
const (
	OpenMain = "main" // what one opens to open the thing: its doors, its lid or its top drawer
	OpenAll  = "all"
)

// Shares say how far some doors, drawers or lids are open, from 0 to 1, by their names.
type Shares map[string]float64

// Opened returns o.Open, which may be empty.
func (o Object) Opened() Shares {
	if o.Open == nil {
		return nil
	}
	return *o.Open
}

// Matter is what a graph says of how an object weighs and grips. Zero leaves a value to its kind and its material.
type Matter struct {
	Material       string
	Mass, Friction float64
	CenterOfMass   *[3]float64
}

// Matter returns those fields of o.
func (o Object) Matter() Matter { return Matter{o.Material, o.Mass, o.Friction, o.CenterOfMass} }

func (v *validator) matter(place string, o Object) {
	const heaviest, roughest, mostJoints = 1e9, 10, 256
	if !(o.Mass >= 0 && o.Mass <= heaviest) {
		v.add(place+".mass", fmt.Sprintf("%v is out of range", o.Mass), "give kilograms, above 0")
	}
	if !(o.Friction >= 0 && o.Friction <= roughest) {
		v.add(place+".friction", fmt.Sprintf("%v is out of range", o.Friction), "give a coefficient above 0, such as 0.6")
	}
	if c := o.CenterOfMass; c != nil && !(math.Abs(c[0])+math.Abs(c[1])+math.Abs(c[2]) <= maxMetres) {
		v.add(place+".center_of_mass", fmt.Sprintf("%v is out of range", *c), "give metres from the object's bottom centre")
	}
	if len(o.Opened()) > mostJoints {
		v.add(place+".open", fmt.Sprintf("%d parts are past the limit of %d", len(o.Opened()), mostJoints), `use "all"`)
		return
	}
	for _, part := range slices.Sorted(maps.Keys(o.Opened())) {
		if share := o.Opened()[part]; strings.TrimSpace(part) == "" {
			v.add(place+".open", "a part has no name", `give one such as "top drawer", or "main"`)
		} else if !(share >= 0 && share <= 1) {
			v.add(place+".open", fmt.Sprintf("%v is out of range for %.40q", share, part), "give from 0, for shut, to 1, for fully open")
		}
	}
}
