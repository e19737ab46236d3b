package setpiece

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"setpiece/internal/knowledge/action"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/relation"
)

var updateDocs = flag.Bool("update-docs", false, "rewrite the tables of the docs that come from the data")

// Each such table lies between <!-- NAME --> and <!-- end -->.
func TestTablesOfTheDocsAreThoseOfTheData(t *testing.T) {
	relations := "| Relation | The subject is | What the solver does | Met when |\n|---|---|---|---|\n"
	for _, e := range relation.All() {
		relations += fmt.Sprintf("| `%s` | %s | %s | %s |\n", e.Name, e.Means, e.Solver, e.Met)
	}
	traits := "| Trait | The thing |\n|---|---|\n"
	for _, m := range concept.Traits() {
		traits += fmt.Sprintf("| `%s` | %s |\n", m.Name, m.Text)
	}
	var stances, others []string
	for _, e := range action.All() {
		if e.On != "" {
			stances = append(stances, "`"+e.Name+"`")
		} else {
			others = append(others, "`"+e.Name+"`")
		}
	}
	actions := "| | |\n|---|---|\n| Stances | " + strings.Join(stances, ", ") + " |\n| Other actions | " + strings.Join(others, ", ") + " |\n"
	for page, table := range map[string][2]string{"docs/people.md": {"actions", actions}, "docs/relations.md": {"relations", relations}, "docs/knowledge.md": {"traits", traits}} {
		text, err := os.ReadFile(page)
		old := regexp.MustCompile(`(?s)<!-- ` + table[0] + ` -->\n.*?<!-- end -->`).FindString(string(text))
		want := "<!-- " + table[0] + " -->\n" + table[1] + "<!-- end -->"
		switch {
		case err != nil || old == "":
			t.Errorf("%s has no table of %s: %v", page, table[0], err)
		case *updateDocs:
			if err := os.WriteFile(page, []byte(strings.Replace(string(text), old, want, 1)), 0o666); err != nil {
				t.Fatal(err)
			}
		case old != want:
			t.Errorf("%s is out of date; run go test -run Docs . -update-docs", page)
		}
	}
}

func TestLinksOfTheDocsLeadSomewhereAndTheReadmeToEveryPage(t *testing.T) {
	link, heading, mark := regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`), regexp.MustCompile(`(?m)^#+ (.*)`), regexp.MustCompile(`[^\w -]`)
	read := func(page string) string {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Errorf("a link is dead: %v", err)
		}
		return string(text)
	}
	pages, _ := filepath.Glob("docs/*.md") // the pattern is sound
	for _, page := range pages {
		if !strings.Contains(read("README.md"), "]("+filepath.ToSlash(page)+")") {
			t.Errorf("README.md does not lead to %s", page)
		}
	}
	for _, page := range append(pages, "README.md", "CHANGELOG.md") {
		for _, l := range link.FindAllStringSubmatch(read(page), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(l[1], filepath.Base(page)))
			named := func(h []string) bool {
				return strings.ReplaceAll(mark.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == l[2]
			}
			if text := read(target); l[2] != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(text, -1), named) {
				t.Errorf("%s links to #%s, which %s does not have", page, l[2], target)
			}
		}
	}
}
