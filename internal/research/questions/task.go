package questions

import (
	"context"
	"maps"
	"slices"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/suggest"
)

// A Task is one kind of question.
type Task struct {
	Name, Family, About string
	Factors             []Factor
	// Skip, if set, leaves out combinations of levels that make no sense.
	Skip func(Cell) bool
	// PerCell is the paper's number of questions for each combination of levels.
	PerCell int
	// Tables lists the factors by which each table of scores is broken down.
	Tables [][]string
	// Trains is set if Make heeds [Job.Training].
	Trains bool
	// Sites is set if a floor or a place outdoors may serve it as well as a room.
	Sites bool
	Make  func(context.Context, *Job) error
}

// A Factor is something that a task varies.
type Factor struct {
	Name   string
	Levels []string
	// Default lists the levels that are used when none is chosen. Nil means all.
	Default []string
}

// A Cell gives a level to each factor.
type Cell map[string]string

// With returns a copy of c in which one factor has another level.
func (c Cell) With(factor, level string) Cell {
	c = maps.Clone(c)
	c[factor] = level
	return c
}

// cells returns every combination of the chosen levels.
func (t Task) cells(chosen map[string][]string) []Cell {
	cells := []Cell{{}}
	for _, f := range t.Factors {
		want := chosen[f.Name]
		if want == nil {
			want = f.Default
		}
		var next []Cell
		for _, c := range cells {
			for _, level := range f.Levels {
				if want == nil || slices.Contains(want, level) || slices.Contains(want, "all") {
					next = append(next, c.With(f.Name, level))
				}
			}
		}
		cells = next
	}
	return slices.DeleteFunc(cells, func(c Cell) bool { return t.Skip != nil && t.Skip(c) })
}

// Choose returns the tasks that names call for, each of which is a task's or a family's.
func Choose(all []Task, names []string) ([]Task, error) {
	var known []string
	for _, t := range all {
		known = append(known, t.Name, t.Family)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fault.Inputf("tasks: no task or family %q; %s", name, suggest.Remedy(name, distinct(known)))
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(t Task) bool {
		return !slices.Contains(names, t.Name) && !slices.Contains(names, t.Family)
	}), nil
}

// parseLevels reads choices such as "visual=sketch,top-down", and refuses what no task has.
func parseLevels(tasks []Task, choices []string) (map[string][]string, error) {
	known, chosen := map[string][]string{}, map[string][]string{}
	for _, t := range tasks {
		for _, f := range t.Factors {
			known[f.Name] = append(known[f.Name], f.Levels...)
		}
	}
	for _, choice := range choices {
		name, levels, _ := strings.Cut(choice, "=")
		if known[name] == nil {
			return nil, fault.Inputf("with: the chosen tasks have no factor %q; `setpiece questions tasks` lists them", name)
		}
		for level := range strings.SplitSeq(levels, ",") {
			if level != "all" && !slices.Contains(known[name], level) {
				return nil, fault.Inputf("with: %s has no level %q; %s", name, level, suggest.Remedy(level, distinct(known[name])))
			}
			chosen[name] = append(chosen[name], level)
		}
	}
	return chosen, nil
}

func distinct(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }
