package pattern

import "math"

var patterns = map[string]*Pattern{
	// For buildings and plants, which are seen from afar.
	"blocks": {Width: 3.2, Height: 3.2, side: 256, draw: courses(5, 10, 0.09, 0.93, 0.68, 0.14)},
	"tiles":  {Width: 2.4, Height: 2.4, side: 256, draw: roofTiles},
	"boards": {Width: 1.6, Height: 1.6, side: 256, draw: func(_, v float64) spot { return strips(v, 8) }},
	"planks": {Width: 2.2, Height: 2.2, side: 256, draw: func(u, _ float64) spot { return strips(u, 8) }},
	"ribs":   {Width: 2.4, Height: 2.4, side: 256, draw: func(u, _ float64) spot { return spot{shade: 0.91 + 0.09*math.Sin(2*math.Pi*8*u)} }},
	"straw":  {Width: 1.6, Height: 1.6, side: 256, draw: straw},
	"leaves": {Width: 1.8, Height: 1.8, relief: 0.03, side: 256, draw: leaves},

	"brick":    {Width: 1.35, Height: 1.35, relief: 0.004, side: 384, draw: weathered(courses(6, 18, 0.15, 0.8, 1, 0.26), 0.14)},
	"rubble":   {Width: 2, Height: 2, relief: 0.025, side: 384, draw: weathered(rubble, 0.2)},
	"glazed":   {Width: 1.2, Height: 1.2, relief: 0.0015, side: 384, draw: courses(6, 12, 0.05, 0.97, 0.7, 0.04)},
	"squares":  {Width: 1.6, Height: 1.6, relief: 0.001, side: 256, draw: squares},
	"chequers": {Width: 1.6, Height: 1.6, relief: 0.001, side: 256, draw: chequers},
	"parquet":  {Width: 2.24, Height: 2.24, relief: 0.001, side: 384, draw: floorboards},
	"panels":   {Width: 2.24, Height: 2.24, relief: 0.004, side: 384, draw: func(u, v float64) spot { return floorboards(v, u) }},
	"concrete": {Width: 2.4, Height: 2.4, relief: 0.002, side: 384, draw: concrete},
	"plaster":  {Width: 1, Height: 1, relief: 0.0007, side: 192, draw: mottled(0.985, 0.02, 5)},
	"stripes":  {Width: 0.2, Height: 0.2, side: 32, draw: func(u, _ float64) spot { return spot{shade: 1 - 0.16*math.Round(u)} }},
	"earth":    {Width: 3, Height: 3, relief: 0.01, side: 256, draw: mottled(0.85, 0.35, 6)},

	"wood":    {Width: 0.9, Height: 0.22, Along: true, relief: 0.0001, side: 192, draw: wood},
	"fabric":  {Width: 0.3, Height: 0.3, relief: 0.0008, side: 192, draw: weave},
	"leather": {Width: 0.4, Height: 0.4, relief: 0.0007, side: 256, draw: leather},
	"brushed": {Width: 0.5, Height: 0.25, Along: true, relief: 0.00003, side: 192, draw: brushed},
	"rust":    {Width: 0.7, Height: 0.7, relief: 0.002, side: 256, draw: mottled(0.75, 0.8, 5)},
	"stone":   {Width: 0.7, Height: 0.7, relief: 0.003, side: 256, draw: mottled(0.87, 0.32, 7)},
	"marble":  {Width: 1.1, Height: 1.1, side: 384, draw: marble},
	"wicker":  {Width: 0.24, Height: 0.24, relief: 0.004, side: 192, draw: wicker},
	"foliage": {Width: 0.35, Height: 0.35, relief: 0.002, side: 192, draw: mottled(0.88, 0.3, 5)},
}

// noise is a number from 0 to 1 that depends only on a cell of a grid.
func noise(column, row int) float64 {
	h := uint32(column)*0x9e3779b1 + uint32(row)*0x85ebca6b + 1
	h = (h ^ h>>15) * 0x2c1b3c6d
	return float64((h^h>>13)*0x297a2d39>>16) / (1 << 16)
}

