package grammar

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
	"setpiece/scenegraph"
)

var update = flag.Bool("update", false, "rewrite the expected graphs in testdata; read the difference")

// brief spells a graph on one line: the scene, the objects, and the relations.
func brief(g *scenegraph.Graph) string {
	var scene, objects, relations []string
	if r := g.Room; r != nil {
		scene = stated(r.Type, "width=", r.Width, "depth=", r.Depth, "height=", r.Height, "area=", r.Area, "seats=", r.Seats,
			"style=", strings.Join(r.Style, ","), "without=", strings.Join(r.Without, ","), "bare=", r.Bare, "walls=", r.WallColor, "faced=", r.WallMaterial, "floor=", r.FloorColor)
	}
	if s := g.Site; s != nil {
		scene = stated("site:"+s.Type, "width=", s.Width, "depth=", s.Depth, "height=", s.Height, "area=", s.Area,
			"style=", strings.Join(s.Style, ","), "without=", strings.Join(s.Without, ","), "bare=", s.Bare, "floor=", s.GroundColor)
		for _, p := range s.Spaces {
			scene = append(scene, "["+strings.Join(stated(p.ID, "shape=", p.Shape, "area=", p.Area, "off=", p.Off, "beside=", p.Beside, "open=", strings.Join(p.Open, ","), "seats=", p.Seats,
				"style=", strings.Join(p.Style, ","), "walls=", p.WallColor, "faced=", p.WallMaterial, "floor=", p.FloorColor, "ground=", p.Ground), " ")+"]")
		}
		for _, f := range s.Features {
			scene = append(scene, "<"+strings.Join(stated(f.ID, "length=", f.Length, "width=", f.Width, "bend=", *cmp.Or(f.Bend, new(0.0)), "turn=", f.Turn, "", f.Color, "ground=", f.Ground), " ")+">")
		}
	}
	scene = append(scene, stated("", "ground=", g.Ground, "duplicate=", g.Duplicate)...)
	l, c := g.Light, g.MainCamera()
	scene = append(scene, stated("", "time=", l.Time, "weather=", l.Weather, "setup=", l.Setup, "tone=", l.Tone, "from=", l.From, "backdrop=", l.Backdrop,
		"shot=", c.Shot, "view=", c.Angle, "side=", c.Side, "subject=", c.Subject, "lens=", c.Lens, "f/", c.Aperture, "blur=", c.Blur)...)
	for _, o := range g.Objects {
		objects = append(objects, strings.Join(stated(o.ID, "×", o.Count, "", o.Color, "", o.Material, "", o.Arrangement, "", o.Posture, "rows=", o.Rows, "columns=", o.Columns,
			"extent=", o.Extent, "width=", o.Width, "depth=", o.Depth, "height=", o.Height, "/", o.Space), " "))
	}
	for _, r := range g.Relations {
		relations = append(relations, strings.Join(stated(r.Subject, "", r.Type, "", r.Target, "@", r.Part, "&", r.Second,
			"distance=", *cmp.Or(r.Distance, new(0.0)), "angle=", r.Angle), " "))
	}
	return strings.Trim(strings.Join([]string{strings.Join(scene, " "), strings.Join(objects, ", "), strings.Join(relations, "; ")}, " | "), " |")
}

// stated returns first, and each value that is not zero after its label.
func stated(first string, labelled ...any) []string {
	words := strings.Fields(first)
	for i := 0; i < len(labelled); i += 2 {
		if value := fmt.Sprint(labelled[i+1]); value != "" && value != "0" && value != "false" {
			words = append(words, fmt.Sprint(labelled[i])+value)
		}
	}
	return words
}

// extractBrief returns the graph of text in brief, and the code of each shortfall.
func extractBrief(text string) string {
	g, list, err := Extract(text)
	if err != nil {
		return "error: " + err.Error()
	}
	line := brief(g)
	for _, d := range list.Shortfalls() {
		line += " ! " + string(d.Code)
	}
	return line
}

// eachCase calls f with each description in testdata and the graph, indented below it, that it
// must give. Under -update, what f returns replaces that graph.
func eachCase(t testing.TB, f func(text, want string) string) { eachCaseIn(t, "testdata", f) }

