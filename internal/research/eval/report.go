package eval

import (
	"fmt"
	"maps"
	"slices"

	"setpiece"
)

// A Report sums up the scores of some sets. It marshals to summary.json.
type Report struct {
	Version             int                 `json:"version"`
	setpiece.Provenance                     // of the evaluation itself
	Protocols           map[string]Protocol `json:"protocols"`
	Rows                []Row               `json:"rows"`
	Warnings            []string            `json:"warnings"`

	scores [][]Score // of each set
	groups []string  // none, if no set has several
}

// A Row is the figures of one set, for one group of prompts or, with no group, for all.
type Row struct {
	Set     string              `json:"set"`
	Group   string              `json:"group,omitempty"`
	Scenes  int                 `json:"scenes"`
	Figures map[Figure]Estimate `json:"figures"`
	// Differences are from the first set, paired over the prompts that both have.
	Differences map[Figure]Estimate `json:"differences,omitempty"`
}

// Summarize sums up the scores of each of some sets, none of them empty.
func Summarize(sets [][]Score) *Report {
	r := &Report{Version: Version, Protocols: sets[0][0].Protocols, Warnings: []string{}, scores: sets}
	several := false
	for _, scores := range sets {
		for _, s := range scores {
			if several = several || s.Group != scores[0].Group; !slices.Contains(r.groups, s.Group) {
				r.groups = append(r.groups, s.Group)
			}
		}
		r.warn(scores)
	}
	if !several {
		r.groups = nil
	}
	for _, group := range append(slices.Clone(r.groups), "") {
		for i, scores := range sets {
			if row := newRow(within(scores, group), within(sets[0], group), i > 0); row.Scenes > 0 {
				row.Set, row.Group = scores[0].Set, group
				r.Rows = append(r.Rows, row)
			}
		}
	}
	return r
}

func within(scores []Score, group string) []Score {
	return slices.DeleteFunc(slices.Clone(scores), func(s Score) bool { return group != "" && s.Group != group })
}

func newRow(scores, baseline []Score, compare bool) Row {
	row := Row{Scenes: len(scores), Figures: map[Figure]Estimate{}, Differences: map[Figure]Estimate{}}
	for _, c := range columns {
		values := byPrompt(scores, c.figure)
		if len(values) > 0 {
			row.Figures[c.figure] = estimate(slices.Collect(maps.Values(values)))
		}
		if paired := differences(values, byPrompt(baseline, c.figure)); compare && len(paired) > 0 {
			row.Differences[c.figure] = estimate(paired)
		}
	}
	return row
}

func (r *Report) warn(scores []Score) {
	name := scores[0].Set
	if unmade := slices.DeleteFunc(slices.Clone(scores), func(s Score) bool { return s.Error == "" }); len(unmade) > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%s: %d of its %d scenes are missing, and are scored as empty; for %.60q: %s", name, len(unmade), len(scores), unmade[0].key(), unmade[0].Error))
	}
	own, first := byPrompt(scores, Made), byPrompt(r.scores[0], Made)
	if shared := len(differences(own, first)); shared < max(len(own), len(first)) {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%s has %d prompts and %s has %d, of which they share %d; only their differences compare like with like", name, len(own), r.scores[0][0].Set, len(first), shared))
	}
}

// present returns those of some columns that any row has.
func (r *Report) present(among []column) []column {
	return slices.DeleteFunc(slices.Clone(among), func(c column) bool {
		return !slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Figures[c.figure].Prompts > 0 })
	})
}

// provenance returns who judges a figure, and how, on one line. One that follows another of its judge has nothing.
func (r *Report) provenance(f Figure) string {
	name := map[Figure]string{
		CLIPMean: clipProtocol, CLIPMax: clipProtocol, Quality: qualityProtocol, Alignment: alignmentProtocol,
		FCLColliding: fclProtocol, MuJoCoStill: mujocoProtocol, Navigable: labelsProtocol,
	}[f]
	switch p, ok := r.Protocols[name]; {
	case ok && p.Views != "":
		return fmt.Sprintf("%s Views: %s. Score: %s.", p.label(), p.Views, p.Method)
	case ok:
		return fmt.Sprintf("%s Score: %s.", p.label(), p.Method)
	}
	return map[Figure]string{
		Sound:        "By Setpiece's own measures, from names and geometry alone. Its solver uses them too, so they favour it.",
		RelationsMet: "By Setpiece's own measures, against a run's own graph.",
		Average:      "The mean of quality and alignment, and as comparable as both.",
	}[f]
}
