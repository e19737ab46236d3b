package user

import (
	"fmt"
	"slices"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/sources/catalog"
)

type unit struct {
	name   string
	metres float64
}

// units are those that files come in besides metres, the likeliest first.
var units = []unit{{"centimetres", 0.01}, {"millimetres", 0.001}, {"inches", 0.0254}}

const (
	// trustedSlack widens the believable sizes for a file that is believed.
	trustedSlack = 3
	// usualSpread is the factor within which a thing is plainly of its usual size.
	usualSpread = 1.4
	// Nothing of an unknown kind is taken to be smaller or larger than these, in metres.
	smallestUnknown, largestUnknown = 0.005, 25
)

// A trust is how far the size of a file is taken as it is.
type trust int

const (
	// doubted is for a stored model, which has no pack to go by. Game kits are often at half scale,
	// and would else be partly corrected and partly not.
	doubted trust = iota - 1
	usual
	// believed is for a scan, and for a file that the graph names, whose author has seen it.
	believed
)

// scaling says what was done to a file to scale it.
func scaling(scale float64) string {
	if at := slices.IndexFunc(units, func(u unit) bool { return u.metres == scale }); at >= 0 {
		return "read as " + units[at].name
	}
	return fmt.Sprintf("scaled by %.2g", scale)
}

// guessScale returns the factor that brings a file of the size have to metres, and
// how it was guessed. A believable size gives 1 and no words.
func guessScale(have r3.Vector, req assets.Request, trust trust) (scale float64, how string) {
	size, noun := catalog.TypicalSize(req), concept.Of(req.Object.Name)
	typical, extent := catalog.Longest(size), catalog.Longest(have)
	low, high, slack := float64(smallestUnknown), float64(largestUnknown), 1.0
	if noun != nil {
		spread := noun.Spread
		if trust == believed {
			slack = trustedSlack
		} else if trust == doubted && spread < 2 {
			spread = min(spread, usualSpread)
		}
		// A lamp may be any kind of lamp.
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
		return units[best].metres, scaling(units[best].metres)
	}
	scale = typical / extent
	if noun != nil && noun.Has(concept.HumanScale) && have.Z > 0 {
		scale = min(scale, usualSpread*size.Z/have.Z) // a short bench must not become a tall one
	}
	return scale, fmt.Sprintf("scaled to %.2g m", scale*extent)
}
