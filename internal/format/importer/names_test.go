package importer

import (
	"strings"
	"testing"

	"setpiece/internal/format/gltfio"
)

func TestIdentify(t *testing.T) {
	for names, want := range map[string]string{
		"lamp#2,lamp#1,mug":            "lamp#2,lamp#1,mug",
		"lamp#1,lamp#3":                "lamp-1,lamp-3",
		"lamp#1,lamp#02":               "lamp-1,lamp-02",
		"lamp#1,lamp#2,lamp":           "lamp-1,lamp-2,lamp",
		"Lamp,lamp#1,lamp#2":           "Lamp-2,lamp#1,lamp#2",
		"book,Book,book-3,book,book-2": "book,Book-2,book-3,book-4,book-2-2",
		"Room,wall#1,wall#2, ,":        "Room-2,wall-1,wall-2,object,object-2",
	} {
		var nodes []gltfio.Node
		for name := range strings.SplitSeq(names, ",") {
			nodes = append(nodes, gltfio.Node{Name: name})
		}
		if got := strings.Join(identify(nodes), ","); got != want {
			t.Errorf("%s: got %s, want %s", names, got, want)
		}
	}
}

func TestNoun(t *testing.T) {
	for name, want := range map[string]string{"SM_FloorLamp_02.001": "floor lamp", "TVStand": "tv stand", "Wall_North": "wall", "Room": "room", "007": "object"} {
		if got := noun(gltfio.Node{Name: name}); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
