package questions

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Format says how an answer is written and judged.
type Format string

// The formats. docs/questions.md gives the rule of each.
const (
	YesNo     Format = "yes-no"
	ToolYesNo Format = "yes-no-with-tool"
	Points    Format = "points"
	Marks     Format = "marks"
	Bricks    Format = "bricks"
	Object    Format = "object"
	Plan      Format = "plan"
	Ranking   Format = "ranking"
	// recordedBricks is read exactly as the brick-world paper's own scorer reads it.
	recordedBricks Format = "recorded-bricks"
)

// Closing returns the last paragraph of a prompt, given what the answer should look like.
func Closing(form string) string {
	return "\n\nReason first if that helps. End with a line that starts with \"Answer:\" and gives " + form + "."
}

// Word returns "yes" or "no".
func Word(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

// A grade is the judgement of one reply.
type grade struct {
	read    string // the answer in a standard form, for counting votes; empty if it is unreadable
	right   bool
	metrics map[string]float64 // from 0 to 1; an unreadable reply has them too
}

type grader func(s *Set, q *Question, r Reply) (grade, error)

func (f Format) grader() grader {
	switch f {
	case YesNo:
		return gradeYesNo
	case ToolYesNo:
		return gradeTool
	case Points:
		return gradePoints
	case Marks:
		return gradeMarks
	case Bricks, recordedBricks:
		return gradeBricks
	case Object:
		return gradeObject
	case Plan:
		return gradePlan
	case Ranking:
		return gradeRanking
	}
	return nil
}

// pattern compiles an expression when it is first used, so that other commands start no slower.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

var (
	answerLead = pattern(`(?i)\banswer\b[*_"]*(?:\s+is\b[*_]*\s*:?|\s*:)`)
	yesOrNo    = pattern(`(?i)\b(yes|no)\b`)
	opensYesNo = pattern(`(?i)^\W*(yes|no)\s*(?:[^\w\s]|\n|$)`)
	number     = pattern(`(?:\B-)?(?:\d+(?:\.\d+)?|\.\d+)`) // in "3-1-2", the dashes are no signs
	noMark     = pattern(`(?i)\bnone\b|\bno mark\b|\B-1\b`)
	prose      = pattern(`\n.*\pL{2,} \pL{2,} \pL{2,}`)
	unfinished = pattern(`[:,]\W*$`)
	wordy      = pattern(`[\pL\pN]`)
)

// final returns the part of a reply that holds its answer: the paragraph after the last "Answer:"
// or, without one, the last line that says anything. An answer on the line of its "Answer:" ends
// where a line of prose follows to explain it.
func final(reply string) (text string, announced bool) {
	if _, after, ok := strings.Cut(reply, "</think>"); ok {
		reply = after
	}
	reply = strings.NewReplacer("```json", "", "\r", "", "−", "-").Replace(reply)
	leads := answerLead().FindAllStringIndex(reply, -1)
	if leads == nil {
		for _, line := range slices.Backward(strings.Split(reply, "\n")) {
			if wordy().MatchString(line) {
				return line, false
			}
		}
		return "", false
	}
	rest := reply[leads[len(leads)-1][1]:]
	line, _, _ := strings.Cut(rest, "\n")
	if at := prose().FindStringIndex(rest); at != nil && wordy().MatchString(line) && !unfinished().MatchString(line) {
		rest = rest[:at[0]]
	}
	for paragraph := range strings.SplitSeq(rest, "\n\n") {
		if wordy().MatchString(paragraph) {
			return paragraph, true
		}
	}
	return "", true
}

func numbers(text string) (list []float64) {
	for _, word := range number().FindAllString(text, -1) {
		if v, err := strconv.ParseFloat(word, 64); err == nil {
			list = append(list, v)
		}
	}
	return list
}

// standard returns a list as the reading of a grade.
func standard[T any](list []T) string {
	if len(list) == 0 {
		return ""
	}
	return JSON(list)
}

func share(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}

func gradeYesNo(_ *Set, q *Question, r Reply) (grade, error) {
	text, announced := final(r.Text)
	words, read := distinct(yesOrNo().FindAllString(strings.ToLower(text), -1)), ""
	if m := opensYesNo().FindStringSubmatch(text); m != nil && !strings.Contains(strings.ToLower(text), "yes/no") {
		read = m[1]
	} else if m := opensYesNo().FindStringSubmatch(r.Text); m != nil && !announced {
		read = m[1]
	} else if len(words) == 1 && (announced || words[0] == "yes" || strings.HasSuffix(strings.ToLower(strings.TrimRight(text, ".*! ")), "no")) {
		read = words[0] // a "no" within a sentence, as in "there is no overlap", is no answer
	}
	read = strings.ToLower(read)
	return grade{read: read, right: read == q.Answer}, nil
}

// A PointsTruth is the truth of a question in the format [Points].
type PointsTruth struct {
	// Tolerance is how far each coordinate may be off.
	Tolerance float64 `json:"tolerance"`
}

func gradePoints(_ *Set, q *Question, r Reply) (grade, error) {
	var truth PointsTruth
	if err := q.Facts(&truth); err != nil {
		return grade{}, err
	}
	text, _ := final(r.Text)
	got, want := points(text), points(q.Answer)
	right := len(got) == len(want)
	for _, w := range want {
		right = right && slices.ContainsFunc(got, func(g []float64) bool {
			return max(math.Abs(g[0]-w[0]), math.Abs(g[1]-w[1])) <= truth.Tolerance
		})
	}
	return grade{read: standard(got), right: right}, nil
}

func points(text string) [][]float64 {
	list := numbers(text)
	if len(list)%2 != 0 {
		return nil
	}
	return slices.SortedFunc(slices.Chunk(list, 2), slices.Compare)
}

func gradeMarks(_ *Set, q *Question, r Reply) (grade, error) {
	read := func(text string) string {
		if noMark().MatchString(text) {
			return "none"
		}
		return standard(slices.Sorted(slices.Values(numbers(text))))
	}
	text, _ := final(r.Text)
	return grade{read: read(text), right: read(text) == read(q.Answer)}, nil
}

// majority returns the grade of the most frequent readable answer. The earliest wins a tie.
func majority(grades []grade) grade {
	votes := map[string]int{}
	for _, g := range grades {
		if g.read != "" {
			votes[g.read]++
		}
	}
	return slices.MaxFunc(grades, func(a, b grade) int { return cmp.Compare(votes[a.read], votes[b.read]) })
}
