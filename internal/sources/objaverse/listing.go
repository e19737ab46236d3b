package objaverse

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"setpiece/assets"
	"setpiece/internal/format/meshcache"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/sources/catalog"
)

// A listing says which models each category has, and where they lie.
type listing struct {
	Categories map[string][]string // ids, with those of one shard together
	Paths      map[string]string   // by id
	index      *catalog.Index
}

// modelPath is the only form of path that is followed.
var modelPath = regexp.MustCompile(`^glbs/[\w-]+/\w+\.glb$`)

func (s *Source) list(ctx context.Context) (*listing, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.listing != nil {
		return s.listing, nil
	}
	l, err := meshcache.Index(s.cache, scheme+s.URL, func() (*listing, error) { return s.readListing(ctx) })
	if err != nil {
		return nil, err
	}
	var entries []catalog.Entry
	for _, category := range slices.Sorted(maps.Keys(l.Categories)) {
		name, sense, _ := strings.Cut(category, "(") // as in "bat_(animal)"
		entries = append(entries, catalog.Entry{ID: category, Names: []string{name}, Tags: concept.Words(sense)})
	}
	l.index, s.listing = catalog.New(entries), l
	return l, nil
}

func (s *Source) readListing(ctx context.Context) (*listing, error) {
	l := &listing{Categories: map[string][]string{}, Paths: map[string]string{}}
	err := eachMember(ctx, s, "lvis-annotations.json.gz", func(category string, ids []string) {
		l.Categories[category] = ids
		for _, id := range ids {
			l.Paths[id] = ""
		}
	})
	if err != nil {
		return nil, err
	}
	err = eachMember(ctx, s, "object-paths.json.gz", func(id, path string) {
		if _, wanted := l.Paths[id]; wanted && modelPath.MatchString(path) {
			l.Paths[id] = path
		}
	})
	for category, ids := range l.Categories {
		ids = slices.DeleteFunc(ids, func(id string) bool { return l.Paths[id] == "" })
		slices.SortFunc(ids, func(a, b string) int { return cmp.Compare(l.Paths[a], l.Paths[b]) })
		l.Categories[category] = ids
	}
	return l, err
}

// A record is what the data set says of one model.
type record struct {
	Name      string
	License   string
	ViewerURL string
	FaceCount int
	User      struct{ DisplayName, Username string }
}

// A shard is the records in one file of the data set, by id.
type shard map[string]record

func (s *Source) record(ctx context.Context, l *listing, id string) (record, error) {
	name := "metadata/" + path.Base(path.Dir(l.Paths[id])) + ".json.gz"
	download := func() (shard, error) {
		records := shard{}
		return records, eachMember(ctx, s, name, func(id string, text json.RawMessage) {
			var r record // an odd one keeps no licence, and so is never used
			if l.Paths[id] != "" && json.Unmarshal(text, &r) == nil {
				records[id] = r
			}
		})
	}
	records, err := s.shards.Get(name, func() (shard, error) { return meshcache.Index(s.cache, scheme+s.URL+name, download) })
	return records[id], err
}

// licences are those that allow a model to be changed, as a scene does.
var licences = map[string]string{
	"cc0": "CC0 1.0", "by": "CC BY 4.0", "by-sa": "CC BY-SA 4.0", "by-nc": "CC BY-NC 4.0", "by-nc-sa": "CC BY-NC-SA 4.0",
}

func (r record) nonCommercial() bool { return strings.Contains(r.License, "-nc") }

// refusal says why a model may not be used, or is nil.
func (s *Source) refusal(r record) error {
	switch {
	case licences[r.License] == "":
		return fmt.Errorf("its licence, %q, is not known to allow changes; choose another model", r.License)
	case r.nonCommercial() && !s.NonCommercial:
		return errors.New("its licence forbids commercial use; allow that with --non-commercial")
	}
	return nil
}

func (r record) credit() assets.Credit {
	return assets.Credit{Title: r.Name, Author: cmp.Or(r.User.DisplayName, r.User.Username), License: licences[r.License], URL: r.ViewerURL}
}
