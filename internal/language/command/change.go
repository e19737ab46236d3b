package command

import (
	"cmp"
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/base/fault"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/internal/mesh/paint"
	"setpiece/operation"
	"setpiece/scenegraph"
)

// become reads how things are to be: in another colour, size or place, another way up, or another thing.
func (r *reader) become(things referent, w words) (operation.List, error) {
	if w.after("instead").is("something") != "" {
		return r.replace(things, nil)
	}
	if len(w) > 1 && w[0] == "to" && (w[1:].peek("be", "facing") != "" || lexicon.Lookup(w[1]).Manner()) {
		w = w[1:]
	}
	if w = w.after("should"); w.startsWithAny("look") && w[1:].peek("facing", "averted", "left", "right") != "" {
		return r.face(things, w[1:])
	}
	if w = w.after("should", "be"); len(w) == 0 {
		return nil, fault.Inputf(`it does not say what to change; say it as in "make the chair red"`)
	}
	rest := w
	switch {
	case w.is("upright", "lying", "upside-down") != "" && !things.all[0].Fixed:
		return r.restyle(things, w)
	case w.is("gone") != "":
		return r.remove(things, nil)
	case w.startsWithAny("face", "faces", "facing", "point", "pointing"):
		return r.face(things, w)
	case w.startsWithAny("turned", "rotated"):
		return r.act("turn", things, w[1:])
	case w.startsWithAny("replaced", "swapped"):
		return r.act("swap", things, w[1:])
	case rest.drop("swap", "switch", "trade", "change") && (rest.drop("places", "positions") || len(rest) == 0 && len(things.all) == 2):
		return r.swap(things, rest)
	case things.is(scenegraph.TargetRoom) && w.after("coat").String() == "square":
		return r.square()
	case w.is("on the wall") != "":
		return r.put("hang", things, nil)
	case w.is("tidier") != "":
		return r.tidy(things, nil)
	case w.String() == "straight":
		return r.act("straighten", things, nil)
	}
	rest = w
	rest.take("instead")
	verb, where := "put", w
	if manner := lexicon.Lookup(w[0]); manner.Manner() && len(w) > 1 {
		verb, where = cmp.Or(map[string]string{lexicon.MeansLean: "lean", lexicon.MeansHang: "hang", lexicon.MeansMount: "hang", lexicon.MeansCentre: "centre"}[manner.Value(lexicon.Verb)], verb), w[1:]
	} else if w.startsWithAny("centred", "centered", "stacked") {
		verb, where = map[byte]string{'c': "centre", 's': "stack"}[w[0][0]], w[1:]
	}
	moving := func() (operation.List, error) {
		if ops, _ := r.move(things, w); ops == nil && where.placeAt() > 0 && verb == "put" && where.is("upright", "lying", "upside-down") == "" || things.is(scenegraph.TargetRoom, scenegraph.TargetCeiling) {
			return nil, nil
		}
		return r.put(verb, things, where)
	}
	replacing := func() (operation.List, error) {
		n, _ := syntax.ReadNoun(rest)
		if n == nil || rest.peek("bit", "much") != "" || rest.has("colour", "color") {
			return nil, nil
		}
		named := n.Name != "" && !n.Is(lexicon.Abstract, lexicon.Unit, lexicon.Region) && (n.Head.Known() || len(rest) < len(w))
		if indefinite := n.Determiner == "a" || n.Count > 0 || n.Determiner == "" && (n.Plural || len(rest) < len(w) && n.Head.Concept() != nil); !indefinite || !named && n.Pronoun != "one" {
			return nil, nil
		}
		if n.Determiner == "" && n.Count == 0 && w.startsWithAny("to") && r.refers(rest) { // kettle to table
			return nil, nil
		}
		return r.replace(things, join(words{"with"}, rest))
	}
	restyling := func() (operation.List, error) { return r.restyle(things, w) }
	if things.all[0].Fixed && w.has("higher", "lower", "high", "low") {
		return r.try(func() (operation.List, error) {
			return r.move(things, strings.Fields(strings.NewReplacer("high ", "higher ", "low ", "lower ").Replace(w.String()+" ")))
		}, moving, restyling)
	}
	if w.placeAt() == 0 && !w.startsWithAny("in", "into", "to") || w.startsWith("in", "the") && !w.has("same") || verb != "put" || len(where) < len(w) || w.has("closer", "nearer", "further", "farther") {
		return r.try(moving, restyling)
	}
	return r.try(restyling, replacing, moving, func() (operation.List, error) { return r.reshape(things, rest) })
}

