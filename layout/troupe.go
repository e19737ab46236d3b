package layout

import (
	"cmp"
	"context"
	"hash/crc32"
	"runtime"
	"slices"
	"strings"

	"github.com/golang/geo/r3"
	"golang.org/x/sync/errgroup"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/figure/pose"
	"setpiece/internal/knowledge/action"
	"setpiece/internal/knowledge/cast"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/furnish"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/spatial/measure"
	"setpiece/layout/internal/brief"
	"setpiece/layout/internal/stage"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A troupe is those of a graph's things whose shape depends on where they are: people, with what they
// hold, and cloths. The rest, the set, is laid out first, and they are then staged in it.
type troupe struct {
	Options
	g      *scenegraph.Graph
	models map[string]*assets.Model
	actors []*actor
	// byCopy has the actor that each copy is or is held by, and cloths what each cloth is spread over.
	byCopy map[string]*actor
	cloths map[string]string
}

// An actor is one copy of a person.
type actor struct {
	stage.Role
	// former is what they were in the scene that is being revised, or nil. They stay so if they are settled.
	former  *scene.Object
	settled bool
}

// signature returns the words that a scene has for a stance and an action, which may be nil.
func signature(stance, act *action.Entry) string {
	if act == nil {
		return stance.Name
	}
	return stance.Name + " " + act.Name
}

// newTroupe returns the troupe of a graph, without some objects, which are left to be laid out as rigid things. It is nil if there is none.
func newTroupe(g *scenegraph.Graph, models map[string]*assets.Model, opts Options, rigid []string) *troupe {
	acts := func(o scenegraph.Object) bool {
		return models[o.ID] != nil && models[o.ID].Figures != nil && !slices.Contains(rigid, o.ID)
	}
	drapes := func(o scenegraph.Object) bool {
		return cast.IsCloth(o) && models[o.ID] != nil && !slices.Contains(rigid, o.ID)
	}
	if opts.Method == Paper || len(opts.Ablate) > 0 || !slices.ContainsFunc(g.Objects, acts) && !slices.ContainsFunc(g.Objects, drapes) || g.Validate() != nil {
		return nil
	}
	g = furnish.Enclose(g)
	tr := &troupe{Options: opts, g: g, models: models, byCopy: map[string]*actor{}, cloths: cast.Cloths(g, drapes)}
	company := map[string][]*actor{}
	for _, part := range cast.Parts(g, acts) {
		a := &actor{Role: stage.Role{Part: part, Number: opts.Seed + uint64(crc32.ChecksumIEEE([]byte(part.ID)))}}
		part.Held = slices.DeleteFunc(part.Held, func(id string) bool { return tr.cloths[id] != "" || tr.byCopy[id] != nil || acts(*g.Object(id)) })
		for _, id := range append([]string{a.ID}, a.Held...) {
			tr.byCopy[id] = a
		}
		tr.actors, company[a.On] = append(tr.actors, a), append(company[a.On], a)
	}
	for _, a := range tr.actors {
		if a.On != "" {
			a.Company, a.Place = len(company[a.On]), slices.Index(company[a.On], a)
		}
		placed := func(r scenegraph.Relation) bool { return g.Object(r.Subject) == a.Object }
		a.Free = opts.From == nil && g.Room != nil && len(g.Groups) > 0 && !a.Object.Optional && a.Object.Pose == nil && a.Object.Group == "" &&
			(a.Object.Copies() == 1 || a.Doing().Partner) && len(a.Beside) == 0 && !a.Bound() && !slices.ContainsFunc(g.Relations, placed)
		tr.recall(a)
	}
	return tr
}

// solveStaged lays out a graph that has a troupe. Whoever finds no way to be staged is then laid out as a rigid thing.
func solveStaged(ctx context.Context, tr *troupe) (*scene.Scene, error) {
	var rigid []string
	for g, models, opts := tr.g, tr.models, tr.Options; ; {
		s, failed, err := tr.solve(ctx)
		if err == nil && len(failed) > 0 {
			rigid = append(rigid, failed...)
			if tr = newTroupe(g, models, opts, rigid); tr != nil {
				continue
			}
			s, err = solveRigid(ctx, g, models, opts)
		}
		if err != nil {
			return nil, err
		}
		for _, id := range rigid {
			if o := g.Object(id); !cast.IsCloth(*o) && o.Action+o.Stance != "" {
				s.Warnings = append(s.Warnings, notShown(o, o.ID, cmp.Or(o.Action, o.Stance)))
			}
		}
		return s, nil
	}
}

func notShown(o *scenegraph.Object, id, what string) diagnostic.Diagnostic {
	return diagnostic.New(diagnostic.ActionNotShown, "%s found no way to %s there", id, strings.ReplaceAll(what, "-", " ")).About(o.ID).
		Try("give them more room, or name a thing that suits it")
}

// solve returns the scene, or else the objects that could not be staged.
func (tr *troupe) solve(ctx context.Context) (_ *scene.Scene, failed []string, err error) {
	if err := tr.dress(list.Keep(tr.actors, func(a *actor) bool { return !a.settled })); err != nil {
		return nil, nil, err
	}
	set := tr.set()
	s, err := set.solve(ctx)
	if err != nil {
		return nil, nil, err
	}
	playing := tr.strike(s)
	if err := tr.dress(playing); err != nil {
		return nil, nil, err
	}
	st := stage.New(s, tr.movable)
	if s.Site.OnLand() && tr.g.Site != nil {
		st.Back = tr.g.Site.View.For(s.Site.Depth).Back
	}
	s.Warnings = slices.DeleteFunc(s.Warnings, func(d diagnostic.Diagnostic) bool { return d.Code == diagnostic.ActionNotShown })
	for _, a := range list.SortedBy(playing, (*actor).turn) {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		if !tr.play(st, s, a) && !a.Object.Optional {
			failed = append(failed, a.Object.ID)
		}
	}
	order := map[string]int{}
	for _, o := range tr.g.Objects {
		for _, id := range tr.g.CopyIDs(o) {
			if order[id] = len(order); tr.cloths[id] != "" && !st.Spread(tr.entry(id), tr.cloths[id]) {
				failed = append(failed, o.ID)
			}
		}
	}
	slices.SortStableFunc(s.Objects, func(a, b scene.Object) int { return cmp.Compare(order[a.ID], order[b.ID]) })
	if len(failed) == 0 {
		measure.Check(tr.g, s).Record(s)
	}
	return s, failed, nil
}

// turn orders the actors: those who were asked for first, and among them those whom a thing places.
func (a *actor) turn() (turn float64) {
	for i, late := range []bool{a.Stance.On == action.Ground, !a.Bound(), a.Object.Optional} {
		if late {
			turn += float64(int(1) << i)
		}
	}
	if a.Object.Optional && a.Doing().At == nil { // Those who need a table choose first.
		turn += 0.5
	}
	return turn
}

// entry returns a copy as a scene has it, but for its pose.
func (tr *troupe) entry(id string) scene.Object {
	o := tr.g.Object(id)
	m := tr.models[o.ID]
	return scene.Object{ID: id, Object: o.ID, Name: o.Name, Asset: m.ID, Source: m.Source, Credit: m.Credit, Matter: o.Matter(), Instance: geom.Instance{Mesh: m.Mesh, Scale: brief.ScaleOf(o, m)}}
}

// dress gives some actors their figures and props, on every core.
func (tr *troupe) dress(actors []*actor) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, a := range list.Keep(actors, func(a *actor) bool { return a.Puppet == nil }) {
		model := tr.models[a.Object.ID]
		a.Figure = tr.entry(a.ID)
		same := a.former != nil && slices.ContainsFunc(tr.From.Objects, func(o scene.Object) bool { return o.Asset == model.ID })
		if a.Figure.Asset = model.Figures.ID(a.Rank); same {
			a.Figure.Asset = a.former.Asset
		}
		for _, id := range a.Held {
			prop := tr.entry(id)
			prop.Fixed = slices.ContainsFunc(tr.g.Relations, func(r scenegraph.Relation) bool {
				return tr.g.Object(r.Subject).ID == prop.Object && measure.Holding(r)
			})
			a.Props = append(a.Props, prop)
		}
		group.Go(func() error {
			rig, err := model.Figures.Rig(a.Figure.Asset)
			if err == nil {
				a.Puppet = pose.New(rig.Scaled(a.Figure.Scale.Z))
			}
			return err
		})
	}
	return group.Wait()
}

