package measure

import (
	"fmt"
	"math"
)

// A Miss is how far a relation is from holding. The zero value means that it holds.
type Miss struct {
	// By is in metres. For what is not a matter of distance it is the size of the move that would mend it.
	By     float64
	why    string
	metric bool
}

// short returns a miss by some metres, or none if they are not above zero.
func short(by float64, why string) Miss {
	if by <= 0 {
		return Miss{}
	}
	return Miss{by, why, true}
}

// fails returns a miss the size of an item.
func fails(it *Item, why string) Miss { return Miss{By: it.Span() + 0.1, why: why} }

// unless is like fails, but returns no miss if ok.
func unless(ok bool, it *Item, why string) Miss {
	if ok {
		return Miss{}
	}
	return fails(it, why)
}

func (m Miss) or(other Miss) Miss {
	if m.By >= other.By {
		return m
	}
	return other
}

// Met reports whether the relation holds.
func (m Miss) Met() bool { return m.By == 0 }

// String gives the reason.
func (m Miss) String() string {
	if m.metric {
		return fmt.Sprintf("%s by %s", m.why, metres(m.By))
	}
	return m.why
}

func metres(x float64) string {
	if x < 0.0095 {
		return fmt.Sprintf("%.0f mm", math.Ceil(x*1000))
	}
	return fmt.Sprintf("%.2f m", x)
}
