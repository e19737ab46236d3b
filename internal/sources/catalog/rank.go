package catalog

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/internal/knowledge/concept"
	"setpiece/scenegraph"
)

// The weights of a match, in points. A word that was asked for outweighs all the merit there is.
const (
	perReading   = 6.0  // for each word of the name that had to be dropped
	perStep      = 3.0  // for a kind of the thing, where the thing itself was asked for
	forPlainKind = 1.5  // for a kind that hardly differs: a double bed is more of a bed than a bunk is
	perNameWord  = 0.05 // so that of loungeSofa and loungeDesignSofa, the plainer wins
	forAlias     = 0.5  // for a model that is first of all something else
	forOwnWord   = 3.5  // for a model called by the word that was asked for, and not by a synonym
	forBroader   = 4.0  // for a plain table, where a kind of table was asked for
	forPlace     = 12.0 // for the kind that suits its place: a floor lamp on the floor
	perWord      = 5.0  // for each word of the description that the model has
	forNeed      = 4.0  // for a model that suits its use or its setting, or does not
	perMisfit    = 3.0  // for each doubling or halving beyond the usual sizes
)

// poor is the merit at or below which a model is only better than none.
const poor = -2

// A Match is an entry that can serve a request.
type Match struct {
	*Entry
	Score float64
	// Rough is set when the entry serves, but another source may well have better: it is only a
	// kind of the thing, or the plain thing for a kind, or a poor model.
	Rough bool
	// as is what to load the entry as, where that is not what was asked for: a kind of it, or the
	// plain thing. A stretch that is not zero then turns it into what was.
	as      *concept.Concept
	stretch r3.Vector
}

// Search returns the entries that are the thing asked for, the best first. Relatives and
// look-alikes are left out, so that a later source may do better.
//
// Beyond the words of the request, these tags count:
//
//	full      it already holds things, so nothing can go on or in it
//	rocking   it has no foot and would roll under a load, so the same holds
//	closed    nothing can go in it
//	open      things can go in it
//	solid     nothing fits under it
//	bushy     nothing can lean on it
//	outdoor   it belongs outside
func (x *Index) Search(req assets.Request) []Match {
	o := req.Object
	wanted, large := modifiers(o), largeness(o)
	found := x.candidates(req)
	var matches []Match
	for _, i := range slices.Sorted(maps.Keys(found)) {
		e, c := &x.Entries[i], found[i]
		misfit := misfit(e, c.judgedAs, o)
		if slices.Contains(req.Avoid, e.ID) || misfit > maxMisfit || e.blocks(req.Needs) {
			continue
		}
		c.Score += float64(e.Merit) + perWord*e.shares(wanted) + forNeed*e.suits(req) - perMisfit*misfit + sizeBias(e, c.judgedAs, large)
		c.Score -= perNameWord * float64(strings.Count(e.Names[0], " "))
		c.Rough = c.Rough || e.Merit <= poor || o.Action != "" && e.otherwisePosed(wanted) || e.has("folded") && slices.Contains(wanted, "open")
		matches = append(matches, c.Match)
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.Score, a.Score) })
	return matches
}

// A candidate is a match by name alone.
type candidate struct {
	Match
	judgedAs *concept.Concept // whose usual size it should have; may be nil
}

// candidates returns, by their place in the index, the entries whose names fit a request.
func (x *Index) candidates(req assets.Request) map[int]candidate {
	keys, bare := keysOf(req.Object.Name)
	found, head := map[int]candidate{}, ""
	if readings := concept.Readings(req.Object.Name); len(readings) > 0 {
		last := readings[len(readings)-1]
		head = concept.Stem(last[len(last)-1])
	}
	consider := func(key string, c candidate, kinds bool) {
		for _, p := range x.byKey[key] {
			if p.steps > 0 && !kinds || bare != nil && p.noun != nil && bare.Misplaced(p.noun, string(req.Place)) {
				continue
			}
			c := c
			c.Entry = &x.Entries[p.entry]
			if p.steps == 1 && p.noun.Plain && stretchOf(p.noun.Parent(), p.noun) == (r3.Vector{}) {
				c.Score -= forPlainKind
			} else if p.steps > 0 {
				c.Score, c.Rough = c.Score-perStep*float64(p.steps), true
			}
			if p.steps == 0 && bare != nil && p.noun != nil && p.noun.Name == bare.Name && bare.At(string(req.Place)) != bare { // Its place calls for a certain kind.
				c.Rough = true
			}
			if p.steps > 0 && c.as == nil {
				c.as = p.noun
			}
			if p.steps == 0 && slices.Contains(c.Called, head) {
				c.Score += forOwnWord
			}
			if p.alias {
				c.Score -= forAlias
			}
			if old, ok := found[p.entry]; !ok || c.Score > old.Score {
				found[p.entry] = c
			}
		}
	}
	for i, key := range keys {
		consider(key, candidate{Match{Score: perReading * float64(len(keys)-1-i)}, bare}, true)
	}
	if bare == nil {
		return found
	}
	noun, score := bare.At(string(req.Place)), 0.0
	if noun != bare {
		score = forPlace
		consider(noun.Name, candidate{Match{Score: score}, noun}, true)
	}
	for n := noun; n.Plain; n = n.Parent() {
		score -= forBroader
		plain := n.Parent()
		c := candidate{Match{Score: score, Rough: true}, plain}
		if stretch := stretchOf(plain, noun); stretch != (r3.Vector{}) {
			c.as, c.stretch = plain, stretch
		}
		consider(plain.Name, c, noun.Replica)
	}
	return found
}

