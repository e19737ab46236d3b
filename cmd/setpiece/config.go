package main

import (
	"errors"
	"fmt"
	"io/fs"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"setpiece/internal/base/fault"
	"setpiece/internal/base/loosejson"
	"setpiece/internal/base/suggest"
	"setpiece/internal/base/textfile"
)

// configure fills each flag that the command line left out: from its SETPIECE_* variable, or
// else from the config file. No command needs code of its own for this.
func (s *settings) configure(cmd *cobra.Command) error {
	var errs []error
	fill := func(source func(*pflag.Flag) (place string, values []string)) {
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if f.Changed || f.Name == "help" || f.Name == "version" {
				return
			}
			place, values := source(f)
			for _, value := range values {
				if value == "" && !strings.HasPrefix(f.Value.Type(), "string") {
					continue // as in a graph, an empty number is an absent one
				}
				if err := cmd.Flags().Set(f.Name, asTyped(f, value)); err != nil {
					errs = append(errs, fault.Inputf("%s: %q does not suit --%s; give a value of type %s", place, value, f.Name, f.Value.Type()))
				}
			}
		})
	}
	fill(fromEnvironment)
	path, config, err := readConfig(s.configFile, cmd.Root())
	if err != nil {
		return err
	}
	fill(func(f *pflag.Flag) (string, []string) { return path, fromConfig(config, cmd, f.Name) })
	return errors.Join(errs...)
}

// asTyped spells a saved value as the command line would have it. As in a graph, 7.0 is a whole
// number and a keyword has any letter case.
func asTyped(f *pflag.Flag, value string) string {
	value = strings.TrimSpace(value)
	kind := f.Value.Type()
	if strings.HasPrefix(kind, "int") || strings.HasPrefix(kind, "uint") {
		if n, _, err := big.ParseFloat(value, 10, 128, big.ToZero); err == nil && n.IsInt() && n.MantExp(nil) <= 64 { // A seed may be past 2⁵³.
			return n.Text('f', 0)
		}
	}
	if kind == "bool" || keywords()[f.Name] != nil || f.Name == "tasks" {
		return strings.ToLower(strings.ReplaceAll(value, ", ", ","))
	}
	return value
}

// fromEnvironment splits the value of a repeatable flag as the system splits PATH.
func fromEnvironment(f *pflag.Flag) (string, []string) {
	name := "SETPIECE_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
	value := os.Getenv(name)
	if value == "" || f.Value.Type() == "stringArray" {
		return name, filepath.SplitList(value)
	}
	return name, []string{value}
}

// fromConfig returns the values of a flag from the innermost section on the way to cmd.
func fromConfig(section loosejson.Object, cmd *cobra.Command, flag string) (values []string) {
	for _, name := range append(strings.Fields(cmd.CommandPath())[1:], "") {
		var inner loosejson.Object
		for _, m := range section {
			object, isSection := m.Value.(loosejson.Object)
			switch key := configKey(m.Key); {
			case isSection && key == name:
				inner = object
			case !isSection && key == flag && m.Value != nil:
				list, ok := m.Value.([]any)
				if !ok {
					list = []any{m.Value}
				}
				values = nil
				for _, item := range list {
					if item != nil {
						values = append(values, fmt.Sprint(item))
					}
				}
			}
		}
		section = inner
	}
	return values
}

func configKey(key string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(key)), "_", "-")
}

// readConfig reads the named file, or else the usual one if it exists.
func readConfig(path string, root *cobra.Command) (string, loosejson.Object, error) {
	if path == "" {
		dir, err := os.UserConfigDir()
		path = filepath.Join(dir, "setpiece", "config.json")
		if _, statErr := os.Stat(path); err != nil || errors.Is(statErr, fs.ErrNotExist) || errors.Is(statErr, fs.ErrPermission) {
			return "", nil, nil
		}
	}
	text, err := textfile.Read(path)
	if err != nil {
		return "", nil, err
	}
	value, err := loosejson.Parse(text)
	if err != nil {
		return "", nil, fault.Inputf("%s: %w", path, err)
	}
	config, ok := value.(loosejson.Object)
	if !ok {
		return "", nil, fault.Inputf(`%s: not an object; write it like {"offline": true}`, path)
	}
	return path, config, checkSection(path, config, root)
}

// checkSection refuses a key that no command would ever read.
func checkSection(place string, section loosejson.Object, cmd *cobra.Command) error {
	flags := flagNames(cmd)
	var commands []string
	for _, sub := range cmd.Commands() {
		commands = append(commands, sub.Name())
	}
	for _, m := range section {
		key := configKey(m.Key)
		inner, isSection := m.Value.(loosejson.Object)
		switch at := slices.Index(commands, key); {
		case isSection && at < 0:
			return fault.Inputf("%s: unknown command %q; %s", place, m.Key, suggest.Remedy(key, commands))
		case isSection:
			if err := checkSection(place+": "+key, inner, cmd.Commands()[at]); err != nil {
				return err
			}
		case !slices.Contains(flags, key):
			return fault.Inputf("%s: unknown setting %q; %s", place, m.Key, suggest.Remedy(key, flags))
		}
	}
	return nil
}

// flagNames lists the flags of cmd and of every command under it.
func flagNames(cmd *cobra.Command) []string {
	var names []string
	for _, set := range []*pflag.FlagSet{cmd.LocalFlags(), cmd.InheritedFlags()} {
		set.VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	}
	for _, sub := range cmd.Commands() {
		names = append(names, flagNames(sub)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
