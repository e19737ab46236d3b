package eval

import (
	_ "embed" // the prompts
	"fmt"
	"strings"

	"setpiece/internal/research/batch/prompts"
	"setpiece/layout"
)

//go:embed data/table1.txt
var table1 string

// Table1Prompts returns four prompts with as many objects as the scenes of the PhiP-G paper's
// Table 1, each in a group of its own.
func Table1Prompts() (list []prompts.Prompt) {
	lines := strings.Split(table1, "\n")
	for i, objects := range []int{3, 4, 6, 8} {
		list = append(list, prompts.Prompt{Group: fmt.Sprint(objects, " objects"), Text: strings.TrimSpace(lines[i])})
	}
	return list
}

// A Variant is one row of a table of methods.
type Variant struct {
	Name, Folder string
	Method       layout.Method
	Ablate       []string
}

// WarmUp returns the cheapest variant. It is made first and is not scored, so that no row's time
// includes reading the prompts by a model and converting the 3D models, which are then cached.
func WarmUp() Variant {
	return Variant{"Warming the cache", ".warm-up", layout.Paper, []string{"supervisor", "magnet", "pool"}}
}

// Variants returns the paper's method and Setpiece's own. With ablations, the other four rows of
// the paper's Table 4 lie between them.
func Variants(ablations bool) []Variant {
	list := []Variant{{"Paper's method", "paper", layout.Paper, nil}}
	if ablations {
		list = append(list,
			Variant{"No supervisor", "no-supervisor", layout.Paper, []string{"supervisor"}},
			Variant{"No supervisor or magnet", "no-supervisor-or-magnet", layout.Paper, []string{"supervisor", "magnet"}},
			Variant{"No pool", "no-pool", layout.Paper, []string{"pool"}},
			Variant{"None of them", "none", layout.Paper, []string{"supervisor", "magnet", "pool"}},
		)
	}
	return append(list, Variant{"Setpiece", "setpiece", layout.Contact, nil})
}