// swell is smooth noise about zero, with so many bumps across and down the unit square. It repeats beyond it, where u and v are above −8.
func swell(u, v float64, across, down int) float64 {
	x, y := (u+8)*float64(across), (v+8)*float64(down)
	i, j := int(x), int(y)
	x, y = x-float64(i), y-float64(j)
	x, y = x*x*(3-2*x), y*y*(3-2*y)
	left, right, top, bottom := i%across+across, (i+1)%across+across, j%down, (j+1)%down
	return (noise(left, top)*(1-x)+noise(right, top)*x)*(1-y) + (noise(left, bottom)*(1-x)+noise(right, bottom)*x)*y - 0.5
}

// cloud adds ever finer swells.
func cloud(u, v float64, bumps, octaves int) (sum float64) {
	for i, weight := 0, 0.6; i < octaves; i, weight = i+1, weight*0.7 {
		sum += weight * swell(u, v, bumps<<i, bumps<<i)
	}
	return sum
}

func mottled(shade, contrast float64, bumps int) drawing {
	return func(u, v float64) spot {
		c := cloud(u, v, bumps, 5)
		return spot{shade: shade + contrast*c, height: c, gloss: max(0, 0.1+0.3*c)}
	}
}

func weathered(draw drawing, amount float64) drawing {
	return func(u, v float64) spot {
		s, c := draw(u, v), cloud(u, v, 24, 3)
		s.shade, s.height = s.shade+amount*c, s.height+0.6*c
		return s
	}
}

// bond returns the tone of the block that a point is in, and where in it the point is. Every other row is shifted by half a block.
func bond(u, v float64, columns, rows int) (tone, across, down float64) {
	row, down := math.Modf(v * float64(rows))
	column, across := math.Modf(u*float64(columns) + row/2)
	return noise(int(column)%columns, int(row)), across, down
}

// courses is masonry, whose joints take a share of a row's height.
func courses(columns, rows int, joint, block, mortar, variety float64) drawing {
	return func(u, v float64) spot {
		tone, across, down := bond(u, v, columns, rows)
		if down < joint || across < joint*float64(columns)/float64(rows) {
			return spot{shade: mortar, joint: true}
		}
		return spot{shade: block + variety*(tone-0.5), height: 1}
	}
}

func roofTiles(u, v float64) spot {
	tone, across, down := bond(u, v, 8, 8)
	if across < 0.06 {
		return spot{shade: 0.74}
	}
	return spot{shade: 0.66 + 0.24*min(1, 4*down) + 0.1*tone}
}

func squares(u, v float64) spot {
	column, across := math.Modf(4 * u)
	row, down := math.Modf(4 * v)
	if min(across, down) < 0.016 {
		return spot{shade: 0.62, joint: true}
	}
	return spot{shade: 0.93 + 0.05*noise(int(column), int(row)) + 0.05*cloud(u, v, 8, 3), height: 1, gloss: 0.3}
}

func chequers(u, v float64) spot {
	s := squares(u, v)
	if (int(4*u)+int(4*v))%2 == 0 {
		s.shade *= 0.2
	}
	return s
}

// strips is boards side by side, each with a shadow along one edge.
func strips(at, count float64) spot {
	strip, across := math.Modf(at * count)
	return spot{shade: 0.68 + 0.26*min(1, 6*across) + 0.06*noise(int(strip), 0)}
}

// floorboards run along u, and end at staggered places.
func floorboards(u, v float64) spot {
	const rows = 16
	row, down := math.Modf(v * rows)
	_, along := math.Modf(u + noise(int(row), 7))
	if down < 0.04 || along < 0.003 {
		return spot{shade: 0.5}
	}
	figure := swell(along, v, 3, 90) + 0.6*swell(along, v, 9, 190)
	return spot{shade: 0.8 + 0.15*noise(int(row), 3) + 0.13*figure, height: 1, gloss: 0.15 + 0.15*figure}
}

