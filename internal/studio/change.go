package studio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"setpiece"
	"setpiece/internal/base/fault"
	"setpiece/internal/edit"
	"setpiece/internal/runfolder"
	"setpiece/internal/workspace"
	"setpiece/layout"
	"setpiece/operation"
)

type makeInput struct {
	Text string `json:"text"`
	// Scene is one to make again as a new version, from Text or else from what it was made from.
	Scene string `json:"scene"`
	Seed  uint64 `json:"seed"`
}

func (s *Server) make(r *http.Request, in makeInput, send stream) error {
	name := cmp.Or(in.Scene, s.space.Only())
	if name == "" {
		var err error
		if name, err = s.claim(in.Text); err != nil {
			return err
		}
		defer func() {
			if dir := filepath.Join(s.space.Root, name); !runfolder.Is(dir) {
				_ = os.RemoveAll(dir) // Nothing came of it, and an empty folder is not listed.
			}
		}()
	}
	opts, err := s.space.Existing(name)
	if err != nil {
		return err
	}
	opts.Seed = cmp.Or(in.Seed, opts.Seed)
	return s.write(name, opts, send, func(opts setpiece.Options) (*setpiece.Result, error) {
		if in.Text != "" || in.Scene == "" {
			return setpiece.Compose(r.Context(), in.Text, opts)
		}
		was, err := s.scenes.open(opts.Dir)
		if err != nil {
			return nil, err
		}
		return workspace.Remake(r.Context(), was.Graph, opts)
	})
}

// claim makes a new folder that is named for a description.
func (s *Server) claim(text string) (string, error) {
	const mostWords, longestWord = 6, 32 // bytes
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	words = slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains([]string{"a", "an", "the"}, word) || len(word) > longestWord
	})
	if cut := slices.IndexFunc(words, func(word string) bool { return word == "with" || word == "and" }); cut > 0 {
		words = words[:cut]
	}
	stem := strings.Join(words[:min(len(words), mostWords)], "-")
	if stem == "" || stem == modelsFolder || !filepath.IsLocal(stem) {
		stem = "scene"
	}
	for name, n := stem, 2; ; name, n = fmt.Sprint(stem, "-", n), n+1 {
		if err := os.Mkdir(filepath.Join(s.space.Root, name), 0o777); !errors.Is(err, fs.ErrExist) {
			return name, err
		}
	}
}

// An editInput has the stamp of the scene that the page shows, and one of its other fields.
type editInput struct {
	Stamp      string         `json:"stamp"`
	Text       string         `json:"text"`
	Selected   []string       `json:"selected"` // with Text
	Operations operation.List `json:"operations"`
	Undo       bool           `json:"undo"`
	Redo       bool           `json:"redo"`
	Restore    int            `json:"restore"`
}

var errStale = fault.Inputf("the scene was changed elsewhere meanwhile, so this change was not made; look at it as it is now, and try again")

func (s *Server) edit(r *http.Request, in editInput, send stream) error {
	opts, err := s.space.Existing(r.PathValue("scene"))
	if err != nil {
		return err
	}
	opts.ConfineAssets, opts.Selected = !s.offered(r.Context(), in.Operations), in.Selected
	return s.write(r.PathValue("scene"), opts, send, func(opts setpiece.Options) (_ *setpiece.Result, err error) {
		switch {
		case in.Stamp != runfolder.Stamp(opts.Dir): // Its ids may mean other things now.
			return nil, errStale
		case in.Undo:
			return setpiece.Undo(opts.Dir)
		case in.Redo:
			return setpiece.Redo(opts.Dir)
		case in.Restore != 0:
			return setpiece.Restore(opts.Dir, in.Restore)
		}
		if opts.Known, err = s.scenes.open(opts.Dir); err != nil {
			return nil, err
		}
		ctx := context.WithoutCancel(r.Context()) // It is saved even if the page is closed.
		if len(in.Operations) == 0 {
			return setpiece.Edit(ctx, in.Text, opts)
		}
		if drop, ok := in.Operations[0].(operation.SetPose); ok && len(in.Operations) == 1 {
			poses, err := foresee(opts.Known, drop)
			if err != nil {
				return nil, err
			}
			send(event{Landed: poses})
		}
		return setpiece.Apply(ctx, in.Operations, opts)
	})
}

// landing answers where a thing would come to rest, while it is being dragged.
func (s *Server) landing(w http.ResponseWriter, r *http.Request) error {
	var drop operation.SetPose
	if err := decode(w, r, &drop); err != nil {
		return err
	}
	result, _, err := s.read(r)
	if err != nil {
		return err
	}
	var answer event
	if answer.Landed, err = foresee(result, drop); err != nil {
		answer.Error = err.Error()
	}
	return reply(w, answer)
}

func foresee(r *setpiece.Result, drop operation.SetPose) (map[string]pose, error) {
	landed, err := edit.New(r.Graph, r.Scene, layout.Options{}, nil).Landing(drop)
	poses := make(map[string]pose, len(landed))
	for id, p := range landed {
		poses[id] = poseOf(p)
	}
	return poses, err
}
