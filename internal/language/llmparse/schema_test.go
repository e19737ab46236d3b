package llmparse

import (
	"bytes"
	"encoding/json"
	"testing"

	"setpiece/internal/ai/llm/llmtest"
)

// Anthropic's models take at most 16 unions, and its own endpoint enforces no schema.
func TestTheSchemaSuitsAnthropic(t *testing.T) {
	reply := cupWith("", `, "posture": "unstated", "arrangement": null, "material": "china"`)
	server := llmtest.New(t, llmtest.Text("Here is the graph:\n```json\n"+reply.Text+"\n```"))
	g, _, err := Extract(t.Context(), server.Client(), "a china cup")
	if err != nil || g.Objects[0].Posture != "" || g.Objects[0].Material != "china" {
		t.Fatalf("got %+v, %v", g, err)
	}
	var sent struct {
		Format json.RawMessage `json:"response_format"`
	}
	err = json.Unmarshal(server.Requests()[0].Body, &sent)
	if unions := bytes.Count(sent.Format, []byte(`"anyOf"`)); err != nil || unions == 0 || unions > 16 {
		t.Errorf("the schema has %d unions: %v", unions, err)
	}
}
