package grammar

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"setpiece/diagnostic"
	"setpiece/internal/knowledge/concept"
	places "setpiece/internal/knowledge/place"
	"setpiece/internal/language/lexicon"
	"setpiece/scenegraph"
)

// Each name that `setpiece places` prints gives its place. One that is a thing's too may need "interior", and one that is a room's too "outdoor".
func TestEveryListedNameGivesItsPlace(t *testing.T) {
	gives := func(text string) []*places.Place {
		g, said, err := Extract(text)
		switch {
		case err != nil || len(g.Objects) > 0 || slices.ContainsFunc(said.Shortfalls(), func(d diagnostic.Diagnostic) bool { return !strings.Contains(d.Text, "storey") }):
			return nil
		case g.Site != nil:
			site, _ := places.FindSite(g.Site.Type)
			room, _ := places.Find(g.Site.Type)
			return []*places.Place{&cmp.Or(site, &places.Site{}).Place, room}
		}
		room, _ := places.Find(cmp.Or(g.Room, &scenegraph.Room{}).Type)
		return []*places.Place{room}
	}
	listed := places.All()
	for _, site := range places.Sites() {
		listed = append(listed, &site.Place)
	}
	for _, p := range listed {
		for i, name := range append([]string{p.Name}, p.Also...) {
			texts := []string{"A " + name}
			if i > 0 && concept.Exact(name) != nil {
				texts = append(texts, "A "+name+" interior", "An indoor "+name, "An outdoor "+name)
			}
			if exactly(name, places.Find) != nil && exactly(name, findLand) != nil {
				texts = append(texts, "An outdoor "+name, "An indoor "+name)
			}
			if !slices.ContainsFunc(texts, func(text string) bool { return slices.Contains(gives(text), p) }) {
				t.Errorf("%s is no %s, but %s", texts[0], p.Name, extractBrief(texts[0]))
			}
		}
	}
}

func TestTheLexiconRulesOutNoKnownPlace(t *testing.T) {
	var names []string
	for _, site := range places.Sites() {
		names = append(append(names, site.Name), site.Also...)
	}
	for _, feature := range places.Features() {
		names = append(append(names, feature.Name), feature.Also...)
	}
	for _, name := range names {
		if lexicon.Lookup(name).Value(lexicon.Unmade) == "site" {
			t.Errorf("%q is known, and listed as unmade", name)
		}
	}
}
