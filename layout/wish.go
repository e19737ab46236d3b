package layout

import (
	"slices"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
)

// A wisher adds to a graph the relations that people leave unsaid. They steer the search, but a
// scene that misses them has no fault.
type wisher struct {
	*problem
	of   map[*kind][]scenegraph.Relation // by subject
	host map[*kind]*kind                 // what each kind is on or in
	load map[*kind]int                   // how many copies have been wished onto each
}

func (pr *problem) wish() {
	wished := *pr.graph
	wished.Relations = slices.Clone(wished.Relations)
	pr.wished = &wished
	w := wisher{pr, map[*kind][]scenegraph.Relation{}, map[*kind]*kind{}, map[*kind]int{}}
	for _, r := range pr.graph.Relations {
		w.note(r)
	}
	for _, r := range pr.graph.Relations {
		w.carriers(r)
	}
	const mostKinds = 200 // beyond this a scene is a heap of things, and matching them all is slow
	if len(pr.kinds) <= mostKinds {
		for _, k := range keep(pr.kinds, func(k *kind) bool { return k.Pose == nil }) {
			w.habits(k)
		}
	}
	for _, r := range pr.graph.Relations {
		w.proxy(r)
	}
}

func (w wisher) note(r scenegraph.Relation) {
	a, b := w.kind(r.Subject), w.kind(r.Target)
	w.of[a] = append(w.of[a], r)
	if b != nil && rides(r) && !w.carries(a, b) && (w.host[a] == nil || b.span() < w.host[a].span()) {
		w.host[a] = b
	}
}

func (w wisher) add(a *kind, t scenegraph.RelationType, b *kind, part string) {
	r := scenegraph.Relation{Subject: a.ID, Type: t, Target: b.ID, Part: part}
	if !w.indoors() && t == scenegraph.Front {
		r.Frame = scenegraph.FrameObject
	}
	w.wished.Relations = append(w.wished.Relations, r)
	w.note(r)
}

func (w wisher) carries(a, b *kind) bool {
	for ; b != nil; b = w.host[b] {
		if a == b {
			return true
		}
	}
	return false
}

func (w wisher) root(k *kind) *kind {
	for w.host[k] != nil {
		k = w.host[k]
	}
	return k
}

func (w wisher) has(k *kind, types ...scenegraph.RelationType) bool {
	return slices.ContainsFunc(w.of[k], func(r scenegraph.Relation) bool { return slices.Contains(types, r.Type) })
}

func (w wisher) held(k *kind) bool { return slices.ContainsFunc(w.of[k], measure.Holding) }

// carriers puts a cake on the plate that is under it, and the plate on the table that the cake is on.
func (w wisher) carriers(r scenegraph.Relation) {
	a, b := w.kind(r.Subject), w.kind(r.Target)
	switch {
	case b == nil || a == b:
	case r.Type == scenegraph.Under && !a.covering() && !w.held(b) && !b.concept.Has(concept.Opening) && a.wouldCarry(b) && !w.carries(b, a):
		if below := w.host[b]; below != nil && w.host[a] == nil && !w.carries(a, below) {
			w.add(a, scenegraph.On, below, "")
		}
		w.add(b, scenegraph.On, a, "")
	case r.Type == scenegraph.On && w.host[a] != nil && w.host[a] != b:
		if carrier := w.host[a]; w.host[carrier] == nil && carrier.span() < 0.8*b.span() && !w.carries(carrier, b) {
			w.add(carrier, scenegraph.On, b, r.Part)
		}
	}
}

// habits applies what is usual for a kind, where the graph says nothing against it.
func (w wisher) habits(k *kind) {
	h, loose := k.concept, !slices.ContainsFunc(w.of[k], w.locates)
	try := func(t scenegraph.RelationType, kinds []string, part string) bool {
		b := w.find(k, kinds)
		if b != nil {
			w.add(k, t, b, part)
			w.load[b] += k.Copies()
		}
		return b != nil
	}
	switch supported := w.has(k, scenegraph.On, scenegraph.In, scenegraph.Under, scenegraph.LeaningOn, scenegraph.Corner); {
	case w.held(k):
		if loose && (k.Copies() > 3 || !try(scenegraph.Above, h.Over, "")) {
			try(scenegraph.Near, h.Beside, "")
		}
	case !supported && (w.indoors() || len(w.of[k]) == 0 && len(w.graph.Relations) == 0) && w.wishOn(k):
	case !loose || k.Arrangement != "":
	case k.covering() && try(scenegraph.Under, h.Under, ""):
	case k.Copies() <= 2 && try(scenegraph.Near, h.Flanks, "both sides"):
	case try(scenegraph.Front, h.Before, ""):
	default:
		try(scenegraph.Near, h.Beside, "")
	}
	if !w.has(k, scenegraph.Facing, scenegraph.Rotation) {
		w.wishFacing(k)
	}
}

// locates reports whether a relation says where in the scene its subject is. To be in the room, on
// a rug or on any wall says too little.
func (w wisher) locates(r scenegraph.Relation) bool {
	switch b := w.kind(r.Target); {
	case b != nil && b.covering(), r.Type == scenegraph.Facing, r.Type == scenegraph.Rotation:
		return false
	case b != nil, r.Type == scenegraph.Corner, r.Type == scenegraph.CenterAligned:
		return true
	}
	return r.Target == scenegraph.TargetWall && r.Part != ""
}

