package llm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"
	openai "github.com/sashabaranov/go-openai"

	"setpiece/internal/base/loosejson"
)

// ErrInvalidReply is matched by the error of a question whose answer was still wrong after the
// last repair turn.
var ErrInvalidReply = errors.New("no valid answer")

// maxRepairs bounds the turns in which a model is shown its mistakes.
const maxRepairs = 2

// The ways of asking for JSON, from the strictest down.
const (
	schemaFormat int32 = iota
	objectFormat
	noFormat
)

// Ask returns the model's answer as a T, which must be a struct with no maps, interfaces or fixed
// arrays. Every field is asked for, one tagged omitempty is excused, a pointer may be null,
// and the model writes fields in order,
// so put reasoning first. Describe a field with a jsonschema_description tag, and list its values
// with jsonschema:"enum=a,enum=b" or by giving its type the method of [Enum]. That tag may also
// have maxLength, minimum and maximum. They hold a local model in, and are not checked here.
//
// An answer that breaks the schema or fails check, which may be nil, goes back to the model with
// the error. Only an answer that passes is cached.
func Ask[T any](ctx context.Context, c *Client, req Request, check func(*T) error) (T, error) {
	var none T
	schema := strictSchema[T]()
	t := c.target(req)
	// The question is the same however its schema is spelled for the server.
	key := c.key(t, instructed(req, schema, ""))
	sent, note := withinUnionLimit(strictSchema[T]())
	req = instructed(req, sent, note)
	if reply, ok := c.cache.get(key); ok {
		if answer, err := accept(string(reply), schema, check); err == nil {
			c.count(Usage{Cached: 1})
			return answer, nil
		}
	}
	if c.kind(ctx).hasGrammar() {
		if sent, _ = withinUnionLimit(boundedSchema[T]()); req.Narrow != nil {
			sent = req.Narrow(sent)
		}
	}
	for repairs := 0; ; repairs++ {
		reply, err := c.chatJSON(ctx, t, req, sent)
		if err != nil {
			return none, c.explain(t, err)
		}
		answer, err := accept(reply, schema, check)
		if err == nil {
			c.cache.put(key, []byte(reply))
			return answer, nil
		}
		if repairs == maxRepairs {
			first, _, _ := strings.Cut(err.Error(), "\n")
			return none, c.explain(t, fmt.Errorf("%w in %d tries (%.300s)", ErrInvalidReply, repairs+1, first))
		}
		req.Messages = append(slices.Clip(req.Messages),
			Message{FromModel: true, Text: reply},
			Message{Text: fmt.Sprintf("That answer cannot be used:\n%v\n\nSend the whole JSON object again, corrected.", err)})
	}
}

// instructed puts the schema in the prompt: some servers enforce it without showing it to the
// model, and some, such as Anthropic's, ignore it.
func instructed(req Request, schema *jsonschema.Schema, note string) Request {
	text, _ := json.Marshal(schema) // It holds only strings, lists and other schemas.
	req.System = strings.TrimSpace(req.System + "\n\nReply with one JSON object and nothing else. Its schema is:\n" + string(text) + note)
	return req
}

// chatJSON asks in the strictest format that the server takes, and remembers which that is.
func (c *Client) chatJSON(ctx context.Context, t target, req Request, schema *jsonschema.Schema) (string, error) {
	formats := [...]*openai.ChatCompletionResponseFormat{
		schemaFormat: {
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "answer", Schema: schema, Strict: true},
		},
		objectFormat: {Type: openai.ChatCompletionResponseFormatTypeJSONObject},
		noFormat:     nil,
	}
	for level := c.format.Load(); ; level++ {
		reply, err := c.chat(ctx, t, req, formats[level])
		if err == nil {
			c.format.Store(level)
		}
		status, answered := errors.AsType[*statusError](err)
		// Servers word this refusal in many ways, and a request refused outright costs nothing.
		malformed := answered && (status.status == http.StatusBadRequest || status.status == http.StatusUnprocessableEntity) &&
			!refusesPictures(err) && !overflows(err)
		if level == noFormat || !malformed && !refusesFormat(err) {
			return reply, err
		}
	}
}

func accept[T any](reply string, schema *jsonschema.Schema, check func(*T) error) (answer T, err error) {
	text := []byte(loosejson.Clean(findObject(reply)))
	var value any
	if err := json.Unmarshal(text, &value); err != nil {
		return answer, fmt.Errorf("not JSON: %w", err)
	}
	supply(value, reflect.TypeFor[T]())
	if problems := conform(value, schema, "answer"); len(problems) > 0 {
		return answer, errors.Join(problems[:min(len(problems), 10)]...)
	}
	text, _ = json.Marshal(value) // It came from JSON, and now has its nulls, and 2 for 2.0.
	if err := json.Unmarshal(text, &answer); err != nil {
		return answer, err
	}
	if check != nil {
		err = check(&answer)
	}
	return answer, err
}

// findObject cuts a JSON object out of the thoughts, code fence or prose around it.
func findObject(reply string) string {
	if json.Valid([]byte(reply)) {
		return reply
	}
	if _, after, ok := strings.Cut(reply, "</think>"); ok {
		reply = after
	}
	if _, fenced, ok := strings.Cut(reply, "```json"); ok {
		reply, _, _ = strings.Cut(fenced, "\n```")
	}
	if from, to := strings.Index(reply, "{"), strings.LastIndex(reply, "}"); 0 <= from && from < to {
		return reply[from : to+1]
	}
	return reply
}
