package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"setpiece/internal/ai/llm/llmtest"
)

func TestMain(m *testing.M) { testscript.Main(homeless{m}, map[string]func(){"setpiece": main}) }

// homeless runs the tests with a cache and a data folder that are not the user's.
type homeless struct{ *testing.M }

func (m homeless) Run() int {
	dir, err := os.MkdirTemp("", "setpiece-test-")
	if err == nil {
		err = errors.Join(os.Setenv("SETPIECE_CACHE", filepath.Join(dir, "cache")), os.Setenv("SETPIECE_DATA", filepath.Join(dir, "data")), os.Setenv("SETPIECE_KEEP_WARM", "0"))
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	return m.M.Run()
}

// TestScripts runs testdata/script/*.txtar, which have three commands beyond the usual ones:
//
//	exits CODE PROGRAM ARG...   runs a program that must exit with CODE
//	model FILE...               starts a model that replies with each file in turn
//	stored FROM DIR             copies a folder of the project's testdata, which a release wrote
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", filepath.Join(env.WorkDir, ".home"))
			env.Setenv("SETPIECE_KEEP_WARM", "0")
			env.Setenv("SETPIECE_CACHE", filepath.Join(env.WorkDir, ".cache"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits,
			"stored": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(filepath.Join("..", "..", "testdata", args[0]))))
			},
			"model": func(ts *testscript.TestScript, _ bool, files []string) {
				var replies []llmtest.Reply
				for _, file := range files {
					replies = append(replies, llmtest.Text(ts.ReadFile(file)))
				}
				ts.Setenv("OPENAI_BASE_URL", llmtest.New(t, replies...).URL)
			},
		},
	})
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARG...")
	}
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}
