package edit

import (
	"slices"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/suggest"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
	"setpiece/scenegraph"
)

func key(name string) string { return concept.Key(concept.Words(name)) }

// named returns the copies that a noun names, in the closest way in which it names any.
func (e *Editor) named(name string) (copies []string) {
	said := concept.Words(name)
	if len(said) == 0 {
		return nil
	}
	if copies, within := e.namedWithin(said); within && (len(copies) > 0 || !slices.ContainsFunc(e.Graph.Objects, func(o scenegraph.Object) bool { return key(o.Name) == key(name) })) {
		return copies
	}
	for _, fits := range []func(o scenegraph.Object, said []string) bool{isCalled, isKind, isShortFor, servesAs, isLooselyCalled, isSpeltOut, isFilledWith} {
		for _, o := range e.Graph.Objects {
			if fits(o, said) {
				copies = append(copies, e.Graph.CopyIDs(o)...)
			}
		}
		if len(copies) > 0 {
			break
		}
	}
	return copies
}

// isCalled reports whether said is the id of o, its name or a synonym, or the end of its name.
func isCalled(o scenegraph.Object, said []string) bool {
	name, asked, k := concept.Words(o.Name), concept.Named(said), concept.Key(said)
	if last := len(name) - 1; last > 0 && lexicon.Lookup(name[last]).Is(lexicon.Group) && k == concept.Key(name[:last]) { // A book row is books.
		return true
	}
	return k == concept.Key(name[max(0, len(name)-len(said)):]) || k == concept.Key(name) || k == key(o.ID) || asked != nil && asked == concept.Of(o.Name)
}

// isKind reports whether said is a broader word for o.
func isKind(o scenegraph.Object, said []string) bool {
	asked := concept.Named(said)
	return asked != nil && concept.For(o.Name).IsA(asked)
}

// servesAs reports whether said is a role or a trait of o, such as "furniture". Those such as "corner"
// and "large" are no names.
func servesAs(o scenegraph.Object, said []string) bool {
	word := lexicon.Lookup(strings.Join(said, " "))
	return concept.For(o.Name).Serves(word.Lemma) && !word.Is(lexicon.Region, lexicon.Place, lexicon.Room, lexicon.Adjective)
}

// isShortFor accepts "the teddy" for a teddy bear, but not "the floor" for a floor lamp, nor "the
// table" for a table lamp.
func isShortFor(o scenegraph.Object, said []string) bool {
	name := concept.Words(o.Name)
	if len(said) != 1 || len(name) == 0 || name[0] != said[0] {
		return false
	}
	word := lexicon.Lookup(said[0])
	return concept.Named(said) == nil && !word.Describes() && !word.Is(lexicon.Place, lexicon.Room, lexicon.Region)
}

// isLooselyCalled accepts "the dining table" for a table and "the bedside lamp" for a table lamp, but
// not "the coffee table" for a dining table: the two must be of a kind, and of a height.
func isLooselyCalled(o scenegraph.Object, said []string) bool {
	const likeHeight = 1.4 // the most that one may be of the other
	asked, c := concept.Named(said), concept.Of(o.Name)
	sameHead := len(said) > 1 && isCalled(o, said[len(said)-1:])
	if asked == nil || c == nil {
		return sameHead
	}
	related := sameHead || asked.IsA(c) || asked.Like == c.Name || c.Like == asked.Name
	return related && max(asked.Size.Z, c.Size.Z) <= likeHeight*min(asked.Size.Z, c.Size.Z) || asked.IsA(c)
}

// isSpeltOut accepts a name with its kind after it: "ficus plant", "tabby cat".
func isSpeltOut(o scenegraph.Object, said []string) bool {
	last := len(said) - 1
	return last > 0 && isCalled(o, said[:last]) && isKind(o, said[last:])
}

// isFilledWith accepts "the flowers" for a flower vase, and "the wine" for a bottle of wine.
func isFilledWith(o scenegraph.Object, said []string) bool {
	name, asked := concept.Words(o.Name), concept.Named(said)
	if len(name) <= len(said) || asked != nil && asked.Has(concept.Furniture) || concept.For(o.Name).Has(concept.Furniture) || !lexicon.Lookup(name[len(name)-1]).Is(lexicon.Container) {
		return false
	}
	return concept.Key(name[:len(said)]) == concept.Key(said) && !lexicon.Lookup(said[0]).Is(lexicon.Place, lexicon.Room, lexicon.Region, lexicon.Adjective)
}

// unknown is the error for a name or an id that nothing has.
func (e *Editor) unknown(name string) error {
	const mostListed = 40
	var ids []string
	for _, r := range e.regions() {
		ids = append(ids, r.id)
	}
	for _, o := range e.Graph.Objects {
		ids = append(ids, o.ID)
	}
	if o := e.Graph.Object(name); o != nil {
		ids = e.Graph.CopyIDs(*o)
	} else if id, ok := suggest.Closest(name, ids); ok && !lexicon.Lookup(name).Known() {
		return fault.Inputf("the scene has nothing called %.60q; did you mean %q?", name, id)
	}
	if len(ids) > mostListed {
		ids = append(slices.Clip(ids[:mostListed]), "and more")
	}
	return fault.Inputf("the scene has nothing called %.60q; it has %s", name, strings.Join(ids, ", "))
}
