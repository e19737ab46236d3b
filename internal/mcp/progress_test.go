package mcp

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"setpiece"
)

func TestACallTellsOfItsProgressAndItsPictureStandsAlone(t *testing.T) {
	server, err := NewServer(Config{Root: t.TempDir(), Options: setpiece.Options{Assets: &setpiece.AssetConfig{Sources: []string{"placeholder"}}}})
	if err != nil {
		t.Fatal(err)
	}
	ours, theirs := mcp.NewInMemoryTransports()
	if _, err := server.Connect(t.Context(), ours, nil); err != nil {
		t.Fatal(err)
	}
	told := make(chan *mcp.ProgressNotificationParams, 100)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, req *mcp.ProgressNotificationClientRequest) { told <- req.Params },
	}).Connect(t.Context(), theirs, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	call := &mcp.CallToolParams{Name: "make", Arguments: map[string]any{"scene": "den", "text": "a box"}}
	call.SetProgressToken("mine")
	result, err := session.CallTool(t.Context(), call)
	if err != nil || len(result.Content) != 2 || result.StructuredContent != nil {
		t.Fatalf("got %+v, %v", result, err)
	}
	for last := new(mcp.ProgressNotificationParams); last.Message != "solve"; {
		select {
		case next := <-told:
			if next.ProgressToken != "mine" || next.Progress <= last.Progress {
				t.Errorf("got %+v after %+v", next, last)
			}
			last = next
		case <-time.After(time.Minute):
			t.Fatalf("the last news was %+v", last)
		}
	}
}

func TestALongStepIsToldOfAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var got []string
		report, stop := relay(func(count int, message string) { got = append(got, fmt.Sprint(count, " ", message)) })
		report(setpiece.Progress{Stage: setpiece.StageRender, Done: 1, Total: 4})
		time.Sleep(heartbeat * 3 / 2)
		stop()
		if want := []string{"1 render: 1 of 4", "2 render: 1 of 4"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
