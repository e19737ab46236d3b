package dataset

import (
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/research/batch/prompts"
	"setpiece/scene"
)

// Categories are those that are wanted. Each is a name, which may take in others: "chair+stool".
// With none, each concept is a category.
type Categories []string

func members(category string) (names []string) {
	for name := range strings.SplitSeq(category, "+") {
		names = append(names, plain(name))
	}
	return names
}

func plain(name string) string { return strings.Join(strings.Fields(strings.ToLower(name)), " ") }

// kindKey is the same for all the names of one kind of thing.
func kindKey(name string) string {
	if c := concept.Exact(name); c != nil {
		name = c.Name
	}
	return concept.Key(concept.Words(name))
}

func (c Categories) names() (names []string) {
	for _, category := range c {
		names = append(names, members(category)[0])
	}
	return names
}

// check refuses a name that is given twice, and one that no concept has and no prompt says.
func (c Categories) check(list []prompts.Prompt) error {
	seen := map[string]bool{}
	for _, category := range c {
		for _, name := range members(category) {
			said := func(p prompts.Prompt) bool { return p.Graph != "" || strings.Contains(plain(p.Text), name) }
			if name == "" || concept.Exact(name) == nil && !slices.ContainsFunc(list, said) {
				return fault.Inputf("categories: %q is no known thing, and no prompt has it; give names such as chair,cup,person", name)
			}
			if seen[kindKey(name)] {
				return fault.Inputf("categories: %q is there twice, perhaps by another name; give each thing one category", name)
			}
			seen[kindKey(name)] = true
		}
	}
	return nil
}

// of returns the category of a thing: the nearest that it is a kind of. It is empty if there is none.
func (c Categories) of(thing string) string {
	if len(c) == 0 {
		return usualCategory(thing)
	}
	for _, name := range append([]string{plain(thing)}, lineage(thing)...) {
		for _, category := range c {
			if names := members(category); slices.ContainsFunc(names, func(m string) bool { return kindKey(m) == kindKey(name) }) {
				return names[0]
			}
		}
	}
	return ""
}

// lineage lists the concepts that a thing is a kind of, the nearest first. The last is what the head of its
// name means, if that is of its own category: a barber chair is a chair, and a clothes horse is no horse.
func lineage(thing string) (names []string) {
	own := concept.Of(thing)
	for kind := own; kind != nil; kind = kind.Parent() {
		if names = append(names, kind.Name); kind.Replica {
			return names
		}
	}
	if own != nil {
		if head := concept.Exact(own.Name[strings.LastIndex(own.Name, " ")+1:]); head != nil && own.Akin(head) {
			names = append(names, head.Name)
		}
	}
	return names
}

// usualCategory is a thing's concept or, where one model passes for both, the broader one: no picture tells a dining chair from a chair.
// A "person" is drawn as a man or a woman, so all people are one category.
func usualCategory(thing string) string {
	kind := concept.Of(thing)
	if kind == nil {
		return plain(thing)
	}
	for !kind.Replica && kind.Parent() != nil && (kind.Plain || kind.Parent().Has(concept.Person)) {
		kind = kind.Parent()
	}
	return kind.Name
}

// sort returns the category of each object of a scene, and the wanted names that only have a stand-in.
// Those get no label, as the picture does not show what they are called.
func (c Categories) sort(s *scene.Scene) (categories, standIns []string) {
	byName := map[string]string{}
	for _, o := range s.Objects {
		category, known := byName[o.Name]
		if !known {
			category = c.of(o.Name)
			byName[o.Name] = category
		}
		if category != "" && slices.ContainsFunc(s.Warnings, func(w diagnostic.Diagnostic) bool {
			return w.Object == o.Object && (w.Code == diagnostic.Placeholder || w.Code == diagnostic.Substitute)
		}) {
			category, standIns = "", append(standIns, o.Name)
		}
		categories = append(categories, category)
	}
	return categories, standIns
}
