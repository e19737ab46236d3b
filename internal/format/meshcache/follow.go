package meshcache

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"maps"
	"sync"

	"setpiece/internal/format/modelio"
)

// A followed is a value with all that was looked at to build it.
type followed[T any] struct {
	Value T
	Trail modelio.Trail
}

// A turn lets one caller at a time build the value of a key. Without a disk it also keeps the value.
type turn struct {
	sync.Mutex
	kept []byte
}

// Follow is [Index] for a value that is built from the files of a tree, which need not be in its
// key: it is built again once anything that the tree has looked at changes.
func Follow[T any](c *Cache, key string, tree *modelio.Tree, build func() (T, error)) (T, error) {
	key = fmt.Sprintf("followed %q %s", tree.Top.Path, key)
	shared, _ := c.turns.LoadOrStore(key, &turn{})
	t, _ := shared.(*turn)
	t.Lock()
	defer t.Unlock()
	stored := t.kept
	if c.dir != "" {
		stored = c.read("indexes", key)
	}
	var f followed[T]
	if gob.NewDecoder(bytes.NewReader(stored)).Decode(&f) == nil && f.Trail.Fresh() {
		maps.Copy(tree.Trail, f.Trail)
		return f.Value, nil
	}
	value, err := build()
	var buf bytes.Buffer
	switch {
	case err != nil || gob.NewEncoder(&buf).Encode(followed[T]{value, tree.Trail}) != nil:
	case c.dir == "":
		t.kept = buf.Bytes()
	default:
		c.write("indexes", key, buf.Bytes())
	}
	return value, err
}

// LoadFrom is [Cache.Load] for a mesh that is built from the files of a tree, as in [Follow].
func (c *Cache) LoadFrom(key string, tree *modelio.Tree, build func() (Entry, error)) (Entry, error) {
	version, err := Follow(c, key, tree, func() (string, error) {
		e, err := build()
		if err != nil {
			return "", err
		}
		version := fmt.Sprintf("%s %x", key, sha256.Sum256(fmt.Append(nil, tree.Top.Path, tree.Trail)))
		_, err = c.Load(version, func() (Entry, error) { return e, nil })
		return version, err
	})
	if err != nil {
		return Entry{}, err
	}
	return c.Load(version, build)
}
