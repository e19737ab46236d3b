// Package wire is what setpiece and setpiece-temporal say to each other, as lines of JSON on the
// latter's standard input and output.
//
// They are two programs because loading Temporal's SDK would double the start-up time of every
// command. setpiece-temporal speaks to the server and knows nothing of scenes. It ends when its
// input does, so it never outlives a setpiece that was killed.
package wire

import "time"

// Version changes with any message.
const Version = 1

// A Server says where work is queued.
type Server struct {
	Address, Namespace, Queue string
}

// A Start is the first line of input. With a Job it submits that; without one it serves the queue.
type Start struct {
	Version int
	Server  Server
	Job     *Job
	Slots   int // scenes that a worker takes at once
}

// A Job asks for some scenes of a batch.
type Job struct {
	Dir    string // absolute, and the same on every machine
	Plan   string // the batch's ID
	Scenes []int
	// Patience is how long a worker may be silent before its scene goes to another.
	Patience time.Duration
}

// A Scene is one piece of a job.
type Scene struct {
	Dir, Plan string
	Index     int
}

// An Order is a line of a worker's output: it is connected, or has a scene to make or to give up.
type Order struct {
	Ready  bool   `json:",omitempty"`
	ID     int    `json:",omitempty"`
	Scene  *Scene `json:",omitempty"`
	Cancel bool   `json:",omitempty"`
}

// A Reply answers an order. To a submitter, any reply means that the job is to be cancelled.
type Reply struct {
	ID      int
	Trouble Trouble `json:",omitempty"`
	Message string  `json:",omitempty"`
}

// A Trouble is why a scene was not made.
type Trouble string

// The troubles. A scene that failed by its own prompt has none: that is its result.
const (
	Failed     Trouble = "failed"     // and it is recorded, but may work on another try
	Unable     Trouble = "unable"     // this worker lacks something, which another may have
	Superseded Trouble = "superseded" // the folder has another plan now
)
