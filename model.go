package setpiece

import (
	"sync"
	"time"

	"setpiece/internal/ai/llm"
	"setpiece/internal/base/datadir"
)

// A ModelConfig says which OpenAI-compatible server and models to use. Every field is optional.
// Calls that share one *ModelConfig share its limits; do not change or copy it after first use.
type ModelConfig struct {
	BaseURL string // such as "http://localhost:11434/v1"; OpenAI's if empty
	APIKey  string

	Name   string // the model that reads text
	Vision string // the model that reviews pictures; Name if empty
	Image  string // the model that draws pictures for generated assets

	// Temperature is from 0 to 2. Nil means 0, and the server's own for each vote past the first.
	// A model that refuses a temperature is asked without one.
	Temperature *float64

	Timeout time.Duration // for one request; three minutes if zero
	Fresh   bool          // ask again even where a reply is cached

	RequestsPerMinute int // zero means no limit
	TokenBudget       int // no request starts once this many are spent; zero means no limit

	once   sync.Once
	limits *llm.Limits
}

// client returns a new client, whose usage is that of one call, or nil when o is offline.
func (o Options) client() (*llm.Client, error) {
	m := o.Model
	if m == nil {
		return nil, nil
	}
	m.once.Do(func() { m.limits = &llm.Limits{RequestsPerMinute: m.RequestsPerMinute, Tokens: m.TokenBudget} })
	return llm.New(llm.Config{
		BaseURL: m.BaseURL, APIKey: m.APIKey, Model: m.Name, Vision: m.Vision, Image: m.Image,
		Temperature: m.Temperature, Timeout: m.Timeout, DataDir: o.dataDir(), Fresh: m.Fresh, Limits: m.limits,
	})
}

// dataDir returns the folder that holds all that a model has made so far.
func (o Options) dataDir() string {
	if o.DataDir == "" || datadir.CarryOver(o.CacheDir, o.DataDir) != nil {
		return o.CacheDir
	}
	return o.DataDir
}
