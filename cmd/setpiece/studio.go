package main

import (
	"fmt"
	"io"
	"os"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"setpiece/internal/studio"
)

func (a *app) studioCommand() *cobra.Command {
	var port int
	var noOpen bool
	cmd := &cobra.Command{
		Use:   "studio [DIR]",
		Short: "Make and change scenes in the browser",
		Long: `Serve a page on this machine alone, on which scenes are described, seen at once and changed by hand.
Each scene is a folder in DIR, which is "scenes" by default, and each change is saved as a version.
DIR may also be one run. The address is printed, and opened if this is a terminal. Ctrl-C stops it.`,
		Example: "  setpiece studio\n  setpiece studio out --port 8080 --no-open",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			cfg := studio.Config{Dir: scenesFolder(args), Port: port, Reader: a.reader()}
			if cfg.Options, err = a.options(cmd); err != nil {
				return err
			}
			if err := cfg.Options.Validate(); err != nil {
				return err
			}
			if cfg.Library, err = a.chain(nil); err != nil {
				return err
			}
			server, err := studio.Listen(cfg)
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "Scenes are saved in %s. Ctrl-C stops the studio. Its address is:\n", printable(cfg.Dir))
			fmt.Fprintln(cmd.OutOrStdout(), server.URL())
			if !noOpen && term.IsTerminal(int(os.Stdout.Fd())) {
				browser.Stdout, browser.Stderr = io.Discard, io.Discard
				go func() { _ = browser.OpenURL(server.TicketURL()) }() // Without a browser, the address is there to copy.
			}
			return server.Serve(cmd.Context())
		},
	}
	cmd.Flags().IntVar(&port, "port", 0, "the `number` of the port (default: a free one)")
	cmd.Flags().BoolVar(&noOpen, "no-open", false, "only print the address")
	a.addMakeFlags(cmd)
	return cmd
}

// scenesFolder returns the folder that a server's arguments name.
func scenesFolder(args []string) string {
	if len(args) > 0 {
		return args[0]
	}
	return "scenes"
}
