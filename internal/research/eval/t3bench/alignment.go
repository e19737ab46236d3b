package t3bench

import (
	"context"
	_ "embed" // the instructions
	"errors"
	"fmt"
	"image"
	"strings"

	"setpiece/internal/ai/llm"
)

// AlignmentViews describes the pictures of [Stage.CaptionViews].
const AlignmentViews = "12 icosahedron viewpoints at a field of 60°; 512 px, unlit, on black, no ground or walls"

// AlignmentMethod describes how their captions become a score.
const AlignmentMethod = "a language model merges the captions and rates from 1 to 5 how much of the prompt they recall; (rating − 1) × 25"

// Judge is the language model of the published scores.
const Judge = "gpt-4"

var (
	//go:embed merge.txt
	mergeText string
	//go:embed rate.txt
	rateText string
)

// CaptionViews returns the pictures to caption for [Align].
func (s Stage) CaptionViews() (pictures []*image.NRGBA) {
	for _, from := range icosphere(0).points {
		pictures = append(pictures, s.picture(from, fields[0]))
	}
	return pictures
}

// An Alignment is how well captions of a scene recall its prompt.
type Alignment struct {
	Captions []string `json:"captions"`
	Merged   string   `json:"merged"`
	Reason   string   `json:"reason"`
	Rating   int      `json:"rating"`
}

// Score returns the rating on a scale from 0 to 100.
func (a Alignment) Score() float64 { return float64(a.Rating-1) * 25 }

type merged struct {
	Caption string `json:"caption" jsonschema:"maxLength=600"`
}

type rating struct {
	Reason string `json:"reason" jsonschema:"maxLength=600"`
	Rating int    `json:"rating" jsonschema:"minimum=1,maximum=5" jsonschema_description:"From 1 to 5."`
}

// Align has a model merge the captions, without sight of the prompt, and then rate the result.
func Align(ctx context.Context, judge *llm.Client, prompt string, captions []string) (Alignment, error) {
	m, err := llm.Ask[merged](ctx, judge, llm.Prompt(mergeText, "- "+strings.Join(captions, "\n- ")), nil)
	if err != nil {
		return Alignment{}, err
	}
	r, err := llm.Ask(ctx, judge, llm.Prompt(rateText, fmt.Sprintf("Prompt: %q\nCaption: %q", prompt, m.Caption)), func(r *rating) error {
		if r.Rating < 1 || r.Rating > 5 {
			return errors.New("rating must be from 1 to 5")
		}
		return nil
	})
	return Alignment{captions, m.Caption, r.Reason, r.Rating}, err
}
