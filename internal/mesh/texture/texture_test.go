package texture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"testing"

	"golang.org/x/image/bmp"

	"setpiece/geom"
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

func TestShrinkSparesPalettesAndHiddenColour(t *testing.T) {
	noise := filled(64, 64, color.NRGBA{})
	for i := 1; i < len(noise.Pix); i += 4 {
		noise.Pix[i-1], noise.Pix[i] = 200, uint8(rand.N(256))
	}
	pixelArt := PNG(noise)
	pixelArt.Nearest = true
	for name, crisp := range map[string]*geom.Texture{"pixel art": pixelArt, "a palette": PNG(filled(512, 512, color.NRGBA{A: 255}))} {
		if got, err := Shrink(crisp, 16, false); got != crisp || err != nil {
			t.Errorf("%s was changed: %v", name, err)
		}
	}
	if small, err := Pixels(PNG(noise), 16, false); err != nil || small.Rect.Dx() != 16 || small.Pix[0] != 200 || small.Pix[3] != 0 {
		t.Errorf("a red of 200 with an alpha of 0 became %v: %v", small.Pix[:4], err)
	}
}

func TestTGA(t *testing.T) {
	// Each is one pixel wide and two high.
	file := func(kind, bits, descriptor byte, body ...byte) []byte {
		return append([]byte{0, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, bits, descriptor}, body...)
	}
	mapped := file(1, 8, 0, 0, 0, 255, 255, 0, 0, 1, 0)
	mapped[1], mapped[5], mapped[7] = 1, 2, 24
	redOverBlue := []uint8{255, 0, 0, 255, 0, 0, 255, 255}
	for name, c := range map[string][2][]uint8{
		"from the bottom": {file(2, 24, 0, 255, 0, 0, 0, 0, 255), redOverBlue},
		"an unused alpha": {file(2, 32, 0x20, 0, 0, 255, 0, 255, 0, 0, 0), redOverBlue},
		"16 bits":         {file(2, 16, 0, 31, 0, 0, 124), redOverBlue},
		"a palette":       {mapped, redOverBlue},
		"a run":           {file(10, 32, 8, 0x81, 1, 2, 3, 4), {3, 2, 1, 4, 3, 2, 1, 4}},
		"grey":            {file(11, 8, 0, 1, 7, 9), {9, 9, 9, 255, 7, 7, 7, 255}},
	} {
		if img, err := Decode(c[0]); err != nil || !bytes.Equal(Fit(img, 2).Pix, c[1]) {
			t.Errorf("%s: got %v, %v", name, img, err)
		}
		if _, err := New(c[0][:len(c[0])-1]); err == nil {
			t.Errorf("%s: a file that is cut short gave no error", name)
		}
	}
}

func TestVideoLevelsReachBlackAndWhite(t *testing.T) {
	img := image.NewYCbCr(image.Rect(0, 0, 3, 1), image.YCbCrSubsampleRatio444)
	img.Y, img.Cb, img.Cr = []uint8{16, 235, 81}, []uint8{128, 128, 90}, []uint8{128, 128, 240}
	stretchLevels(img)
	if got := Fit(img, 3).Pix; got[0] != 0 || got[4] != 255 || got[8] < 252 || got[9] > 2 {
		t.Errorf("black, white and red are %v", got)
	}
}
