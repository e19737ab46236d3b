package layout

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/spatial/measure"
	"setpiece/layout/internal/stage"
	"setpiece/physics"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A set is a graph without its troupe. An actor whom no thing places is a block in it, and one who is
// settled is there as they were. An object with copies of several such sorts is parted into one for each.
type set struct {
	*troupe
	graph  *scenegraph.Graph
	models map[string]*assets.Model
	// ids has what each copy of a parted object is called in the set, which is empty for one that is not in it.
	ids map[string]string
}

// absent reports whether a copy has no part in the layout of the set.
func (tr *troupe) absent(id string) bool {
	a := tr.byCopy[id]
	return tr.cloths[id] != "" || a != nil && !a.settled && (a.ID != id || a.Bound() || a.Object.Optional)
}

func (tr *troupe) set() *set {
	s := &set{troupe: tr, graph: tr.g.Clone(), models: maps.Clone(tr.models), ids: map[string]string{}}
	objects := s.graph.Objects
	s.graph.Objects, s.graph.Relations = nil, nil
	for _, o := range objects {
		copies := tr.g.CopyIDs(o)[:o.Copies()]
		if !slices.ContainsFunc(copies, func(id string) bool { return tr.absent(id) || tr.byCopy[id] != nil && tr.From != nil }) {
			s.graph.Objects = append(s.graph.Objects, s.standIn(o, copies[0]))
			continue
		}
		for rank, id := range copies {
			if s.ids[id] = ""; !tr.absent(id) {
				one := o
				one.ID, one.Count, one.Arrangement, one.Group, one.At, one.Optional = o.ID+"~"+strconv.Itoa(rank+1), 0, "", "", nil, false
				s.ids[id], s.models[one.ID] = one.ID, tr.models[o.ID]
				s.graph.Objects = append(s.graph.Objects, s.standIn(one, id))
			}
		}
	}
	s.graph.Remove(func(scenegraph.Object) bool { return false }) // for the offsets from what is gone
	trimGroups(s.graph, s.graph)
	for _, r := range tr.g.Relations {
		s.pass(r)
	}
	if s.graph.Room == nil && s.graph.Site == nil && tr.From == nil {
		s.present()
	}
	return s
}

// standIn returns an object as the set has it, and gives it the model that keeps the room of a copy.
func (s *set) standIn(o scenegraph.Object, copyID string) scenegraph.Object {
	a := s.byCopy[copyID]
	if a == nil || a.ID != copyID {
		return o
	}
	model := *s.models[o.ID]
	if model.SizeGuessed = false; a.settled {
		model.Mesh = a.former.Mesh
	} else {
		model.Mesh = a.block()
	}
	s.models[o.ID] = &model
	o.Asset, o.Posture, o.Extent, o.Width, o.Depth, o.Height = model.ID, "", 0, 0, 0, 0
	return o
}

// copies returns the copies, of one arrangement, that a relation's subject or target names. For a place it is the place.
func (s *set) copies(ref string) []string {
	o := s.g.Object(ref)
	if o == nil {
		return []string{ref}
	}
	copies := s.g.CopyIDs(*o)[:o.Copies()]
	if _, number := scenegraph.SplitCopy(ref); number > 0 {
		return copies[number-1 : number]
	}
	return copies
}

// name returns what a copy is called in the set or, if it is not there, what stands for it: a sitter's
// seat, or the table of a cloth. It is empty if nothing does.
func (s *set) name(id string, depth int) string {
	own, parted := s.ids[id]
	switch a, o := s.byCopy[id], s.g.Object(id); {
	case !parted && o != nil && o.Copies() == 1:
		return o.ID
	case !parted:
		return id
	case own != "" || depth > len(s.actors)+2:
		return own
	case a == nil:
		return s.name(s.cloths[id], depth+1)
	case a.ID != id:
		return s.name(a.ID, depth+1)
	case s.g.Object(cmp.Or(a.On, a.At, a.LeansOn)) != nil:
		return s.name(cmp.Or(a.On, a.At, a.LeansOn), depth+1)
	}
	return ""
}

// pass gives the set what a relation says of the things that are in it.
func (s *set) pass(r scenegraph.Relation) {
	parted := func(ref string) bool { _, is := s.ids[s.copies(ref)[0]]; return is }
	if !parted(r.Subject) && !parted(r.Target) && !parted(r.Second) {
		s.graph.Relations = append(s.graph.Relations, r)
		return
	}
	subjects, targets := s.copies(r.Subject), s.copies(r.Target)
	if !parted(r.Subject) && len(targets) == 1 {
		subjects = []string{r.Subject}
	}
	for k, subject := range subjects {
		target, one := targets[k*len(targets)/len(subjects)], r
		one.Subject, one.Target, one.Second = s.name(subject, 0), s.name(target, 0), s.name(s.copies(r.Second)[0], 0)
		if !parted(r.Subject) {
			one.Subject = subject
		}
		if s.tells(r, subject) && one.Subject != "" && (one.Target != "" || r.Target == "") && s.graph.Object(one.Subject) != s.graph.Object(one.Target) && !slices.Contains(s.graph.Relations, one) {
			if s.graph.Relations = append(s.graph.Relations, one); (s.absent(subject) || s.absent(target) || r.Second != "") && s.graph.Validate() != nil {
				s.graph.Relations = s.graph.Relations[:len(s.graph.Relations)-1]
			}
		}
	}
}

