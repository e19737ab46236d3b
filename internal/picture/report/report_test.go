package report

import (
	"context"
	"errors"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/golang/geo/r3"

	"setpiece/assets"
	"setpiece/diagnostic"
	"setpiece/geom"
	"setpiece/internal/base/fault"
	"setpiece/internal/mesh/testmesh"
	"setpiece/internal/spatial/measure"
	"setpiece/scene"
	"setpiece/scenegraph"
	"setpiece/supervisor"
)

const markup = `"><b id=leak>&</b></script>`

// write makes the page of a run that has markup in every text a user or a model can set.
func write(t *testing.T) (dir, page string) {
	t.Helper()
	object := func(id string, mesh *geom.Mesh, z float64) scene.Object {
		return scene.Object{
			ID: id, Object: id, Name: markup, Asset: markup, Credit: assets.Credit{Title: markup, Author: markup, URL: "javascript:void(0)"},
			Instance: geom.Instance{Mesh: mesh, Pose: geom.Pose{Position: r3.Vector{Z: z}}, Scale: r3.Vector{X: 1, Y: 1, Z: 1}},
		}
	}
	d := supervisor.Draft{
		Graph: &scenegraph.Graph{
			Prompt: markup, Objects: []scenegraph.Object{{ID: markup, Name: markup}, {ID: "table", Name: "table"}},
			Relations: []scenegraph.Relation{{Subject: markup, Type: scenegraph.On, Target: "table"}, {Subject: "table", Type: scenegraph.Far, Target: markup}},
		},
		Scene: &scene.Scene{Warnings: append(diagnostic.Each(diagnostic.Note, markup), diagnostic.Each(diagnostic.Placeholder, markup)...), Objects: []scene.Object{object(markup, testmesh.Block(.1, .1, .1), 0.75), object("table", testmesh.Table(1, 1, 0.75), 0)}},
	}
	result := &supervisor.Result{Stop: supervisor.RoundLimit, Rounds: []supervisor.Round{
		{Draft: d, Score: 0.6, Verdicts: []supervisor.Verdict{{ID: markup, Negative: true, Reason: markup}}},
		{Draft: d, Number: 1, RolledBack: true, Attempts: []supervisor.Attempt{{Correction: supervisor.Correction{ID: markup, Action: supervisor.Place}, Refused: markup}}},
	}}
	dir = t.TempDir()
	if err := errors.Join(SaveRounds(dir, result), Write(dir, d.Graph, d.Scene, measure.Check(d.Graph, d.Scene), nil)); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(dir, Page))
	if err != nil {
		t.Fatal(err)
	}
	return dir, string(data)
}

func TestPageTellsTheRunAndKeepsTextAsText(t *testing.T) {
	_, page := write(t)
	if strings.Contains(page, "<b id=leak") || strings.Contains(page, `href="javascript`) {
		t.Error("a user's text became markup")
	}
	for _, want := range []string{
		markup + " on table", "at a height of 0.75 m", "1 of 2</b> relations met", `class="line unmet"`, "score 0.600", "rolled back",
		`src="rounds/1/y-marked.png"`, "stopped at the round limit", "licence not stated",
	} {
		if !strings.Contains(html.UnescapeString(page), want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	if strings.Contains(page, `src="hero.png"`) {
		t.Error("the page shows a picture that was not made")
	}
}

func TestANewerReviewIsRefusedByName(t *testing.T) {
	dir, _ := write(t)
	if err := os.WriteFile(reviewFile(dir), []byte(`{"version": 7, "rounds": {}}`), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := readReview(dir); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), "version 7") {
		t.Errorf("got %v", err)
	}
}

func TestDiagramCellsNeverOverlap(t *testing.T) {
	g := &scenegraph.Graph{}
	ids := []string{"a", "a rather long name that will be cut short", "c", "茶壶", "e"}
	for i, id := range ids {
		g.Objects = append(g.Objects, scenegraph.Object{ID: id})
		for _, target := range []string{ids[(i+1)%5], ids[(i+3)%5], id, "wall", ""} {
			g.Relations = append(g.Relations, scenegraph.Relation{Subject: id, Type: scenegraph.Facing, Target: target})
		}
	}
	d := draw(g, &measure.Report{})
	if len(d.Lines) != len(g.Relations) {
		t.Fatalf("got %d lines for %d relations", len(d.Lines), len(g.Relations))
	}
	for i, a := range d.Cells {
		if a.X < 0 || a.X+a.Width > d.Width || a.Y > d.Height {
			t.Errorf("%q lies outside the drawing", a.Text)
		}
		for _, b := range d.Cells[:i] {
			if a.X < b.X+b.Width && b.X < a.X+a.Width && max(a.Y-b.Y, b.Y-a.Y) < rowHeight-1 {
				t.Errorf("%q covers %q", a.Text, b.Text)
			}
		}
	}
}

func TestPageOpensFromDiskInChromium(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("no chromium")
	}
	dir, page := write(t)
	args := []string{
		"--headless", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--enable-unsafe-swiftshader", "--enable-logging=stderr", "--virtual-time-budget=5000", "--user-data-dir=" + t.TempDir(), "--dump-dom",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it will not start otherwise
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	out, err := exec.CommandContext(ctx, browser, append(args, "file://"+filepath.Join(dir, Page))...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%.2000s", err, out)
	}
	for _, sign := range []string{`<b id="leak"`, "Uncaught", "Content Security Policy"} {
		if _, after, found := strings.Cut(string(out), sign); found {
			t.Errorf("%s%.300s", sign, after)
		}
	}
	// The viewer sets this attribute on its element when it starts.
	if started := strings.Contains(string(out), ` ar-status="`); started != strings.Contains(page, "<model-viewer") {
		t.Errorf("the viewer started: %v", started)
	}
}
