package indoor

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/golang/geo/r2"

	"setpiece/geom"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/research/questions"
	"setpiece/internal/spatial/measure"
	"setpiece/internal/spatial/plan"
	"setpiece/scene"
)

// The kinds of wrong placement.
const (
	collision     = "collision"
	blockedAccess = "blocked-access"
	wrongWay      = "wrong-way"
	outOfLine     = "out-of-line"
)

// faultsOf lists the kinds of each level of the factor "faults".
var faultsOf = map[string][]string{pictured: {collision, blockedAccess}, numeric: {wrongWay, outOfLine}}

// Margins, in metres, that keep a wrong placement clear of borderline cases.
const (
	deepCut = 0.25 // of one footprint into another, or into a door's swing
	adrift  = 0.45 // from every wall, for what belongs against one
	atAWall = 0.12 // the widest gap behind a thing that stands against a wall
	flush   = 1e-3 // how far a thing may reach into a wall and still count as inside the room
)

// attempts is how many places are tried for one wrong placement.
const attempts = 300

// A vacancy is a room from which one piece of furniture was taken, with all that it bore.
type vacancy struct {
	world  *measure.World
	items  []*measure.Item // what is left
	rest   []scene.Object  // the same
	piece  *measure.Item
	home   trial // the piece as it stood
	backed bool  // whether that was with its back to a wall
	known  []measure.Fault
}

// vacate reports false if the piece's own place is not plainly a good one.
func vacate(s *scene.Scene, index int) (*vacancy, bool) {
	world, items, footings := measure.Load(s)
	piece := items[index]
	v := &vacancy{world: world, piece: piece, home: trial{s.Objects[index], piece.Rect}, known: world.Survey(items).Problems}
	v.backed = v.againstWall()
	if !footings[index].Clear() || world.Outside(piece) > 0.01 || v.belongsAtWall() && !v.backed ||
		slices.ContainsFunc(v.known, func(f measure.Fault) bool { return f.ID == piece.ID }) {
		return nil, false
	}
	gone := append(piece.Pile(), piece)
	for i, it := range items {
		if !slices.Contains(gone, it) {
			v.items, v.rest = append(v.items, it), append(v.rest, s.Objects[i])
		}
	}
	for _, it := range gone {
		world.Remove(it)
	}
	without := world.Survey(v.items).Problems
	return v, !slices.ContainsFunc(v.known, func(f measure.Fault) bool { return !slices.Contains(without, f) })
}

func (v *vacancy) belongsAtWall() bool {
	h := v.piece.Concept
	return h.Has(concept.Wall) && (h.Use == concept.FromFront || h.Has(concept.Berth))
}

func (v *vacancy) againstWall() bool {
	return slices.ContainsFunc(scene.Walls(), func(w scene.Wall) bool {
		return plan.Flat(w.Inward()).Dot(v.piece.Front) > 0.99 && v.world.WallGap(v.piece, w) < atAWall
	})
}

// put poses the piece with its footprint centred on a point.
func (v *vacancy) put(at r2.Point, yaw float64) trial {
	t := v.home
	t.object.Pose = t.object.Pivot(plan.Lift(t.rect.Center, 0), geom.Yaw(yaw-t.rect.Yaw())).Shift(plan.Lift(at.Sub(t.rect.Center), 0))
	v.piece.Pose(t.object.Pose)
	t.rect = v.piece.Rect
	return t
}

// propose returns a place that is against a wall if the piece's own is, with the same gap behind it.
// The twin of its own place is where that would be if the room were turned half round.
func (v *vacancy) propose(twin bool, random *rand.Rand) trial {
	room, home := v.world.Site.Room(), v.home.rect
	if twin {
		return v.put(home.Center.Mul(-1), home.Yaw()+math.Pi)
	}
	reach := func(dir r2.Point) float64 { return (math.Abs(dir.X)*room.Width + math.Abs(dir.Y)*room.Depth) / 2 }
	at := r2.Point{X: (random.Float64() - 0.5) * room.Width, Y: (random.Float64() - 0.5) * room.Depth}
	yaw := home.Yaw() + float64(random.IntN(4))*math.Pi/2
	if front := plan.Front(yaw); v.backed {
		at = at.Add(front.Mul(reach(home.Front()) + home.Center.Dot(home.Front()) - reach(front) - at.Dot(front)))
	}
	return v.put(at, yaw)
}

// spoil looks for a wrong placement of one kind, and of no other. It also returns the index in
// rest of what the piece cuts or blocks, or −1.
func (v *vacancy) spoil(kind string, twin bool, random *rand.Rand) (t trial, victim int, ok bool) {
	room := v.world.Site.Room()
	if kind == wrongWay {
		t = v.put(v.home.rect.Center, v.home.rect.Yaw()+math.Pi)
		return t, -1, v.belongsAtWall() && v.fits(0)
	}
	tries := attempts
	if twin {
		tries = 1
	}
	for range tries {
		victim = -1
		switch kind {
		case outOfLine:
			skew := (25 + 40*random.Float64() + 90*float64(random.IntN(4))) * degree
			t = v.put(r2.Point{X: (random.Float64() - 0.5) * room.Width, Y: (random.Float64() - 0.5) * room.Depth}, skew)
			ok = v.belongsAtWall() && !slices.ContainsFunc(scene.Walls(), func(w scene.Wall) bool { return v.world.WallGap(v.piece, w) < adrift }) &&
				v.fits(clearly/2) && len(v.problems()) == 0
		case collision:
			t = v.propose(twin, random)
			victim = v.cuts()
		case blockedAccess:
			t = v.propose(twin, random)
			victim = v.blocks()
		}
		if ok || victim >= 0 {
			return t, victim, true
		}
	}
	return t, -1, false
}

