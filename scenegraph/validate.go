package scenegraph

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"setpiece/internal/base/suggest"
	"setpiece/internal/knowledge/action"
)

// The limits of a graph.
const (
	MaxPrompt  = 20_000 // characters of description
	MaxObjects = 50_000 // counting every copy

	maxRelations = 10 * MaxObjects
	maxMetres    = 10_000 // past this, a file's single-precision vertices lose millimetres
	minMetres    = 0.0001
	maxProblems  = 50
)

// Validate returns an [*InvalidError] if g has a bad value, a reference to nothing, or
// relations that contradict each other. A valid graph may still ask for what does not fit.
func (g *Graph) Validate() error {
	v := validator{g: g, copies: make(map[string]int, len(g.Objects)), targets: slices.Clone(places)}
	if v.limits(); len(v.problems) > 0 {
		return invalid(v.problems...)
	}
	v.scene()
	v.site()
	for i, o := range g.Objects {
		v.object(fmt.Sprintf("objects[%d]", i), o)
	}
	for i, r := range g.Relations {
		if len(v.problems) < maxProblems {
			v.relation(fmt.Sprintf("relations[%d]", i), r)
		}
	}
	v.groups()
	v.light(g.Light)
	v.cameras()
	if len(v.problems) == 0 {
		v.contradictions()
	}
	return invalid(v.problems...)
}

type validator struct {
	g        *Graph
	copies   map[string]int // by id
	targets  []string       // that are no objects
	problems []Problem
}

func (v *validator) add(place, cause, remedy string) {
	v.problems = append(v.problems, Problem{place, cause, remedy})
}

func (v *validator) limits() {
	g := v.g
	if g.Version > Version {
		v.problems = append(v.problems, newerVersion(float64(g.Version)))
	}
	if n := utf8.RuneCountInString(g.Prompt); n > MaxPrompt {
		v.add("prompt", fmt.Sprintf("%d characters are past the limit of %d", n, MaxPrompt), "shorten it")
	}
	total := 0.0
	for _, o := range g.Objects {
		total += float64(o.Copies())
	}
	if g.Duplicate != "" {
		total *= 2
	}
	if total > MaxObjects {
		v.add("objects", fmt.Sprintf("%.0f objects are past the limit of %d", total, MaxObjects), "lower the counts or split the scene")
	}
	if len(g.Groups) > MaxObjects {
		v.add("groups", fmt.Sprintf("%d groups are past the limit of %d", len(g.Groups), MaxObjects), "split the scene")
	}
	if len(g.Relations) > maxRelations {
		v.add("relations", fmt.Sprintf("%d relations are past the limit of %d", len(g.Relations), maxRelations), "split the scene")
	}
}

func (v *validator) scene() {
	g := v.g
	if len(g.Objects) == 0 && g.Room == nil && g.Site == nil {
		v.add("objects", "there are no objects and no room", `add an object such as {"id": "chair", "name": "chair"}`)
	}
	oneOf(v, "duplicate", g.Duplicate, duplications)
	oneOf(v, "ground", g.Ground, Grounds())
	if g.Room != nil {
		if g.Duplicate != "" {
			v.add("duplicate", "a room cannot be duplicated", `remove "duplicate" or "room"`)
		}
		v.dimensions("room", g.Room.Width, g.Room.Depth, g.Room.Height)
		v.length("room.least_width", g.Room.LeastWidth)
		v.length("room.least_depth", g.Room.LeastDepth)
		v.area("room.area", g.Room.Area)
		if seats := g.Room.Seats; seats < 0 || seats > MaxObjects {
			v.add("room.seats", fmt.Sprintf("%d is out of range", seats), fmt.Sprintf("give a number of people up to %d", MaxObjects))
		}
	}
}

func (v *validator) object(place string, o Object) {
	switch {
	case strings.TrimSpace(o.ID) == "":
		v.add(place+".id", "missing", "give the object a unique id")
	case strings.Contains(o.ID, "#"):
		v.add(place+".id", fmt.Sprintf("%q holds #, which numbers copies", o.ID), `choose another id, and use "count" for copies`)
	case slices.Contains(places, o.ID):
		v.add(place+".id", fmt.Sprintf("%q is a target that needs no object", o.ID), "remove the object or choose another id")
	case v.copies[o.ID] > 0:
		v.add(place+".id", fmt.Sprintf("%q is used twice", o.ID), `choose another id, or use "count" for copies`)
	}
	v.copies[o.ID] = o.Copies()
	if strings.TrimSpace(o.Name) == "" {
		v.add(place+".name", "missing", `give a singular noun, such as "floor lamp"`)
	}
	if o.Count < 0 {
		v.add(place+".count", fmt.Sprintf("%d is negative", o.Count), "give 1 or more")
	}
	if min(o.Rows, o.Columns) < 0 {
		v.add(place, "its rows or columns are negative", "give 1 or more")
	}
	v.inSpace(place+".space", o.Space)
	oneOf(v, place+".size", o.Size, sizes)
	oneOf(v, place+".arrangement", o.Arrangement, Arrangements())
	oneOf(v, place+".posture", o.Posture, Postures())
	if o.Action+o.Stance != "" {
		oneOf(v, place+".action", o.Action, action.Names(false))
		oneOf(v, place+".stance", o.Stance, action.Names(true))
	}
	v.length(place+".extent", o.Extent)
	v.dimensions(place, o.Width, o.Depth, o.Height)
	v.matter(place, o)
	if o.Pose != nil {
		for i, x := range o.Pose.Position {
			if !(math.Abs(x) <= maxMetres) {
				v.add(fmt.Sprintf("%s.pose.position[%d]", place, i), fmt.Sprintf("%v is out of range", x), fmt.Sprintf("give metres within %d of the origin", maxMetres))
			}
		}
		v.angle(place+".pose.yaw", o.Pose.Yaw)
	}
}

func (v *validator) relation(place string, r Relation) {
	if r.Type == "" {
		v.add(place+".type", "missing", suggest.Remedy("missing", RelationTypes()))
	}
	oneOf(v, place+".type", r.Type, RelationTypes())
	oneOf(v, place+".frame", r.Frame, frames)
	v.reference(place+".subject", r.Subject, nil)
	if r.Target != "" || r.Type != Rotation {
		v.reference(place+".target", r.Target, v.targets)
	}
	comparesWalls := r.Target == TargetWall && (r.Part == "same" || r.Part == "opposite" || r.Part == "other")
	switch {
	case r.Second != "":
		v.reference(place+".second", r.Second, places)
	case comparesWalls:
		v.add(place+".second", "missing", fmt.Sprintf("name the object whose wall %q compares with", r.Part))
	case r.Type == Between && (v.copies[r.Target] == 1 || strings.Contains(r.Target, "#")):
		v.add(place+".second", "missing", `name the other end of "between", or give the target two copies`)
	}
	if v.length(place+".within", r.Within); r.Within > 0 && (r.Type != Near || r.Distance != nil) {
		v.add(place+".within", "it goes with near, and with no distance", "remove it, or the other")
	}
	if r.Distance != nil {
		v.length(place+".distance", *r.Distance)
	}
	v.angle(place+".angle", r.Angle)
	for _, other := range []string{r.Target, r.Second} {
		if s := v.canonical(r.Subject); other != "" && s == v.canonical(other) && v.copies[s] < 2 && r.Type != Rotation {
			v.add(place, fmt.Sprintf("%q is related to itself", r.Subject), "name another object, or give it several copies")
		}
	}
}

// reference checks that ref names an object, one of its copies, or one of also.
func (v *validator) reference(place, ref string, also []string) {
	id, number := SplitCopy(ref)
	switch n := v.copies[id]; {
	case ref == "":
		v.add(place, "missing", "give the id of an object")
	case slices.Contains(also, ref):
	case n == 0:
		var choices []string
		for _, o := range v.g.Objects {
			choices = append(choices, o.ID)
		}
		choices = append(choices, also...)
		remedy := suggest.Remedy(id, choices)
		if _, slip := suggest.Closest(id, choices); !slip {
			remedy = `add an object with that id to "objects", or ` + remedy
		}
		v.add(place, fmt.Sprintf("no object %.80q", id), remedy)
	case number > n:
		v.add(place, fmt.Sprintf("no copy %q, as the count of %q is %d", ref, id, n), "raise the count or name another copy")
	}
}

// canonical spells the only copy of a lone object as the object itself.
func (v *validator) canonical(ref string) string {
	if id, _ := SplitCopy(ref); v.copies[id] == 1 {
		return id
	}
	return ref
}

func (v *validator) dimensions(place string, width, depth, height float64) {
	v.length(place+".width", width)
	v.length(place+".depth", depth)
	v.length(place+".height", height)
}

func (v *validator) length(place string, metres float64) {
	if valid := metres == 0 || metres >= minMetres && metres <= maxMetres; !valid {
		v.add(place, fmt.Sprintf("%v is out of range", metres), fmt.Sprintf("give metres from %v to %d", minMetres, maxMetres))
	}
}

func (v *validator) area(place string, area float64) {
	if area != 0 && !(area >= 1 && area <= maxMetres*maxMetres) {
		v.add(place, fmt.Sprintf("%v is out of range", area), "give square metres, from 1 up")
	}
}

func (v *validator) angle(place string, degrees float64) {
	if math.IsNaN(degrees) || math.IsInf(degrees, 0) {
		v.add(place, fmt.Sprintf("%v is not an angle", degrees), "give degrees")
	}
}

func oneOf[S ~string](v *validator, place string, word S, choices []S) {
	if word != "" && !slices.Contains(choices, word) {
		v.add(place, fmt.Sprintf("unknown value %.60q", word), suggest.Remedy(string(word), choices))
	}
}
