package building

import "math"

// A door is the way in. It is drawn on the front wall, which is then at Y = 0.
type door struct {
	threshold, reach float64
	// width is how much of the wall it takes, about the middle.
	width func(*plan) float64
	draw  func(*plan)
}

func fixed(width float64) func(*plan) float64 {
	return func(p *plan) float64 { return min(width, p.w-30) }
}

func share(of float64) func(*plan) float64 { return func(p *plan) float64 { return of * p.w } }

var doors map[string]door

func init() {
	doors = map[string]door{
		"single":  {30, 75, fixed(116), func(p *plan) { p.leaf("") }},
		"plain":   {8, 0, fixed(100), func(p *plan) { p.leaf("") }},
		"double":  {20, 130, fixed(250), (*plan).entrance},
		"row":     {12, 0, share(1), (*plan).doorRow},
		"shop":    {10, 120, share(1), (*plan).shopFront},
		"garage":  {0, 0, share(1), func(p *plan) { p.rollers(min(250, p.w-40), min(212, p.storey-25), 300, "trim") }},
		"loading": {0, 0, share(0.7), func(p *plan) { p.rollers(min(360, p.w/2), min(380, p.storey-40), 560, "accent") }},
		"hangar":  {0, 0, share(1), func(p *plan) { p.rollers(p.w*0.86, p.storey-50, p.w, "steel") }},
		"barn":    {0, 0, fixed(380), (*plan).barnDoors},
	}
}

// headroom returns the height of a door, which is its real one wherever the storey allows.
func (p *plan) headroom(usual float64) float64 { return min(usual, p.storey-14) }

// steps lead up to the floor, and are as deep as the building's box.
func (p *plan) steps(width float64) {
	if p.door.reach > 0 {
		p.put("box %v %v %v on 0 %v 0 base", width, p.reach*0.62, p.floor-1, -p.reach*0.31)
		p.put("box %v %v %v on 0 %v 0 base", width+2, p.reach, p.floor/2, -p.reach/2)
	}
}

// leaf draws a door of a house, and places it by some modifiers.
func (p *plan) leaf(modifiers string, args ...any) {
	w, h := min(92, p.w-50), p.headroom(205)
	p.group(func() {
		p.put("box %v 34 %v on 0 5 %v trim; box %v 36 %v on 0 4 %v accent", w+20, h+10, p.floor, w, h, p.floor)
		p.put("box %v 4 %v on 0 -13 %v window; box 5 8 14 at %v -15 %v #d8b45e metal", w*0.5, h*0.24, p.floor+h*0.64, w*0.38, p.floor+h*0.48)
		p.steps(w + 60)
	}, modifiers, args...)
}

// entrance is a pair of glazed doors under a canopy.
func (p *plan) entrance() {
	w, h := p.door.width(p), p.headroom(250)
	p.put("box %v 44 %v on 0 8 %v trim; box %v 46 %v on 0 8 %v accent", w, h, p.floor, w-30, h-15, p.floor)
	p.put("box %v 48 %v on %v 8 %v mirror x window", w/2-38, h-55, w/4-8, p.floor+24)
	if !p.has("portico") && !p.has("porch") {
		p.put("box %v %v 14 on 0 %v %v accent", min(w+90, p.w), p.reach, -p.reach/2, p.floor+h)
	}
	p.steps(min(w+90, p.w))
}

// doorRow gives each room its own door and window, on every storey that has a gallery.
func (p *plan) doorRow() {
	n := min(max(1, math.Floor(p.w/380)), 14)
	step := p.w / n
	p.leaf("at %v 0 0 repeat %v %v 0 0", step*0.26-p.w/2, n, step)
	if p.glazing.w > 0 && !p.gridded() {
		p.window("at %v 0 %v repeat %v %v 0 0", step*0.7-p.w/2, p.floor, n, step)
	}
}

// shopFront has a striped awning, and a blank board over that.
func (p *plan) shopFront() {
	w, h := p.w-30, min(245, p.storey*0.74)
	p.put("box %v 40 %v on 0 8 0 accent; box %v 44 %v on 0 6 %v trim", w, p.floor+p.storey-12, w-40, p.storey-h-50, p.floor+h+26)
	p.put("box %v 44 %v on 0 8 %v trim; box %v 46 %v on 0 8 %v window", min(104, w/3), h-20, p.floor, min(80, w/4), h-55, p.floor+24)
	if room := w/2 - 90; room > 40 {
		n := min(math.Ceil(room/170), 20)
		p.put("box %v 44 %v on %v 8 %v repeat %v %v 0 0 mirror x window", room/n-10, h-65, 72+room/n/2, p.floor+50, n, room/n)
	}
	stripes := 2*min(math.Round(w/90), 20) + 1
	step, z := w/stripes, p.floor+h+22
	p.put("slab x %v, 0 0, %v -42, %v -60, %v -60, %v -45, 0 -4 at %v 0 %v repeat %v %v 0 0 accent #f6f1e4 matte",
		step, -p.reach, -p.reach, 2-p.reach, 2-p.reach, (step-w)/2, z, stripes, step)
}

// rollers draws as many sectional doors as there is room for.
func (p *plan) rollers(w, h, apart float64, paint string) {
	n := min(max(1, math.Floor(p.door.width(p)/apart)), 12)
	step := p.door.width(p) / n
	p.group(func() {
		p.put("box %v 34 %v on 0 10 0 #55585e; box %v 36 %v on 0 8 2 repeat 5 0 0 %v %v", w+18, h+10, w, h/5-3, h/5, paint)
	}, "at %v 0 0 repeat %v %v 0 0", -(n-1)*step/2, n, step)
}

// barnDoors are a pair with crossed braces.
func (p *plan) barnDoors() {
	w, h := p.door.width(p)/2, p.headroom(340)-10
	p.group(func() {
		p.put("box %v 14 %v on %v 0 0 trim; box %v 16 %v on %v 0 16 body", w-1, h, w/2, w-32, h-32, w/2)
		for i, foot := range [2]float64{12, w - 12} {
			p.put("slab y %v, %v 12, %v 12, %v %v, %v %v trim", 18+i, foot-9, foot+9, w-foot+9, h-12, w-foot-9, h-12)
		}
	}, "mirror x")
	p.put("box %v 22 10 on 0 0 %v #3a3c40", min(3.4*w, p.w-10), h)
}
