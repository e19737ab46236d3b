package shape

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A token is a word, a number, a colour, or one of { } , and ; which also stands for a line's end.
type token struct {
	text string
	line int
}

// tokens is what is left to read. It always ends with an empty token.
type tokens []token

var spacer = strings.NewReplacer("{", " { ", "}", " } ", ",", " , ", ";", " ; ", "−", "-")

func scan(text string) (list tokens) {
	if len(text) > maxText {
		fail(0, fmt.Sprintf("keep it under %d, with repeat and mirror", maxText), "the text has %d bytes", len(text))
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		line, _, _ = strings.Cut(line, "//")
		for word := range strings.FieldsSeq(spacer.Replace(strings.ToLower(line))) {
			list = append(list, token{word, number})
		}
		if len(list) > 0 && list[len(list)-1].text != "," {
			list = append(list, token{";", number})
		}
	}
	return append(list, token{"", number})
}

func (t *tokens) peek() string { return (*t)[0].text }

func (t *tokens) line() int { return (*t)[0].line }

func (t *tokens) next() string {
	text := t.peek()
	if text != "" {
		*t = (*t)[1:]
	}
	return text
}

func (t *tokens) accept(text string) bool { return t.peek() == text && t.next() == text }

// ended reports whether the statement has no more words.
func (t *tokens) ended() bool { return t.peek() == ";" || t.peek() == "}" || t.peek() == "" }

// numbers reads all the numbers that come next.
func (t *tokens) numbers() (list []float64) {
	for {
		v, err := strconv.ParseFloat(t.peek(), 64)
		if err != nil {
			return list
		}
		if !(math.Abs(v) <= maxNumber) {
			fail(t.line(), "lengths are centimetres, up to a kilometre", "the number %.20s is out of range", t.peek())
		}
		t.next()
		list = append(list, v)
	}
}

// arguments reads as many numbers as one of counts. Usage shows the right form.
func (t *tokens) arguments(usage string, counts ...int) []float64 {
	list := t.numbers()
	for _, count := range counts {
		if len(list) == count {
			return list
		}
	}
	fail(t.line(), "write "+usage, "%d numbers do not fit here", len(list))
	return nil
}

// minSize is the least length or factor: less would vanish in a mesh's single precision.
const minSize = 1e-3

// sizes is arguments for numbers that must be positive.
func (t *tokens) sizes(usage string, counts ...int) []float64 {
	list := t.arguments(usage, counts...)
	for _, v := range list {
		if v < minSize {
			fail(t.line(), "write "+usage+" with positive numbers", "%g is too small", v)
		}
	}
	return list
}

// points reads at least least groups of numbers, with commas between and perhaps one before.
func (t *tokens) points(usage string, least int, counts ...int) (list [][]float64) {
	for t.accept(","); len(list) == 0 || t.accept(","); {
		list = append(list, t.arguments(usage, counts...))
	}
	if len(list) < least || len(list) > maxPoints {
		fail(t.line(), fmt.Sprintf("write %s with %d to %d points", usage, least, maxPoints), "there are %d points", len(list))
	}
	return list
}

// axis reads x, y or z, if one comes next.
func (t *tokens) axis() (index int, ok bool) {
	for i, name := range []string{"x", "y", "z"} {
		if t.accept(name) {
			return i, true
		}
	}
	return 2, false
}

// count checks a number of copies or sides.
func (t *tokens) count(v float64, least, most int) int {
	if v != math.Trunc(v) || v < float64(least) || v > float64(most) {
		fail(t.line(), fmt.Sprintf("give a whole number from %d to %d", least, most), "%g is no count", v)
	}
	return int(v)
}
