// Package furnish adds to the graph of a room what its description leaves unsaid: what holds
// things up, and on request the furniture that such a room has.
package furnish
