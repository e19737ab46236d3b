package brief

import (
	"math"
	"slices"

	"setpiece/internal/base/list"
	"setpiece/internal/spatial/form"
	"setpiece/physics"
	"setpiece/scenegraph"
)

// meetPins makes what is to carry a pinned thing just tall enough to do so. Of several that stand on each other, the tallest that has no
// size of its own gives way, as far as it may.
func (br *Brief) meetPins() {
	met := map[*Kind]bool{}
	for _, k := range list.Keep(br.Kinds, func(k *Kind) bool { return k.Pose != nil }) {
		var pliable *Kind
		left, own := k.Pose.Position[2], 0.0
		for b := br.bearer(k); b != nil; b = br.bearer(b) {
			if b.Pose != nil {
				left -= b.Pose.Position[2]
			}
			height := b.Size().Z
			if surfaces := b.Form().Proper(); len(surfaces) > 0 {
				height = list.Cheapest(surfaces, func(s *form.Surface) float64 { return math.Abs(s.Height - left) }).Height
			}
			if left -= height + physics.Skin; !b.Stated() && !b.Covering() && !met[b] && height > own {
				pliable, own = b, height
			}
			if b.Pose != nil {
				break
			}
		}
		if pliable == nil {
			continue
		}
		if factor := 1 + left/own; factor >= pliable.Leeway() && factor <= 1/pliable.Leeway() {
			if met[pliable] = true; math.Abs(left) > physics.Skin/2 {
				pliable.Scale.Z *= factor
			}
		}
	}
}

// bearer returns what the graph says that a kind is on, or nil. Copies on each other do not count.
func (br *Brief) bearer(k *Kind) *Kind {
	i := slices.IndexFunc(br.Graph.Relations, func(r scenegraph.Relation) bool {
		b := br.Kind(r.Target)
		return r.Type == scenegraph.On && br.Kind(r.Subject) == k && b != nil && b.Copies() == 1 && b != k
	})
	if i < 0 {
		return nil
	}
	return br.Kind(br.Graph.Relations[i].Target)
}
