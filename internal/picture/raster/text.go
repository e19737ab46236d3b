package raster

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

var regular, bold = parsed(goregular.TTF), parsed(gobold.TTF)

func parsed(ttf []byte) func() *opentype.Font {
	return sync.OnceValue(func() *opentype.Font { return must(opentype.Parse(ttf)) })
}

// must is for calls that fail only on a broken font, which the embedded ones are not.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// A Label is one line of text on an optional plate.
type Label struct {
	Text       string
	Size       float64 // in pixels; zero means 14
	Bold       bool
	Color      color.Color // nil means black
	Background color.Color // nil means no plate
}

func (l Label) face() font.Face {
	f, size := regular, l.Size
	if l.Bold {
		f = bold
	}
	if size == 0 {
		size = 14
	}
	return must(opentype.NewFace(f(), &opentype.FaceOptions{Size: size, DPI: 72}))
}

// Bounds returns the rectangle that the label's plate takes when centred on a point.
func (l Label) Bounds(center image.Point) image.Rectangle {
	face := l.face()
	height := face.Metrics().Height.Ceil()
	size := image.Pt(max(height, font.MeasureString(face, l.Text).Ceil()+height/3), height)
	return image.Rectangle{Max: size}.Add(center.Sub(size.Div(2)))
}

// Draw paints the label centred on a point.
func (l Label) Draw(dst draw.Image, center image.Point) {
	if l.Background != nil {
		draw.Draw(dst, l.Bounds(center), image.NewUniform(l.Background), image.Point{}, draw.Over)
	}
	d := font.Drawer{Dst: dst, Src: image.Black, Face: l.face()}
	if l.Color != nil {
		d.Src = image.NewUniform(l.Color)
	}
	capital := d.Face.Metrics().CapHeight
	capital = max(capital, -capital) // its sign differs between fonts
	d.Dot = fixed.P(center.X, center.Y).Add(fixed.Point26_6{X: -d.MeasureString(l.Text) / 2, Y: fixed.I(capital.Round() / 2)})
	d.DrawString(l.Text)
}

// Shorten returns the label cut, with an ellipsis, to at most a width in pixels.
func (l Label) Shorten(width int) Label {
	runes := []rune(l.Text)
	runes = runes[:min(len(runes), max(0, width))]
	for len(runes) > 0 && l.Bounds(image.Point{}).Dx() > width {
		runes = runes[:len(runes)-1]
		l.Text = string(runes) + "…"
	}
	return l
}

// Line paints a smooth line of a width in pixels between the centres of two pixels.
func Line(dst draw.Image, from, to image.Point, width float64, c color.Color) {
	length := math.Hypot(float64(to.X-from.X), float64(to.Y-from.Y))
	area := image.Rectangle{from, to}.Canon().Inset(-int(width) - 2).Intersect(dst.Bounds())
	if length == 0 || area.Empty() {
		return
	}
	a, b := from.Sub(area.Min), to.Sub(area.Min)
	nx, ny := float32(float64(a.Y-b.Y)/length*width/2), float32(float64(b.X-a.X)/length*width/2)
	ax, ay, bx, by := float32(a.X)+0.5, float32(a.Y)+0.5, float32(b.X)+0.5, float32(b.Y)+0.5
	r := vector.NewRasterizer(area.Dx(), area.Dy())
	r.MoveTo(ax+nx, ay+ny)
	r.LineTo(bx+nx, by+ny)
	r.LineTo(bx-nx, by-ny)
	r.LineTo(ax-nx, ay-ny)
	r.ClosePath()
	r.Draw(dst, area, image.NewUniform(c), image.Point{})
}
