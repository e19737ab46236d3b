package direction

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"
)

// spelt returns the operations of some directions in few marks.
func spelt(d Directions) string {
	var parts []string
	for _, op := range []any{d.Light, d.Camera} {
		data, _ := json.Marshal(op)
		parts = append(parts, strings.NewReplacer(`"light":{`, "", `"camera":{`, "", `"`, "", "{", "", "}", "", ",", " ").Replace(string(data)))
	}
	return strings.Join(strings.Fields(strings.Join(append(parts, d.Subject), " ")), " ")
}

func TestDescriptions(t *testing.T) {
	for _, c := range [][3]string{
		{"A tent in a forest at night", "time:night", "A tent in a forest"},
		{"a foggy forest", "weather:fog", "a forest"},
		{"A mug on a table on a rainy afternoon.", "time:afternoon weather:rain", "A mug on a table ."},
		{"a barn, golden hour lighting, low angle shot", "time:sunset angle:low", "a barn,"},
		{"A vase in soft, warm light", "setup:soft tone:warm", "A vase"},
		{"a chair lit from the left", "from:left", "a chair"},
		{"A close-up of a red mug on a desk", "shot:close-up a red mug", "a red mug on a desk"},
		{"a mug and a book, focus on the mug, 85mm, f/1.8", "lens:85 aperture:1.8 the mug", "a mug and a book,"},
		{"an isometric bedroom, 16:9", "angle:isometric aspect:1.7777777777777777", "an bedroom,"},
		{"a kitchen seen from the doorway at 7 pm", "time:sunset angle:doorway", "a kitchen"},
		{"a shoe against a pale blue backdrop", "backdrop:pale blue", "a shoe"},
		{"a lamp on a night stand", "", "a lamp on a night stand"},
		{"a soft light blue sofa", "", "a soft light blue sofa"},
		{"a bedroom with a painting of a sunset", "", "a bedroom with a painting of a sunset"},
		{"a night club", "time:night", "a night club"},
		{"a 50 mm bolt in a studio apartment", "", "a 50 mm bolt in a studio apartment"},
		{`a sign that says "good night"`, "", `a sign that says "good night"`},
		{"the third book from the left is red", "", "the third book from the left is red"},
		{"a lamp is on the desk", "", "a lamp is on the desk"},
		{"a plate, square picture", "aspect:1", "a plate,"},
		{"a square picture on a wall", "", "a square picture on a wall"},
		{"a café 🐶 at dusk", "time:dusk", "a café 🐶"},
	} {
		d := Read(c[0])
		if rest := strings.Join(strings.Fields(d.Rest), " "); spelt(d) != c[1] || rest != c[2] || utf8.RuneCountInString(d.Rest) != utf8.RuneCountInString(c[0]) {
			t.Errorf("%q: got %q, leaving %q", c[0], spelt(d), rest)
		}
	}
}

func TestEdits(t *testing.T) {
	for text, want := range map[string]string{
		"make it night":                 "time:night",
		"Can you make the light warmer": "tone:warm",
		"change the time to sunset":     "time:sunset",
		"stop the rain":                 "weather:clear",
		"show it from above":            "angle:overhead",
		"zoom in on the cat":            "shot:close-up the cat",
		"zoom out a bit":                "zoom:0.72",
		"move the camera to the left":   "orbit:-25",
		"make the scene brighter":       "brighten:0.6",
		"reset the camera":              "reset:true",
		"make the sofa darker":          "",
		"move the lamp to the left":     "",
		"add a night stand":             "",
		"hang the lamp from above":      "",
	} {
		if d, ok := Edit(text); ok != (want != "") || spelt(d) != want {
			t.Errorf("%q: got %q, %v", text, spelt(d), ok)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("close-up of a lit candle, with the lights off, at 3:30 pm; 4:0 f/ #ffffff lighting")
	f.Fuzz(func(t *testing.T, text string) {
		if Edit(text); utf8.RuneCountInString(Read(text).Rest) != utf8.RuneCountInString(text) {
			t.Error("its spans no longer hold")
		}
	})
}
