package nouns

import "slices"

// A replica is a word that turns a thing into a small copy of it.
type replica struct {
	before, after bool     // where the word may stand
	of            []string // the groups that it applies to; nil for all
	extent        float64  // metres
	like          string   // what stands in when there is no model of the thing itself
}

var replicas = map[string]replica{
	"toy":       {true, true, copied, 0.22, "toy"},
	"model":     {true, true, copied, 0.3, "toy"},
	"miniature": {true, true, nil, 0.15, "figurine"},
	"plush":     {true, true, living, 0.32, "stuffed animal"},
	"plushie":   {false, true, living, 0.32, "stuffed animal"},
	"stuffed":   {true, false, living, 0.32, "stuffed animal"},
	"origami":   {true, false, copied, 0.14, "paper airplane"},
	"figurine":  {false, true, nil, 0.16, "figurine"},
	"statuette": {false, true, nil, 0.22, "figurine"},
	"ornament":  {false, true, nil, 0.16, "figurine"},
	"sculpture": {false, true, living, 0.48, "sculpture"},
}

var (
	// "Plush" makes a toy of a fox, but not of a sofa.
	living = []string{"people", "mammals", "birds", "other animals"}
	// Only these are made as toys: a toy shelf holds toys, and a toy truck is one.
	copied = append([]string{"vehicles", "boats and aircraft", "buildings", "trees", "instruments"}, living...)
	// A dog toy is for a dog.
	toyOwners = []string{"dog", "puppy", "cat", "baby", "child"}
)

// miniature returns the noun for words such as "toy car" or "fox figurine", or nil.
func miniature(words []string) *Noun {
	if len(words) < 2 {
		return nil
	}
	last := len(words) - 1
	word, rest := Stem(words[last]), words[:last]
	if !replicas[word].after {
		if word, rest = words[0], words[1:]; !replicas[word].before {
			return nil
		}
	}
	r, thing := replicas[word], ByKey(Key(rest))
	switch {
	case thing == nil, r.of != nil && !slices.Contains(r.of, thing.Group):
		return nil
	case Stem(words[last]) == "toy" && slices.Contains(toyOwners, thing.Name):
		return nil
	}
	return &Noun{
		Name: word + " " + thing.Name, Size: thing.Size.Mul(min(r.extent/thing.Extent(), 1)),
		Group: "toys", Spread: 2, Broader: thing.Name, Like: r.like, Plain: true, Replica: true,
	}
}
