package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	openai "github.com/sashabaranov/go-openai"

	"setpiece/internal/base/fault"
)

const maxReplyBytes = 16 << 20

// An endpoint is a server's address, with what every request to it carries.
type endpoint struct {
	base, host string // base has no query and no final slash
	query, key string
	azure      bool
}

func parseEndpoint(address, key string) (endpoint, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		// The address is not quoted, as it may hold a password.
		return endpoint{}, fault.Inputf("OPENAI_BASE_URL: not a web address; write it like http://localhost:11434/v1")
	}
	base, _, _ := strings.Cut(address, "?")
	return endpoint{
		base: strings.TrimSuffix(strings.TrimRight(base, "/"), "/chat/completions"), host: u.Host, query: u.RawQuery, key: key,
		azure: u.Query().Has("api-version") || strings.HasSuffix(u.Hostname(), ".azure.com"),
	}, nil
}

// api returns the SDK's client. A temperature is added to what it sends, since it would drop a zero.
func (e endpoint) api(temperature *float64) *openai.Client {
	cfg := openai.DefaultConfig("")
	cfg.BaseURL, cfg.HTTPClient = e.base, doer(func(req *http.Request) (*http.Response, error) {
		var fields map[string]json.RawMessage
		if err := json.NewDecoder(req.Body).Decode(&fields); err != nil {
			return nil, err
		}
		if temperature != nil {
			fields["temperature"], _ = json.Marshal(*temperature) // New has checked its range.
		}
		body, err := e.send(req.Context(), req.URL.String(), fields)
		if err != nil {
			return nil, err
		}
		return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(body))}, nil
	})
	return openai.NewClientWithConfig(cfg)
}

type doer func(*http.Request) (*http.Response, error)

func (d doer) Do(req *http.Request) (*http.Response, error) { return d(req) }

// send posts a value as JSON, or with nil gets the address. It reads the reply whole, within the
// limit, and gives every server's way of failing one form.
func (e endpoint) send(ctx context.Context, address string, value any) ([]byte, error) {
	req, err := e.request(ctx, address, value)
	if err != nil {
		return nil, err
	}
	client := http.Client{CheckRedirect: keepKeyHome}
	resp, err := client.Do(req)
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
	if failure := reportedFailure(resp, body); failure != nil {
		return nil, failure
	}
	if !json.Valid(body) {
		return nil, errNotJSON
	}
	return body, nil
}

func (e endpoint) request(ctx context.Context, address string, value any) (_ *http.Request, err error) {
	method, body := http.MethodGet, []byte(nil)
	if value != nil {
		method = http.MethodPost
		if body, err = json.Marshal(value); err != nil {
			return nil, err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.URL.RawQuery = e.query
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Accept", "application/json")
	if e.key == "" {
		return req, nil
	}
	// Azure takes a key in a header of its own, and an Entra ID token, which is a JWT, as a bearer.
	if e.azure && strings.Count(e.key, ".") != 2 {
		req.Header.Set("Api-Key", e.key)
	} else {
		req.Header.Set("Authorization", "Bearer "+e.key)
	}
	return req, nil
}

// keepKeyHome does for Azure's header what net/http does for Authorization.
func keepKeyHome(req *http.Request, via []*http.Request) error {
	const maxRedirects = 10
	if req.URL.Host != via[0].URL.Host {
		req.Header.Del("Api-Key")
	}
	if len(via) == maxRedirects {
		return http.ErrUseLastResponse
	}
	return nil
}