// find returns the kind, of the first sort that the scene has, with the least wished on it so far.
func (w wisher) find(k *kind, sorts []string) *kind {
	for _, sort := range sorts {
		if found := keep(w.kinds, func(b *kind) bool { return b != k && b.concept.Serves(sort) && !w.carries(k, b) }); len(found) > 0 {
			return cheapest(found, func(b *kind) float64 { return float64(w.load[b]) / float64(b.Copies()) })
		}
	}
	return nil
}

// wishOn finds a small thing a surface: one that suits it, or that of the neighbour it was given.
func (w wisher) wishOn(k *kind) bool {
	const small = 0.5 // metres
	sorts, size := k.concept.On, k.size()
	wornLow := k.concept.Worn != "" && k.concept.Part(k.concept.Worn).Z < 0.1 // as a shoe is
	staysDown := k.concept.Has(concept.Floor) || wornLow || k.concept.Has(concept.Animal)
	if len(sorts) == 0 && w.indoors() && !staysDown && max(size.X, size.Y, size.Z) < small {
		sorts = concept.Clutter().On
	}
	neighbours := keep(w.of[k], func(r scenegraph.Relation) bool { return slices.Contains(lateral, r.Type) && w.kind(r.Target) != nil })
	if slices.ContainsFunc(neighbours, func(r scenegraph.Relation) bool {
		b := w.kind(r.Target)
		return w.host[b] != nil || len(b.concept.On) > 0
	}) {
		return false // it will share its neighbour's surface
	}
	for _, sort := range sorts {
		hosts := keep(w.kinds, func(b *kind) bool {
			return b.concept.Serves(sort) && !w.carries(k, b) && k.span() < 1.1*b.span() &&
				!slices.ContainsFunc(neighbours, func(r scenegraph.Relation) bool { return w.kind(r.Target) == b })
		})
		if len(hosts) > 0 {
			b := cheapest(hosts, func(b *kind) float64 { return float64(w.load[b]+1) / float64(b.Copies()) / b.span() })
			w.add(k, scenegraph.On, b, "")
			w.load[b] += k.Copies()
			return true
		}
	}
	return false
}

// wishFacing turns a seat to the table that it was put at, or else to what it usually faces.
func (w wisher) wishFacing(k *kind) {
	occupied := slices.ContainsFunc(w.graph.Relations, func(r scenegraph.Relation) bool {
		return w.kind(r.Target) == k && rides(r)
	})
	if occupied && k.Copies() == 1 && !w.indoors() {
		return // what is on it is to be seen
	}
	for _, r := range w.of[k] {
		b := w.kind(r.Target)
		if b == nil || b == k || !slices.Contains(lateral, r.Type) {
			continue
		}
		atTable := k.concept.Has(concept.DrawnUp) && b.concept.Has(concept.SatAt|concept.SatRound)
		gathered := r.Type == scenegraph.Around && k.concept.Has(concept.Seat|concept.Person|concept.Animal)
		usual := b.concept.Serves(k.concept.Faces...) && r.Type != scenegraph.Behind && !k.concept.Has(concept.Wall)
		if r.Type == scenegraph.Across || gathered || atTable || usual {
			w.wished.Relations = append(w.wished.Relations, scenegraph.Relation{Subject: r.Subject, Type: scenegraph.Facing, Target: r.Target})
			return
		}
	}
	if b := w.find(k, k.concept.Faces); b != nil && w.indoors() && k.concept.Has(concept.Lounge) && w.host[k] == nil {
		w.add(k, scenegraph.Facing, b, "")
	}
}

// proxy passes a relation of a rider down to what carries it: for a television to be across from
// the sofa, its stand must be.
func (w wisher) proxy(r scenegraph.Relation) {
	a, b := w.kind(r.Subject), w.kind(r.Target)
	root := w.root(a)
	if root == a || root.Pose != nil || b != nil && w.root(b) == root || w.held(a) {
		return
	}
	if b != nil && w.host[b] == nil && !b.concept.Has(concept.Floor) && len(w.of[b]) == 0 && b.span() < root.span()/2 {
		return // the target will join the rider instead
	}
	if root.covering() && r.Type == scenegraph.Facing && b != nil && a.concept.Has(concept.DrawnUp) {
		r.Type = scenegraph.Front
	}
	if r.Type == scenegraph.LeaningOn { // what it stands on must reach to its prop
		if r.Type = scenegraph.Against; root.covering() && b != nil {
			r.Type = scenegraph.Under
		}
	}
	switch {
	case slices.Contains(lateral, r.Type), r.Type == scenegraph.Far,
		r.Type == scenegraph.Corner && b == nil,
		r.Type == scenegraph.Facing && a.concept.Has(concept.Wall),
		r.Type == scenegraph.Under && b != nil && (w.held(b) || b.concept.Has(concept.Opening) || root.covering()):
		r.Subject = root.ID
		w.wished.Relations = append(w.wished.Relations, r)
	}
}