// reshape reads adjectives that only another model can answer, such as "round".
func (r *reader) reshape(things referent, w words) (operation.List, error) {
	if w.drop("more"); len(w) == 0 || len(w) > 1 && !lexicon.Lookup(w.String()).Known() || !lexicon.Lookup(w.String()).Describes() || isComparative(w[0]) || things.all[0].Size.Norm() == 0 {
		return nil, nil
	}
	with := scenegraph.Object{Name: things.all[0].Name, Description: w.String() + " " + things.all[0].Name}
	r.note(diagnostic.New(diagnostic.Assumed, "the model that best fits %.80q was taken", with.Description).Try(`if it is not that, say "use a different one"`))
	return one(operation.Replace{Things: things.ids(), With: with})
}

var attributes = []string{"extent", "length", "width", "depth", "height", "color"}

// takeAttribute takes "the colour of", "the height of" and the like.
func takeAttribute(w words) (attribute string, rest words) {
	rest = w
	if its := rest.drop("its", "their"); its {
		if attribute = rest.take(attributes...); attribute != "" {
			return attribute, join(words{map[string]string{"its": "it", "their": "them"}[w[0]]}, rest)
		}
	}
	rest = w
	rest.drop("the")
	if attribute = rest.take(attributes...); attribute != "" && rest.drop("of", "on") {
		return attribute, rest
	}
	return "", w
}

// attribute reads the rest of "set the height of the table to 80 cm" or "double the size of the rug".
func (r *reader) attribute(verb, attribute string, things referent, w words) (operation.List, error) {
	if attribute == "color" {
		return r.restyle(things, w)
	}
	comparative := cmp.Or(comparatives[verb], map[string]string{"raise": "bigger", "higher": "bigger", "lower": "smaller", "remove": "smaller"}[verb])
	if w.startsWithAny("to") && !w.has("match") || comparative == "" {
		comparative = ""
	}
	var s operation.Sizing
	if ok, err := r.size(&s, things, attribute, join(w, strings.Fields(comparative))); !ok || err != nil {
		return nil, cmp.Or(err, unread(w))
	}
	return resize(things, s)
}

// compare reads the rest of "shrink the rug by half" or "darken the sofa".
func (r *reader) compare(comparative string, things referent, w words) (operation.List, error) {
	if w.startsWithAny("to") {
		axis := map[string]string{"wider": "width", "narrower": "width", "longer": "length", "deeper": "depth", "shorter": shortened(things.all[0])}[comparative]
		if named := w[len(w)-1:].is("length", "width", "depth", "height"); named != "" { // to half its height
			axis = named
		}
		return r.attribute("make", cmp.Or(axis, "extent"), things, w)
	}
	return r.restyle(things, join(w, words{comparative}))
}

// restyle reads colours, materials, sizes and ways up, joined by "and".
func (r *reader) restyle(things referent, w words) (ops operation.List, err error) {
	if len(w) == 0 {
		return nil, fault.Inputf(`it does not say what to change; say it as in "make the chair red"`)
	}
	if _, after, found := w.cut("instead"); w.startsWithAny("from") && found { // from red to blue
		w = after
	} else if before, _, found := w.cut("instead of"); found && len(before) > 0 {
		w = before
	}
	if w.is("each its own") != "" {
		for i, t := range things.all {
			palette := phrases()["palette"]
			ops = append(ops, operation.Paint{Things: operation.IDs(t.ID), Color: palette[i%len(palette)].String()})
		}
		return ops, nil
	}
	if colors := w.without(",", "and"); len(colors) > 1 && len(colors) < len(w) && len(colors) <= len(things.all) && !slices.ContainsFunc(colors, func(c string) bool { return !lexicon.Lookup(c).Is(lexicon.Color) }) {
		for i, t := range things.all {
			ops = append(ops, operation.Paint{Things: operation.IDs(t.ID), Color: colors[i%len(colors)]})
		}
		return ops, nil
	}
	if len(things.all) > 1 && w.is("same size") != "" {
		return one(operation.Resize{Things: ids(things.all[1:]), Sizing: operation.Sizing{To: operation.Size{Extent: things.all[0].along("extent")}}})
	}
	if last := r.it(false); len(things.all) > 1 && w.is("as before") != "" && (last.guessed || last.err != nil || slices.Contains(things.all, last.all[0])) {
		return one(operation.Paint{Things: ids(things.all[1:]), Like: ids(things.all[:1])})
	}
	var sizing operation.Sizing
	if at := slices.Index(w, "with"); at > 0 && things.is(scenegraph.TargetRoom) && w.has("ceiling", "ceilings") { // 4 by 5 m with a 3 m ceiling
		if ok, err := r.size(&sizing, scenery(scenegraph.TargetCeiling), "", w[at+1:].without("ceiling", "ceilings")); !ok || err != nil {
			return nil, cmp.Or(err, unread(w[at:]))
		}
		w = w[:at]
	}
	coat := operation.Paint{Things: things.ids()}
	for len(w) > 0 {
		end, err := r.quality(things, w, &sizing, &coat, &ops)
		if err != nil {
			return nil, err
		}
		w = w[end:].after("and")
	}
	if coat.Color != "" || coat.Material != "" || coat.Like != nil || coat.Lighten != 0 {
		if things.guessed && things.is(scenegraph.TargetRoom) {
			return nil, errNoAntecedent
		}
		ops = append(ops, coat)
	}
	if sizing != (operation.Sizing{}) {
		resized, err := resize(things, settled(sizing))
		return append(ops, resized...), err
	}
	return ops, nil
}

