// Package memo remembers costly results in a bounded amount of memory.
package memo

import (
	"container/list"
	"context"
	"errors"
	"sync"
)

// A Cache holds values up to a budget, and forgets the least recently used first. It is safe
// for concurrent use.
type Cache[K comparable, V any] struct {
	budget int
	weigh  func(K, V) int

	mu      sync.Mutex
	used    int
	entries map[K]*entry[V]
	recent  list.List // of K, the latest first; only finished entries
}

type entry[V any] struct {
	value  func() (V, error)
	weight int
	place  *list.Element
}

// New returns a cache in which the weights of the values add up to at most budget. The latest
// value is kept whatever it weighs.
func New[K comparable, V any](budget int, weigh func(K, V) int) *Cache[K, V] {
	return &Cache[K, V]{budget: budget, weigh: weigh, entries: map[K]*entry[V]{}}
}

// Get returns the value for key, and calls build if it has none. Callers that ask at the same
// time share one call, unless that ends because its own caller gave up. Errors are not remembered.
func (c *Cache[K, V]) Get(key K, build func() (V, error)) (V, error) {
	for {
		e, own := c.entry(key, build)
		value, err := e.value()
		c.settle(key, e, value, err)
		if own || !errors.Is(err, context.Canceled) && !errors.Is(err, context.DeadlineExceeded) {
			return value, err
		}
	}
}

// entry returns the entry for key, and whether it is a new one that calls build.
func (c *Cache[K, V]) entry(key K, build func() (V, error)) (_ *entry[V], own bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if own = c.entries[key] == nil; own {
		c.entries[key] = &entry[V]{value: sync.OnceValues(build)}
	}
	return c.entries[key], own
}

// settle records a use of an entry that is finished.
func (c *Cache[K, V]) settle(key K, e *entry[V], value V, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.entries[key] != e: // forgotten meanwhile
	case err != nil:
		delete(c.entries, key)
	case e.place != nil:
		c.recent.MoveToFront(e.place)
	default:
		e.weight, e.place = c.weigh(key, value), c.recent.PushFront(key)
		for c.used += e.weight; c.used > c.budget && c.recent.Len() > 1; {
			oldest := c.recent.Remove(c.recent.Back()).(K)
			c.used -= c.entries[oldest].weight
			delete(c.entries, oldest)
		}
	}
}
