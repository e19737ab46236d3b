// Package paint gives a model the colour and material that a description asks for.
//
// Only the surfaces that make up most of what is seen change, so a red car keeps its black tyres
// and its windows. A texture keeps its light and shade, and takes the new hue.
package paint

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"
	"strings"

	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/mesh/meshops"
	"setpiece/internal/mesh/pattern"
	"setpiece/internal/mesh/texture"
	"setpiece/internal/picture/raster"
)

const (
	// cover is the share of the visible surface that must end up in the new finish.
	cover = 0.55
	// alike is the distance in sRGB within which two colours pass for the same.
	alike = 0.17
	// textureSide is the longest side, in pixels, of a repainted texture.
	textureSide = 512
)

// Body is the name by which a material says that it, and no other, takes a model's colour.
const Body = "body"

// spared are the words, in a material's name, for what keeps its own colour on most things.
var spared = []string{"screen", "display", "tire", "tyre", "window", "windshield", "eye"}

// skin keeps its colour too, unless it is most of what is seen: then it is leather.
const skin = "skin"

// Apply returns mesh in the named colour and material, either of which may be empty. It returns
// mesh itself when nothing changes, and a shortfall for a word that it does not know or a colour
// that does not show.
func Apply(mesh *geom.Mesh, color, material string) (painted *geom.Mesh, warnings diagnostic.List) {
	var want finish
	if material != "" {
		var ok bool
		if want, ok = parse(material); !ok {
			warnings = append(warnings, diagnostic.New(diagnostic.ColorNotShown, "the material %q is not known, so the model keeps its own", material).
				Try("try wood, metal, glass, stone, plastic or fabric"))
		}
	}
	tolerance := 2 * alike // wood and stone come in many shades
	if color != "" {
		f, ok := parse(color)
		if !ok {
			warnings = append(warnings, diagnostic.New(diagnostic.ColorNotShown, "the colour %q is not known, so the model keeps its own", color).
				Try("use a common name or #rrggbb"))
		} else {
			want, tolerance = finish{cmp.Or(f.color, want.color), cmp.Or(want.surface, f.surface)}, alike
		}
	}
	if want == (finish{}) {
		return mesh, warnings
	}
	all := coats(mesh)
	painted = repaint(mesh, dominant(all), want, tolerance)
	if want.color == nil {
		return painted, warnings
	}
	least := leastShare(all)
	if tolerance > alike || shown(painted, *want.color) >= least { // a material's colour is only typical
		return painted, warnings
	}
	painted = repaint(mesh, slices.DeleteFunc(slices.Clone(all), (*coat).isSpared), want, 0)
	if share := shown(painted, *want.color); share < least {
		warnings = append(warnings, diagnostic.New(diagnostic.ColorNotShown, "only %.0f%% of what is seen of the model could be made %s", 100*share, color).
			Try("pin another model from `setpiece assets search`"))
	}
	return painted, warnings
}

func repaint(mesh *geom.Mesh, coats []*coat, want finish, tolerance float64) *geom.Mesh {
	painted := &geom.Mesh{Parts: slices.Clone(mesh.Parts)}
	for _, c := range coats {
		c.refinish(painted, want, tolerance)
	}
	return painted
}

// A coat is the parts of a mesh that share a material.
type coat struct {
	material *geom.Material
	parts    []int
	seen     int          // pixels that show it
	share    float64      // of all that show the model
	pixels   *image.NRGBA // of its colour map, if it has one
	texel    rgb          // the mean of the map where it is used
	vertex   rgb          // the mean of the vertex colours
	patches  []patch      // samples of both together
}

// A patch is a colour that multiplies a material's own, and the area that has it.
type patch struct {
	color rgb
	area  float64
}

