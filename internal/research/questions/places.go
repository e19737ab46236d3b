package questions

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"setpiece"
	"setpiece/internal/knowledge/place"
	"setpiece/scenegraph"
)

// everyPlace stands, in [Options.Places], for all that are known.
const everyPlace = "all"

// Somewhere makes one of the places that the user chose or, without a choice, any room or site that is known.
func (j *Job) Somewhere(ctx context.Context, random *rand.Rand) (*setpiece.Result, error) {
	return j.place(ctx, random, true)
}

func (j *Job) place(ctx context.Context, random *rand.Rand, sites bool) (*setpiece.Result, error) {
	seed, text := random.Uint64()>>32, everyPlace
	if len(j.Places) > 0 {
		text = Pick(random, j.Places)
	}
	if text == everyPlace {
		return j.Compose(ctx, knownPlace(random, sites), seed)
	}
	r, err := setpiece.Compose(ctx, text, j.opts.composing(seed))
	if err != nil {
		return nil, fmt.Errorf("places: %q: %w", text, err)
	}
	detach(r)
	return r, nil
}

// knownPlace returns a graph that is still to be furnished. One in three has people.
func knownPlace(random *rand.Rand, sites bool) *scenegraph.Graph {
	var style []string
	if random.IntN(3) == 0 {
		style = []string{"busy"}
	}
	rooms := slices.DeleteFunc(place.All(), func(p *place.Place) bool { return p.Generic })
	if sites && random.IntN(len(rooms)+len(place.Sites())) >= len(rooms) {
		return &scenegraph.Graph{Site: &scenegraph.Site{Type: Pick(random, place.Sites()).Name, Style: style}}
	}
	return &scenegraph.Graph{Room: &scenegraph.Room{Type: Pick(random, rooms).Name, Style: style}}
}
