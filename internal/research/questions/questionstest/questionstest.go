// Package questionstest holds the checks that every family of questions must pass.
package questionstest

import (
	"bytes"
	"image"
	"image/png"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"setpiece"
	"setpiece/internal/research/questions"
)

// Make makes a set from the built-in models alone, and reads it back from its folder.
func Make(t testing.TB, all []questions.Task, names string, opts questions.Options) *questions.Set {
	t.Helper()
	var err error
	if opts.Tasks, err = questions.Choose(all, strings.Fields(names)); err != nil {
		t.Fatal(err)
	}
	opts.Dir, opts.Assets = t.TempDir(), builtin()
	if _, err := questions.Make(t.Context(), opts); err != nil {
		t.Fatal(err)
	}
	s, err := questions.Open(opts.Dir)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func builtin() *setpiece.AssetConfig {
	return &setpiece.AssetConfig{Sources: []string{"builtin", "people"}, Libraries: []string{}}
}

// Repeats checks that a seed gives the same files on one core as on several, and another seed others.
func Repeats(t *testing.T, all []questions.Task, names string, opts questions.Options) {
	t.Helper()
	first := files(t, Make(t, all, names, opts))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	second := files(t, Make(t, all, names, opts))
	for name, data := range first {
		if second[name] != data || len(second) != len(first) {
			t.Fatalf("%s differs between two sets of one seed, with %d and %d files", name, len(first), len(second))
		}
	}
	opts.Seed++
	for _, q := range Make(t, all, names, opts).Questions {
		if strings.Contains(first[questions.MetadataFile], q.Scene) {
			t.Fatalf("another seed gave the scene %s again", q.Scene)
		}
	}
}

func files(t *testing.T, s *questions.Set) map[string]string {
	all := map[string]string{}
	if err := fs.WalkDir(os.DirFS(s.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := s.ReadFile(name)
		all[name] = string(data)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return all
}

// Score returns the overall score of a player's replies, to the questions that it gives one to.
func Score(t testing.TB, s *questions.Set, play func(*questions.Question) string) (total questions.Row) {
	t.Helper()
	a := questions.Answers{Name: "player"}
	for i := range s.Questions {
		if reply := play(&s.Questions[i]); reply != "" {
			a.Replies = append(a.Replies, questions.Reply{ID: s.Questions[i].ID, Text: "Answer: " + reply})
		}
	}
	scores, err := s.Score([]questions.Answers{a})
	if err != nil {
		t.Fatal(err)
	}
	for _, table := range scores.Tables {
		if r := table.Rows[0]; len(table.By) == 0 {
			total.N, total.Accuracy, total.Chance = total.N+r.N, total.Accuracy+r.Accuracy*float64(r.N), total.Chance+r.Chance*float64(r.N)
		}
	}
	total.Accuracy, total.Chance = total.Accuracy/float64(total.N), total.Chance/float64(total.N)
	return total
}

// Solves checks that a player gets every question right that it answers.
func Solves(t *testing.T, s *questions.Set, play func(*questions.Question) string) {
	t.Helper()
	if r := Score(t, s, play); r.Accuracy < 1-1e-9 {
		for i := range s.Questions {
			if q := &s.Questions[i]; play(q) != q.Answer && play(q) != "" {
				t.Logf("%s\n%s\nkey %q, derived %q", q.Prompt, q.Truth, q.Answer, play(q))
				break
			}
		}
		t.Errorf("the derivation agrees with %.1f%% of %d keys", 100*r.Accuracy, r.N)
	}
}

// AtChance checks that a guesser's mean over some rounds is within three standard errors of the set's chance level.
func AtChance(t *testing.T, s *questions.Set, rounds int, guess func(*questions.Question, *rand.Rand) string) {
	t.Helper()
	random, mean := rand.New(rand.NewPCG(1, 2)), 0.0
	var r questions.Row
	for range rounds {
		r = Score(t, s, func(q *questions.Question) string { return guess(q, random) })
		mean += r.Accuracy / float64(rounds)
	}
	if math.Abs(mean-r.Chance) > 3*math.Sqrt(r.Chance*(1-r.Chance)/float64(rounds*r.N))+1e-9 {
		t.Errorf("a guesser gets %.3f of %d questions, where chance is %.3f", mean, r.N, r.Chance)
	}
}

// Balanced checks that every cell has as many yes as no, and that always-yes and a coin get chance.
func Balanced(t *testing.T, s *questions.Set) {
	t.Helper()
	lead := map[string]int{}
	for _, q := range s.Questions {
		lead[q.Task+questions.JSON(q.Factors)] += map[string]int{"yes": 1, "no": -1}[q.Answer]
	}
	for cell, n := range lead {
		if n != 0 {
			t.Errorf("%s has %d more yes than no", cell, n)
		}
	}
	AtChance(t, s, 1, func(*questions.Question, *rand.Rand) string { return "yes" })
	AtChance(t, s, 20, func(_ *questions.Question, random *rand.Rand) string { return questions.Word(random.IntN(2) == 0) })
}

// Scenes returns a function that reads a question's saved scene, once. Do not change what it returns.
func Scenes(t *testing.T, s *questions.Set) func(*questions.Question) *setpiece.Result {
	read := map[string]*setpiece.Result{}
	return func(q *questions.Question) *setpiece.Result {
		var err error
		if read[q.Scene] == nil {
			read[q.Scene], err = setpiece.Open(filepath.Join(s.Dir, q.Scene))
		}
		if err != nil {
			t.Fatal(err)
		}
		return read[q.Scene]
	}
}

// Picture reads a picture of a set.
func Picture(t *testing.T, s *questions.Set, name string) image.Image {
	t.Helper()
	data, err := s.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// Facts returns a question's truth.
func Facts[T any](t *testing.T, q *questions.Question) (truth T) {
	t.Helper()
	if err := q.Facts(&truth); err != nil {
		t.Fatal(err)
	}
	return truth
}