func coats(mesh *geom.Mesh) []*coat {
	var list []*coat
	var bare []geom.Instance // without maps, so that none is decoded
	index := map[*geom.Material]int{}
	for i, part := range mesh.Parts {
		k, ok := index[part.Material]
		if !ok {
			k, index[part.Material] = len(list), len(list)
			list = append(list, &coat{material: cmp.Or(part.Material, new(meshops.Plain()))})
			bare = append(bare, geom.Instance{Mesh: &geom.Mesh{}, Scale: meshops.Even(1)})
		}
		list[k].parts = append(list[k].parts, i)
		bare[k].Mesh.Parts = append(bare[k].Mesh.Parts, geom.Part{Positions: part.Positions, Triangles: part.Triangles, Material: &geom.Material{OneSided: list[k].material.OneSided}})
	}
	scene := raster.New(bare)
	for _, view := range views(mesh) {
		for k, n := range scene.Mask(view).Counts() {
			list[k].seen += n
		}
	}
	total := 0
	for _, c := range list {
		total += c.seen
	}
	for _, c := range list {
		c.share = float64(c.seen) / float64(max(1, total))
		c.measure(mesh)
	}
	return list
}

// measure finds the mean colours of a coat, from one sample in each triangle, by area.
func (c *coat) measure(mesh *geom.Mesh) {
	if t := c.material.ColorMap; t != nil {
		c.pixels, _ = texture.Pixels(t, textureSide, c.material.Alpha != geom.Opaque) // one that is damaged counts as white
	}
	var texel, vertex rgb
	total := 0.0
	for _, i := range c.parts {
		part := &mesh.Parts[i]
		for n, t := range part.Triangles {
			weight := meshops.Area(part, t).Norm()
			samples := 1 + 256/len(part.Triangles) // a few large triangles show much of a map
			for s := range samples {
				mapped, tinted := c.sample(part, t, n*samples+s)
				c.patches = append(c.patches, patch{rgb{mapped[0] * tinted[0], mapped[1] * tinted[1], mapped[2] * tinted[2]}, weight / float64(samples)})
				texel, vertex = texel.plus(mapped.times(weight/float64(samples))), vertex.plus(tinted.times(weight/float64(samples)))
			}
			total += weight
		}
	}
	c.texel, c.vertex = rgb{1, 1, 1}, rgb{1, 1, 1}
	if total > 0 {
		c.texel, c.vertex = texel.times(1/total), vertex.times(1/total)
	}
}

// sample returns the colours of the map and of the vertices at the nth of a well-spread
// sequence of points in a triangle.
func (c *coat) sample(part *geom.Part, t [3]uint32, n int) (mapped, tinted rgb) {
	mapped, tinted = rgb{1, 1, 1}, rgb{1, 1, 1}
	wrap := func(v float64) float64 { return v - math.Floor(v) }
	if len(part.Colors) > 0 {
		v := part.Colors[t[n%3]]
		tinted = rgb{float64(v[0]), float64(v[1]), float64(v[2])}
	}
	if c.pixels != nil && len(part.UVsFor(c.material.ColorMap)) > 0 {
		a, b := wrap(0.3+0.7548777*float64(n)), wrap(0.3+0.5698403*float64(n))
		if a+b > 1 {
			a, b = 1-a, 1-b
		}
		uvs := part.UVsFor(c.material.ColorMap)
		at := func(k int) float64 {
			return a*float64(uvs[t[0]][k]) + b*float64(uvs[t[1]][k]) + (1-a-b)*float64(uvs[t[2]][k])
		}
		p := c.pixels.NRGBAAt(c.material.ColorMap.Pixel(at(0), at(1), c.pixels.Rect.Dx(), c.pixels.Rect.Dy()))
		mapped = linear(p.R, p.G, p.B)
	}
	return mapped, tinted
}

// color returns the mean colour that the coat shows.
func (c *coat) color() (mean rgb) {
	for i := range mean {
		mean[i] = c.material.Color[i] * c.texel[i] * c.vertex[i]
	}
	return mean
}

// mostlyPassesFor reports whether the coat has a colour nearly all over. Its mean does not tell:
// that of red and green stripes is brown.
func (c *coat) mostlyPassesFor(want rgb) bool {
	const most = 0.75
	var passing, total float64
	for _, p := range c.patches {
		own := c.material.Color
		if total += p.area; passesFor(rgb{own[0] * p.color[0], own[1] * p.color[1], own[2] * p.color[2]}, want) {
			passing += p.area
		}
	}
	return passing >= most*total
}

