package grammar

import (
	"testing"

	places "setpiece/internal/knowledge/place"
	"setpiece/internal/language/lexicon"
)

func TestEverySiteIsReachedByItsName(t *testing.T) {
	for _, site := range places.Sites() {
		if site.Generic { // Another of its words names a site.
			continue
		}
		text := "A " + site.Name
		if exactly(site.Name, places.Find) != nil && len(site.Spaces) == 0 {
			text = "An outdoor " + site.Name
		}
		g, said, err := Extract(text)
		if err != nil || g.Site == nil || len(g.Objects) > 0 || len(said.Shortfalls()) > 0 {
			t.Errorf("%s: got %s", text, extractBrief(text))
		} else if got, _ := places.FindSite(g.Site.Type); got != site {
			t.Errorf("%s: got %s", text, brief(g))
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
