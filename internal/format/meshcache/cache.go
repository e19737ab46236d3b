// Package meshcache keeps converted models in memory and on disk. Nothing is lost with it: an
// entry that is missing, damaged or cannot be written is built again.
package meshcache

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"sync"

	"setpiece/geom"
	"setpiece/internal/base/memo"
	"setpiece/internal/base/safefile"
	"setpiece/internal/mesh/meshops"
)

// format is part of every key. Raise it when the layout, or the way any model is converted or
// any shape is meshed, changes.
const format = 7

// budget is the memory, in bytes, that a Cache keeps meshes in.
const budget = 256 << 20

// An Entry is a mesh, and what its conversion found out.
type Entry struct {
	Mesh      *geom.Mesh
	Warnings  []string
	Copyright string
	// Provisional keeps the entry off the disk.
	Provisional bool
}

// A Cache is safe for concurrent use. A key must hold everything that its entry depends on.
type Cache struct {
	dir    string
	memory *memo.Cache[string, Entry]
	turns  sync.Map // of *turn, by key
}

// New returns a cache whose files lie under dir. With an empty dir it uses only memory.
func New(dir string) *Cache {
	return &Cache{dir: dir, memory: memo.New(budget, func(_ string, e Entry) int { return meshops.Bytes(e.Mesh) })}
}

// Remember returns the entry for key from memory, with the same mesh address each time, or builds it.
func (c *Cache) Remember(key string, build func() (Entry, error)) (Entry, error) {
	return c.memory.Get(key, build)
}

// Load is Remember for entries that are worth keeping on disk too.
func (c *Cache) Load(key string, build func() (Entry, error)) (Entry, error) {
	return c.Remember(key, func() (Entry, error) {
		if e, ok := decode(c.read("meshes", key)); ok {
			return e, nil
		}
		e, err := build()
		if err == nil && c.dir != "" && !e.Provisional {
			c.write("meshes", key, encode(e))
		}
		return e, err
	})
}

// Index returns the value for key from disk, or builds and saves it. Gob must be able to hold it.
func Index[T any](c *Cache, key string, build func() (T, error)) (T, error) {
	var value T
	if gob.NewDecoder(bytes.NewReader(c.read("indexes", key))).Decode(&value) == nil {
		return value, nil
	}
	value, err := build()
	var buf bytes.Buffer
	if err == nil && c.dir != "" && gob.NewEncoder(&buf).Encode(value) == nil {
		c.write("indexes", key, buf.Bytes())
	}
	return value, err
}

// Stamp returns a part of a key that changes when the file at path does.
func Stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return fmt.Sprintf("%q missing", path)
	}
	return fmt.Sprintf("%q %d %d", path, info.Size(), info.ModTime().UnixNano())
}

func (c *Cache) path(kind, key string) string {
	sum := sha256.Sum256(fmt.Append(nil, format, " ", key))
	return filepath.Join(c.dir, kind, hex.EncodeToString(sum[:16]))
}

// read returns a file's content, or nil unless it matches the checksum at its end.
func (c *Cache) read(kind, key string) []byte {
	if c.dir == "" {
		return nil
	}
	data, err := os.ReadFile(c.path(kind, key))
	end := len(data) - crc32.Size
	if err != nil || end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil
	}
	return data[:end]
}

func (c *Cache) write(kind, key string, data []byte) {
	// A full or read-only cache only costs time.
	_ = safefile.Write(c.path(kind, key), binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)))
}
