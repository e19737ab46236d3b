package generated

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"image"
	"image/draw"
	"slices"
	"strings"
	"sync"

	"setpiece/diagnostic"
	"setpiece/internal/ai/llm"
	"setpiece/internal/picture/raster"
)

var (
	// drawText is the prompt, then a line for each candidate.
	//
	//go:embed draw.txt
	drawText string
	//go:embed choose.txt
	chooseText string
)

// draw returns the best of several drawings. It goes on while any of them is usable.
func (s source) draw(ctx context.Context, name string) (_ *image.NRGBA, warnings diagnostic.List, _ error) {
	prompt, rest, _ := strings.Cut(strings.TrimSpace(drawText), "\n\n")
	looks := strings.Split(rest, "\n")
	s.tell("%s: drawing %d pictures", name, len(looks))
	drawings, errs := make([]*image.NRGBA, len(looks)), make([]error, len(looks))
	var group sync.WaitGroup
	for i, look := range looks {
		group.Go(func() {
			var file []byte
			if file, errs[i] = s.client.Image(ctx, strings.ReplaceAll(prompt, "{name}", name)+" "+look); errs[i] == nil {
				drawings[i], errs[i] = prepare(file)
			}
		})
	}
	group.Wait()
	drawings = slices.DeleteFunc(drawings, func(d *image.NRGBA) bool { return d == nil })
	switch failure := cmp.Or(errs...); {
	case len(drawings) == 0:
		return nil, nil, fmt.Errorf("drawing %q: %w", name, failure)
	case failure != nil:
		warnings = append(warnings, diagnostic.Failure(failure, "only %d of %d pictures of %q could be used", len(drawings), len(looks), name))
	}
	best, problems := s.choose(ctx, name, drawings)
	return drawings[best], append(warnings, problems...), nil
}

type choice struct {
	Reason string `json:"reason"`
	Best   int    `json:"best" jsonschema_description:"The number of the best picture, counting from 1."`
}

// choose returns the place of the best drawing. They are paid for, so it falls back and never fails.
func (s source) choose(ctx context.Context, name string, drawings []*image.NRGBA) (best int, warnings diagnostic.List) {
	if len(drawings) == 1 {
		return 0, nil
	}
	files := make([][]byte, len(drawings))
	for i, d := range drawings {
		onWhite := image.NewNRGBA(d.Rect)
		draw.Draw(onWhite, d.Rect, image.White, image.Point{}, draw.Src)
		draw.Draw(onWhite, d.Rect, d, image.Point{}, draw.Over)
		files[i] = raster.PNG(onWhite)
	}
	if s.Score != nil {
		scores, err := s.Score(ctx, name, files)
		if err == nil && len(scores) != len(files) {
			err = fmt.Errorf("%d scores for %d pictures", len(scores), len(files))
		}
		if err == nil {
			return max(slices.Index(scores, slices.Max(scores)), 0), nil
		}
		warnings = append(warnings, diagnostic.Failure(err, "CLIP failed, so the vision model chose the picture of %q", name))
	}
	answer, err := llm.Ask(ctx, s.client, llm.Prompt(chooseText, "The object: "+name, files...), func(c *choice) error {
		if c.Best < 1 || c.Best > len(files) {
			return fmt.Errorf("best must be from 1 to %d", len(files))
		}
		return nil
	})
	if err != nil {
		return 0, append(warnings, diagnostic.Failure(err, "the first picture of %q was taken, because the vision model could not choose", name))
	}
	return answer.Best - 1, warnings
}
