package main

import (
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"setpiece"
	"setpiece/internal/ai/llm"
	"setpiece/layout"
)

// settings are the flags that many commands share. Each add method gives a command a group of
// them or, where it takes names, just those of the group that the command heeds.
type settings struct {
	configFile string
	cache      string
	data       string
	knowledge  []string
	offline    bool
	model      setpiece.ModelConfig
	assets     setpiece.AssetConfig
	review     *setpiece.ReviewConfig
	layout     layoutFlags
	render     renderFlags
	python     pythonFlags
}

func (s *settings) addGlobalFlags(root *cobra.Command) {
	f := root.PersistentFlags()
	f.StringVar(&s.configFile, "config", "", "the config `file` (default: setpiece/config.json in your config folder)")
	f.StringVar(&s.cache, "cache", "", "the cache `folder` (default: setpiece in your cache folder)")
	f.StringVar(&s.data, "data", "", "the `folder` that keeps what a model made (default: setpiece in your data folder)")
	f.StringArrayVar(&s.knowledge, "knowledge", nil, "a `folder` of .toml files with your own things and words; may be repeated (besides setpiece/knowledge in your config folder)")
	f.BoolVar(&s.offline, "offline", false, "use no model and open no connection")
}

func (s *settings) useKnowledge() error {
	if own := configPath("knowledge"); exists(own) {
		return setpiece.UseKnowledge(append([]string{own}, s.knowledge...)...)
	}
	return setpiece.UseKnowledge(s.knowledge...)
}

// addModelFlags is for every command that may ask a model.
func (s *settings) addModelFlags(cmd *cobra.Command, only ...string) {
	f, m := newGroup("Language model (with OPENAI_API_KEY or OPENAI_BASE_URL)"), &s.model
	f.StringVar(&m.Name, "model", llm.DefaultModel, "the `name` of the model")
	f.StringVar(&m.Vision, "vision-model", "", "the `name` of the one that looks at pictures (default: as --model)")
	f.StringVar(&m.Image, "image-model", llm.DefaultImageModel, "the `name` of the one that draws pictures")
	f.Var(optionalNumber{&m.Temperature}, "temperature", "from 0 to 2, for models that take one (default: 0, and the server's own for each further vote)")
	f.BoolVar(&m.Fresh, "fresh", false, "ask again even where a reply is kept")
	f.DurationVar(&m.Timeout, "model-timeout", llm.DefaultTimeout, "the time limit for one request")
	f.IntVar(&m.RequestsPerMinute, "requests-per-minute", 0, "the most requests a minute (default: no limit)")
	f.IntVar(&m.TokenBudget, "token-budget", 0, "stop asking after this many tokens (default: no limit)")
	addGroup(cmd, f, only...)
}

// An optionalNumber is the value of a flag that stays nil unless it is given.
type optionalNumber struct{ value **float64 }

func (optionalNumber) Type() string { return "float" }

func (n optionalNumber) Set(text string) error {
	number, err := strconv.ParseFloat(text, 64)
	*n.value = &number
	return err
}

func (n optionalNumber) String() string {
	if *n.value == nil {
		return ""
	}
	return fmt.Sprint(**n.value)
}

// modelConfig returns nil when no model is to be used.
func (s *settings) modelConfig() *setpiece.ModelConfig {
	url, key := os.Getenv("OPENAI_BASE_URL"), os.Getenv("OPENAI_API_KEY")
	if s.offline || url == "" && key == "" {
		return nil
	}
	s.model.BaseURL, s.model.APIKey = url, key
	return &s.model
}

// client is for commands that ask a model themselves. It is nil when no model is to be used.
func (s *settings) client() (*llm.Client, error) {
	m := s.modelConfig()
	if m == nil {
		return nil, nil
	}
	return llm.New(llm.Config{
		BaseURL: m.BaseURL, APIKey: m.APIKey, Model: m.Name, Vision: m.Vision, Image: m.Image,
		Temperature: m.Temperature, Timeout: m.Timeout, DataDir: s.data, Fresh: m.Fresh,
		Limits: &llm.Limits{RequestsPerMinute: m.RequestsPerMinute, Tokens: m.TokenBudget},
	})
}

// options is [settings.sharedOptions], and says on standard error which model they use. Call it
// before printing anything else.
func (s *settings) options(cmd *cobra.Command) (setpiece.Options, error) {
	client, err := s.client()
	switch out := cmd.ErrOrStderr(); {
	case err != nil:
		return setpiece.Options{}, err
	case client != nil:
		fmt.Fprintf(out, "Using model %s at %s\n", client.Model(), client.Host())
	case s.offline:
		fmt.Fprintln(out, "Using the built-in grammar (offline)")
	default:
		fmt.Fprintln(out, "Using the built-in grammar (set OPENAI_API_KEY or OPENAI_BASE_URL for a model)")
	}
	return s.sharedOptions(), nil
}

// sharedOptions returns what the shared flags ask of the library.
func (s *settings) sharedOptions() setpiece.Options {
	return setpiece.Options{
		Model: s.modelConfig(), Assets: s.assetConfig(), Review: s.review, CacheDir: s.cacheDir(), DataDir: s.data, Render: s.render.config(),
		Seed: s.layout.seed, Furnish: s.layout.furnish.yes, Unfurnished: s.layout.furnish.no, Method: layout.Method(s.layout.method), Ablate: s.layout.ablate,
	}
}
