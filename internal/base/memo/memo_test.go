package memo

import (
	"context"
	"errors"
	"testing"
)

func TestForgetsErrorsAndTheLeastRecent(t *testing.T) {
	c, built := New(2, func(rune, int) int { return 1 }), ""
	for _, key := range "abacab!!" {
		_, err := c.Get(key, func() (int, error) {
			if built += string(key); key == '!' {
				return 0, errors.New("no")
			}
			return 1, nil
		})
		if (err != nil) != (key == '!') {
			t.Errorf("%c: %v", key, err)
		}
	}
	if built != "abcb!!" {
		t.Errorf("built %s", built)
	}
}

func TestOneCallersInterruptIsNotAnothers(t *testing.T) {
	c := New(1, func(string, int) int { return 1 })
	c.entry("mug", func() (int, error) { return 0, context.Canceled }) // the other caller's call, under way
	if got, err := c.Get("mug", func() (int, error) { return 7, nil }); got != 7 || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
}
