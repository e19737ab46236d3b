package layout

import (
	"context"
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/spatial/measure"
	"setpiece/layout/internal/cost"
	"setpiece/scenegraph"
)

// furnish places what is optional and in no group, one thing at a time. What finds no good place is left out.
func (p *pass) furnish(ctx context.Context, order []*thing) error {
	for _, t := range order {
		t.leftOut = t.leftOut || t.kind.Optional && t.planned && !t.Placed()
	}
	for _, t := range order {
		if err := ctx.Err(); err != nil {
			return err
		}
		if !t.Placed() && !t.leftOut {
			p.place(t)
		}
	}
	return nil
}

// offer gives an optional thing the first good place that is quickly found, or leaves it out.
func (p *pass) offer(t *thing) {
	const dearest = 6 // a place that costs more would spoil the room
	var best trial
	host := t.host()
	if host != nil && host.Placed() {
		p.allot(host)
	}
	switch {
	case t.leftOut || t.orphaned() || t.base() != nil && !t.base().Placed() || t.hopeless():
	case t.kind.Arrangement == scenegraph.Fill && t.home != nil:
		best = p.try(t, p.standing(t, t.stance, []*level{t.home.level}), spot{at: t.home.at, z: t.home.level.z, yaw: t.home.yaw, level: t.home.level})
	default:
		for _, a := range p.approaches(t) {
			if a.onGround && host != nil && !host.Covers() {
				break
			}
			if host != nil && p.mover.Tries > len(p.things)*triesPerThing+mostTries {
				a.rounds = a.rounds[:1]
			}
			if best = p.follow(t, a, best); best.sound() {
				break
			}
		}
	}
	heaped := host != nil && t.kind.Arrangement == "" && !t.Fixed && slices.ContainsFunc(best.on, func(under *measure.Item) bool { return under != host.Item && !under.Has(concept.Carrier) })
	if best.sound() && !heaped && (best.cost < dearest || host != nil) {
		p.commit(t, best)
		return
	}
	if t.leftOut, t.failures = true, 1; t.follows() && t.kind.Arrangement != scenegraph.Fill {
		t.failures += t.previous.failures
	}
}

// triesPerThing is what furnishing may spend, after which it no longer searches a whole surface.
const triesPerThing = 6

// A lane is a line along a level that things stand on side by side, by the y of its front edge.
type lane struct {
	*level
	front float64
}

// lanes returns the front of each of a host's shelves or, if it has none, as many lanes across its top as some things need.
func (p *pass) lanes(host *thing, things []*thing, part string) (lanes []lane) {
	if len(host.Form.Shelves()) > 0 || host.hollow() {
		for _, lv := range list.Keep(p.levelsInside(host, part), func(lv *level) bool { return slices.ContainsFunc(things, lv.takes) }) {
			lanes = append(lanes, lane{lv, shelfInset - lv.region.Half.Y})
		}
		return lanes
	}
	top, length, pitch := p.levelsOf(host, part)[0], 0.0, 0.0
	for _, t := range things {
		length, pitch = length+rowPitch*t.width(), max(pitch, rowPitch*t.depth())
	}
	n := max(1, min(math.Ceil(length/(2*top.region.Half.X)), math.Floor(2*top.region.Half.Y/pitch)))
	for i := range int(n) {
		lanes = append(lanes, lane{top, top.region.Half.Y*((2*float64(i)+1)/n-1) - pitch/rowPitch/2})
	}
	return lanes
}

// shelfInset is how far from the edges of a shelf things stand, in metres.
const shelfInset = 0.015

// fill gives things their homes side by side in the lanes of a host, a few of a kind
// together. Optional ones that find no room are left out.
func (p *pass) fill(host *thing, things []*thing, part string) {
	const (
		mostFacings = 4     // of one kind, side by side
		gap         = 0.006 // metres between things
		widestGap   = 0.6   // of a thing's width
	)
	levels := p.lanes(host, things, part)
	length, wanted := 0.0, 0.0
	for _, lv := range levels {
		length += 2 * (lv.region.Half.X - shelfInset)
	}
	for _, t := range things {
		wanted += t.width() + gap
	}
	queue := p.shuffled(things, mostFacings)
	for i, lv := range levels {
		// Each shelf gets its share, so that none is bare.
		room, taken := 2*(lv.region.Half.X-shelfInset), 0.0
		share := min(room, room*wanted/max(room, length))
		var row []*thing
		queue = slices.DeleteFunc(queue, func(t *thing) bool {
			fits := (taken+t.width()/2 <= share || i == len(levels)-1) && taken+t.width()+gap <= room && lv.takes(t)
			if fits {
				row, taken = append(row, t), taken+t.width()+gap
			}
			return fits
		})
		x := -room / 2
		length, wanted = length-room, wanted-taken
		spare := (room - taken) / float64(max(1, len(row)))
		for _, t := range row {
			air := min(spare, widestGap*t.width())
			if t.Has(concept.Shelved) {
				air = 0
			}
			local := r2.Point{X: x + (t.width()+air)/2, Y: min(lv.front+t.depth()/2, max(0, lv.region.Half.Y-t.depth()/2))}
			t.home = &home{lv.level, lv.region.World(local), lv.region.Yaw(), cost.Rank}
			x += t.width() + air + gap
		}
	}
	for _, t := range queue {
		t.leftOut = t.kind.Optional
	}
}

// shuffled returns things in runs of one kind, in any order, but those that were asked for first.
func (p *pass) shuffled(things []*thing, longestRun int) []*thing {
	keys, left := make(map[*thing]float64, len(things)), 0
	for i, t := range things {
		if i > 0 && left > 0 && things[i-1].kind == t.kind {
			keys[t], left = keys[things[i-1]], left-1
			continue
		}
		if keys[t], left = p.rng.Float64(), p.rng.IntN(longestRun); !t.kind.Optional {
			keys[t]--
		}
	}
	return list.SortedBy(things, func(t *thing) float64 { return keys[t] })
}
