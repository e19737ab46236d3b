package measure

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/plan"
)

// levelCosine admits a tilt of 15°, within which a thing's surfaces are still its surfaces.
const levelCosine = 0.966

// Levels returns the surfaces of b that resting on a part of it, or on no part in particular,
// can mean, best first. It returns none where anything will do, as in a tree.
func Levels(b *Item, part string) []*form.Surface {
	where := b.Concept.Part(part)
	if b.state >= posed && b.Body.Pose.Rotation.Up().Z < levelCosine || where.Level == concept.Perch || b.Has(concept.Canopied) {
		return nil
	}
	if named := namedLevels(b.Form, part); len(named) > 0 && where.Level == "" && (where.Moves != concept.Slides || len(b.Form.Joints()) == 0) {
		return named
	}
	if where.Shelf {
		if inside := Compartments(b, part); len(inside) > 0 && (where.Moves != "" || where.Level == "") {
			return inside
		} else if len(inside) > 0 {
			return storey(inside, where.Level)
		}
	}
	all, proper := b.Form.Surfaces(), b.Form.Proper()
	size := b.Form.Box.Size()
	if ridden := b.Has(concept.Sideways) && size.X+size.Y > 1.6*size.Z; ridden && where.Level == "" && len(proper) > 0 { // as a bicycle is
		const saddle = 0.68 // of the height
		off := func(s *form.Surface) float64 { return math.Abs(s.Height/b.Form.Box.Max.Z - saddle) }
		return []*form.Surface{slices.MinFunc(proper, func(s, t *form.Surface) int { return cmp.Compare(off(s), off(t)) })}
	}
	if len(proper) == 0 || where.Level == "" && !where.Shelf {
		return proper
	}
	choices := list.Keep(all, func(s *form.Surface) bool {
		return slices.Contains(proper, s) || s.Area > proper[0].Area/2 && (where.Shelf || !s.Shut)
	})
	if covered := list.Keep(choices, (*form.Surface).Covered); where.Shelf && len(covered) > 0 {
		choices = covered
	}
	switch where.Level {
	case "":
		return choices
	case concept.Peak:
		choices = all
	case concept.Arm:
		return list.Keep(all, func(s *form.Surface) bool {
			return s.Height > proper[0].Height && math.Abs(s.Middle.X) > b.Form.Box.Size().X/4
		})
	}
	return storey(choices, where.Level)
}

// storey groups surfaces by height and returns one group.
func storey(surfaces []*form.Surface, level concept.Level) []*form.Surface {
	const alike = 0.03 // metres
	surfaces = slices.Clone(surfaces)
	slices.SortStableFunc(surfaces, func(a, b *form.Surface) int { return cmp.Compare(a.Height, b.Height) })
	var storeys [][]*form.Surface
	for i, s := range surfaces {
		if i == 0 || s.Height-surfaces[i-1].Height > alike {
			storeys = append(storeys, nil)
		}
		storeys[len(storeys)-1] = append(storeys[len(storeys)-1], s)
	}
	last := len(storeys) - 1
	index := map[concept.Level]int{concept.Lowest: 0, concept.Second: 1, concept.Third: 2, concept.Halfway: len(storeys) / 2, concept.Highest: last, concept.Peak: last}
	return storeys[min(last, index[level])]
}

// namedLevels returns the surfaces on the parts that the mesh's maker gave this name.
func namedLevels(f *form.Form, part string) []*form.Surface {
	if part == "" {
		return nil
	}
	box, ok := f.Part(strings.ToLower(part))
	if !ok {
		return nil
	}
	box = box.Grow(0.02)
	return list.Keep(f.Surfaces(), func(s *form.Surface) bool { return !s.Shut && box.Add(plan.Lift(s.Middle, s.Height)) == box })
}
