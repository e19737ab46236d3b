package llm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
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
	server     string // the program, as it names itself
}

func (e *statusError) Error() string { return fmt.Sprintf("HTTP %d: %.400q", e.status, e.message) }

// reportedFailure returns the failure that a reply reports, or nil. Its body may be
// {"error": {"message": …}}, {"error": "…"} or a list of one of these. Under HTTP 200, OpenRouter
// also puts an error beside the half-written text of a choice, and gives the true status as its code.
func reportedFailure(resp *http.Response, body []byte) *statusError {
	type holder struct{ Error json.RawMessage }
	var reply struct {
		holder
		Choices []holder
	}
	body = bytes.Trim(body, "[] \r\n\t")
	_ = json.Unmarshal(body, &reply) // What is not JSON is quoted whole.
	failure := &statusError{resp.StatusCode, string(body), resp.Header.Get("Retry-After"), resp.Header.Get("Server")}
	for _, h := range append(reply.Choices, reply.holder) {
		if h.Error != nil && string(h.Error) != "null" {
			failure.read(h.Error)
			return failure
		}
	}
	if resp.StatusCode >= http.StatusMultipleChoices {
		return failure
	}
	return nil
}

// read takes what it can from the value of an "error" field.
func (e *statusError) read(value json.RawMessage) {
	if json.Unmarshal(value, &e.message) == nil {
		return
	}
	var fields struct {
		Message  string
		Code     int
		Metadata struct{ Raw string }          // OpenRouter: the words of the provider behind it
		Details  []struct{ RetryDelay string } // Gemini: a wait such as "17s"
	}
	_ = json.Unmarshal(value, &fields) // A field of another type is passed over.
	e.message = strings.TrimSpace(cmp.Or(fields.Message, string(value)) + " " + fields.Metadata.Raw)
	if e.status == http.StatusOK && 400 <= fields.Code && fields.Code < 600 {
		e.status = fields.Code
	}
	for _, detail := range fields.Details {
		e.retryAfter = cmp.Or(e.retryAfter, strings.TrimSuffix(detail.RetryDelay, "s"))
	}
}

// says reports whether err is a server's report with one of some phrases, in lower case, in it.
// Servers give these refusals no code of their own, and some give them HTTP 500.
func says(err error, phrases ...string) bool {
	e, ok := errors.AsType[*statusError](err)
	return ok && slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(strings.ToLower(e.message), phrase) })
}

func refusesFormat(err error) bool      { return says(err, "response_format", "json_schema") }
func refusesTemperature(err error) bool { return says(err, "temperature") }

func refusesPictures(err error) bool {
	return says(err, "image input", "does not support images", "image_url is only supported", "not a multimodal model")
}

func overflows(err error) bool {
	return says(err, "exceeds the context", "longer than the context", "exceeds the available context", "maximum context length")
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
	case errors.Is(err, errCutOff), overflows(err):
		remedy = "shorten the request, give the server a longer context, or choose a model that has one with " + t.flag
	case refusesPictures(err):
		remedy = "name a model that sees pictures with --vision-model (llama.cpp also needs its --mmproj file), or give --no-vision"
	case errors.Is(err, ErrInvalidReply), errors.Is(err, errRefused), errors.Is(err, errEmpty), errors.Is(err, errNoImage), errors.Is(err, errTooLarge):
		remedy = "reword the request or choose another model with " + t.flag
	case !answered:
	case status.status == http.StatusUnauthorized, status.status == http.StatusForbidden:
		remedy = "check OPENAI_API_KEY"
	case status.status == http.StatusPaymentRequired:
		remedy = "add credit to your account, or raise the limit of your key"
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
