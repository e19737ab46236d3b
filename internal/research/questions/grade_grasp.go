package questions

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A PlanTruth is the truth of a question in the format [Plan].
type PlanTruth struct {
	// Before lists pairs of marks of which the first must go before the second.
	Before [][2]int `json:"before"`
}

var planWord = pattern(`(?i)remove|pick|\d+`)

// steps reads "remove 3 and 5, pick 2" as three steps.
func steps(text string) (list []string) {
	verb := ""
	for _, word := range planWord().FindAllString(strings.ToLower(listNumber().ReplaceAllString(text, "")), -1) {
		if word == "remove" || word == "pick" {
			verb = word
		} else if verb != "" {
			list = append(list, verb+" "+word)
		}
	}
	return list
}

var listNumber = pattern(`(?m)^\s*\d+[.)]\s`)

// gradePlan takes the removals in any order that lifts nothing from under another thing.
func gradePlan(_ *Set, q *Question, r Reply) (grade, error) {
	var truth PlanTruth
	if err := q.Facts(&truth); err != nil {
		return grade{}, err
	}
	text, _ := final(r.Text)
	got, want := steps(text), steps(q.Answer)
	works := len(got) > 0 && len(want) > 0 && got[len(got)-1] == want[len(want)-1]
	for _, step := range want {
		works = works && slices.Contains(got, step)
	}
	at := func(mark int) int { return slices.Index(got, "remove "+strconv.Itoa(mark)) }
	for _, pair := range truth.Before {
		works = works && (at(pair[1]) < 0 || at(pair[0]) >= 0 && at(pair[0]) < at(pair[1]))
	}
	g := grade{right: works && len(got) == len(want), metrics: map[string]float64{"plan_works": share(works)}}
	if len(got) > 0 {
		g.read = fmt.Sprint(distinct(got), works)
	}
	return g, nil
}

// A RankingTruth is the truth of a question in the format [Ranking].
type RankingTruth struct {
	// Contacts gives, for grasps 1, 2 and so on, how many fingers meet a neighbour.
	Contacts []int `json:"contacts"`
}

// gradeRanking takes equally good grasps in any order.
func gradeRanking(_ *Set, q *Question, r Reply) (grade, error) {
	var truth RankingTruth
	if err := q.Facts(&truth); err != nil {
		return grade{}, err
	}
	text, _ := final(r.Text)
	got := numbers(listNumber().ReplaceAllString(text, ""))
	var contacts []int
	for i, n := range got {
		if n < 1 || n > float64(len(truth.Contacts)) || n != float64(int(n)) || slices.Contains(got[:i], n) {
			return grade{metrics: map[string]float64{"first_is_free": 0}}, nil
		}
		contacts = append(contacts, truth.Contacts[int(n)-1])
	}
	right := len(contacts) == len(truth.Contacts) && slices.IsSorted(contacts)
	return grade{standard(got), right, map[string]float64{"first_is_free": share(len(got) > 0 && contacts[0] == 0)}}, nil
}
