package brief

import (
	"slices"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
)

// An implier adds to a graph the relations that people leave unsaid. They steer the search, but a
// scene that misses them has no fault.
type implier struct {
	*Brief
	of   map[*Kind][]scenegraph.Relation // by subject
	host map[*Kind]*Kind                 // what each kind is on or in
	load map[*Kind]int                   // how many copies have been put onto each
}

// Sizes that decide what goes on what.
const (
	smallThing = 0.5 // metres; less than this is clutter, and looks for a surface
	mostOver   = 3   // copies that go over one thing; more are spread along the walls
	// carrierShare is the most of a surface's span that a carrier on it takes, and guestShare the same for anything else.
	carrierShare, guestShare = 0.8, 1.1
	ankleHeight              = 0.1 // as a share of a person's; what is worn below it stays on the floor
)

func (br *Brief) imply() {
	implied := *br.Graph
	implied.Relations = slices.Clone(implied.Relations)
	br.Implied = &implied
	im := implier{br, map[*Kind][]scenegraph.Relation{}, map[*Kind]*Kind{}, map[*Kind]int{}}
	for _, r := range br.Graph.Relations {
		im.note(r)
	}
	for _, r := range br.Graph.Relations {
		im.carriers(r)
	}
	const mostKinds = 200 // beyond this a scene is a heap of things, and matching them all is slow
	if len(br.Kinds) <= mostKinds {
		for _, k := range list.Keep(br.Kinds, func(k *Kind) bool { return k.Pose == nil && k.Group == "" }) {
			im.habits(k)
		}
	}
	for _, r := range br.Graph.Relations {
		im.proxy(r)
	}
}

func (im implier) note(r scenegraph.Relation) {
	a, b := im.Kind(r.Subject), im.Kind(r.Target)
	im.of[a] = append(im.of[a], r)
	if b != nil && rides(r) && !im.carries(a, b) && (im.host[a] == nil || b.Span() < im.host[a].Span()) {
		im.host[a] = b
	}
}

func (im implier) add(a *Kind, t scenegraph.RelationType, b *Kind, part string) {
	r := scenegraph.Relation{Subject: a.ID, Type: t, Target: b.ID, Part: part}
	if !im.Indoors() && t == scenegraph.Front {
		r.Frame = scenegraph.FrameObject
	}
	im.Implied.Relations = append(im.Implied.Relations, r)
	im.note(r)
}

func (im implier) carries(a, b *Kind) bool {
	for ; b != nil; b = im.host[b] {
		if a == b {
			return true
		}
	}
	return false
}

func (im implier) root(k *Kind) *Kind {
	for im.host[k] != nil {
		k = im.host[k]
	}
	return k
}

func (im implier) has(k *Kind, types ...scenegraph.RelationType) bool {
	return slices.ContainsFunc(im.of[k], func(r scenegraph.Relation) bool { return slices.Contains(types, r.Type) })
}

func (im implier) held(k *Kind) bool { return slices.ContainsFunc(im.of[k], measure.Holding) }

// carriers puts a thing on the carrier that is under it, and the carrier on what the thing is said to be on.
func (im implier) carriers(r scenegraph.Relation) {
	a, b := im.Kind(r.Subject), im.Kind(r.Target)
	switch {
	case b == nil || a == b:
	case r.Type == scenegraph.Under && !a.Covering() && !im.held(b) && !b.Has(concept.Opening) && a.wouldCarry(b) && !im.carries(b, a):
		if below := im.host[b]; below != nil && im.host[a] == nil && !im.carries(a, below) {
			im.add(a, scenegraph.On, below, "")
		}
		im.add(b, scenegraph.On, a, "")
	case r.Type == scenegraph.On && im.host[a] != nil && im.host[a] != b:
		if carrier := im.host[a]; im.host[carrier] == nil && carrier.Span() < carrierShare*b.Span() && !im.carries(carrier, b) {
			im.add(carrier, scenegraph.On, b, r.Part)
		}
	}
}

// habits applies what is usual for a kind, where the graph says nothing against it.
func (im implier) habits(k *Kind) {
	h, loose := k.Concept, !slices.ContainsFunc(im.of[k], im.locates)
	try := func(t scenegraph.RelationType, kinds []string, part string) bool {
		b := im.find(k, kinds)
		if b != nil {
			im.add(k, t, b, part)
			im.load[b] += k.Copies()
		}
		return b != nil
	}
	switch supported := im.has(k, scenegraph.On, scenegraph.In, scenegraph.Under, scenegraph.LeaningOn, scenegraph.Corner); {
	case im.held(k):
		if loose && (k.Copies() > mostOver || !try(scenegraph.Above, h.Over, "")) {
			try(scenegraph.Near, h.Beside, "")
		}
	case !supported && (im.Indoors() || len(im.of[k]) == 0 && len(im.Graph.Relations) == 0) && im.implyOn(k):
	case !loose || k.Arrangement != "":
	case k.Covering() && try(scenegraph.Under, h.Under, ""):
	case k.Copies() <= 2 && try(scenegraph.Near, h.Flanks, "both sides"):
	case try(scenegraph.Front, h.Before, ""):
	default:
		try(scenegraph.Near, h.Beside, "")
	}
	if !im.has(k, scenegraph.Facing, scenegraph.Rotation) {
		im.implyFacing(k)
	}
}

