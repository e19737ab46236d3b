package questions

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"setpiece/internal/base/fault"
)

// byNeed breaks scores down by [Question.NeedsPicture], as if that were a factor.
const byNeed = "needs_picture"

// Scores are the tables of some models' answers to a set.
type Scores struct {
	Version  int      `json:"version"`
	Tables   []Table  `json:"tables"`
	Warnings []string `json:"warnings"`
}

// A Table gives the scores of one task, broken down by some factors.
type Table struct {
	Task string   `json:"task"`
	By   []string `json:"by"`
	Rows []Row    `json:"rows"`
}

// A Row is one model's score on a group of questions. Shares run from 0 to 1.
type Row struct {
	Levels []string `json:"levels"`
	Model  string   `json:"model"`
	// N counts the questions with a reply, of which the Unreadable are wrong. Those that are Missing
	// a reply do not count.
	N          int     `json:"n"`
	Unreadable int     `json:"unreadable"`
	Missing    int     `json:"missing"`
	Accuracy   float64 `json:"accuracy"`
	// Low and High bound the accuracy's 95% interval, which allows for N coming from fewer Scenes.
	Scenes  int                `json:"scenes"`
	Low     float64            `json:"low"`
	High    float64            `json:"high"`
	Chance  float64            `json:"chance"`
	Metrics map[string]float64 `json:"metrics"`
}

// Score grades each model's answers. Several replies to one question are votes.
func (s *Set) Score(models []Answers) (*Scores, error) {
	scores, graded := &Scores{Version: Version, Warnings: []string{}}, make([]gradedModel, len(models))
	for i, a := range models {
		grades, strays, err := s.grade(a)
		switch {
		case err != nil:
			return nil, err
		case len(grades) == 0:
			return nil, fault.Inputf("%s: none of its %d replies has the id of a question here; give the set that they answer", a.Name, strays)
		case strays > 0:
			scores.Warnings = append(scores.Warnings, fmt.Sprintf("%s: %d replies are to questions that this set lacks", a.Name, strays))
		}
		if a.doubtful {
			scores.Warnings = append(scores.Warnings, a.Name+`: the field "answer" was taken for the model's text; if it holds the key, call the right one "reply"`)
		}
		graded[i] = gradedModel{a.Name, grades}
	}
	for _, task := range s.Tasks {
		for _, by := range slices.Concat([][]string{{}}, task.Tables, [][]string{{byNeed}}) {
			groups := s.groups(task.Name, by)
			if rows := s.rows(groups, by, graded); rows != nil && (len(by) == 0 || len(groups) > 1) {
				scores.Tables = append(scores.Tables, Table{task.Name, by, rows})
			}
		}
	}
	return scores, nil
}

// A gradedModel has the grade of each question that a model replied to, by its id.
type gradedModel struct {
	name   string
	grades map[string]grade
}

func (s *Set) rows(groups map[string][]*Question, by []string, models []gradedModel) (rows []Row) {
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		for _, m := range models {
			row := tally(groups[key], m.grades)
			row.Model, row.Levels = m.name, levels(groups[key][0], by)
			if s.recorded {
				row.Missing = 0 // the rest are another file's questions
			}
			if row.N > 0 {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

func (s *Set) grade(a Answers) (graded map[string]grade, strays int, err error) {
	votes, graded := map[string][]Reply{}, map[string]grade{}
	for _, r := range a.Replies {
		id, err := r.question(s)
		if err != nil {
			return nil, 0, fault.Inputf(`%s: %w; give the set that it answers, or each reply the "id" of its question`, a.Name, err)
		}
		votes[id] = append(votes[id], r)
	}
	strays = len(a.Replies)
	for i := range s.Questions {
		q := &s.Questions[i]
		replies := votes[q.ID]
		slices.SortStableFunc(replies, func(a, b Reply) int { return cmp.Compare(a.Vote, b.Vote) })
		grades := make([]grade, len(replies))
		for v, r := range replies {
			if grades[v], err = q.Format.grader()(s, q, r); err != nil {
				return nil, 0, fmt.Errorf("question %s: %w", q.ID, err)
			}
		}
		if strays -= len(replies); len(replies) > 0 {
			graded[q.ID] = majority(grades)
		}
	}
	return graded, strays, nil
}

func levels(q *Question, by []string) []string {
	list := []string{}
	for _, factor := range by {
		level := q.Factors[factor]
		if factor == byNeed {
			level = Word(q.NeedsPicture)
		}
		list = append(list, level)
	}
	return list
}

func (s *Set) groups(task string, by []string) map[string][]*Question {
	groups := map[string][]*Question{}
	for i := range s.Questions {
		if q := &s.Questions[i]; q.Task == task {
			key := strings.Join(levels(q, by), "\t")
			groups[key] = append(groups[key], q)
		}
	}
	return groups
}

func tally(group []*Question, graded map[string]grade) Row {
	row, counts := Row{Metrics: map[string]float64{}}, map[string]float64{}
	scenes := map[string]cluster{}
	for _, q := range group {
		g, ok := graded[q.ID]
		if !ok {
			row.Missing++
			continue
		}
		row.N++
		scene := cmp.Or(q.Scene, q.ID)
		scenes[scene] = cluster{scenes[scene].asked + 1, scenes[scene].right + share(g.right)}
		row.Unreadable += int(share(g.read == ""))
		row.Accuracy += share(g.right)
		row.Chance += q.Chance
		for name, value := range g.metrics {
			row.Metrics[name] += value
			counts[name]++
		}
	}
	n := float64(max(1, row.N))
	row.Accuracy, row.Chance = row.Accuracy/n, row.Chance/n
	var clusters []cluster
	for _, scene := range slices.Sorted(maps.Keys(scenes)) { // in one order, so that sums round alike
		clusters = append(clusters, scenes[scene])
	}
	row.Scenes = len(clusters)
	row.Low, row.High = interval(clusters)
	for name := range row.Metrics {
		row.Metrics[name] /= counts[name]
	}
	return row
}

// Print writes the table for a terminal, in percent. Clean makes each name safe to print.
func (t Table) Print(out io.Writer, clean func(string) string) error {
	var metrics []string
	for _, row := range t.Rows {
		metrics = distinct(slices.AppendSeq(metrics, maps.Keys(row.Metrics)))
	}
	title := t.Task
	if len(t.By) > 0 {
		title += " by " + strings.Join(t.By, " and ")
	}
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	line := func(cells ...[]string) {
		all := slices.Concat(cells...)
		for i := range all {
			all[i] = clean(all[i])
		}
		fmt.Fprintln(w, strings.Join(all, "\t"))
	}
	percent := func(v float64) string { return fmt.Sprintf("%.1f", 100*v) }
	line([]string{title})
	line(t.By, []string{"model", "n", "accuracy", "95% interval", "chance"}, metrics, []string{"unreadable", "missing"})
	for _, r := range t.Rows {
		values := slices.Repeat([]string{"-"}, len(metrics))
		for i, name := range metrics {
			if v, ok := r.Metrics[name]; ok {
				values[i] = percent(v)
			}
		}
		line(r.Levels, []string{r.Model, fmt.Sprint(r.N), percent(r.Accuracy), percent(r.Low) + " to " + percent(r.High), percent(r.Chance)},
			values, []string{fmt.Sprint(r.Unreadable), fmt.Sprint(r.Missing)})
	}
	return w.Flush()
}