// sameSize is the factor within which a plain thing serves as its kind without being scaled.
const sameSize = 1.3

// stretchOf returns the scale that makes a kind of a plain thing, or zero if it needs none.
func stretchOf(plain, kind *concept.Concept) r3.Vector {
	s := r3.Vector{X: kind.Size.X / plain.Size.X, Y: kind.Size.Y / plain.Size.Y, Z: kind.Size.Z / plain.Size.Z}
	if max(s.X, s.Y, s.Z, 1/s.X, 1/s.Y, 1/s.Z) < sameSize {
		return r3.Vector{}
	}
	return s
}

// modifiers returns the stems of the words that describe o, without its head noun.
func modifiers(o scenegraph.Object) []string {
	name := concept.Words(o.Name)
	var stems []string
	for _, word := range slices.Concat(name, concept.Words(o.Description+" "+o.Color+" "+o.Material)) {
		if stem := concept.Adjective(word); len(name) > 0 && stem != concept.Adjective(name[len(name)-1]) && len(stem) > 2 && !concept.IsFiller(word) {
			stems = append(stems, stem)
		}
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}

// shares counts the wanted stems among the words of e.
func (e *Entry) shares(wanted []string) float64 {
	if len(wanted) == 0 {
		return 0
	}
	words := concept.Words(strings.Join(slices.Concat(e.Names[:1], e.Tags), " "))
	count := 0.0
	for _, stem := range wanted {
		if slices.ContainsFunc(words, func(w string) bool { return concept.Adjective(w) == stem }) {
			count++
		}
	}
	return count
}

func (e *Entry) has(tag string) bool { return slices.Contains(e.Tags, tag) }

// otherwisePosed reports whether some wanted stems name a stance that e is not in. A model with no such tag stands.
func (e *Entry) otherwisePosed(wanted []string) bool {
	stances := []string{"sitting", "lying", "standing"}
	own := stances[len(stances)-1]
	if i := slices.IndexFunc(stances, e.has); i >= 0 {
		own = stances[i]
	}
	return slices.ContainsFunc(stances, func(stance string) bool { return stance != own && slices.Contains(wanted, concept.Adjective(stance)) })
}

// blocks reports whether e has no room for what must go on or in it.
func (e *Entry) blocks(needs []scenegraph.RelationType) bool {
	return (e.has("full") || e.has("rocking")) && (slices.Contains(needs, scenegraph.On) || slices.Contains(needs, scenegraph.In))
}

// tagNeeds says which tags help with a need, and which hinder.
var tagNeeds = []struct {
	tag   string
	need  scenegraph.RelationType
	worth float64
}{
	{"open", scenegraph.In, 1}, {"closed", scenegraph.In, -1}, {"open", scenegraph.On, -0.5},
	{"solid", scenegraph.Under, -1}, {"bushy", scenegraph.LeaningOn, -1}, {"bushy", scenegraph.Under, -1},
}

func (e *Entry) suits(req assets.Request) (worth float64) {
	for _, t := range tagNeeds {
		if e.has(t.tag) && slices.Contains(req.Needs, t.need) {
			worth += t.worth
		}
	}
	switch indoors := req.Setting != "" && req.Setting != assets.SettingOutdoors; {
	case indoors && e.has("outdoor"):
		worth--
	case e.has(strings.ToLower(req.Setting)):
		worth += 0.5
	case req.Setting == assets.SettingOutdoors && e.has("outdoor"):
		worth += 0.5
	}
	return worth
}

// maxMisfit is the most doublings or halvings beyond the usual sizes that a model may be off by.
// Past it, a deer is an ornament.
const maxMisfit = 1.0

// misfit returns how many doublings or halvings e lies beyond the usual sizes of the noun.
func misfit(e *Entry, noun *concept.Concept, o scenegraph.Object) float64 {
	extent := Longest(e.Size)
	if noun == nil || extent == 0 {
		return 0
	}
	off := func(want float64) float64 { return max(0, math.Abs(math.Log2(extent/want))-math.Log2(noun.Spread)) }
	if o.Extent > 0 {
		return min(off(noun.Extent()), off(o.Extent))
	}
	return off(noun.Extent())
}

// largeness is 1 for a thing described as large, −1 for a small one, and otherwise 0.
func largeness(o scenegraph.Object) float64 {
	for _, word := range concept.Words(o.Name + " " + o.Description) {
		switch concept.Adjective(word) {
		case "large":
			return 1
		case "small":
			return -1
		}
	}
	return 0
}

// sizeBias leans towards the larger or smaller models where that is asked, and else the most typical.
func sizeBias(e *Entry, noun *concept.Concept, largeness float64) float64 {
	extent := Longest(e.Size)
	if noun == nil || extent == 0 {
		return 0
	}
	doublings := min(max(math.Log2(extent/noun.Extent()), -0.5), 0.5)
	if largeness == 0 {
		return -math.Abs(doublings)
	}
	return 3 * largeness * doublings
}
