package command

import (
	"slices"

	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// tidy reads "declutter the room", "tidy the desk" and "tidy up the books". Of furniture and of a room it
// takes away the small things that lie about, and leaves what is in use or on shelves.
func (r *reader) tidy(things referent, w words) (operation.List, error) {
	if len(w.after("neatly")) > 0 {
		return nil, unread(w)
	}
	whole := things.is(scenegraph.TargetRoom) || things.all[0].Space
	if !whole && !concept.For(things.all[0].Name).Has(concept.Furniture) {
		return r.arrange("row", things, nil)
	}
	everything := operation.Selector{All: true}
	if things.all[0].Space {
		everything.Where = []operation.Relation{{Type: scenegraph.In, Target: things.ids()}}
	}
	all, err := r.scene.Select(everything)
	if err != nil {
		return nil, err
	}
	const largest = 0.45 // metres
	loose := slices.DeleteFunc(slices.Clone(all), func(t Thing) bool {
		below := slices.IndexFunc(all, func(other Thing) bool { return other.ID == t.On })
		return below < 0 || t.Fixed || t.along("extent") > largest || concept.For(t.Name).Has(concept.Luminous|concept.Viewing|concept.Being) ||
			whole && concept.For(all[below].Name).Has(concept.Shelving|concept.Berth) || !whole && !slices.Contains(things.all, all[below])
	})
	if len(loose) == 0 {
		return nil, fault.Inputf("nothing small lies about there; name what is to go")
	}
	return one(operation.Remove{Things: ids(loose)})
}
