package questions

import "strings"

var (
	capital         = pattern(`\b[A-Z]\b`)
	runAfterColon   = pattern(`: ([A-Z](?:,\s*[A-Z])*)\b`)
	runAfterAnyStop = pattern(`[:.] ([A-Z](?:,\s*[A-Z])*)\b`)
	pronoun         = pattern(`\bI(?:['’]| (?:am|can|cannot|could|do|don|have|lift|must|need|remove|take|think|will|would)\b)`)
)

// gradeBricks follows the brick-world paper's scorer: the target is added to an answer that does
// not end with it, and precision and recall count the longest run that answer and key share.
func gradeBricks(_ *Set, q *Question, r Reply) (grade, error) {
	want, got := letters(q.Answer), readBricks(r.Text)
	if q.Format == recordedBricks {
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

// readBricks returns the letters of a reply's answer. In a last line that is not announced as the
// answer, they come after any colon, and one alone must be all that is there.
func readBricks(reply string) string {
	text, announced := final(reply)
	if !announced {
		text = text[strings.LastIndex(text, ":")+1:]
	}
	got := letters(pronoun().ReplaceAllString(text, ""))
	if !announced && len(got) == 1 && len(wordy().FindAllString(text, 2)) > 1 {
		return ""
	}
	return got
}

// publishedReading finds a list of bricks near the end of a reply, as the paper's scorer does.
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
