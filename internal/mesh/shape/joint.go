package shape

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/geom"
)

const maxJoints = 64

// jointed reads what follows "hinge" or "slide", up to the end of its block.
func (p *parser) jointed(word string, s scope) element {
	line, slides := p.line(), word == "slide"
	usage, counts := "hinge NAME AXIS X Y Z DEGREES { … }", []int{4, 5}
	if slides {
		usage, counts = "slide NAME AXIS DISTANCE { … }", []int{1, 2}
	}
	words := p.words()
	last := len(words) - 1
	if last < 1 || !slices.Contains([]string{"x", "y", "z"}, words[last]) {
		fail(line, "write "+usage, "a %s needs a name and then x, y or z", word)
	}
	v := p.arguments(usage, counts...)
	j := &geom.Joint{Name: strings.Join(words[:last], " "), Slides: slides, Axis: axes[words[last][0]-'x']}
	unit := 1.0
	if !slides {
		j.Origin, v, unit = vector(v), v[3:], degree
	}
	if j.Open = unit * v[len(v)-1]; len(v) == 2 {
		j.Shut = unit * v[0]
	}
	if j.Open < j.Shut {
		j.Axis, j.Shut, j.Open = j.Axis.Mul(-1), -j.Shut, -j.Open
	}
	switch {
	case !j.Sound() || j.Open-j.Shut < minSize:
		fail(line, "give how far it goes from where it is drawn, to be shut and then to be open", "the %s has no range that holds 0", word)
	case s.blended:
		fail(line, "put the blend inside it", "a %s is inside a blend", word)
	case !p.accept("{"):
		fail(line, "write "+usage+" with its { on the same line", "the %s has no block", word)
	}
	s.look.part = j.Name
	e := p.braced(s)
	e.joint = j
	return e
}

// moving meshes an element that has a joint.
func (m *mesher) moving(e element, outer frame) []face {
	if len(m.joints) == maxJoints {
		fail(e.line, "make fewer", "there are over %d joints", maxJoints)
	}
	j := e.joint.Mapped(e.frame.then(outer).point)
	j.Parent, e.joint = m.within, nil
	m.within, m.joints = j, append(m.joints, placedJoint{j, e.bounds(outer).Center()})
	faces := m.element(e, outer)
	m.within = j.Parent
	for i := range faces {
		faces[i].joint = cmp.Or(faces[i].joint, j)
	}
	return faces
}

// A placedJoint is a joint with the middle of what it moves.
type placedJoint struct {
	*geom.Joint
	middle r3.Vector
}

// tellApart renames the joints that share a name by where they are, as in "top left drawer".
func tellApart(joints []placedJoint) {
	names, taken := make([]string, len(joints)), map[string]int{}
	for i, j := range joints {
		var down, deep, across []float64
		for _, other := range joints {
			if other.Name == j.Name {
				down, deep, across = append(down, -other.middle.Z), append(deep, other.middle.Y), append(across, other.middle.X)
			}
		}
		names[i] = placeWord(-j.middle.Z, down, "top", "bottom") + placeWord(j.middle.Y, deep, "front", "back") + placeWord(j.middle.X, across, "left", "right") + j.Name
	}
	for i, j := range joints {
		for j.Name = names[i]; taken[j.Name] > 0; j.Name = fmt.Sprint(names[i], " ", taken[names[i]]) {
			taken[names[i]]++
		}
		taken[j.Name]++
	}
}

// placeWord returns the word, with a space after it, for one of some places in a row, or nothing if they are all alike.
func placeWord(at float64, all []float64, first, last string) string {
	const alike = 1 // centimetres
	slices.Sort(all)
	all = slices.CompactFunc(all, func(a, b float64) bool { return math.Abs(a-b) < alike })
	ordinals := []string{first, "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"}
	switch i := slices.IndexFunc(all, func(x float64) bool { return x > at-alike }); {
	case len(all) == 1 || i < 0:
		return ""
	case i == len(all)-1:
		return last + " "
	case i == 1 && len(all) == 3:
		return "middle "
	case i < len(ordinals):
		return ordinals[i] + " "
	}
	return ""
}
