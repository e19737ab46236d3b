package furnish

import (
	"hash/crc32"
	"math/rand/v2"
	"slices"

	"setpiece/diagnostic"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/spatial/plan"
	"setpiece/scenegraph"
)

// A Placer returns the place that furnishes the graph of one room, or nil if that is not known.
type Placer func(room *scenegraph.Graph) (*place.Place, error)

// Site returns a copy of g, which must have a site, with that planned: a floor gets its outlines, doors
// and windows, and land the sizes of its features. With a placer it is furnished too.
func Site(g *scenegraph.Graph, seed uint64, placer Placer) (_ *scenegraph.Graph, warnings diagnostic.List, err error) {
	g = g.Clone()
	kinds := sitesOf(g.Site.Type)
	s := &siting{g: g, seed: seed, placer: placer, rng: rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(g.Site.Type)))))}
	if len(g.Site.Spaces) > 0 || len(kinds) > 0 && len(kinds[0].Spaces) > 0 && len(g.Site.Features) == 0 {
		err = s.floor(kinds)
	} else {
		s.land(slices.DeleteFunc(kinds, func(kind *place.Site) bool { return len(kind.Spaces) > 0 }))
	}
	return s.g, s.warnings, err
}

// A siting is one site while it is being planned and furnished.
type siting struct {
	g        *scenegraph.Graph
	seed     uint64
	rng      *rand.Rand
	placer   Placer
	warnings diagnostic.List
	// cleared is the land that features take which its site has no part for.
	cleared []plan.Rect
}

// sitesOf returns the sites that a type names, as its words have them: "campsite in a pine forest" names two.
func sitesOf(siteType string) (kinds []*place.Site) {
	for _, phrase := range phrasesOf(siteType) {
		if kind, _ := place.FindSite(phrase); kind != nil && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// within returns a number in the range of a field.
func within(rng *rand.Rand, field any) float64 {
	least, most := place.Range(field)
	return tenths(least + rng.Float64()*(most-least))
}

// choose returns one of the words of a field, or nothing.
func (s *siting) choose(field any) string {
	words := append(place.Words(field), "")
	return words[s.rng.IntN(max(1, len(words)-1))]
}

// freeID returns an id for a name that nothing in the graph has yet.
func (s *siting) freeID(prefix, name string) string {
	return idFor(prefix, name, func(id string) bool { return s.g.Object(id) != nil || s.g.Space(id) != nil || s.g.Feature(id) != nil })
}
