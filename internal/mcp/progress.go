package mcp

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"setpiece"
)

// heartbeat is how often a long step is told of again. Clients give up on a call after as little
// as a minute without news.
const heartbeat = 5 * time.Second

// withProgress has a tool tell of its progress to a client that asks for it.
func withProgress[In any](cfg Config, tool func(Config, context.Context, *mcp.CallToolRequest, In) (*mcp.CallToolResult, any, error)) mcp.ToolHandlerFor[In, any] {
	return func(ctx context.Context, req *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		cfg := cfg // Calls run side by side.
		if token := req.Params.GetProgressToken(); token != nil {
			var stop func()
			cfg.Options.Progress, stop = relay(func(count int, message string) {
				// A client that has left shows in ctx.
				_ = req.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: token, Progress: float64(count), Message: message})
			})
			defer stop()
		}
		return tool(cfg, ctx, req, in)
	}
}

// relay calls notify for each report and each heartbeat, with a count that rises as the protocol
// demands. It is not called once stop has returned.
func relay(notify func(count int, message string)) (report func(setpiece.Progress), stop func()) {
	reports, done := make(chan setpiece.Progress), make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for count, message := 1, "working"; ; count++ {
			select {
			case <-done:
				return
			case <-time.After(heartbeat):
			case p := <-reports:
				if message = string(p.Stage); p.Total > 0 {
					message += fmt.Sprintf(": %d of %d", p.Done, p.Total)
				}
			}
			notify(count, message)
		}
	})
	report = func(p setpiece.Progress) {
		select {
		case reports <- p:
		case <-done:
		}
	}
	return report, func() {
		close(done)
		running.Wait()
	}
}
