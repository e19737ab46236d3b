package command

import (
	"slices"

	"setpiece/diagnostic"
	"setpiece/internal/knowledge/concept"
)

// remark reads a clause that asks for nothing itself, as another says what to do: "the lamp is too
// big, so make it half the size", "the corner looks bare; add a plant", "leave the rest as it is".
func (r *reader) remark(w words, later []words) bool {
	if spared, ok := r.spares(w); ok {
		r.topic = spared
		return true
	}
	if rest := w; len(later) > 0 && later[0].has("it", "them") && rest.take("seek") != "" && rest.startsWithAny("the") { // Find the hammer and paint it.
		if found := r.references(rest, mostPlaces); len(found) > 0 && found[0].left == 0 && len(found[0].source) == 0 {
			r.topic, r.unclear = found[0].all, found[0].err
			return true
		}
	}
	subject := w
	if subject.drop("its") {
		subject = join(words{"it", "is"}, subject)
	}
	liking := subject.take("dislike") != "" || subject.startsWith("i", "like", "the") || subject.startsWith("i", "love", "the")
	if liking && subject.drop("i") {
		subject = subject[1:]
	}
	liking = liking || len(later) > 0 && (r.grumbles(w, later[0]) || w.startsWith("can", "not") || w.startsWith("i", "can", "not"))
	at := slices.IndexFunc(subject, func(word string) bool { return words{word}.is("is") != "" })
	if at >= 0 && at+1 < len(subject) && subject[at] == "'s" && subject[at+1:].peek("too", "bit", "askew", "backwards", "blocking", "same") == "" { // It owns what follows.
		at = -1
	}
	if rest := w; !liking && (at < 1 || takeVerb(&rest) != "" || subject[:at].has("should", "that", "which") && at > 1) {
		return false
	}
	var topic []Thing
	var unclear error
	for i := 0; i < len(subject) && topic == nil && unclear == nil; i++ { // Why is there a clock?
		if found := r.references(subject[i:], mostPlaces); len(found) > 0 {
			if topic, unclear = found[0].all, found[0].err; unclear != nil {
				topic = nil
			}
		} else if subject[i] == "the" && i+1 < len(subject) && concept.Exact(subject[i+1]) != nil {
			unclear = r.unknown(subject[i:])
		}
	}
	probe := *r
	_, err := probe.command(w)
	answered := len(later) > 0 && (later[0].has("it", "them", "they", "one", "ones", "another", "something") || topic != nil && r.speaksOf(later[0], topic) || w.peek("there") != "" && later[0].peek("remove", "keep") != "")
	if err == nil && !answered && (len(later) > 0 || !subject.startsWithAny("it", "they")) {
		return false
	}
	if r.topic, r.unclear = topic, unclear; !answered && err != nil {
		r.note(diagnostic.New(diagnostic.Mood, "%.80q asks for no change by itself", w))
	}
	if before, _, ok := w.cut("fewer"); ok && topic == nil {
		if found := r.references(w[len(before):].after("fewer"), 0); len(found) > 0 && found[0].err == nil && found[0].noun != nil {
			r.topic, r.noun = found[0].all, found[0].noun.Name
		}
	}
	return true
}

// grumbles reports whether words that are no command only bring up the thing which the next calls "it".
func (r *reader) grumbles(w, next words) bool {
	probe := *r
	return next.has("it", "them") && w.peek(verbs...) == "" && (w.startsWithAny("i") || r.refers(w)) && !w.has("should", "must", "needs") && !probe.reads(w)
}

// speaksOf reports whether a command acts on some things.
func (r *reader) speaksOf(w words, things []Thing) bool {
	takeVerb(&w)
	found := r.references(w, 0)
	return len(found) > 0 && slices.Equal(found[0].all, things)
}

// spares reads "leave the sofa alone" and "do not move the desk", and returns those things.
func (r *reader) spares(w words) (things []Thing, ok bool) {
	switch rest := w; {
	case w.startsWith("do", "not") && w[2:].peek(verbs...) != "" || w.startsWith("do", "not", "touch"):
		w, ok = w[3:], true
	case rest.drop("leave", "keep"):
		found := r.references(rest, 0)
		whole := !w.has("only", "just") && len(found) > 0 && found[0].left == 0 && !found[0].partial && !r.introduces(rest)
		w, ok = rest.before("untouched")
		ok = ok || whole
	}
	if found := r.lists(w, mostListed); ok && len(found) > 0 && found[0].err == nil {
		things = found[0].all
	}
	return things, ok
}
