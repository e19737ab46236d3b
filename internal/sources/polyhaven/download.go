package polyhaven

import (
	"cmp"
	"context"
	"crypto/md5"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/safefile"
	"setpiece/internal/format/modelio"
)

const (
	// userAgent is sent with every request, as the terms of the API ask.
	userAgent    = "Setpiece"
	downloadTime = 10 * time.Minute
	// fresh is how long an answer of the API is used before it is asked for again.
	fresh = 7 * 24 * time.Hour
)

// A download is a file of an asset, with any that it needs by their relative paths.
type download struct {
	URL, MD5 string
	Include  map[string]download
}

func (s *Source) get(ctx context.Context, address string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTime)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, errors.New("it has no valid address; check --polyhaven-url")
	}
	req.Header.Set("User-Agent", userAgent)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, fmt.Errorf("%w; check the connection", errors.Unwrap(err))
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server answered %d; try again later", resp.StatusCode)
	}
	data, err := io.ReadAll(io.LimitReader(resp.Body, modelio.MaxBytes+1))
	if err == nil && len(data) > modelio.MaxBytes {
		err = modelio.ErrTooLarge
	}
	return data, err
}

// fetch returns the path of a file in the cache, which it first downloads if it is absent or stale.
// What fails its check is not kept, and a stale file serves if no other can be had.
func (s *Source) fetch(ctx context.Context, name, address string, life time.Duration, check func([]byte) error) (string, error) {
	if s.Dir == "" {
		return "", fault.Inputf("Poly Haven needs a cache folder; give one with --cache")
	}
	path := filepath.Join(s.Dir, name)
	info, absent := os.Stat(path)
	switch {
	case absent == nil && (s.Offline || life == 0 || time.Since(info.ModTime()) < life):
		return path, nil
	case s.Offline:
		return "", fault.Inputf("%s of Poly Haven is not in the cache; add polyhaven to --sources, and leave out --offline", name)
	case s.Progress != nil:
		s.Progress("downloading " + name + "; powered by Poly Haven")
	}
	data, err := s.get(ctx, address)
	if err == nil {
		err = check(data)
	}
	if err == nil {
		err = safefile.Write(path, data)
	}
	if err != nil && absent != nil { // not wrapped: the user's input is not at fault
		return "", cmp.Or(ctx.Err(), fmt.Errorf("%s of Poly Haven: %s", name, err.Error()))
	}
	return path, nil
}

// ask decodes the API's answer to a query, which is kept under a name.
func (s *Source) ask(ctx context.Context, name, query string, into any) error {
	path, err := s.fetch(ctx, name, s.URL+query, fresh, func(data []byte) error { return json.Unmarshal(data, into) })
	if err != nil {
		return err
	}
	data, err := os.ReadFile(path)
	return cmp.Or(err, json.Unmarshal(data, into))
}

// file returns the path of one file of an asset, which is downloaded with all that it needs.
func (s *Source) file(ctx context.Context, id, name string, d download) (string, error) {
	api, _ := url.Parse(s.URL) // It has answered.
	if at, err := url.Parse(d.URL); err != nil || !filepath.IsLocal(name) || at.Scheme != "https" && at.Host != api.Host {
		return "", fmt.Errorf("%s of Poly Haven has a file, %.80q, with no safe name or address; choose another", id, name)
	}
	for other, part := range d.Include {
		if _, err := s.file(ctx, id, other, download{URL: part.URL, MD5: part.MD5}); err != nil {
			return "", err
		}
	}
	return s.fetch(ctx, filepath.Join(id, name), d.URL, 0, func(data []byte) error {
		if d.MD5 != "" && fmt.Sprintf("%x", md5.Sum(data)) != d.MD5 {
			return errors.New("the download is damaged; try again")
		}
		return nil
	})
}