func (c *coat) isBody() bool { return strings.EqualFold(c.material.Name, Body) }

func (c *coat) isSpared() bool {
	return slices.ContainsFunc(concept.Words(c.material.Name), func(w string) bool {
		return slices.Contains(spared, concept.Stem(w)) || w == skin && c.share < 0.5
	})
}

func distance(a, b rgb) float64 {
	sum := 0.0
	for i := range a {
		d := texture.SRGB(a[i]) - texture.SRGB(b[i])
		sum += d * d
	}
	return math.Sqrt(sum)
}

// dominant returns the coats that give a model its colour: the most visible, with those that
// look the same. Glass counts for little, and so does black, which is mostly tyres and screens.
func dominant(all []*coat) []*coat {
	if body := slices.DeleteFunc(slices.Clone(all), func(c *coat) bool { return !c.isBody() }); len(body) > 0 {
		return body
	}
	if rest := slices.DeleteFunc(slices.Clone(all), (*coat).isSpared); slices.ContainsFunc(rest, func(c *coat) bool { return c.seen > 0 }) {
		all = rest
	}
	weight := func(c *coat) float64 {
		if c.material.IsClear() || c.color().luminance() < 0.02 {
			return 0.3 * float64(c.seen)
		}
		return float64(c.seen)
	}
	slices.SortStableFunc(all, func(a, b *coat) int { return cmp.Compare(weight(b), weight(a)) })
	var chosen []*coat
	var total, covered float64
	for _, c := range all {
		total += weight(c)
	}
	for _, c := range all {
		matches := func(o *coat) bool {
			return o.material.Blended().Alpha == c.material.Blended().Alpha && distance(o.color(), c.color()) < alike/2
		}
		if len(chosen) == 0 || covered < cover*total || slices.ContainsFunc(chosen, matches) {
			chosen, covered = append(chosen, c), covered+weight(c)
		}
	}
	return chosen
}

// refinish changes the coat's parts in mesh. A colour within tolerance of the wanted one is kept.
func (c *coat) refinish(mesh *geom.Mesh, want finish, tolerance float64) {
	m := *c.material
	var grain *pattern.Pattern
	if s := want.surface; s != nil {
		resurface(&m, s)
		if grain = c.regrain(&m, s); grain != nil || c.pixels != nil && m.ColorMap == nil {
			own := c.color()
			bare := *c
			bare.material, bare.pixels, bare.texel, c = &m, nil, rgb{1, 1, 1}, &bare
			for i := range own {
				m.Color[i] = own[i] / max(c.vertex[i], 1e-4)
			}
		}
		if s.metallic > 0.5 || s.opacity < 1 {
			tolerance = 0 // yellow paint does not pass for gold
		}
	}
	recolor := want.color != nil && (distance(c.color(), *want.color) >= tolerance || !sameHue(c.color(), *want.color) ||
		tolerance <= alike && !c.mostlyPassesFor(*want.color))
	if recolor {
		gain := 1.0
		if c.isPatterned() {
			gain = 1 / c.texel.luminance()
		} else if c.pixels != nil {
			m.ColorMap, gain = texture.Replace(m.ColorMap, grey(c.pixels, c.texel.luminance())), 1/greyLevel
		}
		for i, v := range want.color {
			m.Color[i] = min(v*gain, 1)
		}
		retint(&m, *want.color)
	}
	if grain != nil {
		grain.Match(&m)
	}
	for _, i := range c.parts {
		part := &mesh.Parts[i]
		if grain != nil {
			*part = grain.Lay(*part, meshops.Even(1))
		}
		part.Material = &m
		if recolor && len(part.Colors) > 0 {
			part.Colors = slices.Clone(part.Colors)
			for k, v := range part.Colors {
				g := float32(shade(rgb{float64(v[0]), float64(v[1]), float64(v[2])}.luminance(), c.vertex.luminance(), 1))
				part.Colors[k] = [4]float32{g, g, g, v[3]}
			}
		}
	}
}

