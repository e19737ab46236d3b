package user

import (
	"fmt"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/internal/knowledge/nouns"
	"setpiece/internal/sources/catalog"
)

// units are those that files come in besides metres, the likeliest first.
var units = []struct {
	name   string
	metres float64
}{{"centimetres", 0.01}, {"millimetres", 0.001}, {"inches", 0.0254}}

const (
	// pinnedSlack widens the believable sizes for a file that the graph names, whose author has seen it.
	pinnedSlack = 3
	// foundSpread narrows them for things of a standard size that are found by name: game kits are
	// often at half scale, and would else be partly corrected and partly not.
	foundSpread = 1.4
	// Nothing of an unknown kind is taken to be smaller or larger than these, in metres.
	smallestUnknown, largestUnknown = 0.005, 25
)

// sizedForPeople are the groups of nouns whose height matters more than their length.
var sizedForPeople = []string{"seating", "tables"}

// guessScale returns the factor that brings a file of the size have to metres, and
// how it was guessed. A believable size gives 1 and no words.
func guessScale(have r3.Vector, req assets.Request, pinned bool) (scale float64, how string) {
	size, noun := catalog.TypicalSize(req), nouns.Of(req.Object.Name)
	typical, extent := catalog.Longest(size), catalog.Longest(have)
	low, high, slack := float64(smallestUnknown), float64(largestUnknown), 1.0
	if noun != nil {
		// A lamp may be any kind of lamp.
		spread := noun.Spread
		if pinned {
			slack = pinnedSlack
		} else if spread < 2 {
			spread = min(spread, foundSpread)
		}
		low, high = min(typical, noun.Extent())/spread, max(typical, noun.Extent())*spread
	}
	if extent >= low/slack && extent <= high*slack {
		return 1, ""
	}
	best := -1
	off := func(i int) float64 { return max(extent*units[i].metres/typical, typical/extent/units[i].metres) }
	for i, unit := range units {
		// Inches lie close to centimetres, so they must fit clearly better.
		if metres := extent * unit.metres; metres >= low && metres <= high && (best < 0 || off(i) < off(best)/1.5) {
			best = i
		}
	}
	if best >= 0 {
		return units[best].metres, "read as " + units[best].name
	}
	scale = typical / extent
	if noun != nil && slices.Contains(sizedForPeople, noun.Group) && have.Z > 0 {
		scale = min(scale, foundSpread*size.Z/have.Z) // a short bench must not become a tall one
	}
	return scale, fmt.Sprintf("scaled to %.2g m", scale*extent)
}
