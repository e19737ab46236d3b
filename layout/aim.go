package layout

import (
	"fmt"
	"math"

	"github.com/golang/geo/r2"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/relation"
	"setpiece/layout/internal/cost"
	"setpiece/scenegraph"
)

// An aim is a place where a person would put a thing, going by one relation alone.
type aim struct {
	at   r2.Point
	yaw  float64
	bias float64 // what it costs beyond the best aim of its pull
	// loose is a unit vector along which straying costs little, or zero.
	loose r2.Point
}

// A pull draws a thing toward the nearest of some aims.
type pull struct {
	aims  []aim
	term  *cost.Term
	cause fmt.Stringer // or nil
}

func (pl pull) best() aim { return list.Cheapest(pl.aims, func(a aim) float64 { return a.bias }) }

// straying returns how many units a spot is from the nearest aim, with that aim's bias.
func (pl pull) straying(s spot, unit float64) float64 {
	const slack = 0.85 // of the distance along a loose direction that does not count
	least := math.Inf(1)
	for _, a := range pl.aims {
		d := s.at.Sub(a.at)
		d = d.Sub(a.loose.Mul(slack * d.Dot(a.loose)))
		least = min(least, a.bias+math.Sqrt(d.Dot(d))/unit)
	}
	return least
}

// gather finds the pulls on a thing: its home, its relations, and those of things placed before it.
func (j *judge) gather(lv *level) {
	t := j.t
	add := func(term *cost.Term, aims []aim, cause fmt.Stringer) {
		if len(aims) > 0 {
			j.pulls = append(j.pulls, pull{aims, term, cause})
		}
	}
	for _, l := range j.concerns {
		own, answer := cost.Stated, cost.Answer
		if l.implied {
			own, answer = cost.Implied, cost.ImpliedAnswer
		}
		switch {
		case l.subject != t:
			add(answer, j.answering(l), l)
		case l.target == nil:
			add(own, j.inPlace(l), l)
		case l.Entry.Aims != "" && (!l.is(scenegraph.Facing) || l.facingPlaces()):
			add(own, aimers[l.Entry.Aims](j, l), l)
		}
	}
	if h := t.home; h != nil && (h.level == nil || h.level.host == lv.host) {
		add(h.pull, []aim{{at: h.at, yaw: j.yawAt(h.at, h.yaw)}}, nil)
	}
	if prop := t.find(scenegraph.LeaningOn, scenegraph.HangingFrom); len(j.pulls) == 0 && (prop == nil || prop.target == nil) {
		term, aims := j.byHabit(lv)
		add(term, aims, nil)
	}
}

// facingPlaces reports whether a facing link also says where its subject is, as nothing else does.
func (l *link) facingPlaces() bool {
	t := l.subject
	return len(t.links) == 1 || !l.implied && t.findOf(relation.Lateral) == nil && t.host() == nil
}
