package building

import "math"

// A feature is something that a building may have. One that finds no room on it draws nothing.
type feature struct {
	// reach is how far it stands out in front, and stack how far above the roof.
	reach, stack float64
	draw         func(*plan)
}

var features map[string]feature

func init() {
	features = map[string]feature{
		"chimney":    {stack: 45, draw: (*plan).chimney},
		"smokestack": {stack: 700, draw: (*plan).smokestack},
		"plant":      {stack: 170, draw: (*plan).plantRoom},
		"crown":      {stack: 1600, draw: (*plan).crown},
		"cupola":     {stack: 210, draw: (*plan).cupola},
		"porch":      {reach: 190, draw: func(p *plan) { p.porch(min(p.w-10, 330)) }},
		"veranda":    {reach: 210, draw: func(p *plan) { p.porch(p.w - 10) }},
		"portico":    {reach: 280, draw: (*plan).portico},
		"balconies":  {reach: 130, draw: (*plan).balconies},
		"gallery":    {reach: 130, draw: (*plan).gallery},
		"dormers":    {draw: (*plan).dormers},
		"corners":    {draw: (*plan).corners},
		"beams":      {draw: (*plan).beams},
		"logs":       {draw: (*plan).logs},
		"shutters":   {draw: func(*plan) {}}, // they are a part of each window
	}
}

// atop draws what stands on the roof, from the eaves up, given the height that a feature reaches.
func (p *plan) atop(feature string, x, y float64, draw func(height float64)) {
	p.group(func() { draw(p.rise + features[feature].stack) }, "at %v %v %v", x, y, p.eave)
}

func (p *plan) chimney() {
	x, y := p.hand*p.w*0.3, p.d*0.1
	if p.cover.fronted {
		x, y = p.hand*p.w*0.16, p.d*0.25
	}
	p.atop("chimney", x, y, func(h float64) {
		p.put("box 62 62 %v on 0 0 0 #96594a matte; box 76 76 10 on 0 0 %v base; cyl 26 22 sides 6 on 0 0 %v #c07a50 matte", h-24, h-30, h-22)
	})
}

func (p *plan) smokestack() {
	girth := min(190, p.w/5, p.d/5)
	p.atop("smokestack", p.hand*p.w*0.34, p.d*0.3, func(h float64) {
		p.put("cone %v %v %v sides 12 on 0 0 0 #96594a matte; cyl %v 40 sides 12 on 0 0 %v #4a4644 matte", girth, girth*0.66, h-10, girth*0.8, h-40)
	})
}

// plantRoom is the housing of a lift, and coolers.
func (p *plan) plantRoom() {
	p.atop("plant", p.hand*p.w*0.2, p.d*0.1, func(h float64) {
		p.put("box %v %v %v on 0 0 0 steel", min(420, p.w/4), min(340, p.d/4), h)
		p.put("box %v %v %v on %v 0 0 repeat 2 0 %v 0 steel", min(150, p.w/8), min(110, p.d/8), h/2, -p.hand*p.w*0.4, -p.d/5)
	})
}

// crown is two setbacks and a mast.
func (p *plan) crown() {
	p.atop("crown", 0, 0, func(h float64) {
		for i, size := range [2]float64{0.72, 0.42} {
			z := float64(i) * h / 4
			p.put("box %v %v %v on 0 0 %v window; box %v %v 50 on 0 0 %v body", p.w*size, p.d*size, h/4-10, z, p.w*size+30, p.d*size+30, z+h/4-50)
		}
		p.put("cone 70 14 %v sides 6 on 0 0 %v steel", h/2, h/2)
	})
}

func (p *plan) cupola() {
	side := min(120, p.w/5, p.d/5)
	p.atop("cupola", 0, 0, func(h float64) {
		p.put("box %v %v %v on 0 0 0 trim; box %v %v 56 on 0 0 %v around 2 90 #3a3c40", side, side, h-90, side*0.6, side+2, h-162)
		p.put("box %v %v 90 taper .02 on 0 0 %v roof", side*1.4, side*1.4, h-90)
	})
}

