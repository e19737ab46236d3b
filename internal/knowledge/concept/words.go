package concept

import (
	"slices"
	"strings"
	"unicode"
)

// Words splits a phrase or a file name into lower-case words. Capitals, digits and punctuation
// divide words, and digits are dropped: "loungeSofa_2" gives "lounge" and "sofa".
func Words(text string) []string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r != ' ' && (r < 'a' || r > 'z') }) {
		return strings.Fields(text) // most calls, and all of the data
	}
	var words []string
	runes := []rune(possessive.Replace(text))
	start := -1
	for i := 0; i <= len(runes); i++ {
		letter := i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsMark(runes[i]))
		if start >= 0 && (!letter || startsWord(runes, i)) {
			words, start = append(words, strings.ToLower(string(runes[start:i]))), -1
		}
		if letter && start < 0 {
			start = i
		}
	}
	return words
}

// startsWord finds the S in "loungeSofa" and in "TVStand", but not the V in "TVs".
func startsWord(runes []rune, i int) bool {
	return unicode.IsUpper(runes[i]) && (unicode.IsLower(runes[i-1]) ||
		i+2 < len(runes) && unicode.IsLower(runes[i+1]) && unicode.IsLower(runes[i+2]))
}

// Key returns words in a form that is the same for the singular and the plural, and whether or
// not a compound is written with a space. It is for comparing, not for showing.
func Key(words []string) string {
	var key strings.Builder
	for i, word := range words {
		if word == "glasses" && i > 0 && !slices.Contains(eyewear, words[i-1]) {
			word = "glass"
		}
		key.WriteString(Stem(word))
	}
	return key.String()
}

// eyewear are the words after which "glasses" is not the plural of "glass".
var eyewear = []string{"reading", "sun", "eye"}

// irregular holds the words that the rules in Stem get wrong. Some stay plural because the
// singular is another thing.
var irregular = map[string]string{
	"men": "man", "women": "woman", "children": "child", "people": "person", "mice": "mouse", "geese": "goose",
	"feet": "foot", "teeth": "tooth", "oxen": "ox", "cacti": "cactus", "octopi": "octopus", "snowmen": "snowman",
	"knives": "knife", "leaves": "leaf", "loaves": "loaf", "wolves": "wolf", "scarves": "scarf", "calves": "calf",
	"cookies": "cookie", "brownies": "brownie", "smoothies": "smoothie", "hoodies": "hoodie", "beanies": "beanie",
	"tomatoes": "tomato", "potatoes": "potato", "mangoes": "mango", "dominoes": "domino", "flamingoes": "flamingo",
	"buses": "bus", "cactuses": "cactus", "octopuses": "octopus", "canvases": "canvas", "canvas": "canvas",
	"axes": "axe", "skis": "ski", "kiwis": "kiwi", "taxis": "taxi", "lens": "lens", "glasses": "glasses", "shorts": "shorts",
	"sunglasses": "sunglasses", "eyeglasses": "eyeglasses", "wellies": "wellie", "plushies": "plushie", "collies": "collie",
}

// Stem returns the singular of a lower-case noun.
func Stem(word string) string {
	if stem, ok := irregular[word]; ok {
		return stem
	}
	ends := func(suffixes ...string) bool {
		return slices.ContainsFunc(suffixes, func(s string) bool { return strings.HasSuffix(word, s) })
	}
	switch n := len(word); {
	case n < 3 || word[n-1] != 's' || ends("ss", "us", "is"):
		return word
	case ends("shelves"):
		return word[:n-3] + "f"
	case n > 4 && ends("ies"):
		return word[:n-3] + "y"
	case ends("ches", "shes", "sses", "xes"):
		return word[:n-2]
	default:
		return word[:n-1]
	}
}

var (
	// A link ends the part of a phrase that names the thing.
	links = []string{"of", "with", "for", "in", "on", "without", "made", "full", "filled"}
	// A measure counts the thing that follows "of", and is not one itself.
	measures = []string{"pair", "set", "piece", "slice", "stack", "pile", "bunch", "row", "group", "couple", "collection", "sheet", "heap", "cluster"}
)

// Readings returns what a phrase may be taken to name, from the whole phrase down to its head noun:
// "old floor lamp with shade" gives itself, "old floor lamp", "floor lamp" and "lamp".
func Readings(phrase string) [][]string {
	// Longer phrases than this name nothing, and would take quadratic time.
	const longest = 8
	words := Words(phrase)
	var readings [][]string
	for len(words) > 0 {
		link := 1 + slices.IndexFunc(words[1:], func(w string) bool { return slices.Contains(links, w) })
		if link == 0 {
			break
		}
		for start := max(0, len(words)-longest); start < link; start++ { // "oak chest of drawers"
			readings = append(readings, words[start:])
		}
		if words[link] == "of" && link+1 < len(words) && slices.Contains(measures, Stem(words[link-1])) {
			words = words[link+1:]
		} else {
			words = words[:link]
		}
	}
	for start := max(0, len(words)-longest); start < len(words); start++ {
		readings = append(readings, words[start:])
	}
	if last := len(words) - 1; last > 0 && last < longest && slices.Contains(measures, Stem(words[last])) { // "pen set"
		readings = append(readings, Readings(strings.Join(words[:last], " "))...)
	}
	return readings
}

var possessive = strings.NewReplacer("'s", "", "’s", "")

// adjectives maps describing words to the one that stands for all that mean the same.
var adjectives = map[string]string{
	"wooden": "wood", "timber": "wood", "metallic": "metal", "steel": "metal", "golden": "gold", "gray": "grey",
	"circular": "round", "rectangle": "rectangular", "big": "large", "huge": "large", "little": "small", "tiny": "small",
	"antique": "vintage", "old": "vintage", "retro": "vintage", "classic": "vintage", "contemporary": "modern",
	"upholstered": "fabric", "cushioned": "fabric", "padded": "fabric", "garden": "outdoor", "patio": "outdoor",
}

// Adjective returns one form for a lower-case describing word and those that mean the same.
func Adjective(word string) string {
	if same, ok := adjectives[word]; ok {
		return same
	}
	return Stem(word)
}

// IsFiller reports whether a lower-case word only joins others.
func IsFiller(word string) bool {
	return slices.Contains(links, word) || word == "the" || word == "and"
}
