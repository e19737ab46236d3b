package furnish

import (
	"slices"
	"testing"

	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
)

func TestEveryRoomIsFoundByItsOwnType(t *testing.T) {
	for _, room := range rooms() {
		g, warnings := Fill(&scenegraph.Graph{Room: &scenegraph.Room{Type: "small " + room.Room.Type}})
		if len(g.Objects) != len(room.Objects) || len(g.Relations) != len(room.Relations) || len(warnings) > 0 {
			t.Errorf("%s: got %d of %d objects, and %q", room.Room.Type, len(g.Objects), len(room.Objects), warnings)
		}
	}
}

func TestFillKeepsWhatIsThereAndSuitsTheFloor(t *testing.T) {
	g := &scenegraph.Graph{Room: &scenegraph.Room{Type: "crypt", Width: 2.5, Depth: 2.2}, Objects: []scenegraph.Object{{ID: "mine", Name: "bunk bed"}}}
	filled, warnings := Fill(g)
	flanked := slices.ContainsFunc(filled.Relations, func(r scenegraph.Relation) bool { return r.Subject == "nightstand" && r.Target == "mine" })
	if !flanked || filled.Object("bed") != nil || filled.Object("armchair") != nil || len(warnings) != 1 || len(g.Objects) != 1 {
		t.Errorf("got %+v and %q", filled, warnings)
	}
}

func TestImply(t *testing.T) {
	g := &scenegraph.Graph{Relations: []scenegraph.Relation{
		{Subject: "desk", Type: scenegraph.Against, Target: "wall"},
		{Subject: "shelf", Type: scenegraph.Above, Target: "desk"},
		{Subject: "mirror", Type: scenegraph.LeaningOn, Target: "wall"},
	}}
	for _, name := range []string{"desk", "shelf", "mirror", "painting", "chandelier", "door"} {
		g.Objects = append(g.Objects, scenegraph.Object{ID: name, Name: name})
	}
	implied := Imply(g)
	var added []string
	for _, r := range implied.Relations[len(g.Relations):] {
		added = append(added, measure.Say(r))
	}
	if want := []string{"shelf mounted-on wall", "painting mounted-on wall", "chandelier hanging-from ceiling"}; !slices.Equal(added, want) || implied.Room == nil || g.Room != nil {
		t.Errorf("got %q, want %q and a room in the copy alone", added, want)
	}
}
