// Setpiece turns a description into a 3D scene in which everything is where the words say, and
// would stay there under gravity. Run "setpiece help" for its commands.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"setpiece"
)

// The exit codes.
const (
	exitDone   = 0
	exitFailed = 1
	exitInput  = 2
	exitFaulty = 3
)

// errFaulty ends a command whose scene has a fault, an unmet relation or a shortfall. The command
// has already said which, so the bare error prints nothing more.
var errFaulty = errors.New("the scene has faults")

func main() {
	delayFirstCollection()
	os.Exit(run())
}

// delayFirstCollection lets the heap reach 16 MB before it is first collected. Loading the built-in
// knowledge would otherwise start two collections, which are a third of a short command's time.
func delayFirstCollection() {
	const percent = 400 // of the runtime's least heap, which is 4 MB
	usual := debug.SetGCPercent(percent)
	if usual < 0 || usual > percent {
		debug.SetGCPercent(usual)
	}
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second Ctrl-C ends the program at once.

	a := new(app)
	root, out := a.rootCommand(), &output{Writer: os.Stdout}
	root.SetOut(out)
	cmd, err := root.ExecuteContextC(ctx)
	err = cmp.Or(err, out.err)
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errFaulty):
		if err.Error() != errFaulty.Error() {
			complain(os.Stderr, err)
		}
		return exitFaulty
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "setpiece: interrupted")
		return exitFailed
	}
	complain(os.Stderr, err)
	switch {
	case errors.Is(err, setpiece.ErrInput):
		return exitInput
	case !a.started:
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return exitInput
	}
	return exitFailed
}

// complain prints an error, which may have several lines and may quote a file, a server or Blender.
func complain(out io.Writer, err error) {
	lines := strings.Split(err.Error(), "\n")
	for i, line := range lines {
		lines[i] = printable(line)
	}
	fmt.Fprintln(out, "setpiece:", strings.Join(lines, "\n"))
}

// An output remembers a failed write, so that a result lost to a full disk is no success.
type output struct {
	io.Writer
	err error
}

func (o *output) Write(p []byte) (int, error) {
	n, err := o.Writer.Write(p)
	if err != nil {
		o.err = err
	}
	return n, err
}
