package measure

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/form"
	"setpiece/internal/spatial/plan"
	"setpiece/scenegraph"
)

func (w *World) fact(it *Item) Fact {
	f := Fact{ID: it.ID, RestingOn: []string{}}
	if it.Grounded() && !it.Fixed {
		f.RestingOn = append(f.RestingOn, scenegraph.TargetGround)
	}
	for _, below := range it.On {
		if !it.Grounded() || !it.Upright() || it.sitsOn(below) || below.Concept.Has(concept.Container) { // A box's bottom may be thinner than a touch.
			f.RestingOn = append(f.RestingOn, below.ID)
		}
	}
	switch height := fmt.Sprintf("%.2f m", max(0, it.Clearance())); {
	case it.Fixed:
		f.Words = fmt.Sprintf("%s is fixed, with its bottom at %s", it.ID, height)
	case len(f.RestingOn) == 0:
		f.Words = fmt.Sprintf("%s rests on nothing, at %s", it.ID, height)
	case it.Floored():
		f.Words = fmt.Sprintf("%s rests on %s", it.ID, strings.Join(f.RestingOn, " and "))
	default:
		f.Words = fmt.Sprintf("%s rests on %s: %s, %s", it.ID, strings.Join(f.RestingOn, " and "), partUnder(it, it.On[0]), height)
	}
	return f
}

// partUnder names the part of b that a rests on.
func partUnder(a, b *Item) string {
	levels := Levels(b, "")
	i := slices.IndexFunc(levels, func(s *form.Surface) bool { return RestsAt(a, b, s) })
	seat := b.Has(concept.Seat)
	switch {
	case i >= 0 && seat:
		return "seat"
	case i >= 0 && levels[i].Covered():
		return "shelf"
	case i >= 0 && b.Has(concept.Berth):
		return "mattress"
	case in(a, b).Met() && len(b.Form.Cavity()) > 0 && !seat:
		return "inside"
	case i >= 0 || len(levels) == 0:
		return "top"
	case b.Local(a.Box.Min).Z < levels[0].Height:
		return "a low part"
	case seat && b.Box.Max.Z-a.Box.Min.Z < 0.15*b.Box.Size().Z:
		return "backrest"
	case seat:
		return "armrest"
	}
	return "a high part"
}

// figure gives the measure of a link that holds.
func (w *World) figure(l *Link, b *Item) string {
	a := l.Subject
	switch {
	case l.Type == scenegraph.LeaningOn:
		tilt := math.Acos(min(1, math.Abs(a.Body.Pose.Rotation.Up().Z))) * 180 / math.Pi
		return fmt.Sprintf("touching, tilted %.0f°", min(tilt, 90-tilt))
	case l.Type == scenegraph.Facing || l.Type == scenegraph.Rotation:
		return fmt.Sprintf("turned %.0f°", plan.YawToward(a.Front)*180/math.Pi+0)
	case l.Type == scenegraph.On || l.Type == scenegraph.In || l.Type == scenegraph.Under || Holding(*l.Relation):
		return fmt.Sprintf("at a height of %.2f m", max(0, a.Clearance()))
	case b != nil && l.Type == scenegraph.CenterAligned:
		return fmt.Sprintf("middles %.2f m apart", a.Rect.Center.Sub(b.Rect.Center).Norm())
	case b != nil:
		return fmt.Sprintf("%.2f m apart in plan", planGap(a, b))
	case w.Site.Indoors():
		side := w.WallOf(a)
		return fmt.Sprintf("%.2f m from the %s wall", max(0, w.WallGap(a, side)), side.Side())
	}
	return "holds"
}
