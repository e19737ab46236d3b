package user

import (
	"context"
	"fmt"
	"math"
	"slices"

	"setpiece/internal/format/meshcache"
	"setpiece/internal/format/modelio"
	"setpiece/internal/knowledge/concept"
	"setpiece/internal/sources/catalog"
)

// A pack is models that may have been made together. The zero pack is none.
type pack struct {
	// Path is that of their folder, zip or kit.
	Path string
	// Declared is set when a name, a licence or a zip says that they belong together. Otherwise
	// only their sizes can show it.
	Declared bool
	// Converted keeps apart the models that are slow to read, so that no other waits for them.
	Converted bool
}

// packOf returns the pack of a file.
func (c *scanner) packOf(file *modelio.File) pack {
	if file.Path == c.root {
		return pack{}
	}
	home := homeOf(file)
	if c.under[home] == 1 && home.Parent != nil { // each model has a folder of its own
		home = homeOf(home)
	}
	p := pack{Path: home.Path, Converted: modelio.IsConverted(file.Name)}
	for dir := file.Parent; dir != nil; dir = dir.Parent {
		near := dir == home || dir == home.Parent || holds(home, dir) // further up, a licence is a whole project's
		if c.under[dir] > 1 && (!dir.IsDir() || hasAny(concept.Words(dir.Name), vocabulary.Pack) || near && c.hasLicence(dir)) {
			p.Path, p.Declared = dir.Path, true
			break
		}
	}
	return p
}

func (c *scanner) hasLicence(dir *modelio.File) bool {
	has, ok := c.licences[dir]
	if !ok {
		files, _ := dir.Files() // the walk has told of any error
		has = slices.ContainsFunc(files, func(f *modelio.File) bool {
			name := nameOfLicence(f)
			return name != nil && name[1] == "" && promising.MatchString(name[2])
		})
		c.licences[dir] = has
	}
	return has
}

const (
	// The most models of a pack that are measured, and of one that has to be converted.
	maxSampled, maxSampledConverted = 24, 5
	// sampleBytes ends the measuring early, once there are fewestMembers.
	sampleBytes = 64 << 20
	// fewestMembers must agree before a plain folder counts as a pack. A declared one needs one less.
	fewestMembers = 3
	// agreement is the factor within which the scales that two models call for are the same.
	agreement = 2
	// nearUnit is the factor within which a pack's scale is taken to be a unit of length.
	nearUnit = 1.25
)

// A manner is what the models of a pack share.
type manner struct {
	// scale is metres to the unit, or 0 if they share none.
	scale float64
	// turned says, by extension, whether the other axis is up, where there are enough files to tell.
	turned map[string]bool
}

// A sample is one measured model of a pack.
type sample struct {
	survey
	noun *concept.Concept
	ext  string
}

// mannerOf measures some of a pack's models, always the same ones, and finds what they share.
func (s *Source) mannerOf(ctx context.Context, root string, p pack, members []*item) (manner, error) {
	most, fewest := maxSampled, fewestMembers
	if p.Converted {
		most = maxSampledConverted
	}
	if p.Declared {
		fewest--
	}
	if len(members) < fewest {
		return manner{}, nil
	}
	if known := slices.DeleteFunc(slices.Clone(members), func(it *item) bool { return it.noun() == nil }); len(known) >= fewest {
		members = known
	}
	var samples []sample
	count, read := min(most, len(members)), int64(0)
	for i := 0; i < count && (read < sampleBytes || len(samples) < fewestMembers); i++ {
		it := members[i*len(members)/count]
		file, node, err := locate(root, it.ID)
		if err != nil {
			continue // it is reported if it is ever asked for
		}
		seen, err := meshcache.Follow(s.cache, fmt.Sprintf("survey %q %s", it.ID, knowledge()), file.Tree, func() (survey, error) {
			entry, err := s.mesh(ctx, file, node, it.noun(), true)
			if err != nil {
				return survey{}, err
			}
			return surveyOf(file, entry.Mesh), nil
		})
		if read += file.Size(); err == nil {
			samples = append(samples, sample{seen, it.noun(), modelio.Ext(file.Name)})
		}
		file.Tree.Close()
	}
	m := manner{turned: sharedAxes(samples, fewest)}
	m.scale = m.sharedScale(samples, fewest, p.Declared)
	return m, ctx.Err()
}

