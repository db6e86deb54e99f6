package run

import (
	"errors"
	"fmt"

	"github.com/mazebook/mazebook/lessons/internal/shape"
)

// A RequestError says why a request was refused without being run.
type RequestError struct {
	// TooLarge is true for a request over a limit, and false for an invalid one.
	TooLarge bool
	Message  string
}

func (e *RequestError) Error() string { return e.Message }

// maxUses and maxIDBytes keep cells that hold no source from being free.
const (
	maxUses    = 256
	maxIDBytes = 256
)

func invalid(format string, args ...any) error {
	return &RequestError{Message: fmt.Sprintf(format, args...)}
}

func tooLarge(format string, args ...any) error {
	return &RequestError{TooLarge: true, Message: fmt.Sprintf(format, args...)}
}

func (e Engine) validate() error {
	switch e {
	case "", Auto, Yaegi, Go:
		return nil
	}
	return invalid(`unknown engine %.40q: use "auto", "yaegi" or "go"`, string(e))
}

func (req Request) validate(limits Limits) error {
	if err := req.Engine.validate(); err != nil {
		return err
	}
	if req.Lang != "" && req.Lang != "en" && req.Lang != "ko" {
		return invalid(`unknown lang %.40q: use "ko" or "en"`, req.Lang)
	}
	if len(req.Uses) > maxUses {
		return tooLarge("uses is too large: %d cells, and the limit is %d", len(req.Uses), maxUses)
	}
	size, what := len(req.Source), "source"
	for i, cell := range req.Uses {
		if cell.ID == "" {
			return invalid("uses[%d] has no id", i)
		}
		if len(cell.ID) > maxIDBytes {
			return tooLarge("the id of uses[%d] is too large: %d bytes, and the limit is %d", i, len(cell.ID), maxIDBytes)
		}
		size, what = size+len(cell.Source), "source with its used cells"
	}
	if size > limits.Source {
		return tooLarge("%s is too large: %d bytes, and the limit is %s", what, size, byteSize(int64(limits.Source)))
	}
	if len(req.Stdin) > limits.Stdin {
		return tooLarge("stdin is too large: %d bytes, and the limit is %s", len(req.Stdin), byteSize(int64(limits.Stdin)))
	}
	return req.validateShape()
}

func (req Request) validateShape() error {
	if req.Shape == "" {
		return nil
	}
	if len(req.Shape) > shape.MaxBytes {
		return tooLarge("shape is too large: %d bytes, and the limit is %s", len(req.Shape), byteSize(shape.MaxBytes))
	}
	_, err := shape.Parse(req.Shape)
	if unreadable, ok := errors.AsType[*shape.Error](err); ok {
		return invalid("shape: %s", unreadable.In(req.Lang))
	}
	return nil
}
