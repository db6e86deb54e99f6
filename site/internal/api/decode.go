package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"reflect"
	"strings"
	"unicode/utf8"
)

// bodyLimit is the size of the largest request that can carry texts of these
// sizes: JSON may spell one byte as six (\u0001), and names and ids need room too.
func bodyLimit(sizes ...int) int64 {
	limit := int64(128 << 10)
	for _, size := range sizes {
		limit += 6 * int64(size)
	}
	return limit
}

// decode reads the request's JSON object into a struct. If it cannot, it sends
// the refusal and returns false. Content-Type is ignored so that a plain
// `curl -d` works; Guard is what keeps forms on other sites out.
func decode(w http.ResponseWriter, r *http.Request, limit int64, into any) bool {
	var body []byte
	var err error
	if r.ContentLength <= limit {
		body, err = readBody(w, r, limit)
	}
	if _, over := errors.AsType[*http.MaxBytesError](err); over || r.ContentLength > limit {
		refuse(w, http.StatusRequestEntityTooLarge, "the request body is too large: the limit is %d bytes", limit)
		return false
	}
	if busyCode(err) != 0 {
		refuseBusy(w, err)
		return false
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		refuse(w, http.StatusRequestTimeout, "the request body took too long to arrive")
		return false
	}
	if err != nil {
		refuse(w, http.StatusBadRequest, "the request body did not arrive whole: %v", err)
		return false
	}
	if err := parse(body, into); err != nil {
		refuse(w, http.StatusBadRequest, "%v", err)
		return false
	}
	return true
}

func parse(body []byte, into any) error {
	// encoding/json would replace the bad bytes, and so run another program than was sent.
	if !utf8.Valid(body) {
		return errors.New("the request body is not UTF-8")
	}
	dec := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(body, []byte("\uFEFF"))))
	// Otherwise "input" for "stdin" would run the program on nothing, silently.
	dec.DisallowUnknownFields()
	if err := dec.Decode(into); err != nil {
		return explain(err)
	}
	if _, err := dec.Token(); err != io.EOF {
		return errors.New("the request body goes on after its JSON object")
	}
	return nil
}

// explain words a decoding error in the terms of JSON, not of Go's types.
func explain(err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("the request body is not valid JSON: %w (at byte %d)", err, syntax.Offset)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		place := "the request body"
		if mismatch.Field != "" {
			place = fmt.Sprintf("field %q", mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:])
		}
		return fmt.Errorf("%s has a JSON %s where %s belongs", place, mismatch.Value, jsonKinds[mismatch.Type.Kind()])
	}
	switch err {
	case io.EOF:
		return errors.New("the request body is empty; send a JSON object")
	case io.ErrUnexpectedEOF:
		return errors.New("the request body is not valid JSON: it ends too early")
	}
	return errors.New(strings.TrimPrefix(err.Error(), "json: "))
}

var jsonKinds = map[reflect.Kind]string{
	reflect.String: "a string",
	reflect.Int:    "a whole number",
	reflect.Uint64: "a whole number from 0",
	reflect.Bool:   "true or false",
	reflect.Slice:  "an array",
	reflect.Struct: "an object",
}
