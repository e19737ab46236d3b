package concept

import (
	"slices"

	"setpiece/internal/knowledge"
)

// A replica is a word that turns a thing into a small copy of it.
type replica struct {
	Before, After bool     // where the word may stand
	Of            string   // the trait of what it applies to, if not everything
	NotAfter      []string `toml:"not-after"` // a dog toy is for a dog
	Extent        float64  // centimetres
	Like          string   // what serves when there is no model of the thing itself
}

func (t *concepts) addReplicas(f knowledge.File[sections]) error {
	for word, r := range knowledge.Sorted(f.Data.Replicas) {
		place := f.At("replicas", word)
		if _, err := traitAt(place, r.Of); err != nil && r.Of != "" {
			return err
		} else if !(r.Extent > 0) {
			return place.Errorf("it has no extent; give the longest side in centimetres")
		}
		t.replicas[word] = r
	}
	return nil
}

// miniature returns the concept for words such as "toy car" or "fox figurine", or nil.
func miniature(words []string) *Concept {
	if len(words) < 2 {
		return nil
	}
	replicas, last := table().replicas, len(words)-1
	word, rest := Stem(words[last]), words[:last]
	after := replicas[word].After
	if !after {
		if word, rest = words[0], words[1:]; !replicas[word].Before {
			return nil
		}
	}
	r, thing := replicas[word], ByKey(Key(rest))
	if thing == nil || r.Of != "" && !thing.Has(traitsByName[r.Of]) || after && slices.Contains(r.NotAfter, thing.Name) {
		return nil
	}
	c := &Concept{
		Name: word + " " + thing.Name, Size: thing.Size.Mul(min(r.Extent/100/thing.Extent(), 1)), Spread: 2, Density: usualDensity,
		Broader: thing.Name, Like: r.Like, Plain: true, Replica: true, traits: thing.traits & (Profile | Being), parts: thing.parts,
	}
	if like := table().byName[r.Like]; like != nil {
		c.category, c.Density, c.Habits = like.category, like.Density, like.Habits
	}
	return c
}
