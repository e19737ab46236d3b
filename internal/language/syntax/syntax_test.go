package syntax

import (
	"fmt"
	"strings"
	"testing"
)

func first(text string) Sentence {
	sentences, _ := Parse(text)
	return sentences[0]
}

func TestPhrases(t *testing.T) {
	marks := map[Kind]string{Nominal: "N", Prepositional: "P", Verbal: "V", Quality: "Q", Separator: "S", Joiner: "J", Aside: "A"}
	for text, want := range map[string]string{
		"A TV stand stands by the door":           "N(a tv stand) V(stands) P(by the door)",
		"A TV stands on two TV stands":            "N(a tv) V(stands) P(on two tv stands)",
		"Two table lamps face a plant stand":      "N(two table lamps) V(face) N(a plant stand)",
		"A vase and a candle stand on the desk":   "N(a vase) S(and) N(a candle) V(stand) P(on the desk)",
		"On the desk stand two lamps":             "P(on the desk) V(stand) N(two lamps)",
		"an oak writing desk holding books":       "N(an oak writing desk) V(holding) N(books)",
		"a rusty, black and white bike":           "N(a rusty, black and white bike)",
		"an orange and apples":                    "N(an orange) S(and) N(apples)",
		"a quimble glorps beside a snarf":         "N(a quimble) V(glorps) P(beside a snarf)",
		"a cat 2 m to the left of the bed's foot": "N(a cat) P(2 m to the left of the bed's foot)",
		"in front a stool stands":                 "P(in front) N(a stool) V(stands)",
		"the lamp should not be placed nearby":    "N(the lamp) V(should not be placed) P(nearby)",
		"put the cat on the table, make it red":   "V(put) N(the cat) P(on the table) S(,) V(make) N(it) Q(red)",
		"remove the red chair and turn the desk":  "V(remove) N(the red chair) S(and) V(turn) N(the desk)",
		"make the chair red":                      "V(make) N(the chair) Q(red)",
		"move the lamp 20 cm to the right":        "V(move) N(the lamp) P(20 cm to the right)",
	} {
		var got []string
		for _, p := range first(text) {
			got = append(got, fmt.Sprintf("%s(%s)", marks[p.Kind], p.Text))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s\n got %s\nwant %s", text, strings.Join(got, " "), want)
		}
	}
}

func TestNouns(t *testing.T) {
	for text, want := range map[string]string{
		"two dark green velvet lounge chairs": "2 lounge chair, dark green, velvet, []",
		"twenty-five cups":                    "25 cup, , , []",
		"two hundred bricks":                  "200 brick, , , []",
		"1,200 marbles":                       "1200 marble, , , []",
		"two pairs of boots":                  "4 boot, , , []",
		"a pair of scissors":                  "1 scissors, , , []",
		"two single beds":                     "2 bed, , , []",
		"three cocktail glasses":              "3 cocktail glass, , , []",
		"a stuffed elephant":                  "0 stuffed elephant, , , []",
		"a marble-topped table":               "0 table, , , []",
		"a 6-foot-tall matte-black shelf":     "0 shelf, black, , [{[1.8288] height 0 0 false false}]",
		"a 120x60cm desk":                     "0 desk, , , [{[1.2 0.6]  0 0 false false}]",
		`a 55" TV`:                            "0 tv, , , [{[1.397]  0 0 false false}]",
	} {
		n := first(text)[0].Noun
		if got := fmt.Sprintf("%d %s, %s, %s, %v", n.Count, n.Name, n.Color, n.Material, n.Measures); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestMeasures(t *testing.T) {
	for want, texts := range map[string][]string{
		"[0.5] 0":      {"1/2 m", "½ m", "half a metre", ".5 m", "0,5m", "50cm"},
		"[1.5] 0":      {"1 1/2 m", "1½ m", "a metre and a half", "one and a half metres", "1 m 50 cm", "1,500 mm"},
		"[1.8796] 0":   {"6 ft 2 in", `6'2"`, "6ft 2in", "six feet two inches", "6 ft 2 tall", "74 in"},
		"[0.25] 0":     {"twenty-five cm", "a quarter of a metre"},
		"[4 5] 0":      {"4x5m", "4 m × 5 m", "4*5 m", "four by five metres"},
		"[] 28":        {"28 sqm", "28m²", "28 m2", "28 sq. m", "twenty-eight square metres", "28-square-metre"},
		"[] 18.580608": {"200 sq ft"},
	} {
		for _, text := range texts {
			s := first("a room, " + text)
			if n := s[len(s)-1].Noun; len(s) != 3 || n == nil || len(n.Measures) != 1 || fmt.Sprint(n.Measures[0].Metres, n.Measures[0].Area) != want {
				t.Errorf("%s: got %+v, want %s", text, n, want)
			}
		}
	}
}

func TestSpans(t *testing.T) {
	const text = "Café:\r\n- the ﬁsh isn’t ON a Coffee-Table"
	var got []string
	for _, p := range first(text) {
		if p.Noun != nil {
			got = append(got, string([]rune(text)[p.Span.Start:p.Span.End]))
		}
	}
	if want := "Café|the ﬁsh|ON a Coffee-Table"; strings.Join(got, "|") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestForeign(t *testing.T) {
	for text, want := range map[string]bool{
		"Une lampe sur une table": true, "Un gato": true, "Eine Katze sitzt auf dem Stuhl": true, "桌子上有一盏灯": true, "кот на столе": true,
		"a die on a table": false, "a chaise by the café door": false, "zorblax": false, "a sign that says 出口 on a wall": false, "chaise": false,
	} {
		if _, english := Parse(text); english == want {
			t.Errorf("%q: english is %v", text, english)
		}
	}
}
