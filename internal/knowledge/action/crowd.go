package action

import (
	"slices"

	"setpiece/internal/knowledge"
	"setpiece/internal/knowledge/concept"
)

// A Crowd is who is in some places when they are busy.
type Crowd struct {
	Places []string
	// Seated and Standing are actions to deal out. Share is that of the seats which are taken, and Afoot how many stand.
	Seated, Standing []string
	Share            float64
	Afoot            int
	// Who names them, and Staff someone who works there.
	Who, Staff string
}

// Busy reports whether a word says that a place has people in it.
func Busy(word string) bool { return slices.Contains(known().Cast.Busy, word) }

// CrowdOf returns who is in a place if some words say that it is busy, or nil.
func CrowdOf(place string, style []string) *Crowd {
	if !slices.ContainsFunc(style, Busy) {
		return nil
	}
	return CrowdIn(place)
}

// CrowdIn returns who would be in a place, or nil.
func CrowdIn(place string) *Crowd {
	for _, c := range knowledge.Sorted(known().Crowds) {
		if slices.Contains(c.Places, place) {
			return c
		}
	}
	return nil
}

// A Company is several people for whom there is one word, such as a family.
type Company struct {
	// Called is the plural of what each is, and Count how many there usually are.
	Called string
	Count  int
	// Members are the kinds of person that they are in turn, if those differ.
	Members []string
}

// CompanyCalled returns the people that a word stands for, or nil.
func CompanyCalled(word string) *Company { return known().Companies[word] }

// Member returns the kind of person that one of an object's copies is, counted from zero.
func Member(name string, rank int) string {
	for _, c := range knowledge.Sorted(known().Companies) {
		if len(c.Members) > 0 && concept.For(c.Called) == concept.For(name) {
			return c.Members[rank%len(c.Members)]
		}
	}
	return name
}
