package cli

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"time"

	"github.com/mazebook/mazebook/lessons/run"
)

// ContentFlag defines -content, for [LoadBook].
func (c *Command) ContentFlag() *string {
	return c.String("content", "", "read the book from this `folder` (default the embedded book)")
}

// RunnerFlags defines -engine and the limit flags.
func (c *Command) RunnerFlags() *run.Config {
	config := c.LimitFlags()
	config.Logger = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	choiceFlag(c, &config.Engine, "engine", "the `engine` that runs programs", run.Auto, run.Yaegi, run.Go)
	return config
}

// LimitFlags defines a flag for each limit of a run.
func (c *Command) LimitFlags() *run.Config {
	config := &run.Config{Limits: run.DefaultLimits()}
	limits := &config.Limits
	sizeFlag(c, &limits.Source, "max-source", "a program's source")
	sizeFlag(c, &limits.Stdin, "max-stdin", "a program's input")
	sizeFlag(c, &limits.Output, "max-output", "a program's output")
	sizeFlag(c, &limits.Memory, "max-memory", "a program's memory")
	c.Func("max-time", fmt.Sprintf("stop a program after this `duration` (default %v)", limits.Time), func(text string) (err error) {
		if limits.Time, err = time.ParseDuration(text); err != nil || limits.Time <= 0 {
			return errors.New("want a duration above 0, such as 500ms or 10s")
		}
		return nil
	})
	return config
}

func sizeFlag[T int | int64](c *Command, limit *T, name, what string) {
	c.Func(name, fmt.Sprintf("limit %s to this `size` (default %v)", what, Size(*limit)), func(text string) error {
		size, err := parseSize(text)
		*limit = T(size)
		return err
	})
}

// LangFlag defines -lang.
func (c *Command) LangFlag() *string {
	return c.ChoiceFlag("lang", "the `language` of hints", "en", "ko")
}

// ChoiceFlag defines a flag that takes one of choices, by default the first.
func (c *Command) ChoiceFlag(name, usage string, choices ...string) *string {
	chosen := new(string)
	choiceFlag(c, chosen, name, usage, choices...)
	return chosen
}

func choiceFlag[T ~string](c *Command, chosen *T, name, usage string, choices ...T) {
	*chosen = choices[0]
	list := string(choices[0])
	for _, choice := range choices[1 : len(choices)-1] {
		list += ", " + string(choice)
	}
	list += " or " + string(choices[len(choices)-1])
	c.Func(name, fmt.Sprintf("%s: %s (default %s)", usage, list, *chosen), func(text string) error {
		if !slices.Contains(choices, T(text)) {
			return errors.New("want " + list)
		}
		*chosen = T(text)
		return nil
	})
}
