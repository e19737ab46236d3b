package studio

import (
	"encoding/json"
	"net/http"
	"sync"

	"setpiece"
)

// An event is one line of the answer to a request that takes a while. Each has one field.
type event struct {
	Progress *progress       `json:"progress,omitempty"`
	Landed   map[string]pose `json:"landed,omitempty"`
	Variant  *variant        `json:"variant,omitempty"`
	Preview  []byte          `json:"preview,omitempty"` // a PNG picture, while Blender makes the real one
	Scene    *view           `json:"scene,omitempty"`
	Error    string          `json:"error,omitempty"`
}

type progress struct {
	Stage setpiece.Stage `json:"stage"`
	Done  int            `json:"done"`
	Total int            `json:"total"`
}

// A stream sends events as they happen, from any goroutine.
type stream func(event)

func (send stream) progress(p setpiece.Progress) { send(event{Progress: (*progress)(&p)}) }

// streamed makes a handler of work that takes an input and sends events. Its error is the last of those.
func streamed[In any](work func(*http.Request, In, stream) error) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error {
		var in In
		if err := decode(w, r, &in); err != nil {
			return err
		}
		w.Header().Set("Content-Type", "application/x-ndjson")
		var turn sync.Mutex
		send := func(e event) {
			turn.Lock()
			defer turn.Unlock()
			// A page that has left shows in the request's context.
			_ = json.NewEncoder(w).Encode(e)
			_ = http.NewResponseController(w).Flush()
		}
		if err := work(r, in, send); err != nil {
			send(event{Error: err.Error()})
		}
		return nil
	}
}
