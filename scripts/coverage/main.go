// Coverage reports which sources serve the objects of some prompts, offline.
//
//	go run ./scripts/coverage [-sources LIST] [-sheet picks.png] FILE...
//
// A .jsonl file lists each prompt's objects, as "counts": [[_, _, name], …]. Any other file has a
// prompt on each line, which the grammar reads.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"setpiece/assets"
	"setpiece/internal/language/grammar"
	"setpiece/internal/picture/raster"
	"setpiece/internal/sources"
	"setpiece/internal/sources/sheet"
	"setpiece/scenegraph"
)

func main() {
	order := flag.String("sources", strings.Join(sources.Default(), ","), "the sources to ask, in order")
	picture := flag.String("sheet", "", "draw 100 of the nouns, chosen at random, to this file")
	seed := flag.Uint64("seed", 1, "chooses the nouns to draw")
	flag.Parse()
	if err := run(context.Background(), flag.Args(), strings.Split(*order, ","), *picture, *seed); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, files, order []string, picture string, seed uint64) error {
	resolver, err := sources.NewResolver(sources.Config{Names: order, Offline: true})
	if err != nil {
		return err
	}
	served := map[string]string{} // by noun
	for _, file := range files {
		names, err := read(file)
		if err != nil {
			return err
		}
		for _, name := range names {
			if served[name] != "" {
				continue
			}
			model, err := sources.Get(ctx, resolver, name, "")
			if err != nil {
				return err
			}
			served[name] = model.Source
		}
		report(file, names, served)
	}
	if picture == "" {
		return nil
	}
	return draw(ctx, resolver, slices.Sorted(maps.Keys(served)), picture, seed)
}

// read returns the name of each object of each prompt.
func read(file string) (names []string, err error) {
	data, err := os.ReadFile(file)
	for line := range strings.Lines(string(data)) {
		if filepath.Ext(file) == ".jsonl" {
			var row struct{ Counts [][3]any }
			if err := json.Unmarshal([]byte(line), &row); err != nil {
				return nil, fmt.Errorf("%s: %w", file, err)
			}
			for _, count := range row.Counts {
				names = append(names, strings.ToLower(fmt.Sprint(count[2])))
			}
			continue
		}
		g, _, err := grammar.Extract(line)
		if err != nil {
			fmt.Printf("not read: %s", line)
			g = &scenegraph.Graph{}
		}
		for _, o := range g.Objects {
			names = append(names, o.Name)
		}
	}
	return names, err
}

func report(file string, names []string, served map[string]string) {
	bySource := map[string][]string{}
	for _, name := range names {
		bySource[served[name]] = append(bySource[served[name]], name)
	}
	fmt.Printf("%s: %d objects\n", file, len(names))
	for _, source := range slices.Sorted(maps.Keys(bySource)) {
		fmt.Printf("  %-12s %5.1f%%", source, 100*float64(len(bySource[source]))/float64(len(names)))
		if source == "similar" || source == "placeholder" {
			fmt.Print("  ", strings.Join(slices.Compact(slices.Sorted(slices.Values(bySource[source]))), ", "))
		}
		fmt.Println()
	}
}

func draw(ctx context.Context, resolver *assets.Resolver, names []string, path string, seed uint64) error {
	const picks, pixels = 100, 170
	var tiles []raster.Tile
	for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(names))[:min(picks, len(names))] {
		model, err := sources.Get(ctx, resolver, names[i], "")
		if err != nil {
			return err
		}
		tiles = append(tiles, raster.Tile{Picture: sheet.Picture(model.Mesh, pixels, false), Caption: names[i] + "\n" + model.Source})
	}
	return raster.WritePNG(path, raster.Sheet(tiles, 0))
}
