package dataset

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"setpiece"
	"setpiece/internal/research/batch"
)

// A Summary is what a set holds. It is also its dataset.json.
type Summary struct {
	Version int `json:"version"`
	*Set
	Provenance setpiece.Provenance `json:"provenance"`
	// Programs are the versions that made its scenes.
	Programs   []string        `json:"programs"`
	Made       int             `json:"made"` // pictures
	Instances  int             `json:"instances"`
	Splits     []SplitCount    `json:"splits"`
	Categories []CategoryCount `json:"categories"` // in the order of their ids
	Licence    Licence         `json:"licence"`
	Warnings   []string        `json:"warnings,omitempty"`
}

// A SplitCount is the size of a split.
type SplitCount struct {
	Name     string `json:"name"`
	Scenes   int    `json:"scenes"`
	Pictures int    `json:"pictures"`
}

// A CategoryCount is how many labels a category has.
type CategoryCount struct {
	Name      string `json:"name"`
	Instances int    `json:"instances"`
}

// A take is one made scene of a set.
type take struct {
	batch.Task
	labels
	number int // in the batch
	split  string
}

// file returns the path of one of a view's pictures in the set, under a folder such as "images".
func (t *take) file(folder string, view int) string {
	return path.Join(folder, t.split, fmt.Sprintf("%s-%d.png", t.Name, view))
}

// source returns the path in the set of a file that a view was made with.
func (t *take) source(view int, name string) string {
	return path.Join(scenesDir, viewDir(t.Name, view), name)
}

// A collection is a set while its formats are written.
type collection struct {
	Summary
	takes []*take
	class map[string]int // of each category, from 0
	out   *outputs
}

// Collect writes every format, the card and the page from the scenes that are made. Shards take turns.
func (s *Set) Collect(provenance setpiece.Provenance) (Summary, error) {
	c := &collection{Summary: Summary{Version: Version, Set: s, Provenance: provenance}, class: map[string]int{}, out: newOutputs(s.Dir)}
	lock := flock.New(filepath.Join(s.Dir, ".lock"), flock.SetPermissions(0o666))
	if err := lock.Lock(); err != nil {
		return c.Summary, err
	}
	defer lock.Close()
	if err := c.read(); err != nil {
		return c.Summary, err
	}
	c.tally()
	for _, t := range c.takes {
		for i := range t.Views {
			for folder, name := range map[string]string{imagesDir: pictureFile, depthDir: depthFile, normalsDir: normalFile} {
				c.out.link(t.file(folder, i), t.source(i, name))
			}
		}
	}
	c.coco()
	c.yolo()
	if s.Recipe.BOP {
		c.bop()
	}
	c.out.json(RecordFile, c.Summary)
	if err := errors.Join(c.card(), c.page()); err != nil {
		return c.Summary, err
	}
	moved, err := c.out.commit()
	c.Warnings = append(c.Warnings, moved...)
	return c.Summary, err
}

const imagesDir, depthDir, normalsDir = "images", "depth", "normals"

// read finds the scenes that are made. One that repeats an earlier layout joins that one's split.
func (c *collection) read() error {
	b, err := batch.Open(c.ScenesDir())
	if err != nil {
		return err
	}
	splitOf := map[string]string{}
	for i, split := range deal(b.Len(), len(b.Prompts), c.Split) {
		t := &take{Task: b.Task(i), number: i}
		if !b.Outcome(t.Task).Status.Made() {
			continue
		}
		file := filepath.Join(b.Dir, shotsDir, t.Name, labelsFile)
		data, err := os.ReadFile(file)
		if err == nil {
			err = json.Unmarshal(data, &t.labels)
		}
		if err != nil {
			return fmt.Errorf("%s: %w; delete it, and run this again", file, err)
		}
		if splitOf[t.Layout] == "" {
			splitOf[t.Layout] = split
		}
		t.split, t.Views = splitOf[t.Layout], t.Views[:max(0, min(len(t.Views), c.Pictures-i*c.Recipe.Views))]
		c.takes = append(c.takes, t)
	}
	return nil
}

func (c *collection) tally() {
	instances, standIns, programs := map[string]int{}, map[string]bool{}, map[string]bool{}
	for _, name := range splitNames {
		c.Splits = append(c.Splits, SplitCount{Name: name})
	}
	for _, t := range c.takes {
		split := &c.Splits[slices.Index(splitNames[:], t.split)]
		split.Scenes, split.Pictures, c.Made, programs[t.Program] = split.Scenes+1, split.Pictures+len(t.Views), c.Made+len(t.Views), true
		for _, v := range t.Views {
			for _, in := range v.Instances {
				instances[in.Category]++
				c.Instances++
			}
		}
		for _, name := range t.StandIns {
			standIns[name] = true
		}
	}
	c.Programs, c.Licence = slices.Sorted(maps.Keys(programs)), licenceOf(c.credits())
	names := c.Recipe.Categories.names()
	if names == nil {
		names = slices.Sorted(maps.Keys(instances))
	}
	for i, name := range names {
		if c.class[name], c.Categories = i, append(c.Categories, CategoryCount{name, instances[name]}); instances[name] == 0 && c.Made > 0 {
			c.warn("no picture has a label of %q; add prompts that have one", name)
		}
	}
	for i, split := range c.Splits {
		if split.Scenes == 0 && c.Split[i] > 0 && c.Made == c.Pictures {
			c.warn("%s is empty, as splits share no scene; ask for more pictures, fewer --views or more prompts", split.Name)
		}
	}
	if len(standIns) > 0 {
		c.warn("these have no model, so what stands in for them has no label: %q; give models with --assets", slices.Sorted(maps.Keys(standIns)))
	}
}

func (c *collection) warn(format string, args ...any) {
	c.Warnings = append(c.Warnings, fmt.Sprintf(format, args...))
}
