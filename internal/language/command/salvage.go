package command

import (
	"slices"

	"setpiece/diagnostic"
	"setpiece/internal/language/lexicon"
	"setpiece/operation"
)

// reasoned reads a command that is followed by its reason: "move the plant so that I can see the TV".
func (r *reader) reasoned(w words) (operation.List, error) {
	head, _, found := w.cut("because")
	if !found || len(trim(head)) == 0 {
		return nil, nil
	}
	r.note(diagnostic.New(diagnostic.Mood, "%.80q was taken as a reason, and was not checked", w[len(head):]))
	return r.command(trim(head))
}

// prefaced reads a command after words that name no thing and deny nothing: "is there any way to make it bigger".
func (r *reader) prefaced(w words) (operation.List, error) {
	const longest = 9
	for i := 1; i < min(len(w), longest); i++ {
		if last := w[i-1:]; last.peek("denial") != "" || lexicon.Lookup(last[0]).Concept() != nil && !lexicon.Lookup(last[0]).Is(lexicon.Auxiliary) || r.has(last[0], false) {
			break
		}
		rest := w[i:]
		if verb := takeVerb(&rest); verb == "" || w[i-1:].startsWithAny("a", "an", "the") || w.peek(verbs...) != "" && w.peek(verbs...) != "want" {
			continue
		}
		if ops, _ := r.command(w[i:]); ops != nil {
			r.note(diagnostic.New(diagnostic.Mood, "%.80q asks for no change by itself", w[:i]))
			return ops, nil
		}
	}
	return nil, nil
}

// shunted reads any verb as "move", if a thing of the scene and where it goes follow: "wheel the chair to the window".
func (r *reader) shunted(w words) (operation.List, error) {
	if len(w) < 3 || w.peek(verbs...) != "" || w.peek("denial") != "" || r.refers(w) || !w[1:].startsWithAny("the", "it", "them", "that", "those", "both", "my") ||
		lexicon.Lookup(w[0]).Is(lexicon.Preposition, lexicon.Auxiliary, lexicon.Joiner, lexicon.Determiner, lexicon.Singular) || w.peek("is", "be") != "" {
		return nil, nil
	}
	ops, _ := r.command(join(words{"move"}, w[1:]))
	if ops != nil {
		r.note(diagnostic.New(diagnostic.Assumed, `%.60q was taken to mean "move"`, w[0]))
	}
	return ops, nil
}

// inverted reads a quality that comes before its thing: "white would be better for the desk".
func (r *reader) inverted(w words) (operation.List, error) {
	at := slices.IndexFunc(w, func(word string) bool { return word == "for" || word == "on" })
	if at < 1 || !r.refers(w[at+1:]) {
		return nil, nil
	}
	quality := w[:at]
	if takeVerb(&quality); quality.has("would", "might", "could") {
		quality = quality[:slices.IndexFunc(quality, func(word string) bool { return word == "would" || word == "might" || word == "could" })]
	}
	ops, _ := r.each(w[at+1:], false, func(things referent, rest words) (operation.List, error) {
		if len(rest) > 0 {
			return nil, nil
		}
		return r.restyle(things, quality)
	})
	return ops, nil
}
