package measure

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/golang/geo/r3"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/site"
	"setpiece/physics"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// Check measures a scene, whose objects must have their meshes, against its graph. It trusts
// only poses, scales and what is fixed, so a scene that was edited by hand is judged as it stands.
func Check(g *scenegraph.Graph, s *scene.Scene) *Report {
	w, items, footings := Load(s)
	report := &Report{Objects: len(items), Faults: w.faults(items, footings), Relations: []Finding{}, Facts: []Fact{}}
	byID := make(map[string]*Item, len(items))
	for _, it := range items {
		byID[it.ID] = it
		report.Facts = append(report.Facts, w.fact(it))
	}
	for _, o := range g.Objects {
		for _, id := range g.CopyIDs(o) {
			if byID[id] == nil && !o.Optional {
				report.Faults = append(report.Faults, Fault{Kind: Missing, ID: id, Degree: 1, Words: id + " is in the graph but not in the scene"})
			}
		}
	}
	links := Links(g, w.Site.Indoors(), byID)
	for _, l := range links {
		report.Relations = append(report.Relations, w.finding(l))
	}
	for i, parent := range parents(items, links) {
		report.Facts[i].Parent = parent
	}
	if w.Site.Indoors() {
		report.Room = w.Survey(items)
	}
	return report
}

// Load returns the world of a scene, with an item and its footing for each object, in order.
func Load(s *scene.Scene) (*World, []*Item, []Footing) {
	w := NewWorld(site.OfScene(s))
	items, footings := make([]*Item, len(s.Objects)), make([]Footing, len(s.Objects))
	for i, o := range s.Objects {
		items[i] = w.NewItem(o.ID, o.Name, FormOf(&o))
		items[i].Fixed = o.Fixed
		items[i].Pose(o.Pose)
		w.Add(items[i], nil)
	}
	var workers sync.WaitGroup
	for first, step := 0, runtime.GOMAXPROCS(0); first < min(step, len(items)); first++ {
		workers.Go(func() {
			for i := first; i < len(items); i += step {
				footings[i] = w.Footing(items[i])
			}
		})
	}
	workers.Wait()
	for i, it := range items {
		if !it.Fixed {
			it.RestOn(footings[i].On...)
		}
	}
	return w, items, footings
}

// FormOf returns the form of an object of a scene, with its weights.
func FormOf(o *scene.Object) *form.Form {
	return form.Of(o.Mesh, o.Scale).As(concept.For(o.Name), o.Matter)
}

// degree grows from 0.5 toward 1 with the size of a miss, compared with the size of the item.
func degree(miss float64, it *Item) float64 {
	return 1 - 0.5*math.Exp(-miss/(it.Box.Extent()+physics.Slop))
}

func (w *World) faults(items []*Item, footings []Footing) []Fault {
	held := held(items, footings)
	faults := []Fault{}
	var loose []*Item
	footingOf := map[*Item]Footing{}
	add := func(kind Kind, it, other *Item, degree float64, format string, args ...any) {
		f := Fault{Kind: kind, ID: it.ID, Degree: degree, Words: it.ID + " " + fmt.Sprintf(format, args...)}
		if other != nil {
			f.Other = other.ID
		}
		faults = append(faults, f)
	}
	for i, it := range items {
		f, out := footings[i], w.Outside(it)
		for _, other := range f.Cuts {
			// The smaller of two takes the blame, and what leaves the room is told so once.
			if other.Wall == "" && lighter(it, other) || other.Wall != "" && out <= physics.Slop && !it.Has(concept.Opening) {
				add(Collision, it, other, 1, "collides with %s", other.ID)
			}
		}
		switch {
		case f.Inside != nil:
			add(Buried, it, f.Inside, 1, "is buried in %s", f.Inside.ID)
		case out > physics.Slop && out == -it.Clearance():
			add(OutOfBounds, it, nil, degree(out, it), "is %s below the ground", metres(out))
		case out > physics.Slop:
			add(OutOfBounds, it, nil, degree(out, it), "reaches %s out of the room", metres(out))
		case it.Fixed || len(f.Cuts) > 0:
		case !held[it] && len(it.On) > 0:
			add(Floating, it, it.On[0], 0.5, "rests on %s, which floats", it.On[0].ID)
		case !held[it]:
			fall := w.Fall(it)
			add(Floating, it, nil, degree(fall, it), "floats %s above what is under it", metres(fall))
		default:
			loose, footingOf[it] = append(loose, it), f
		}
	}
	for _, it := range givingWay(loose, footingOf) {
		if f := footingOf[it]; f.Stable(it) && len(it.Riders) > 0 {
			add(Tipping, it, it.Riders[0], 0.75, "would tip or slide under the weight of %s", it.Riders[0].ID)
		} else {
			add(Tipping, it, nil, 0.75, "would tip or slide")
		}
	}
	return faults
}

