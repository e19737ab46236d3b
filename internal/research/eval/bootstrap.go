package eval

import (
	"math/rand/v2"
	"slices"
)

// resamples is the size of the bootstrap.
const resamples = 2000

// An Estimate is a mean over prompts, with its 95% interval.
type Estimate struct {
	Mean    float64 `json:"mean"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	Prompts int     `json:"prompts"`
}

func mean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}

// estimate returns the mean of some values with a percentile bootstrap interval. The same values
// give the same interval, in any order.
func estimate(values []float64) Estimate {
	values = slices.Sorted(slices.Values(values))
	random := rand.New(rand.NewPCG(1, 1))
	means := make([]float64, resamples)
	for i := range means {
		for range values {
			means[i] += values[random.IntN(len(values))]
		}
		means[i] /= float64(len(values))
	}
	slices.Sort(means)
	const tail = resamples / 40
	return Estimate{mean(values), means[tail], means[resamples-1-tail], len(values)}
}

// byPrompt returns a figure's mean over the seeds of each prompt. Prompts are what is resampled,
// since the seeds of one are not independent.
func byPrompt(scores []Score, f Figure) map[string]float64 {
	values := map[string][]float64{}
	for _, s := range scores {
		if v, ok := s.Figures[f]; ok {
			values[s.key()] = append(values[s.key()], v)
		}
	}
	means := make(map[string]float64, len(values))
	for key, list := range values {
		means[key] = mean(list)
	}
	return means
}

// key is the same for one prompt in any set.
func (s Subject) key() string {
	switch {
	case s.Prompt != "":
		return s.Prompt
	case s.ID != "":
		return s.ID
	}
	return s.Path
}

// differences returns, for each prompt that both have, how far one method lies above a baseline.
func differences(method, baseline map[string]float64) (list []float64) {
	for key, v := range method {
		if base, ok := baseline[key]; ok {
			list = append(list, v-base)
		}
	}
	return list
}
