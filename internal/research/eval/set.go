// Package eval scores scenes: by geometry, by CLIP and by T3Bench. It sums the scores of one or
// several methods up in tables, with bootstrap intervals.
package eval

import (
	"fmt"
	"os"
	"path/filepath"

	"setpiece/internal/base/fault"
	"setpiece/internal/format/gltfio"
	"setpiece/internal/research/batch"
	"setpiece/internal/research/batch/prompts"
	"setpiece/internal/runfolder"
	"setpiece/scene"
	"setpiece/scenegraph"
)

// A Set is the scenes of one method.
type Set struct {
	Name     string
	Subjects []Subject
	Warnings []string
}

// Foreign reports whether the set is of another method's files.
func (set *Set) Foreign() bool { return set.Subjects[0].foreign }

// A Subject is one scene to score.
type Subject struct {
	Group  string `json:"group"`
	ID     string `json:"id,omitempty"`
	Prompt string `json:"prompt"`
	Seed   uint64 `json:"seed"`
	Path   string `json:"path,omitempty"` // of a run or a glTF file
	// Error says why the method has no scene for the prompt.
	Error string `json:"error,omitempty"`

	foreign bool
	times   Figures
}

// Open returns the scenes of a run, of a batch, or of another method's glTF files. Only those
// take a list of prompts, which may be nil.
func Open(path string, list []prompts.Prompt) (*Set, error) {
	full, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	set := &Set{Name: filepath.Base(full)}
	switch _, missing := os.Stat(path); {
	case missing != nil:
		err = fault.Inputf("%s: there is no such folder; give a run, a batch or a folder of GLB files", path)
	case batch.Is(path):
		err = set.addBatch(path)
	case runfolder.Is(path):
		err = set.addRun(path)
	default:
		err = set.addFolder(path, list)
	}
	return set, err
}

func (set *Set) addRun(dir string) error {
	s, err := runfolder.ReadScene(dir)
	if err != nil {
		return err
	}
	g, err := scenegraph.ReadFile(filepath.Join(dir, runfolder.GraphFile))
	if err != nil {
		return err
	}
	set.Subjects = append(set.Subjects, Subject{Group: set.Name, Prompt: g.Prompt, Seed: s.Seed, Path: dir})
	return nil
}

func (set *Set) addBatch(dir string) error {
	b, err := batch.Open(dir)
	if err != nil {
		return err
	}
	for i := range b.Len() {
		t := b.Task(i)
		s, outcome := Subject{Group: t.Group, ID: t.ID, Prompt: t.Text, Seed: t.Seed}, b.Outcome(t)
		if outcome.Status.Made() {
			s.Path, s.times = b.RunDir(t), Figures{Seconds: outcome.Seconds, LayoutSeconds: outcome.LayoutSeconds}
		}
		if s.Error = outcome.Error; outcome.Status != batch.Pending {
			set.Subjects = append(set.Subjects, s)
		}
	}
	if len(set.Subjects) == 0 {
		return fault.Inputf("%s: none of its scenes is made yet; run its `setpiece batch` command again", dir)
	}
	if pending := b.Len() - len(set.Subjects); pending > 0 {
		set.Warnings = append(set.Warnings, fmt.Sprintf("%s: %d of its %d scenes are not made yet, and are left out", dir, pending, b.Len()))
	}
	return nil
}

// load returns the nodes of a subject's file. Those of a run are read back from the GLB of its scene
// as that stands, so that it is judged as another method's would be. Only a run has a graph and a scene.
func (s Subject) load() (nodes []gltfio.Node, g *scenegraph.Graph, own *scene.Scene, err error) {
	if s.foreign {
		nodes, err = gltfio.ReadNodes(s.Path)
		return nodes, nil, nil, err
	}
	if g, own, err = runfolder.Read(s.Path); err != nil {
		return nil, nil, nil, err
	}
	glb, err := runfolder.GLB(own)
	if err != nil {
		return nil, nil, nil, err
	}
	file, err := gltfio.Decode(s.Path, glb)
	if err != nil {
		return nil, nil, nil, err
	}
	nodes, err = file.Nodes()
	return nodes, g, own, err
}
