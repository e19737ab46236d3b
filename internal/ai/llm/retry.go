package llm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"syscall"
	"time"
)

const (
	maxTries     = 4
	firstBackoff = 500 * time.Millisecond
	// maxWait is the longest Retry-After that we sit through; past it, the user should decide.
	maxWait = 2 * time.Minute
)

// retry runs try under the time limit, again after each passing failure.
func (c *Client) retry(ctx context.Context, try func(context.Context) error) error {
	for n := 1; ; n++ {
		if err := c.cfg.Limits.admit(ctx); err != nil {
			return err
		}
		limited, cancel := context.WithTimeout(ctx, c.cfg.Timeout)
		err := try(limited)
		cancel()
		if err == nil {
			return nil
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if errors.Is(err, context.DeadlineExceeded) {
			return timeoutError(c.cfg.Timeout)
		}
		wait := firstBackoff << (n - 1)
		if status, answered := errors.AsType[*statusError](err); answered {
			status.message = c.redact(status.message) // before it is shortened
			wait = retryAfter(status.retryAfter, wait)
		}
		if n == maxTries || !passing(err) {
			return err
		}
		if wait > maxWait {
			return fmt.Errorf("%w, and it asks us to wait %v", err, wait.Round(time.Second))
		}
		if err := sleep(ctx, wait); err != nil {
			return err
		}
	}
}

type timeoutError time.Duration

func (e timeoutError) Error() string { return fmt.Sprintf("no reply within %v", time.Duration(e)) }

// passing reports whether the same request may well succeed a moment later.
func passing(err error) bool {
	if e, ok := errors.AsType[*statusError](err); ok {
		return e.status == http.StatusTooManyRequests || e.status == http.StatusRequestTimeout ||
			e.status >= 500 && e.status != http.StatusNotImplemented && !refusesFormat(err) && !refusesPictures(err) && !overflows(err)
	}
	return errors.Is(err, errEmpty) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNRESET)
}

func retryAfter(header string, otherwise time.Duration) time.Duration {
	if seconds, err := strconv.ParseFloat(header, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, 1e6) * float64(time.Second))
	}
	if when, err := http.ParseTime(header); err == nil {
		return time.Until(when)
	}
	return otherwise
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
