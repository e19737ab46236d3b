// Package memo remembers costly results in a bounded amount of memory.
package memo

import (
	"container/list"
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
// time share one call. Errors are not remembered.
func (c *Cache[K, V]) Get(key K, build func() (V, error)) (V, error) {
	c.mu.Lock()
	e := c.entries[key]
	if e == nil {
		e = &entry[V]{value: sync.OnceValues(build)}
		c.entries[key] = e
	}
	c.mu.Unlock()

	value, err := e.value()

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
	return value, err
}
