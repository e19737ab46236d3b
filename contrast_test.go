package setpiece

import (
	"testing"

	"setpiece/internal/mesh/paint"
)

func TestFurnitureSetsOffWhatIsOnIt(t *testing.T) {
	colorOf := func(text string) [3]float64 {
		color, _ := paint.Linear(paint.Color(mustCompose(t, text, Options{}).Scene.Object("table").Mesh, 0))
		return color
	}
	usual := colorOf("A table")
	if got := colorOf("A blue ball on a table"); got != usual {
		t.Errorf("under a blue ball the table is %.2f, and not %.2f", got, usual)
	}
	if got := colorOf("An oak bowl on a table"); got[0] > usual[0]/2 {
		t.Errorf("under a bowl of about its own colour, %.2f, the table is %.2f", usual, got)
	}
	if alone, got := colorOf("A red table"), colorOf("A red ball on a red table"); got != alone {
		t.Errorf("a red table is %.2f under a red ball, and %.2f alone", got, alone)
	}
}
