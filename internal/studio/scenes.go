package studio

import (
	"net/http"
	"sync"

	"setpiece"
	"setpiece/internal/base/memo"
	"setpiece/internal/runfolder"
)

// scenes keeps the scenes that were last used in memory, with their meshes and all that was worked out about those.
type scenes struct {
	recent *memo.Cache[stamped, *setpiece.Result]
	locks  *sync.Map // of a *sync.RWMutex for each folder
}

// A stamped is one state of a run.
type stamped struct{ dir, stamp string }

func newScenes() scenes {
	const kept = 12
	return scenes{memo.New(kept, func(stamped, *setpiece.Result) int { return 1 }), new(sync.Map)}
}

// lock returns what has the requests about a run take turns.
func (s scenes) lock(dir string) *sync.RWMutex {
	lock, _ := s.locks.LoadOrStore(dir, new(sync.RWMutex))
	return lock.(*sync.RWMutex)
}

// open returns the run as it is now in dir.
func (s scenes) open(dir string) (*setpiece.Result, error) {
	now := stamped{dir, runfolder.Stamp(dir)}
	if now.stamp == "" {
		return setpiece.Open(dir)
	}
	return s.recent.Get(now, func() (*setpiece.Result, error) { return setpiece.Open(dir) })
}

// keep remembers a result that was just written.
func (s scenes) keep(r *setpiece.Result) {
	if now := (stamped{r.Dir, runfolder.Stamp(r.Dir)}); r.Current() {
		_, _ = s.recent.Get(now, func() (*setpiece.Result, error) { return r, nil }) // which cannot fail
	}
}

// read returns the scene that a request names, and its options.
func (s *Server) read(r *http.Request) (*setpiece.Result, setpiece.Options, error) {
	opts, err := s.space.Existing(r.PathValue("scene"))
	if err != nil {
		return nil, opts, err
	}
	lock := s.scenes.lock(opts.Dir)
	lock.RLock()
	defer lock.RUnlock()
	result, err := s.scenes.open(opts.Dir)
	return result, opts, err
}

// write has a change made to the scene of some options, and sends what comes of it.
func (s *Server) write(name string, opts setpiece.Options, send stream, change func(setpiece.Options) (*setpiece.Result, error)) error {
	lock := s.scenes.lock(opts.Dir)
	lock.Lock()
	defer lock.Unlock()
	opts.Progress = send.progress
	result, err := change(opts)
	if err != nil {
		return err
	}
	s.scenes.keep(result)
	v, err := s.viewOf(name, result)
	if err == nil {
		v.Changed, v.Renamed = result.Changed, result.Renamed
		for _, m := range result.Moved {
			if m.Changed {
				v.Moved = append(v.Moved, m.String())
			}
		}
		send(event{Scene: v})
	}
	return err
}
