package grammar

import (
	"strings"

	"setpiece/internal/language/lexicon"
	"setpiece/internal/language/syntax"
	"setpiece/scenegraph"
)

// passive reads a past participle with its agent: "topped with a lamp", "flanked by two chairs".
// It reports false, having read nothing, if the next phrase is no agent.
func (r *reader) passive(p syntax.Phrase) bool {
	actor, agent := r.innermost().things, r.sentence.At(r.at)
	if len(r.subjects) == 0 || agent.Noun == nil {
		return false
	}
	if by := r.sentence.At(r.at + 1); by.Word.Text == "by" && by.Noun != nil && agent.Noun.Is(lexicon.Region) && agent.Noun.Of == nil && !p.Word.Manner() {
		r.at += 2 // lined on both sides by
		r.attach(&link{host: actor, means: string(scenegraph.Near), part: sideOf(agent.Noun)}, by.Object(), nil)
		if t := r.innermost().things.first(); agent.Noun.Determiner == "each" && t.thing != nil && t.count == 1 && !actor.has(t.thing) {
			t.count = 2
		}
		return true
	}
	if !isAgent(p, agent) {
		return false
	}
	if agent.Word.Text == "by" && p.Means() == lexicon.MeansAct && agent.Noun.Is(lexicon.Opening, lexicon.Furniture) { // kicked off by the door
		return false
	}
	r.at++
	if p.Word.Is(lexicon.Inverse) && agent.Word.Text == "by" && len(actor) > 0 { // supported by
		means := strings.Replace(p.Means(), lexicon.MeansHold, string(scenegraph.On), 1)
		r.placeOpen(whereabouts{means: means, noun: agent.Noun, text: agent.Text, span: agent.Span})
		return true
	}
	l := &link{host: actor, means: agentRole(p, agent, actor), part: p.Word.Value(lexicon.Sides), each: r.each, full: p.Word.Is(lexicon.Fills), acts: p.Means() == lexicon.MeansAct || p.Means() == string(scenegraph.Near)}
	if len(actor) == 0 && l.means == lexicon.MeansMade && agent.Word.Text != "in" { // a room decorated with
		l.means = lexicon.MeansHave
	}
	r.attach(l, agent.Object(), nil)
	return true
}

// isAgent tells "surrounded by chairs" from "placed by the door", and "draped in silk" from "laid in a box".
func isAgent(p, next syntax.Phrase) bool {
	means := p.Means()
	switch {
	case means == lexicon.MeansTurn || means == lexicon.MeansPurpose:
		return false
	case next.Word.Text == "in" && p.Word.Is(lexicon.Draped):
		return !next.Noun.Is(lexicon.Container, lexicon.Region, lexicon.Room, lexicon.Seat)
	case next.Word.Text == "in":
		return means == lexicon.MeansMade || means == string(scenegraph.On)
	}
	return next.Word.Text == "with" || next.Word.Text == "by" && !p.Word.Manner()
}

// agentRole returns what an agent is to the thing that the participle speaks of.
func agentRole(p, agent syntax.Phrase, actors group) string {
	means, by, t := p.Means(), agent.Word.Text == "by", actors.first()
	covers := means == string(scenegraph.On)
	switch {
	case agent.Word.Text == "in" && covers && t.is(lexicon.Surface) && agent.Noun.Plural && tangible(agent.Noun): // a bed covered in toys
		return means
	case agent.Word.Text == "in", means == lexicon.MeansMade && (by || !tangible(agent.Noun)):
		return lexicon.MeansMade
	case covers && (by || t.is(lexicon.Furniture) || agent.Noun.Count > 0 && !agent.Noun.Vague):
		return means
	case covers || means == lexicon.MeansOccupy || means == lexicon.MeansAlong || p.Word.Is(lexicon.Inverse) && means != lexicon.MeansHave:
		if !t.bears() { // a cake topped with cherries
			return lexicon.MeansMade
		}
		return lexicon.MeansHold
	case means == string(scenegraph.Near) || means == string(scenegraph.Around) || means == string(scenegraph.Facing):
		return means
	case means == string(scenegraph.Between) && actors.plural(), means == lexicon.MeansLight && agent.Noun.Is(lexicon.Luminous, lexicon.Pendant, lexicon.Upright):
		return means
	case by && means == lexicon.MeansAct && t.thing != nil && !t.is(lexicon.Furniture, lexicon.Picture):
		return string(scenegraph.Near)
	case by && (means == lexicon.MeansAct || means == lexicon.MeansLight || means == string(scenegraph.Between)):
		return lexicon.MeansPassing
	}
	return lexicon.MeansHave
}