func eachCaseIn(t testing.TB, folder string, f func(text, want string) string) {
	files, err := filepath.Glob(folder + "/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(string(data), "\n")
		for i, line := range lines {
			if want, ok := strings.CutPrefix(line, "\t"); ok {
				lines[i] = "\t" + f(lines[i-1], want)
			}
		}
		if *update {
			if err := os.WriteFile(file, []byte(strings.Join(lines, "\n")), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestDescriptions(t *testing.T) {
	// Those in typed depend on their marks and slips, so they are not respelt.
	for _, folder := range []string{"testdata", "testdata/typed"} {
		eachCaseIn(t, folder, func(text, want string) string {
			got := extractBrief(text)
			if got != want && !*update {
				t.Errorf("%s\n got %s\nwant %s", text, got, want)
			}
			return got
		})
	}
}

func TestSpellingChangesNothing(t *testing.T) {
	for name, respell := range map[string]func(string) string{
		"capitals":     strings.ToUpper,
		"curly quotes": strings.NewReplacer("'", "’").Replace,
		"quoted":       func(s string) string { return "“" + s + "”" },
		"no last stop": func(s string) string { return strings.TrimSuffix(s, ".") },
		"wide spaces":  strings.NewReplacer(" ", " \u00a0\t").Replace,
		"bullets":      func(s string) string { return "• " + strings.ReplaceAll(s, ". ", "\n• ") },
		"wrapped":      strings.NewReplacer(" a ", " a\r\n", " on ", "\non ", " the ", "\nthe ").Replace,
		"no stops":     strings.NewReplacer(". ", " ", "; ", " ").Replace,
	} {
		eachCase(t, func(text, want string) string {
			if got := extractBrief(respell(text)); got != want {
				t.Errorf("%s: %q\n got %s\nwant %s", name, respell(text), got, want)
			}
			return want
		})
	}
}

func TestLists(t *testing.T) {
	const want = "bedroom | bed, lamp ×2, desk, laptop | bed against wall; laptop on desk"
	for _, text := range []string{
		"Bedroom:\n- bed against the wall\n- two lamps\n- desk with a laptop\n",
		"A bedroom with\n1. a bed against the wall\n2. two lamps\n3) a desk with a laptop",
		"bedroom\nbed against the wall\ntwo lamps\ndesk with laptop",
	} {
		if got := extractBrief(text); got != want {
			t.Errorf("%q gives %s", text, got)
		}
	}
}

func TestDescriptionKeepsFeatures(t *testing.T) {
	for text, want := range map[string]string{
		"A cottage without a chimney":                   "cottage without chimney",
		"An office building with 12 floors":             "office building with 12 floors",
		"A house with a porch and shutters":             "house with a porch and shutters",
		"A chair with four legs":                        "chair with four legs",
		"An old cat with green eyes and a long tail":    "old cat with green eyes and a long tail",
		"A painting of a ship hangs on the wall":        "painting of a ship",
		"A black and white vase. The vase is very tall": "tall black and white vase",
	} {
		if g, _, err := Extract(text); err != nil || len(g.Objects) != 1 || g.Objects[0].Description != want {
			t.Errorf("%s: got %+v, %v", text, g, err)
		}
	}
}

func TestVerbsBecomeActionsAndStances(t *testing.T) {
	for text, want := range map[string]string{
		"A man on a bench":                              "",
		"An old woman sat on a rock":                    "sit",
		"A girl is sleeping on a bed":                   "sleep",
		"A man standing on a chair":                     "stand",
		"A man at a desk":                               "sit",
		"A man next to a desk":                          "",
		"A woman sitting at a table drinking tea":       "drink sit",
		"A man on a bench by a pond reading":            "read",
		"A woman plays the piano":                       "play-piano",
		"A woman playing a guitar":                      "play-guitar",
		"A boy playing football":                        "kick",
		"A farmer waters plants":                        "water",
		"A man walking a dog":                           "lead",
		"A man who is not sitting":                      "",
		"A running man":                                 "run",
		"A family having dinner":                        "eat",
		"Friends talking":                               "talk",
		"A man watching tv":                             "watch",
		"A man playing a sitar":                         "",
		"A man going up a ladder":                       "climb",
		"A woman vacuuming a living room":               "vacuum",
		"A cyclist":                                     "cycle",
		"A cat sleeping on a chair":                     "sleep",
		"A bird sitting on a branch":                    "",
		"A vase sitting on a table, and a man, reading": "",
	} {
		g, _, err := Extract(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.TrimSpace(g.Objects[0].Action + " " + g.Objects[0].Stance); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestClothesAreWornAndAreNoObjects(t *testing.T) {
	g, _, err := Extract("A woman in a red dress on a bench, wearing a hat")
	if err != nil || len(g.Objects) != 3 || g.Objects[0].Description != "woman in red dress" {
		t.Errorf("got %+v, %v", g, err)
	}
}

// Whatever the program has a size for must come through as an object, or be a place or a part.
func TestKnownNounsAreNotLost(t *testing.T) {
	for _, noun := range concept.All() {
		for _, name := range append([]string{noun.Name}, noun.Synonyms...) {
			g, warnings, err := Extract("a cup next to a " + name)
			scenery := lexicon.Lookup(name[strings.LastIndex(name, " ")+1:]).Is(lexicon.Room, lexicon.Setting, lexicon.Place) || lexicon.Lookup(name).Is(lexicon.Room, lexicon.Setting, lexicon.Region, lexicon.Group)
			if err != nil || len(g.Objects) != 2 && len(warnings) == 0 && !scenery {
				t.Errorf("%q is lost with no warning: %v", name, err)
			}
		}
	}
}

func TestBadInput(t *testing.T) {
	for text, want := range map[string]string{
		"A cozy atmosphere":               "found no object",
		"?!":                              "found no object",
		"no chairs":                       "found no object",
		"Une lampe sur une table":         "other languages need a model",
		"a million chairs":                "past the limit of 5000",
		"99999999999999999999999 buttons": "past the limit of 5000",
		"a table 50 km long":              "out of range",
	} {
		if _, _, err := Extract(text); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func checkExtract(t *testing.T, text string) {
	g, list, err := Extract(text)
	for _, d := range list {
		if d.Remedy == "" || d.Span.End <= d.Span.Start || d.Span.End > len([]rune(text)) {
			t.Errorf("%q: %+v lacks a remedy or a place", text, d)
		}
	}
	switch {
	case err != nil && !errors.Is(err, fault.ErrInput):
		t.Errorf("%q: %v is not marked as bad input", text, err)
	case err == nil && g.Validate() != nil:
		t.Errorf("%q: %v", text, g.Validate())
	case err == nil && !strings.HasPrefix(extractBrief(text), brief(g)):
		t.Errorf("%q gives two graphs", text)
	}
}

func FuzzExtract(f *testing.F) {
	eachCase(f, func(text, want string) string {
		f.Add(text)
		return want
	})
	f.Fuzz(checkExtract)
}

// FuzzWords makes texts of real words, which reach deeper into the grammar than random bytes do.
func FuzzWords(f *testing.F) {
	var words []string
	for _, folder := range []string{"testdata", "testdata/typed"} {
		eachCaseIn(f, folder, func(text, want string) string {
			words = append(words, strings.Fields(text)...)
			return want
		})
	}
	random := rand.NewChaCha8([32]byte{})
	for i := range 500 {
		picks := make([]byte, 4+i%40)
		_, _ = random.Read(picks) // It cannot fail.
		f.Add(picks)
	}
	f.Fuzz(func(t *testing.T, picks []byte) {
		var text []string
		for i := 0; i+1 < len(picks); i += 2 {
			from := (int(picks[i])<<8 | int(picks[i+1])) * 7 % len(words)
			text = append(text, words[from:min(len(words), from+1+int(picks[i]%4))]...)
		}
		checkExtract(t, strings.Join(text, " "))
	})
}

// BenchmarkLongest reads texts at the limit of length, made of one phrase over and over.
func BenchmarkLongest(b *testing.B) {
	for _, phrase := range []string{"a cup on ", "a cup, ", "the cup is near a jug. ", "a box with ", "a picture under a shelf and ", "very ", "red ", "on ", "cat's ", "each other "} {
		text := "a cat " + strings.Repeat(phrase, scenegraph.MaxPrompt/len(phrase)-6)
		b.Run(phrase, func(b *testing.B) {
			for b.Loop() {
				if _, _, err := Extract(text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
