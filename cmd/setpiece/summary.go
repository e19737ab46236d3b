package main

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"setpiece"
	"setpiece/diagnostic"
	"setpiece/internal/picture/pictures"
	"setpiece/internal/picture/report"
	"setpiece/internal/runfolder"
	"setpiece/internal/spatial/measure"
	"setpiece/scene"
	"setpiece/supervisor"
)

// A summary is what a command that writes a run says of it.
type summary struct {
	Dir        string          `json:"dir"`
	OK         bool            `json:"ok"`
	Objects    int             `json:"objects"`
	Score      float64         `json:"score"`
	Stop       supervisor.Stop `json:"stop,omitempty"`
	Faults     []string        `json:"faults"`
	Unmet      []scene.Unmet   `json:"unmet"`
	Shortfalls diagnostic.List `json:"shortfalls"`
	Warnings   []string        `json:"warnings"`
	Files      []string        `json:"files"`
	Moved      []setpiece.Move `json:"moved,omitempty"`
}

// summarize prints a result, if there is one, and returns the error that the command ends with.
func summarize(cmd *cobra.Command, r *setpiece.Result, failure error, asJSON bool) error {
	if r == nil {
		return failure
	}
	s := summary{
		Dir: r.Dir, OK: r.OK(), Objects: len(r.Scene.Objects), Score: r.Scene.Score, Faults: r.Faults, Unmet: r.Scene.Unmet,
		Shortfalls: r.Scene.Warnings.Shortfalls(), Warnings: r.Scene.Warnings.Lines(), Moved: r.Moved,
	}
	if r.Review != nil {
		s.Stop = r.Review.Stop
	}
	for _, name := range []string{pictures.Hero, report.Page, runfolder.GLBFile, pictures.Blend} {
		if path := filepath.Join(r.Dir, name); exists(path) {
			s.Files = append(s.Files, path)
		}
	}
	tell(cmd, r.Scene.Warnings)
	for _, m := range s.Moved {
		noteMove(cmd, m)
	}
	if asJSON {
		if err := printJSON(cmd.OutOrStdout(), s); err != nil {
			return err
		}
	} else {
		s.print(cmd.OutOrStdout(), len(r.Graph.Relations))
	}
	if failure == nil && !s.OK {
		return errFaulty
	}
	return failure
}

func noteMove(cmd *cobra.Command, m setpiece.Move) {
	fmt.Fprintln(cmd.ErrOrStderr(), "note:", printable(m.String()))
}

func (s summary) print(out io.Writer, relations int) {
	fmt.Fprintf(out, "%s; score %.2f", tally(s.Objects, relations, len(s.Unmet), len(s.Faults), len(s.Shortfalls)), s.Score)
	if s.Stop != "" {
		fmt.Fprintf(out, " (review: %s)", s.Stop)
	}
	fmt.Fprintln(out)
	printFew(out, "fault", s.Faults)
	printUnmet(out, s.Unmet)
	for _, path := range s.Files {
		fmt.Fprintln(out, " ", path)
	}
}

func tally(objects, relations, unmet, faults, shortfalls int) string {
	met, short := "", ""
	if shortfalls > 0 {
		short = ", " + count(shortfalls, "shortfall")
	}
	if relations > 0 {
		met = fmt.Sprintf(" %d of %s met,", relations-unmet, count(relations, "relation"))
	}
	return fmt.Sprintf("%s,%s %s", count(objects, "object"), met, count(faults, "physical fault")) + short
}

func printUnmet(out io.Writer, unmet []scene.Unmet) {
	lines := make([]string, len(unmet))
	for i, u := range unmet {
		lines[i] = measure.Say(u.Relation) + ": " + u.Reason
	}
	printFew(out, "unmet", lines)
}

// printFew prints a screenful of lines at most.
func printFew(out io.Writer, label string, lines []string) {
	const most = 20
	for _, line := range lines[:min(len(lines), most)] {
		fmt.Fprintf(out, "%s: %s\n", label, printable(line))
	}
	if len(lines) > most {
		fmt.Fprintf(out, "%s: %d more; --json lists them all\n", label, len(lines)-most)
	}
}

// printable keeps a user's text from being taken as a command by the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

func count(n int, noun string) string {
	switch n {
	case 0:
		return "no " + noun + "s"
	case 1:
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

func printJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
