// Package direction reads the words that direct the light and the camera, wherever they stand in a description
// or an edit, and leaves the rest to other readers.
package direction

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/spatial/lighting"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// Directions are what some words ask of the light and the camera.
type Directions struct {
	Light  operation.SetLight
	Camera operation.SetCamera
	// Subject is the words that name the camera's subject.
	Subject string
	// Rest is the text with blanks in the place of the words that were read, so that its spans hold.
	Rest string
	// Recolours is set if the words could as well be about the colour of a thing: "make it darker".
	Recolours bool

	brings   string
	switches map[*concept.Concept]bool // nil stands for all lamps
}

// Operations returns the directions of an edit as operations.
func (d Directions) Operations() (ops operation.List) {
	if d.Camera != (operation.SetCamera{}) {
		ops = append(ops, d.Camera)
	}
	if d.Light.Reset = d.Light.Reset || ops == nil && d.Light == (operation.SetLight{}); d.Light != (operation.SetLight{}) { // "Natural light" asks for the usual.
		ops = append(ops, d.Light)
	}
	return ops
}

// A reader holds a text while its words are taken.
type reader struct {
	Directions
	words []word
	taken []bool
	edit  bool
	found int
}

// Read returns the directions in a description.
func Read(text string) Directions { return read(text, false).Directions }

// Edit returns the directions of an edit that says nothing else, or false.
func Edit(text string) (Directions, bool) {
	r := read(text, true)
	for i, w := range r.words {
		if !r.taken[i] && !in(w, "editing", "before", "after", "between") {
			return Directions{}, false
		}
	}
	return r.Directions, r.found > 0
}

func read(text string, edit bool) *reader {
	r := &reader{words: split(text), edit: edit}
	r.taken, r.switches = make([]bool, len(r.words)), map[*concept.Concept]bool{}
	for at := 0; at < len(r.words); at++ {
		if m, ok := r.longest(at); ok {
			r.take(m)
			at = m.to - 1
		}
	}
	rest := []rune(text)
	for i, w := range r.words {
		from, to := w.start, w.end
		if i > 0 && r.taken[i-1] && (!w.opens || strings.TrimSpace(string(rest[r.words[i-1].end:from])) == ",") {
			from = r.words[i-1].end
		}
		if to < len(rest) && rest[to] == '-' {
			to++
		}
		for k := from; r.taken[i] && k < to; k++ {
			rest[k] = ' '
		}
	}
	r.Rest = string(rest)
	return r
}

func in(w word, sets ...string) bool {
	return slices.ContainsFunc(sets, func(set string) bool { return slices.Contains(table().sets[set], w.text) })
}

// longest returns the longest phrase that starts at a word, and counts there.
func (r *reader) longest(at int) (best match, ok bool) {
	for _, p := range table().phrases {
		if m, filled := fill(p.slots, r.words, match{cue: p.cue, from: at, to: at}); filled && m.to > best.to && r.counts(m) {
			best, ok = m, true
		}
	}
	return best, ok
}

// ends reports whether a clause ends before a word.
func (r *reader) ends(at int) bool { return at >= len(r.words) || r.words[at].opens }

// goesOn reports whether a noun phrase may go on at a word.
func (r *reader) goesOn(at int) bool {
	if r.ends(at) {
		return false
	}
	w := lexicon.Lookup(r.words[at].text)
	return w.Is(lexicon.Noun, lexicon.Adjective, lexicon.Color, lexicon.Material) && !w.Is(lexicon.Preposition, lexicon.Joiner) || !w.Known()
}

func (r *reader) counts(m match) bool {
	switch {
	case m.Edit && !r.edit, r.inName(m), r.pictured(m), r.placesThing(m):
		return false
	case m.Alone:
		return r.ends(m.to) && (r.ends(m.from) || r.edit || r.taken[m.from-1])
	case m.Switch != "":
		return !r.edit && r.switched(m) != nil && (!m.Last || r.ends(m.to) || r.words[m.to].text == "and" || r.words[m.to].text == "at") && !r.lightsBy(m)
	case m.Lamp:
		ofOneThing := m.from > 0 && m.to-m.from == 2 && slices.Contains([]string{"is", "are"}, r.words[m.from-1].text) // The desk is lit by a lamp.
		return givesLight(r.thingAt(m.to)) && !ofOneThing
	case m.Quality:
		return r.lightAfter(m.to) > 0 || r.speaksOfLight(m)
	case m.Takes != "":
		return r.value(m, &Directions{})
	case m.Bare:
		return r.ends(m.to) || in(r.words[m.to], "after") || concept.Exact(r.words[m.to].text) == nil || isPlace(r.words[m.to].text)
	}
	return true
}

// placesThing reports whether a phrase such as "from the top" is about a thing: "of the fridge" follows, or it hangs from there.
func (r *reader) placesThing(m match) bool {
	followed := !r.ends(m.to) && (r.words[m.to].text == "of" || lexicon.Lookup(r.words[m.to].text).Is(lexicon.Determiner))
	return r.words[m.from].text == "from" && (followed || !r.ends(m.from) && in(r.words[m.from-1], "hangs"))
}