// locates reports whether a relation says where in the scene its subject is. To be in the room, on
// a rug or on any wall says too little.
func (im implier) locates(r scenegraph.Relation) bool {
	switch b := im.Kind(r.Target); {
	case b != nil && b.Covering(), r.Type == scenegraph.Facing, r.Type == scenegraph.Rotation:
		return false
	case b != nil, r.Type == scenegraph.Corner, r.Type == scenegraph.CenterAligned:
		return true
	}
	return r.Target == scenegraph.TargetWall && r.Part != ""
}

// find returns the kind, of the first role that the scene has, with the least put on it so far.
func (im implier) find(k *Kind, roles []string) *Kind {
	for _, role := range roles {
		if found := list.Keep(im.Kinds, func(b *Kind) bool { return b != k && b.Concept.Serves(role) && !im.carries(k, b) }); len(found) > 0 {
			return list.Cheapest(found, func(b *Kind) float64 { return float64(im.load[b]) / float64(b.Copies()) })
		}
	}
	return nil
}

// implyOn finds a small thing a surface: one that suits it, or that of the neighbour it was given.
func (im implier) implyOn(k *Kind) bool {
	roles, size := k.Concept.On, k.Size()
	wornLow := k.Concept.Worn != "" && k.Concept.Part(k.Concept.Worn).Z < ankleHeight
	staysDown := k.Has(concept.Floor) || wornLow || k.Has(concept.Animal)
	if len(roles) == 0 && im.Indoors() && !staysDown && max(size.X, size.Y, size.Z) < smallThing {
		roles = concept.Clutter().On
	}
	neighbours := list.Keep(im.of[k], func(r scenegraph.Relation) bool { return lateral(r) && im.Kind(r.Target) != nil })
	if slices.ContainsFunc(neighbours, func(r scenegraph.Relation) bool {
		b := im.Kind(r.Target)
		return im.host[b] != nil || len(b.Concept.On) > 0
	}) {
		return false // it will share its neighbour's surface
	}
	for _, role := range roles {
		hosts := list.Keep(im.Kinds, func(b *Kind) bool {
			return b.Concept.Serves(role) && !im.carries(k, b) && k.Span() < guestShare*b.Span() &&
				!slices.ContainsFunc(neighbours, func(r scenegraph.Relation) bool { return im.Kind(r.Target) == b })
		})
		if len(hosts) > 0 {
			b := list.Cheapest(hosts, func(b *Kind) float64 { return float64(im.load[b]+1) / float64(b.Copies()) / b.Span() })
			im.add(k, scenegraph.On, b, "")
			im.load[b] += k.Copies()
			return true
		}
	}
	return false
}

// implyFacing turns a seat to the table that it was put at, or else to what it usually faces.
func (im implier) implyFacing(k *Kind) {
	occupied := slices.ContainsFunc(im.Graph.Relations, func(r scenegraph.Relation) bool {
		return im.Kind(r.Target) == k && rides(r)
	})
	if occupied && k.Copies() == 1 && !im.Indoors() {
		return // what is on it is to be seen
	}
	for _, r := range im.of[k] {
		b := im.Kind(r.Target)
		if b == nil || b == k || !lateral(r) {
			continue
		}
		atTable := k.Has(concept.DrawnUp) && b.Has(concept.SatAt|concept.SatRound)
		gathered := r.Type == scenegraph.Around && k.Has(concept.Seat|concept.Person|concept.Animal)
		usual := b.Concept.Serves(k.Concept.Faces...) && r.Type != scenegraph.Behind && !k.Has(concept.Wall)
		if relation.Of(r.Type).Is(relation.Opposite) || gathered || atTable || usual {
			im.Implied.Relations = append(im.Implied.Relations, scenegraph.Relation{Subject: r.Subject, Type: scenegraph.Facing, Target: r.Target})
			return
		}
	}
	if b := im.find(k, k.Concept.Faces); b != nil && im.Indoors() && k.Has(concept.Lounge) && im.host[k] == nil {
		im.add(k, scenegraph.Facing, b, "")
	}
}

// proxy passes a relation of a rider down to what carries it: for a television to be across from
// the sofa, its stand must be.
func (im implier) proxy(r scenegraph.Relation) {
	a, b := im.Kind(r.Subject), im.Kind(r.Target)
	root := im.root(a)
	if root == a || root.Pose != nil || b != nil && im.root(b) == root || im.held(a) {
		return
	}
	if b != nil && im.host[b] == nil && !b.Has(concept.Floor) && len(im.of[b]) == 0 && b.Span() < root.Span()/2 {
		return // the target will join the rider instead
	}
	if root.Covering() && r.Type == scenegraph.Facing && b != nil && a.Has(concept.DrawnUp) {
		r.Type = scenegraph.Front
	}
	if r.Type == scenegraph.LeaningOn { // what it stands on must reach to its prop
		if r.Type = scenegraph.Against; root.Covering() && b != nil {
			r.Type = scenegraph.Under
		}
	}
	switch {
	case lateral(r), r.Type == scenegraph.Far,
		r.Type == scenegraph.Corner && b == nil,
		r.Type == scenegraph.Facing && a.Has(concept.Wall),
		r.Type == scenegraph.Under && b != nil && (im.held(b) || b.Has(concept.Opening) || root.Covering()):
		r.Subject = root.ID
		im.Implied.Relations = append(im.Implied.Relations, r)
	}
}
