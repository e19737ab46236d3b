package grammar

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"setpiece/diagnostic"
	"setpiece/scenegraph"
)

// told spells each diagnostic as its code and the text at its span.
func told(text string, list diagnostic.List) string {
	var lines []string
	for _, d := range list {
		lines = append(lines, fmt.Sprintf("%s(%s)", d.Code, string([]rune(text)[d.Span.Start:d.Span.End])))
	}
	return strings.Join(lines, " ")
}

func TestEveryWordIsAccountedFor(t *testing.T) {
	for text, want := range map[string]string{
		"A photo of a lamp on a desk in the image":        "",
		"A ball on the grass":                             "",
		"A cat and a table. The cat is not on the table.": "",
		"A cat yawns in a cozy atmosphere":                "mood(yawns) mood(a cozy atmosphere)",
		"A statue in the sunlight, 8k, masterpiece 😊":     "mood(the sunlight, 8k, masterpiece 😊)",
		"A lmap on a desk":                                "assumed(lmap)",
		"A chair or a stool by a desk":                    "assumed(a stool)",
		"A café table with a 🧿":                           "not-understood(🧿)",
		"A lamp. 4 x 5 m.":                                "not-understood(4 x 5 m)",
		"A desk and some equipment":                       "not-understood(some equipment)",
		"A tent in a forest at night":                     "",
		"A bedroom with a pink ceiling, top-down view":    "not-supported(a pink ceiling)",
		"A painting of a stormy sea hangs on a wall":      "",
		"A bedroom with a bed, copied face to face":       "not-supported(copied)",
		"A book on a box. The box is on the book.":        "contradiction(on the book)",
		"Ten chairs in 3 rows of 6":                       "contradiction(3 rows of 6)",
	} {
		if _, list, err := Extract(text); err != nil || told(text, list) != want {
			t.Errorf("%s: got %s, %v; want %s", text, told(text, list), err, want)
		}
	}
}

func TestAudit(t *testing.T) {
	g := &scenegraph.Graph{Objects: []scenegraph.Object{
		{Name: "sofa", Description: "a sofa with a blanket"}, {Name: "dining chair", Count: 4}, {Name: "cup", Count: 3},
	}}
	for text, want := range map[string]string{
		"A cozy couch with a blanket, four chairs, some cups, and no lamp": "",
		"A sofa with a lamp":               "not-understood(a lamp)",
		"Two tables with four chairs each": "not-understood(Two tables) not-understood(four chairs)",
		"Two cups":                         "not-understood(Two cups)",
		"A sofa under a pink ceiling":      "not-supported(a pink ceiling)",
		"Une lampe sur une table":          "",
	} {
		if got := told(text, Audit(text, g)); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestPlacesAndTheirColours(t *testing.T) {
	for text, want := range map[string]scenegraph.Room{
		"A toy shop":     {Type: "toy shop"},
		"A night club":   {Type: "night club"},
		"A hospital":     {Type: "hospital"},
		"A basement bar": {Type: "basement bar"},
		"A kitchen with green walls and a red floor": {Type: "kitchen", WallColor: "green", FloorColor: "red"},
		"A kitchen. The walls are painted blue.":     {Type: "kitchen", WallColor: "blue"},
	} {
		g, said, err := Extract(text)
		if err != nil || len(said) > 0 || len(g.Objects) > 0 || !reflect.DeepEqual(g.Room, &want) {
			t.Errorf("%q gives %+v, %v and %v", text, g.Room, said, err)
		}
	}
	if _, said, _ := Extract("A kitchen with one red wall"); len(said.Shortfalls()) != 1 {
		t.Errorf("one red wall gives %v", said)
	}
}

func TestFloorsAndSkiesDecideTheGround(t *testing.T) {
	for text, want := range map[string]string{
		"A kitchen with a concrete floor":                  "concrete kitchen",
		"A dining room with a black and white tiled floor": "chequered dining room",
		"A vase on a marble floor":                         "marble",
		"A barn":                                           "barn",
		"A barn at sunset":                                 "grass",
		"A church in falling snow":                         "snow",
		"A cafe at night":                                  "cafe",
		"A desk at night":                                  "",
	} {
		g, _, err := Extract(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.TrimSpace(string(g.Ground) + " " + cmp.Or(g.Room, &scenegraph.Room{}).Type); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestWallsTakeAColourThatIsNamedAfterAThing(t *testing.T) {
	for _, color := range []string{"sand", "eggshell"} {
		if g, _, err := Extract("A bedroom with " + color + " walls"); err != nil || g.Room.WallColor != color {
			t.Errorf("%s: got %+v, %v", color, g.Room, err)
		}
	}
}
