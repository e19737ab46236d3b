package film

// The filter is an edge-avoiding à-trous wavelet guided by variance (Dammertz et al. 2010, Schied
// et al. 2017). It smooths only the light: the surfaces' colours are divided out first and put
// back after, so textures stay sharp. The difference between the two halves of the render tells
// noise from detail, so what is already clean is left alone.
const (
	levels = 5 // each twice as wide as the last
	// Neighbours count for little once they differ by this many standard deviations of the noise,
	// or by these distances in normal and in albedo.
	lightTolerance  = 4.5
	normalTolerance = 0.3
	albedoTolerance = 0.25
	// albedoFloor keeps reflections on black things from being magnified by the division.
	albedoFloor = 0.04
)

// A sample is the light at a pixel with its opacity, their sum by weight, and that sum's variance.
type sample struct {
	light           [4]float32
	level, variance float32
}

type guide struct{ normal, albedo [3]float32 }

func levelOf(light [4]float32) float32 { return 0.3*light[0] + 0.5*light[1] + 0.2*light[2] + light[3] }

// denoise merges two halves into clean red, green, blue and opacity channels.
func denoise(a, b layers) [][]float32 {
	f := filter{a.width, a.height, make([]guide, a.width*a.height)}
	now, next := make([]sample, len(f.guides)), make([]sample, len(f.guides))
	colorA, albedoA, normalA := a.pass(colorPass, "RGBA"), a.pass(albedoPass, "RGB"), a.pass(normalPass, "XYZ")
	colorB, albedoB, normalB := b.pass(colorPass, "RGBA"), b.pass(albedoPass, "RGB"), b.pass(normalPass, "XYZ")
	for i := range next {
		g, s := &f.guides[i], &next[i]
		lightA, lightB := [4]float32{3: colorA[3][i]}, [4]float32{3: colorB[3][i]}
		for c := range 3 {
			ofA, ofB := max(0, albedoA[c][i])+albedoFloor, max(0, albedoB[c][i])+albedoFloor
			g.albedo[c], g.normal[c] = (ofA+ofB)/2, (normalA[c][i]+normalB[c][i])/2
			lightA[c], lightB[c] = colorA[c][i]/ofA, colorB[c][i]/ofB
			s.light[c] = (colorA[c][i] + colorB[c][i]) / (ofA + ofB)
		}
		s.light[3] = (lightA[3] + lightB[3]) / 2
		half := (levelOf(lightA) - levelOf(lightB)) / 2
		s.level, s.variance = levelOf(s.light), half*half
	}
	eachRow(f.height, func(y int) { f.poolVariance(now, next, y) })
	for level := range levels {
		eachRow(f.height, func(y int) { f.smooth(next, now, y, 1<<level) })
		now, next = next, now
	}
	for i, s := range now {
		for c := range 3 {
			colorB[c][i] = s.light[c] * f.guides[i].albedo[c]
		}
		colorB[3][i] = s.light[3]
	}
	return colorB
}

type filter struct {
	width, height int
	guides        []guide
}

// poolVariance averages a row's variances with their neighbours', since one difference is a poor estimate.
func (f filter) poolVariance(dst, src []sample, y int) {
	const reach = 2
	for x := range f.width {
		var sum, n float32
		for v := max(0, y-reach); v <= min(f.height-1, y+reach); v++ {
			for u := max(0, x-reach); u <= min(f.width-1, x+reach); u++ {
				sum, n = sum+src[v*f.width+u].variance, n+1
			}
		}
		i := y*f.width + x
		dst[i] = src[i]
		dst[i].variance = 0.8*sum/n + 0.2*src[i].variance
	}
}

// smooth averages each sample of a row with those of its eight neighbours, a step away, that are like it.
func (f filter) smooth(dst, src []sample, y, step int) {
	for x := range f.width {
		i := y*f.width + x
		here, g := &src[i], &f.guides[i]
		out, total := *here, float32(1)
		for v := y - step; v <= y+step; v += step {
			for u := x - step; u <= x+step; u += step {
				j := v*f.width + u
				if j == i || u < 0 || v < 0 || u >= f.width || v >= f.height {
					continue
				}
				there, d := &src[j], here.level-src[j].level
				unlike := d*d/(lightTolerance*lightTolerance*(here.variance+there.variance)+1e-5) +
					distance2(&g.normal, &f.guides[j].normal)*(1/(normalTolerance*normalTolerance)) +
					distance2(&g.albedo, &f.guides[j].albedo)*(1/(albedoTolerance*albedoTolerance))
				if unlike >= 4 {
					continue
				}
				w := 1 - unlike/4
				w *= w
				w *= w * 0.7 // close to exp(−unlike), and less than the centre's own weight
				if u != x && v != y {
					w *= 0.7
				}
				for c, light := range &there.light {
					out.light[c] += w * light
				}
				out.variance, total = out.variance+w*w*there.variance, total+w
			}
		}
		k := 1 / total
		out.light = [4]float32{out.light[0] * k, out.light[1] * k, out.light[2] * k, out.light[3] * k}
		out.level, out.variance = levelOf(out.light), out.variance*k*k
		dst[i] = out
	}
}

func distance2(a, b *[3]float32) float32 {
	x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	return x*x + y*y + z*z
}
