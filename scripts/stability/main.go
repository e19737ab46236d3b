// Stability makes places offline, runs their exports in a simulator for 5 s, and says what moved.
//
//	go run ./scripts/stability [-places 40] [-bullet 5] [-keep DIR] [DESCRIPTION...]
//
// With no description it takes places at even steps through all that are known. It runs in the top
// folder of the project, after `scripts/setup --test` has installed MuJoCo and PyBullet.
package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"setpiece"
	"setpiece/internal/knowledge/place"
)

// stays is the distance, in metres, within which a thing has stayed put.
const stays = 0.01

func main() {
	places := flag.Int("places", 40, "how many places to make")
	bullet := flag.Int("bullet", 5, "how many of them to run in PyBullet too, from URDF")
	keep := flag.String("keep", "", "keep the runs in this folder")
	builtin := flag.Bool("builtin", false, "use no models but the built-in ones")
	flag.Parse()
	texts, all := flag.Args(), place.All()
	for i := 0; flag.NArg() == 0 && i < min(*places, len(all)); i++ {
		texts = append(texts, all[i*len(all)/min(*places, len(all))].Name)
	}
	assets := &setpiece.AssetConfig{Offline: true}
	if *builtin {
		assets.Sources = []string{"builtin", "similar", "placeholder"}
	}
	if err := run(context.Background(), texts, *bullet, *keep, assets); err != nil {
		log.Fatal(err)
	}
}

// A trial is one simulator, and its counts so far.
type trial struct {
	name          string
	format        setpiece.Format
	loose, stayed int
}

func run(ctx context.Context, texts []string, inBullet int, dir string, assets *setpiece.AssetConfig) (err error) {
	if dir == "" {
		if dir, err = os.MkdirTemp("", "stability"); err != nil {
			return err
		}
		defer os.RemoveAll(dir)
	}
	mujoco, bullet := &trial{name: "MuJoCo", format: setpiece.FormatMJCF}, &trial{name: "PyBullet", format: setpiece.FormatURDF}
	for i, text := range texts {
		r, err := setpiece.Compose(ctx, text, setpiece.Options{Dir: filepath.Join(dir, fmt.Sprint(i)), Assets: assets, Seed: 1})
		if err == nil {
			err = mujoco.run(ctx, text, r)
		}
		if err == nil && i*inBullet%len(texts) < inBullet {
			err = bullet.run(ctx, text, r)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", text, err)
		}
	}
	for _, t := range []*trial{mujoco, bullet} {
		fmt.Printf("%s: %d of %d loose things stayed, which is %.2f%%\n", t.name, t.stayed, t.loose, 100*float64(t.stayed)/float64(max(1, t.loose)))
	}
	return nil
}

func (t *trial) run(ctx context.Context, text string, r *setpiece.Result) error {
	file, err := setpiece.Export(ctx, t.format, setpiece.Options{Dir: r.Dir})
	if err != nil {
		return err
	}
	home, _ := os.UserHomeDir() // without one, the command below says what is missing
	python := filepath.Join(cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(home, ".cache")), "setpiece-tools", "readers", "bin", "python")
	out, err := exec.CommandContext(ctx, python, "testdata/simulate.py", file).CombinedOutput()
	var got struct {
		Bodies   map[string]struct{ Moved, Turned float64 }
		Warnings int
		Parts    int
		Seconds  float64
	}
	if err == nil {
		err = json.NewDecoder(bytes.NewReader(out[bytes.LastIndex(out, []byte("\n{"))+1:])).Decode(&got)
	}
	if err != nil {
		return fmt.Errorf("%s: %w\n%s", t.name, err, out)
	}
	fmt.Printf("%s, in %s: %d things, %d loose, %d collision parts, %.2f s of CPU, %d warnings\n", text, t.name, len(r.Scene.Objects), len(got.Bodies), got.Parts, got.Seconds, got.Warnings)
	for _, id := range slices.Sorted(maps.Keys(got.Bodies)) {
		if b, o := got.Bodies[id], r.Scene.Object(id); b.Moved < stays && got.Warnings == 0 {
			t.stayed++
		} else if o != nil {
			fmt.Printf("  %s (%s, %.3g kg, on %v) moved %.0f mm and turned %.2f rad\n", id, o.Asset, o.Physics.Mass, o.RestingOn, 1000*b.Moved, b.Turned)
		}
	}
	t.loose += len(got.Bodies)
	return nil
}
