package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"setpiece/blender"
	"setpiece/internal/sources"
	"setpiece/layout"
)

// completeChoices lets the shell complete each flag under cmd that takes one of a few words.
func completeChoices(cmd *cobra.Command) {
	for name, choices := range map[string][]string{
		"quality": {string(blender.QualityDraft), string(blender.QualityStandard), string(blender.QualityFinal)},
		"method":  {string(layout.Contact), string(layout.Paper)},
		"ablate":  {string(layout.Surfaces), string(layout.Magnet), string(layout.Pool), "supervisor"},
		"sources": sources.Names(),
	} {
		if cmd.Flags().Lookup(name) != nil {
			_ = cmd.RegisterFlagCompletionFunc(name, completeList(choices)) // It fails only for a flag that has one.
		}
	}
	for _, sub := range cmd.Commands() {
		completeChoices(sub)
	}
}

// completeList offers the choices that are not yet among the comma-separated words typed.
func completeList(choices []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) (offers []string, _ cobra.ShellCompDirective) {
		earlier := typed[:strings.LastIndex(typed, ",")+1]
		for _, choice := range choices {
			if !slices.Contains(strings.Split(earlier, ","), choice) && strings.HasPrefix(earlier+choice, typed) {
				offers = append(offers, earlier+choice)
			}
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}
}
