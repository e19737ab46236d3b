package objaverse

import (
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"setpiece/internal/base/fault"
	"setpiece/internal/format/modelio"
)

const (
	downloadTime = 10 * time.Minute
	// maxUnpacked is the most bytes of JSON in one list. The largest has under a tenth of it.
	maxUnpacked = 1 << 30
)

// use downloads a file of the data set and calls read with it. The file is then removed: only
// what was understood of it is cached, so a broken download is never kept.
func (s *Source) use(ctx context.Context, name string, read func(*os.File) error) error {
	if s.Offline {
		return fault.Inputf("%s of Objaverse is not in the cache; add objaverse to --sources, and leave out --offline", name)
	}
	if s.Progress != nil {
		s.Progress("downloading " + name + " from Objaverse")
	}
	dir, err := os.MkdirTemp("", "setpiece-objaverse-") // a model may read what lies beside it
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	file, err := os.Create(filepath.Join(dir, path.Base(name)))
	if err != nil {
		return err
	}
	defer file.Close()
	if err = s.download(ctx, name, file); err == nil {
		err = read(file)
	}
	if err != nil { // not wrapped: the user's input is not at fault
		return cmp.Or(ctx.Err(), fmt.Errorf("%s of Objaverse: %s", name, strings.TrimPrefix(err.Error(), file.Name()+": ")))
	}
	return nil
}

func (s *Source) download(ctx context.Context, name string, to *os.File) error {
	ctx, cancel := context.WithTimeout(ctx, downloadTime)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, s.URL+"/"+name, nil)
	if err != nil {
		return errors.New("--objaverse-url is no address; write it like https://host/path")
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return fmt.Errorf("%w; check the connection, or give a mirror with --objaverse-url", errors.Unwrap(err))
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answered %d; try again later, or give a mirror with --objaverse-url", resp.StatusCode)
	}
	if resp.ContentLength > modelio.MaxBytes {
		return modelio.ErrTooLarge
	}
	switch n, err := io.Copy(to, io.LimitReader(resp.Body, modelio.MaxBytes+1)); {
	case err != nil:
		return fmt.Errorf("the download broke off (%w); try again", err)
	case n > modelio.MaxBytes:
		return modelio.ErrTooLarge
	}
	_, err = to.Seek(0, io.SeekStart)
	return err
}

// eachMember downloads a gzipped JSON object and visits its members one by one, as the whole
// would take hundreds of megabytes.
func eachMember[T any](ctx context.Context, s *Source, name string, visit func(key string, value T)) error {
	return s.use(ctx, name, func(file *os.File) error {
		if err := decodeMembers(file, visit); err != nil {
			return fmt.Errorf("it is damaged (%w); try again, or check --objaverse-url", err)
		}
		return nil
	})
}

func decodeMembers[T any](packed io.Reader, visit func(key string, value T)) error {
	text, err := gzip.NewReader(packed)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(io.LimitReader(text, maxUnpacked))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return errors.New("not a JSON object")
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		var value T
		if err := decoder.Decode(&value); err != nil {
			return err
		}
		visit(fmt.Sprint(key), value)
	}
	_, err = decoder.Token() // the closing brace, which a cut file lacks
	return err
}