// tells reports whether a relation of a copy bears on the layout of the set.
func (s *set) tells(r scenegraph.Relation, subject string) bool {
	e := relation.Of(r.Type)
	switch a := s.byCopy[subject]; {
	case a == nil:
		return s.cloths[subject] == ""
	case a.ID != subject:
		return a.settled && measure.Holding(r)
	case a.settled:
		return false
	case !s.absent(subject):
		return true
	default: // What places a sitter places the seat, unless that has its place already.
		base := s.g.Object(cmp.Or(a.On, a.At, a.LeansOn))
		turns := r.Type == scenegraph.Facing || r.Type == scenegraph.Rotation
		return base != nil && base.Group == "" && !e.Is(relation.Riding) && r.Type != scenegraph.LeaningOn && (a.On != "" || !turns) && s.g.Object(r.Target) != s.g.Object(a.Focus) ||
			base != nil && base.Group == "" && s.g.Object(r.Target) == nil && r.Type != scenegraph.LeaningOn && (a.On != "" || !turns)
	}
}

// present turns what is done on open ground to where it is best seen from, unless the graph turns it.
func (s *set) present() {
	for _, a := range s.actors {
		thing, angle := a.ID, cmp.Or(a.Doing().View, a.Stance.View)
		switch at := s.g.Object(a.At); {
		case a.Watched != "":
			thing, angle = cmp.Or(s.baseOf(a.Watched), a.Watched), angle-180
		case at != nil && a.Doing().Side == "" && concept.For(at.Name).Has(concept.Animal): // It has its flank to them.
			thing, angle = a.At, angle-100
		case at != nil && a.Doing().Side == "" && a.Doing().View != 0 && at.Copies() == 1:
			thing, angle = a.At, angle-180
		case at != nil && a.Doing().Side != "" && a.Doing().Side != "before":
			thing = a.At
		case a.Stance.Saddle != [2]float64{} || a.Stance.Side == "along":
			thing, angle = a.On, a.Stance.View
		case a.Bound():
			continue
		}
		id, _ := scenegraph.SplitCopy(s.name(thing, 0))
		turned := slices.ContainsFunc(s.graph.Relations, func(r scenegraph.Relation) bool {
			return s.graph.Object(r.Subject).ID == id && (r.Type == scenegraph.Facing || r.Type == scenegraph.Rotation || r.Type == scenegraph.Around || r.Type == scenegraph.Across)
		})
		if o := s.graph.Object(id); o != nil && o.Pose == nil && !turned && angle != 0 && angle != -180 {
			if size := s.models[id].Mesh.Bounds().Size(); thing != a.ID && angle > 0 && size.X > 1.4*size.Y && concept.For(o.Name).Has(concept.Sideways|concept.Profile) {
				angle -= 90 // It was modelled side on.
			}
			s.graph.Relations = append(s.graph.Relations, scenegraph.Relation{Subject: id, Type: scenegraph.Rotation, Angle: angle + stage.Viewer})
		}
	}
}

// baseOf returns what a thing is said to be on, or "".
func (s *set) baseOf(id string) string {
	for _, r := range s.g.Relations {
		if r.Subject == id && r.Type == scenegraph.On && s.g.Object(r.Target) != nil {
			return r.Target
		}
	}
	return ""
}

// solve lays the set out, and gives its things the ids that they have in the whole graph.
func (s *set) solve(ctx context.Context) (*scene.Scene, error) {
	if len(s.graph.Objects) == 0 && s.graph.Room == nil && s.graph.Site == nil {
		return &scene.Scene{Version: scene.Version, Seed: s.Seed, Ground: cmp.Or(s.graph.Ground, scenegraph.GroundPlain), Objects: []scene.Object{}}, nil
	}
	opts := s.Options
	if s.From != nil {
		opts.From, opts.Changes = s.former(), nil
		for _, c := range s.Changes {
			if id, parted := s.ids[c.ID]; parted {
				c.ID = id
			}
			if c.ID != "" && (s.byCopy[c.ID] == nil || !s.absent(c.ID)) {
				opts.Changes = append(opts.Changes, c)
			}
		}
	}
	laid, err := solveRigid(ctx, s.graph, s.models, opts)
	if err != nil {
		return nil, err
	}
	for whole, id := range s.ids {
		if o := s.graph.Object(id); id != "" {
			object := s.g.Object(whole)
			copies := s.g.CopyIDs(*object)
			for half, own := range s.graph.CopyIDs(*o) {
				if placed := laid.Object(own); placed != nil {
					placed.ID, placed.Object = copies[half*object.Copies()+slices.Index(copies, whole)], object.ID
				}
				for i := range laid.Objects {
					if at := slices.Index(laid.Objects[i].RestingOn, own); at >= 0 {
						laid.Objects[i].RestingOn[at] = whole
					}
				}
			}
		}
	}
	return laid, nil
}

// former returns the scene that is being revised as the set would have been: with its ids, and with what stood on a cloth let down.
func (s *set) former() *scene.Scene {
	from := s.From.Clone()
	renamed := map[string]string{}
	for whole, id := range s.ids {
		if was := s.before(whole); was != nil {
			renamed[was.ID] = id
		}
	}
	from.Objects = list.Keep(from.Objects, func(o scene.Object) bool { id, parted := renamed[o.ID]; return !parted || id != "" })
	for i, o := range from.Objects {
		if id := renamed[o.ID]; id != "" {
			from.Objects[i].ID, from.Objects[i].Object = id, id
		}
	}
	if len(s.cloths) > 0 {
		world, items, _ := measure.Load(from)
		for i, it := range items {
			onCloth := slices.ContainsFunc(from.Objects[i].RestingOn, func(id string) bool { return s.cloths[id] != "" })
			if fall := world.Fall(it); onCloth && fall > physics.Slop {
				for _, above := range append(it.Pile(), it) {
					from.Object(above.ID).Pose = geom.Pose.Shift(above.Body.Pose, r3.Vector{Z: physics.Skin - fall})
				}
			}
		}
	}
	return from
}
