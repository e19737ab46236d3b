package diagnostic

import "slices"

// A Code names a kind of diagnostic, for programs to tell them apart. A later release may add codes.
type Code string

// The codes of shortfalls, each of which lowers the score.
const (
	NotUnderstood  Code = "not-understood"   // words that say something, and that nothing in the scene answers
	NotSupported   Code = "not-supported"    // words that were understood, and ask for what Setpiece cannot make
	Contradiction  Code = "contradiction"    // a statement that was left out, as another rules it out
	UnknownPlace   Code = "unknown-place"    // a place whose contents are not known
	Placeholder    Code = "placeholder"      // a labelled box for a thing
	Substitute     Code = "substitute"       // a model of something that only resembles the thing
	ColorNotShown  Code = "color-not-shown"  // a colour or material that the model does not have
	SizeNotKept    Code = "size-not-kept"    // a stated size that was changed
	RowsNotKept    Code = "rows-not-kept"    // stated rows and columns that found no room
	BlockedOpening Code = "blocked-door"     // a door that cannot be opened or reached
	ActionNotShown Code = "action-not-shown" // what someone was said to do, and is not seen doing
	NotMoved       Code = "not-moved"        // an edit that could not be carried out as far as it asked
	NotOpened      Code = "not-opened"       // a door, a drawer or a lid that could not be opened or shut as asked
)

// The codes of the others, which only warn.
const (
	Mood          Code = "mood"           // words that ask for nothing that can be built, such as "timeless"
	Assumed       Code = "assumed"        // a guess at what was meant
	CloseRelative Code = "close-relative" // a model of a near kind of the thing
	Resized       Code = "resized"        // a size that nobody stated, changed to make the request possible
	RelationEnded Code = "relation-ended" // a relation that an edit brought to an end
	BadFile       Code = "bad-file"       // a file, or a part of one, that could not be used
	Licence       Code = "licence"        // a model whose licence limits its use
	ServiceFailed Code = "service-failed" // a source or a model that failed, and was done without
	OverBudget    Code = "over-budget"    // a model that was not asked, as its tokens were spent
	StillFaulted  Code = "still-faulted"  // a reviewer's verdict that stands
	Note          Code = "note"           // anything else
)

var shortfalls = []Code{NotUnderstood, NotSupported, Contradiction, UnknownPlace, Placeholder, Substitute, ColorNotShown, SizeNotKept, RowsNotKept, BlockedOpening, NotMoved, NotOpened, ActionNotShown}

// Shortfall reports whether the code tells of something that was asked for and not delivered.
func (c Code) Shortfall() bool { return slices.Contains(shortfalls, c) }
