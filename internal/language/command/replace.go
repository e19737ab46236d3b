package command

import (
	"slices"

	"setpiece/internal/base/fault"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// replace reads what is to take the place of things: another thing, or another model or look of the same.
func (r *reader) replace(things referent, w words) (operation.List, error) {
	if len(w) == 0 {
		return one(operation.Remodel{Things: things.ids()})
	}
	if w.take("instead") == "" || len(w) == 0 {
		return nil, fault.Inputf(`it does not say with what; say it as in "replace the cat with a dog"`)
	}
	if things.is(scenegraph.TargetRoom, scenegraph.TargetCeiling) {
		return nil, fault.Inputf(`the %s cannot be replaced; name a thing in it`, things.all[0].Name)
	}
	name := split(things.all[0].Name)
	qualities, same := w.before("sort")
	if said := things.noun; !same && len(w) > len(name) && slices.Equal(w[len(w)-len(name):], name) {
		qualities, same = w[:len(w)-len(name)], true
	} else if !same && said != nil && len(w) > 1 && w[len(w)-1] == said.Head.Text {
		qualities, same = w[:len(w)-1], true
	} else if same && w[len(w)-1] != "one" && w[len(w)-1] != "ones" && !qualities.has("different", "another", "other", "new") {
		qualities, same = w, false
	}
	counted := qualities
	if qualities.drop("a", "an", "some"); w.is("something") != "" || same && qualities.is("different") != "" {
		return one(operation.Remodel{Things: things.ids()})
	}
	if rest := w; rest.drop("something") {
		qualities, same = rest, true
	}
	if same && counted.count() == 0 && qualities.is("upright", "lying") == "" {
		if ops, err := r.restyle(things, qualities); err == nil {
			return ops, nil
		}
	}
	if last := len(w) - 1; w[last:].startsWithAny("one", "ones") {
		w = join(w[:last], name)
	}
	added, err := r.add("add", w)
	if err != nil {
		return nil, fault.Inputf("%.60q does not name a thing to put in its place", w)
	}
	add := added[0].(operation.Add)
	if len(add.Objects) > 1 || slices.ContainsFunc(add.Relations, func(r operation.Relation) bool {
		return r.Type != scenegraph.MountedOn && r.Type != scenegraph.HangingFrom
	}) {
		return r.replaceBySeveral(things, add), nil
	}
	with := add.Objects[0]
	// Each copy gives way to one new thing, unless the command says how many there are to be.
	if rest := w; rest.count() > 0 || w.startsWithAny("a", "an") && (things.noun == nil || things.noun.Determiner != "each") {
		with.Count = with.Copies()
	} else if len(things.all) > 1 {
		with.Count = 0
	}
	with.ID = ""
	return append(r.emptied(things), operation.Replace{Things: things.ids(), With: with}), nil
}

// emptied removes the apples of "the bowl of apples".
func (r *reader) emptied(things referent) operation.List {
	if len(things.contents) == 0 {
		return nil
	}
	return operation.List{operation.Remove{Things: ids(things.contents)}}
}

// replaceBySeveral gives the place of things to the first of some new ones, such as the bowl of "a bowl
// of apples", and adds the others.
func (r *reader) replaceBySeveral(things referent, add operation.Add) operation.List {
	first := add.Objects[0]
	ops := append(r.emptied(things), operation.Replace{Things: things.ids(), With: first})
	for i, relation := range add.Relations {
		for _, end := range []*operation.Things{&relation.Subject, &relation.Target} {
			if len(*end) == 1 && (*end)[0].ID == first.ID {
				*end = operation.Things{{Last: true}}
			}
		}
		add.Relations[i] = relation
	}
	if add.Objects = add.Objects[1:]; len(add.Objects) == 0 {
		return append(ops, operation.Relate{Relations: add.Relations})
	}
	return append(ops, add)
}