// noun returns what an item is, or nil.
func (it *item) noun() *concept.Concept {
	if len(it.Names) == 0 {
		return nil
	}
	return concept.Of(it.Names[0])
}

// sharedAxes lets the files of each format vote on which axis is up.
func sharedAxes(samples []sample, fewest int) map[string]bool {
	byFormat := map[string][]sample{}
	for _, s := range samples {
		byFormat[s.ext] = append(byFormat[s.ext], s)
	}
	turned := map[string]bool{}
	for ext, voters := range byFormat {
		var mean hunch
		for _, s := range voters {
			h := s.hunch(s.noun)
			mean.base, mean.shape = mean.base+h.base/float64(len(voters)), mean.shape+h.shape/float64(len(voters))
		}
		if len(voters) >= fewest {
			const lead = 0.25 // of the mean: chance evens out over several models
			turned[ext] = mean.base+mean.shape > lead && (voters[0].Loose || mean.base > 0.5 && mean.shape > lead)
		}
	}
	return turned
}

// turns reports whether a model of the pack has the other axis up.
func (m manner) turns(s sample) bool {
	h := s.hunch(s.noun)
	turned, shared := m.turned[s.ext]
	if !shared || h.isClear() && (s.Loose || h.base < 0) {
		return h.turns(s.Loose)
	}
	return turned
}

// sharedScale returns the middle one of the scales that the samples call for, if most are near it.
func (m manner) sharedScale(samples []sample, fewest int, declared bool) float64 {
	var scales, extents []float64
	for _, s := range samples {
		if s.noun == nil {
			continue
		}
		size := s.size(m.turns(s))
		scale := s.noun.Extent() / catalog.Longest(size)
		if s.noun.Has(concept.HumanScale) && size.Z > 0 {
			scale = s.noun.Size.Z / size.Z
		}
		scales, extents = append(scales, scale), append(extents, catalog.Longest(size))
	}
	// Generators and some data sets fit every model to the same cube, which keeps no sizes.
	if len(scales) < fewest || slices.Max(extents) < 1.02*slices.Min(extents) {
		return 0
	}
	slices.Sort(scales)
	middle := math.Sqrt(scales[len(scales)/2] * scales[(len(scales)-1)/2])
	share := func(scale, factor float64) float64 {
		near := slices.DeleteFunc(slices.Clone(scales), func(s float64) bool { return !within(s, scale, factor) })
		if len(near) < fewest {
			return 0
		}
		return float64(len(near)) / float64(len(scales))
	}
	if agreed := share(middle, agreement); agreed < 0.5 || !declared && agreed < 0.65 {
		return 0
	}
	believable := usualSpread
	if !declared {
		believable *= nearUnit // unrelated files keep their true sizes, even if all are on the small side
	}
	for _, unit := range append([]unit{{metres: 1}}, units...) {
		if within(middle, unit.metres, nearUnit) || share(unit.metres, believable) >= 0.8 {
			return unit.metres
		}
	}
	return middle
}

func within(a, b, factor float64) bool { return a <= b*factor && b <= a*factor }

// fits reports whether the pack's scale gives a model a size that it could have. Packs are drawn
// freely, so a declared one is believed further than a folder is.
func (m manner) fits(extent float64, noun *concept.Concept, declared bool) bool {
	metres := extent * m.scale
	if noun == nil {
		return metres >= smallestUnknown && metres <= largestUnknown
	}
	slack := 1.2
	if declared {
		slack = agreement
	}
	return within(metres, noun.Extent(), slack*noun.Spread)
}
