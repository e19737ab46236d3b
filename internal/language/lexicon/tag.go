package lexicon

// A Tag is a word class or a property. Some carry a value, written "tag=value" in the data.
type Tag string

// Word classes.
const (
	Noun        Tag = "noun"
	Adjective   Tag = "adjective"
	Adverb      Tag = "adverb"     // says nothing about the scene
	Verb        Tag = "verb"       // valued by a Meaning
	Preposition Tag = "prep"       // valued by a relation type or a Meaning
	Determiner  Tag = "determiner" // valued: a, the, this, each, other, no, its or their
	Pronoun     Tag = "pronoun"    // valued: it, them, he, which, each other, one, former, latter or speaker
	Number      Tag = "number"     // valued
	Ordinal     Tag = "ordinal"    // valued
	Unit        Tag = "unit"       // valued in metres, or "degree"
	Axis        Tag = "axis"       // valued: width, depth, height or extent
	Joiner      Tag = "joiner"     // valued: and, or, break, that, where, not or there
	Auxiliary   Tag = "auxiliary"
	Foreign     Tag = "foreign" // a common word of another language
)

// What a noun names. A noun with none of these is a thing that fits on a table.
const (
	Abstract Tag = "abstract" // no object: a mood, a purpose, the weather
	Framing  Tag = "framing"  // the picture itself, as in "a photo of"
	Viewer   Tag = "viewer"   // what a thing may face without its being in the scene
	Room     Tag = "room"
	Nook     Tag = "nook"    // may be a small room
	Setting  Tag = "setting" // a place outdoors, valued by its ground
	Place    Tag = "place"   // valued: wall, ceiling, ground or room
	Region   Tag = "region"  // valued: the relation that being there implies
	Part     Tag = "part"    // never an object by itself; valued by the usual whole
	Fitting  Tag = "fitting" // an object, except when another thing "has" it
	Group    Tag = "group"   // counts what follows "of"; valued by the usual count
	Bunch    Tag = "bunch"   // cut flowers
	Portion  Tag = "portion" // keeps what follows "of" in its name: a slice of pizza
	Light    Tag = "light"   // falls on things
	About    Tag = "about"   // valued by a tag: "the setup" stands for the last thing that has it
	Stuff    Tag = "stuff"   // has no shape of its own: soup, dust

	Furniture Tag = "furniture" // stands on the floor
	Large     Tag = "large"     // stands on the ground, and is no furniture
	Opening   Tag = "opening"   // a door or a window
	Surface   Tag = "surface"   // things are put on it
	Container Tag = "container" // things are put in it
	Closed    Tag = "closed"    // a container whose contents are not seen
	Shelving  Tag = "shelving"
	Seat      Tag = "seat"
	Covering  Tag = "covering" // of the floor
	Picture   Tag = "picture"  // hangs on a wall, and what it shows is not in the scene
	Drapery   Tag = "drapery"  // hangs over a window, which has one set of it
	Likeness  Tag = "likeness" // a statue or a model of something
	Pendant   Tag = "pendant"  // hangs from the ceiling
	Luminous  Tag = "luminous" // hangs from the ceiling when it hangs
	Being     Tag = "being"
	Person    Tag = "person"
	Wearable  Tag = "wearable"
	Plant     Tag = "plant"
	Bloom     Tag = "bloom"   // a part of a plant, and an object anywhere else
	Upright   Tag = "upright" // is tipped over when it "lies"
	Generic   Tag = "generic" // a list may spell it out
	Paired    Tag = "paired"  // one thing with a plural name: scissors
	Set       Tag = "set"     // one thing even in the plural, unless it is counted: curtains
	Same      Tag = "same"    // valued: the word that stands for all its synonyms
)

// What other words say.
const (
	Color       Tag = "color"
	Shade       Tag = "shade" // qualifies a colour
	Material    Tag = "material"
	Arrangement Tag = "arrangement" // valued
	Posture     Tag = "posture"     // valued
	Fixed       Tag = "fixed"       // valued: the place that the thing is fixed to
	Standing    Tag = "standing"    // puts on the floor what would fit on a table
	Integral    Tag = "integral"    // makes a part of what it describes: built-in
	Toy         Tag = "toy"         // makes a small copy of a large thing
	Size        Tag = "size"        // valued
	Side        Tag = "side"        // valued: which wall
	Duplication Tag = "duplication" // valued
	Vague       Tag = "vague"       // a number that a later one overrules
	Repeats     Tag = "repeats"     // asks for a duplication by itself
	Level       Tag = "level"       // says which shelf
	Floor       Tag = "floor"       // valued: the ground that it makes of a floor or a field
	Bare        Tag = "bare"        // a preposition that takes no object: overhead
	Alone       Tag = "alone"       // a preposition that needs no object: nearby
	Mutual      Tag = "mutual"      // a preposition whose object is "each other": side by side
	Averted     Tag = "averted"     // a preposition that turns its subject away
	Inverse     Tag = "inverse"     // a verb whose object is placed by its subject: hold
	Looming     Tag = "looming"     // a verb after which "over" means near
	Sitting     Tag = "sitting"     // a verb that seats a person
	Reclining   Tag = "reclining"   // a verb that lays a person down
	Draped      Tag = "draped"      // a verb after which "over" means on
	Singular    Tag = "singular"    // a form of "be" or "have"
	Sides       Tag = "sides"       // valued: the part of the target that a verb implies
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
