package eval

import (
	"fmt"
	"strings"

	"setpiece/internal/ai/pyworker"
	"setpiece/internal/research/eval/t3bench"
)

// A Protocol says how a score came about.
type Protocol struct {
	Model  *pyworker.Model `json:"model,omitempty"`
	Judge  string          `json:"judge,omitempty"`
	Views  string          `json:"views,omitempty"`
	Method string          `json:"method"`
	// Comparable is set if the score may stand beside published figures. If not, Differs says why.
	Comparable bool     `json:"comparable"`
	Differs    []string `json:"differs,omitempty"`
}

// The names of the protocols.
const (
	clipProtocol      = "clip"
	qualityProtocol   = "t3bench_quality"
	alignmentProtocol = "t3bench_alignment"
	fclProtocol       = "fcl"
	mujocoProtocol    = "mujoco"
	labelsProtocol    = "sceneeval"
)

// protocols returns, by name, the protocol of each score that has an outside judge.
func (e *Evaluator) protocols() map[string]Protocol {
	all := map[string]Protocol{}
	add := func(name, published string, p Protocol) {
		if p.Model.Name != published {
			p.Differs = append(p.Differs, "the model is not "+published)
		}
		p.Comparable = len(p.Differs) == 0
		all[name] = p
	}
	if e.CLIP != nil {
		add(clipProtocol, pyworker.DefaultCLIP, Protocol{
			Model: e.CLIP, Views: ringWords(e.Views), Method: "100 × the cosine between the prompt and each view; their mean and their maximum",
			Differs: []string{"the PhiP-G paper names neither its CLIP model nor its views"},
		})
	}
	if e.Reward != nil {
		add(qualityProtocol, pyworker.DefaultReward, Protocol{Model: e.Reward, Views: t3bench.QualityViews, Method: t3bench.QualityMethod})
	}
	if e.Captioner != nil {
		p := Protocol{
			Model: e.Captioner, Judge: e.Judge.Model(), Views: t3bench.AlignmentViews, Method: t3bench.AlignmentMethod,
			Differs: []string{"the judge's instructions are in Setpiece's words"},
		}
		if p.Judge != t3bench.Judge {
			p.Differs = append(p.Differs, "the judge is not "+t3bench.Judge)
		}
		add(alignmentProtocol, pyworker.DefaultCaptioner, p)
	}
	if e.Judges != nil {
		all[fclProtocol] = Protocol{
			Model: e.Judges.FCL, Comparable: true, Method: "SceneEval's COL, the share of objects that cut another, and still do when moved 5 mm apart",
		}
		all[mujocoProtocol] = Protocol{
			Model: e.Judges.MuJoCo, Method: "the share of loose objects that move under 1 cm in 5 s",
			Differs: []string{"every method's meshes get Setpiece's convex parts and masses"},
		}
	}
	if e.Labels != nil {
		all[labelsProtocol] = Protocol{
			Method:  "SceneEval's measures and thresholds, in Setpiece's code",
			Differs: []string{"names and words stand for its vision model, in all but NAV"},
		}
	}
	return all
}

// label names the model and says whether the score is comparable.
func (p Protocol) label() string {
	model := "By the labels"
	if p.Model != nil {
		model = fmt.Sprintf("%s (%.19s)", p.Model.Name, p.Model.Revision)
	}
	if p.Judge != "" {
		model += ", judged by " + p.Judge
	}
	if p.Comparable {
		return model + ". Comparable with published figures."
	}
	return model + ". Not comparable with published figures: " + strings.Join(p.Differs, "; ") + "."
}
