package lexicon

import "setpiece/internal/knowledge/concept"

// A Tag is a word class or a property. Some carry a value.
type Tag struct {
	id     int
	traits concept.Trait
}

var tagsByName = map[string]Tag{}

// tag returns a new tag, which the data knows by a name.
func tag(name string) Tag {
	tagsByName[name] = Tag{id: len(tagsByName) + 1}
	return tagsByName[name]
}

// Word classes.
var (
	Noun        = tag("noun")
	Adjective   = tag("adjective")
	Adverb      = tag("adverb")     // says nothing about the scene
	Verb        = tag("verb")       // valued by a Meaning
	Preposition = tag("prep")       // valued by a relation type or a Meaning
	Determiner  = tag("determiner") // valued: a, the, this, each, other, no, its or their
	Pronoun     = tag("pronoun")    // valued: it, them, he, which, each other, one, former, latter or speaker
	Number      = tag("number")     // valued
	Ordinal     = tag("ordinal")    // valued
	Unit        = tag("unit")       // valued in metres, or "degree"
	AreaUnit    = tag("area")       // valued in square metres
	Rating      = tag("rating")     // a unit of no length, which only describes: litre
	Axis        = tag("axis")       // valued: width, depth, height or extent
	Joiner      = tag("joiner")     // valued: and, or, break, that, where, not or there
	Auxiliary   = tag("auxiliary")
	Foreign     = tag("foreign") // a common word of another language
)

// What a noun names. A noun with none of these is a thing that fits on a table.
var (
	Abstract = tag("abstract") // no object: a mood, a purpose, the weather
	Framing  = tag("framing")  // the picture itself, as in "a photo of"
	Snapshot = tag("snapshot") // framing that is seldom meant as a thing on a wall
	Viewer   = tag("viewer")   // what a thing may face without its being in the scene
	Room     = tag("room")
	Nook     = tag("nook")    // may be a small room
	Setting  = tag("setting") // a place outdoors, valued by its ground
	Place    = tag("place")   // valued: wall, ceiling, ground or room
	Region   = tag("region")  // valued: the relation that being there implies
	Part     = tag("part")    // never an object by itself; valued by the usual whole
	Fitting  = tag("fitting") // an object, except when another thing "has" it
	Group    = tag("group")   // counts what follows "of"; valued by the usual count
	Bunch    = tag("bunch")   // cut flowers
	Portion  = tag("portion") // keeps what follows "of" in its name: a slice of pizza
	Light    = tag("light")   // falls on things
	About    = tag("about")   // valued: "the setup" stands for the last surface, and "the seating" for the last seat
	Stuff    = tag("stuff")   // has no shape of its own: soup, dust

	Thing     = tag("thing")     // names its concept, whatever else it may be
	Bloom     = tag("bloom")     // a part of a plant, and an object anywhere else
	Generic   = tag("generic")   // a list may spell it out
	Paired    = tag("paired")    // one thing with a plural name: scissors
	Invariant = tag("invariant") // its plural is the same: sheep
	Set       = tag("set")       // one thing even in the plural, unless it is counted: curtains
)

// What the concept of a thing says of it.
var (
	Furniture = Tag{traits: concept.Furniture}
	Large     = Tag{traits: concept.Large}
	Opening   = Tag{traits: concept.Opening}
	Surface   = Tag{traits: concept.Surface}
	Container = Tag{traits: concept.Container}
	Closed    = Tag{traits: concept.Closed}
	Shelving  = Tag{traits: concept.Shelving}
	Seat      = Tag{traits: concept.Seat | concept.SatOn}
	Covering  = Tag{traits: concept.Covering}
	Picture   = Tag{traits: concept.Picture}
	Drapery   = Tag{traits: concept.Drapery}
	Likeness  = Tag{traits: concept.Likeness}
	Pendant   = Tag{traits: concept.Ceiling}
	Luminous  = Tag{traits: concept.Luminous}
	Being     = Tag{traits: concept.Being}
	Person    = Tag{traits: concept.Person}
	Wearable  = Tag{traits: concept.Wearable}
	Plant     = Tag{traits: concept.Plant}
	Upright   = Tag{traits: concept.Upright}
)

// What a word asks of the scene as a whole.
var (
	Unmade    = tag("unmade")    // valued: what it asks for that cannot be made yet, such as "weather"
	Daylight  = tag("daylight")  // describes the light that every picture has
	Gloomy    = tag("gloomy")    // asks for less light, if it describes a room
	Project   = tag("project")   // what the writer wants the scene for: a game
	Outline   = tag("outline")   // valued: the shape that it gives a room, if a plan has that shape
	Storeyed  = tag("storeyed")  // speaks of another level
	Dwelling  = tag("dwelling")  // a whole that has rooms
	Inside    = tag("inside")    // makes a floor of a building: "interior"
	Tally     = tag("tally")     // valued: the room that it counts, after a number: "3 bed"
	Enclosed  = tag("enclosed")  // valued: what stands round the land that it describes
	Occasion  = tag("occasion")  // a room may be furnished for it: breakfast
	Emptiness = tag("emptiness") // leaves a place with only what the text names
	Ornament  = tag("ornament")  // asks for nothing, and is worth a warning: "8k"
	Unnamed   = tag("unnamed")   // stands for things without saying which: "equipment"
	Building  = tag("building")  // an object, or the room of what is in it
	Visible   = tag("visible")   // of a place, it is no matter of taste: "dusty"
	Fashion   = tag("fashion")   // follows the name of a style or a theme: "inspired"
	Facing    = tag("facing")    // valued: the place that it covers, in a room: wallpaper
	Annex     = tag("annex")     // a part of a building, though it may be a place too: porch
	Zone      = tag("zone")      // a part of a room that has a use: a reading corner
)

