// Places makes places offline, says what is amiss with each, and draws them without Blender.
//
//	go run ./scripts/places [-knowledge DIR] [-seeds N] [-sheet places.png] [DESCRIPTION...]
//
// With no description it makes every place that is known.
package main

import (
	"context"
	"flag"
	"fmt"
	"image/color"
	"log"
	"maps"
	"slices"
	"strings"
	"time"

	"setpiece"
	"setpiece/internal/knowledge/furnish"
	"setpiece/internal/knowledge/place"
	"setpiece/internal/mesh/texture"
	"setpiece/internal/picture/raster"
	"setpiece/internal/spatial/framing"
	"setpiece/internal/spatial/measure"
	"setpiece/scenegraph"
)

func main() {
	seeds := flag.Uint64("seeds", 1, "make each with this many seeds")
	sheet := flag.String("sheet", "", "draw them to this file, from above and as the hero picture")
	plans := flag.Bool("plans", true, "show each from above too")
	folder := flag.String("knowledge", "", "add the .toml files of this folder")
	flag.Parse()
	if *folder != "" {
		if err := setpiece.UseKnowledge(*folder); err != nil {
			log.Fatal(err)
		}
	}
	texts := flag.Args()
	if len(texts) == 0 {
		for _, p := range place.All() {
			texts = append(texts, p.Name)
		}
	}
	if err := run(context.Background(), texts, *seeds, *sheet, *plans); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, texts []string, seeds uint64, sheet string, plans bool) error {
	assets := &setpiece.AssetConfig{Offline: true}
	var tiles []raster.Tile
	var counts []int
	for _, text := range texts {
		for seed := range seeds {
			opts, start := setpiece.Options{Assets: assets, Seed: seed}, time.Now()
			r, designed, err := compose(ctx, text, opts)
			if err != nil {
				return fmt.Errorf("%s: %w", text, err)
			}
			counts = append(counts, len(r.Scene.Objects))
			fmt.Printf("%s, seed %d: %d things in %.2f s\n", text, seed, len(r.Scene.Objects), time.Since(start).Seconds())
			report(r, designed)
			if sheet != "" && (r.Scene.Room != nil || r.Scene.Site != nil) {
				tiles = append(tiles, draw(r, text, plans)...)
			}
		}
	}
	slices.Sort(counts)
	fmt.Printf("%d scenes; the median has %d things\n", len(counts), counts[len(counts)/2])
	if sheet == "" {
		return nil
	}
	return raster.WritePNG(sheet, raster.Sheet(tiles, min(4, len(tiles))))
}

// compose makes a scene, and for the bare name of a place or a site also returns all that was designed for it.
func compose(ctx context.Context, text string, opts setpiece.Options) (*setpiece.Result, *scenegraph.Graph, error) {
	if site, rest := place.FindSite(text); site != nil && len(rest) == 0 {
		g := &scenegraph.Graph{Site: &scenegraph.Site{Type: text}}
		designed, _, err := furnish.Site(g, opts.Seed, func(room *scenegraph.Graph) (*place.Place, error) { return furnish.PlaceOf(room.Room.Type), nil })
		if err != nil {
			return nil, nil, err
		}
		r, err := setpiece.ComposeGraph(ctx, g, opts)
		return r, designed, err
	}
	p, rest := place.Find(text)
	if p == nil || len(rest) > 0 {
		r, err := setpiece.Compose(ctx, text, opts)
		return r, &scenegraph.Graph{}, err
	}
	g := &scenegraph.Graph{Room: &scenegraph.Room{Type: text}}
	designed, _ := furnish.Fill(g, p, opts.Seed)
	r, err := setpiece.ComposeGraph(ctx, g, opts)
	return r, designed, err
}

func report(r *setpiece.Result, designed *scenegraph.Graph) {
	placed, borrowed := map[string]int{}, map[string]bool{}
	for _, o := range r.Scene.Objects {
		if placed[o.Object]++; o.Source == "placeholder" || o.Source == "similar" {
			borrowed[o.Name] = true
		}
	}
	var missing []string
	for _, o := range designed.Objects {
		if 4*placed[o.ID] < 3*o.Copies() && (o.Arrangement != scenegraph.Fill || placed[o.ID] == 0) {
			missing = append(missing, fmt.Sprintf("%s %d/%d", o.ID, placed[o.ID], o.Copies()))
		}
	}
	say := func(what string, items []string) {
		if len(items) > 0 {
			fmt.Printf("  %s: %s\n", what, strings.Join(items[:min(len(items), 16)], ", "))
		}
	}
	say("no model of its own", slices.Sorted(maps.Keys(borrowed)))
	say("too few found room", missing)
	say("faults", r.Faults)
	if survey := measure.Check(r.Graph, r.Scene).Room; survey != nil {
		var problems []string
		for _, p := range survey.Problems {
			problems = append(problems, p.Words)
		}
		say("hard to use", problems)
	}
	if r.Scene.Room != nil {
		world, items, _ := measure.Load(r.Scene)
		var far []string
		for _, it := range world.OffTheWalkways(items) {
			far = append(far, it.ID)
		}
		say("off the walkways", far)
		if asked := r.Graph.Room; asked.LeastWidth > 0 && r.Scene.Room.Width > asked.LeastWidth+0.15 {
			fmt.Printf("  grew: from %.1f to %.1f m wide\n", asked.LeastWidth, r.Scene.Room.Width)
		}
	}
	for _, u := range r.Scene.Unmet {
		fmt.Printf("  unmet: %v\n", u)
	}
}

func draw(r *setpiece.Result, caption string, plans bool) (tiles []raster.Tile) {
	const width, height = 480, 360
	stage := framing.New(r.Graph, r.Scene)
	floor := color.NRGBA{150, 150, 150, 255}
	if r.Scene.Room == nil {
		floor = color.NRGBA{190, 210, 235, 255} // A site has its own ground, so this is the sky.
	} else if rgb, ok := texture.ParseHex(strings.TrimPrefix(r.Scene.Room.FloorColor, "#")); ok {
		floor = color.NRGBA{rgb[0], rgb[1], rgb[2], 255}
	}
	shots := []framing.Shot{stage.Hero(4.0 / 3)}
	if plans {
		shots = slices.Insert(shots, 0, stage.Along(framing.Z, 0, 4.0/3))
	}
	for _, shot := range shots {
		view := raster.View{Camera: shot.Camera, Width: width, Height: height}
		tiles = append(tiles, raster.Tile{Picture: stage.Drawing(shot).Picture(view, raster.Style{Background: floor, Supersample: 2}), Caption: caption})
	}
	return tiles
}
