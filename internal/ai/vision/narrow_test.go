package vision

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"setpiece/internal/ai/llm"
	"setpiece/internal/ai/llm/llmtest"
)

// llamaClient returns a client of a scripted server that signs as llama.cpp does.
func llamaClient(t *testing.T, server *llmtest.Server) *llm.Client {
	address, _ := url.Parse(server.URL)
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: address.Scheme, Host: address.Host})
	proxy.ModifyResponse = func(r *http.Response) error {
		r.Header.Set("Server", "llama.cpp")
		return nil
	}
	signed := httptest.NewServer(proxy)
	t.Cleanup(signed.Close)
	client, err := llm.New(llm.Config{BaseURL: signed.URL + "/v1"})
	if err != nil {
		t.Fatal(err)
	}
	return client
}

// admits reports whether the schema of a request lets the model give a reply.
func admits(t *testing.T, request llmtest.Request, reply llmtest.Reply) bool {
	var body struct {
		Format struct {
			Spec struct{ Schema any } `json:"json_schema"`
		} `json:"response_format"`
	}
	compiler := jsonschema.NewCompiler()
	if err := json.Unmarshal(request.Body, &body); err != nil || compiler.AddResource("answer", body.Format.Spec.Schema) != nil {
		t.Fatal("the request has no schema:", err)
	}
	value, _ := jsonschema.UnmarshalJSON(bytes.NewReader([]byte(reply.Text)))
	return compiler.MustCompile("answer").Validate(value) == nil
}

func TestASmallModelCanOnlyGiveAnAnswerThatFits(t *testing.T) {
	asks := llmtest.JSON(answer{Questions: []question{{"chair", *turn}}, Verdicts: []verdict{}})
	server := llmtest.New(t, asks, asks, says(nil))
	review(t, Reviewer{Client: llamaClient(t, server)})
	first, last := server.Requests()[0], server.Requests()[questionTurns]

	verdicts := func(all ...verdict) llmtest.Reply {
		return llmtest.JSON(answer{Questions: []question{}, Verdicts: append([]verdict{}, all...)})
	}
	good := verdict{ID: "chair", Label: "positive"}
	relate := func(target string, replaces int) llmtest.Reply {
		return says(&correction{Action: "relate", Relation: &relation{Replaces: replaces, Type: "on", Target: target}})
	}
	for name, c := range map[string]struct {
		reply       llmtest.Reply
		first, last bool
	}{
		"praise":               {says(nil), true, true},
		"a correction":         {says(resize), true, true},
		"a relation":           {relate("ground", 0), true, true},
		"a question":           {asks, true, false},
		"a wall outdoors":      {reply: relate("wall", 0)},
		"no such relation":     {reply: relate("ground", 1)},
		"a mark for an id":     {reply: verdicts(verdict{ID: "1", Label: "positive"})},
		"no verdict":           {reply: verdicts()},
		"a verdict twice":      {reply: verdicts(good, good)},
		"praise, corrected":    {reply: verdicts(verdict{ID: "chair", Label: "positive", Correction: turn})},
		"a reason with no end": {reply: verdicts(verdict{ID: "chair", Label: "positive", Reason: string(bytes.Repeat([]byte("so "), maxReason))})},
		"the wrong argument":   {reply: says(&correction{Action: "turn", Extent: new(1.0)})},
	} {
		if a, b := admits(t, first, c.reply), admits(t, last, c.reply); a != c.first || b != c.last {
			t.Errorf("%s is admitted at first: %v, and at last: %v", name, a, b)
		}
	}
}
