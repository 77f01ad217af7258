package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value   *string
	options []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return strings.Join(c.options, "|") }

func (c choice) Set(s string) error {
	if !slices.Contains(c.options, s) {
		return fmt.Errorf("choose one of %s", strings.Join(c.options, ", "))
	}
	*c.value = s
	return nil
}

// choiceFlag adds a flag whose default is its first option.
func choiceFlag(cmd *cobra.Command, value *string, name, usage string, options ...string) {
	*value = options[0]
	cmd.Flags().Var(choice{value, options}, name, usage)
	complete(cmd, name, options)
}

// complete offers words as the shell's completions of a flag.
func complete(cmd *cobra.Command, flag string, words []string) {
	if err := cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)); err != nil {
		panic(err) // the flag was not added first
	}
}

func formatFlag(cmd *cobra.Command, value *string, more ...string) {
	choiceFlag(cmd, value, "format", "output format", append([]string{"text", "json"}, more...)...)
}

func dialectFlag(cmd *cobra.Command, value *string) {
	choiceFlag(cmd, value, "dialect", "how to read the file; auto is google for Google's crawlers and rfc for the rest", "auto", "rfc", "google")
}
