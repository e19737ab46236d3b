package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"setpiece/blender"
	"setpiece/internal/sources"
	"setpiece/layout"
)

// keywords lists the words of each flag that takes one of a few, or a list of them.
func keywords() map[string][]string {
	return map[string][]string{
		"quality": {string(blender.QualityDraft), string(blender.QualityStandard), string(blender.QualityFinal)},
		"method":  {string(layout.Contact), string(layout.Paper)},
		"ablate":  {string(layout.Surfaces), string(layout.Magnet), string(layout.Pool), "supervisor"},
		"sources": sources.Names(),
		"to":      {"blend", "usd", "mjcf", "urdf", "sdf", "obj", "sceneeval"},
		"preset":  {paperPreset},
	}
}

// completeChoices lets the shell complete each flag under cmd that has keywords.
func completeChoices(cmd *cobra.Command) {
	for name, choices := range keywords() {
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
