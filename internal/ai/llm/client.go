// Package llm is the one client for OpenAI-compatible model servers. It adds what a bare SDK
// lacks: time limits, retries, validated answers with repair turns, a reply cache and budgets.
package llm

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/invopop/jsonschema"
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

// maxTemperature is the top of the range that servers take.
const maxTemperature = 2

// Config says which server and models to use. Every field is optional.
type Config struct {
	BaseURL, APIKey string
	Model           string
	Vision          string // for requests with images; Model if empty
	Image           string
	Temperature     *float64      // nil means 0, and the server's own for a Request.Vote past the first
	Timeout         time.Duration // for one try of one request
	DataDir         string        // replies are kept under it; nothing is kept if empty
	Fresh           bool          // ask again, and replace what the cache holds
	Limits          *Limits       // may be shared by many clients
}

// A Client talks to one server. It is safe for concurrent use.
type Client struct {
	cfg    Config
	server endpoint
	cache  cache

	// What has been learnt of the server.
	format        atomic.Int32 // the strictest format that it has not refused
	noTemperature sync.Map     // the names of the models that refused one
	probe         probe
	ollamaContext atomic.Int64 // the length that last served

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
	// Narrow, if set, returns the schema of the answers that fit this request, given that of all
	// answers. [Ask] holds the model to it where the server can, and elsewhere relies on its check.
	Narrow func(*jsonschema.Schema) *jsonschema.Schema `json:"-"`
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
	cfg.APIKey = strings.TrimSpace(cfg.APIKey)
	cfg.Model = cmp.Or(cfg.Model, DefaultModel)
	cfg.Vision = cmp.Or(cfg.Vision, cfg.Model)
	cfg.Image = cmp.Or(cfg.Image, DefaultImageModel)
	if cfg.Timeout <= 0 {
		cfg.Timeout = DefaultTimeout
	}
	if t := cfg.Temperature; t != nil && !(0 <= *t && *t <= maxTemperature) {
		return nil, fault.Inputf("--temperature: %v is out of range; give a number from 0 to %d", *t, maxTemperature)
	}
	server, err := parseEndpoint(cmp.Or(strings.TrimSpace(cfg.BaseURL), DefaultBaseURL), cfg.APIKey)
	if err != nil {
		return nil, err
	}
	cfg.BaseURL = server.base
	return &Client{cfg: cfg, server: server, cache: cache{cfg.DataDir, cfg.Fresh}}, nil
}

// Model returns the name of the model that answers requests without images.
func (c *Client) Model() string { return c.cfg.Model }

// VisionModel returns the name of the model that answers requests with images.
func (c *Client) VisionModel() string { return c.cfg.Vision }

// Host returns the server's host and port, which are safe to print.
func (c *Client) Host() string { return c.server.host }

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
	key := c.key(target, req)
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

// key names the reply to req in the cache. Stored replies are found by it, so it must not change.
func (c *Client) key(t target, req Request) string {
	if c.cfg.Temperature != nil {
		return c.cache.key(c.cfg.BaseURL, t.model, req, *c.cfg.Temperature)
	}
	return c.cache.key(c.cfg.BaseURL, t.model, req)
}
