package questionstest

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"setpiece/internal/research/questions"
)

const (
	folds = 5
	// A prompt's first numbers give its setting, and its last ones the case. Tables lie between.
	firstNumbers, lastNumbers = 3, 8
	// luck is the most often that a fair group of questions is taken for a guessable one.
	luck = 1e-4
)

var (
	symbol = regexp.MustCompile(`\d+(?:\.\d+)?|\b[A-Z]\b`)
	word   = regexp.MustCompile(`\w+`)
	slot   = regexp.MustCompile(`\{\d\}`)
)

// Unguessable checks that a learned guesser is at chance on the questions that claim to need their picture.
func Unguessable(t testing.TB, s *questions.Set) {
	t.Helper()
	claimed := where(s, func(q *questions.Question) bool { return q.NeedsPicture })
	if len(claimed.Questions) == 0 {
		t.Fatal("no question needs its picture")
	}
	for _, group := range Guessable(t, claimed) {
		t.Errorf("the text alone gives away %s", group)
	}
}

// Guessable learns each task's answers from its prompts alone, and tries that on scenes that it has
// not seen. It returns the tasks, the levels of factors and the cells in which it beats chance.
func Guessable(t testing.TB, s *questions.Set) (found []string) {
	t.Helper()
	for _, head := range s.Tasks {
		task := where(s, func(q *questions.Question) bool { return q.Task == head.Name })
		guesses, groups := crossValidate(task.Questions), map[string][]questions.Question{}
		for _, q := range task.Questions {
			names := []string{q.Task, q.Task + " " + questions.JSON(q.Factors)}
			for factor, level := range q.Factors {
				if level != "" {
					names = append(names, q.Task+" "+factor+"="+level)
				}
			}
			for _, name := range names {
				groups[name] = append(groups[name], q)
			}
		}
		for _, name := range slices.Sorted(maps.Keys(groups)) {
			group := *s
			group.Questions = groups[name]
			r := Score(t, &group, func(q *questions.Question) string { return guesses[q.ID] })
			if name == head.Name {
				t.Logf("%s: the guesser gets %.1f%% of %d, where chance is %.1f%%", name, 100*r.Accuracy, r.N, 100*r.Chance)
			}
			if beyondLuck(r.Accuracy, r.Chance, cases(group.Questions)) {
				found = append(found, name)
			}
		}
	}
	return found
}

func where(s *questions.Set, keep func(*questions.Question) bool) *questions.Set {
	part := *s
	part.Questions = slices.DeleteFunc(slices.Clone(s.Questions), func(q questions.Question) bool { return !keep(&q) })
	return &part
}

// cases counts a question once, however many cells tell it in their own way.
func cases(list []questions.Question) int {
	seen := map[[2]string]bool{}
	for _, q := range list {
		seen[[2]string{q.Scene, q.Answer}] = true
	}
	return len(seen)
}

// beyondLuck applies Chernoff's bound, which holds for few trials and for small chances too.
func beyondLuck(got, chance float64, trials int) bool {
	if got <= chance {
		return false
	}
	chance = max(chance, 1e-9)
	divergence := got * math.Log(got/chance)
	if got < 1 {
		divergence += (1 - got) * math.Log((1-got)/(1-chance))
	}
	return float64(trials)*divergence > -math.Log(luck)
}

// crossValidate returns a guess for each question's id, learned from the questions of other scenes.
func crossValidate(list []questions.Question) map[string]string {
	var templates []string
	examples, fold, vocabulary := make([]example, len(list)), map[string]int{}, vocabularyOf(list)
	for i, q := range list {
		answer := template(q)
		if !slices.Contains(templates, answer) {
			templates = append(templates, answer)
		}
		examples[i] = example{features(q.Prompt, vocabulary), slices.Index(templates, answer)}
		if _, seen := fold[q.Scene]; !seen {
			fold[q.Scene] = len(fold) % folds
		}
	}
	guesses, random := map[string]string{}, rand.New(rand.NewPCG(1, 2))
	for held := range min(folds, len(fold)) {
		var training []example
		for i, q := range list {
			if fold[q.Scene] != held {
				training = append(training, examples[i])
			}
		}
		guess := learn(training, len(templates), random)
		for i, q := range list {
			if fold[q.Scene] == held {
				guesses[q.ID] = fill(templates[guess(examples[i].features)], q.Prompt)
			}
		}
	}
	return guesses
}

// lastSymbols returns the numbers and lone letters that a prompt ends with, the last first.
func lastSymbols(prompt string) []string {
	symbols := symbol.FindAllString(prompt, -1)
	slices.Reverse(symbols)
	return append(symbols, make([]string, lastNumbers)...)[:lastNumbers]
}

// template returns an answer with a slot for each symbol that it copies from its prompt, so that
// "pick 3" and "pick 7" can be one thing to learn.
func template(q questions.Question) string {
	symbols := lastSymbols(q.Prompt)
	return symbol.ReplaceAllStringFunc(q.Answer, func(s string) string {
		if i := slices.Index(symbols, s); i >= 0 {
			return fmt.Sprintf("{%d}", i)
		}
		return s
	})
}

func fill(template, prompt string) string {
	symbols := lastSymbols(prompt)
	return " " + slot.ReplaceAllStringFunc(template, func(s string) string { return symbols[s[1]-'0'] })
}

// terms returns a prompt's words, each alone and with the word or number before it.
func terms(prompt string) map[string]bool {
	found, before := map[string]bool{}, ""
	for _, w := range word.FindAllString(prompt, -1) {
		if strings.Trim(w, "0123456789") != "" {
			found[w], found[before+" "+w] = true, true
		}
		before = w
	}
	return found
}

// vocabularyOf returns the terms that some prompts have and others lack, but for the rarest.
func vocabularyOf(list []questions.Question) []string {
	counts := map[string]int{}
	for _, q := range list {
		for term := range terms(q.Prompt) {
			counts[term]++
		}
	}
	maps.DeleteFunc(counts, func(_ string, n int) bool { return n == len(list) || n < max(3, len(list)/50) })
	return slices.Sorted(maps.Keys(counts))
}

// features knows nothing of any task: it gives the terms, the numbers, how round each is, and their ratios and differences.
func features(prompt string, vocabulary []string) (list []float64) {
	has := terms(prompt)
	for _, term := range vocabulary {
		list = append(list, map[bool]float64{true: 1}[has[term]])
	}
	var numbers []float64
	for _, s := range symbol.FindAllString(prompt, -1) {
		if v, err := strconv.ParseFloat(s, 64); err == nil {
			numbers = append(numbers, v)
		}
	}
	numbers = append(numbers, make([]float64, max(0, lastNumbers-len(numbers)))...)
	numbers = slices.Concat(numbers[:firstNumbers], numbers[len(numbers)-lastNumbers:])
	for i, v := range numbers {
		list = append(list, v, math.Mod(v, 5), math.Mod(v, 10))
		for _, earlier := range numbers[:i] {
			list = append(list, v/max(earlier, 1e-3), math.Abs(v-earlier))
		}
	}
	return list
}
