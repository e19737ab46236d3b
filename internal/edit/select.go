package edit

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/operation"
	"setpiece/scene"
	"setpiece/scenegraph"
)

func conceptOf(o *scene.Object) *concept.Concept { return concept.For(o.Name) }

// isScenery reports whether an id is that of the room, a wall, the ground or the ceiling.
func isScenery(id string) bool {
	place, _, _ := strings.Cut(id, "#")
	return slices.Contains([]string{scenegraph.TargetGround, scenegraph.TargetWall, scenegraph.TargetCeiling, scenegraph.TargetRoom}, place)
}

// all returns the copies that some selectors mean, each once.
func (e *Editor) all(things operation.Things) (copies []string, err error) {
	for _, s := range things {
		found, err := e.selected(s)
		if err != nil {
			return nil, err
		}
		copies = append(copies, without(found, copies)...)
	}
	return copies, nil
}

// selected returns the copies that a selector means, or an error if there are none.
func (e *Editor) selected(s operation.Selector) ([]string, error) {
	start, err := e.candidates(s)
	if err == nil && s.Name != "" && e.isRegion(start[0]) {
		return e.whichRegions(start, s)
	}
	if err != nil || slices.ContainsFunc(start, func(id string) bool { return e.Scene.Object(id) == nil }) {
		return start, err // Scenery, and what is being added, cannot be told apart further.
	}
	said := strings.Join(slices.Concat(s.Qualities, []string{cmp.Or(s.Name, s.ID, "thing")}), " ")
	copies, err := e.narrow(start, s)
	several := s.All || s.Count > 0 || s.ID != "" || s.Last
	switch {
	case err != nil:
		return nil, err
	case len(copies) == 0:
		return nil, fault.Inputf("nothing fits: there is no such %.60s; the scene has %s", said, e.list(start))
	case s.Count > len(copies):
		return nil, fault.Inputf("it speaks of %d, and the scene has only %s", s.Count, e.list(copies))
	case s.Count > 0:
		return copies[len(copies)-s.Count:], nil
	case several || len(copies) == 1:
		return copies, nil
	}
	if likeliest := e.likeliest(copies, s.Name); len(likeliest) == 1 {
		return likeliest, nil
	}
	return nil, fault.Inputf("%.60q could be %s; name one by its id, or say left, right, front, back or all", said, e.list(copies))
}

// candidates returns the copies that a selector starts from.
func (e *Editor) candidates(s operation.Selector) ([]string, error) {
	var copies []string
	switch {
	case s.ID != "":
		if copies = e.byID(s.ID); len(copies) == 0 {
			return nil, e.unknown(s.ID)
		}
	case s.Last:
		if copies = only(e.Last, func(id string) bool { return isScenery(id) || e.isRegion(id) || e.Scene.Object(id) != nil }); len(copies) == 0 {
			return nil, fault.Inputf(`"it" refers to nothing yet; name the thing`)
		}
	case s.Name != "":
		// "The toilet" is a thing before it is a space, and "the pond" a feature before it is the start of a name.
		called := func(o scenegraph.Object) bool { return isCalled(o, concept.Words(s.Name)) }
		if copies = e.regionsNamed(s.Name); copies == nil || slices.ContainsFunc(e.Graph.Objects, called) {
			copies = e.named(s.Name)
		}
		if len(copies) == 0 {
			return nil, e.unknown(s.Name)
		}
	default:
		for i, o := range e.Scene.Objects {
			if !e.Graph.Indoors() || !conceptOf(&e.Scene.Objects[i]).Has(concept.Opening) {
				copies = append(copies, o.ID)
			}
		}
	}
	return copies, nil
}

// byID returns the copies that had an id at the start of the edit, or else those that have it now.
func (e *Editor) byID(id string) (copies []string) {
	if isScenery(id) || e.isRegion(id) {
		return []string{id}
	}
	if now, known := e.now[id]; known {
		return without([]string{now}, []string{""})
	}
	for n := 1; ; n++ {
		now, known := e.now[fmt.Sprintf("%s#%d", id, n)]
		if !known {
			break
		}
		copies = append(copies, now)
	}
	if o := e.Graph.Object(id); o != nil && copies == nil {
		if copies = e.Graph.CopyIDs(*o); id != o.ID {
			return among(copies, []string{id})
		}
	}
	return without(copies, []string{""})
}

// likeliest narrows namesakes to the one that a person would mean by the bare name, if one stands out.
func (e *Editor) likeliest(copies []string, name string) []string {
	asked := func(id string) bool {
		return slices.Contains(e.Touched, id) || slices.Contains(e.described(), e.Scene.Object(id).Object)
	}
	justSo := func(id string) bool { return key(e.Scene.Object(id).Name) == key(name) }
	if last := among(copies, e.Last); len(last) == 1 {
		return last
	}
	for _, test := range []func(id string) bool{asked, justSo} {
		if passed := only(copies, test); len(passed) > 0 {
			copies = passed
		}
	}
	return copies
}

// narrow returns those of some copies that a selector describes.
func (e *Editor) narrow(copies []string, s operation.Selector) ([]string, error) {
	for _, quality := range s.Qualities {
		copies = e.qualified(copies, lexicon.Lookup(strings.ToLower(quality)))
	}
	spared, err := e.all(s.Except)
	if err != nil {
		return nil, err
	}
	copies = without(copies, spared)
	for _, r := range s.Where {
		if copies, err = e.related(copies, r); err != nil {
			return nil, err
		}
	}
	for sign, things := range map[float64]operation.Things{-1: s.Nearest, 1: s.Farthest} {
		if targets, err := e.all(things); err != nil {
			return nil, err
		} else if len(targets) > 0 {
			copies = best(without(copies, targets), s.All, func(id string) float64 {
				return sign * plan.Of(e.Scene.Object(id).Bounds()).Gap(e.outline(e.nearest(id, targets), id))
			})
		}
	}
	if s.Most != "" {
		if copies, err = e.outermost(copies, s.Most, s.All || s.Count > 1); err != nil {
			return nil, err
		}
	}
	switch n := len(copies); {
	case s.Ordinal > n || n == 0:
		return nil, nil
	case s.Ordinal > 0:
		return copies[s.Ordinal-1 : min(n, s.Ordinal-1+max(1, s.Count))], nil
	case s.Ordinal < 0:
		return copies[max(0, n-max(1, s.Count)):], nil
	}
	return copies, nil
}

