package interpret

import (
	"bytes"
	"fmt"
	"go/format"
	"go/types"
	"io"
	"reflect"
	"testing/fstest"

	"github.com/mazebook/mazebook/lessons/run/internal/library"
	"github.com/traefik/yaegi/interp"
)

// Run returns once main ends, the program exits or a goroutine panics. Other
// goroutines may still be running, so a process should run one program only.
func Run(p Program, env Env) Outcome {
	done := make(chan Outcome, 1)
	var stdin io.Reader = bytes.NewReader(env.Stdin)
	exports := interp.Exports{}
	for _, pkg := range p.Package.Imports() {
		table := map[string]reflect.Value{}
		for _, name := range pkg.Scope().Names() {
			if constant, ok := constantOf(pkg.Scope().Lookup(name)); ok {
				table[name] = constant
			} else if symbol := library.Symbol(pkg.Path(), name); symbol.Kind() == reflect.Pointer && !symbol.IsNil() {
				table[name] = symbol.Elem()
			} else if symbol.IsValid() {
				table[name] = symbol
			}
		}
		exports[pkg.Path()+"/"+pkg.Name()] = table
	}
	yaegi := interp.New(interp.Options{Stdin: stdin, Stdout: env.Stdout, Stderr: io.Discard, SourcecodeFilesystem: fstest.MapFS{}})
	yaegi.Use(exports)
	yaegi.Use(interp.Exports{"os/os": {
		"Stdin":  reflect.ValueOf(&stdin).Elem(),
		"Stdout": reflect.ValueOf(&env.Stdout).Elem(),
		"Stderr": reflect.ValueOf(&env.Stderr).Elem(),
		"Exit":   reflect.ValueOf(func(code int) { done <- Outcome{ExitCode: code}; select {} }),
	}})
	go func() {
		var source bytes.Buffer
		for _, file := range p.Files {
			format.Node(&source, p.Fset, file)
		}
		_, err := yaegi.Eval(source.String())
		switch err := err.(type) {
		case nil:
			done <- Outcome{}
		case interp.Panic:
			done <- Outcome{ExitCode: 2, Crash: &Crash{Message: fmt.Sprint("panic: ", err.Value)}}
		default:
			done <- Outcome{Refusal: &Refusal{Message: err.Error()}}
		}
	}()
	return <-done
}

func constantOf(object types.Object) (reflect.Value, bool) {
	c, ok := object.(*types.Const)
	if !ok {
		return reflect.Value{}, false
	}
	return reflect.ValueOf(c.Val()), true
}
