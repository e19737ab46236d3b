package layout

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"setpiece/geom"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/site"
	"setpiece/layout/internal/contact"
	"setpiece/layout/internal/floorplan"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A pass is one attempt to place everything.
type pass struct {
	*problem
	number   int
	factors  []float64 // by which each kind was resized
	growth   float64   // of the room
	world    *measure.World
	mover    contact.Mover
	things   []*thing
	sequence []*thing // in which they are placed
	jointed  []*thing // that have doors or drawers
	links    []*link
	of       map[*measure.Item]*thing
	ground   *level
	ways     []zone // into the room from its neighbours
	rng      *rand.Rand
	overflow overflow
	// outlines are those of things on land, as they are found in a flat world.
	outlines map[posed][]floorplan.Shape
	flat     *measure.World

	// yielding is set if what a revision keeps may make way, and lifted has what is off the floor for that.
	yielding bool
	lifted   []*yielder
	// hindered counts the doors and things that no walkway reached before a revision placed anything.
	hindered int

	// What the pass came to.
	unmet      []*link
	madeWay    []*thing
	stranded   int     // things that found no valid place
	toppling   int     // things that were asked for, and would not stay
	spoilt     int     // doors that are blocked, and rows that are broken
	discomfort float64 // the costs of the spots that were taken
}

func (pr *problem) newPass(number int, factors []float64, growth float64) *pass {
	p := &pass{
		problem: pr, number: number, factors: slices.Clone(factors), growth: growth, of: map[*measure.Item]*thing{},
		rng: rand.New(rand.NewPCG(pr.Seed, uint64(number))), outlines: map[posed][]floorplan.Shape{}, flat: measure.NewWorld(site.Of(nil)),
	}
	p.world = measure.NewWorld(pr.site(growth))
	p.mover.World, p.ground, p.ways = p.world, groundOf(p.world.Site), waysOf(p.world.Site)
	p.cast()
	p.jointed = list.Keep(p.things, func(t *thing) bool { return len(t.Form.Joints()) > 0 })
	p.bind()
	p.takeApart()
	for _, t := range p.things {
		t.Fixed = p.opens(t) || t.support != nil && measure.Holding(*t.support.Relation)
		if t.previous != nil && t.previous.Form == t.Form && t.previous.Fixed == t.Fixed {
			t.stance = t.previous.stance
		} else {
			t.stance = t.posture()
		}
	}
	return p
}

// cast makes a thing of every copy.
func (p *pass) cast() {
	for _, k := range p.Kinds {
		var f *form.Form
		first := len(p.things)
		for rank, id := range p.Graph.CopyIDs(*k.Object) {
			t := &thing{kind: k, number: len(p.things), rank: rank}
			if scale, ok := p.past.scaleOf(id); ok && p.factors[k.Index] == 1 {
				t.Item = p.world.NewItem(id, k.Name, k.FormAt(scale))
			} else if growth := p.growthOf(k, rank); growth != 1 {
				t.Item = p.world.NewItem(id, k.Name, k.FormAt(k.Scale.Mul(growth)))
			} else {
				if f == nil {
					f = k.FormAt(k.Thickened(k.Scale.Mul(p.factors[k.Index])))
				}
				t.Item = p.world.NewItem(id, k.Name, f)
			}
			if rank%k.Copies() > 0 {
				t.previous = p.things[len(p.things)-1]
			}
			if rank >= k.Copies() {
				t.twin = p.things[first+rank-k.Copies()]
			}
			p.things, p.of[t.Item] = append(p.things, t), t
		}
	}
}

// bind deals out the stated and implied relations, and decides what holds each thing up.
func (p *pass) bind() {
	items := make(map[string]*measure.Item, len(p.things))
	for _, t := range p.things {
		items[t.ID] = t.Item
	}
	stated := measure.Links(p.Graph, p.Indoors(), items)
	implied := list.Keep(measure.Links(p.Implied, p.Indoors(), items), func(l *measure.Link) bool { return l.Index >= len(p.Graph.Relations) })
	for i, dealt := range slices.Concat(stated, implied) {
		if k := p.of[dealt.Subject].kind; k.Columns > 0 && dealt.Distance != nil && dealt.Relation.Subject == dealt.Relation.Target {
			p.of[dealt.Subject].spacing = dealt.Distance // Their lattice keeps it.
			continue
		}
		l := &link{Link: dealt, subject: p.of[dealt.Subject], target: p.of[dealt.Target], second: p.of[dealt.Second], implied: i >= len(stated)}
		p.links, l.subject.links = append(p.links, l), append(l.subject.links, l)
		for _, other := range []*thing{l.target, l.second} {
			if other != nil && other != l.subject {
				other.backlinks = append(other.backlinks, l)
			}
		}
		if l.strength() > l.subject.support.strength() && !l.subject.bears(l.target) {
			l.subject.support = l
		}
	}
}

// opens reports whether t fills an opening in a wall.
func (p *pass) opens(t *thing) bool {
	return p.Indoors() && t.Has(concept.Opening) && (t.host() == nil || t.support.implied) && t.find(scenegraph.LeaningOn) == nil
}

// The keys of the choices that are left to chance. The last three each begin a range.
const (
	chanceOfOrder = iota
	chanceOfFan
	chanceOfSide
	chanceOfProfile
	chanceOfSkew
	chanceOfWave
	chanceOfPhase
	chanceBeneath = 10
	chanceToLean  = 20
	chanceAfar    = 30
)

// chance returns a number in [0, 1) that depends only on the seed, the pass, the kind and a key, so
// that copies make the same choices.
func (p *pass) chance(t *thing, key int) float64 {
	var source rand.PCG
	source.Seed(p.Seed+uint64(p.number)<<32, uint64(t.kind.Index)<<16+uint64(key))
	source.Uint64() // seeds that are alike start alike
	return float64(source.Uint64()>>11) / (1 << 53)
}

// scene returns the result of the pass, as measured afresh.
func (p *pass) scene() *scene.Scene {
	s := &scene.Scene{Version: scene.Version, Seed: p.Seed, Ground: p.Graph.Ground, Room: p.world.Site.Room(), Site: p.world.Site.Land(), Objects: []scene.Object{}}
	if s.Ground == "" {
		s.Ground = scenegraph.GroundPlain
		if p.Indoors() {
			s.Ground = scenegraph.GroundWood
		} else if p.Graph.OnLand() {
			s.Ground = scenegraph.GroundGrass
		}
	}
	for _, t := range list.Keep(p.things, (*thing).Placed) {
		k := t.kind
		s.Objects = append(s.Objects, scene.Object{
			ID: t.ID, Object: k.ID, Name: k.Name, Asset: k.Model.ID, Source: k.Model.Source, Credit: k.Model.Credit,
			Instance: geom.Instance{Mesh: k.Model.Mesh, Pose: t.Body.Pose, Scale: t.Form.Scale}, Fixed: t.Fixed, Matter: k.Matter(),
		})
		// Everything floats with the same part of it under water, so the smallest sets the depth.
		const draughtShare = 0.3
		if draught := draughtShare * t.Box.Size().Z; s.Ground == scenegraph.GroundWater && s.Site == nil && t.Grounded() {
			s.Waterline = min(draught, cmp.Or(s.Waterline, draught))
		}
	}
	if p.past != nil {
		s.Warnings = append(s.Warnings, p.From.Warnings...)
	}
	s.Warnings = append(s.Warnings, slices.Concat(p.resized(), p.toldOfWay(), p.overfull(), p.brokenRows())...)
	if p.shell == nil { // a floor is measured whole
		measure.Check(p.Graph, s).Record(s)
	}
	return s
}
