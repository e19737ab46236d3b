package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/safefile"
	"setpiece/internal/picture/views"
	"setpiece/scene"
	"setpiece/supervisor"
)

// reviewVersion is the version of review.json that this package writes, and the newest it reads.
const reviewVersion = 1

// A review is rounds/review.json.
type review struct {
	Version int             `json:"version"`
	Stop    supervisor.Stop `json:"stop"`
	Best    int             `json:"best"`
	Rounds  []round         `json:"rounds"`
}

type round struct {
	supervisor.Round
	// Marks are the copies that are numbered in the pictures, from one.
	Marks []string  `json:"marks"`
	Views []picture `json:"views"`
}

// A picture is a file, relative to the run's folder.
type picture struct {
	File    string `json:"file"`
	Caption string `json:"caption"`
}

// SaveRounds records a review in the folder [Rounds] of dir: review.json, and for each round a
// folder with the pictures of its scene. With no review it writes nothing.
func SaveRounds(dir string, result *supervisor.Result) error {
	if result == nil {
		return nil
	}
	saved := review{Version: reviewVersion, Stop: result.Stop, Best: result.Best}
	drawn := map[*scene.Scene][]views.View{} // a round that changes nothing keeps its scene
	for _, r := range result.Rounds {
		if drawn[r.Scene] == nil && len(r.Scene.Objects) > 0 {
			draw := views.Marks
			if len(r.Verdicts) > 0 {
				draw = views.Draw
			}
			drawn[r.Scene] = draw(r.Graph, r.Scene)
		}
		r.Attempts, r.Faults, r.Verdicts = list(r.Attempts), list(r.Faults), list(r.Verdicts)
		out := round{Round: r, Marks: []string{}, Views: []picture{}}
		for _, i := range views.Marked(r.Scene) {
			out.Marks = append(out.Marks, r.Scene.Objects[i].ID)
		}
		for _, v := range drawn[r.Scene] {
			file := Rounds + "/" + strconv.Itoa(r.Number) + "/" + v.Name + ".png"
			if err := safefile.Write(filepath.Join(dir, file), v.PNG); err != nil {
				return err
			}
			out.Views = append(out.Views, picture{file, v.Caption})
		}
		saved.Rounds = append(saved.Rounds, out)
	}
	data, err := json.MarshalIndent(saved, "", "  ")
	if err != nil {
		return err
	}
	return safefile.Write(reviewFile(dir), append(data, '\n'))
}

// list keeps an empty list from being written as null.
func list[T any](items []T) []T { return append([]T{}, items...) }

func reviewFile(dir string) string { return filepath.Join(dir, Rounds, "review.json") }

// readReview returns nil for a run that has no record of a review.
func readReview(dir string) (*review, error) {
	data, err := os.ReadFile(reviewFile(dir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var r review
	err = json.Unmarshal(data, &r)
	switch {
	case r.Version > reviewVersion:
		return nil, fault.Inputf("%s: version %d is newer than this program reads (%d); update Setpiece", reviewFile(dir), r.Version, reviewVersion)
	case err != nil:
		return nil, fault.Inputf("%s: %w; remove the folder %s to do without it", reviewFile(dir), err, Rounds)
	}
	for i, round := range r.Rounds {
		r.Rounds[i].Views = present(dir, round.Views)
	}
	return &r, nil
}

var endings = map[supervisor.Stop]string{
	supervisor.Passed:         "The scene passed.",
	supervisor.RoundLimit:     "The review stopped at the round limit.",
	supervisor.NothingToTry:   "The review stopped with nothing left to try.",
	supervisor.ReviewerFailed: "The vision model failed, so geometry went on alone.",
}

// Ending says why the review stopped, and which round was kept.
func (r *review) Ending() string {
	if len(r.Rounds) < 2 {
		return endings[r.Stop]
	}
	return fmt.Sprintf("%s Round %d is the result.", endings[r.Stop], r.Best)
}
