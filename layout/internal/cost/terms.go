package cost

// What is wrong with a spot.
var (
	Unmet      = &Term{"unmet relation", 20, "a stated relation fails; nothing else is worth that"}
	UnmetBy    = &Term{"miss", 8, "for each length by which it fails, up to half as much again, so that the search can go downhill"}
	UnmetFar   = &Term{"far miss", 1, "and for each length however far, so that the slope never ends"}
	Unusual    = &Term{"habit not kept", 1.5, "a relation that people leave unsaid fails"}
	UnusualBy  = &Term{"miss of a habit", 0.5, "for each length by which it fails, up to two"}
	Overlap    = &Term{"overlap", 8, "its box cuts another's, though their triangles may not; and as much for each length of depth"}
	Overhang   = &Term{"overhang", 6, "for all of it over the edge of its surface"}
	Steep      = &Term{"slope", 200, "for the steepness past which a little thing would slide"}
	Shaky      = &Term{"rocking", 0.8, "it would stay, but not as a rigid shell"}
	LastResort = &Term{"last resort", 10, "the place ignores all its relations"}
)

// Pulls: what it costs to stray one length from an aim.
var (
	Stated        = &Term{"stated relation", 1.5, "draws it to where a person would meet that relation"}
	Implied       = &Term{"habit", 0.8, "draws it to what it usually goes with"}
	Answer        = &Term{"relation of another", 0.75, "draws it to meet the stated relation of a thing that was placed before it"}
	ImpliedAnswer = &Term{"habit of another", 0.4, "and likewise for a habit"}
	Share         = &Term{"share of a surface", 1, "keeps things on one surface evenly spread"}
	Cover         = &Term{"laid place", 2, "keeps it before its seat"}
	Rank          = &Term{"rank and file", 6, "keeps rows straight"}
	Former        = &Term{"former place", 4, "keeps it where it was, or was moved to"}
	FormerLoosely = &Term{"former area", 0.6, "keeps what is placed afresh in the same part of the scene"}
	Company       = &Term{"company", 1, "with nothing said, it joins the others, or takes the middle of its surface"}
	Sequence      = &Term{"next in line", 0.5, "copies along a wall follow each other"}
	Corner        = &Term{"corner", 0.25, "some things like a corner"}
	Middle        = &Term{"middle of the room", 0.8, "and some the middle"}
	Focal         = &Term{"middle of a wall", 0.25, "a main piece, or what is mounted, likes the middle of its wall"}
)

// Zones: what it costs to stand right in space that another thing needs, or to have another in its own.
var (
	Swing     = &Term{"swing", 14, "a passage must open"}
	Daylight  = &Term{"daylight", 7, "what is tall would cover the glass"}
	Sweep     = &Term{"sweep", 6, "doors and drawers must open"}
	Access    = &Term{"access", 5, "a thing is used from its front"}
	Display   = &Term{"display", 4, "what is on a wall is to be seen"}
	Reserved  = &Term{"reserved room", 3, "something is still to be placed there"}
	Elbow     = &Term{"elbow room", 2, "it is comfortable to have more than the least"}
	Alongside = &Term{"room alongside", 1.2, "what is used from its sides needs a way round"}
	AllRound  = &Term{"room all round", 1, "what stands free is walked round"}
)

// Where things belong in a room, and in the picture.
var (
	Variety       = &Term{"variety", 0.25, "each attempt has its own liking for each part of the room, and later ones a stronger"}
	CutAway       = &Term{"cut-away wall", 1, "the picture shows the back and left walls; more for what is tall or mounted"}
	OffWall       = &Term{"off the wall", 4, "it belongs with its back to a wall"}
	Adrift        = &Term{"adrift", 2, "it would be left in the middle of the floor for no reason"}
	CloseOpenings = &Term{"openings together", 3, "furniture will want the wall between them"}
	Pinch         = &Term{"wasted gap", 0.4, "it leaves a gap to a wall that is too narrow to walk through"}
	OffHeight     = &Term{"height on a wall", 2, "for each metre from its usual height"}
	Trespass      = &Term{"trespass", 10, "it would stand on a road, in water or on another feature that it has no business on"}
	Displacing    = &Term{"displacing", 1.5, "for each thing that an edit would have to move, and twice as much for each square metre of it"}
	Hiding        = &Term{"hiding", 1.5, "for all of it hidden in the picture, or all of another hidden by it"}
)

// Preferences among the spots that are proposed.
var (
	Nudge       = &Term{"nudge", 0.02, "a spot near an aim is second to the aim itself"}
	Fallback    = &Term{"fallback", 0.05, "so is any later choice to an earlier one"}
	Crosswise   = &Term{"turned to fit", 0.3, "it is square to its surface, and not as it would face"}
	OtherLevel  = &Term{"other level", 0.5, "it is not on the shelf that was meant for it"}
	LaterChoice = &Term{"later choice", 0.1, "for each place in a list of sides or levels"}
	OtherSide   = &Term{"other side", 0.45, "it is not at the side that was kept for it"}
	ClosedSide  = &Term{"closed side", 1.5, "that side is at a wall, or was not named"}
	PushedBack  = &Term{"pushed back", 0.25, "a seat is not drawn up"}
)

// What a whole attempt costs, beyond its spots.
var (
	Growth      = &Term{"larger room", 20, "for each factor of e by which the room had to grow"}
	Resizing    = &Term{"changed size", 30, "and by which a thing was resized"}
	CutOff      = &Term{"floor cut off", 100, "for all of the free floor that cannot be reached"}
	Walkway     = &Term{"walkway cut", 40, "for each door or thing to which an edit has cut the way"}
	Unfurnished = &Term{"furniture left out", 150, "for all that a place would have had, by the floor that it covers"}
	Unusable    = &Term{"unusable thing", 4, "for each thing that is blocked or cannot be reached"}
)
