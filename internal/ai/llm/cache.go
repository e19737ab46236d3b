package llm

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"

	"setpiece/internal/base/datadir"
	"setpiece/internal/base/safefile"
)

// A cache keeps each reply in a file named by the hash of its request. A file starts with the
// hash of the reply, so a damaged one is a miss.
type cache struct {
	dir   string
	fresh bool
}

func (cache) key(parts ...any) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(parts) // Strings, numbers and bytes always encode.
	return hex.EncodeToString(hash.Sum(nil))
}

func (c cache) path(key string) string { return filepath.Join(c.dir, datadir.Replies, key) }

func (c cache) get(key string) ([]byte, bool) {
	if c.dir == "" || c.fresh {
		return nil, false
	}
	data, err := os.ReadFile(c.path(key))
	sum, reply, _ := bytes.Cut(data, []byte("\n"))
	return reply, err == nil && string(sum) == checksum(reply)
}

// put ignores failure: a cache that cannot be written costs a request next time, and no more.
func (c cache) put(key string, reply []byte) {
	if c.dir != "" && os.MkdirAll(filepath.Dir(c.path(key)), 0o700) == nil {
		_ = safefile.Write(c.path(key), append([]byte(checksum(reply)+"\n"), reply...))
	}
}

func checksum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
