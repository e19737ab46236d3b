// Package batch makes the scenes of many prompts in one folder, and goes on where it stopped.
//
// The folder is the only state. batch.json says what is wanted, runs/ holds a run for each scene,
// and records/ says what each run was made from and how it went. A record is written after its
// run and removed before that run is touched again, so a scene with a matching record is whole.
// Any number of processes may work on one folder, and a scene is made by one at a time.
package batch

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/safefile"
	"setpiece/internal/research/batch/prompts"
)

// Version is the version of the folder's format that this package writes, and the newest it reads.
const Version = 1

// MaxScenes bounds prompts times seeds.
const MaxScenes = 200_000

// What a batch's folder holds.
const (
	PlanFile    = "batch.json"
	ResultsFile = "results.jsonl"
	TableFile   = "results.csv"
	GalleryFile = "index.html"
	runsDir     = "runs"
	recordsDir  = "records"
	previewsDir = "previews"
	locksDir    = ".locks"
)

// A Plan is all that a batch is to make. It marshals to batch.json.
type Plan struct {
	Version int `json:"version"`
	// ID is a hash of the rest, and is filled by [New].
	ID       string           `json:"id"`
	Settings Settings         `json:"settings"`
	Seed     uint64           `json:"seed"`  // the first
	Seeds    int              `json:"seeds"` // for each prompt
	Prompts  []prompts.Prompt `json:"prompts"`
	// Scenes, if set, is how many there are in all. The prompts then take turns, so a larger batch begins as a smaller one.
	Scenes int `json:"scenes,omitempty"`
}

// A Batch is a plan and its folder.
type Batch struct {
	Plan
	Dir string

	names                   []string // of each prompt's runs, without the seed
	settingsKey, pictureKey string
}

// A Task is one scene of a batch.
type Task struct {
	prompts.Prompt
	Seed uint64
	// Name is that of its run. It does not depend on the prompt's place in the list.
	Name string
}

// New returns the batch of a plan in dir, which must be new, empty or a batch, whose scenes are
// kept. Nothing is written until it is saved.
func New(dir string, plan Plan) (*Batch, error) {
	plan.Version, plan.ID = Version, ""
	if err := plan.check(); err != nil {
		return nil, err
	}
	plan.Prompts = slices.Clone(plan.Prompts)
	for i, p := range plan.Prompts {
		if p.Graph != "" {
			plan.Prompts[i].Revision = revision(p.Graph)
		}
	}
	plan.ID = digest(plan)
	if Is(dir) {
		if _, err := Open(dir); err != nil {
			return nil, err
		}
	} else if err := vacant(dir); err != nil && !Is(dir) { // another shard may have just begun
		return nil, err
	}
	return newBatch(dir, plan), nil
}

// Save writes the plan.
func (b *Batch) Save() error {
	data, err := json.MarshalIndent(b.Plan, "", "  ")
	if err == nil {
		err = safefile.Write(filepath.Join(b.Dir, PlanFile), append(data, '\n'))
	}
	if err != nil {
		return fmt.Errorf("%s: cannot write there: %w; free some space, or give another folder", b.Dir, err)
	}
	return nil
}

func (p Plan) check() error {
	if p.Seeds < 1 || p.Seeds > MaxScenes {
		return fault.Inputf("seeds: %d is out of range; give a number from 1 to %d", p.Seeds, MaxScenes)
	}
	if n := max(p.Scenes, p.Seeds*len(p.Prompts)); n > MaxScenes {
		return fault.Inputf("%d scenes are past the limit of %d; split the batch", n, MaxScenes)
	}
	return nil
}

func vacant(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fault.Inputf("%w; give a folder to write the batch in", err)
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }) {
		return fault.Inputf("%s: it holds other files and is not a batch, so it is left alone; give a new or empty folder", dir)
	}
	return nil
}

// Is reports whether dir holds a batch.
func Is(dir string) bool { return exists(filepath.Join(dir, PlanFile)) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Open reads the batch in dir.
func Open(dir string) (*Batch, error) {
	path := filepath.Join(dir, PlanFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fault.Inputf("%w; give a folder that `setpiece batch` wrote", err)
	}
	var plan Plan
	switch err := json.Unmarshal(data, &plan); {
	case plan.Version > Version:
		return nil, fault.Inputf("%s: version %d is newer than %d, which this Setpiece reads; upgrade Setpiece", path, plan.Version, Version)
	case err != nil || plan.Version < 1 || plan.check() != nil:
		return nil, fault.Inputf("%s: it is not a plan that `setpiece batch` wrote; give another folder", path)
	}
	return newBatch(dir, plan), nil
}

func newBatch(dir string, plan Plan) *Batch {
	b := &Batch{Plan: plan, Dir: dir}
	b.settingsKey, b.pictureKey = plan.Settings.keys()
	seen := map[string]int{}
	for _, p := range plan.Prompts {
		name := Slug(p.Text) + "-" + digest(p.Text)[:8]
		if p.Graph != "" {
			name = Slug(p.ID) + "-" + digest([]string{p.Group, p.ID})[:8]
		}
		if seen[name]++; seen[name] > 1 {
			name += fmt.Sprint("-", seen[name])
		}
		b.names = append(b.names, name)
	}
	return b
}

// Superseded reports whether the folder's plan is no longer this one. It reads only the file's head.
func (b *Batch) Superseded() bool {
	file, err := os.Open(filepath.Join(b.Dir, PlanFile))
	if err != nil {
		return true
	}
	defer file.Close()
	const headBytes = 256                                  // the ID comes second, after the version
	head, _ := io.ReadAll(io.LimitReader(file, headBytes)) // what cannot be read does not match
	return !strings.Contains(string(head), b.ID)
}

// Len returns the number of scenes.
func (b *Batch) Len() int {
	if b.Scenes > 0 && len(b.Prompts) > 0 {
		return b.Scenes
	}
	return len(b.Prompts) * b.Seeds
}

// Task returns scene i. The seeds of one prompt are neighbours, unless the prompts take turns.
func (b *Batch) Task(i int) Task {
	prompt, turn := i/b.Seeds, i%b.Seeds
	if b.Scenes > 0 {
		prompt, turn = i%len(b.Prompts), i/len(b.Prompts)
	}
	seed := b.Seed + uint64(turn)
	return Task{b.Prompts[prompt], seed, fmt.Sprintf("%s-s%d", b.names[prompt], seed)}
}

// RunDir returns the folder of a scene's run.
func (b *Batch) RunDir(t Task) string { return filepath.Join(b.Dir, runsDir, t.Name) }

// Slug returns the first words of text, in a form that suits any file system.
func Slug(text string) string {
	const longest = 40
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		return "scene"
	}
	joined := strings.Join(words, "-")
	return strings.TrimSuffix(joined[:min(len(joined), longest)], "-")
}

// digest returns a short hash of a value that marshals to JSON.
func digest(value any) string {
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode(value); err != nil {
		fmt.Fprint(hash, value) // it holds a number that is not finite
	}
	return hex.EncodeToString(hash.Sum(nil)[:12])
}
