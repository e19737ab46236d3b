package llm_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/invopop/jsonschema"

	"setpiece/internal/ai/llm"
	"setpiece/internal/ai/llm/llmtest"
)

func TestEachServicesFailures(t *testing.T) {
	now := http.Header{"Retry-After": {"0"}}
	gemini := `[{"error": {"code": 429, "message": "quota", "details": [{"links": []}, {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "%s"}]}}]`
	for name, c := range map[string]struct {
		reply llmtest.Reply
		tries int
		want  string
	}{
		"OpenRouter, no credit": {llmtest.Reply{Status: 402, Body: `{"error": {"code": 402, "message": "Insufficient credits"}}`}, 1, "add credit"},
		"OpenRouter, under 200": {llmtest.Reply{Status: 200, Header: now, Body: `{"error": {"code": 429, "message": "Provider error", "metadata": {"raw": "busy"}}}`}, 4, `429: "Provider error busy"`},
		"OpenRouter, in a choice": {llmtest.Reply{Status: 200, Header: now,
			Body: `{"choices": [{"message": {"content": "{"}, "finish_reason": "error", "error": {"code": 502, "message": "lost"}}]}`}, 4, `502: "lost"`},
		"Gemini, a long wait":  {llmtest.Reply{Status: 429, Body: fmt.Sprintf(gemini, "3600s")}, 1, "wait 1h0m0s"},
		"Gemini, a short wait": {llmtest.Reply{Status: 429, Body: fmt.Sprintf(gemini, "0.001s")}, 4, "check your quota"},
		"llama.cpp, blind":     {llmtest.Failure(500, "image input is not supported - hint: if this is unexpected, you may need to provide the mmproj"), 1, "--vision-model (llama.cpp also needs its --mmproj"},
		"llama.cpp, full":      {llmtest.Failure(400, "request (302 tokens) exceeds the available context size (256 tokens)"), 1, "a longer context"},
		"OpenAI, a named code": {llmtest.Reply{Status: 401, Body: `{"error": {"code": "invalid_api_key", "message": "wrong"}}`}, 1, `"wrong"; check OPENAI_API_KEY`},
	} {
		s := llmtest.Func(t, func(llmtest.Request) llmtest.Reply { return c.reply })
		_, err := llm.Ask[verdict](t.Context(), s.Client(), llm.Prompt("", "Look", png), nil)
		if tries := len(s.Requests()); err == nil || !strings.Contains(err.Error(), c.want) || tries != c.tries {
			t.Errorf("%s: got %v after %d tries, want %q after %d", name, err, tries, c.want, c.tries)
		}
	}
}

func TestTemperature(t *testing.T) {
	refusal := llmtest.Failure(400, "Unsupported value: 'temperature' does not support 0 with this model.")
	for _, c := range []struct {
		given   *float64
		votes   []int
		replies []llmtest.Reply
		want    []string
	}{
		{nil, []int{0, 1}, []llmtest.Reply{glad, glad}, []string{"0", "none"}},
		{new(0.7), []int{0, 1}, []llmtest.Reply{glad, glad}, []string{"0.7", "0.7"}},
		{nil, []int{0, 0}, []llmtest.Reply{refusal, glad, glad}, []string{"0", "none", "none"}},
	} {
		s := llmtest.New(t, c.replies...)
		asker, req := client(t, s, llm.Config{Temperature: c.given}), hello
		for _, req.Vote = range c.votes {
			if _, err := llm.Ask[verdict](t.Context(), asker, req, nil); err != nil {
				t.Fatal(err)
			}
		}
		var got []string
		for _, r := range s.Requests() {
			var body struct{ Temperature json.Number }
			if err := json.Unmarshal(r.Body, &body); err != nil || r.Format != "json_schema" {
				t.Errorf("got %s, %v", r.Body, err)
			}
			got = append(got, cmp.Or(string(body.Temperature), "none"))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("sent %v, want %v", got, c.want)
		}
	}
	if _, err := llm.New(llm.Config{Temperature: new(7.0)}); err == nil || !strings.Contains(err.Error(), "from 0 to 2") {
		t.Errorf("got %v", err)
	}
}

func TestTokensThatOnlyTheTotalCountsAreSpent(t *testing.T) {
	s := llmtest.New(t, llmtest.Reply{Status: 200, Body: `{"choices": [{"message": {"content": "Hi"}}], "usage": {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 900}}`})
	c := client(t, s, llm.Config{Limits: &llm.Limits{Tokens: 500}})
	if _, err := c.Text(t.Context(), hello); err != nil || c.Usage().OutputTokens != 890 {
		t.Errorf("got %v, %+v", err, c.Usage())
	}
	if _, err := c.Text(t.Context(), hello); err == nil || !strings.Contains(err.Error(), "900 of 500") {
		t.Errorf("got %v", err)
	}
}

