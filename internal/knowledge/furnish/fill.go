package furnish

import (
	"cmp"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/internal/base/list"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/scenegraph"
)

// PlaceOf returns the place that a room's type names, or nil if its contents are not known. One that
// is named by what it stocks borrows from its kind: a cheese shop is a shop that stocks cheese.
func PlaceOf(roomType string) *place.Place {
	if p := combined(roomType); p != nil {
		return p
	}
	p, rest := place.Find(roomType)
	if p == nil && len(rest) == 0 {
		return place.Anywhere()
	}
	if inside, more := place.Find(roomType + " interior"); p == nil && len(more) == 0 { // of a bus
		return inside
	}
	if p == nil || !p.Generic || len(rest) == 0 {
		return p
	}
	goods := concept.Of(strings.Join(rest, " "))
	if goods == nil || p.Stock == nil {
		return nil
	}
	stocked := *p
	stocked.Stock = []string{goods.Name}
	return &stocked
}

var joiners = regexp.MustCompile(`(?i)\s+(?:and|cum|in|on|at|by|beside|near|with)\s+|\s*[/&]\s*`)

// phrasesOf divides the type of a room or a site where its words name another: "kitchen and dining room".
func phrasesOf(text string) []string { return joiners.Split(text, -1) }

// combined returns one place that is both of two that a type names, or nil. The main things of each come first.
func combined(roomType string) *place.Place {
	const main, saving = 2, 0.8 // entries; and the share of their two widths that they take, in a room that is so much deeper
	phrases := phrasesOf(roomType)
	if whole, rest := place.Find(roomType); len(phrases) != 2 || whole == nil || len(rest) == 0 {
		return nil
	}
	words := concept.Words(phrases[1])
	second, _ := place.Find(phrases[1])
	first, _ := place.Find(phrases[0])
	if first == nil && len(words) > 1 { // living and dining room
		first, _ = place.Find(phrases[0] + " " + words[len(words)-1])
	}
	if first == nil || second == nil || first == second || first.Generic || second.Generic {
		return nil
	}
	own, at := list.Keep(second.Has, func(e place.Entry) bool {
		usual := e.Plan == nil || slices.Contains(place.Words(e.Plan), planOf(second, 0))
		return usual && !slices.ContainsFunc(first.Has, func(other place.Entry) bool { return slices.Equal(e.Names(), other.Names()) })
	}), min(main, len(first.Has))
	for i := range own {
		own[i].Plan = nil
	}
	for at < len(first.Has) && first.Has[at].Plan != nil { // they are choices for one main thing
		at++
	}
	both := *first
	both.Has = slices.Concat(first.Has[:at], own[:min(1, len(own))], first.Has[at:], own[min(1, len(own)):])
	width, _ := place.Range(first.Width)
	more, _ := place.Range(second.Width)
	depth, _ := place.Range(first.Depth)
	both.Width, both.Depth = []any{saving * (width + more), saving*(width+more) + 1}, []any{depth / saving, depth/saving + 0.5}
	return &both
}

// Fill returns a copy of g, which must have a room, with all that a place has. A nil place is an
// unknown one, which gets what its nearest kind has. All that is added is optional, but for the door
// and what a number of seats asks for.
func Fill(g *scenegraph.Graph, p *place.Place, seed uint64) (*scenegraph.Graph, diagnostic.List) {
	d, warnings := fill(g, p, seed, true)
	return d.graph(), warnings
}

// fill chooses what a room has. One that stands alone keeps its main thing at any cost, where a space must keep its ways clear.
func fill(g *scenegraph.Graph, p *place.Place, seed uint64, alone bool) (_ *design, warnings diagnostic.List) {
	if p == nil {
		p, _ = place.Find(g.Room.Type)
		p = cmp.Or(p, place.Anywhere())
		warnings = append(warnings, unknownPlace(g, g.Room.Type, p.Name))
	}
	d := newDesign(g.Clone(), p, seed)
	for _, e := range slices.Concat(p.Has, d.extras) {
		d.expand(e, scope{stock: p.Stock})
	}
	for _, e := range d.parts { // The user asked for these, so they come right after the main thing.
		nodes := slices.Clone(d.nodes)
		if s := d.expand(e, scope{stock: p.Stock}); s != nil {
			s.required, d.nodes = true, slices.Insert(nodes, min(1, len(nodes)), d.nodes[len(nodes):]...)
		}
	}
	if d.adopt(); alone {
		d.keepMain()
	}
	return d, warnings
}

// cramped is the share of its usual floor below which a place keeps to its first plan, which needs the least.
const cramped = 0.6

