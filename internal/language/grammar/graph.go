package grammar

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

func (w *world) graph() *scenegraph.Graph {
	g := &scenegraph.Graph{Version: scenegraph.Version, Room: w.room, Ground: w.ground, Duplicate: w.duplicate}
	if w.duplicate != "" && (w.room != nil || w.land != nil) {
		g.Duplicate = ""
		w.leave(reason{code: diagnostic.NotSupported, text: "asks for a copy of a room or a site, which is made once", remedy: "give the number of each thing instead"}, w.duplicateAt)
	}
	taken := map[string]int{scenegraph.TargetGround: 1, scenegraph.TargetWall: 1, scenegraph.TargetCeiling: 1, scenegraph.TargetRoom: 1}
	freeID := func(name string) (id string) {
		base := strings.NewReplacer(" ", "-", "'", "").Replace(name)
		for id = base; taken[id] > 0; id = base + "-" + strconv.Itoa(taken[base]) {
			taken[base]++
		}
		taken[id]++
		return id
	}
	switch g.Site = w.floorSite(freeID); {
	case g.Site != nil:
		g.Room = nil
	case w.land != nil && w.room != nil && !slices.ContainsFunc(w.things, (*thing).lies): // A plant nursery with a ceiling is a room.
		w.room.Type = cmp.Or(w.room.Type, w.land.Type, anyRoom)
	case w.land != nil:
		g.Site = &w.land.Site
	case w.room != nil:
		w.room.Type = cmp.Or(w.room.Type, anyRoom)
	}
	for _, t := range w.things {
		if t.lies() {
			g.Site.Features = append(g.Site.Features, t.asFeatures(freeID)...)
			continue
		}
		w.untie(t)
		t.id = freeID(t.name)
		g.Objects = append(g.Objects, t.object(w.room != nil || w.land != nil))
	}
	type claim struct {
		subject, target string
		kind            scenegraph.RelationType
	}
	made := map[claim]int{}
	for _, f := range w.facts {
		if f.kind == "" {
			continue
		}
		r := f.relation()
		c := claim{r.Subject, r.Target, r.Type}
		if ring := (claim{r.Subject, r.Target, scenegraph.Around}); r.Type == scenegraph.Near {
			if _, ok := made[ring]; ok { // Being near only says more of how they stand around.
				c = ring
			}
		}
		if i, ok := made[c]; ok && r.Type != scenegraph.Rotation {
			if first := &g.Relations[i]; first.Part == "" && first.Second == "" && (first.Type == r.Type || r.Part != bothSides) {
				first.Part, first.Second = r.Part, r.Second
			}
			continue
		}
		made[c], g.Relations = len(g.Relations), append(g.Relations, r)
		w.stated = append(w.stated, cmp.Or(f.span, f.subject.span))
	}
	return g
}

func (t *thing) object(furnished bool) scenegraph.Object {
	o := scenegraph.Object{ID: t.id, Name: t.name, Color: t.Color, Material: t.Material, Posture: scenegraph.Posture(t.Posture), Size: t.size(), Extent: t.extent, Open: t.shares(), Mass: t.mass()}
	o.Action, o.Stance = nameOf(t.action), nameOf(t.stance)
	if text := strings.Join(slices.Concat(t.words, t.details), " "); text != t.name {
		o.Description = text
	}
	if len(t.spaces) > 0 {
		o.Space = t.spaces[0].id
	}
	if t.count > 1 {
		o.Count, o.Arrangement, o.Some = t.count, scenegraph.Arrangement(t.Arrangement), t.vague && furnished
		if rows, columns := t.grid(); rows > 1 {
			o.Arrangement, o.Rows, o.Columns = scenegraph.Grid, rows, columns
		}
	}
	for _, m := range t.Measures {
		size := sizeOf(m)
		o.Extent, o.Width = cmp.Or(size.Extent, o.Extent), cmp.Or(size.Width, o.Width)
		o.Depth, o.Height = cmp.Or(size.Depth, o.Depth), cmp.Or(size.Height, o.Height)
	}
	if o.Extent > 0 && o.Width+o.Depth+o.Height > 0 { // Beside other sides, "long" is one more side.
		if o.Width > 0 {
			o.Depth = cmp.Or(o.Depth, o.Width)
		}
		o.Width, o.Extent = o.Extent, 0
	}
	if t.is(lexicon.Picture, lexicon.Opening) && o.Height == 0 { // The second side of what hangs flat is its height.
		o.Depth, o.Height = 0, o.Depth
	}
	return o
}

