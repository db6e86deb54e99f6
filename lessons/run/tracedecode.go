package run

import "github.com/mazebook/mazebook/lessons/run/internal/trace"

// addTrace gives a result the trace that its run delivered, if one was wanted.
func (result *Result) addTrace(req Request, encoded []byte) error {
	if !req.Trace || result.Status == CompileError || result.Status == Unsupported {
		return nil
	}
	// A run that is stopped before its trace is full delivers none.
	decoded := trace.Trace{Truncated: true, Steps: []Step{}, Objects: []Object{}}
	if encoded != nil {
		var err error
		if decoded, err = trace.Decode(encoded); err != nil {
			return err
		}
	}
	result.Trace = newTrace(decoded, req.Stdin)
	return nil
}
