package questions

import (
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"setpiece/internal/picture/raster"
)

func TestRepliesAreReadAsAPersonWould(t *testing.T) {
	const right, wrong, unreadable = "right", "wrong", "unreadable"
	yes, corners := Question{Format: YesNo, Answer: "yes"}, Question{Format: Points, Answer: "(0, 0), (30, 0.5)", Truth: `{"tolerance":0.01}`}
	marks, none, bricks := Question{Format: Marks, Answer: "4, 17"}, Question{Format: Marks, Answer: "none"}, Question{Format: Bricks, Answer: "F, W, R"}
	plan, rank := Question{Format: Plan, Answer: "remove 3, remove 5, remove 7, pick 2", Truth: `{"before":[[3,5]]}`}, Question{Format: Ranking, Truth: `{"contacts":[1,0,0]}`}
	for _, c := range []struct {
		q           Question
		reply, want string
	}{
		{yes, "There is no overlap.\n\n**Answer:** Yes", right},
		{yes, "Yes, since there is no overlap.", right},
		{yes, "<think>Answer: no</think>yes", right},
		{yes, `{"answer": "yes"}`, right},
		{yes, "Answer: yes\nWait.\nFinal answer: no.", wrong},
		{yes, "No.\nThey overlap by 20 cm.", wrong},
		{yes, "Answer: yes or no", unreadable},
		{yes, "I have no idea", unreadable},
		{yes, "", unreadable},
		{corners, "Answer:\n```json\n[[30.0, 0.505], [0, 0]]\n```", right},
		{corners, "Answer: (0, 0), (0.5, 30)", wrong},
		{corners, "Answer: (0, 0), (30, 0.5), (1, 1)", wrong},
		{corners, "Answer: 7", unreadable},
		{marks, "Row 2 has it. The answer is 17 and 4.", right},
		{marks, "Answer: 4, 17\nThey are in rows 1 and 2 of the grid.", right},
		{marks, "The answer is these two:\n4 is at the left\n17 is at the right", right},
		{none, "Answer: [-1]", right},
		{none, "Answer: 1", wrong},
		{bricks, "Column: R, W, F.\nAnswer: **F → W → R**", right},
		{bricks, "F, W", right},
		{bricks, "Answer: W, F, R", wrong},
		{bricks, "Answer: I would lift F, W and R.", right},
		{bricks, "From the top it is: F, W, R.", right},
		{bricks, "I cannot tell.", unreadable},
		{bricks, "A tall stack is hard to read.", unreadable},
		{plan, "Answer:\n1. Remove 7\n2. Remove 3 and 5\n3. Pick 2", right},
		{plan, "Answer: remove 5, remove 3, remove 7, pick 2", wrong},
		{plan, "Answer: remove 1, remove 3, remove 5, remove 7, pick 2", wrong},
		{rank, "Answer: 3, 2, 1", right},
		{rank, "Answer: 3-2-1", right},
		{rank, "Answer: 2, 1, 3", wrong},
		{rank, "Answer: 2", wrong},
		{rank, "Answer: 2, 2, 9", unreadable},
	} {
		g, err := c.q.Format.grader()(nil, &c.q, Reply{Text: c.reply})
		if got := map[[2]bool]string{{true, true}: right, {true, false}: wrong, {false, false}: unreadable}[[2]bool{g.read != "", g.right}]; err != nil || got != c.want {
			t.Errorf("%s %q is %s (read as %q, %v), want %s", c.q.Format, c.reply, got, g.read, err, c.want)
		}
	}
}

func TestBricksShareARunAndNotASubsequence(t *testing.T) {
	g, _ := gradeBricks(nil, &Question{Format: recordedBricks, Answer: "A, B, C, D"}, Reply{Text: "So we take: A, A, C"})
	if g.read != "ACD" || g.metrics["precision"] != 2.0/3 || g.metrics["recall"] != 0.5 {
		t.Errorf("got %+v", g)
	}
}

func TestObjectsAreScoredByIDAndByOverlap(t *testing.T) {
	s := &Set{Dir: t.TempDir()}
	save := func(name string, pixels ...uint8) string {
		path := filepath.Join(s.Dir, name)
		if err := raster.WritePNG(path, &image.Gray{Pix: pixels, Stride: 6, Rect: image.Rect(0, 0, 6, 1)}); err != nil {
			t.Fatal(err)
		}
		return path
	}
	save("marks.png", 0, 2, 2, 2, 1, 0)
	for _, c := range []struct {
		r       Reply
		right   bool
		overlap float64
	}{
		{Reply{Text: "[2]"}, true, 1}, {Reply{Text: "1"}, false, 0}, {Reply{Text: "0"}, false, 0}, {Reply{Text: "1 and 2"}, false, 0.75},
		{Reply{Mask: save("own.png", 255, 255, 255, 255, 0, 0), dir: s.Dir}, true, 0.75}, {Reply{Box: []float64{3, 0, 5, 1}}, false, 0.25},
	} {
		g, err := gradeObject(s, &Question{Answer: "2", Truth: `{"mask":"marks.png"}`}, c.r)
		if err != nil || g.right != c.right || g.metrics["mask_overlap"] != c.overlap {
			t.Errorf("%+v gets %+v, %v", c.r, g, err)
		}
	}
	for _, outside := range []string{filepath.Join(s.Dir, "own.png"), "../own.png"} {
		if _, err := gradeObject(s, &Question{Answer: "2", Truth: `{"mask":"marks.png"}`}, Reply{Mask: outside, dir: filepath.Dir(save("answers/a.png", 0, 0, 0, 0, 0, 0))}); err == nil {
			t.Errorf("%s was read from outside the folder of the answers", outside)
		}
	}
}

func TestWilsonIntervalsMatchTheTables(t *testing.T) {
	for _, c := range [][4]float64{{0.5, 100, 0.4038, 0.5962}, {0, 10, 0, 0.2775}, {1, 50, 0.9287, 1}} {
		if low, high := wilson(c[0], c[1]); math.Abs(low-c[2])+math.Abs(high-c[3]) > 2e-4 {
			t.Errorf("%v of %v gives %v to %v", c[0], c[1], low, high)
		}
	}
}

func TestRecordedAnswersGiveThePapersTable(t *testing.T) {
	const dir = "../../../../shared/data/brickworld"
	table, err := os.ReadFile(filepath.Join(dir, "recomputed.tsv"))
	if err != nil {
		t.Skip("the recorded answers are not here")
	}
	for _, want := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		name := strings.Fields(want)[0]
		a, err := ReadAnswers(filepath.Join(dir, "results", name))
		if err != nil {
			t.Fatal(err)
		}
		s, err := Recorded([]Answers{a})
		if err != nil {
			t.Fatal(err)
		}
		r := overall(t, s, a)
		if got := fmt.Sprintf("%s\t%d\t%.1f\t%.1f\t%.1f", name, r.N, 100*r.Accuracy, 100*r.Metrics["precision"], 100*r.Metrics["recall"]); got != strings.TrimSpace(want) {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
