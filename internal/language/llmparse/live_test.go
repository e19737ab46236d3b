package llmparse

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"setpiece/internal/ai/llm"
	"setpiece/scenegraph"
)

// TestLiveServer asks a real model about testdata/live.txt and logs how well it does. A weak model
// passes with a low score; a server that the client cannot talk to fails.
func TestLiveServer(t *testing.T) {
	url := os.Getenv("SETPIECE_TEST_SERVER")
	if url == "" {
		t.Skip("set SETPIECE_TEST_SERVER to a base URL, and SETPIECE_TEST_MODEL if the server needs a name")
	}
	client, err := llm.New(llm.Config{BaseURL: url, Model: os.Getenv("SETPIECE_TEST_MODEL"), Timeout: 15 * time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile("testdata/live.txt")
	if err != nil {
		t.Fatal(err)
	}
	var valid, counts, relations tally
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		fields := strings.Split(line, "|")
		g, _, err := Extract(t.Context(), client, strings.TrimSpace(fields[0]))
		if valid.add(err == nil); err != nil {
			if !errors.Is(err, llm.ErrInvalidReply) && client.Usage().Requests == 0 {
				t.Fatal(err)
			}
			g = &scenegraph.Graph{}
		}
		for want := range strings.SplitSeq(fields[1], ",") {
			name, count, _ := strings.Cut(strings.TrimSpace(want), "=")
			counts.add(err == nil && fmt.Sprint(copiesOf(g, name)) == count)
		}
		for want := range strings.SplitSeq(fields[2], ",") {
			if words := strings.Fields(want); len(words) == 3 {
				relations.add(slices.ContainsFunc(g.Relations, func(r scenegraph.Relation) bool {
					return means(g, r.Subject, words[0]) && string(r.Type) == words[1] && means(g, r.Target, words[2])
				}))
			}
		}
		t.Logf("%s: error %v; so far valid %v, counts %v, relations %v", fields[0], err, valid, counts, relations)
	}
	t.Logf("valid graphs %v, counts %v, relations %v, usage %+v", valid, counts, relations, client.Usage())
	if valid.met == 0 {
		t.Error("no reply was a valid graph")
	}
}

type tally struct{ met, all int }

func (t *tally) add(met bool) {
	if t.all++; met {
		t.met++
	}
}

func (t tally) String() string { return fmt.Sprintf("%d/%d", t.met, t.all) }

func copiesOf(g *scenegraph.Graph, name string) (n int) {
	for _, o := range g.Objects {
		if means(g, o.ID, name) {
			n += o.Copies()
		}
	}
	return n
}

func means(g *scenegraph.Graph, ref, name string) bool {
	o := g.Object(ref)
	return ref == name || o != nil && strings.HasSuffix(strings.TrimSuffix(o.Name, "s"), name)
}
