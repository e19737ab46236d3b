package main

import (
	"fmt"
	"image"
	"os"
	"strings"

	"golang.org/x/image/draw"
	"golang.org/x/term"

	"setpiece"
)

// watch has a call tell of its progress and, in a terminal with colours, show a sketch while Blender works.
func (p *progress) watch(opts *setpiece.Options) {
	opts.Progress = p.show
	colors := os.Getenv("COLORTERM")
	if p.terminal && opts.Render != nil && os.Getenv("NO_COLOR") == "" && (colors == "truecolor" || colors == "24bit") {
		opts.Render.Preview = func(sketch image.Image) {
			const widest = 64
			columns, _, _ := term.GetSize(int(os.Stderr.Fd())) // With none, nothing is drawn.
			p.clear()
			p.mu.Lock()
			defer p.mu.Unlock()
			fmt.Fprint(p.out, blocks(sketch, min(widest, columns-1)))
		}
	}
}

// blocks returns a picture as coloured half blocks, with at most so many pixels along its longer side.
func blocks(picture image.Image, side int) string {
	size := picture.Bounds().Size()
	small := image.NewRGBA(image.Rectangle{Max: size.Mul(max(0, side)).Div(max(size.X, size.Y))})
	draw.BiLinear.Scale(small, small.Rect, picture, picture.Bounds(), draw.Src, nil)
	var text strings.Builder
	for y := 0; y+1 < small.Rect.Dy(); y += 2 {
		for x := range small.Rect.Dx() {
			top, bottom := small.RGBAAt(x, y), small.RGBAAt(x, y+1)
			fmt.Fprintf(&text, "\x1b[38;2;%d;%d;%d;48;2;%d;%d;%dm▀", top.R, top.G, top.B, bottom.R, bottom.G, bottom.B)
		}
		text.WriteString("\x1b[0m\n")
	}
	return text.String()
}
