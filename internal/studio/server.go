// Package studio serves a page on which scenes are made, looked at and changed by hand.
//
// The page, whose source is in page/, only shows scenes and sends typed operations. Each scene is a
// run in a [workspace.Workspace], and each change a version of that, so the server holds nothing
// that is not on disk.
package studio

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"setpiece"
	"setpiece/internal/base/fault"
	"setpiece/internal/format/meshfile"
	"setpiece/internal/sources"
	"setpiece/internal/workspace"
)

// static has the page's script and style in a build that was made after `npm run build` in page/.
//
//go:embed static
var static embed.FS

// ErrNotBuilt is the error of a program that lacks the page.
var ErrNotBuilt = errors.New("this build of Setpiece has no studio; in a checkout, `scripts/setup --studio` builds a bin/setpiece that has it")

// A Config says what a studio may use.
type Config struct {
	// Dir holds the scenes. Apart from the cache and the data folder, nothing else is written.
	Dir string
	// Port is that of the loopback address. With zero, a free one is taken.
	Port int
	// Options are the start of every call's. Their Render says how pictures are made when they are asked for.
	Options setpiece.Options
	// Library is where models are looked for, and Reader reads those that are dropped in.
	Library *sources.Chain
	Reader  meshfile.Reader
}

// A Server is a studio that is listening.
type Server struct {
	Config
	listener net.Listener
	space    *workspace.Workspace
	scenes   scenes
	meshes   meshes
	// Every path starts with the token. The ticket leads there, once.
	token, ticket string
	ticketUsed    atomic.Bool
}

// Listen opens a studio's folder and its port.
func Listen(cfg Config) (*Server, error) {
	if _, err := fs.Stat(static, "static/studio.js"); err != nil {
		return nil, ErrNotBuilt
	}
	return listen(cfg)
}

func listen(cfg Config) (_ *Server, err error) {
	s := &Server{Config: cfg, token: rand.Text(), ticket: rand.Text(), scenes: newScenes(), meshes: newMeshes()}
	if s.space, err = workspace.Open(cfg.Dir, cfg.Options); err != nil {
		return nil, err
	}
	if s.listener, err = net.Listen("tcp", fmt.Sprint("127.0.0.1:", cfg.Port)); err != nil {
		return nil, fault.Inputf("%w; give another --port, or none", err)
	}
	return s, nil
}

// URL returns the address of the page. Whoever has it can use the studio.
func (s *Server) URL() string { return fmt.Sprintf("http://%s/%s/", s.listener.Addr(), s.token) }

// TicketURL returns an address that leads to the page only once, and so may be seen on a browser's command line.
func (s *Server) TicketURL() string { return fmt.Sprintf("http://%s/%s/", s.listener.Addr(), s.ticket) }

// Serve answers until ctx ends, and then lets the changes that are under way be saved.
func (s *Server) Serve(ctx context.Context) error {
	const patience = 30 * time.Second
	server := &http.Server{Handler: s.guard(s.routes()), ReadHeaderTimeout: patience, BaseContext: func(net.Listener) context.Context { return ctx }}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	return server.Shutdown(last)
}

func (s *Server) routes() http.Handler {
	files, _ := fs.Sub(static, "static") // The name is valid.
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	for pattern, handle := range map[string]func(http.ResponseWriter, *http.Request) error{
		"GET /api/studio":                          s.describe,
		"GET /api/scenes/{scene}":                  s.show,
		"POST /api/scenes/{scene}/meshes":          s.sendMeshes,
		"GET /api/scenes/{scene}/thumbnail":        s.thumbnail,
		"GET /api/scenes/{scene}/picture":          s.picture,
		"POST /api/scenes/{scene}/landing":         s.landing,
		"POST /api/scenes/{scene}/export/{format}": s.export,
		"GET /api/models":                          s.search,
		"POST /api/models":                         s.upload,
		"GET /api/models/thumbnail":                s.modelThumbnail,
		"POST /api/scenes":                         streamed(s.make),
		"POST /api/scenes/{scene}/edit":            streamed(s.edit),
		"POST /api/scenes/{scene}/variants":        streamed(s.variants),
		"POST /api/scenes/{scene}/render":          streamed(s.render),
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if err := handle(w, r); errors.Is(err, fault.ErrInput) {
				http.Error(w, err.Error(), http.StatusBadRequest)
			} else if err != nil {
				http.Error(w, err.Error(), http.StatusInternalServerError)
			}
		})
	}
	return mux
}

// policy keeps the page from reaching anything but its own server, and from running any text.
const policy = "default-src 'self'; img-src 'self' blob: data:; connect-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard passes on, without the token, only what the studio's own page asks. The host is checked because
// a foreign name can be made to lead to this machine.
func (s *Server) guard(next http.Handler) http.Handler {
	next = http.StripPrefix("/"+s.token, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy": policy, "Referrer-Policy": "same-origin", "X-Content-Type-Options": "nosniff",
			"Cross-Origin-Resource-Policy": "same-origin", "Cache-Control": "no-store",
		} {
			w.Header().Set(name, value)
		}
		host, _, _ := net.SplitHostPort(r.Host)
		first, _, closed := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		is := func(secret string) bool { return subtle.ConstantTimeCompare([]byte(first), []byte(secret)) == 1 }
		switch origin := r.Header.Get("Origin"); {
		case !slices.Contains([]string{"127.0.0.1", "localhost"}, host), origin != "" && origin != "http://"+r.Host:
			http.Error(w, "The studio answers only its own page, on this machine.", http.StatusForbidden)
		case is(s.token) && closed:
			next.ServeHTTP(w, r)
		case is(s.token), is(s.ticket) && !s.ticketUsed.Swap(true):
			http.Redirect(w, r, "/"+s.token+"/", http.StatusSeeOther)
		default:
			http.Error(w, "This address lacks the studio's token. Open the one that `setpiece studio` printed.", http.StatusUnauthorized)
		}
	})
}

func decode(w http.ResponseWriter, r *http.Request, into any) error {
	const mostBytes = 8 << 20
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, mostBytes))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return fault.Inputf("the request cannot be read: %w", err)
	}
	return nil
}

func reply(w http.ResponseWriter, value any) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(value)
}
