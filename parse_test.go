package setpiece_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"setpiece"
	"setpiece/internal/ai/llm/llmtest"
	"setpiece/scenegraph"
)

func ExampleParse() {
	parsed, err := setpiece.Parse(context.Background(), "Two nightstands, each with a lamp, flank a bed", setpiece.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, o := range parsed.Graph.Objects {
		fmt.Println(o.Copies(), o.Name)
	}
	for _, r := range parsed.Graph.Relations {
		fmt.Println(r.Subject, r.Type, r.Target)
	}
	// Output:
	// 2 nightstand
	// 2 lamp
	// 1 bed
	// lamp on nightstand
	// nightstand near bed
}

func TestParseRefusesBadText(t *testing.T) {
	for text, want := range map[string]string{
		" \n\xff": "it is empty",
		strings.Repeat("é", scenegraph.MaxPrompt+1): "past the limit",
	} {
		if _, err := setpiece.Parse(t.Context(), text, setpiece.Options{}); !errors.Is(err, setpiece.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", text, err, want)
		}
	}
}

func TestParseNeverFallsBackToTheGrammar(t *testing.T) {
	server := llmtest.New(t, llmtest.Failure(http.StatusUnauthorized, "bad key"))
	parsed, err := setpiece.Parse(t.Context(), "a lamp on a desk", setpiece.Options{Model: &setpiece.ModelConfig{BaseURL: server.URL}})
	if parsed != nil || err == nil || errors.Is(err, setpiece.ErrInput) || !strings.Contains(err.Error(), "--offline") {
		t.Errorf("got %v, %v", parsed, err)
	}
}