// shed reports whether a thing is said to give the light of a phrase, which the grammar then needs.
func (r *reader) shed(m match) bool {
	at := m.from - 1
	for at >= 0 && (in(r.words[at], "between") || r.taken[at] || lexicon.Lookup(r.words[at].text).Is(lexicon.Determiner)) {
		at--
	}
	return at >= 0 && in(r.words[at], "sheds") && !r.edit
}

func (r *reader) lightsBy(m match) bool {
	return !r.ends(m.to) && slices.Contains([]string{"by", "from", "only", "with"}, r.words[m.to].text)
}

// speaksOfLight reports whether a quality is said of the light before it: "the light is warm", "make the light softer".
func (r *reader) speaksOfLight(m match) bool {
	at := m.from - 1
	for at >= 0 && (in(r.words[at], "between") || r.taken[at] && !in(r.words[at], "light") || r.edit && in(r.words[at], "editing") || r.words[at].text == "is") {
		at--
	}
	return at >= 0 && in(r.words[at], "light") && (r.edit || !r.goesOn(m.to) && r.words[at+1].text == "is")
}

func isPlace(name string) bool {
	room, _ := place.Find(name)
	site, _ := place.FindSite(name)
	return room != nil || site != nil || place.FeatureOf(name) != nil || concept.For(name).Has(concept.Large)
}

// inName reports whether a phrase is a part of the name of a thing, such as a rain boot.
func (r *reader) inName(m match) bool {
	named := func(from, to int) bool {
		return from >= 0 && to <= len(r.words) && !r.words[to-1].opens && !r.words[from+1].opens && concept.Exact(textOf(r.words[from:to])) != nil
	}
	return named(m.from, m.to+1) || named(m.from-1, m.to)
}

// pictured reports whether a phrase says what a picture in the scene shows.
func (r *reader) pictured(m match) bool {
	const reach = 4 // words
	for at := m.from - 1; at > 0 && at >= m.from-reach && !r.words[at+1].opens; at-- {
		if r.words[at].text == "of" || r.words[at].text == "showing" || r.words[at].text == "depicting" {
			thing := concept.Exact(r.words[at-1].text)
			isWhole := in(r.words[at-1], "picture") && (at <= 3 || r.taken[at-1]) // a photo of a barn at dusk
			return thing != nil && thing.Has(concept.Picture) && !isWhole && !slices.ContainsFunc(r.words[at+1:m.from], func(w word) bool {
				return lexicon.Lookup(w.text).Is(lexicon.Preposition)
			})
		}
	}
	return false
}

// lightAfter returns the end of the word for light that only qualities part from a word, or zero.
func (r *reader) lightAfter(at int) int {
	const most = 5 // words
	for end := min(at+most, len(r.words)); at < end; at++ {
		w := r.words[at]
		if in(w, "light") && (w.text != "light" || !r.goesOn(at+1) || in(r.words[at+1], "comes")) {
			return at + 1
		}
		if !in(w, "between") && !slices.ContainsFunc(table().phrases, func(p phrase) bool {
			return (p.Quality || p.Light.Time != "" || p.Light.Weather != "" || p.Light.From != "" && len(p.slots) == 2) && slices.ContainsFunc(p.slots, func(s slot) bool { return slices.Contains(s.choices, w.text) }) && len(w.text) > len("the")
		}) {
			break
		}
	}
	return 0
}

// thingAt returns the kind of thing that the noun phrase at a word names, or nil.
func (r *reader) thingAt(at int) *concept.Concept {
	return concept.Of(textOf(r.words[at:r.phraseEnd(at)]))
}

// phraseEnd returns the end of the noun phrase at a word.
func (r *reader) phraseEnd(at int) int {
	for !r.ends(at) && lexicon.Lookup(r.words[at].text).Is(lexicon.Determiner, lexicon.Number) {
		at++
	}
	for r.goesOn(at) {
		at++
	}
	return at
}

// GivesLight reports whether some words name a kind of thing that can be switched on.
func GivesLight(words string) bool { return givesLight(concept.Of(words)) }

func givesLight(c *concept.Concept) bool { return c != nil && lighting.Gives(c) }

// switched returns the kind of thing that a phrase switches: the one after it, or else the one before it.
func (r *reader) switched(m match) *concept.Concept {
	if after := r.thingAt(m.to); r.goesOn(m.to) && givesLight(after) {
		return after
	}
	end := m.from
	for end > 0 && slices.Contains([]string{"is", "are", "that", "which"}, r.words[end-1].text) {
		end--
	}
	if before := concept.Of(textOf(r.words[max(0, end-2):end])); end > 0 && givesLight(before) && concept.Of(r.words[end-1].text) != nil {
		return before
	}
	return nil
}

