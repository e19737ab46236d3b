package grammar

import (
	"cmp"
	"slices"
	"strings"

	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/internal/mesh/paint"
	"setpiece/scenegraph"
)

// surfaceOf returns the wall, ceiling, ground or room that n names. In a room, "blue tiles" and "beige carpet" name what they cover.
func (r *reader) surfaceOf(n *syntax.Noun) string {
	if n.Is(lexicon.Facing) && r.housed() && n.Determiner == "" && n.Count == 0 {
		next := whereaboutsOf(r.sentence.At(r.at)).anchor()
		switch {
		case n.Has("floor") || next != nil && next.Head.Value(lexicon.Place) == scenegraph.TargetGround:
			return scenegraph.TargetGround
		case !r.placesItself(r.at) || next.Is(lexicon.Place, lexicon.Room):
			return n.Head.Value(lexicon.Facing)
		}
	}
	return n.Head.Value(lexicon.Place)
}

// finish gives the walls, the ceiling or the ground what the words of n say, and accounts for the rest.
// All is set if they are said of every wall.
func (r *reader) finish(surface string, n *syntax.Noun, all bool) {
	r.heard[n] = true
	color, material, laid := hue(n), facing(n), false
	if surface == scenegraph.TargetGround {
		laid = r.pave(n)
	}
	chequered := laid && r.ground == scenegraph.GroundChequered
	if chequered && (color == "black" || color == "white") { // as it is anyway
		color = ""
	}
	for _, text := range modifiers(n) {
		word := lexicon.Lookup(text)
		switch whole := text + " " + surface; {
		case r.room != nil && (isStyle(text) && strings.HasSuffix(text, surface) || isStyle(whole)): // high ceilings
			r.room.Style = r.styled(r.room.Style, strings.TrimSuffix(text, " "+surface)+" "+surface, n)
		case r.whole != nil && n.Has("ground") && isStyle(text): // an open-plan ground floor
			r.room.Style = r.styled(r.room.Style, text, n)
		case word.Is(lexicon.Shade) && color == "" && r.room != nil && isColor(shaded(text, surface, material)):
			color = shaded(text, surface, material)
		case word.Is(lexicon.Shade, lexicon.Color, lexicon.Material, lexicon.Facing), within(strings.Fields(text), strings.Fields(color+" "+material)):
		case laid && word.Is(lexicon.Floor, lexicon.Setting), n.Color != "" && strings.Contains(text, n.Color), word.Is(lexicon.Number):
		default:
			r.idle(text, n)
		}
	}
	switch asked := cmp.Or(material, n.Material); {
	case surface == scenegraph.TargetGround && (laid || asked == "") && (color == "" || r.room != nil):
		if r.room != nil {
			r.room.FloorColor = cmp.Or(color, r.room.FloorColor)
		}
	case color+asked == "":
	case surface == scenegraph.TargetWall && r.room != nil && (all || material != ""):
		r.room.WallColor, r.room.WallMaterial = cmp.Or(color, r.room.WallColor), cmp.Or(material, r.room.WallMaterial)
	default:
		r.leave(unpainted, n.Span)
	}
	if n.Colors() != nil && !chequered {
		r.leave(motley, n.Span)
	}
}

// shaded returns the colour of "dark walls" or "a light wooden floor".
func shaded(shade, surface, material string) string {
	if shade == "bright" {
		shade = "light"
	}
	if surface == scenegraph.TargetGround {
		material = cmp.Or(material, string(scenegraph.GroundWood))
	}
	return shade + " " + cmp.Or(material, "grey")
}

func isColor(words string) bool {
	_, known := paint.Linear(words)
	return known
}

// facing returns the material that n says a surface is faced with, or nothing.
func facing(n *syntax.Noun) string {
	for _, text := range slices.Backward(strings.FieldsFunc(n.Material+" "+strings.Join(n.Words, " "), func(r rune) bool { return r == ' ' || r == '-' })) {
		if paint.IsMaterial(text) && text != n.Color {
			return text
		}
	}
	return ""
}

// hue returns the colour that n gives a surface, which may be named after a thing: "sand walls".
func hue(n *syntax.Noun) string {
	for i, text := range n.Words {
		ground := lexicon.Lookup(text).Is(lexicon.Setting) && n.Head.Value(lexicon.Place) == scenegraph.TargetGround
		switch {
		case n.Color != "" || ground || !isColor(text) || paint.IsMaterial(text):
		case i > 0 && lexicon.Lookup(n.Words[i-1]).Is(lexicon.Shade):
			return n.Words[i-1] + " " + text
		default:
			return text
		}
	}
	return n.Color
}

// shell returns the wall, ceiling or floor that the clause is about, or nil.
func (r *reader) shell() *syntax.Noun {
	if r.site.Is(lexicon.Place) {
		return r.site
	} else if subject := r.sentence.At(r.at - 3).Noun; r.before().Kind == syntax.Verbal && subject.Is(lexicon.Place) {
		return subject
	}
	return nil
}

// refinish reads the end of "the walls are green" or "a room painted white", and reports whether n is that.
func (r *reader) refinish(n *syntax.Noun) bool {
	s, said := r.shell(), n.AsQualities()
	painted := r.room != nil && len(r.open) > 0 && len(r.innermost().things) == 0 && r.manner.Value(lexicon.Verb) == lexicon.MeansMade
	finishes := hue(said)+facing(said) != "" || slices.ContainsFunc(n.Words, func(text string) bool { return lexicon.Lookup(text).Is(lexicon.Floor) })
	switch ofRoom := s == nil || s.Head.Value(lexicon.Place) == scenegraph.TargetRoom; {
	case n.Head.Text != "" && (!finishes || n.Count > 0 || n.Plural && !n.Is(lexicon.Facing)), ofRoom && (!finishes || s == nil && !painted):
		return false
	case ofRoom:
		r.finish(scenegraph.TargetWall, said, true)
	case r.before().Kind != syntax.Verbal && !finishes:
		return false
	default:
		r.finish(s.Head.Value(lexicon.Place), said, s.Plural)
	}
	r.heard[n] = true
	return true
}

// pave takes the ground from the first word of n that implies one, and reports whether the scene has that ground: a snowy
// field is snow. A word that can describe is read so unless it is the thing named: a plain is grass, and a plain floor is not.
func (w *world) pave(n *syntax.Noun) bool {
	var ground, plain scenegraph.Ground // which gives way, as in "a plain wooden floor"
	for i, word := range n.Words {
		known := lexicon.Lookup(word)
		implied := scenegraph.Ground(known.Value(lexicon.Floor))
		if named := i == len(n.Words)-1 && n.Is(lexicon.Setting); named || implied == "" && !known.Is(lexicon.Adjective) {
			implied = scenegraph.Ground(known.Value(lexicon.Setting))
		}
		if implied == scenegraph.GroundPlain {
			plain = implied
		} else {
			ground = cmp.Or(ground, implied)
		}
	}
	if colors := n.Colors(); cmp.Or(ground, plain) == scenegraph.GroundTile && len(colors) == 2 && slices.Contains(colors, "white") {
		ground = scenegraph.GroundChequered
	}
	w.ground = cmp.Or(w.ground, ground, plain)
	return w.ground != "" && w.ground == cmp.Or(ground, plain)
}
