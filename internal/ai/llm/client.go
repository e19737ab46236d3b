// Package llm is the one client for OpenAI-compatible model servers. It adds what a bare SDK
// lacks: time limits, retries, validated answers with repair turns, a reply cache and budgets.
package llm

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	openai "github.com/sashabaranov/go-openai"

	"setpiece/internal/base/fault"
)

// The defaults. Model names retire often, so these are the only ones in the program.
const (
	DefaultBaseURL    = "https://api.openai.com/v1"
	DefaultModel      = openai.GPT5Dot4Mini
	DefaultImageModel = "gpt-image-2.5-flare"
	DefaultTimeout    = 3 * time.Minute
)

// Config says which server and models to use. Every field is optional.
type Config struct {
	BaseURL, APIKey string
	Model           string
	Vision          string // for requests with images; Model if empty
	Image           string
	Timeout         time.Duration // for one try of one request
	CacheDir        string        // the program's cache folder; nothing is kept if empty
	Fresh           bool          // ask again, and replace what the cache holds
	Limits          *Limits       // may be shared by many clients
}

// A Client talks to one server. It is safe for concurrent use.
type Client struct {
	cfg    Config
	api    *openai.Client
	cache  cache
	format atomic.Int32 // the strictest format that the server has not refused

	mu    sync.Mutex
	usage Usage
}

// Usage counts what a client has spent.
type Usage struct {
	Requests     int `json:"requests"`
	Cached       int `json:"cached"` // answered from the cache, at no cost
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
}

// A Request is a conversation that awaits the model's next turn.
type Request struct {
	System   string
	Messages []Message
	// Model overrides the client's choice.
	Model string
	// Vote tells apart requests that are otherwise the same, so that each is asked and cached.
	Vote int
}

// A Message is one turn: the user's, unless FromModel is set.
type Message struct {
	FromModel bool
	Text      string
	Images    [][]byte // PNG files, shown after the text
}

// Prompt returns a request of one turn.
func Prompt(system, text string, images ...[]byte) Request {
	return Request{System: system, Messages: []Message{{Text: text, Images: images}}}
}

// New returns a client. It opens no connection.
func New(cfg Config) (*Client, error) {
	cfg.BaseURL = strings.TrimRight(cmp.Or(strings.TrimSpace(cfg.BaseURL), DefaultBaseURL), "/")
	cfg.BaseURL = strings.TrimSuffix(cfg.BaseURL, "/chat/completions")
	cfg.APIKey = strings.TrimSpace(cfg.APIKey)
	cfg.Model = cmp.Or(cfg.Model, DefaultModel)
	cfg.Vision = cmp.Or(cfg.Vision, cfg.Model)
	cfg.Image = cmp.Or(cfg.Image, DefaultImageModel)
	if cfg.Timeout <= 0 {
		cfg.Timeout = DefaultTimeout
	}
	// The address is not quoted, as it may hold a password.
	if u, err := url.Parse(cfg.BaseURL); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, fault.Inputf("OPENAI_BASE_URL: not a web address; write it like http://localhost:11434/v1")
	}
	api := openai.DefaultConfig(cfg.APIKey)
	api.BaseURL, api.HTTPClient = cfg.BaseURL, boundedHTTP{}
	return &Client{cfg: cfg, api: openai.NewClientWithConfig(api), cache: cache{cfg.CacheDir, cfg.Fresh}}, nil
}

// Model returns the name of the model that answers requests without images.
func (c *Client) Model() string { return c.cfg.Model }

// VisionModel returns the name of the model that answers requests with images.
func (c *Client) VisionModel() string { return c.cfg.Vision }

// Host returns the server's host and port, which are safe to print.
func (c *Client) Host() string {
	u, _ := url.Parse(c.cfg.BaseURL) // checked by New
	return u.Host
}

// Usage returns what c has spent so far.
func (c *Client) Usage() Usage {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.usage
}

func (c *Client) count(u Usage) {
	c.cfg.Limits.spend(u.InputTokens + u.OutputTokens)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.usage.Requests += u.Requests
	c.usage.Cached += u.Cached
	c.usage.InputTokens += u.InputTokens
	c.usage.OutputTokens += u.OutputTokens
}

// Text returns the model's reply as plain text.
func (c *Client) Text(ctx context.Context, req Request) (string, error) {
	target := c.target(req)
	key := c.cache.key(c.cfg.BaseURL, target.model, req)
	if reply, ok := c.cache.get(key); ok {
		c.count(Usage{Cached: 1})
		return string(reply), nil
	}
	reply, err := c.chat(ctx, target, req, nil)
	if err != nil {
		return "", c.explain(target, err)
	}
	c.cache.put(key, []byte(reply))
	return reply, nil
}

// A target is a model, with the flag that chooses it.
type target struct{ model, flag string }

func (c *Client) target(req Request) target {
	for _, m := range req.Messages {
		if len(m.Images) > 0 {
			return target{cmp.Or(req.Model, c.cfg.Vision), "--vision-model"}
		}
	}
	return target{cmp.Or(req.Model, c.cfg.Model), "--model"}
}

// chat sends no temperature, seed, n or token limit: each is refused by some server or model.
func (c *Client) chat(ctx context.Context, t target, req Request, format *openai.ChatCompletionResponseFormat) (string, error) {
	call := openai.ChatCompletionRequest{Model: t.model, Messages: wireMessages(req), ResponseFormat: format}
	var reply string
	err := c.retry(ctx, func(ctx context.Context) error {
		resp, err := c.api.CreateChatCompletion(ctx, call)
		if err != nil {
			return err
		}
		c.count(Usage{Requests: 1, InputTokens: resp.Usage.PromptTokens, OutputTokens: resp.Usage.CompletionTokens})
		if len(resp.Choices) == 0 {
			return errEmpty
		}
		choice := resp.Choices[0]
		reply = choice.Message.Content
		for _, part := range choice.Message.MultiContent {
			reply += part.Text
		}
		reply = c.redact(reply)
		switch {
		case choice.Message.Refusal != "":
			return fmt.Errorf("%w: %.300q", errRefused, choice.Message.Refusal)
		case choice.FinishReason == openai.FinishReasonContentFilter:
			return errRefused
		case choice.FinishReason == openai.FinishReasonLength:
			return errCutOff
		case strings.TrimSpace(reply) == "":
			return errEmpty
		}
		return nil
	})
	return reply, err
}

func wireMessages(req Request) []openai.ChatCompletionMessage {
	var out []openai.ChatCompletionMessage
	if req.System != "" {
		out = append(out, openai.ChatCompletionMessage{Role: openai.ChatMessageRoleSystem, Content: req.System})
	}
	for _, m := range req.Messages {
		wire := openai.ChatCompletionMessage{Role: openai.ChatMessageRoleUser}
		if m.FromModel {
			wire.Role = openai.ChatMessageRoleAssistant
		}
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
