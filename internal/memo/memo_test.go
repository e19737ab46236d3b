package memo

import (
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
