package blender

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// convertTime is the longest wait for one model, unless the options say otherwise.
const convertTime = 5 * time.Minute

// converting lets one conversion run at a time, since each is a whole Blender.
var converting = make(chan struct{}, 1)

// Convert returns an FBX, Collada, USD or .blend file as a GLB. The path only names the data.
//
// Blender runs none of the file's scripts, and keeps nothing from another file unless fetch gives
// it. That is asked with the path of the file that names the other, and the name as written there.
func (o Options) Convert(ctx context.Context, path string, data []byte, fetch func(from, name string) (string, []byte, error)) (glb []byte, err error) {
	if o.Path, err = Find(o.Path); err != nil {
		return nil, fmt.Errorf("this format needs Blender: %w; or export the model as GLB", err)
	}
	select {
	case converting <- struct{}{}:
		defer func() { <-converting }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	c, err := launch(o, "convert.py")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, c.stop()) }()
	d := &desk{child: c, copies: map[string]string{}, originals: map[string]string{}}
	if err := d.hand(path, data); err != nil {
		return nil, err
	}
	limit := cmp.Or(max(o.Timeout, 0), convertTime)
	for deadline := time.After(limit); err == nil; {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-deadline:
			return nil, fmt.Errorf("it was not converted within %v; simplify it, or export it as GLB", limit)
		case e, alive := <-c.events:
			switch {
			case !alive:
				return nil, c.failure(fmt.Sprintf("ended unexpectedly (%v) on this file; export it as GLB", c.cmd.ProcessState))
			case e.Event == "done":
				return os.ReadFile(filepath.Join(c.dir, "converted.glb"))
			case e.Event != "fetch" || len(e.IDs) != 2 || d.originals[e.IDs[0]] == "":
				return nil, errors.New(strings.ReplaceAll(e.Error, d.copies[path], filepath.Base(path)))
			}
			if other, data, missing := fetch(d.originals[e.IDs[0]], e.IDs[1]); missing != nil {
				c.send([]byte(`""`))
			} else {
				err = d.hand(other, data)
			}
		}
	}
	return nil, err
}

// A desk holds the copies of the user's files that one conversion works on.
type desk struct {
	*child
	copies, originals map[string]string // the path of each by that of the other
}

// hand tells the script where the copy of a file lies.
func (d *desk) hand(path string, data []byte) error {
	if d.copies[path] == "" {
		copied := filepath.Join(d.dir, fmt.Sprintf("given-%d%s", len(d.copies), strings.ToLower(filepath.Ext(path))))
		if err := os.WriteFile(copied, data, 0o600); err != nil {
			return err
		}
		d.copies[path], d.originals[copied] = copied, path
	}
	line, err := json.Marshal(d.copies[path])
	d.send(line)
	return err
}
