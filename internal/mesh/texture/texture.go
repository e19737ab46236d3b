// Package texture checks, converts and shrinks the pictures that models carry.
package texture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // formats that models use and glTF does not
	"image/jpeg"
	"image/png"

	_ "golang.org/x/image/bmp" // as for GIF
	"golang.org/x/image/draw"
	_ "golang.org/x/image/tiff" // as for GIF
	_ "golang.org/x/image/webp" // as for GIF

	"setpiece/geom"
)

// maxSide is the limit on a picture's width and height, in pixels.
const maxSide = 16384

// ErrTooLarge means that a picture is past maxSide.
var ErrTooLarge = errors.New("larger than the limit of 16,384 pixels a side; scale it down")

// New returns the picture in data as a texture. PNG and JPEG are kept as they are; WebP, GIF,
// BMP, TIFF and TGA are converted, without loss unless they had some.
func New(data []byte) (*geom.Texture, error) {
	_, format, err := header(data)
	if err != nil {
		return nil, err
	}
	if format == "png" || format == "jpeg" {
		return &geom.Texture{MIME: "image/" + format, Data: data}, nil
	}
	img, err := Decode(data)
	if err != nil {
		return nil, err
	}
	if _, lossy := img.(*image.YCbCr); lossy {
		return Encode(img), nil
	}
	return PNG(img), nil
}

func header(data []byte) (image.Config, string, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if t, ok := parseTGA(data); ok && errors.Is(err, image.ErrFormat) {
		config, format, err = image.Config{Width: t.width, Height: t.height}, "tga", nil
	}
	switch {
	case err != nil || config.Width < 1 || config.Height < 1:
		return config, "", errors.New("not a PNG, JPEG, WebP, GIF, BMP, TIFF or TGA picture; save it as one")
	case max(config.Width, config.Height) > maxSide:
		return config, "", ErrTooLarge
	}
	return config, format, nil
}

// Decode returns the pixels of an encoded picture.
func Decode(data []byte) (image.Image, error) {
	if _, _, err := header(data); err != nil {
		return nil, err
	}
	img, format, err := image.Decode(bytes.NewReader(data))
	if t, ok := parseTGA(data); ok && errors.Is(err, image.ErrFormat) {
		img, err = t.decode()
	}
	if err != nil {
		return nil, fmt.Errorf("damaged picture (%w); save it again", err)
	}
	if format == "webp" {
		stretchLevels(img)
	}
	return img, nil
}

// stretchLevels corrects a lossy WebP picture. It has the levels of video, from 16 to 235, but its
// decoder hands them on as JPEG's, from 0 to 255, which washes it out.
func stretchLevels(img image.Image) {
	planes, lossy := img.(*image.YCbCr)
	if veiled, ok := img.(*image.NYCbCrA); ok {
		planes, lossy = &veiled.YCbCr, true
	}
	if !lossy {
		return
	}
	for i, y := range planes.Y {
		planes.Y[i] = byteOf((float64(y) - 16) / 219)
	}
	for _, chroma := range [][]uint8{planes.Cb, planes.Cr} {
		for i, c := range chroma {
			chroma[i] = byteOf((float64(c)-128)/224 + 128.0/255)
		}
	}
}

// Encode returns img as JPEG, or as PNG when it is see-through or small. Small pictures are
// often palettes, whose cells JPEG would smear.
func Encode(img image.Image) *geom.Texture {
	var buf bytes.Buffer
	if size := img.Bounds().Size(); IsOpaque(img) && size.X*size.Y > 128*128 {
		_ = jpeg.Encode(&buf, img, &jpeg.Options{Quality: 90}) // a buffer takes every write
		return &geom.Texture{MIME: "image/jpeg", Data: buf.Bytes()}
	}
	return PNG(img)
}

// PNG returns img without loss.
func PNG(img image.Image) *geom.Texture {
	var buf bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&buf, img) // a buffer takes every write
	return &geom.Texture{MIME: "image/png", Data: buf.Bytes()}
}

// IsOpaque reports whether nothing shows through img.
func IsOpaque(img image.Image) bool {
	o, ok := img.(interface{ Opaque() bool })
	return ok && o.Opaque()
}

// Fit returns the pixels of img, scaled down if need be so that neither side is longer than side.
func Fit(img image.Image, side int) *image.NRGBA {
	scale := func(by draw.Scaler, width, height int) {
		small := image.NewRGBA(image.Rect(0, 0, max(1, width), max(1, height)))
		by.Scale(small, small.Rect, img, img.Bounds(), draw.Src, nil)
		img = small
	}
	w, h := img.Bounds().Dx(), img.Bounds().Dy()
	if long := max(w, h); long > side {
		// The exact filter takes 32 bytes a pixel of scratch. Halving needs none, and misses no pixel.
		for shrink := 2; long/shrink >= 2*side; shrink *= 2 {
			scale(draw.ApproxBiLinear, w/shrink, h/shrink)
		}
		scale(draw.BiLinear, w*side/long, h*side/long)
	}
	from := img.Bounds()
	out := image.NewNRGBA(image.Rectangle{Max: from.Size()})
	switch img := img.(type) { // drawing would lose the colour of clear pixels
	case *image.NRGBA:
		for y := range from.Dy() {
			copy(out.Pix[y*out.Stride:][:out.Stride], img.Pix[y*img.Stride:])
		}
	case *image.NRGBA64:
		for i := range out.Pix {
			out.Pix[i] = img.Pix[i/out.Stride*img.Stride+i%out.Stride*2]
		}
	case *image.Paletted:
		for i := range from.Dx() * from.Dy() {
			x, y := i%from.Dx(), i/from.Dx()
			out.Set(x, y, img.At(from.Min.X+x, from.Min.Y+y))
		}
	default:
		draw.Draw(out, out.Rect, img, from.Min, draw.Src)
	}
	return out
}
