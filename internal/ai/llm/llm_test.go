package llm_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"setpiece/internal/ai/llm"
	"setpiece/internal/ai/llm/llmtest"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/safefile"
)

type verdict struct {
	Mood  string   `json:"mood" jsonschema:"enum=glad,enum=sad"`
	Score *float64 `json:"score,omitempty"`
}

var (
	hello = llm.Prompt("Be brief.", "Hello")
	glad  = llmtest.Text(`{"mood": "glad", "score": null}`)
	png   = []byte("\x89PNG\r\n\x1a\npicture")
)

func client(t *testing.T, s *llmtest.Server, cfg llm.Config) *llm.Client {
	t.Helper()
	cfg.BaseURL = s.URL
	c, err := llm.New(cfg)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestAskRecovers(t *testing.T) {
	noSchema := llmtest.Failure(400, "unknown field")
	for name, tc := range map[string]struct {
		replies      []llmtest.Reply
		last, format string
	}{
		"fenced":         {[]llmtest.Reply{llmtest.Text("<think>{hm}</think>So {it} is:\n```json\n{\"mood\": \"glad\",}\n```")}, "Hello", "json_schema"},
		"busy":           {[]llmtest.Reply{llmtest.Failure(429, "slow down"), llmtest.Failure(503, "loading"), glad}, "Hello", "json_schema"},
		"no schema mode": {[]llmtest.Reply{noSchema, glad}, "Hello", "json_object"},
		"no JSON mode":   {[]llmtest.Reply{noSchema, noSchema, glad}, "Hello", ""},
		"bad value":      {[]llmtest.Reply{llmtest.Text(`{"mood": "gald"}`), glad}, `did you mean "glad"?`, "json_schema"},
		"missing field":  {[]llmtest.Reply{llmtest.Text(`{"score": 1}`), glad}, "answer.mood: missing", "json_schema"},
		"prose":          {[]llmtest.Reply{llmtest.Text("Gladly."), glad}, "not JSON", "json_schema"},
	} {
		s := llmtest.New(t, tc.replies...)
		got, err := llm.Ask[verdict](t.Context(), s.Client(), hello, nil)
		asked := s.Requests()
		last := asked[len(asked)-1]
		if err != nil || got.Mood != "glad" || len(asked) != len(tc.replies) || !strings.Contains(last.Last, tc.last) || last.Format != tc.format {
			t.Errorf("%s: got %+v, %v after %d requests ending in %q as %q", name, got, err, len(asked), last.Last, last.Format)
		}
	}
}

func TestSchemaIsStrict(t *testing.T) {
	s := llmtest.New(t, glad)
	if _, err := llm.Ask[verdict](t.Context(), s.Client(), hello, nil); err != nil {
		t.Fatal(err)
	}
	want := `{"properties":{"mood":{"type":"string","enum":["glad","sad"]},"score":{"anyOf":[{"type":"number"},{"type":"null"}]}},` +
		`"additionalProperties":false,"type":"object","required":["mood","score"]}`
	if r := s.Requests()[0]; !strings.Contains(r.Text, want) || !bytes.Contains(r.Body, []byte(want)) {
		t.Errorf("got %s", r.Body)
	}
}

func TestRepairsAreBounded(t *testing.T) {
	s := llmtest.New(t, glad, glad, glad)
	_, err := llm.Ask(t.Context(), s.Client(), hello, func(*verdict) error { return fault.Inputf("too cheerful") })
	if !errors.Is(err, llm.ErrInvalidReply) || errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), "too cheerful") {
		t.Errorf("got %v", err)
	}
}

