package blender

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/golang/geo/r3"
	"golang.org/x/sync/errgroup"

	"setpiece/blender/internal/film"
	"setpiece/geom"
	"setpiece/internal/picture/raster"
)

// A probe is a very small render, which is enough to set the exposure and to see what an edit changed.
const probePixels, probeSamples = 96 * 72, 8

// A work is an order while a child does it.
type work struct {
	order
	*Process
	staged event
	takes  int
}

// A negative is the last main picture of a process, before it was developed.
type negative struct {
	of          wireJob
	shot        Shot
	probe, film *film.Film
	gain        float64
}

// do has the child carry out an order. Each picture is developed while the next is rendered.
func (p *Process) do(ctx context.Context, o order, progress func(shot int)) (err error) {
	w, last := &work{order: o, Process: p}, p.last
	p.last = nil
	collect, err := p.child.stage(&w.order)
	if err != nil {
		return err
	}
	w.Stage.GPU = !p.options.NoGPU
	if w.staged, err = w.call(ctx, map[string]any{"stage": w.Stage}); err != nil {
		return err
	}
	var developing errgroup.Group
	developing.SetLimit(1)
	defer func() { err = cmp.Or(err, developing.Wait()) }()
	main := negative{gain: math.Exp2(w.Stage.Rig.Stops)}
	for i, shot := range w.Shots {
		if shot.Picture == "" && shot.Passes == "" {
			continue
		}
		var expose func() (*film.Film, error)
		if i == 0 {
			expose, err = w.first(ctx, &main, last)
		} else {
			expose, err = w.take(ctx, i, shot.size(), image.Rectangle{Max: shot.size()}, w.Efforts[i])
		}
		if err != nil {
			return err
		}
		look := w.look(main.gain)
		developing.Go(func() error {
			f, err := expose()
			if err == nil {
				err = finish(shot, f, look, w.staged.IDs)
			}
			if err == nil && i == 0 && shot.Quality != QualityFinal {
				main.film, p.last = f, &main
			}
			if err == nil && progress != nil {
				progress(i)
			}
			return err
		})
	}
	if w.Blend == "" {
		return nil
	}
	if _, err := w.call(ctx, map[string]any{"save": w.Blend, "gain": main.gain}); err != nil {
		return err
	}
	return collect()
}

func (w *work) look(gain float64) film.Look {
	const bloom, vignette = 0.55, 0.24
	fog := w.Stage.Rig.Sky.Beyond
	look := film.Look{Gain: float32(gain), Fog: [3]float32{float32(fog[0]), float32(fog[1]), float32(fog[2])}}
	if w.Stage.Rig.Backdrop == nil { // One that was asked for is even.
		look.Vignette = vignette
	}
	if w.Stage.Rig.Dark {
		look.Bloom = bloom
	}
	return look
}

// take renders a region of a shot, and returns the function that reads it and removes its noise.
func (w *work) take(ctx context.Context, shot int, size image.Point, region image.Rectangle, e effort) (func() (*film.Film, error), error) {
	w.takes++
	layers, denoiser := []string{filepath.Join(w.child.dir, fmt.Sprint(w.takes, "a.exr"))}, ""
	if e.denoises() && !w.staged.Denoises {
		if denoiser = w.options.Denoiser; denoiser == "" {
			layers, e.Samples = append(layers, filepath.Join(w.child.dir, fmt.Sprint(w.takes, "b.exr"))), e.Samples+e.Samples%2+e.Unaided
		}
	}
	_, err := w.call(ctx, map[string]any{"take": map[string]any{
		"shot": shot, "width": size.X, "height": size.Y, "region": []int{region.Min.X, region.Min.Y, region.Max.X, region.Max.Y},
		"samples": e.Samples, "denoise": e.denoises() && w.staged.Denoises, "layers": layers,
	}})
	return func() (*film.Film, error) {
		f, err := film.Load(layers, region.Size())
		for _, path := range layers {
			err = errors.Join(err, os.Remove(path))
		}
		if err != nil {
			return nil, fmt.Errorf("reading what Blender rendered: %w", err)
		}
		if denoiser != "" {
			err = w.denoise(ctx, f, denoiser, layers[0], e)
		}
		return f, err
	}, err
}

