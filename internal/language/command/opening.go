package command

import (
	"slices"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/language/lexicon"
	"setpiece/operation"
)

// shares gives how far the words that may follow "open the door" open it.
var shares = map[string]float64{"ajar": 0.25, "halfway": 0.5, "fully": 1}

// opening reads "close the fridge", "open the top drawer of the desk a little" and "leave the door ajar". It does not apply to other words.
func (r *reader) opening(verb string, w words) (operation.List, error) {
	w, shuts, share := slices.Clone(w), verb == "close", 0.0
	stated := verb == "open" || verb == "close"
	for _, meaning := range []string{"fully", "halfway", "ajar", "open", "close", "halfway", "ajar", "fully"} {
		rest, found := w.before(meaning)
		said := w[len(rest):]
		if !found || len(rest) == 0 {
			continue
		}
		if w = rest; meaning == "open" || meaning == "close" || said.has("ajar") {
			stated, shuts = true, meaning == "close"
		}
		share = max(share, shares[meaning])
	}
	if !stated || !slices.Contains([]string{"open", "close", "put", "make", "keep", "want", "raise"}, verb) {
		return nil, nil
	}
	owner, part := r.ownerOf(w)
	return r.each(owner, false, func(things referent, rest words) (operation.List, error) {
		switch {
		case len(rest) > 0:
			return nil, unread(rest)
		case shuts && (share == 0 || share == 1):
			return one(operation.Close{Things: things.ids(), Part: part})
		case shuts:
			share = 1 - share
		}
		return one(operation.Open{Things: things.ids(), Part: part, Share: share})
	})
}

// ownerOf parts "the top drawer of the desk", "the desk's top drawer" or "the fridge door" into the words for the thing and the name of its joint.
func (r *reader) ownerOf(w words) (owner words, part string) {
	at := slices.IndexFunc(w, func(word string) bool { return concept.PartOfAnything(concept.Stem(word)).Moves != "" })
	if at < 0 {
		return w, ""
	}
	start := at
	for start > 0 && (concept.PartOfAnything(w[start-1]) != concept.Part{} && !r.has(w[start-1], false) || lexicon.Lookup(w[start-1]).Is(lexicon.Ordinal) || !r.has(w[start-1], false) && concept.For(w[start-1]).Opens) {
		start--
	}
	part = w[start : at+1].String()
	head, tail := w[:start].without("'s", "all", "both", "of"), w[at+1:]
	switch {
	case tail.drop("of", "on", "in", "to"):
		return tail, part
	case len(tail) > 0:
		return w, ""
	case head.startsWithAny("its", "their"):
		return words{map[string]string{"its": "it", "their": "them"}[head[0]]}, part
	case slices.ContainsFunc(head, func(word string) bool { return isNoun(word) && r.has(word, false) }):
		return head, part
	case r.has(w[at], false) && start == at || lexicon.Lookup(w[at]).Is(lexicon.Opening) && r.has(concept.Stem(w[at]), false):
		return w, ""
	}
	if id := r.scene.Having(part); id != "" {
		return words{id}, part
	}
	return w, part
}
