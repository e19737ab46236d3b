package building

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"setpiece/assets"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/suggest"
	"setpiece/internal/knowledge"
	"setpiece/internal/knowledge/concept"
	"setpiece/scenegraph"
)

const (
	// shortest and longest bound the sides that are made to measure. Outside them a building is a model, and is scaled.
	shortest, longest = 150, 90_000
	// lowestStorey just has room for a door, and tallestStorey for an airliner.
	lowestStorey, tallestStorey = 190, 2000
	mostStoreys                 = 160
	// sizeSpread is the share by which a width or a depth that is not given may differ from the usual one.
	sizeSpread = 0.08
	// variants is how many numbers there are to choose colours and sides by.
	variants = 1000
)

func buildable(side float64) bool { return side >= shortest && side <= longest }

// A Design is all that is needed to make one building.
type Design struct {
	kind, style, roof    string
	storeys, variant     int
	width, depth, height float64 // of its box, in whole centimetres
	features             []string
}

// Name returns the design as [Parse] reads it, such as house/brick-gable-2-950x850x780-17-chimney.
func (d Design) Name() string {
	name := fmt.Sprintf("%s/%s-%s-%d-%gx%gx%g-%d", d.kind, d.style, d.roof, d.storeys, d.width, d.depth, d.height, d.variant)
	return strings.Join(append([]string{name}, d.features...), "-")
}

var designName = regexp.MustCompile(`^([a-z]+)-([a-z]+)-(\d{1,3})-(\d{1,5})x(\d{1,5})x(\d{1,5})-(\d{1,3})((?:-[a-z]+)*)$`)

// Parse returns the design that has a name, made to the object's size if that has one. A kind alone names its first
// design. The error is [assets.ErrNotFound] for a name that starts with no kind.
func Parse(name string, o scenegraph.Object) (Design, error) {
	kind, rest, full := strings.Cut(name, "/")
	if _, ok := table().Buildings[kind]; !ok {
		return Design{}, assets.ErrNotFound
	}
	if !full {
		return choose(kind, o, rand.New(rand.NewPCG(0, 0))), nil
	}
	m := designName.FindStringSubmatch(rest)
	if m == nil {
		return Design{}, fault.Inputf("%q is no building; write the kind alone, or as in %q", name, choose(kind, o, rand.New(rand.NewPCG(0, 0))).Name())
	}
	var n [5]float64
	for i := range n {
		n[i], _ = strconv.ParseFloat(m[3+i], 64) // they are digits
	}
	d := Design{kind, m[1], m[2], int(n[0]), int(n[4]), n[1], n[2], n[3], strings.Split(m[8], "-")[1:]}
	for i, word := range append([]string{d.style, d.roof}, d.features...) {
		if known := [][]string{keys(table().Styles), keys(roofs), keys(features)}[min(i, 2)]; !slices.Contains(known, word) {
			return d, fault.Inputf("building %q: %q is not known; %s", name, word, suggest.Remedy(word, known))
		}
	}
	if d.features = set(d.features); !d.sound() {
		return d, fault.Inputf("building %q: its storeys do not fit its size; give sides from %d to %d cm, and at least %d cm for each storey", name, shortest, longest, lowestStorey)
	}
	return d.measured(o, 0), nil
}

// Choose returns a design of one of [Kinds] for a request. It differs with the seed and the object's id, and is not one that avoided reports.
func Choose(kind string, req assets.Request, avoided func(Design) bool) Design {
	random := rand.New(rand.NewPCG(req.Seed, uint64(crc32.ChecksumIEEE([]byte(req.Object.ID)))))
	d := choose(kind, req.Object, random)
	for try := 0; try < variants && avoided(d); try++ {
		d = choose(kind, req.Object, random)
	}
	return d
}

func choose(name string, o scenegraph.Object, random *rand.Rand) Design {
	k, said := table().Buildings[name], spoken(o.Name+" "+o.Description)
	pick := func(list []string) string { return list[random.IntN(len(list))] }
	d := Design{kind: name, style: cmp.Or(styleIn(spoken(o.Material)), styleIn(said), pick(k.Styles)), variant: random.IntN(variants)}
	s := table().Styles[d.style]
	if d.roof = pick(s.Roofs); len(k.Roofs) > 0 {
		d.roof = pick(k.Roofs)
	}
	d.features = slices.Concat(k.Has, s.Has, slices.DeleteFunc(slices.Clone(k.May), func(string) bool { return random.IntN(2) == 0 }))
	for phrase, w := range knowledge.Sorted(table().Wishes) {
		switch wanted, refused := said.has(append([]string{phrase}, w.Also...)); {
		case refused:
			d.features = slices.DeleteFunc(d.features, func(f string) bool { return f == w.Feature })
		case wanted:
			d.roof, d.features = cmp.Or(w.Roof, d.roof), append(d.features, w.Feature)
		}
	}
	d.features = set(d.features)

	usual := concept.Exact(name).Size
	about := func(metres float64) float64 { return 10 * math.Round(10*metres*(1+sizeSpread*(2*random.Float64()-1))) }
	stated := storeysIn(o.Name + " " + o.Description)
	d.width, d.depth, d.storeys = about(usual.X), about(usual.Y), cmp.Or(stated, k.Storeys[0]+random.IntN(k.Storeys[1]-k.Storeys[0]+1))
	d.height = d.usualHeight()
	return d.measured(o, stated)
}

// measured returns d at the size that o gives, with as many storeys as fit unless their number is
// stated. It returns d itself for a size that no real building has.
func (d Design) measured(o scenegraph.Object, stated int) Design {
	m, height := d, math.Round(100*o.Height)
	if o.Extent > 0 && max(o.Width, o.Depth, o.Height) == 0 {
		factor := 100 * o.Extent / max(d.width, d.depth, d.height)
		m.width, m.depth = math.Round(factor*d.width), math.Round(factor*d.depth)
		if height = math.Round(factor * d.height); d.height < max(d.width, d.depth) {
			height = min(max(height, m.usualHeight()/float64(m.storeys)), max(m.width, m.depth))
		}
	}
	m.width, m.depth = cmp.Or(math.Round(100*o.Width), m.width), cmp.Or(math.Round(100*o.Depth), m.depth)
	switch {
	case height == 0 && m.width == d.width && m.depth == d.depth || height == d.height:
	case height == 0:
		m.height = m.usualHeight()
	default:
		storey := table().Buildings[d.kind].Storey
		m.height, m.storeys = height, cmp.Or(stated, min(max(1, d.storeys+int(math.Round((height-m.usualHeight())/storey))), mostStoreys))
	}
	if !m.sound() {
		return d
	}
	return m
}

func (d Design) sound() bool {
	return buildable(d.width) && buildable(d.depth) && buildable(d.height) && d.storeys >= 1 && d.storeys <= mostStoreys && d.plan().storey >= lowestStorey
}

func (d Design) has(feature string) bool { return slices.Contains(d.features, feature) }

// set returns names in order, each once and without the empty one.
func set(names []string) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(names))), func(name string) bool { return name == "" })
}