// What other words say.
var (
	Except      = tag("except")  // brings in an exception
	Wishes      = tag("wishes")  // a verb whose subject only asks for the scene
	Tosses      = tag("tosses")  // a verb that asks for a thing with "in"
	Order       = tag("order")   // valued: the relation of each thing of a list to the next
	Fills       = tag("fills")   // leaves no room for more: "full of"
	Lays        = tag("lays")    // a verb that lays a table
	Quotes      = tag("quotes")  // is followed by lettering: "says"
	Ring        = tag("ring")    // a group that stands round something
	Lacking     = tag("lacking") // valued: what a thing that it describes has none of
	Color       = tag("color")
	Shade       = tag("shade") // qualifies a colour
	Material    = tag("material")
	Arrangement = tag("arrangement") // valued
	Posture     = tag("posture")     // valued
	Openness    = tag("openness")    // valued: from 0, for shut, to 1
	Weight      = tag("weight")      // valued: a unit, in kilograms
	Fixed       = tag("fixed")       // valued: the place that the thing is fixed to
	Standing    = tag("standing")    // puts on the floor what would fit on a table
	Integral    = tag("integral")    // makes a part of what it describes: built-in
	Toy         = tag("toy")         // makes a small copy of a large thing
	Scale       = tag("scale")       // valued: times the usual size
	Varying     = tag("varying")     // what copies may differ in: size
	Motley      = tag("motley")      // gives each copy its own colour
	Damaged     = tag("damaged")     // no model shows it: "broken"
	Size        = tag("size")        // valued
	Side        = tag("side")        // valued: which wall
	Duplication = tag("duplication") // valued
	Vague       = tag("vague")       // a number that a later one overrules
	Repeats     = tag("repeats")     // asks for a duplication by itself
	Level       = tag("level")       // says which shelf
	Floor       = tag("floor")       // valued: the ground that it makes of a floor or a field
	Bare        = tag("bare")        // a preposition that takes no object: overhead
	Alone       = tag("alone")       // a preposition that needs no object: nearby
	Mutual      = tag("mutual")      // a preposition whose object is "each other": side by side
	Averted     = tag("averted")     // a preposition that turns its subject away
	Inverse     = tag("inverse")     // a verb whose object is placed by its subject: hold
	Looming     = tag("looming")     // a verb after which "over" means near
	Sitting     = tag("sitting")     // a verb that seats a person
	Reclining   = tag("reclining")   // a verb that lays a person down
	Draped      = tag("draped")      // a verb after which "over" means on
	Singular    = tag("singular")    // a form of "be" or "have"
	Sides       = tag("sides")       // valued: the part of the target that a verb implies
)

// The meanings of verbs and prepositions that are no relation type.
const (
	MeansBe      = "be"   // links a subject to places and qualities
	MeansLie     = "lie"  // as be, and may tip the subject over
	MeansAct     = "act"  // an action that places nothing
	MeansHave    = "have" // with, has, features
	MeansHold    = "hold" // on, in or attached to, as suits the holder
	MeansHang    = "hang" // changes what the next preposition means, as do mount, lean and centre
	MeansMount   = "mount"
	MeansLean    = "lean"
	MeansCentre  = "centre"
	MeansLight   = "light"   // a lamp is by what it lights
	MeansOccupy  = "occupy"  // its object is a place
	MeansPurpose = "purpose" // its object is not in the scene
	MeansLack    = "lack"
	MeansCopy    = "copy"
	MeansTurn    = "turn"
	MeansMade    = "made" // its object describes the subject
	MeansOf      = "of"
	MeansTo      = "to"
	MeansFrom    = "from"
	MeansAt      = "at"
	MeansBy      = "by"
	MeansAlong   = "along"
	MeansPassing = "passing" // its object is in the scene, at no stated place
)

var meanings = []string{
	MeansBe, MeansLie, MeansAct, MeansHave, MeansHold, MeansHang, MeansMount, MeansLean, MeansCentre, MeansLight, MeansOccupy,
	MeansPurpose, MeansLack, MeansCopy, MeansTurn, MeansMade, MeansOf, MeansTo, MeansFrom, MeansAt, MeansBy, MeansAlong, MeansPassing,
}
