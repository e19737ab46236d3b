package lexicon

import (
	"strings"

	"setpiece/internal/knowledge/concept"
)

// Expand returns the words that shorthand or a symbol stands for, or "".
func Expand(word string) string { return load().spellings[word] }

// Correct returns the word or words that an unknown one is a likely slip for, or "". The lexicon is a small
// part of English, so it allows only slips that seldom make another word, and more in longer words.
func Correct(word string) string {
	const shortest, middling, long, longest = 4, 6, 8, 16
	n := len(word)
	if n < shortest || n > longest || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") != "" || strings.Contains(word, "-") {
		return ""
	}
	var swapped, doubled, others []string
	for i := 1; i < n; i++ {
		if i+1 < n {
			swapped = append(swapped, word[:i]+word[i+1:i+2]+word[i:i+1]+word[i+2:])
		}
		if word[i] == word[i-1] {
			doubled = append(doubled, word[:i]+word[i+1:])
		} else if n > shortest {
			doubled = append(doubled, word[:i]+word[i:i+1]+word[i:])
		}
		stem := len(concept.Stem(word))
		for letter := 'a'; letter <= 'z' && stem >= middling-1 && i < stem && !endsIn(word, "ed", "ing", "ly"); letter++ {
			others = append(others, word[:i]+string(letter)+word[i:])
			vowels, swap := strings.ContainsRune("aeiou", letter) && strings.Contains("aeiou", word[i:i+1]), word[:i]+string(letter)+word[i+1:]
			if vowels && (stem > middling || load().listed(swap).Is(Color)) || stem >= long && i < stem-1 {
				others = append(others, swap)
			}
		}
		if stem > middling && i < stem-1 && !endsIn(word, "ed", "ing", "ly") {
			others = append(others, word[:i]+word[i+1:])
		}
	}
	if n >= middling {
		others = append(others, word+"e")
	}
	for i, candidates := range [][]string{swapped, doubled, others} {
		for _, candidate := range candidates {
			w := load().entry(candidate)
			if single := load().entry(concept.Stem(candidate)); !w.Known() && single.Is(Noun) {
				w = single
			}
			if candidate == word {
				continue
			}
			if w.Concept() != nil || w.Is(Room, Place, Preposition, Color, Material, Number, Region) || i < 2 && w.Known() && !w.Is(Foreign, Abstract) ||
				strings.HasSuffix(candidate, "ing") && load().openers[candidate] {
				return candidate
			}
		}
	}
	for i := 2; i < n-1; i++ { // A space is missing: "onthe".
		if first, second := load().listed(word[:i]), load().listed(word[i:]); first.Is(Preposition, Joiner) && second.Is(Determiner) || load().listed(word[:i]+" "+word[i:]).Is(Preposition) {
			return word[:i] + " " + word[i:]
		}
	}
	return ""
}
