package furnish

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"

	"setpiece/internal/knowledge/concept"
	"setpiece/internal/knowledge/place"
	"setpiece/scenegraph"
)

// deal returns one of n choices, which a key names. Each run of n seeds is dealt all of them, so that
// the variants of a place differ in all that can.
func (d *design) deal(key string, n int) int {
	if d.dealt == nil {
		d.dealt = map[string]int{}
	}
	d.dealt[key]++
	salt := crc32.ChecksumIEEE(fmt.Append(nil, d.g.Room.Type, key, d.dealt[key]))
	return rand.New(rand.NewPCG(d.seed/uint64(n), uint64(salt))).Perm(n)[d.seed%uint64(n)]
}

// choose returns one of the words of a field, or nothing.
func (d *design) choose(field any) string {
	words := place.Words(field)
	switch len(words) {
	case 0:
		return ""
	case 1:
		return words[0]
	}
	return words[d.deal(strings.Join(words, " "), len(words))]
}

// planOf returns the plan that a seed takes, of those that a place's entries name. Seed 0 takes the first.
func planOf(p *place.Place, seed uint64) string {
	var plans []string
	for _, e := range p.Has {
		for _, name := range place.Words(e.Plan) {
			if !slices.Contains(plans, name) {
				plans = append(plans, name)
			}
		}
	}
	n := uint64(len(plans))
	if n == 0 {
		return ""
	}
	return plans[(seed+seed/n*(1-n%2))%n] // so that each comes mirrored too
}

// proportions are what the width and the depth of a place are stretched by, for one seed after another.
var proportions = [...][2]float64{{1, 1}, {1.12, 1}, {1, 1.12}, {1.06, 1.06}, {1.16, 1}}

// mirrored reports whether the plan has left and right exchanged.
func (d *design) mirrored() bool { return d.seed%2 == 1 }

var exchange = strings.NewReplacer("left", "right", "right", "left")

// vary returns the layout of a node, whose first thing is of a concept, as this seed has it.
func (d *design) vary(n *node, first *concept.Concept) place.Layout {
	l := n.Layout
	l.Walls = slices.Clone(l.Walls)
	if first == nil || n.parent != nil && !d.mirrored() {
		return l
	}
	open := l.Pattern == scenegraph.InRows && l.Faces == "" && l.Rows+l.Columns == 0 && n.parent == nil
	if open && first.Has(concept.SatRound) && !n.required && d.features == nil && d.seed%4 >= 2 {
		l.Faces = "right"
	}
	if !d.mirrored() {
		return l
	}
	backed := l.Pattern == scenegraph.AtWalls || l.Pattern == scenegraph.InARun || l.Pattern == scenegraph.InCorners ||
		l.Pattern == "" && first.Has(concept.Wall|concept.Corner|concept.Mounted|concept.Opening)
	if l.Walls == nil && backed && d.features == nil && n.parent == nil {
		l.Walls = scenegraph.Sides()
		d.rng.Shuffle(2, func(i, j int) { l.Walls[i], l.Walls[j] = l.Walls[j], l.Walls[i] })
	}
	for i, wall := range l.Walls {
		l.Walls[i] = scenegraph.Side(exchange.Replace(string(wall)))
	}
	l.Zone, l.Faces = scenegraph.Zone(exchange.Replace(string(l.Zone))), scenegraph.Side(exchange.Replace(string(l.Faces)))
	return l
}
