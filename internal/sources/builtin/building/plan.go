package building

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/golang/geo/r3"

	"setpiece/geom"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/pattern"
	"setpiece/internal/mesh/shape"
)

// A block is four walls, centred on the origin, and the roof on them.
type block struct {
	w, d       float64
	eave, rise float64 // the height of the walls, and of the roof above them
	overhang   float64
}

// A plan is a design with its measures worked out, and the text that is being written for it.
type plan struct {
	Design
	block
	style   style
	cover   roof
	glazing glazing
	door    door
	// floor is the height of the ground floor, and reach how far steps, porches and eaves stand out in front.
	floor, storey, reach float64
	stack                float64 // how far chimneys stand above the roof
	hand                 float64 // 1 or −1, for what is on one side only

	text strings.Builder
}

// usual returns the plan with storeys and a roof of their usual heights.
func (d Design) usual() *plan {
	const steepest = 520 // a wider roof gets a lower pitch, and no more rise
	k, s := table().Buildings[d.kind], table().Styles[d.style]
	p := &plan{Design: d, style: s, cover: roofs[d.roof], glazing: glazings[cmp.Or(k.Windows, s.Windows)], door: doors[k.Door], storey: k.Storey, hand: float64(1 - d.variant%2*2)}
	p.floor, p.overhang = p.door.threshold, min(p.cover.overhang, min(d.width, d.depth)/14)
	p.reach = max(p.overhang, p.door.reach)
	for _, name := range d.features {
		p.reach, p.stack = max(p.reach, features[name].reach), max(p.stack, features[name].stack)
	}
	p.reach = min(p.reach, d.depth/4)
	p.w, p.d = d.width-2*p.overhang, d.depth-p.overhang-p.reach
	p.rise = p.cover.parapet + min(steepest, p.cover.run(p.w, p.d)*math.Tan(s.Pitch*math.Pi/180))
	return p
}

func (d Design) usualHeight() float64 {
	p := d.usual()
	return min(longest, math.Round(p.floor+float64(d.storeys)*p.storey+p.rise+p.stack))
}

// plan shares out the height. The storeys take up a difference from the usual as far as they may, and then the roof does.
func (d Design) plan() *plan {
	const lower, higher, flatter, steeper = 0.9, 1.15, 0.4, 1.3
	p, n := d.usual(), float64(d.storeys)
	room := d.height - p.floor - p.stack
	storey := min(max((room-p.rise)/n, lower*p.storey, lowestStorey), higher*p.storey)
	p.rise = min(max(room-n*storey, flatter*p.rise), steeper*p.rise)
	p.storey, p.eave = (room-p.rise)/n, p.floor+room-p.rise
	return p
}

// put writes a statement. Its numbers are given as %v, and rounded to a millimetre.
func (p *plan) put(format string, args ...any) {
	for i, arg := range args {
		if v, ok := arg.(float64); ok {
			args[i] = math.Round(10*v) / 10
		}
	}
	fmt.Fprintf(&p.text, format+"\n", args...)
}

// group writes what body does as a block, with modifiers.
func (p *plan) group(body func(), modifiers string, args ...any) {
	p.put("{")
	body()
	p.put("} "+modifiers, args...)
}

// Text returns the building in the language of package shape.
func (d Design) Text() string {
	p, random := d.plan(), rand.New(rand.NewPCG(uint64(d.variant), 0))
	pick := func(colours []string) string { return colours[random.IntN(len(colours))] }
	p.put("paint roof %v matte; paint trim %v; paint accent %v", pick(p.style.Roof), pick(p.style.Trim), pick(p.style.Accents))
	p.put("paint window %v gloss; paint base #8f8b84 matte; paint steel #b4b8bc; paint body %v matte", p.glazing.tint, pick(p.style.Walls))
	p.walls()
	p.group(func() { p.put("part roof"); p.cover.draw(p, p.block) }, "")
	p.group(func() { p.put("part door"); p.door.draw(p) }, "at 0 %v 0", -p.d/2)
	for _, name := range d.features {
		p.group(func() { features[name].draw(p) }, "")
	}
	return p.text.String()
}

// Mesh returns the building in metres. Its box has the design's size.
func (d Design) Mesh() (*geom.Mesh, error) {
	mesh, err := shape.Build(d.Text(), nil)
	if err != nil {
		return nil, fmt.Errorf("building %q: %w", d.Name(), err)
	}
	s := table().Styles[d.style]
	mesh = meshops.Fit(mesh, r3.Vector{X: d.width, Y: d.depth, Z: d.height}.Mul(0.01)) // by the thickness of a ridge tile
	return pattern.Apply(mesh, map[string]string{"body": s.Cladding, "roof": s.Roofing}), nil
}
