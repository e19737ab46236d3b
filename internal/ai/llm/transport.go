package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	maxReplyBytes = 16 << 20
	maxTries      = 4
	firstBackoff  = 500 * time.Millisecond
	// maxWait is the longest Retry-After that we sit through; past it, the user should decide.
	maxWait = 2 * time.Minute
)

var (
	errRefused  = errors.New("it refused")
	errCutOff   = errors.New("its reply was cut off at the server's token limit")
	errEmpty    = errors.New("its reply was empty")
	errTooLarge = fmt.Errorf("its reply is past the limit of %d MiB", maxReplyBytes>>20)
	errNotJSON  = errors.New("the reply is not that of an OpenAI-compatible server")
)

// A statusError is a server's own report of failure.
type statusError struct {
	status     int
	message    string
	retryAfter string
}

func (e *statusError) Error() string { return fmt.Sprintf("HTTP %d: %.400q", e.status, e.message) }

// boundedHTTP reads each reply whole, within the limit, and gives every server's way of failing
// one form.
type boundedHTTP struct{}

func (boundedHTTP) Do(req *http.Request) (*http.Response, error) {
	resp, err := http.DefaultClient.Do(req)
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return nil, wrapped.Err // The address may hold a secret.
	} else if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxReplyBytes+1))
	if err != nil {
		return nil, err
	}
	if len(body) > maxReplyBytes {
		return nil, errTooLarge
	}
	if message, failed := errorMessage(body); failed || resp.StatusCode >= 300 {
		return nil, &statusError{resp.StatusCode, message, resp.Header.Get("Retry-After")}
	}
	if !json.Valid(body) {
		return nil, errNotJSON
	}
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return resp, nil
}

// errorMessage reads {"error": {"message": …}}, {"error": "…"} or a list of one of these.
func errorMessage(body []byte) (message string, found bool) {
	body = bytes.Trim(body, "[] \r\n\t")
	var reply struct{ Error any }
	if json.Unmarshal(body, &reply) != nil || reply.Error == nil {
		return string(body), false
	}
	if fields, ok := reply.Error.(map[string]any); ok && fields["message"] != nil {
		return fmt.Sprint(fields["message"]), true
	}
	return fmt.Sprint(reply.Error), true
}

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
			e.status >= 500 && e.status != http.StatusNotImplemented && !refusesFormat(err)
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

// explain words err as "place: cause; remedy".
func (c *Client) explain(t target, err error) error {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	remedy := "check OPENAI_BASE_URL, which usually ends in /v1, and that the server is running"
	status, answered := errors.AsType[*statusError](err)
	_, late := errors.AsType[timeoutError](err)
	switch {
	case errors.Is(err, ErrBudget):
		remedy = "raise --token-budget"
	case late:
		remedy = "raise --model-timeout"
	case errors.Is(err, errCutOff):
		remedy = "shorten the request or give the server a longer context"
	case errors.Is(err, ErrInvalidReply), errors.Is(err, errRefused), errors.Is(err, errEmpty), errors.Is(err, errNoImage), errors.Is(err, errTooLarge):
		remedy = "reword the request or choose another model with " + t.flag
	case !answered:
	case status.status == http.StatusUnauthorized, status.status == http.StatusForbidden:
		remedy = "check OPENAI_API_KEY"
	case status.status == http.StatusTooManyRequests:
		remedy = "check your quota or set --requests-per-minute"
	case status.status >= 500:
		remedy = "try again later"
	default:
		remedy = "name a model that this server has with " + t.flag + ", and check OPENAI_BASE_URL"
	}
	return &failure{c.redact(fmt.Sprintf("model %s at %s: %v; %s", t.model, c.Host(), err, remedy)), err}
}

// ErrNoReply is matched by the error of a request that the server took, but whose reply was refused,
// cut off or empty.
var ErrNoReply = errors.New("no reply")

// A failure matches the package's own errors and nothing else: a reply that fails a caller's
// check is the model's fault, even where the same check on a file would blame the user.
type failure struct {
	message string
	cause   error
}

func (f *failure) Error() string { return f.message }

func (f *failure) Is(target error) bool {
	if target == ErrNoReply {
		return errors.Is(f.cause, errRefused) || errors.Is(f.cause, errCutOff) || errors.Is(f.cause, errEmpty)
	}
	return (target == ErrBudget || target == ErrInvalidReply) && errors.Is(f.cause, target)
}

// redact hides the key, which some servers echo. Local servers take stand-ins such as "ollama"
// or "none", which are ordinary words and no secret.
func (c *Client) redact(text string) string {
	const shortestSecret = 8
	if len(c.cfg.APIKey) < shortestSecret {
		return text
	}
	return strings.ReplaceAll(text, c.cfg.APIKey, "[key]")
}
