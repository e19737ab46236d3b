// Setpiece-temporal speaks to a Temporal server for `setpiece worker` and `setpiece batch --temporal`,
// which start it. It lies beside setpiece, and is not run by hand.
package main

import (
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/term"

	"setpiece/cmd/setpiece-temporal/internal/temporal"
)

func main() {
	if len(os.Args) > 1 || term.IsTerminal(int(os.Stdin.Fd())) {
		fmt.Fprintln(os.Stderr, "setpiece-temporal is started by setpiece; see `setpiece worker --help`")
		os.Exit(2)
	}
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGPIPE) // setpiece gets them too, and says what to do
	if err := temporal.Run(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