// serve returns a client of a server that is scripted down to its routes.
func serve(t *testing.T, path, key string, handler http.HandlerFunc) *llm.Client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	c, err := llm.New(llm.Config{BaseURL: server.URL + path, APIKey: key})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestAzure(t *testing.T) {
	const route = "/openai/deployments/mine/chat/completions?api-version=2024-10-21"
	for _, c := range []struct{ path, key, want string }{
		{route, "secret", route + " secret "},
		{"/openai/deployments/mine/?api-version=2024-10-21", "a.b.c", route + "  Bearer a.b.c"},
		{"/api", "secret", "/api/chat/completions  Bearer secret"},
	} {
		got, err := serve(t, c.path, c.key, func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprintf(w, `{"choices": [{"message": {"content": "%s %s %s"}}]}`, r.URL, r.Header.Get("Api-Key"), r.Header.Get("Authorization"))
		}).Text(t.Context(), hello)
		if err != nil || got != c.want {
			t.Errorf("got %q, %v; want %q", got, err, c.want)
		}
	}
}

func TestOllamaCutsNothing(t *testing.T) {
	for name, c := range map[string]struct {
		pictures, perPicture, reply, longest int
		contexts                             []int
		fails                                string
	}{
		"a review":         {7, 768, 500, 1 << 17, []int{16384}, ""},
		"many pictures":    {20, 768, 500, 1 << 17, []int{32768}, ""},
		"costly pictures":  {7, 2880, 500, 1 << 17, []int{16384, 32768}, ""},
		"long thoughts":    {7, 768, 20000, 1 << 17, []int{16384, 32768}, ""},
		"a short model":    {7, 768, 500, 4096, []int{16384, 32768, 65536, 131072}, "--vision-model"},
		"no room to reply": {5, 768, 500, 4096, []int{16384}, "cut off"},
	} {
		var contexts []int
		ollama := http.NewServeMux()
		ollama.HandleFunc("GET /api/version", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"version": "0.24.0"}`) })
		ollama.HandleFunc("POST /api/chat", func(w http.ResponseWriter, r *http.Request) {
			req := struct {
				Messages                []struct{ Images [][]byte }
				Format                  struct{ Required []string }
				Stream, Truncate, Shift bool
				Options                 map[string]int
			}{Stream: true, Truncate: true, Shift: true, Options: map[string]int{"num_ctx": 4096, "temperature": 1}}
			if err := json.NewDecoder(r.Body).Decode(&req); err != nil || req.Stream || req.Truncate || req.Shift || req.Options["temperature"] != 0 || len(req.Format.Required) != 2 {
				t.Errorf("%s: got %+v, %v", name, req, err)
			}
			contexts = append(contexts, req.Options["num_ctx"])
			room, prompt := min(req.Options["num_ctx"], c.longest), c.perPicture*len(req.Messages[1].Images)
			switch {
			case prompt > room:
				http.Error(w, `{"error": "the input length exceeds the context length"}`, http.StatusBadRequest)
			case prompt+c.reply > room:
				fmt.Fprintf(w, `{"message": {"content": "{"}, "done_reason": "length", "prompt_eval_count": %d, "eval_count": %d}`, prompt, room-prompt)
			default:
				fmt.Fprintf(w, `{"message": {"content": %q}, "done_reason": "stop", "prompt_eval_count": %d, "eval_count": %d}`, glad.Text, prompt, c.reply)
			}
		})
		got, err := llm.Ask[verdict](t.Context(), serve(t, "/v1", "", ollama.ServeHTTP), llm.Prompt("", "Look", slices.Repeat([][]byte{png}, c.pictures)...), nil)
		if !slices.Equal(contexts, c.contexts) || (got.Mood == "glad") != (c.fails == "") || !strings.Contains(fmt.Sprint(err), c.fails) {
			t.Errorf("%s: got %+v, %v with contexts of %v; want %q with %v", name, got, err, contexts, c.fails, c.contexts)
		}
	}
}

func TestOnlyAServerWithAGrammarGetsBounds(t *testing.T) {
	type note struct {
		Text string `json:"text" jsonschema:"maxLength=70"`
		Mark *int   `json:"mark" jsonschema:"minimum=1,maximum=5"`
	}
	for program, bounded := range map[string]bool{"llama.cpp": true, "cloudflare": false} {
		var sent []byte
		c := serve(t, "/v1", "", func(w http.ResponseWriter, r *http.Request) {
			if w.Header().Set("Server", program); r.Method == http.MethodGet {
				http.NotFound(w, r)
				return
			}
			sent, _ = io.ReadAll(r.Body)
			fmt.Fprint(w, `{"choices": [{"message": {"content": "{\"text\": \"Hi\"}"}}]}`)
		})
		req := hello
		req.Narrow = func(all *jsonschema.Schema) *jsonschema.Schema {
			all.Title = "narrowed"
			return all
		}
		_, err := llm.Ask[note](t.Context(), c, req, nil)
		if text := string(sent); err != nil || strings.Contains(text, "maxLength") != bounded || strings.Contains(text, "maximum") != bounded || strings.Contains(text, "narrowed") != bounded {
			t.Errorf("%s: got %v, having sent %s", program, err, sent)
		}
	}
}
