package questions

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// toolName is that of the collision tool. It is called in plain text, so that every server and
// every harness can offer it.
const toolName = "check_collision"

// A Footprint is an argument of the collision tool. It has a centre or a mark.
type Footprint struct {
	Center []float64 `json:"center,omitempty"`
	Mark   int       `json:"mark,omitempty"`
	Size   []float64 `json:"size"`
}

// A ToolCall is the arguments of the collision tool.
type ToolCall struct {
	Existing Footprint `json:"existing"`
	New      Footprint `json:"new"`
}

// A ToolTruth is the truth of a question in the format [ToolYesNo].
type ToolTruth struct {
	Call ToolCall `json:"call"`
	// Marks gives the position of each mark, where the question has marks.
	Marks map[int][2]float64 `json:"marks,omitempty"`
}

// ToolOffer returns the paragraph of a prompt that offers the collision tool.
func ToolOffer(marks bool) string {
	place := `"center": [X, Y]`
	if marks {
		place = `"mark": NUMBER`
	}
	return fmt.Sprintf("\n\nYou have a tool that tells whether two footprints overlap. To use it, end your turn with a line of this form and wait for the result:\n"+
		`%s({"existing": {%[2]s, "size": [ALONG_X, ALONG_Y]}, "new": {%[2]s, "size": [ALONG_X, ALONG_Y]}})`, toolName, place)
}

// parseCall finds the last call of the tool in a turn.
func parseCall(turn string) (call ToolCall, called bool, err error) {
	at := strings.LastIndex(turn, toolName+"(")
	if at < 0 {
		return call, false, nil
	}
	return call, true, json.NewDecoder(strings.NewReader(turn[at+len(toolName)+1:])).Decode(&call)
}

// runTool returns what the tool says to a model's turn, and false if the turn does not call it.
func runTool(q *Question, turn string) (string, bool) {
	call, called, err := parseCall(turn)
	if _, answered := final(turn[max(0, strings.LastIndex(turn, toolName)):]); q.Format != ToolYesNo || !called || answered {
		return "", false
	}
	var truth ToolTruth
	err = errors.Join(err, q.Facts(&truth))
	for _, f := range []*Footprint{&call.Existing, &call.New} {
		if at, ok := truth.Marks[f.Mark]; ok {
			f.Center = at[:]
		}
		if err == nil && (len(f.Center) != 2 || len(f.Size) != 2) {
			err = errors.New("each footprint needs a size of two numbers, and a center or a mark that exists")
		}
	}
	if err != nil {
		return fmt.Sprintf("%s failed: %v", toolName, err), true
	}
	a, b, overlap := call.Existing, call.New, true
	for axis := range 2 {
		overlap = overlap && 2*math.Abs(a.Center[axis]-b.Center[axis]) < a.Size[axis]+b.Size[axis]
	}
	return fmt.Sprintf(`%s returned {"overlap": %t}`, toolName, overlap), true
}

// gradeTool also judges the arguments of the first call. As in the paper, swapping the two is wrong.
func gradeTool(s *Set, q *Question, r Reply) (grade, error) {
	var truth ToolTruth
	if err := q.Facts(&truth); err != nil {
		return grade{}, err
	}
	g, err := gradeYesNo(s, q, r)
	g.metrics = map[string]float64{"tool_used": 0, "arguments": 0}
	for _, turn := range append(slices.Clone(r.Turns), r.Text) {
		if call, called, bad := parseCall(turn); called {
			g.metrics = map[string]float64{"tool_used": 1, "arguments": share(bad == nil && JSON(call) == JSON(truth.Call))}
			break
		}
	}
	return g, err
}
