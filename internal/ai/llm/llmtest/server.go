// Package llmtest is a scripted OpenAI-compatible server on loopback, for tests.
package llmtest

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	openai "github.com/sashabaranov/go-openai"

	"setpiece/internal/ai/llm"
)

// Every scripted answer reports these token counts.
const (
	InputTokens  = 100
	OutputTokens = 20
)

// A Reply is what the server answers to one request.
type Reply struct {
	Text    string
	Image   []byte // for image generation
	Refusal string
	Finish  string // "stop" if empty
	// With a Status, Body is sent as it is.
	Status int
	Body   string
	Header http.Header
}

// Text returns a reply of plain text.
func Text(text string) Reply { return Reply{Text: text} }

// JSON returns a reply that holds v as JSON.
func JSON(v any) Reply {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return Text(string(data))
}

// Failure returns an HTTP error that allows a retry at once.
func Failure(status int, message string) Reply {
	body := JSON(map[string]any{"error": map[string]string{"message": message}}).Text
	return Reply{Status: status, Body: body, Header: http.Header{"Retry-After": {"0"}}}
}

// A Request is what the server was asked.
type Request struct {
	Path   string
	Model  string
	Text   string   // of every message, or the image prompt
	Last   string   // of the last message
	Images [][]byte // shown to the model
	Format string   // "json_schema", "json_object" or empty
	Body   []byte
}

// A Server records requests and answers them from a script.
type Server struct {
	URL string // the base URL, ending in /v1

	t        testing.TB
	mu       sync.Mutex
	requests []Request
}

// New starts a server that gives the replies in order. A request past the last fails the test.
func New(t testing.TB, replies ...Reply) *Server {
	return Func(t, func(r Request) Reply {
		if len(replies) == 0 {
			t.Errorf("llmtest: no reply left for %.200q", r.Last)
			return Failure(http.StatusGone, "the script has ended")
		}
		next := replies[0]
		replies = replies[1:]
		return next
	})
}

// Func starts a server that calls answer for each request, one at a time. It stops with the test.
func Func(t testing.TB, answer func(Request) Reply) *Server {
	s := &Server{t: t}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			http.NotFound(w, r)
			return
		}
		request, err := read(r)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.requests = append(s.requests, request)
		write(w, answer(request))
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL + "/v1"
	return s
}

// Client returns a new client of s, with no cache.
func (s *Server) Client() *llm.Client {
	client, err := llm.New(llm.Config{BaseURL: s.URL, Model: "scripted"})
	if err != nil {
		s.t.Fatal(err)
	}
	return client
}

// Requests returns what s has been asked so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func read(r *http.Request) (Request, error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return Request{}, err
	}
	var wire struct {
		Model, Prompt string
		Messages      []openai.ChatCompletionMessage
		Format        json.RawMessage `json:"response_format"`
	}
	if err := json.Unmarshal(body, &wire); err != nil {
		return Request{}, err
	}
	var format struct{ Type string }
	_ = json.Unmarshal(wire.Format, &format) // It is absent, or a string, for pictures.
	request := Request{Path: r.URL.Path, Model: wire.Model, Text: wire.Prompt, Last: wire.Prompt, Format: format.Type, Body: body}
	for _, m := range wire.Messages {
		request.Last = m.Content
		for _, part := range m.MultiContent {
			request.Last += part.Text
			if part.ImageURL != nil {
				_, encoded, _ := strings.Cut(part.ImageURL.URL, ",")
				picture, err := base64.StdEncoding.DecodeString(encoded)
				if err != nil {
					return Request{}, err
				}
				request.Images = append(request.Images, picture)
			}
		}
		request.Text += request.Last + "\n"
	}
	return request, nil
}

func write(w http.ResponseWriter, reply Reply) {
	maps.Copy(w.Header(), reply.Header)
	w.Header().Set("Content-Type", "application/json")
	if reply.Status != 0 {
		w.WriteHeader(reply.Status)
		_, _ = io.WriteString(w, reply.Body)
		return
	}
	type object = map[string]any
	body := object{"usage": object{"prompt_tokens": InputTokens, "completion_tokens": OutputTokens}}
	if reply.Image != nil {
		body["data"] = []object{{"b64_json": reply.Image}}
	} else {
		message := object{"role": "assistant", "content": reply.Text, "refusal": reply.Refusal}
		body["choices"] = []object{{"message": message, "finish_reason": cmp.Or(reply.Finish, "stop")}}
	}
	_ = json.NewEncoder(w).Encode(body) // The client may have given up.
}
