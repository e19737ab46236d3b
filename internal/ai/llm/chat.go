package llm

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

// A call is a request as one model is to be asked it.
type call struct {
	Request
	model       string
	format      *openai.ChatCompletionResponseFormat
	temperature *float64
}

// chat sends no seed, n or token limit: each is refused by some server or model. So is a
// temperature, and such a model is asked again without one.
func (c *Client) chat(ctx context.Context, t target, req Request, format *openai.ChatCompletionResponseFormat) (reply string, err error) {
	ask := call{req, t.model, format, c.temperature(t, req)}
	try := func(ctx context.Context) (err error) {
		if c.kind(ctx) == ollamaServer {
			reply, err = c.chatOllama(ctx, ask)
		} else {
			reply, err = c.chatOpenAI(ctx, ask)
		}
		if reply = c.redact(reply); err == nil && strings.TrimSpace(reply) == "" {
			return errEmpty
		}
		return err
	}
	if err = c.retry(ctx, try); ask.temperature != nil && refusesTemperature(err) {
		c.noTemperature.Store(t.model, true)
		ask.temperature = nil
		err = c.retry(ctx, try)
	}
	return reply, err
}

// temperature returns nil to leave it to the server. At 0, every vote would repeat the first.
func (c *Client) temperature(t target, req Request) *float64 {
	if _, refused := c.noTemperature.Load(t.model); refused {
		return nil
	}
	if c.cfg.Temperature == nil && req.Vote == 0 {
		return new(0.0)
	}
	return c.cfg.Temperature
}

func (c *Client) chatOpenAI(ctx context.Context, ask call) (string, error) {
	resp, err := c.server.api(ask.temperature).CreateChatCompletion(ctx,
		openai.ChatCompletionRequest{Model: ask.model, Messages: wireMessages(ask.Request), ResponseFormat: ask.format})
	if err != nil {
		return "", err
	}
	c.count(spent(resp.Usage.PromptTokens, resp.Usage.CompletionTokens, resp.Usage.TotalTokens))
	if len(resp.Choices) == 0 {
		return "", errEmpty
	}
	choice := resp.Choices[0]
	switch {
	case choice.Message.Refusal != "":
		return "", fmt.Errorf("%w: %.300q", errRefused, choice.Message.Refusal)
	case choice.FinishReason == openai.FinishReasonContentFilter:
		return "", errRefused
	case choice.FinishReason == openai.FinishReasonLength:
		return "", errCutOff
	case choice.FinishReason == "error": // OpenRouter's, where it gives no more
		return "", &statusError{status: http.StatusBadGateway, message: "the model failed part of the way through its reply"}
	}
	reply := choice.Message.Content
	for _, part := range choice.Message.MultiContent {
		reply += part.Text
	}
	return reply, nil
}

// spent returns the usage of one request. Gemini bills a model's thoughts as output, but counts
// them only in the total.
func spent(input, output, total int) Usage {
	return Usage{Requests: 1, InputTokens: input, OutputTokens: max(output, total-input)}
}

func (m Message) role() string {
	if m.FromModel {
		return openai.ChatMessageRoleAssistant
	}
	return openai.ChatMessageRoleUser
}

func wireMessages(req Request) []openai.ChatCompletionMessage {
	var out []openai.ChatCompletionMessage
	if req.System != "" {
		out = append(out, openai.ChatCompletionMessage{Role: openai.ChatMessageRoleSystem, Content: req.System})
	}
	for _, m := range req.Messages {
		wire := openai.ChatCompletionMessage{Role: m.role()}
		if len(m.Images) == 0 {
			wire.Content = m.Text
		} else if m.Text != "" {
			wire.MultiContent = []openai.ChatMessagePart{{Type: openai.ChatMessagePartTypeText, Text: m.Text}}
		}
		for _, png := range m.Images {
			wire.MultiContent = append(wire.MultiContent, openai.ChatMessagePart{
				Type:     openai.ChatMessagePartTypeImageURL,
				ImageURL: &openai.ChatMessageImageURL{URL: "data:image/png;base64," + base64.StdEncoding.EncodeToString(png)},
			})
		}
		out = append(out, wire)
	}
	return out
}
