package grasp

import (
	"slices"

	"setpiece/internal/spatial/measure"
)

// The kinds of referring expression.
const (
	byName       = "name"
	byAttribute  = "attribute"
	bySpace      = "spatial"
	byLook       = "visual"
	byMeaning    = "semantic"
	byHops       = "multi-hop"
	byAffordance = "affordance"
)

// The relations of a phrase to its anchor.
const (
	leftOf    = "left"
	rightOf   = "right"
	nearestTo = "nearest"
	restingOn = "on"
	sameColor = "same-color"
)

// sideMargin is how far, in pixels, a thing must be from level with another to be on one side of it.
const sideMargin = 75

var (
	relationWords = map[string]string{
		leftOf: " that is further left than ", rightOf: " that is further right than ", nearestTo: " that is nearest to ",
		restingOn: " that rests on ", sameColor: " that has the same colour as ",
	}
	groupWords = map[string]string{"eat": "the thing that one can eat", "repair": "the workshop tool", "play": "the thing to play with"}
)

// A phrase picks out things. Each field that is set narrows them.
type phrase struct {
	Name     string  `json:"name,omitempty"`
	Color    string  `json:"color,omitempty"`
	Group    string  `json:"group,omitempty"`
	Need     string  `json:"need,omitempty"`
	Relation string  `json:"relation,omitempty"`
	Anchor   *phrase `json:"anchor,omitempty"`
}

func (p phrase) String() string {
	switch {
	case p.Need != "":
		return p.Need + "."
	case p.Group != "":
		return groupWords[p.Group]
	case p.Color != "":
		return "the " + p.Color + " " + p.Name
	case p.Anchor != nil:
		return "the " + p.Name + relationWords[p.Relation] + p.Anchor.String()
	}
	return "the " + p.Name
}

// refer returns the one thing that p is true of. It returns nil if there are none or several, if
// any comes close, or if one that matters is too hidden to judge.
func (p phrase) refer(things []*thing) *thing {
	var found []*thing
	for _, t := range things {
		s := sortOf(t.name)
		switch {
		case (p.Group != "" || p.Need != "") && s.Name == "":
			return nil // nothing is known of what it is for
		case p.Name != "" && t.name != p.Name, p.Group != "" && s.Group != p.Group, p.Need != "" && s.Need != p.Need:
		case !t.plain, (p.Color != "" || p.Relation == sameColor) && t.color == "":
			return nil
		case p.Color == "" || t.color == p.Color:
			found = append(found, t)
		}
	}
	if p.Anchor != nil {
		anchor := p.Anchor.refer(things)
		if anchor == nil || slices.Contains(found, anchor) {
			return nil
		}
		found = related(found, p.Relation, anchor)
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// related returns the candidates that stand in a relation to the anchor, or nil if any is borderline.
func related(candidates []*thing, relation string, anchor *thing) (found []*thing) {
	for _, t := range candidates {
		var holds bool
		switch shift := t.at.X - anchor.at.X; relation {
		case leftOf, rightOf:
			if max(shift, -shift) < sideMargin {
				return nil
			}
			holds = shift < 0 == (relation == leftOf)
		case nearestTo: // by a wide margin, both between surfaces and between centres in the picture
			holds = !slices.ContainsFunc(candidates, func(o *thing) bool {
				return o != t && (measure.Gap(o.Item, anchor.Item) < 1.5*measure.Gap(t.Item, anchor.Item)+0.04 || o.at.Sub(anchor.at).Norm() < 1.3*t.at.Sub(anchor.at).Norm())
			})
		case restingOn:
			holds = anchor.Carries(t.Item)
		case sameColor:
			holds = t.color == anchor.color
		}
		if holds {
			found = append(found, t)
		}
	}
	return found
}

// phrases returns the expressions of a kind that might be true of one thing. As in the paper, all
// kinds but name and affordance are about a sort of which there are several.
func phrases(kind string, things []*thing) (list []phrase) {
	count := map[string]int{}
	for _, t := range things {
		count[t.name]++
	}
	var anchors []phrase
	relations := []string{leftOf, rightOf, nearestTo, restingOn}
	switch kind {
	case bySpace:
		anchors = phrases(byName, things)
	case byLook:
		anchors, relations = phrases(byName, things), []string{sameColor}
	case byMeaning:
		anchors = []phrase{{Group: "eat"}, {Group: "repair"}, {Group: "play"}}
	case byHops:
		anchors = slices.DeleteFunc(append(phrases(bySpace, things), phrases(byLook, things)...), func(p phrase) bool { return p.refer(things) == nil })
	}
	for i, t := range things {
		several := count[t.name] > 1
		switch need := sortOf(t.name).Need; {
		case kind == byName && !several:
			list = append(list, phrase{Name: t.name})
		case kind == byAffordance && !several && need != "":
			list = append(list, phrase{Need: need})
		case kind == byAttribute && several && t.color != "":
			list = append(list, phrase{Name: t.name, Color: t.color})
		case several && !slices.ContainsFunc(things[:i], func(o *thing) bool { return o.name == t.name }):
			for _, anchor := range anchors {
				for _, relation := range relations {
					list = append(list, phrase{Name: t.name, Relation: relation, Anchor: &anchor})
				}
			}
		}
	}
	return list
}
