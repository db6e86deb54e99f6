package run

import (
	"errors"
	"fmt"
	"go/token"

	"github.com/mazebook/mazebook/lessons/internal/shape"
)

// A RequestError says why a request was refused without being run.
type RequestError struct {
	// TooLarge is true for a request over a limit, and false for an invalid one.
	TooLarge bool
	Message  string
}

func (e *RequestError) Error() string { return e.Message }

// These keep cells that hold no source from being free.
const (
	maxUses    = 256
	maxAbove   = 1000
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
	if req.Call != "" && (!token.IsIdentifier(req.Call) || len(req.Call) > maxIDBytes || req.Call == "main" || req.Call == "_") {
		return invalid("call: %.40q is not the name of a function to call in place of main", req.Call)
	}
	if len(req.Uses) > 0 && len(req.Above) > 0 {
		return invalid("give uses or above, not both")
	}
	used, err := sizeOfCells("uses", req.Uses, maxUses)
	if err != nil {
		return err
	}
	above, err := sizeOfCells("above", req.Above, maxAbove)
	if err != nil {
		return err
	}
	if size, what := len(req.Source)+used, "source"; size > limits.Source {
		if len(req.Uses) > 0 {
			what = "source with its used cells"
		}
		return tooLarge("%s is too large: %d bytes, and the limit is %s", what, size, byteSize(int64(limits.Source)))
	}
	if above > limits.above() {
		return tooLarge("above is too large: %d bytes, and the limit is %s", above, byteSize(int64(limits.above())))
	}
	if len(req.Stdin) > limits.Stdin {
		return tooLarge("stdin is too large: %d bytes, and the limit is %s", len(req.Stdin), byteSize(int64(limits.Stdin)))
	}
	return req.validateShape()
}

func sizeOfCells(field string, cells []Cell, most int) (size int, err error) {
	if len(cells) > most {
		return 0, tooLarge("%s is too large: %d cells, and the limit is %d", field, len(cells), most)
	}
	for i, cell := range cells {
		if cell.ID == "" {
			return 0, invalid("%s[%d] has no id", field, i)
		}
		if len(cell.ID) > maxIDBytes {
			return 0, tooLarge("the id of %s[%d] is too large: %d bytes, and the limit is %d", field, i, len(cell.ID), maxIDBytes)
		}
		size += len(cell.Source)
	}
	return size, nil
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

// ErrGoEngine is in the error of a run that Yaegi might manage where Go could
// not, as when the temporary folder is full or lets no program start.
var ErrGoEngine = errors.New("the go engine failed")
