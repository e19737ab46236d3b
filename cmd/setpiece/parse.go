package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"setpiece"
	"setpiece/internal/base/fault"
	"setpiece/internal/base/textfile"
	"setpiece/scenegraph"
)

func (a *app) parseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   `parse "TEXT"`,
		Short: "Print the scene graph of a description",
		Long: `Print the scene graph of a description, to see how it is understood or to edit it
before "setpiece make --graph". Give - to read the description from standard input.`,
		Example: `  setpiece parse "A bicycle leans against a tree"
  setpiece parse --offline - < bedroom.txt > graph.json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New(`no description; give one in quotes, such as "a lamp on a desk"`)
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			opts, err := a.options(cmd)
			if err != nil {
				return err
			}
			text, err := description(cmd, args)
			if err != nil {
				return err
			}
			parsed, err := setpiece.Parse(cmd.Context(), text, opts)
			if err != nil {
				return err
			}
			warn(cmd, parsed.Warnings.Lines()...)
			data, err := scenegraph.Encode(parsed.Graph)
			if err != nil {
				return err
			}
			_, err = cmd.OutOrStdout().Write(data)
			return err
		},
	}
	a.addModelFlags(cmd)
	for _, name := range []string{"vision-model", "image-model"} {
		cmd.Flag(name).Hidden = true // they are taken so that one choice of models serves both parse and make
	}
	return cmd
}

// description joins the arguments, so that quotes may be left off, or reads standard input for "-".
func description(cmd *cobra.Command, args []string) (string, error) {
	if len(args) != 1 || args[0] != "-" {
		return strings.Join(args, " "), nil
	}
	return readStdin(cmd)
}

func readStdin(cmd *cobra.Command) (string, error) {
	data, err := io.ReadAll(io.LimitReader(cmd.InOrStdin(), textfile.MaxBytes+1))
	if err != nil {
		return "", fmt.Errorf("standard input: %w", err)
	}
	if len(data) > textfile.MaxBytes {
		return "", fault.Inputf("standard input: it is past the limit of %d MiB for text; split it", textfile.MaxBytes>>20)
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return "", fault.Inputf("standard input: %w", err)
	}
	return text, nil
}
