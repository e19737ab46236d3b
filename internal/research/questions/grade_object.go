package questions

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"math"
	"slices"

	"setpiece/internal/base/fault"
)

// longestSide is that of the largest mask, in pixels.
const longestSide = 16_384

// An ObjectTruth is the truth of a question in the format [Object].
type ObjectTruth struct {
	// Mask names a grey picture in which each pixel is the mark of what it shows, or zero.
	Mask string `json:"mask"`
}

// gradeObject takes for the reply's region its own mask or box, or else the objects that it names.
// A region is right when it and the target's mask share more than half of their union.
func gradeObject(s *Set, q *Question, r Reply) (grade, error) {
	var truth ObjectTruth
	if err := q.Facts(&truth); err != nil {
		return grade{}, err
	}
	data, err := s.ReadFile(truth.Mask)
	if err != nil {
		return grade{}, err
	}
	marks, err := decodeMask(truth.Mask, data)
	if err != nil {
		return grade{}, err
	}
	want := numbers(q.Answer)
	region, read, err := r.region(marks.Rect)
	if err != nil {
		return grade{}, err
	}
	g, drawn := grade{read: read}, region != nil
	if !drawn {
		text, _ := final(r.Text)
		named := slices.Compact(slices.Sorted(slices.Values(numbers(text))))
		g, region = grade{read: standard(named), right: slices.Equal(named, want)}, pixelsOf(marks, named)
	}
	overlap := intersectionOverUnion(region, pixelsOf(marks, want))
	g.right, g.metrics = g.right || drawn && overlap > 0.5, map[string]float64{"mask_overlap": overlap}
	return g, nil
}

// region returns the reply's own mask or box as a picture that is zero outside it, or nil if it has neither.
func (r Reply) region(size image.Rectangle) (_ *image.Gray, read string, _ error) {
	if b := r.Box; r.Mask == "" && len(b) == 4 {
		at := func(v float64) int { return int(math.Ceil(min(max(v, 0), longestSide))) }
		box := image.NewGray(size)
		draw.Draw(box, image.Rect(at(b[0]), at(b[1]), at(b[2]), at(b[3])), image.White, image.Point{}, draw.Src)
		return box, standard(b), nil
	} else if r.Mask == "" {
		return nil, "", nil
	}
	data, err := r.maskFile()
	if err != nil {
		return nil, "", err
	}
	mask, err := decodeMask(r.Mask, data)
	if err == nil && mask.Rect != size {
		err = fault.Inputf("%s: it is %v pixels; make it %v, like the picture", r.Mask, mask.Rect.Max, size.Max)
	}
	return mask, r.Mask, err
}

// pixelsOf returns a picture that is zero except where marks shows one of some objects.
func pixelsOf(marks *image.Gray, objects []float64) *image.Gray {
	var chosen [256]uint8
	for mark := 1; mark < len(chosen); mark++ {
		if slices.Contains(objects, float64(mark)) {
			chosen[mark] = 1
		}
	}
	region := image.NewGray(marks.Rect)
	for i, mark := range marks.Pix {
		region.Pix[i] = chosen[mark]
	}
	return region
}

func intersectionOverUnion(a, b *image.Gray) float64 {
	both, either := 0.0, 0.0
	for i := range a.Pix {
		both, either = both+share(a.Pix[i] > 0 && b.Pix[i] > 0), either+share(a.Pix[i] > 0 || b.Pix[i] > 0)
	}
	return both / max(1, either)
}

func decodeMask(name string, data []byte) (*image.Gray, error) {
	if c, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && max(c.Width, c.Height) > longestSide {
		return nil, fault.Inputf("%s: it is past the limit of %d pixels a side; make it the size of the picture", name, longestSide)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fault.Inputf("%s: %w; a mask is a PNG file", name, err)
	}
	grey, ok := picture.(*image.Gray)
	if !ok {
		grey = image.NewGray(picture.Bounds())
		draw.Draw(grey, grey.Rect, picture, image.Point{}, draw.Src)
	}
	return grey, nil
}