// size returns the class of a thing: by its noun, or for an unknown noun by its adjectives.
func (t *thing) size() scenegraph.Size {
	switch {
	case t.Toy && t.is(lexicon.Large):
		return scenegraph.Small
	case t.is(lexicon.Large) && !t.is(lexicon.Being, lexicon.Upright), t.is(lexicon.Room):
		return scenegraph.Large
	case !t.small():
		return scenegraph.Medium
	case !t.head.Known():
		return scenegraph.Size(t.Size)
	case t.is(lexicon.Picture):
		return ""
	}
	return scenegraph.Small
}

// sizeOf returns a measurement in the size fields of an object.
func sizeOf(m syntax.Measure) (o scenegraph.Object) {
	switch {
	case len(m.Metres) == 0:
	case len(m.Metres) > 1:
		sides := append(slices.Clip(m.Metres), 0)
		o.Width, o.Depth, o.Height = sides[0], sides[1], sides[2]
	case m.Axis == "width":
		o.Width = m.Metres[0]
	case m.Axis == "depth":
		o.Depth = m.Metres[0]
	case m.Axis == "height":
		o.Height = m.Metres[0]
	default:
		o.Extent = m.Metres[0]
	}
	return o
}

func (f fact) relation() scenegraph.Relation {
	r := scenegraph.Relation{
		Subject: f.subject.spelt(), Type: f.kind, Target: cmp.Or(f.target.spelt(), f.place), Second: f.second.spelt(),
		Part: f.part, Distance: f.distance, Angle: f.angle,
	}
	if f.atMost && f.distance != nil && f.kind == scenegraph.Near {
		r.Distance, r.Within = nil, *f.distance
	}
	if r.Part == "side" {
		r.Part = ""
	}
	if f.target.copy == 1 && !f.target.lies() && f.target.singled == 1 && f.subject.copies() == 1 && f.subject.thing != f.target.thing {
		r.Target = f.target.id // "One nightstand" is any of them.
	}
	if t := f.target; f.kind == scenegraph.On && t.thing != nil && t.copy == 0 && t.Arrangement == string(scenegraph.Stack) && t.thing != f.subject.thing {
		r.Target = ref{t.thing, t.count}.spelt() // the top of the stack
	}
	return r
}

// spelt returns r as a graph refers to it.
func (r ref) spelt() string {
	switch {
	case r.thing == nil:
		return ""
	case r.lies():
		return r.copyIDs[min(max(1, r.copy), len(r.copyIDs))-1]
	case r.copy == 0 || r.count == 1:
		return r.id
	}
	return r.id + "#" + strconv.Itoa(min(r.copy, r.count))
}

// reconcile drops, as a contradiction, each relation that keeps g from being valid. Other faults, such
// as too many objects, are the caller's to mend.
func (w *world) reconcile(g *scenegraph.Graph) error {
	const mostRounds = 200 // A round finds only one circle.
	for round := 0; ; round++ {
		err := g.Validate()
		invalid, ok := errors.AsType[*scenegraph.InvalidError](err)
		if !ok || round == mostRounds {
			return err
		}
		for _, p := range invalid.Problems {
			var i int
			if _, notRelation := fmt.Sscanf(p.Place, "relations[%d]", &i); notRelation != nil {
				return fmt.Errorf("description: %w", err)
			}
			if g.Relations[i].Type != "" {
				w.leave(reason{code: diagnostic.Contradiction, text: "was left out, as " + p.Cause, remedy: "keep only one of the statements"}, w.stated[i])
			}
			g.Relations[i].Type = ""
		}
		for i, r := range slices.Backward(g.Relations) {
			if r.Type == "" {
				g.Relations, w.stated = slices.Delete(g.Relations, i, i+1), slices.Delete(w.stated, i, i+1)
			}
		}
	}
}