// strike takes the actors' stand-ins out of a set that has been laid out, and notes where each was. It
// returns the actors who are to be posed: all but those who are settled and were left in peace.
func (tr *troupe) strike(s *scene.Scene) (playing []*actor) {
	for _, a := range tr.actors {
		stood := s.Object(a.ID)
		if a.settled = a.settled && stood != nil && stood.Pose == a.former.Pose && !tr.displaced(a, s); a.settled {
			*stood = *a.former
			continue
		}
		if playing = append(playing, a); stood != nil {
			a.Spot = &stood.Pose
			if a.Puppet != nil { // From the middle of its box to where the hips are over.
				middle := a.Puppet.Bounds(a.Puppet.Alone(a.Stance, a.Action)).Center()
				a.Spot = new(stood.Shift(stood.Rotation.Apply(r3.Vector{X: -middle.X, Y: -middle.Y})))
			}
			a.Spot = new(*a.Spot)
		} else if c, changed := tr.change(a.ID); a.former != nil && (!changed || c != Change{ID: a.ID}) {
			a.Spot = &geom.Pose{Position: a.former.Position.Add(c.Move), Rotation: a.former.Rotation.Then(geom.Yaw(c.Turn))}
		}
		c, _ := tr.change(a.ID)
		a.Keep = a.Object.Pose != nil || a.Spot != nil && (c.Move != r3.Vector{} || c.Turn != 0)
	}
	s.Objects = slices.DeleteFunc(s.Objects, func(o scene.Object) bool { return tr.byCopy[o.ID] != nil && !tr.byCopy[o.ID].settled })
	return playing
}

