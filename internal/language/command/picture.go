package command

import (
	"regexp"
	"slices"
	"strings"

	"setpiece/internal/base/fault"
	"setpiece/internal/language/direction"
	"setpiece/operation"
)

// joints part an edit into ever smaller pieces.
var joints = []*regexp.Regexp{regexp.MustCompile(`[.;!?](\s|$)|\n`), regexp.MustCompile(`,`), regexp.MustCompile(`(?i)\b(and|then)\b`)}

// A directing is a piece of an edit that is only about the light or the camera.
type directing struct {
	text string
	direction.Directions
}

// directings takes from text the pieces that are only about the light or the camera, and returns them and the rest.
func (r *reader) directings(text string, joints []*regexp.Regexp) (found []directing, rest string) {
	if d, ok := direction.Edit(text); ok && (!d.Recolours || !r.mayMeanThing(text)) {
		return []directing{{strings.TrimSpace(text), d}}, ""
	}
	if len(joints) == 0 {
		return nil, text
	}
	from := 0
	for _, at := range append(joints[0].FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		more, left := r.directings(text[from:at[0]], joints[1:])
		if found, rest = append(found, more...), rest+left; strings.TrimSpace(left) != "" || more == nil {
			rest += text[at[0]:at[1]]
		}
		from = at[1]
	}
	return found, rest
}

// mayMeanThing reports whether text may mean the room, or a thing that was just spoken of.
func (r *reader) mayMeanThing(text string) bool {
	it := r.it(false)
	return split(text).has("room", "everything") || it.err == nil && !it.guessed && len(it.all) > 0
}

// direct returns the operations of such a piece.
func (r *reader) direct(d direction.Directions) (operation.List, error) {
	if d.Subject == "" {
		return d.Operations(), nil
	}
	return r.each(split(d.Subject), false, func(f referent, _ words) (operation.List, error) {
		d.Camera.Camera.Subject = f.all[0].ID
		return d.Operations(), nil
	})
}

// switches reads "turn off the lamp", "switch the lights on", "lights out" and "blow out the candles".
func (r *reader) switches(w words) (operation.List, error) {
	if len(w) < 2 {
		return nil, nil
	}
	var things words
	on, flips := true, w.startsWithAny("turn", "switch", "put", "blow", "shut", "flick", "power")
	state := func(word string) bool {
		on = word == "on"
		return on || word == "off" || word == "out"
	}
	switch last := len(w) - 1; {
	case flips && state(w[1]):
		things = w[2:]
	case flips && state(w[last]):
		things = w[1:last].without("back")
	case len(w) == 2 && state(w[1]):
		things = w[:1]
	case w.startsWithAny("extinguish", "douse"):
		on, things = false, w[1:]
	case w.startsWithAny("light", "relight") && w[1:].startsWithAny("the", "all", "both", "up", "it", "them"):
		on, things = true, w[1:].without("up")
	default:
		return nil, nil
	}
	if rest := things.without("the", "all", "of", "every"); len(rest) == 1 && slices.Contains([]string{"lights", "lighting", "light"}, rest[0]) {
		return one(operation.Switch{On: on})
	}
	ops, err := r.each(things, false, func(f referent, rest words) (operation.List, error) {
		if len(rest) > 0 {
			return nil, nil
		}
		return one(operation.Switch{Things: f.ids(), On: on})
	})
	if w[0] == "put" || !flips && len(w) == 2 { // "Put out the plates" switches nothing.
		if len(ops) == 0 || !direction.GivesLight(things.String()) {
			return nil, nil
		}
	}
	if err != nil && len(things) > 0 && direction.GivesLight(things.String()) {
		err = refusal{fault.Inputf("%w", err)}
	}
	return ops, err
}