// wood has its rings run along u, bent by a slow swell, and short pores between them.
func wood(u, v float64) spot {
	bent := v + 0.16*swell(u, v, 2, 3) + 0.03*swell(u, v, 5, 7)
	_, ring := math.Modf(11*(bent+1) + swell(0, bent, 1, 9))
	late, pores := ring*ring*min(1, 8*(1-ring)), swell(u, bent, 14, 90)
	return spot{shade: 0.96 - 0.12*late + 0.09*swell(u, bent, 1, 5) + 0.07*pores, height: pores - late, gloss: 0.15 + 0.15*pores}
}

// weave has threads that are a little thicker and thinner, which is what shows of cloth across a room.
func weave(u, v float64) spot {
	threads := swell(u, v, 12, 96) + swell(u, v, 96, 12)
	return spot{shade: 0.92 + 0.09*threads + 0.04*swell(u, v, 6, 6), height: threads}
}

func leather(u, v float64) spot {
	near, next, _ := cells(u, v, 56, 56)
	wear := cloud(u, v, 4, 4)
	return spot{shade: 0.88 + 0.22*wear + 0.06*(next-near), height: min(1, 2*(next-near)) + 4*wear, gloss: 0.25 + 0.4*wear}
}

func brushed(u, v float64) spot {
	lines := swell(u, v, 2, 90)
	return spot{shade: 0.98 + 0.03*lines, height: lines, gloss: 0.12 + 0.2*lines + 0.12*swell(u, v, 3, 3)}
}

func marble(u, v float64) spot {
	vein := func(at float64) float64 { return math.Pow(1-math.Abs(math.Sin(math.Pi*at)), 7) }
	c := cloud(u, v, 3, 5)
	return spot{shade: 0.98 + 0.07*c - 0.36*vein(2*u+v+1.5*c) - 0.18*vein(2*u-3*v+3*c)}
}

func wicker(u, v float64) spot {
	row, down := math.Modf(20 * v)
	rise := math.Sin(math.Pi*down) * (0.6 + 0.4*math.Cos(2*math.Pi*(4*u+row/2)))
	return spot{shade: 0.5 + 0.5*math.Sqrt(rise) - 0.08*noise(int(row), 1), height: rise}
}

// concrete is cast in panels, each with the holes of its ties.
func concrete(u, v float64) spot {
	column, across := math.Modf(2 * u)
	row, down := math.Modf(2 * v)
	c := cloud(u, v, 4, 6)
	if min(across, down) < 0.006 || math.Hypot(math.Abs(across-0.5)-0.32, math.Abs(down-0.5)-0.32) < 0.015 {
		return spot{shade: 0.62, height: -1}
	}
	return spot{shade: 0.86 + 0.05*noise(int(column), int(row)) + 0.22*c, height: c}
}

func straw(u, v float64) spot {
	stalk := int(u * 96)
	return spot{shade: 0.78 + 0.22*noise(stalk, int(4*v+noise(stalk, 9))%4)}
}

func rubble(u, v float64) spot {
	near, next, tone := cells(u, v, 6, 9)
	return spot{shade: min(0.6+3*(next-near), 0.74+0.24*tone), height: math.Sqrt(min(1, 3*(next-near))), joint: next-near < 0.05}
}

func leaves(u, v float64) spot {
	near, _, tone := cells(u, v, 18, 20)
	return spot{shade: 0.8 + 0.24*tone - 0.3*near*near, height: -near * near}
}

// cells scatters a point in each cell of a grid. It returns the distances, in cells, to the nearest two, and the tone of the nearest.
func cells(u, v float64, columns, rows int) (near, next, tone float64) {
	x, y := u*float64(columns), v*float64(rows)
	near, next = math.Inf(1), math.Inf(1)
	for i := range 9 {
		column, row := int(x)+i%3-1, int(y)+i/3-1
		c, r := (column+columns)%columns, (row+rows)%rows
		dx, dy := float64(column)+noise(c, r)-x, float64(row)+noise(c+columns, r)-y
		if d := dx*dx + dy*dy; d < near {
			near, next, tone = d, near, noise(c, r+rows)
		} else {
			next = min(next, d)
		}
	}
	return math.Sqrt(near), math.Sqrt(next), tone
}
