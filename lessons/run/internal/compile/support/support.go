// Package support is linked into every compiled program. Its initialiser
// confines the process, and Go runs that before any of the program's own.
// The rest stands in for print and println, watches for common mistakes, and
// keeps garbage from counting against the memory limit.
//
// It is compiled from embedded source, so it uses the standard library alone.
package support

import (
	"fmt"
	"io"
	"os"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/mazebook/mazebook/lessons/run/internal/sandbox/guest"
)

var stderr *os.File // the program may assign to os.Stderr

func init() {
	time.Local = time.UTC // the local zone would be read from the disk
	guest.Enter()
	stderr = os.Stderr
}

// Print is the built-in print, kept off the runtime's own stream.
func Print(values ...any) { stderr.WriteString(join(values, "")) }

// Println is the built-in println.
func Println(values ...any) { stderr.WriteString(join(values, " ") + "\n") }

func join(values []any, separator string) string {
	texts := make([]string, len(values))
	for i, value := range values {
		switch v := reflect.ValueOf(value); {
		case value == nil:
			texts[i] = "(0x0,0x0)"
		case v.CanInt():
			texts[i] = fmt.Sprint(v.Int())
		case v.CanUint():
			texts[i] = fmt.Sprint(v.Uint())
		case v.CanFloat():
			texts[i] = strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
		case v.CanComplex():
			texts[i] = strconv.FormatComplex(v.Complex(), 'g', -1, v.Type().Bits())
		case v.Kind() == reflect.Bool:
			texts[i] = fmt.Sprint(v.Bool())
		case v.Kind() == reflect.String:
			texts[i] = v.String()
		case v.Kind() == reflect.Slice:
			texts[i] = fmt.Sprintf("[%d/%d]%#x", v.Len(), v.Cap(), v.Pointer())
		case v.Kind() == reflect.Struct || v.Kind() == reflect.Array: // only inside an interface
			texts[i] = fmt.Sprintf("(%p,%p)", v.Type(), &value)
		default:
			texts[i] = fmt.Sprintf("%#x", v.Pointer())
		}
	}
	return strings.Join(texts, separator)
}

// A Site is a place in the program, by its number.
type Site int

func (s Site) note(name string) { guest.Note(name, strconv.Itoa(int(s))) }

var firstEnd sync.Once

func (s Site) ranOut() { firstEnd.Do(func() { s.note("input") }) }

// Scanned takes the results of a scan that the program ignores.
func (s Site) Scanned(n int, err error) (int, error) {
	if err == io.EOF || err == io.ErrUnexpectedEOF {
		s.ranOut()
	}
	return n, err
}

// Line takes the results of a ReadString whose error the program ignores.
func (s Site) Line(line string, err error) (string, error) {
	if line == "" {
		s.ranOut()
	}
	return line, err
}

type scanner interface {
	Scan() bool
	Err() error
}

// A Scanner is a bufio.Scanner whose answer the program ignores.
type Scanner struct {
	site    Site
	scanner scanner
}

// Scanner watches one call of Scan.
func (s Site) Scanner(watched scanner) Scanner { return Scanner{s, watched} }

// Scan is the watched scanner's.
func (s Scanner) Scan() bool {
	more := s.scanner.Scan()
	if !more && s.scanner.Err() == nil {
		s.site.ranOut()
	}
	return more
}

type buffer interface{ Buffered() int }

// writers holds the latest one made at each site.
var writers sync.Map

// Writer takes a new bufio.Writer of the standard output.
func Writer[W buffer](s Site, writer W) W {
	writers.Store(s, writer)
	return writer
}

// End is called as the program ends.
func End() {
	last := Site(-1)
	for site, writer := range writers.Range {
		if writer.(buffer).Buffered() > 0 {
			last = max(last, site.(Site))
		}
	}
	if last >= 0 {
		last.note("unflushed")
	}
}

// Exit takes os.Exit.
func Exit(exit func(int)) func(int) {
	return func(code int) {
		End()
		exit(code)
	}
}

// Grew takes a queue's length after a push. It notes the site at every step
// of growth, so the last note names the queue that was growing at the end.
func (s Site) Grew(length, step int) {
	if length&(step-1) == 0 && length > 0 {
		s.grew(length)
	}
}

var longest struct {
	sync.Mutex
	length int
}

func (s Site) grew(length int) {
	longest.Lock()
	defer longest.Unlock()
	if length > longest.length+longest.length/8 {
		longest.length = length
		s.note("queue")
	}
}
