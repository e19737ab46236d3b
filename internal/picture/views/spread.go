package views

import (
	"cmp"
	"slices"

	"setpiece/geom"
	"setpiece/scene"
)

// crowding is the share of a stack's width that another must cover, from the front, to crowd it.
const crowding = 0.5

// A stack is an object that nothing carries, with all that it carries.
type stack struct {
	members []int
	box     geom.Box
}

func stacks(s *scene.Scene) []*stack {
	index := map[string]int{}
	for i, o := range s.Objects {
		index[o.ID] = i
	}
	var all []*stack
	byBase := map[int]*stack{}
	for i, o := range s.Objects {
		base := i
		for range s.Objects { // things that prop each other up would go round for ever
			on := s.Objects[base].RestingOn
			if len(on) == 0 {
				break
			}
			below, carried := index[on[0]]
			if !carried {
				break
			}
			base = below
		}
		if byBase[base] == nil {
			byBase[base] = &stack{box: geom.EmptyBox()}
			all = append(all, byBase[base])
		}
		st := byBase[base]
		st.members, st.box = append(st.members, i), st.box.Union(o.Bounds())
	}
	return all
}

// spread returns s without its room and with its stacks side by side along X, in the order they
// had. It returns nil if no stack of several objects is crowded by another.
func spread(s *scene.Scene) *scene.Scene {
	all := stacks(s)
	if len(all) > maxMarks || !crowded(all) {
		return nil
	}
	slices.SortStableFunc(all, func(a, b *stack) int { return cmp.Compare(a.box.Center().X, b.box.Center().X) })
	apart, x := s.Clone(), 0.0
	apart.Room, apart.Site = nil, nil
	for _, st := range all {
		for _, i := range st.members {
			apart.Objects[i].Position.X += x - st.box.Min.X
		}
		x += 1.15 * st.box.Size().X
	}
	return apart
}

func crowded(all []*stack) bool {
	for _, a := range all {
		for _, b := range all {
			shared := min(a.box.Max.X, b.box.Max.X) - max(a.box.Min.X, b.box.Min.X)
			if a != b && len(a.members) > 1 && shared > crowding*min(a.box.Size().X, b.box.Size().X) {
				return true
			}
		}
	}
	return false
}
