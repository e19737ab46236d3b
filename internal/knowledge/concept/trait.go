package concept

// A Trait is something that a concept has or lacks. Several join with |.
type Trait uint64

// Where a thing belongs.
var (
	Furniture = trait("furniture", "stands on the floor of a room, and is not put on a table unasked")
	Large     = trait("large", "stands on the ground, and is no furniture")
	Floor     = trait("floor", "never shares a table top with its neighbour")
	Wall      = trait("wall", "has its back to a wall")
	Corner    = trait("corner", "likes a corner of a room")
	Middle    = trait("middle", "likes the middle of a room")
	Focal     = trait("focal", "takes the middle of its wall")
	Mounted   = trait("mounted", "is on a wall unless told otherwise")
	Ceiling   = trait("ceiling", "hangs from the ceiling")
	Covering  = trait("covering", "covers the floor, and is 2 mm thick")
	Passage   = trait("passage", "fills an opening in a wall that people walk through")
	Glazed    = trait("glazed", "fills an opening in a wall that lets light in")
	Drapery   = trait("drapery", "hangs over what is glazed")
	Rooted    = trait("rooted", "is set in the ground, so nothing that leans on it moves it")
	Fitted    = trait("fitted", "is built in or plumbed in, and makes way for nothing")
	Enclosing = trait("enclosing", "stands end to end with its copies, as a fence does")
	Ranked    = trait("ranked", "stands in rows when a room has many")
	Shelved   = trait("shelved", "stands close to its copies, as books do")

	// Opening is either thing that fills a hole in a wall.
	Opening = Passage | Glazed
)

// How people use it.
var (
	Surface   = trait("surface", "has things put on it")
	Worktop   = trait("worktop", "is furniture whose top takes clutter")
	Carrier   = trait("carrier", "carries what it is said to be under")
	Container = trait("container", "has things put in it")
	Closed    = trait("closed", "hides what is in it")
	Deep      = trait("deep", "has an inside that reaches well down, so a hollow near its top is only a lid")
	Shelving  = trait("shelving", "has shelves")
	SatOn     = trait("sat-on", "can be sat on")
	Seat      = trait("seat", "is made for sitting, and has a front")
	Lounge    = trait("lounge", "is a seat to rest in, with room for the legs")
	Berth     = trait("berth", "is lain on")
	DrawnUp   = trait("drawn-up", "is drawn up to what is sat at")
	Surrounds = trait("surrounds", "is drawn up at any side, and not only the front")
	SatAt     = trait("sat-at", "has seats drawn up to it")
	SatRound  = trait("sat-round", "has seats on all sides")
	WorkedAt  = trait("worked-at", "is sat at from the front, facing what is behind it")
	Viewing   = trait("viewing", "is watched or watched from, across a room")
	Wearable  = trait("wearable", "is worn")
	Luminous  = trait("luminous", "gives light, and hangs from the ceiling when it hangs")
)

// What it is, and how it stands.
var (
	Being      = trait("being", "can do things in a description")
	Person     = trait("person", "sits on seats, and holds things")
	Jointed    = trait("jointed", "is a person of flesh and blood, who is posed")
	Draped     = trait("draped", "is a cloth that follows the furniture that it is on")
	Animal     = trait("animal", "is never laid down or heaped to make it fit")
	Perching   = trait("perching", "can alight on anything")
	Plant      = trait("plant", "grows")
	Canopied   = trait("canopied", "has a trunk, and a crown over it")
	Stemmed    = trait("stemmed", "is light, and stands in a vessel by its stem")
	Picture    = trait("picture", "hangs on a wall, and what it shows is not in the scene")
	Likeness   = trait("likeness", "is a statue or a model of something")
	Upright    = trait("upright", "is tipped over when it is said to lie")
	Profile    = trait("profile", "is best seen a little from the side")
	Sideways   = trait("sideways", "leans on its side, without standing on end")
	HumanScale = trait("human-scale", "has a height that the human body sets")
	Living     = trait("living", "is made as a soft toy or a sculpture")
	ToyScale   = trait("toy-scale", "is made as a toy or a model")
)

// A Meaning is the name that a trait has in the data, and what it says of a thing.
type Meaning struct{ Name, Text string }

var (
	traitsByName = map[string]Trait{}
	meanings     []Meaning
)

func trait(name, meaning string) Trait {
	t := Trait(1) << len(meanings)
	if t == 0 {
		panic("concept: a Trait has no bit left for " + name)
	}
	traitsByName[name], meanings = t, append(meanings, Meaning{name, meaning})
	return t
}

// Traits returns the meaning of every trait.
func Traits() []Meaning { return append([]Meaning{}, meanings...) }

// TraitNamed returns the trait that has a name in the data, or none.
func TraitNamed(name string) Trait { return traitsByName[name] }
