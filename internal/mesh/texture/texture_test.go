package texture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"

	"golang.org/x/image/bmp"
)

func filled(width, height int, c color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return img
}

func TestShrinkKeepsProportionsColourAndHoles(t *testing.T) {
	want := color.NRGBA{R: 255, A: 51}
	large := PNG(filled(4400, 1100, want))
	if same, err := Shrink(large, 4400, true); same != large || err != nil {
		t.Errorf("a picture that fits was changed: %v", err)
	}
	small, err := Shrink(large, 40, true)
	if err != nil {
		t.Fatal(err)
	}
	if img, _ := Decode(small.Data); img.Bounds().Size() != image.Pt(40, 10) || img.At(20, 5) != want {
		t.Errorf("got %v of %v", img.Bounds(), img.At(20, 5))
	}
}

func TestFitAveragesFineStripes(t *testing.T) {
	stripes := image.NewGray(image.Rect(0, 0, 256, 256))
	for i := 0; i < len(stripes.Pix); i += 4 {
		stripes.Pix[i] = 200
	}
	if small := Fit(stripes, 16); small.Rect.Dx() != 16 || small.NRGBAAt(8, 8) != (color.NRGBA{R: 50, G: 50, B: 50, A: 255}) {
		t.Errorf("got %v of %v", small.Rect, small.NRGBAAt(8, 8))
	}
}

func TestNewConvertsWhatGLTFCannotHold(t *testing.T) {
	for side, want := range map[int]string{16: "image/png", 200: "image/png"} {
		var file bytes.Buffer
		if err := bmp.Encode(&file, filled(side, side, color.NRGBA{G: 90, A: 255})); err != nil {
			t.Fatal(err)
		}
		if got, err := New(file.Bytes()); err != nil || got.MIME != want {
			t.Errorf("%d pixels a side: %v, want %s", side, err, want)
		}
	}
	for side, want := range map[int]error{maxSide: nil, maxSide + 1: ErrTooLarge} {
		if _, err := New(PNG(image.NewGray(image.Rect(0, 0, 1, side))).Data); !errors.Is(err, want) {
			t.Errorf("%d pixels high: got %v, want %v", side, err, want)
		}
	}
}

func TestMidGreyIsAFifthOfTheLight(t *testing.T) {
	if got := Linear(0.5); math.Abs(got-0.21404) > 1e-5 || math.Abs(SRGB(got)-0.5) > 1e-12 || math.Abs(SRGB(Linear(0.01))-0.01) > 1e-12 {
		t.Errorf("got %v, and back %v", got, SRGB(got))
	}
}

func TestParseHex(t *testing.T) {
	for digits, want := range map[string][3]byte{"c0FFee": {0xc0, 0xff, 0xee}, "f80": {0xff, 0x88, 0}, "": {}, "ff80": {}, "red": {}} {
		if got, ok := ParseHex(digits); got != want || ok != (want != [3]byte{}) {
			t.Errorf("%q: got %v, %v", digits, got, ok)
		}
	}
}
