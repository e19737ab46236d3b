package catalog

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/diagnostic"
)

// maxTries is how many matches may fail to load before a source gives up.
const maxTries = 3

// Find is the Find method of a Catalog: it opens the best match. A match that does not load gives
// way to the next, with a warning.
func Find(ctx context.Context, c Catalog, req assets.Request) (*assets.Model, error) {
	return FindWith(ctx, c, req, c.Open)
}

// A Loader returns the model whose id is in req.Object.Asset.
type Loader func(ctx context.Context, req assets.Request) (*assets.Model, error)

// FindWith is [Find] for a source that loads a match in another way than a pinned model.
func FindWith(ctx context.Context, c Catalog, req assets.Request, load Loader) (*assets.Model, error) {
	index, err := c.Index(ctx)
	if err != nil {
		return nil, err
	}
	matches := varied(index.Search(req), req)
	var failures []error
	for _, match := range matches[:min(len(matches), maxTries)] {
		model, err := index.Load(ctx, match, req, load)
		if err != nil {
			failures = append(failures, err)
			continue
		}
		tagged := *model
		model, tagged.Tags = &tagged, match.Tags
		for _, failure := range failures {
			model.Warnings = append(slices.Clip(model.Warnings), diagnostic.New(diagnostic.BadFile, "a better match was passed over: %v", failure))
		}
		return model, nil
	}
	if len(failures) > 0 {
		return nil, errors.Join(failures...)
	}
	return nil, assets.ErrNotFound
}

// varied puts first, for what only furnishes or is to vary, one of the good matches that its name and the seed choose. So like things match.
func varied(matches []Match, req assets.Request) []Match {
	const asGood = 1.2 // points
	good := 0
	for (req.Object.Optional || req.Varied) && good < len(matches) && !matches[good].Rough && matches[good].Merit > 0 && matches[0].Score-matches[good].Score < asGood {
		good++
	}
	if good > 1 {
		i := rand.New(rand.NewPCG(req.Seed, uint64(crc32.ChecksumIEEE([]byte(req.Object.Name))))).IntN(good)
		matches[0], matches[i] = matches[i], matches[0]
	}
	return matches
}

// Load returns the model of one match of req, at the size that the match calls for.
func (x *Index) Load(ctx context.Context, match Match, req assets.Request, load Loader) (*assets.Model, error) {
	req.Object.Asset = match.ID
	if match.as == nil {
		return load(ctx, req)
	}
	req.Object.Name, req.Place = match.as.Name, ""
	model, err := load(ctx, req)
	if err != nil || match.stretch == (r3.Vector{}) {
		return model, err
	}
	return x.resized.Scale(model, match.stretch), nil
}

// Substitute returns the warning that something else serves for a name. Its command is safe to paste into a shell.
func Substitute(code diagnostic.Code, name, what string) diagnostic.Diagnostic {
	short := fmt.Sprintf("%.60s", strings.Join(strings.FieldsFunc(name, unicode.IsControl), " "))
	return diagnostic.New(code, "no model of %q was found, so %s stands in", short, what).
		Try("add one with `setpiece assets add FILE --name '%s'`, or set a language model to build it", strings.ReplaceAll(short, "'", `'\''`))
}

// HasExactly reports whether the best match that c has for req is more than a rough one.
func HasExactly(ctx context.Context, c Catalog, req assets.Request) bool {
	index, err := c.Index(ctx)
	if err != nil {
		return false
	}
	matches := index.Search(req)
	return len(matches) > 0 && !matches[0].Rough
}

// Yielding returns c as a source that holds a rough match back when one of later has the very thing.
// So the open book of a library does not keep a closed one from being found.
func Yielding(c Catalog, later []Catalog) Catalog { return yielding{c, later} }

type yielding struct {
	Catalog
	later []Catalog
}

func (y yielding) Find(ctx context.Context, req assets.Request) (*assets.Model, error) {
	better := func(c Catalog) bool { return HasExactly(ctx, c, req) }
	if len(y.later) > 0 && !better(y.Catalog) && slices.ContainsFunc(y.later, better) {
		return nil, assets.ErrNotFound
	}
	return y.Catalog.Find(ctx, req)
}