// qualified returns the copies that a word describes. One that describes none is passed over, as the
// model may show what the graph does not say, unless it is a colour and they have other colours.
func (e *Editor) qualified(copies []string, word lexicon.Word) []string {
	described := only(copies, func(id string) bool {
		o := e.Graph.Object(id)
		said := o.Color + " " + o.Material + " " + o.Name
		if o.Color == "" || !word.Is(lexicon.Color) { // The description may have an older colour.
			said += " " + o.Description
		}
		return strings.Contains(said, word.Text+" ") ||
			slices.ContainsFunc(concept.Words(said), func(w string) bool { return concept.Adjective(w) == concept.Adjective(word.Text) })
	})
	switch {
	case len(described) > 0:
		return described
	case word.Is(lexicon.Color):
		return only(copies, func(id string) bool { return e.Graph.Object(id).Color == "" })
	}
	return copies
}

// outermost returns the copy that is most to one side, with any that are level with it.
func (e *Editor) outermost(copies []string, most operation.Extreme, several bool) ([]string, error) {
	const perGrowth = 10 // makes a centimetre of level a thousandth of a size
	var middle r3.Vector
	for _, id := range copies {
		middle = middle.Add(e.Scene.Object(id).Position.Mul(1 / float64(len(copies))))
	}
	along := func(d r3.Vector) func(*scene.Object) float64 {
		return func(o *scene.Object) float64 { return o.Position.Dot(d) }
	}
	scores := map[operation.Extreme]func(*scene.Object) float64{
		operation.Left: along(r3.Vector{X: -1}), operation.Right: along(r3.Vector{X: 1}),
		operation.Front: along(r3.Vector{Y: -1}), operation.Back: along(r3.Vector{Y: 1}),
		operation.Bottom: along(r3.Vector{Z: -1}), operation.Top: along(r3.Vector{Z: 1}),
		operation.Middle:   func(o *scene.Object) float64 { return -o.Position.Distance(middle) },
		operation.Biggest:  func(o *scene.Object) float64 { return perGrowth * math.Log(sides(o).Norm()) },
		operation.Smallest: func(o *scene.Object) float64 { return -perGrowth * math.Log(sides(o).Norm()) },
	}
	if scores[most] == nil {
		return nil, fault.Inputf("most: no value %.60q; use one of %q", most, slices.Sorted(maps.Keys(scores)))
	}
	return best(copies, several, func(id string) float64 { return scores[most](e.Scene.Object(id)) }), nil
}

// best returns the copy with the highest score, in metres, and any that are level with it.
func best(copies []string, several bool, score func(id string) float64) []string {
	highest, level := math.Inf(-1), 0.01
	if several { // "The left chairs" need not stand in line.
		level = 0.2
	}
	for _, id := range copies {
		highest = max(highest, score(id))
	}
	return only(copies, func(id string) bool { return score(id) >= highest-level })
}

// related returns those of some copies that stand in a relation to any of its targets.
func (e *Editor) related(copies []string, r operation.Relation) (found []string, err error) {
	targets, err := e.all(r.Target)
	if err != nil {
		return nil, err
	}
	g := &scenegraph.Graph{Objects: e.Graph.Objects, Room: e.Graph.Room, Site: e.Graph.Site, Duplicate: e.Graph.Duplicate}
	for _, id := range without(copies, targets) {
		types := []scenegraph.RelationType{r.Type}
		if held := r.Type == "" || r.Type == scenegraph.On; held && e.Scene.Object(id).Fixed {
			types = []scenegraph.RelationType{scenegraph.MountedOn, scenegraph.HangingFrom, scenegraph.AttachedTo}
		} else if held || r.Type == scenegraph.In { // People say "in the bookcase" and "on the tray" alike.
			types = []scenegraph.RelationType{scenegraph.On, scenegraph.In}
		}
		if slices.Contains(targets, e.spaceOf(id)) {
			found = append(found, id)
		}
		for _, target := range only(targets, func(id string) bool { return e.Graph.Space(id) == nil }) {
			for _, t := range types {
				g.Relations = append(g.Relations, scenegraph.Relation{Subject: id, Type: t, Target: target, Part: r.Part})
			}
		}
	}
	for _, f := range measure.Check(g, e.Scene).Relations {
		if f.Met {
			found = append(found, f.Subject)
		}
	}
	return among(copies, found), nil
}

// list describes copies well enough to tell them apart.
func (e *Editor) list(copies []string) string {
	const most = 12
	var lines []string
	for _, id := range copies[:min(len(copies), most)] {
		o := e.Scene.Object(id)
		what, on := strings.TrimSpace(e.Graph.Object(id).Color+" "+o.Name), cmp.Or(strings.Join(o.RestingOn, " and "), "nothing")
		lines = append(lines, fmt.Sprintf("%s (%s on %s, at x %.2f, y %.2f)", id, what, on, o.Position.X, o.Position.Y))
	}
	if len(copies) > most {
		lines = append(lines, fmt.Sprintf("%d more", len(copies)-most))
	}
	return strings.Join(lines, " or ")
}
