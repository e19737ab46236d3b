package questions

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/fault"
)

// An ObjectTruth is the truth of a question in the format [Object].
type ObjectTruth struct {
	// Mask names a grey picture in which each pixel is the mark of what it shows, or zero.
	Mask string `json:"mask"`
}

// gradeObject takes for the reply's region its own mask or box, or else the objects that it names.
// A region is right when it and the target's mask share more than half of their union.
func gradeObject(s *Set, q *Question, r Reply) (grade, error) {
	var truth ObjectTruth
	if err := q.Facts(&truth); err != nil {
		return grade{}, err
	}
	data, err := s.ReadFile(truth.Mask)
	if err != nil {
		return grade{}, err
	}
	marks, err := decodeMask(truth.Mask, data)
	if err != nil {
		return grade{}, err
	}
	text, _ := final(r.Text)
	named, want := slices.Sorted(slices.Values(numbers(text))), numbers(q.Answer)
	g := grade{read: standard(named), right: slices.Equal(named, want)}
	inside := func(x, y int) bool { return slices.Contains(named, grey(marks, x, y)) }
	if r.Mask != "" {
		if data, err = os.ReadFile(r.Mask); err != nil {
			return g, fault.Inputf("mask: %w; give its path from the folder of the answers", err)
		}
		own, err := decodeMask(r.Mask, data)
		if err != nil {
			return g, err
		} else if own.Bounds() != marks.Bounds() {
			return g, fault.Inputf("%s: it is %v pixels; make it %v, like the picture", r.Mask, own.Bounds().Max, marks.Bounds().Max)
		}
		g.read, inside = r.Mask, func(x, y int) bool { return grey(own, x, y) > 0 }
	} else if b := r.Box; len(b) == 4 {
		g.read, inside = standard(b), func(x, y int) bool {
			return float64(x) >= b[0] && float64(y) >= b[1] && float64(x) < b[2] && float64(y) < b[3]
		}
	}
	both, either := 0.0, 0.0
	for y := range marks.Bounds().Dy() {
		for x := range marks.Bounds().Dx() {
			got, target := inside(x, y), slices.Contains(want, grey(marks, x, y))
			both, either = both+share(got && target), either+share(got || target)
		}
	}
	overlap := both / max(1, either)
	if r.Mask != "" || len(r.Box) == 4 {
		g.right = overlap > 0.5
	}
	g.metrics = map[string]float64{"mask overlap": overlap}
	return g, nil
}

func decodeMask(name string, data []byte) (image.Image, error) {
	const longest = 16_384
	if c, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && max(c.Width, c.Height) > longest {
		return nil, fault.Inputf("%s: it is past the limit of %d pixels a side; make it the size of the picture", name, longest)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fault.Inputf("%s: %w; a mask is a PNG file", name, err)
	}
	return picture, nil
}

func grey(picture image.Image, x, y int) float64 {
	if g, ok := picture.(*image.Gray); ok {
		return float64(g.GrayAt(x, y).Y)
	}
	return float64(color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y)
}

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
	g := grade{right: works && len(got) == len(want), metrics: map[string]float64{"plan works": share(works)}}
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
			return grade{metrics: map[string]float64{"first is free": 0}}, nil
		}
		contacts = append(contacts, truth.Contacts[int(n)-1])
	}
	right := len(contacts) == len(truth.Contacts) && slices.IsSorted(contacts)
	return grade{standard(got), right, map[string]float64{"first is free": share(len(got) > 0 && contacts[0] == 0)}}, nil
}