// porch is a deck and a lean-to roof on posts, with a rail on each side of the way in.
func (p *plan) porch(w float64) {
	top, deep := p.floor+p.storey-8, p.reach-22
	if p.storeys == 1 && p.cover.sloped {
		top = p.eave + 14
	}
	gap := min(p.door.width(p)/2+25, w/2-20)
	posts := min(max(1, math.Round((w/2-gap)/220)), 8)
	p.group(func() {
		p.put("box %v %v %v on 0 %v 0 base", w, deep, p.floor+2, -deep/2)
		p.put("slab x %v, 0 0, %v -36, %v -46, 0 -10 at 0 0 %v roof; box %v 14 16 on 0 %v %v trim", w+8, -p.reach, -p.reach, top, w, 12-deep, top-56)
		p.put("box 13 13 %v on %v %v 1 repeat %v %v 0 0 mirror x trim", top-52, gap, 12-deep, posts+1, (w/2-8-gap)/posts)
		p.rail(w/2-gap, "at %v %v %v mirror x", (w/2+gap)/2, 12-deep, p.floor)
	}, "at 0 %v 0", -p.d/2)
}

// rail draws a balustrade along X, and places it by some modifiers.
func (p *plan) rail(length float64, modifiers string, args ...any) {
	n := min(max(1, math.Round(length/26)), 18)
	p.group(func() {
		p.put("box %v 7 7 on 0 0 12 repeat 2 0 0 72 trim", length)
		p.put("box 4 4 70 on %v 0 16 repeat %v %v 0 0 trim", length/n/2-length/2, n, length/n)
	}, modifiers, args...)
}

// portico is columns under a pediment, up to two storeys high.
func (p *plan) portico() {
	_, step := p.bays(p.w, true)
	w, top, deep := min(3*step+70, p.w*0.9), p.floor+float64(min(p.storeys, 2))*p.storey, p.reach*0.86
	p.group(func() {
		p.put("box %v %v %v on 0 %v 0 base", w, deep, p.floor+2, -deep/2)
		p.put("{ cone 50 40 %v sides 10 on 0 0 1; box 62 62 16 on 0 0 %v repeat 2 0 0 %v } at %v %v 0 repeat 4 %v 0 0 trim", top-40, p.floor, top-p.floor-62, 35-w/2, 36-deep, (w-70)/3)
		peak := min(w/5, p.rise+p.eave-top-12)
		p.put("slab y %v, %v -48, %v -48, %v 0, 0 %v, %v 0 at 0 %v %v trim", deep+60, -w/2, w/2, w/2, peak, -w/2, 30-deep/2, top)
		p.put("slab y %v, 0 %v, %v -4, %v 6, 0 %v at 0 %v %v mirror x roof", deep+220, peak+1, w/2+10, w/2+10, peak+11, 90-deep/2, top)
	}, "at 0 %v 0", -p.d/2)
}

// balconies are at every other window of the upper storeys, or run the whole width where that would be too many.
func (p *plan) balconies() {
	const most = 30
	bays, step := p.bays(p.w, true)
	n, w := math.Ceil(bays/2), step-20
	if n*float64(p.storeys-1) > most {
		n, w = 1, p.w*0.6
	}
	if p.storeys > 1 {
		p.group(func() {
			p.put("box %v %v 14 on 0 0 -10 trim; box %v %v 88 wall 6 on 0 0 2 accent", w, p.reach+10, w-6, p.reach+4)
		}, "at %v %v %v repeat %v %v 0 0 repeat %v 0 0 %v", -(n-1)*step, 5-(p.d+p.reach)/2, p.floor+p.storey, n, 2*step, p.storeys-1, p.storey)
	}
}

