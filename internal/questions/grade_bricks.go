package questions

import "strings"

var (
	capital         = pattern(`\b[A-Z]\b`)
	runAfterColon   = pattern(`: ([A-Z](?:,\s*[A-Z])*)\b`)
	runAfterAnyStop = pattern(`[:.] ([A-Z](?:,\s*[A-Z])*)\b`)
)

// gradeBricks follows the brick-world paper's scorer: the target is added to an answer that does
// not end with it, and precision and recall count the longest run that answer and key share.
func gradeBricks(_ *Set, q *Question, r Reply) (grade, error) {
	want, got := letters(q.Answer), ""
	if text, announced := final(r.Text); q.Format == Bricks && (announced || !strings.Contains(text, ":") && len(letters(text)) > 1) {
		got = letters(text)
	} else {
		got = publishedReading(r.Text)
	}
	if got == "" || want == "" {
		return grade{metrics: map[string]float64{"precision": 0, "recall": 0}}, nil
	}
	if len(got) > 1 && got[0] == got[1] {
		got = got[1:]
	}
	if target := want[len(want)-1:]; !strings.HasSuffix(got, target) {
		got += target
	}
	shared := 0
	for i := range want {
		for i+shared < len(want) && strings.Contains(got, want[i:i+shared+1]) {
			shared++
		}
	}
	return grade{got, got == want, map[string]float64{"precision": float64(shared) / float64(len(got)), "recall": float64(shared) / float64(len(want))}}, nil
}

func letters(text string) string { return strings.Join(capital().FindAllString(text, -1), "") }

// publishedReading finds a list of bricks near the end of a reply that has no line for its answer.
func publishedReading(reply string) string {
	const tail = 200
	runes := []rune(reply)
	reply = string(runes[max(0, len(runes)-tail):])
	if m := runAfterColon().FindStringSubmatch(reply); m != nil {
		return letters(m[1])
	}
	if m := runAfterAnyStop().FindStringSubmatch(reply); m != nil {
		return letters(m[1])
	}
	return capital().FindString(reply)
}
