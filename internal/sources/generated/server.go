package generated

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"setpiece/internal/sources/user"
)

// A server is a Hunyuan3D-2 API server.
type server struct{ address *url.URL }

func newServer(address string, offline bool) (backend, error) {
	u, err := url.Parse(strings.TrimSuffix(strings.TrimRight(address, "/"), "/generate"))
	switch {
	case err != nil || u.Host == "":
		return nil, errors.New("not the address of a server; write it like http://localhost:8081")
	case offline:
		return nil, errors.New("a server cannot be used with --offline; leave out one of the two")
	}
	return server{u}, nil
}

func (s server) String() string { return "Hunyuan3D at " + s.address.Host }

// ready takes a connection as a sign of life: the server answers nothing while it builds a mesh.
func (s server) ready(ctx context.Context) error {
	limited, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	var connected atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) {
		connected.Store(true)
		cancel()
	}}
	resp, err := s.send(httptrace.WithClientTrace(limited, trace), http.MethodGet, s.address, nil)
	switch {
	case err == nil:
		return resp.Body.Close()
	case connected.Load():
		return ctx.Err()
	}
	return err
}

func (server) writesSRGB() bool { return false }

func (s server) convert(ctx context.Context, image, output string) (string, user.Sidecar, error) {
	path := filepath.Join(output, "mesh.glb")
	return path, user.Sidecar{}, s.generate(ctx, image, path)
}

// generate saves the mesh of a picture, and stops one byte past the limit for the caller to notice.
func (s server) generate(ctx context.Context, image, path string) error {
	picture, err := os.ReadFile(image)
	if err != nil {
		return err
	}
	body, _ := json.Marshal(map[string]any{"image": picture, "texture": true}) // bytes become base64; it cannot fail
	resp, err := s.send(ctx, http.MethodPost, s.address.JoinPath("generate"), body)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	const quoted = 200 // bytes of a reply that is no model
	reply := bufio.NewReader(io.LimitReader(resp.Body, maxMesh+1))
	if start, _ := reply.Peek(quoted); resp.StatusCode != http.StatusOK || !bytes.HasPrefix(start, []byte("glTF")) {
		return fmt.Errorf("it answered %d with %q and no model; look at its log, and start it with --enable_tex", resp.StatusCode, start)
	}
	if resp.ContentLength > maxMesh {
		return errTooLarge
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, reply)
	return errors.Join(err, file.Close())
}

// send follows no redirect, so that a picture goes only where the user said.
func (s server) send(ctx context.Context, method string, to *url.URL, body []byte) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, method, to.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	resp, err := client.Do(req)
	if err != nil {
		return nil, fmt.Errorf("no answer from %s (%w); start the server, or correct --image-to-3d", s.address.Host, errors.Unwrap(err))
	}
	return resp, nil
}