// gallery is a railed walk along the front of the first few upper storeys.
func (p *plan) gallery() {
	upper, edge := min(p.storeys-1, 3), 8-p.d/2-p.reach
	if upper == 0 {
		p.porch(p.w - 10)
		return
	}
	p.put("box %v %v 14 on 0 %v %v repeat %v 0 0 %v trim", p.w, p.reach, -(p.d+p.reach)/2, p.floor+p.storey-14, upper, p.storey)
	p.rail(p.w/2, "at %v %v %v mirror x repeat %v 0 0 %v", p.w/4, edge, p.floor+p.storey, upper, p.storey)
	spans := 2*min(math.Floor(p.w/760), 6) + 1
	p.put("box 14 14 %v on %v %v 0 repeat %v %v 0 0 trim", p.floor+float64(upper)*p.storey+95, 8-p.w/2, edge, spans+1, (p.w-16)/spans)
}

func (p *plan) dormers() {
	const width, wall, peak = 130, 125, 56
	room := p.w - 200
	if !p.cover.sloped || p.rise < 240 {
		return
	} else if p.roof == "hip" {
		room = p.w - p.d*0.7
	}
	n, foot := min(math.Floor(room/280), 6), p.eave+p.rise*0.16
	if n < 1 {
		return
	}
	p.group(func() {
		p.put("box %v %v %v on 0 0 0 body; box 92 16 84 on 0 %v 36 trim; box 34 18 68 on 20 %v 44 mirror x window", width, p.d*0.36, wall, -p.d*0.18, -p.d*0.18)
		p.fronted(block{w: width, d: p.d * 0.36, eave: wall, rise: peak, overhang: 14}, peaked)
	}, "at %v %v %v repeat %v %v 0 0", room/n/2-room/2, -p.d*0.25, foot, n, room/n)
}

// corners are boards or quoins up each edge.
func (p *plan) corners() {
	p.put("box 20 20 %v on %v %v 3 mirror x y trim", p.eave-8, p.w/2-7, p.d/2-7)
}

// beams are the frame of a half-timbered house: posts between the windows, rails, and braces under the upper sills.
func (p *plan) beams() {
	if p.gridded() {
		return
	}
	sill, _ := p.opening()
	p.corners()
	p.put("box %v %v 18 on 0 0 %v repeat %v 0 0 %v trim", p.w+8, p.d+8, p.floor-6, p.storeys+1, p.storey-4/float64(p.storeys))
	p.put("box %v %v 12 on 0 0 %v repeat %v 0 0 %v trim", p.w+5, p.d+5, p.floor+sill-14, p.storeys, p.storey)
	p.faces(func(length float64, front bool) {
		n, step := p.bays(length, front)
		if n > 1 {
			p.put("box 16 7 %v on %v 0 4 repeat %v %v 0 0 trim", p.eave-10, step-length/2, n-1, step)
		}
		lean := max(20, (step-p.glazing.w)/2-8)
		p.put("slab y 6, 0 0, 16 0, %v %v, %v %v at %v 0 %v repeat %v 0 0 %v mirror x trim", lean, p.storey-12, lean-16, p.storey-12, 4-length/2, p.floor, p.storeys, p.storey)
	})
}

// logs are the courses of a log wall, whose ends cross at the corners.
func (p *plan) logs() {
	const girth, most = 28, 24
	n := math.Floor((p.eave - p.floor) / girth)
	if p.gridded() || n > most {
		return
	}
	step, ends := (p.eave-p.floor)/(n+0.5), 2*min(18, p.overhang)
	p.put("cyl 32 %v sides 6 turn y 90 at 0 %v %v repeat %v 0 0 %v mirror y body", p.w+ends, p.d/2-9, p.floor+step/2+3, n, step)
	p.put("cyl 32 %v sides 6 turn y 90 turn z 90 at %v 0 %v repeat %v 0 0 %v mirror x body", p.d+ends, p.w/2-9, p.floor+step, n, step)
}
