package building

import "math"

// A glazing is a kind of window, and how those are spaced.
type glazing struct {
	w, h, sill float64 // a sill below zero is measured down from the top of the storey, to the window's head
	bay        float64 // the usual distance between two
	bars       [2]int  // upright and level
	tint       string
}

var glazings = map[string]glazing{
	"sash":    {100, 130, 85, 250, [2]int{1, 1}, "#4a6a84"},
	"small":   {76, 84, 95, 240, [2]int{1, 1}, "#45607a"},
	"tall":    {110, 190, 65, 270, [2]int{1, 2}, "#4a6a84"},
	"wide":    {190, 150, 75, 310, [2]int{1, 0}, "#567c98"},
	"picture": {220, 205, 30, 330, [2]int{1, 0}, "#5f8aa6"},
	"works":   {220, 130, -70, 400, [2]int{3, 1}, "#6c8ca0"},
	"ribbon":  {200, 170, 90, 200, [2]int{}, "#4f7c9c"},
	"curtain": {200, 1000, 30, 200, [2]int{}, "#6fa3c6"},
	"none":    {bay: 300, tint: "#4a6a84"},
}

const (
	// mostWindows is how many are drawn one by one. More are the gaps of a grid, whose cost grows only with its sides.
	mostWindows = 64
	mostBays    = 41
)

// bays returns how many windows a wall has room for, and their distance apart. With odd, one is in the middle.
func (p *plan) bays(length float64, odd bool) (n, step float64) {
	n = min(max(1, math.Floor(length/p.glazing.bay)), mostBays)
	if odd && int(n)%2 == 0 {
		if n++; length/n < p.glazing.w+0.45*(p.glazing.bay-p.glazing.w) {
			n -= 2
		}
	}
	return n, length / n
}

// opening returns the heights of a window's sill above its floor, and of the window.
func (p *plan) opening() (sill, height float64) {
	const lintel = 30
	g := p.glazing
	if g.sill < 0 {
		return max(p.storey+g.sill-g.h, lintel), min(g.h, p.storey+g.sill-lintel)
	}
	sill = min(g.sill, p.storey/2.2)
	return sill, min(g.h, p.storey-sill-lintel)
}

// faces draws on each wall in turn, the front first, in a frame where X runs along it and −Y out of it.
func (p *plan) faces(draw func(length float64, front bool)) {
	for i, side := range [4][2]float64{{p.w, p.d}, {p.d, p.w}, {p.w, p.d}, {p.d, p.w}} {
		p.group(func() { draw(side[0], i == 0) }, "at 0 %v 0 turn z %v", -side[1]/2, 90*i)
	}
}

// gridded reports whether the walls are a grid of piers and bands.
func (p *plan) gridded() bool {
	wide, _ := p.bays(p.w, true)
	deep, _ := p.bays(p.d, false)
	return p.glazing.w > 0 && (p.glazing.w == p.glazing.bay || 2*(wide+deep)*float64(p.storeys) > mostWindows)
}

func (p *plan) walls() {
	p.put("box %v %v %v on 0 0 0 base", p.w+8, p.d+8, max(p.floor, 12))
	if p.gridded() {
		p.grid()
		return
	}
	p.put("box %v %v %v on 0 0 2 body", p.w, p.d, p.eave-2)
	if p.glazing.w == 0 {
		return
	}
	p.faces(func(length float64, front bool) {
		n, step := p.bays(length, front)
		if length < p.glazing.w+40 {
			return
		}
		first := -(n - 1) * step / 2
		if p.storeys > 1 {
			p.window("at %v 0 %v repeat %v %v 0 0 repeat %v 0 0 %v", first, p.floor+p.storey, n, step, p.storeys-1, p.storey)
		}
		if !front {
			p.window("at %v 0 %v repeat %v %v 0 0", first, p.floor, n, step)
		} else if beside := math.Ceil((-first - p.door.width(p)/2 - p.glazing.w/2 - 10) / step); beside > 0 {
			p.window("at %v 0 %v repeat %v %v 0 0 mirror x", first, p.floor, beside, step)
		}
	})
	if _, h := p.opening(); p.cover.fronted && p.rise > h+130 {
		sill, _ := p.opening()
		p.window("at 0 %v %v mirror y", -p.d/2, p.eave+25-sill)
	}
}

// window draws one in the wall at Y = 0, for a floor at Z = 0, and places it by some modifiers.
func (p *plan) window(modifiers string, args ...any) {
	g := p.glazing
	sill, h := p.opening()
	p.group(func() {
		if p.has("shutters") {
			p.put("box %v 13 %v on 0 0 %v accent", min(1.85*g.w, g.bay*0.7), h-4, sill+2)
		}
		p.put("box %v 16 %v on 0 0 %v trim; box %v 18 %v on 0 0 %v window", g.w, h, sill, g.w-16, h-16, sill+8)
		p.put("box %v 28 7 on 0 0 %v trim", g.w+14, sill-6)
		if n := float64(g.bars[0]); n > 0 {
			p.put("box 5 20 %v on %v 0 %v repeat %v %v 0 0 trim", h-4, g.w/(n+1)-g.w/2, sill+2, n, g.w/(n+1))
		}
		if n := float64(g.bars[1]); n > 0 {
			p.put("box %v 19 4 at 0 0 %v repeat %v 0 0 %v trim", g.w-4, sill+h/(n+1), n, h/(n+1))
		}
	}, modifiers, args...)
}

// grid draws a core of glass, with bands round it and piers through it. Their frames are set further back.
func (p *plan) grid() {
	g := p.glazing
	sill, h := p.opening()
	band := func(inset, height, z float64, count int, paint string) {
		if count > 0 {
			p.put("box %v %v %v on 0 0 %v repeat %v 0 0 %v %v", p.w-2*inset, p.d-2*inset, height, z, count, p.storey, paint)
		}
	}
	head, between, punched := p.floor+sill+h, p.storey-h, g.w < g.bay
	band(14, p.eave-6, 3, 1, "window")
	band(0, p.floor+sill-2, 2, 1, "body")
	band(0, between, head, p.storeys-1, "body")
	band(0, p.storey-sill-h, p.eave-p.storey+sill+h, 1, "body")
	if punched && p.storeys <= mostWindows/2 {
		band(8, between+14, head-7, p.storeys-1, "trim")
		band(-5, 7, p.floor+sill-5, p.storeys, "trim")
	}
	for i, side := range [2][2]float64{{p.w, p.d}, {p.d, p.w}} {
		n, step := p.bays(side[0], i == 0)
		pier, through, tall := max(step-g.w, 10), side[1], p.eave-8
		row := func(width, depth, first, count float64, paint string) {
			if count > 0 {
				p.put("box %v %v %v on %v 0 4 repeat %v %v 0 0 turn z %v %v", width, depth, tall, first-side[0]/2, count, step, 90*i, paint)
			}
		}
		if !punched {
			row(10, through-8, step, n-1, "trim")
			continue
		}
		row(pier, through+2, step, n-1, "body")
		row(pier+14, through-18, step, n-1, "trim")
		row(6, through-18, step/2, n, "trim")
	}
	_, wide := p.bays(p.w, true)
	_, deep := p.bays(p.d, false)
	x, y := 30.0, 30.0
	if punched {
		x, y = max((wide-g.w)/2, x), max((deep-g.w)/2, y)
	}
	p.put("box %v %v %v on %v %v 4 mirror x y body", x, y, p.eave-8, (p.w-x)/2+1, (p.d-y)/2+1)
}
