package physics

import (
	"math"
	"slices"

	"github.com/golang/geo/r3"
)

// A Member is one loose body of an assembly.
type Member struct {
	Body
	Mass   float64   // kilograms
	Weight r3.Vector // the point of the world at which gravity pulls
	// Poise is how far, in metres, the member can shift its load to keep its balance, as a person does.
	Poise float64
}

// Immovable stands for the ground and all else that can take any force.
const Immovable = -1

// A Joint is where one member of an assembly touches a later one, or what is [Immovable].
type Joint struct {
	Upper, Lower int
	Contacts     []Contact // of Upper
}

// mostAtOnce is the number of members whose forces are sought together. Past it, what is farther
// from the member in doubt is taken to hold.
const mostAtOnce = 32

// GivingWay returns the members that no forces at the joints, pushing and gripping with their friction,
// can keep still under gravity. Members that are carried should come before those that carry them.
//
// Each member in turn hands its load down, which proves most assemblies sound in linear time. Only
// where that fails are the forces of the members around sought together.
func GivingWay(members []Member, joints []Joint) (giving []int) {
	a := newAssembly(members, joints)
	judged := make([]bool, len(members))
	doubtful := make([]bool, len(members)) // of a group that was found to move
	for i := range members {
		if judged[i] || a.balance([]int{i}) == nil {
			continue
		}
		if !doubtful[i] {
			group := a.around(i)
			moving := a.balance(group)
			if !slices.Contains(moving, i) && len(moving) > 0 {
				giving = append(giving, slices.Min(moving))
			}
			for _, m := range group {
				doubtful[m] = doubtful[m] || slices.Contains(moving, i) && slices.Contains(moving, m)
				judged[m] = !slices.Contains(moving, i)
			}
		}
		if doubtful[i] {
			giving = append(giving, i)
		}
	}
	slices.Sort(giving)
	return slices.Compact(giving)
}

type assembly struct {
	members []Member
	joints  []Joint
	of      [][]int       // the joints of each member
	load    []float64     // about what each member weighs with all that it carries
	forces  [][]r3.Vector // on the upper member at each contact of each joint, as far as they are known
}

func newAssembly(members []Member, joints []Joint) *assembly {
	a := &assembly{members, joints, make([][]int, len(members)), make([]float64, len(members)), make([][]r3.Vector, len(joints))}
	for j, joint := range joints {
		a.of[joint.Upper] = append(a.of[joint.Upper], j)
		if joint.Lower != Immovable {
			a.of[joint.Lower] = append(a.of[joint.Lower], j)
		}
	}
	const leastBearing = 0.1 // of a normal, upward; less is a brush against a side
	for i, m := range members {
		a.load[i] += m.Mass
		bearers := slices.DeleteFunc(slices.Clone(a.of[i]), func(j int) bool {
			return joints[j].Upper != i || !slices.ContainsFunc(joints[j].Contacts, func(c Contact) bool { return c.Normal.Z > leastBearing })
		})
		for _, j := range bearers {
			if lower := joints[j].Lower; lower != Immovable {
				a.load[lower] += a.load[i] / float64(len(bearers))
			}
		}
	}
	return a
}

// around returns a member and the nearest of those that it touches, directly or not.
func (a *assembly) around(first int) []int {
	group := []int{first}
	for i := 0; i < len(group); i++ {
		for _, j := range a.of[group[i]] {
			for _, m := range [2]int{a.joints[j].Upper, a.joints[j].Lower} {
				if m != Immovable && len(group) < mostAtOnce && !slices.Contains(group, m) {
					group = append(group, m)
				}
			}
		}
	}
	return group
}

// wrench returns what a force at a point does to a member, as a share of its load.
func (a *assembly) wrench(member int, at, force r3.Vector) [6]float64 {
	m := &a.members[member]
	f := force.Mul(1 / a.load[member])
	t := at.Sub(m.Weight).Cross(f).Mul(1 / max(arm(m.Body), m.Poise/unbalance))
	return [6]float64{f.X, f.Y, f.Z, t.X, t.Y, t.Z}
}

// balance seeks the forces that hold a group under the known forces of what rests on it, with all
// else taken as immovable. It notes them if there are such, and otherwise returns the members that move.
func (a *assembly) balance(group []int) (moving []int) {
	type edge struct {
		joint, contact int
		along          r3.Vector
	}
	var edges []edge
	var columns []sparse
	goal := make([]float64, 6*len(group))
	for slot, i := range group {
		goal[6*slot+2] = a.members[i].Mass / a.load[i]
		for _, j := range a.of[i] {
			joint := &a.joints[j]
			if joint.Upper != i && !slices.Contains(group, joint.Upper) {
				for c, force := range a.forces[j] {
					for k, v := range a.wrench(i, joint.Contacts[c].Point, force) {
						goal[6*slot+k] += v
					}
				}
			} else if joint.Upper == i {
				lower := slices.Index(group, joint.Lower)
				for c, contact := range joint.Contacts {
					for _, along := range coneEdges(contact, contact.Point.Sub(a.members[i].Weight).Mul(1/arm(a.members[i].Body))) {
						column := sparse{{6 * slot, a.wrench(i, contact.Point, along)}}
						if lower >= 0 {
							column[1] = block{6 * lower, a.wrench(joint.Lower, contact.Point, along.Mul(-1))}
						}
						edges, columns = append(edges, edge{j, c, along}), append(columns, column)
					}
				}
			}
		}
	}
	weights, left := fitCone(columns, goal, unbalance/4)
	misses := make([]float64, len(group))
	for slot := range group {
		misses[slot] = math.Sqrt(dot(left[6*slot:6*slot+6], left[6*slot:]))
	}
	if worst := slices.Max(misses); worst >= unbalance {
		const noticed = 0.1 // of the worst miss; the members that topple together share it unevenly
		for slot, i := range group {
			if misses[slot] > noticed*worst {
				moving = append(moving, i)
			}
		}
		return moving
	}
	for n, e := range edges {
		if n == 0 || e.joint != edges[n-1].joint {
			a.forces[e.joint] = make([]r3.Vector, len(a.joints[e.joint].Contacts))
		}
		a.forces[e.joint][e.contact] = a.forces[e.joint][e.contact].Add(e.along.Mul(weights[n]))
	}
	return nil
}
