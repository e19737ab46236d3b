// Package dataset makes labelled pictures for training and testing vision models.
//
// A set's scenes are a batch, in its folder scenes/, so they resume and are shared out as any
// batch is. Each scene's sequel varies its look, picks cameras, renders them and writes their labels
// beside the run. [Set.Collect] then lays out COCO, YOLO and BOP from whatever scenes are made.
package dataset

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"setpiece"
	"setpiece/internal/base/fault"
	"setpiece/internal/research/batch"
	"setpiece/internal/research/batch/prompts"
)

// Version is that of the folder's format which this package writes, and the newest it reads.
const Version = 1

// MaxPictures bounds a set, whose labels are collected in memory.
const MaxPictures = 100_000

// What a set's folder holds, beside the formats.
const (
	RecordFile  = "dataset.json"
	CardFile    = "README.md"
	PageFile    = "index.html"
	creditsFile = "CREDITS.txt"
	scenesDir   = "scenes"
	shotsDir    = "shots"  // in the batch: the pictures and labels of each scene
	modelsDir   = "models" // in the batch: the meshes that BOP names
	labelsFile  = "labels.json"
)

// A Set is what is wanted of a folder.
type Set struct {
	Dir      string `json:"-"`
	Pictures int    `json:"pictures"`
	// Split has the weights of train, val and test.
	Split  []int  `json:"split"`
	Recipe Recipe `json:"recipe"`
}

var splitNames = [...]string{"train", "val", "test"}

// ScenesDir returns the folder of the set's batch.
func (s *Set) ScenesDir() string { return filepath.Join(s.Dir, scenesDir) }

// Check returns an error for what is out of range, and for a folder that is not new, empty or a set.
func (s *Set) Check(list []prompts.Prompt) error {
	if s.Pictures < 1 || s.Pictures > MaxPictures {
		return fault.Inputf("pictures: %d is out of range; give a number from 1 to %d", s.Pictures, MaxPictures)
	}
	if len(s.Split) != len(splitNames) || slices.Min(s.Split) < 0 || slices.Max(s.Split) < 1 || slices.Max(s.Split) > MaxPictures {
		return fault.Inputf("split: give the shares of train, val and test, such as 80,10,10")
	}
	if len(list) == 0 {
		return fault.Inputf("there is nothing to make pictures of; give a file of prompts, or --places")
	}
	return errors.Join(s.Recipe.check(), s.Recipe.Categories.check(list), s.checkFolder())
}

func (s *Set) checkFolder() error {
	var stored struct{ Version int }
	if data, err := os.ReadFile(filepath.Join(s.Dir, RecordFile)); err == nil && json.Unmarshal(data, &stored) == nil && stored.Version > Version {
		return fault.Inputf("%s: version %d is newer than %d, which this Setpiece reads; upgrade Setpiece", s.Dir, stored.Version, Version)
	}
	entries, err := os.ReadDir(s.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fault.Inputf("%w; give a folder to write the set in", err)
	}
	foreign := func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }
	if batch.Is(s.ScenesDir()) {
		if b, err := batch.Open(s.ScenesDir()); err != nil || b.Settings.Sequel != nil {
			return err
		}
	} else { // another shard may have just begun it
		foreign = func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") && e.Name() != scenesDir }
	}
	if slices.ContainsFunc(entries, foreign) {
		return fault.Inputf("%s: it holds other files and is not a data set, so it is left alone; give a new or empty folder", s.Dir)
	}
	return nil
}

// Plan returns that of the batch of a set that has been checked.
func (s *Set) Plan(o setpiece.Options, list []prompts.Prompt) batch.Plan {
	settings := batch.SettingsOf(o)
	settings.Pictures = nil
	settings.Sequel, _ = json.Marshal(s.Recipe) // its numbers are finite
	scenes := (s.Pictures + s.Recipe.Views - 1) / s.Recipe.Views
	return batch.Plan{Settings: settings, Seed: o.Seed, Seeds: 1, Scenes: scenes, Prompts: distinct(list)}
}

// distinct leaves out repeated prompts, which would repeat their scenes.
func distinct(list []prompts.Prompt) []prompts.Prompt {
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(slices.Clone(list), func(p prompts.Prompt) bool {
		key := [2]string{p.Text, p.Graph}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// deal returns the split of each of n scenes. Any first part of them has the shares as nearly as it can.
// The dealing is shuffled within each round of the prompts, so that none keeps step with a split.
func deal(n, round int, weights []int) []string {
	splits, credit, total := make([]string, n+round), make([]int, len(weights)), 0
	for _, w := range weights {
		total += w
	}
	for i := range splits {
		for j, w := range weights {
			credit[j] += w
		}
		due := slices.Index(credit, slices.Max(credit))
		splits[i], credit[due] = splitNames[due], credit[due]-total
	}
	for start := round; start < n; start += round {
		turn := splits[start : start+round]
		dice(uint64(start), "splits").Shuffle(round, func(i, j int) { turn[i], turn[j] = turn[j], turn[i] })
	}
	return splits[:n]
}