// quality reads the longest start of w that is one quality, and returns how many words that has.
func (r *reader) quality(things referent, w words, sizing *operation.Sizing, coat *operation.Paint, ops *operation.List) (int, error) {
	const longest = 20
	for end := min(len(w), longest); end > 0; end-- {
		if end < len(w) && w[end:].peek("and") == "" && !isComparative(w[end-1]) && !lexicon.Lookup(w[end-1]).Is(lexicon.Axis) {
			continue
		}
		part := w[:end]
		if posture := part.is("upright", "lying", "upside-down"); posture != "" {
			*ops = append(*ops, operation.Tip{Things: things.ids(), Posture: scenegraph.Posture(posture)})
			return end, nil
		}
		if ok, err := r.finish(coat, part); ok || err != nil {
			return end, err
		}
		if ok, err := r.size(sizing, things, "", part); ok || err != nil {
			return end, err
		}
	}
	return 0, unread(w)
}

// shade is how far "lighter" and "darker" take a colour toward white or black.
const shade = 0.35

// finish reads a colour and a material, "darker", or "the same colour as the sofa".
func (r *reader) finish(coat *operation.Paint, w words) (bool, error) {
	if w.is("as before") != "" {
		last, err := r.scene.Select(operation.Selector{Last: true})
		coat.Like = ids(last)
		return true, err
	}
	if rest := w.after("same", "color", "coat"); rest.take("like") != "" || w.has("color", "colour") && w.has("of") {
		for _, like := range r.references(rest, mostPlaces) {
			if tail := rest[len(rest)-like.left:]; len(tail.after("coat", "color", "is")) == 0 && (w.has("match", "matches", "matching") || len(w.after("same", "coat").after("color")) < len(w.after("same", "coat"))) {
				coat.Like = like.ids()
				return true, like.err
			}
		}
	}
	next, effort, lighten := *coat, 1.0, 0.0
	var color, material words
	for len(w) > 0 {
		word := lexicon.Lookup(w[0])
		switch meaning := w.peek("bit", "much", "color", "coat"); {
		case meaning == "bit":
			effort /= 2
		case meaning == "much":
			effort *= 2
		case word.Is(lexicon.Material) && !word.Is(lexicon.Color) || len(w) > 1 && lexicon.Lookup(w[:2].String()).Is(lexicon.Material):
			material, w = append(material, w[0]), w[1:]
			continue
		case meaning != "":
		case isComparative(w[0]) && w.peek("darker", "lighter") != "":
			lighten = map[string]float64{"darker": -shade, "lighter": shade}[w.take("darker", "lighter")]
			continue
		case w[0] == "and" && len(color) > 0 && isColor(color) && len(w) > 1 && lexicon.Lookup(w[1]).Is(lexicon.Color):
			r.note(diagnostic.New(diagnostic.ColorNotShown, "a thing takes one colour, so it is %s and not %s too", color, w[1]).Try("name one colour"))
			w = w[2:]
			continue
		default:
			color, w = append(color, w[0]), w[1:]
			continue
		}
		w.take("bit", "much", "color", "coat")
	}
	if tone := color.is("darker", "lighter"); tone != "" { // dark wood
		lighten, color = map[string]float64{"darker": -shade, "lighter": shade}[tone], nil
	}
	if len(color) > 0 && !isColor(color) || len(color)+len(material) == 0 && lighten == 0 {
		return false, nil
	}
	next.Color, next.Material = cmp.Or(color.String(), next.Color), cmp.Or(material.String(), next.Material)
	next.Lighten = cmp.Or(lighten*effort, next.Lighten)
	*coat = next
	return true, nil
}

// isColor reports whether words are a colour with at most two that qualify it: "very pale blue", "forest green".
func isColor(w words) bool {
	const longest = 3
	last := w[len(w)-1]
	if len(w) > longest || !paint.Knows(last) || isNoun(last) && !lexicon.Lookup(last).Is(lexicon.Stuff) {
		return false
	}
	return !slices.ContainsFunc(w[:len(w)-1], func(word string) bool {
		return isNoun(word) && concept.For(word).Has(concept.Furniture|concept.Covering|concept.Luminous) || words{word}.is(append(excesses, "and")...) != "" && words{word}.is("darker", "lighter") == "" && word != "deep" ||
			lexicon.Lookup(word).Is(lexicon.Preposition, lexicon.Determiner, lexicon.Pronoun, lexicon.Number, lexicon.Furniture, lexicon.Part, lexicon.Fitting, lexicon.Joiner) && !lexicon.Lookup(word).Is(lexicon.Shade, lexicon.Color)
	})
}
