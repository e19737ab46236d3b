package grammar

import (
	"strings"
	"testing"

	"setpiece/internal/knowledge/concept"
	places "setpiece/internal/knowledge/place"
	"setpiece/internal/language/lexicon"
)

// A name that is also that of a room or a thing may need "outdoor" to be the site.
func TestEverySiteIsReachedByItsNames(t *testing.T) {
	for _, site := range places.Sites() {
		for _, name := range append([]string{site.Name}, site.Also...) {
			text := "A " + name
			if exactly(name, places.Find) != nil || concept.Exact(name) != nil && name != site.Name || lexicon.Lookup(name).Is(lexicon.Room) {
				if text = "An outdoor " + name; len(site.Spaces) > 0 {
					text += " interior"
					text = strings.Replace(text, "An outdoor", "A", 1)
				}
			}
			g, said, err := Extract(text)
			if err != nil || g.Site == nil || len(g.Objects) > 0 || len(said.Shortfalls()) > 0 {
				t.Errorf("%s: got %s", text, extractBrief(text))
			} else if got, _ := places.FindSite(g.Site.Type); got != site {
				t.Errorf("%s: got %s, want %s", text, brief(g), site.Name)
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
