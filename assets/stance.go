package assets

import (
	"cmp"
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/knowledge/action"
	"setpiece/internal/knowledge/concept"
	"setpiece/scenegraph"
)

// tagOf returns the tag of a rigid model that does what an object does, or "" if none could.
func tagOf(o scenegraph.Object) string {
	if e := action.Named(cmp.Or(o.Stance, o.Action)); e != nil {
		return e.Tag
	}
	return ""
}

// inStance returns an object with the word for its stance in its description, by which a rigid model is chosen.
// Someone on a seat who is said to do nothing sits.
func inStance(g *scenegraph.Graph, o scenegraph.Object) scenegraph.Object {
	tag := tagOf(o)
	if tag == "" && concept.For(o.Name).Has(concept.Person) && slices.ContainsFunc(g.Relations, func(r scenegraph.Relation) bool {
		return objectOf(r.Subject) == o.ID && r.Type == scenegraph.On && g.Object(r.Target) != nil && concept.For(g.Object(r.Target).Name).Has(concept.Seat)
	}) {
		tag = action.Named(action.Sit).Tag
	}
	if tag != "" && !strings.Contains(o.Description, tag) {
		o.Description = tag + " " + cmp.Or(o.Description, o.Name)
	}
	return o
}

// unposed tells of a rigid model that does not do what its object is to. Standing is what most models
// do, and all that "sits" says of an animal may be where it is.
func unposed(o scenegraph.Object, m *Model) diagnostic.List {
	doing, tag := action.Named(cmp.Or(o.Action, o.Stance)), tagOf(o)
	if doing == nil || m.Figures != nil || o.Optional {
		return nil
	}
	animal := concept.For(o.Name).Has(concept.Animal)
	if shown := slices.Contains(m.Tags, doing.Tag) || doing.Name == action.Stand; shown && (animal || doing.Hips[2] == 0 || doing.On == action.Berth || doing.Name == action.Stand) ||
		animal && tag != "" && doing.On != action.Berth && !doing.Asleep {
		return nil
	}
	return diagnostic.List{diagnostic.New(diagnostic.ActionNotShown, "its model is rigid, and cannot be made to %s", strings.ReplaceAll(doing.Name, "-", " ")).
		Try("use a glTF model with a human skeleton, or one that has that pose")}
}
