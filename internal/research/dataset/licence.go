package dataset

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"setpiece/assets"
)

// A Licence is what the models in a set's pictures ask of whoever uses it.
type Licence struct {
	// ID is the Creative Commons licence that covers them all, as Hugging Face spells it, or "other" if none does.
	ID    string `json:"id"`
	Terms string `json:"terms"`
	// Models counts them by the words of their licences.
	Models map[string]int `json:"models"`
}

const unstated = "not stated"

var (
	free        = regexp.MustCompile(`(?i)^(cc[ -]?0|public domain)`)
	attribution = regexp.MustCompile(`(?i)^(creative commons attribution|cc[ -]by)\b`)
	noCommerce  = regexp.MustCompile(`(?i)\b(nc|non[ -]?commercial)\b`)
	shareAlike  = regexp.MustCompile(`(?i)\b(sa|share[ -]?alike)\b`)
	noChanges   = regexp.MustCompile(`(?i)\b(nd|no[ -]?deriv\w*)\b`)
)

// licenceOf works out the licence of pictures of some models, of which each is listed once.
func licenceOf(credits []assets.Credit) Licence {
	l := Licence{ID: "other", Models: map[string]int{}}
	for _, c := range credits {
		if c.License == "" {
			c.License = unstated
		}
		l.Models[c.License]++
	}
	binding := slices.DeleteFunc(slices.Collect(maps.Keys(l.Models)), free.MatchString)
	some := func(test func(string) bool) bool { return slices.ContainsFunc(binding, test) }
	nc, sa := some(noCommerce.MatchString), some(shareAlike.MatchString)
	switch {
	case len(binding) == 0:
		l.ID, l.Terms = "cc0-1.0", "No model asks for anything, so the set may be given away under any terms."
	case some(func(text string) bool { return !attribution.MatchString(text) || noChanges.MatchString(text) }):
		l.Terms = "Some models have terms that are not stated, forbid changes, or are not Creative Commons. Read them in " + creditsFile + " before you share the set."
	case nc && some(func(text string) bool { return shareAlike.MatchString(text) && !noCommerce.MatchString(text) }):
		l.Terms = "Some models must be shared for any use, and others not for commerce, so no one licence covers the set. Do not share it as it is."
	default:
		id, terms := "cc-by", []string{"Keep " + creditsFile + " with the set."}
		if nc {
			id, terms = id+"-nc", append(terms, "Do not use it for commerce.")
		}
		if sa {
			id, terms = id+"-sa", append(terms, "Share it, and what you make of it, under the same terms.")
		}
		l.ID, l.Terms = id+"-4.0", strings.Join(terms, " ")
	}
	return l
}