// fits reports whether the piece is inside the room and cuts nothing. With a gap, its footprint
// must also keep that far from the others.
func (v *vacancy) fits(gap float64) bool {
	return v.world.Outside(v.piece) <= flush && (gap == 0 || !slices.ContainsFunc(v.items, func(it *measure.Item) bool {
		return it.InTheWay() && it.Rect.Gap(v.piece.Rect) < gap
	})) && v.world.Footing(v.piece).Clear()
}

func (v *vacancy) cuts() int {
	if v.world.Outside(v.piece) > flush {
		return -1
	}
	for _, i := range standing(v.items) {
		it := v.items[i]
		if it.Rect.Gap(v.piece.Rect) < -deepCut && !it.Serves(v.piece) && !v.piece.Serves(it) && slices.Contains(v.world.Footing(v.piece).Cuts, it) {
			return i
		}
	}
	return -1
}

// blocks wants the piece squarely before a door or the front of something, as well as the survey's word for it.
func (v *vacancy) blocks() int {
	for i, it := range v.items {
		door := it.Fixed && it.Has(concept.Passage) && v.piece.Blocks(it) > deepCut && v.piece.Rect.Gap(it.Rect) < deepCut
		front := it.Concept.Use == concept.FromFront && !v.piece.Has(concept.Seat) && v.piece.Rect.Holds(it.Rect.Beyond(it.Front, measure.AccessDepth).Center)
		if (door || front) && v.fits(0.01) && slices.ContainsFunc(v.problems(), func(f measure.Fault) bool {
			return door && f.Other == it.ID || front && f.ID == it.ID && f.Kind == measure.NoAccess
		}) {
			return i
		}
	}
	return -1
}

// problems returns what the piece, as it is posed, adds to the problems of the room.
func (v *vacancy) problems() []measure.Fault {
	var under []*measure.Item
	if !v.piece.Grounded() { // it stood on a rug, and still counts as on the floor
		under = slices.DeleteFunc(slices.Clone(v.items), func(it *measure.Item) bool { return !it.Covers() })
	}
	v.world.Add(v.piece, under)
	defer v.world.Remove(v.piece)
	found := v.world.Survey(append(slices.Clip(v.items), v.piece)).Problems
	return slices.DeleteFunc(found, func(f measure.Fault) bool { return slices.Contains(v.known, f) })
}

// A contrast is a good and a wrong placement of one piece, each on a stage that shows what decides it.
type contrast struct {
	*vacancy
	kind, victim string
	// Twins are told in the same words, and the room of one is turned half round. So no text tells them apart.
	twins       bool
	good, wrong showing
}

// A showing is a trial as a question has it.
type showing struct {
	trial
	turned bool      // whether the room is, by half
	told   plan.Rect // the footprint in the room as it is shown
	stage  *stage
}

// show puts what is left of a room, and any more objects, on a stage.
func (v *vacancy) show(room *scene.Room, azimuth float64, turned bool, more ...scene.Object) *stage {
	objects := slices.Concat(v.rest, more)
	if turned {
		room, objects = quarterTurned(quarterTurned(room, objects))
	}
	return newStage(room, azimuth, objects...)
}

func findContrast(s *scene.Scene, kind string, twin bool, random *rand.Rand) (contrast, bool) {
	if s.Room == nil {
		return contrast{}, false
	}
	_, items, _ := measure.Load(s)
	// Ordering by name keeps the things of which there are several from being asked about most.
	turn := map[string]float64{}
	for _, o := range s.Objects {
		turn[o.Name] = random.Float64()
	}
	order := questions.Shuffled(random, standing(items))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(turn[s.Objects[a].Name], turn[s.Objects[b].Name]) })
	for _, index := range order {
		v, ok := vacate(s, index)
		if !ok {
			continue
		}
		wrong, victim, ok := v.spoil(kind, twin, random)
		if !ok {
			continue
		}
		c := contrast{vacancy: v, kind: kind, twins: twin, good: showing{trial: v.home, told: v.home.rect}, wrong: showing{trial: wrong, told: wrong.rect}}
		if victim >= 0 {
			c.victim = v.rest[victim].ID
		}
		if twin {
			pair := questions.Shuffled(random, []*showing{&c.good, &c.wrong})
			pair[0].turned, pair[0].told = true, pair[1].told
		}
		for _, azimuth := range questions.Shuffled(random, []float64{-35 * degree, -15 * degree, 15 * degree, 35 * degree}) {
			c.good.stage = v.show(s.Room, azimuth, c.good.turned)
			if c.wrong.stage = c.good.stage; twin {
				c.wrong.stage = v.show(s.Room, azimuth, c.wrong.turned)
			}
			if c.plain(s.Room, victim) {
				return c, true
			}
		}
	}
	return contrast{}, false
}

// plain reports whether both views show the good place, with the piece imagined there, and what
// the wrong one offends. A doorway is always drawn.
func (c contrast) plain(room *scene.Room, victim int) bool {
	if victim >= 0 && !c.items[victim].Fixed && !c.wrong.stage.shows(victim, 0.6, topDown, perspective) {
		return false
	}
	return c.show(room, c.good.stage.azimuth, c.good.turned, c.home.object).shows(len(c.rest), 0.5, topDown, perspective)
}
