package llm

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

// Ollama's OpenAI-compatible route cannot set the length of the context, which is 4,096 tokens on
// most machines, and cuts a longer prompt without a word. Its own route can, and from version
// 0.12.6 can be told to fail instead. So Ollama is asked by its own route.

// Lengths in tokens. The server lowers a context to the longest that its model has.
const (
	// leastContext holds a review. Each new length loads the model again, so there are few.
	leastContext = 16 << 10
	mostContext  = 128 << 10 // bounds the memory that a model takes
	replyTokens  = 4 << 10
	// pictureTokens and bytesPerToken err on the side of room. Ollama reckons 768 for a picture.
	pictureTokens = 1 << 10
	bytesPerToken = 3
)

type (
	ollamaRequest struct {
		Model    string          `json:"model"`
		Messages []ollamaMessage `json:"messages"`
		Format   any             `json:"format,omitempty"` // a schema, or "json"
		Stream   bool            `json:"stream"`
		Truncate bool            `json:"truncate"`
		Shift    bool            `json:"shift"`
		Options  ollamaOptions   `json:"options"`
	}
	ollamaMessage struct {
		Role    string   `json:"role"`
		Content string   `json:"content"`
		Images  [][]byte `json:"images,omitempty"`
	}
	ollamaOptions struct {
		Context     int      `json:"num_ctx"`
		Temperature *float64 `json:"temperature,omitempty"`
	}
	ollamaReply struct {
		Message      ollamaMessage `json:"message"`
		DoneReason   string        `json:"done_reason"`
		InputTokens  int           `json:"prompt_eval_count"`
		OutputTokens int           `json:"eval_count"`
	}
)

// chatOllama doubles the context for as long as the prompt or the reply runs into its end.
func (c *Client) chatOllama(ctx context.Context, ask call) (string, error) {
	req := ollamaRequestOf(ask)
	length := &req.Options.Context
	for *length = max(*length, int(c.ollamaContext.Load())); ; *length *= 2 {
		var reply ollamaReply
		body, err := c.server.send(ctx, strings.TrimSuffix(c.server.base, "/v1")+"/api/chat", req)
		if err == nil {
			err = json.Unmarshal(body, &reply)
			c.count(spent(reply.InputTokens, reply.OutputTokens, 0))
		}
		if reply.DoneReason == "length" {
			err = errCutOff
		}
		if err == nil {
			c.ollamaContext.Store(int64(*length))
		}
		if full := overflows(err) || errors.Is(err, errCutOff) && reply.InputTokens+reply.OutputTokens >= *length; !full || *length >= mostContext {
			return reply.Message.Content, err
		}
	}
}

func ollamaRequestOf(ask call) ollamaRequest {
	req := ollamaRequest{Model: ask.model, Options: ollamaOptions{leastContext, ask.temperature}}
	if ask.System != "" {
		req.Messages = []ollamaMessage{{Role: openai.ChatMessageRoleSystem, Content: ask.System}}
	}
	tokens := replyTokens + len(ask.System)/bytesPerToken
	for _, m := range ask.Messages {
		req.Messages = append(req.Messages, ollamaMessage{m.role(), m.Text, m.Images})
		tokens += len(m.Text)/bytesPerToken + pictureTokens*len(m.Images)
	}
	for req.Options.Context < min(tokens, mostContext) {
		req.Options.Context *= 2
	}
	if f := ask.format; f != nil && f.JSONSchema != nil {
		req.Format = f.JSONSchema.Schema
	} else if f != nil {
		req.Format = "json"
	}
	return req
}
