package llm

import (
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"setpiece/diagnostic"
)

// ErrBudget is matched by the error of a request made after the token budget is spent.
var ErrBudget = diagnostic.NewError(diagnostic.OverBudget, "the token budget is spent")

// Limits paces and caps the requests of every client that shares it. Zero means no limit.
type Limits struct {
	RequestsPerMinute int
	// Tokens is checked before each request, so requests in flight may overshoot it.
	Tokens int

	once  sync.Once
	pace  *rate.Limiter
	mu    sync.Mutex
	spent int
}

// admit waits for the next free turn.
func (l *Limits) admit(ctx context.Context) error {
	if l == nil {
		return nil
	}
	if l.RequestsPerMinute > 0 {
		l.once.Do(func() { l.pace = rate.NewLimiter(rate.Every(time.Minute/time.Duration(l.RequestsPerMinute)), 1) })
		// Wait would fail ahead of a deadline, with an error that is not the context's.
		turn := l.pace.Reserve()
		if err := sleep(ctx, turn.Delay()); err != nil {
			turn.Cancel()
			return err
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.Tokens > 0 && l.spent >= l.Tokens {
		return fmt.Errorf("%w (%d of %d)", ErrBudget, l.spent, l.Tokens)
	}
	return nil
}

func (l *Limits) spend(tokens int) {
	if l != nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.spent += tokens
	}
}
