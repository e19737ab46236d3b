package furnish

import (
	"slices"
	"testing"

	"setpiece/diagnostic"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
)

func filled(t *testing.T, room scenegraph.Room, objects ...scenegraph.Object) *scenegraph.Graph {
	t.Helper()
	g, _ := Fill(&scenegraph.Graph{Room: &room, Objects: objects}, PlaceOf(room.Type), 0)
	if err := g.Validate(); err != nil {
		t.Fatalf("%s: %v", room.Type, err)
	}
	return g
}

func count(g *scenegraph.Graph, kind string) (n int) {
	for _, o := range g.Objects {
		if concept.For(o.Name).IsA(concept.Exact(kind)) {
			n += o.Copies()
		}
	}
	return n
}

func TestEveryPlaceIsFoundAndMakesAGraph(t *testing.T) {
	for _, p := range place.All() {
		for _, name := range append([]string{p.Name}, p.Also...) {
			if PlaceOf(name) != p {
				t.Errorf("%q does not find the %s", name, p.Name)
			}
		}
		for _, style := range []string{"", "messy", "minimalist", "breakfast"} {
			for _, o := range filled(t, scenegraph.Room{Type: p.Name, Style: []string{style}}).Objects {
				if concept.Exact(o.Name) == nil {
					t.Errorf("%s: %q is no known thing", p.Name, o.Name)
				}
			}
		}
	}
}

func TestTheUsersThingsTakeTheirPartsInTheirCounts(t *testing.T) {
	office := filled(t, scenegraph.Room{Type: "office"}, scenegraph.Object{ID: "mine", Name: "desk", Count: 3})
	if mine := office.Object("mine"); count(office, "desk") != 3 || count(office, "office chair") < 3 || mine.Optional || mine.Group == "" {
		t.Errorf("three desks give %d, with %d chairs: %+v", count(office, "desk"), count(office, "office chair"), mine)
	}
	bedroom := filled(t, scenegraph.Room{Type: "bedroom", Without: []string{"book", "rug"}}, scenegraph.Object{ID: "mine", Name: "bunk bed"})
	flanked := slices.ContainsFunc(bedroom.Relations, func(r scenegraph.Relation) bool { return r.Subject == "nightstand" && r.Target == "mine" })
	if !flanked || count(bedroom, "double bed")+count(bedroom, "rug")+count(bedroom, "book row") > 0 {
		t.Errorf("a bedroom with a bunk bed, and no books or rug, has %+v", bedroom.Objects)
	}
}

func TestWhatEachSeatHasSetsTheirNumber(t *testing.T) {
	if g := filled(t, scenegraph.Room{Type: "computer room"}, scenegraph.Object{ID: "mine", Name: "computer", Count: 7}); count(g, "desk") != 7 {
		t.Errorf("seven computers have %d desks", count(g, "desk"))
	}
}

func TestRunsGoWithTheirWalls(t *testing.T) {
	units := func(side float64) int {
		return count(filled(t, scenegraph.Room{Type: "kitchen", Width: side, Depth: side}), "kitchen cabinet")
	}
	if usual, long := units(4.6), units(7); long < usual+4 {
		t.Errorf("kitchens of 4.6 and 7 m have %d and %d cabinets", usual, long)
	}
}

func TestSeatsAndStyles(t *testing.T) {
	if g := filled(t, scenegraph.Room{Type: "dining room", Seats: 12}); count(g, "chair") != 12 || g.Object("dining-table").Width < 3 {
		t.Errorf("for twelve there are %d chairs at %+v", count(g, "chair"), g.Object("dining-table"))
	}
	things := func(style string) (n int) {
		for _, o := range filled(t, scenegraph.Room{Type: "living room", Style: []string{style}}).Objects {
			n += o.Copies()
		}
		return n
	}
	if few, usual, many := things("minimalist"), things(""), things("messy"); few >= usual || usual >= many {
		t.Errorf("minimalist, plain and messy have %d, %d and %d things", few, usual, many)
	}
}

func TestAnUnknownPlaceBorrowsOrSaysSo(t *testing.T) {
	if g := filled(t, scenegraph.Room{Type: "melon shop"}); count(g, "melon") < 50 {
		t.Errorf("a melon shop has %d melons", count(g, "melon"))
	}
	g := &scenegraph.Graph{Room: &scenegraph.Room{Type: "snorkery"}}
	if got, warnings := Fill(g, PlaceOf(g.Room.Type), 0); len(warnings) != 1 || warnings[0].Code != diagnostic.UnknownPlace || count(got, "door") != 1 || len(g.Objects) > 0 {
		t.Errorf("got %+v and %v", got, warnings)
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
