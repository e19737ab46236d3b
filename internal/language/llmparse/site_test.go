package llmparse

import (
	"reflect"
	"strings"
	"testing"

	"setpiece/internal/ai/llm/llmtest"
	"setpiece/scenegraph"
)

func siteReply(spaces, features, objects, relations string) llmtest.Reply {
	return llmtest.Text(`{"reasoning": "", "duplicate": "none", "left_out": [], "objects": [` + objects + `], "relations": [` + relations + `],
		"site": [{"type": "", "area": 0, "width": 0, "depth": 0, "style": [], "without": [], "bare": false, "spaces": [` + spaces + `], "features": [` + features + `]}]}`)
}

func spaceReply(id, roomType, shape string) string {
	return `{"id": "` + id + `", "type": "` + roomType + `", "area": 0, "shape": "` + shape + `", "off": "", "open": [], "wall_color": ""}`
}

func TestAFloor(t *testing.T) {
	const mirror = `{"id": "mirror", "name": "mirror", "description": "a mirror", "count": 1, "size": "medium", "extent": 1, "space": "b"}`
	const hung = `{"subject": "mirror", "type": "mounted-on", "target": "wall"}`
	reply := func(shape string) llmtest.Reply {
		return siteReply(spaceReply("a", "Bedroom", shape)+","+spaceReply("b", "bathroom", "rectangle"), "", mirror, hung)
	}
	server := llmtest.New(t, reply("l"), reply("rectangle"))
	g, said, err := Extract(t.Context(), server.Client(), "A bedroom and a bathroom with a mirror on the wall")
	if err != nil || len(said) > 0 {
		t.Fatal(said, err)
	}
	if want := []scenegraph.Space{{ID: "a", Type: "bedroom"}, {ID: "b", Type: "bathroom"}}; !reflect.DeepEqual(g.Site.Spaces, want) || g.Objects[0].Space != "b" {
		t.Errorf("got %+v and %+v", g.Site, g.Objects)
	}
	if repair := server.Requests()[1].Last; !strings.Contains(repair, "only a lone space") {
		t.Errorf("the repair turn says %q", repair)
	}
}

func TestASiteIsHeldToItsText(t *testing.T) {
	const duck = `{"id": "duck", "name": "duck", "description": "a duck", "count": 1, "size": "small", "extent": 0.4}`
	pond := siteReply("", `{"id": "pond", "name": "pond", "length": 9, "width": 0}`, duck, `{"subject": "duck", "type": "in", "target": "pond"}`)
	for _, c := range []struct {
		text, missed string
		reply        llmtest.Reply
	}{
		{"A duck in a pond", "", pond},
		{"A duck in a pond, and a path", "a path", pond},
		{"A duck and two ponds", "two ponds", pond},
		{"A cup in a park", "a park", cupWith("", "")},
		{"Two bedrooms", "Two bedrooms", siteReply(spaceReply("a", "bedroom", "rectangle"), "", "", "")},
		{"A round room", "", siteReply(spaceReply("a", "room", "round"), "", "", "")},
	} {
		_, said, err := Extract(t.Context(), llmtest.New(t, c.reply).Client(), c.text)
		var missed []string
		for _, d := range said.Shortfalls() {
			if d.Words != "steam" {
				missed = append(missed, d.Words)
			}
		}
		if err != nil || strings.Join(missed, ", ") != c.missed {
			t.Errorf("%s: got %v, %v", c.text, said, err)
		}
	}
}
