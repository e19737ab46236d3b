package syntax

import (
	"slices"

	"setpiece/internal/knowledge/place"
	"setpiece/internal/language/lexicon"
	"setpiece/scenegraph"
)

// bank reads "the left bank" of some water that has been named as its side.
func bank(before, rest line) (line, int) {
	water := func(t token) bool { return t.Value(lexicon.Setting) == string(scenegraph.GroundWater) }
	last := before.last()
	if rest[0].Lemma == "bank" && (last.Is(lexicon.Side, lexicon.Determiner) && last.Value(lexicon.Determiner) != "a" || last.Text == "one") &&
		(slices.ContainsFunc(before[max(0, len(before)-longestRun):], water) || rest.at(1).Text == "of" && water(rest.head(2))) {
		if last.Text == "the" && !rest[0].Plural {
			return before.with(rest[0], "edge"), 1
		}
		return before.with(rest[0], map[bool]string{true: "sides", false: "side"}[rest[0].Plural]), 1
	}
	return before, 0
}

// outdoors reads "a swimming pool outdoors" as an outdoor one.
func outdoors(before, rest line) (line, int) {
	adjective := map[string]string{"outdoors": "outdoor", "indoors": "indoor"}[rest[0].Text]
	if adjective == "" {
		return before, 0
	}
	start, name := len(before), ""
	for start > 0 && len(before)-start < longestRun && before[start-1].content() {
		start, name = start-1, before[start-1].Text+" "+name
	}
	if site, _ := place.FindSite("outdoor " + name); site == nil || site.Generic {
		return before, 0
	}
	return slices.Insert(before, start, rest[0].as(adjective)), 1
}
