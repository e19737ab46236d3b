package llm

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"time"
)

// A kind is a program that serves models, and that is asked in a way of its own.
type kind int

const (
	plainServer kind = iota
	ollamaServer
	llamaServer // llama.cpp
)

// hasGrammar reports whether the server turns a schema into a grammar, which the model cannot leave.
// Such a server takes the bounds that hosted ones refuse, and its small models need them: they
// may repeat themselves until the context is full.
func (k kind) hasGrammar() bool { return k != plainServer }

// probeTimeout is long for a route that needs no model.
const probeTimeout = 10 * time.Second

// A probe is what a client knows of its server's kind.
type probe struct {
	mu    sync.Mutex
	known bool
	kind  kind
}

// kind asks the server for Ollama's version, until it has had an answer. llama.cpp has no such
// route, but signs its refusal.
func (c *Client) kind(ctx context.Context) kind {
	root, versioned := strings.CutSuffix(c.server.base, "/v1")
	if !versioned || c.server.azure || c.server.base == DefaultBaseURL {
		return plainServer
	}
	p := &c.probe
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.known {
		ctx, cancel := context.WithTimeout(ctx, probeTimeout)
		defer cancel()
		body, err := c.server.send(ctx, root+"/api/version", nil)
		var reply struct{ Version string }
		refusal, refused := errors.AsType[*statusError](err)
		if json.Unmarshal(body, &reply) == nil && reply.Version != "" {
			p.kind = ollamaServer
		} else if refused && refusal.server == "llama.cpp" {
			p.kind = llamaServer
		}
		p.known = err == nil || refused || errors.Is(err, errNotJSON)
	}
	return p.kind
}