// value gives d the number or the colour of a phrase, and reports whether it is in range.
func (r *reader) value(m match, d *Directions) bool {
	first, second, _ := strings.Cut(m.value, ":")
	number, _ := strconv.ParseFloat(first, 64)
	light, camera := &d.Light.Light, &d.Camera.Camera
	switch m.Takes {
	case "color":
		light.Color = m.value
	case "backdrop":
		light.Backdrop = m.value
	case "lens":
		camera.Lens = number
		return number >= 8 && number <= 1200
	case "aperture":
		camera.Aperture, camera.Blur = number, false
		return number >= 0.5 && number <= 32 && !r.goesOn(m.to)
	case "aspect":
		height, _ := strconv.ParseFloat(second, 64)
		camera.Aspect = number / height
		return camera.Aspect >= 0.25 && camera.Aspect <= 4 && height <= 21 && second[0] != '0' && (r.ends(m.to) || in(r.words[m.to], "after"))
	case "clock":
		hour := int(number) % 12
		if r.words[m.from+1].text[0] == 'p' {
			hour += 12
		}
		times := scenegraph.Times()
		starts, _ := slices.BinarySearch([]int{5, 7, 11, 14, 18, 20, 21}, hour+1)
		light.Time = times[(starts+len(times)-1)%len(times)]
		return number <= 12
	}
	return true
}

// take records what a phrase asks for, and takes its words with those that belong to them.
func (r *reader) take(m match) {
	r.found++
	r.Light.Light, r.Camera.Camera = r.Light.Light.With(m.Light), r.Camera.Camera.With(m.Camera)
	r.value(m, &r.Directions)
	r.Light.Brighten, r.Light.Reset = r.Light.Brighten+m.Brighten, r.Light.Reset || m.Reset == "light"
	c := &r.Camera
	c.Zoom, c.Orbit, c.Rise, c.Reset = cmp.Or(m.Zoom, c.Zoom), c.Orbit+m.Orbit, c.Rise+m.Rise, c.Reset || m.Reset == "camera"
	r.brings = cmp.Or(m.Brings, r.brings)
	r.Recolours = r.Recolours || m.Exposure && !slices.ContainsFunc(r.words, func(w word) bool {
		return in(w, "light", "picture") || w.text == "scene" || w.text == "exposure" || w.text == "lights"
	})
	if m.Lamp && r.words[m.to-2].text == "only" {
		r.switches[nil], r.switches[r.thingAt(m.to)] = false, true
	}
	switch {
	case m.Switch != "":
		r.takeSwitch(m)
	case m.Keep, r.inPlaceName(m), r.shed(m):
	case m.Quality:
		r.takeAround(m.from, max(m.to, r.lightAfter(m.to)), m)
	default:
		r.takeAround(m.from, m.to, m)
	}
}

// takeSwitch takes the words that switch a thing, and "with the lights" too, which name no new thing.
func (r *reader) takeSwitch(m match) {
	thing, from := r.switched(m), m.from
	for from > 0 && !r.goesOn(m.to) && slices.Contains([]string{"is", "are", "that", "which"}, r.words[from-1].text) {
		from--
	}
	if from > 0 && r.words[from-1].text == "lights" && (from == 1 || in(r.words[from-2], "before", "editing")) {
		r.switches[nil] = m.Switch == "on"
		r.takeAround(from-1, m.to, m)
		return
	}
	r.switches[thing] = m.Switch == "on"
	for ; from < m.to; from++ {
		r.taken[from] = true
	}
}

// inPlaceName reports whether a phrase is a part of the name of a known place, such as a night market.
func (r *reader) inPlaceName(m match) bool {
	if r.ends(m.to) {
		return false
	}
	name := textOf(r.words[m.from : m.to+1])
	room, roomRest := place.Find(name)
	site, siteRest := place.FindSite(name)
	return room != nil && len(roomRest) == 0 || site != nil && len(siteRest) == 0
}

// takeAround takes some words and, unless they describe a noun that follows, those that lead up to them.
func (r *reader) takeAround(from, to int, m match) {
	for !r.ends(to) && in(r.words[to], "after") && (!r.goesOn(to+1) || in(r.words[to+1], "after") || r.words[to].text != "light") {
		to++
	}
	frames := m.Camera != (scenegraph.Camera{}) || m.Light.Setup == "studio" || in(r.words[to-1], "picture")
	opens := frames && !r.ends(to) && (r.words[to].text == "of" || m.Subject && r.words[to].text == "on")
	if opens {
		to++
	}
	describes := r.goesOn(to) && !opens
	if m.Subject {
		end := r.phraseEnd(to)
		if r.Subject = cmp.Or(textOf(r.words[to:end]), r.Subject); r.edit || end > to && r.words[to].text == "the" && r.namedElsewhere(to, end) {
			to, describes = end, false
		}
	}
	for !describes && !r.ends(from) && (in(r.words[from-1], "before") || m.Quality && in(r.words[from-1], "between", "light") || r.taken[from-1]) {
		from--
	}
	for ; from < to; from++ {
		r.taken[from] = true
	}
}

func (r *reader) namedElsewhere(from, to int) bool {
	head := concept.Stem(r.words[to-1].text)
	return slices.ContainsFunc(slices.Concat(r.words[:from], r.words[to:]), func(w word) bool { return concept.Stem(w.text) == head })
}