// play stages an actor as they were asked for or, failing that, in the nearest way that can be done.
func (tr *troupe) play(st *stage.Stage, s *scene.Scene, a *actor) bool {
	if partner := tr.byCopy[a.Partner]; partner != nil && s.Object(partner.ID) != nil {
		a.Toward = &s.Object(partner.ID).Position
	} else if partner != nil && partner.Spot != nil {
		a.Toward = &partner.Spot.Position
	}
	asked, standing := *a.Part, action.Named(action.Stand)
	plainer := []func(p *cast.Part){
		func(*cast.Part) {},
		func(p *cast.Part) { p.Action, p.At, p.Focus = nil, "", "" },
		func(p *cast.Part) {
			p.Stance, p.On, p.Beside = standing, "", append(slices.Clip(p.Beside), p.On, p.LeansOn)
		},
		func(p *cast.Part) {
			p.Stance, p.Action, p.On, p.At, p.Focus, p.Beside = standing, nil, "", "", "", append(slices.Clip(p.Beside), p.On, p.LeansOn, p.At)
		},
	}
	for i, change := range plainer {
		part := asked
		if change(&part); i > 0 && (a.Object.Optional && a.former == nil || part.Stance == asked.Stance && part.Action == asked.Action && part.On == asked.On) {
			continue
		}
		role := a.Role
		role.Part = &part
		done, ok := st.Play(&role)
		if !ok {
			continue
		}
		if !done {
			part.Action = nil
		}
		s.Object(a.ID).Action = signature(part.Stance, part.Action)
		if missed := map[bool]*action.Entry{true: asked.Action, false: asked.Stance}[part.Stance == asked.Stance]; s.Object(a.ID).Action != signature(asked.Stance, asked.Action) && !a.Object.Optional {
			s.Warnings = append(s.Warnings, notShown(a.Object, a.ID, missed.Name))
		}
		return true
	}
	return false
}

// movable reports whether a thing may be drawn out or turned for someone, as nobody has said just where it is to be.
func (tr *troupe) movable(id string) bool {
	o := tr.g.Object(id)
	c, _ := tr.change(id)
	return o != nil && o.Pose == nil && c.Move == r3.Vector{} && c.Turn == 0 && !concept.For(o.Name).Has(concept.Person)
}

func (tr *troupe) change(id string) (Change, bool) {
	if i := slices.IndexFunc(tr.Changes, func(c Change) bool { return c.ID == id }); i >= 0 {
		return tr.Changes[i], true
	}
	return Change{}, false
}

// before returns a copy as the scene that is being revised has it, or nil.
func (tr *troupe) before(id string) *scene.Object {
	if tr.From == nil {
		return nil
	}
	object, number := scenegraph.SplitCopy(id)
	if number > 1 {
		return tr.From.Object(id)
	}
	return cmp.Or(tr.From.Object(id), tr.From.Object(object), tr.From.Object(object+"#1"))
}

// things returns the copies that an actor's pose depends on.
func (a *actor) things() []string {
	return slices.DeleteFunc(slices.Concat([]string{a.On, a.At, a.Focus, a.LeansOn}, a.Held, a.former.RestingOn), func(id string) bool {
		return id == "" || id == scenegraph.TargetGround || id == scenegraph.TargetWall
	})
}

// recall finds what an actor was before a revision, and whether that leaves them alone.
func (tr *troupe) recall(a *actor) {
	if a.former = tr.before(a.ID); a.former == nil {
		return
	}
	a.former = new(*a.former)
	was := a.former.ID
	a.former.ID, a.former.Object = a.ID, a.Object.ID
	stirred := func(id string) bool {
		_, changed := tr.change(id)
		return changed || tr.before(id) == nil || tr.g.Object(id) == nil
	}
	dropped := func(o scene.Object) bool { return o.Parent == was && o.Fixed && tr.g.Object(o.ID) == nil }
	a.settled = a.former.Action == signature(a.Stance, a.Action) && tr.g.Duplicate == "" && !stirred(a.ID) && !slices.ContainsFunc(a.things(), stirred) &&
		!slices.ContainsFunc(tr.From.Objects, dropped)
}

// displaced reports whether a layout has moved something that a settled actor's pose depends on.
func (tr *troupe) displaced(a *actor, s *scene.Scene) bool {
	return slices.ContainsFunc(a.things(), func(id string) bool {
		now, was := s.Object(id), tr.before(id)
		return tr.cloths[id] == "" && (now == nil || now.Position.Distance(was.Position) > 0.01 || now.Rotation != was.Rotation || now.Scale != was.Scale)
	})
}

// block returns the mesh that keeps an actor's room while the set is laid out.
func (a *actor) block() *geom.Mesh {
	box := a.Puppet.Bounds(a.Puppet.Alone(a.Stance, a.Action))
	return meshops.Stand(&geom.Mesh{Parts: []geom.Part{geom.BoxPart(box, nil)}}, meshops.Even(1))
}
