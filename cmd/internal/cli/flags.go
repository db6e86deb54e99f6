package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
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
	// The runner judges the name, since it knows which engines it has.
	c.StringVar((*string)(&config.Engine), "engine", string(run.Auto), "the `engine` that runs programs: auto, yaegi or go")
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

// ChoiceFlag defines a flag that takes one of choices, by default the first.
func (c *Command) ChoiceFlag(name, usage string, choices ...string) *string {
	chosen, list := choices[0], strings.Join(choices, " or ")
	c.Func(name, fmt.Sprintf("%s: %s (default %s)", usage, list, chosen), func(text string) error {
		if !slices.Contains(choices, text) {
			return errors.New("want " + list)
		}
		chosen = text
		return nil
	})
	return &chosen
}
