package batch

import (
	"strconv"
	"strings"

	"setpiece/internal/base/fault"
)

// A Shard is one of Count even shares of a batch. The zero value is the whole.
type Shard struct{ Index, Count int }

// ParseShard reads "I/N", or nothing for the whole. Shards 0 and N are the same one, so that an
// array of jobs may count from either 0 or 1.
func ParseShard(text string) (Shard, error) {
	if text == "" {
		return Shard{}, nil
	}
	first, second, _ := strings.Cut(text, "/")
	index, badIndex := strconv.Atoi(first)
	count, badCount := strconv.Atoi(second)
	if badIndex != nil || badCount != nil || count < 1 || index < 0 || index > count {
		return Shard{}, fault.Inputf("shard: %q is not one; give I/N, such as 3/8, with I from 1 to N or from 0 to N-1", text)
	}
	return Shard{index, count}, nil
}

// Share returns this shard's part of a limit on the whole batch. Zero, for no limit, stays zero.
func (s Shard) Share(limit int) int {
	if limit <= 0 || s.Count == 0 {
		return limit
	}
	return max(1, limit/s.Count)
}

// Todo returns the scenes of a shard that are not made yet, and how many scenes it has in all.
func (b *Batch) Todo(s Shard) (todo []int, all int) {
	for i := range b.Len() {
		if !s.has(i) {
			continue
		}
		if all++; !b.Outcome(b.Task(i)).Status.Made() {
			todo = append(todo, i)
		}
	}
	return todo, all
}

// Count sums up the scenes of a shard.
func (b *Batch) Count(s Shard) Summary {
	summary := Summary{Dir: b.Dir}
	for i := range b.Len() {
		if s.has(i) {
			summary.add(b.Outcome(b.Task(i)))
		}
	}
	return summary
}

func (s Shard) has(scene int) bool { return s.Count == 0 || (scene+1)%s.Count == s.Index%s.Count }