func TestFailuresNameTheRemedy(t *testing.T) {
	const key = "sk-not-a-real-key"
	for want, reply := range map[string]llmtest.Reply{
		`bad [key]"; check OPENAI_API_KEY`: llmtest.Failure(401, "bad "+key),
		"--model":                          llmtest.Failure(404, "no such model"),
		"try again later":                  llmtest.Failure(500, "broken"),
		"in a list":                        {Status: 403, Body: `[{"error": {"message": "in a list"}}]`},
		"out of credit":                    {Status: 200, Body: `{"error": "out of credit"}`},
		"not that of an OpenAI":            {Status: 200, Body: "<html>"},
		"limit of 16 MiB":                  {Status: 200, Body: strings.Repeat(" ", 16<<20+1)},
		"wait 1h0m0s":                      {Status: 429, Header: http.Header{"Retry-After": {"3600"}}},
		`refused: "no"`:                    {Refusal: "no"},
		"cut off":                          {Text: "Once upon", Finish: "length"},
	} {
		s := llmtest.Func(t, func(llmtest.Request) llmtest.Reply { return reply })
		if _, err := client(t, s, llm.Config{APIKey: key}).Text(t.Context(), hello); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTimeLimit(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	s := llmtest.Func(t, func(llmtest.Request) llmtest.Reply { <-release; return glad })
	_, err := client(t, s, llm.Config{Timeout: time.Millisecond}).Text(t.Context(), hello)
	if err == nil || !strings.Contains(err.Error(), "no reply within 1ms") {
		t.Errorf("got %v", err)
	}
}

func TestCache(t *testing.T) {
	dir := t.TempDir()
	s := llmtest.New(t, llmtest.Text("a"), llmtest.Text("b"), llmtest.Text("c"), llmtest.Text("d"))
	var got string
	ask := func(vote int, fresh bool) {
		req := hello
		req.Vote = vote
		reply, err := client(t, s, llm.Config{DataDir: dir, Fresh: fresh}).Text(t.Context(), req)
		if err != nil {
			t.Fatal(err)
		}
		got += reply
	}
	ask(0, false)
	ask(0, false)
	ask(1, false)
	ask(0, true)
	ask(0, false)
	files, _ := filepath.Glob(filepath.Join(dir, "replies", "*"))
	for _, file := range files {
		if err := os.Truncate(file, 65); err != nil {
			t.Fatal(err)
		}
	}
	if ask(0, false); got != "aabccd" {
		t.Errorf("got %s, want aabccd", got)
	}
}

// The name and content of a stored reply are those that every release has written.
func TestStoredRepliesAreFound(t *testing.T) {
	s, dir := llmtest.New(t), t.TempDir()
	request := `["` + s.URL + `","m",{"System":"Be brief.\n\nReply with one JSON object and nothing else. Its schema is:\n` +
		`{\"properties\":{\"Good\":{\"type\":\"boolean\"}},\"additionalProperties\":false,\"type\":\"object\",\"required\":[\"Good\"]}",` +
		`"Messages":[{"FromModel":false,"Text":"Hello","Images":null}],"Model":"","Vote":0}]` + "\n"
	const reply = `{"Good": true}`
	path := filepath.Join(dir, "replies", fmt.Sprintf("%x", sha256.Sum256([]byte(request))))
	if err := safefile.Write(path, fmt.Appendf(nil, "%x\n%s", sha256.Sum256([]byte(reply)), reply)); err != nil {
		t.Fatal(err)
	}
	if got, err := llm.Ask[struct{ Good bool }](t.Context(), client(t, s, llm.Config{Model: "m", DataDir: dir}), hello, nil); err != nil || !got.Good {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestLimitsAreShared(t *testing.T) {
	s := llmtest.New(t, glad, glad)
	second := func(limits *llm.Limits, wait time.Duration) error {
		first := client(t, s, llm.Config{Limits: limits})
		if _, err := first.Text(t.Context(), hello); err != nil || first.Usage().InputTokens != llmtest.InputTokens {
			t.Fatalf("got %v, %+v", err, first.Usage())
		}
		ctx, cancel := context.WithTimeout(t.Context(), wait)
		defer cancel()
		_, err := client(t, s, llm.Config{Limits: limits}).Text(ctx, hello)
		return err
	}
	if err := second(&llm.Limits{Tokens: 50}, time.Minute); !errors.Is(err, llm.ErrBudget) {
		t.Errorf("budget: got %v", err)
	}
	if err := second(&llm.Limits{RequestsPerMinute: 1}, 50*time.Millisecond); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("rate: got %v", err)
	}
}

func TestImages(t *testing.T) {
	s := llmtest.New(t, llmtest.Reply{Image: png}, glad)
	c := client(t, s, llm.Config{Vision: "eyes"})
	picture, err := c.Image(t.Context(), "a pear")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := c.Text(t.Context(), llm.Prompt("", "Look", picture)); err != nil {
		t.Fatal(err)
	}
	if r := s.Requests()[1]; r.Model != "eyes" || len(r.Images) != 1 || !bytes.Equal(r.Images[0], png) {
		t.Errorf("got %s", r.Body)
	}
}
