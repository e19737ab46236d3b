package questions

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"setpiece"
	"setpiece/internal/ai/llm/llmtest"
	"setpiece/internal/base/fault"
)

func TestIntervalsCoverTheTruthThoughScenesDiffer(t *testing.T) {
	const trials, scenes, each = 1000, 12, 30
	random, clustered, plain := rand.New(rand.NewPCG(1, 2)), 0.0, 0.0
	covers := func(low, high float64) float64 { return share(low <= 0.5 && 0.5 <= high) / trials }
	for range trials {
		clusters, right := make([]cluster, scenes), 0.0
		for i := range clusters {
			ease := random.Float64()
			for range each {
				clusters[i].asked++
				clusters[i].right += share(random.Float64() < ease)
			}
			right += clusters[i].right
		}
		clustered += covers(interval(clusters))
		plain += covers(wilson(right/(scenes*each), scenes*each))
	}
	if t.Logf("clustered %.3f, plain %.3f", clustered, plain); clustered < 0.93 || clustered > 0.98 || plain > 0.6 {
		t.Error("only the clustered interval should hold the truth 95 times in 100")
	}
}

func TestCopiesOfAQuestionDoNotNarrowItsInterval(t *testing.T) {
	for _, right := range []int{0, 7, 10} {
		for _, copies := range []int{1, 20} {
			s, a := &Set{Tasks: []TaskHead{{}}}, Answers{}
			for i := range 10 * copies {
				s.Questions = append(s.Questions, Question{ID: fmt.Sprint(i), Format: YesNo, Answer: "yes", Scene: fmt.Sprint(i % 10)})
				a.Replies = append(a.Replies, Reply{ID: fmt.Sprint(i), Text: Word(i%10 < right)})
			}
			low, high := wilson(float64(right)/10, 10)
			if r := overall(t, s, a); r.Scenes != 10 || math.Abs(r.Low-low)+math.Abs(r.High-high) > 1e-9 {
				t.Errorf("%d copies: got %+v, want %v to %v", copies, r, low, high)
			}
		}
	}
}

func TestARunWithoutPicturesIsKeptApartAndScoresSplitByTheirNeed(t *testing.T) {
	s := must(Make(t.Context(), Options{Dir: t.TempDir(), Tasks: parity(YesNo, nil)}))
	for i := range s.Questions {
		s.Questions[i].NeedsPicture = s.Questions[i].Answer == "yes"
	}
	server, blind := llmtest.Func(t, knowing), Conditions{NoPictures: true}
	opts := AskOptions{File: s.AnswerFile("m", blind), Conditions: blind}
	if _, _, err := s.Ask(t.Context(), server.Client(), opts); err != nil {
		t.Fatal(err)
	}
	table := must(s.Score([]Answers{must(ReadAnswers(opts.File))})).Tables[1]
	if r := table.Rows; !slices.Equal(table.By, []string{"needs_picture"}) || r[0].Levels[0] != "no" || r[0].Accuracy != 1 || r[1].Accuracy != 0 || r[1].Model != "m-no-pictures" {
		t.Errorf("got %+v", table)
	}
	for _, opts.Conditions = range []Conditions{{}, {NoPictures: true, Temperature: new(0.7)}} {
		if _, _, err := s.Ask(t.Context(), server.Client(), opts); !errors.Is(err, fault.ErrInput) || s.AnswerFile("m", opts.Conditions) == opts.File {
			t.Errorf("%s joins the replies of another kind of run: %v", JSON(opts.Conditions), err)
		}
	}
}

func TestASetRecordsWhatMadeIt(t *testing.T) {
	dir := t.TempDir()
	must(Make(t.Context(), Options{Dir: dir, Seed: 7, Tasks: parity(YesNo, nil), PerCell: 2, With: []string{"size=small"}}))
	p := must(Open(dir)).Provenance
	if p.Program != setpiece.ProgramVersion() || p.Library == "" || JSON([]any{p.Settings["seed"], p.Settings["per-cell"], p.Settings["with"]}) != `[7,2,["size=small"]]` {
		t.Errorf("got %+v", p)
	}
}
