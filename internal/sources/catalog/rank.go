package catalog

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"setpiece/assets"
	"setpiece/internal/nouns"
	"setpiece/scenegraph"
)

// The weights of a match, in points. A word that was asked for outweighs all the merit there is.
const (
	perReading = 6.0  // for each word of the name that had to be dropped
	perStep    = 1.5  // for a kind of the thing, where the thing itself was asked for
	forAlias   = 0.5  // for a model that is first of all something else
	forBroader = 4.0  // for a plain table, where a kind of table was asked for
	forPlace   = 12.0 // for the kind that suits its place: a floor lamp on the floor
	perWord    = 5.0  // for each word of the description that the model has
	forNeed    = 4.0  // for a model that suits its use or its setting, or does not
	perMisfit  = 3.0  // for each doubling or halving beyond the usual sizes
)

// A Match is an entry that can serve a request.
type Match struct {
	*Entry
	Score float64
}

// Search returns the entries that are the thing asked for, the best first. Relatives and
// look-alikes are left out, so that a later source may do better.
//
// Beyond the words of the request, these tags count:
//
//	full      it already holds things, so nothing can go on or in it
//	closed    nothing can go in it
//	open      things can go in it
//	solid     nothing fits under it
//	bushy     nothing can lean on it
//	outdoor   it belongs outside
func (x *Index) Search(req assets.Request) []Match {
	o := req.Object
	keys, noun := keysOf(o.Name)
	best := map[int]float64{}
	consider := func(key string, score float64, kinds bool) {
		for _, p := range x.byKey[key] {
			s := score - perStep*float64(p.steps)
			if p.alias {
				s -= forAlias
			}
			if old, ok := best[p.entry]; (kinds || p.steps == 0) && (!ok || s > old) {
				best[p.entry] = s
			}
		}
	}
	for i, key := range keys {
		consider(key, perReading*float64(len(keys)-1-i), true)
	}
	if noun != nil {
		if kind := noun.At(req.Place); kind != noun {
			consider(kind.Name, forPlace, true)
			noun = kind
		}
		if broader := nouns.Exact(noun.Broader); broader != nil && passesFor(broader, noun) {
			consider(broader.Name, -forBroader, false)
		}
	}

	wanted := modifiers(o)
	var matches []Match
	for _, i := range slices.Sorted(maps.Keys(best)) {
		e := &x.Entries[i]
		misfit := misfit(e, noun, o)
		if slices.Contains(req.Avoid, e.ID) || misfit > maxMisfit || e.blocks(req.Needs) {
			continue
		}
		score := best[i] + float64(e.Merit) + perWord*e.shares(wanted) + forNeed*e.suits(req) - perMisfit*misfit + sizeBias(e, noun, o)
		matches = append(matches, Match{e, score})
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.Score, a.Score) })
	return matches
}

// passesFor reports whether the plain thing can serve as its kind with no warning: a table as a
// kitchen table, but neither a lamp as a floor lamp nor a bird as a sparrow.
func passesFor(plain, kind *nouns.Noun) bool {
	ratio := kind.Extent() / plain.Extent()
	return strings.HasSuffix(kind.Name, " "+plain.Name) && max(ratio, 1/ratio) < 1.35 && math.Abs(math.Log(kind.Size.Z/plain.Size.Z)) < 0.3
}

// modifiers returns the stems of the words that describe o, without its head noun.
func modifiers(o scenegraph.Object) []string {
	name := nouns.Words(o.Name)
	var stems []string
	for _, word := range slices.Concat(name, nouns.Words(o.Description+" "+o.Color+" "+o.Material)) {
		if stem := nouns.Adjective(word); len(name) > 0 && stem != nouns.Adjective(name[len(name)-1]) && len(stem) > 2 && !nouns.IsFiller(word) {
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
	words := nouns.Words(strings.Join(slices.Concat(e.Names[:1], e.Tags), " "))
	count := 0.0
	for _, stem := range wanted {
		if slices.ContainsFunc(words, func(w string) bool { return nouns.Adjective(w) == stem }) {
			count++
		}
	}
	return count
}

func (e *Entry) has(tag string) bool { return slices.Contains(e.Tags, tag) }

// blocks reports whether e has no room for what must go on or in it.
func (e *Entry) blocks(needs []scenegraph.Type) bool {
	return e.has("full") && (slices.Contains(needs, scenegraph.On) || slices.Contains(needs, scenegraph.In))
}

// tagNeeds says which tags help with a need, and which hinder.
var tagNeeds = []struct {
	tag   string
	need  scenegraph.Type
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
	switch indoors := req.Setting != "" && req.Setting != "outdoors"; {
	case indoors && e.has("outdoor"):
		worth--
	case e.has(strings.ToLower(req.Setting)):
		worth += 0.5
	case req.Setting == "outdoors" && e.has("outdoor"):
		worth += 0.5
	}
	return worth
}

// maxMisfit is the most doublings or halvings beyond the usual sizes that a model may be off by.
// Past it, a deer is an ornament.
const maxMisfit = 1.0

// misfit returns how many doublings or halvings e lies beyond the usual sizes of the noun.
func misfit(e *Entry, noun *nouns.Noun, o scenegraph.Object) float64 {
	extent := max(e.Size.X, e.Size.Y, e.Size.Z)
	if noun == nil || extent == 0 {
		return 0
	}
	off := func(want float64) float64 { return max(0, math.Abs(math.Log2(extent/want))-math.Log2(noun.Spread)) }
	if o.Extent > 0 {
		return min(off(noun.Extent()), off(o.Extent))
	}
	return off(noun.Extent())
}

// sizeBias leans towards the larger models for a "large" thing, and the smaller for a "small" one.
func sizeBias(e *Entry, noun *nouns.Noun, o scenegraph.Object) float64 {
	extent := max(e.Size.X, e.Size.Y, e.Size.Z)
	if noun == nil || extent == 0 {
		return 0
	}
	doublings := min(max(math.Log2(extent/noun.Extent()), -0.5), 0.5)
	for _, word := range nouns.Words(o.Name + " " + o.Description) {
		switch nouns.Adjective(word) {
		case "large":
			return 3 * doublings
		case "small":
			return -3 * doublings
		}
	}
	return -math.Abs(doublings) // the most typical
}
