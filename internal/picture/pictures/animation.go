package pictures

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"os"
	"slices"

	"golang.org/x/image/draw"

	"setpiece/blender"
	"setpiece/internal/base/safefile"
)

const (
	animationSide = 640 // pixels, at most
	turnTime      = 500 // hundredths of a second
)

// animate joins rendered frames into a GIF that loops, on white.
func animate(path string, frames []blender.Shot) error {
	var out gif.GIF
	var palette color.Palette
	for _, frame := range frames {
		data, err := os.ReadFile(frame.Picture)
		if err != nil {
			return err
		}
		full, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			return err
		}
		longest := max(frame.Width, frame.Height, animationSide)
		small := image.NewRGBA(image.Rect(0, 0, max(1, frame.Width*animationSide/longest), max(1, frame.Height*animationSide/longest)))
		draw.Draw(small, small.Rect, image.White, image.Point{}, draw.Src)
		draw.BiLinear.Scale(small, small.Rect, full, full.Bounds(), draw.Over, nil)
		if palette == nil {
			palette = paletteOf(small) // one for all frames, so that nothing flickers
		}
		indexed := image.NewPaletted(small.Rect, palette)
		draw.FloydSteinberg.Draw(indexed, small.Rect, small, image.Point{})
		out.Image, out.Delay = append(out.Image, indexed), append(out.Delay, max(3, turnTime/len(frames)))
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &out); err != nil {
		return err
	}
	return safefile.Write(path, file.Bytes())
}

// paletteOf returns up to 256 of a picture's colours: the commonest, and then each time the one
// farthest from those taken, so that small bright objects keep theirs.
func paletteOf(picture *image.RGBA) color.Palette {
	counts := map[color.RGBA]int{}
	for p := range slices.Chunk(picture.Pix, 4) {
		counts[color.RGBA{p[0] | 3, p[1] | 3, p[2] | 3, 255}]++
	}
	type candidate struct {
		color.RGBA
		distance int // squared, to the nearest colour taken
	}
	var candidates []candidate
	for c := range counts {
		candidates = append(candidates, candidate{c, 1 << 30})
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(counts[b.RGBA]-counts[a.RGBA], cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	var palette color.Palette
	for range min(256, len(candidates)) {
		next := slices.MaxFunc(candidates, func(a, b candidate) int { return a.distance - b.distance })
		palette = append(palette, next.RGBA)
		for i, c := range candidates {
			r, g, b := int(c.R)-int(next.R), int(c.G)-int(next.G), int(c.B)-int(next.B)
			candidates[i].distance = min(c.distance, r*r+g*g+b*b)
		}
	}
	return palette
}