// A design is one furnishing of a place, while it is being chosen.
type design struct {
	g   *scenegraph.Graph
	rng *rand.Rand
	// seed chooses the plan, and dealt counts the choices that it has made, by their keys.
	seed  uint64
	plan  string
	dealt map[string]int

	styles        []string
	clutter       float64
	loose         *float64
	extras, parts []place.Entry // that the styles add
	palette       map[string]string
	describe      string
	// wide and deep are the room's sides as multiples of those that the place's counts are for.
	wide, deep float64
	area       float64 // of its floor

	looks []string
	lamps map[string]string // of the look

	// features has the id of each feature of a site outdoors, by what entries call it.
	features map[string]string
	// prefix starts each id that is made, and taken has those that other parts of the graph have.
	prefix string
	taken  map[string]bool

	// written has the id of each slot's object, once the graph is made.
	written map[*slot]string

	slots []*slot
	nodes []*node
}

func newDesign(g *scenegraph.Graph, p *place.Place, seed uint64) *design {
	d := &design{g: g, rng: rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(p.Name))))), seed: seed, plan: planOf(p, seed), clutter: 1, wide: 1, deep: 1}
	looks, form := p.Looks, place.ProportionsOf(g.Room.Style)
	for _, word := range g.Room.Style {
		if s, name := place.StyleOf(word); s != nil && !slices.Contains(d.styles, name) {
			d.styles, d.extras, d.loose = append(d.styles, name), append(d.extras, s.Has...), cmp.Or(s.Loose, d.loose)
			d.parts, d.clutter = append(d.parts, s.Needs...), d.clutter*cmp.Or(s.Clutter, 1)
			if s.Looks != nil {
				looks = s.Looks
			}
		}
	}
	room := g.Room
	width, depth, height := within(d.rng, p.Width), within(d.rng, p.Depth), tenths(form.Height*within(d.rng, p.Height))
	stretched := func(field any, length float64, axis int) float64 {
		if least, most := place.Range(field); least < most {
			length *= proportions[seed%uint64(len(proportions))][axis]
		}
		return tenths(length)
	}
	wide, deep := form.Sides(width, depth)
	room.LeastWidth, room.LeastDepth = cmp.Or(room.LeastWidth, stretched(p.Width, wide, 0)), cmp.Or(room.LeastDepth, stretched(p.Depth, deep, 1))
	if height > 0 && room.Height == 0 && !slices.ContainsFunc(g.Objects, func(o scenegraph.Object) bool { return max(o.Height, concept.For(o.Name).Size.Z) > height }) {
		room.Height = height
	}
	if width*depth > 0 {
		d.wide, d.deep = cmp.Or(room.Width, room.LeastWidth)/width, cmp.Or(room.Depth, room.LeastDepth)/depth
		if room.Area > 0 {
			more := math.Sqrt(room.Area / (d.wide * width * d.deep * depth))
			d.wide, d.deep = more*d.wide, more*d.deep
		}
		d.area = d.wide * width * d.deep * depth
	}
	if d.looks = looks; d.wide*d.deep < cramped {
		d.plan = planOf(p, 0)
	}
	if look := place.Looks()[d.choose(looks)]; look != nil {
		if g.Ground == "" { // a floor that the user gave keeps its colour
			room.FloorColor = cmp.Or(room.FloorColor, d.choose(look.Floors))
		}
		g.Ground = cmp.Or(g.Ground, scenegraph.Ground(d.choose(look.Grounds)))
		if walls := d.choose(look.Walls); room.WallColor+room.WallMaterial == "" {
			room.WallColor, room.WallMaterial = place.Facing(walls)
		}
		g.Light.Tone, d.lamps = cmp.Or(g.Light.Tone, look.Tone), look.Lamps
		if d.describe = look.Describe; len(look.Palettes) > 0 {
			d.palette = look.Palettes[d.deal("palette", len(look.Palettes))]
		}
	}
	return d
}

// roll returns a count within the range of a field, which is 1 if it has none.
func (d *design) roll(field any) int {
	least, most := place.Range(field)
	if most == 0 {
		return 1
	}
	return int(least) + d.rng.IntN(int(most-least)+1)
}

// paletteWords are the colours and materials that a palette gives, and that are otherwise left as they are.
var paletteWords = []string{"main", "accent", "neutral", "wood", "metal"}

func (d *design) paint(word string) string {
	if slices.Contains(paletteWords, word) {
		return d.palette[word]
	}
	return word
}

func tenths(x float64) float64 { return math.Round(10*x) / 10 }