// isPatterned reports whether the coat's colour map is pale and grey, and so serves for any colour.
func (c *coat) isPatterned() bool {
	const pale = 0.55
	if c.pixels == nil || c.texel.luminance() < pale {
		return false
	}
	return !slices.ContainsFunc(c.patches, func(p patch) bool { return p.color[0] != p.color[1] || p.color[1] != p.color[2] })
}

// regrain takes from m, the coat's material, any maps that the new stuff has no use for, and returns the pattern
// to lay in their place. A model's own picture stays, unless the pattern is bold.
func (c *coat) regrain(m *geom.Material, s *surface) *pattern.Pattern {
	if s.grain != nil && s.grain.Covers(c.material) {
		s.grain.Cover(m)
		return nil
	}
	if m.ColorMap != nil && !s.bold && !c.isPatterned() || m.Alpha == geom.Cutout || m.EmissionMap != nil {
		return nil
	}
	if s.grain != nil || m.ColorMap != nil {
		m.ColorMap, m.NormalMap, m.OcclusionMap = nil, nil, nil
	}
	return s.grain
}

// resurface makes m of another stuff. Its lacquer, nap and glassiness go, but glass stays real glass.
func resurface(m *geom.Material, s *surface) {
	m.Metallic, m.Roughness, m.MetallicRoughnessMap = s.metallic, s.roughness, nil
	if s.opacity < 1 && m.Transmission() > 0 {
		return
	}
	m.Extensions = maps.Clone(m.Extensions)
	maps.DeleteFunc(m.Extensions, func(name string, _ geom.Extension) bool { return name != "emissive_strength" })
	if s.opacity < 1 {
		m.Alpha, m.Color[3] = geom.Blend, s.opacity
	} else if m.Alpha == geom.Blend && m.ColorMap == nil {
		m.Alpha, m.Color[3] = geom.Opaque, 1
	}
}

// tints are the colours in a material's extensions, which would keep the old hue showing.
var tints = []struct{ extension, factor string }{
	{"sheen", "sheenColorFactor"}, {"specular", "specularColorFactor"}, {"volume", "attenuationColor"},
	{"diffuse_transmission", "diffuseTransmissionColorFactor"},
}

// retint gives each of m's tints that is not grey the hue of a colour.
func retint(m *geom.Material, color rgb) {
	for _, t := range tints {
		if old := m.Extensions[t.extension].Factors[t.factor]; len(old) == 3 && !sameHue(rgb(old), rgb{1, 1, 1}) {
			tint := color.times(slices.Max(old) / max(color[0], color[1], color[2], 1e-4))
			m.SetFactor(t.extension, t.factor, tint[:]...)
		}
	}
}

// sameHue reports whether two colours differ mainly in how light they are.
func sameHue(a, b rgb) bool { return hueDistance(a, b) < 0.25 }

// greyLevel is the mean of a repainted texture. It leaves room for highlights.
const greyLevel = 0.8

// shade maps a luminance whose mean is mean to one around level, with softer contrast.
func shade(luminance, mean, level float64) float64 {
	const floor = 0.01 // keeps the noise in a black texture from becoming a pattern
	return min(level*math.Pow((luminance+floor)/(mean+floor), 0.6), 1)
}

func grey(img *image.NRGBA, mean float64) *image.NRGBA {
	var table [1024]uint8 // by the square root of luminance, to keep dark steps apart
	for i := range table {
		root := float64(i) / float64(len(table)-1)
		table[i] = uint8(255*texture.SRGB(shade(root*root, mean, greyLevel)) + 0.5)
	}
	out := image.NewNRGBA(img.Rect)
	for i := 0; i < len(img.Pix); i += 4 {
		p := img.Pix[i : i+4]
		g := table[int(math.Sqrt(linear(p[0], p[1], p[2]).luminance())*float64(len(table)-1))]
		copy(out.Pix[i:], []uint8{g, g, g, p[3]})
	}
	return out
}
