// Package os is all that a program sees of the operating system: three streams
// in memory. It has the standard package's name so that %T prints *os.File.
package os

import (
	"errors"
	"io"
	"sync/atomic"
)

// A File is a standard stream.
type File struct {
	name   string
	reader io.Reader
	writer io.Writer
	closed atomic.Bool
}

// NewFile returns a stream that reads or writes, whichever is not nil.
func NewFile(name string, reader io.Reader, writer io.Writer) *File {
	return &File{name: name, reader: reader, writer: writer}
}

func (f *File) check(operation string, allowed bool) error {
	switch {
	case f == nil:
		return errors.New("invalid argument")
	case f.closed.Load():
		return errors.New(operation + " " + f.name + ": file already closed")
	case !allowed:
		return errors.New(operation + " " + f.name + ": bad file descriptor")
	}
	return nil
}

func (f *File) Read(p []byte) (int, error) {
	if err := f.check("read", f != nil && f.reader != nil); err != nil || len(p) == 0 {
		return 0, err
	}
	return f.reader.Read(p)
}

func (f *File) Write(p []byte) (int, error) {
	if err := f.check("write", f != nil && f.writer != nil); err != nil {
		return 0, err
	}
	return f.writer.Write(p)
}

func (f *File) WriteString(s string) (int, error) { return f.Write([]byte(s)) }

func (f *File) Sync() error { return f.check("sync", true) }

func (f *File) Close() error {
	err := f.check("close", true)
	if err == nil {
		f.closed.Store(true)
	}
	return err
}
