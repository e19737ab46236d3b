package nouns

import (
	"slices"
	"strings"
)

// A replica is a word that turns a thing into a small copy of it.
type replica struct {
	before, after bool    // where the word may stand
	livingOnly    bool    // "plush" makes a toy of a fox, but not of a sofa
	extent        float64 // metres
	like          string  // what stands in when there is no model of the thing itself
}

var replicas = map[string]replica{
	"toy":       {true, true, false, 0.22, "toy"},
	"model":     {true, true, false, 0.3, "toy"},
	"miniature": {true, true, false, 0.15, "figurine"},
	"plush":     {true, true, true, 0.32, "stuffed animal"},
	"plushie":   {false, true, true, 0.32, "stuffed animal"},
	"stuffed":   {true, false, true, 0.32, "stuffed animal"},
	"origami":   {true, false, false, 0.14, "paper airplane"},
	"figurine":  {false, true, false, 0.16, "figurine"},
	"statuette": {false, true, false, 0.22, "figurine"},
	"ornament":  {false, true, false, 0.16, "figurine"},
	"sculpture": {false, true, true, 0.48, "sculpture"},
}

var (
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
	case thing == nil, r.livingOnly && !slices.Contains(living, thing.Group):
		return nil
	case !slices.Contains(copied, thing.Group) && thing.Name != "robot":
		return nil
	case Stem(words[last]) == "toy" && slices.Contains(toyOwners, thing.Name):
		return nil
	}
	return &Noun{
		Name: strings.Join([]string{word, thing.Name}, " "), Size: thing.Size.Mul(r.extent / thing.Extent()),
		Group: "toys", Spread: 2, Broader: thing.Name, Like: r.like, Plain: true, Replica: true,
	}
}