// first meters the main picture and renders it, or only what has changed since the last.
func (w *work) first(ctx context.Context, main, last *negative) (func() (*film.Film, error), error) {
	shot, size := w.Shots[0], w.Shots[0].size()
	shrink := math.Sqrt(probePixels / float64(size.X*size.Y))
	small := image.Pt(max(minSide, int(shrink*float64(size.X))), max(minSide, int(shrink*float64(size.Y))))
	expose, err := w.take(ctx, 0, small, image.Rectangle{Max: small}, effort{Samples: probeSamples})
	if err == nil {
		main.probe, err = expose()
	}
	if err != nil {
		return nil, err
	}
	main.gain *= w.Stage.Rig.Gain(main.probe.Level())
	main.of, main.shot = w.Stage, shot
	main.of.GLB, main.of.Things, main.of.Bare, main.of.Shots, main.of.Rig.Lights, main.shot.Picture, main.shot.Hide = "", nil, nil, nil, nil, "", nil
	whole := image.Rectangle{Max: size}
	regions := []image.Rectangle{whole}
	if w.Amend && last != nil && shot.Passes == "" && reflect.DeepEqual([]any{main.of, main.shot}, []any{last.of, last.shot}) {
		regions = w.changes(last.probe, main.probe)
	}
	if slices.Equal(regions, []image.Rectangle{whole}) {
		return w.take(ctx, 0, size, whole, w.Efforts[0])
	}
	parts := make([]func() (*film.Film, error), len(regions))
	for i, region := range regions {
		if parts[i], err = w.take(ctx, 0, size, region, w.Efforts[0]); err != nil {
			return nil, err
		}
		last.probe.Copy(main.probe, region, size) // Small changes elsewhere add up, until they are seen.
	}
	main.probe, main.gain = last.probe, last.gain
	return func() (*film.Film, error) {
		for i, expose := range parts {
			part, err := expose()
			if err != nil {
				return nil, err
			}
			last.film.Patch(part, regions[i], size.Y/fading)
		}
		return last.film, nil
	}, nil
}

// fading is how many times the margin of a patch goes into the height of the picture.
const fading = 50

// changes returns a few regions of the main picture that hold all the things that came or went, and all light that changed.
func (w *work) changes(was, is *film.Film) []image.Rectangle {
	const mostRegions, mostShare = 4, 0.7
	shot := w.Shots[0]
	whole, view := image.Rectangle{Max: shot.size()}, raster.View{Camera: shot.Camera, Width: shot.Width, Height: shot.Height}
	changed := film.Changes(was, is, whole.Max)
	for _, corners := range w.staged.Changed {
		changed = append(changed, outline(view, corners))
	}
	var regions []image.Rectangle
	for _, r := range changed {
		if r = r.Inset(-shot.Height / fading).Intersect(whole); r.Empty() {
			continue
		}
		for i := 0; i < len(regions); i++ {
			if regions[i].Overlaps(r) || len(regions) >= mostRegions {
				r, regions, i = r.Union(regions[i]), slices.Delete(regions, i, i+1), -1
			}
		}
		regions = append(regions, r)
	}
	area := 0
	for _, r := range regions {
		if area += r.Dx() * r.Dy(); min(r.Dx(), r.Dy()) < minSide || float64(area) > mostShare*float64(shot.Width*shot.Height) {
			return []image.Rectangle{whole}
		}
	}
	return regions
}

// outline returns the pixels that some points may cover.
func outline(view raster.View, points [][3]float64) image.Rectangle {
	box, behind := geom.EmptyBox(), 0
	for _, p := range points {
		if x, y, ok := view.Project(r3.Vector{X: p[0], Y: p[1], Z: p[2]}); ok {
			box = box.Add(r3.Vector{X: max(-maxSide, min(2*maxSide, x)), Y: max(-maxSide, min(2*maxSide, y))})
		} else {
			behind++
		}
	}
	switch behind {
	case len(points):
		return image.Rect(-maxSide, -maxSide, -maxSide, -maxSide)
	case 0:
		return image.Rect(int(box.Min.X), int(box.Min.Y), int(box.Max.X)+1, int(box.Max.Y)+1)
	}
	return image.Rect(0, 0, view.Width, view.Height)
}
