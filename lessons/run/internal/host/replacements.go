package host

import (
	"fmt"
	"go/types"
	"io"
	"log"
	"reflect"
	"slices"
	"sort"
	"strings"

	"github.com/mazebook/mazebook/lessons/run/internal/lower"
)

// replacement returns what stands in for a library function or variable that
// would touch the process or has to see through a boxed value, or nil. It also
// has the functions that the library's interpreted half leaves to the host.
func (m *Machine) replacement(name string) any {
	switch name {
	case "os.Stdin":
		return &m.stdin
	case "os.Stdout":
		return &m.stdout
	case "os.Stderr":
		return &m.stderr
	case "os.Exit":
		return m.exit
	case "time.AfterFunc":
		return m.afterFunc
	case "sort.Slice":
		return func(x any, less func(i, j int) bool) { sort.Slice(erasedValue(x), less) }
	case "sort.SliceStable":
		return func(x any, less func(i, j int) bool) { sort.SliceStable(erasedValue(x), less) }
	case "sort.SliceIsSorted":
		return func(x any, less func(i, j int) bool) bool { return sort.SliceIsSorted(erasedValue(x), less) }
	case "slices.sortOrdered":
		return sortOrdered
	case "slices.reverse":
		return reverse
	case "errors.isComparable":
		return isComparable
	case "errors.targetFault":
		return targetFault
	case "errors.assign":
		return assign
	}
	if function, ok := strings.CutPrefix(name, "fmt."); ok {
		return m.fmtFunction(function)
	}
	if strings.Contains(name, "encoding/json.") {
		return jsonFunction(name)
	}
	if method, ok := strings.CutPrefix(name, "(*log.Logger)."); ok {
		return m.loggerMethod(method)
	}
	if function, ok := strings.CutPrefix(name, "log."); ok && function != "New" {
		return m.logFunction(function)
	}
	return nil
}

func (m *Machine) fmtFunction(name string) any {
	switch name {
	case "Sprint":
		return sprint
	case "Sprintf":
		return sprintf
	case "Errorf":
		return errorf
	case "Print":
		return func(a ...any) (int, error) { return m.stdout.WriteString(sprint(a...)) }
	case "Println":
		return func(a ...any) (int, error) { return fmt.Fprintln(m.stdout, a...) }
	case "Printf":
		return func(format string, a ...any) (int, error) { return m.stdout.WriteString(sprintf(format, a...)) }
	case "Fprint":
		return func(w io.Writer, a ...any) (int, error) { return w.Write([]byte(sprint(a...))) }
	case "Fprintf":
		return func(w io.Writer, format string, a ...any) (int, error) { return w.Write([]byte(sprintf(format, a...))) }
	case "Append":
		return func(b []byte, a ...any) []byte { return append(b, sprint(a...)...) }
	case "Appendf":
		return func(b []byte, format string, a ...any) []byte { return append(b, sprintf(format, a...)...) }
	case "Scan":
		return func(a ...any) (int, error) { return fmt.Fscan(m.stdin, targets(a)...) }
	case "Scanln":
		return func(a ...any) (int, error) { return fmt.Fscanln(m.stdin, targets(a)...) }
	case "Scanf":
		return func(format string, a ...any) (int, error) { return fmt.Fscanf(m.stdin, format, targets(a)...) }
	case "Fscan":
		return func(r io.Reader, a ...any) (int, error) { return fmt.Fscan(r, targets(a)...) }
	case "Fscanln":
		return func(r io.Reader, a ...any) (int, error) { return fmt.Fscanln(r, targets(a)...) }
	case "Fscanf":
		return func(r io.Reader, format string, a ...any) (int, error) { return fmt.Fscanf(r, format, targets(a)...) }
	case "Sscan":
		return func(s string, a ...any) (int, error) { return fmt.Sscan(s, targets(a)...) }
	case "Sscanln":
		return func(s string, a ...any) (int, error) { return fmt.Sscanln(s, targets(a)...) }
	case "Sscanf":
		return func(s, format string, a ...any) (int, error) { return fmt.Sscanf(s, format, targets(a)...) }
	}
	return nil
}

// targets returns the pointers that a scan writes through.
func targets(a []any) []any {
	for i, x := range a {
		if b, ok := x.(boxed); ok {
			if method, _, _ := types.LookupFieldOrMethod(b.typ.source, false, nil, "Scan"); method != nil {
				panic(refusal(lower.ScanFields, "the interpreter cannot scan through a Scan method"))
			}
			a[i] = b.value
		}
	}
	return a
}

func (m *Machine) loggerMethod(name string) any {
	finish := func(logger *log.Logger, text string) {
		logger.Output(0, text)
		if strings.HasPrefix(name, "Fatal") {
			m.exit(1)
		} else if strings.HasPrefix(name, "Panic") {
			panic(text)
		}
	}
	switch name {
	case "Print", "Fatal", "Panic":
		return func(logger *log.Logger, a ...any) { finish(logger, sprint(a...)) }
	case "Println", "Fatalln", "Panicln":
		return func(logger *log.Logger, a ...any) { finish(logger, fmt.Sprintln(a...)) }
	case "Printf", "Fatalf", "Panicf":
		return func(logger *log.Logger, format string, a ...any) { finish(logger, sprintf(format, a...)) }
	}
	return nil
}

// logFunction binds a Logger method to the program's own default logger.
func (m *Machine) logFunction(name string) any {
	switch method := m.loggerMethod(name).(type) {
	case func(*log.Logger, ...any):
		return func(a ...any) { method(m.logger, a...) }
	case func(*log.Logger, string, ...any):
		return func(format string, a ...any) { method(m.logger, format, a...) }
	}
	if name == "Default" {
		return func() *log.Logger { return m.logger }
	}
	return reflect.ValueOf(m.logger).MethodByName(name).Interface()
}

func sortOrdered(x any) {
	switch slice := erasedValue(x).(type) {
	case []int:
		slices.Sort(slice)
	case []float64:
		slices.Sort(slice)
	default:
		v := reflect.ValueOf(slice)
		sort.Slice(slice, func(i, j int) bool { return compareKeys(v.Index(i), v.Index(j)) < 0 })
	}
}

func reverse(x any) {
	n, swap := reflect.ValueOf(erasedValue(x)).Len(), reflect.Swapper(erasedValue(x))
	for i := range n / 2 {
		swap(i, n-1-i)
	}
}

var errorInterface = types.Universe.Lookup("error").Type().Underlying().(*types.Interface)

// targetFault returns why errors.As would panic on target, or "".
func targetFault(target any) string {
	v := reflect.ValueOf(erasedValue(target))
	if target == nil {
		return "target cannot be nil"
	} else if v.Kind() != reflect.Pointer || v.IsNil() {
		return "target must be a non-nil pointer"
	}
	valid := v.Type().Elem().Implements(reflect.TypeFor[error]())
	if b, ok := target.(boxed); ok {
		valid = types.IsInterface(b.typ.elem.source) || types.Implements(b.typ.elem.source, errorInterface)
	}
	if !valid {
		return "*target must be interface or implement error"
	}
	return ""
}

// assign stores x through the pointer target, if its type fits.
func assign(target, x any) bool {
	place := reflect.ValueOf(erasedValue(target)).Elem()
	v, fits := reflect.ValueOf(x), reflect.TypeOf(x) == place.Type()
	if b, ok := target.(boxed); ok {
		v, fits = b.typ.elem.converter()(x)
	}
	if fits {
		place.Set(v)
	}
	return fits
}