// held returns the items that the ground or something fixed carries. What is sunk in another
// counts too, since it has a fault of its own.
func held(items []*Item, footings []Footing) map[*Item]bool {
	held := map[*Item]bool{}
	var stack []*Item
	for i, it := range items {
		if it.Fixed || it.Grounded() || len(footings[i].Cuts) > 0 {
			held[it], stack = true, append(stack, it)
		}
	}
	for i := 0; i < len(stack); i++ {
		for _, rider := range stack[i].Riders {
			if !held[rider] {
				held[rider], stack = true, append(stack, rider)
			}
		}
	}
	return held
}

func lighter(a, b *Item) bool {
	if x, y := a.Form.Box.Size().Norm(), b.Form.Box.Size().Norm(); x != y {
		return x < y
	}
	return a.index > b.index
}

// Fall returns how far a posed item can go straight down.
func (w *World) Fall(it *Item) float64 {
	fall, shaft := it.Clearance(), it.Box
	shaft.Min.Z -= fall
	below := w.Near(shaft, it)
	slices.Reverse(below) // what was placed last is likely highest, and shortens the other sweeps
	for _, other := range below {
		if it.Box.Min.Z-fall <= other.Box.Max.Z {
			fall, _ = physics.Sweep(it.Body, other.Body, r3.Vector{Z: -1}, fall)
		}
	}
	return fall
}

func (w *World) finding(l *Link) Finding {
	miss, target := w.Judge(l)
	f := Finding{Relation: *l.Relation, Index: l.Index, Subject: l.Subject.ID, Target: l.Place, Met: miss.Met()}
	if target != nil {
		f.Target = target.ID
	}
	f.Words = miss.String()
	if f.Met {
		f.Words = w.figure(l, target)
	} else {
		f.Degree = degree(miss.By, l.Subject)
	}
	return f
}

// parents returns, for each item, the id of the one that it would move with: what it is fastened to,
// or else the highest of those that bear it. What stands on the ground or a covering has none.
func parents(items []*Item, links []*Link) []string {
	parent := map[*Item]*Item{}
	adopt := func(child, by *Item) {
		for above := by; above != nil; above = parent[above] {
			if above == child { // things that prop each other up
				return
			}
		}
		parent[child] = by
	}
	for _, it := range items {
		if !it.Floored() && len(it.On) > 0 {
			adopt(it, slices.MaxFunc(it.On, func(a, b *Item) int { return cmp.Compare(a.Box.Min.Z, b.Box.Min.Z) }))
		}
		if seat := slices.IndexFunc(it.On, it.sitsOn); seat >= 0 {
			adopt(it, it.On[seat])
		}
	}
	for _, l := range links {
		sits := l.Entry.Is(relation.Riding) && l.Subject.Has(concept.Person) && slices.Contains(l.Subject.On, l.Target) && !l.Target.Covers()
		if sits || l.Entry.Is(relation.Fastening) && l.Subject.Fixed && l.Target != nil {
			adopt(l.Subject, l.Target)
		}
	}
	ids := make([]string, len(items))
	for i, it := range items {
		if by := parent[it]; by != nil {
			ids[i] = by.ID
		}
	}
	return ids
}
