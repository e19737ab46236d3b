package suggest

import "testing"

func TestRemedy(t *testing.T) {
	for word, want := range map[string]string{
		"tabel": `did you mean "table"?`,
		"LAMP":  `did you mean "lamp"?`,
		"piano": "use one of lamp, table",
	} {
		if got := Remedy(word, []string{"lamp", "table"}); got != want {
			t.Errorf("%s: got %s, want %s", word, got, want)
		}
	}
}
