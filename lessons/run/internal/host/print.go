package host

import (
	"cmp"
	"fmt"
	"go/types"
	"io"
	"reflect"
	"slices"
	"strings"
)

// A printer writes a boxed value as fmt would write the reader's own type. It
// walks the type and the erased value together, and has fmt print the basic values.
type printer struct {
	out  fmt.State
	verb rune
	// unexported is set below an unexported field, where fmt calls no methods.
	unexported bool
	// inBadVerb is set within the report of a bad verb, whose flags are not those of %v.
	inBadVerb bool
}

func (b boxed) Format(out fmt.State, verb rune) {
	p := printer{out: out, verb: verb}
	switch v := reflect.ValueOf(b.value); {
	case verb == typeVerb:
		fmt.Fprintf(out, fmt.FormatString(out, 's'), b.typ.name)
	case verb != pointerVerb:
		p.value(b.typ, v, 0)
	case slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map, reflect.Chan}, v.Kind()):
		fmt.Fprintf(out, fmt.FormatString(out, 'p'), b.value)
	default:
		printer{out: out, verb: 'p'}.badVerb(b.typ, v)
	}
}

func (p printer) write(text string) { io.WriteString(p.out, text) }
func (p printer) format(x any) string {
	format := fmt.FormatString(p.out, p.verb)
	if p.inBadVerb {
		format = strings.NewReplacer("#", "", "+", "").Replace(format)
	}
	return fmt.Sprintf(format, x)
}
func (p printer) goSyntax() bool { return p.namesFields() && p.out.Flag('#') }

// ifGoSyntax picks what %#v writes or what the other verbs do.
func (p printer) ifGoSyntax(goSyntax, plain string) string {
	if p.goSyntax() {
		return goSyntax
	}
	return plain
}

func (p printer) value(t *dynamicType, v reflect.Value, depth int) {
	switch {
	case t.erased == interfaceType:
		p.contents(t, contents(v), depth)
		return
	case t.compiled != nil:
		p.compiled(t.box(v), depth)
		return
	case !p.unexported && len(t.methods) > 0 && p.useMethod(boxed{t, v.Interface()}):
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		p.structure(t, v, depth)
	case reflect.Slice, reflect.Array:
		p.list(t, v, depth)
	case reflect.Map:
		p.mapping(t, v, depth)
	case reflect.Pointer, reflect.Chan:
		p.pointer(t, v, depth)
	default:
		text, badVerb := p.format(v.Interface()), "%!"+string(p.verb)+"("
		if rest, ok := strings.CutPrefix(text, badVerb+v.Type().String()+"="); ok {
			text = badVerb + t.name + "=" + rest
		}
		p.write(text)
	}
}

func (p printer) contents(t *dynamicType, x any, depth int) {
	switch x := x.(type) {
	case nil:
		p.write(p.ifGoSyntax(t.name+"(nil)", "<nil>"))
	case boxed:
		p.value(x.typ, reflect.ValueOf(x.value), depth+1)
	default:
		p.compiled(x, depth+1)
	}
}

// fmt treats a field differently from an operand, so a nested value is printed
// as the field of one of these, which is then cut away.
type (
	shownField  struct{ X any }
	hiddenField struct{ x any }
)

func (p printer) compiled(x any, depth int) {
	var wrapped any = shownField{x}
	if p.unexported {
		wrapped = hiddenField{x}
	} else if depth == 0 {
		p.write(p.format(x))
		return
	}
	_, text, _ := strings.Cut(p.format(wrapped), "{")
	if p.namesFields() {
		text = text[len("x:"):]
	}
	p.write(text[:len(text)-1])
}

func (p printer) namesFields() bool {
	return p.verb == 'v' && !p.inBadVerb && (p.out.Flag('+') || p.out.Flag('#'))
}

func (p printer) useMethod(b boxed) (used bool) {
	var method string
	switch {
	case b.has("Format"):
		method = "Format"
	case p.goSyntax():
		method = "GoString"
	case !strings.ContainsRune("vsxXq", p.verb):
	case b.has("Error"):
		method = "Error"
	default:
		method = "String"
	}
	if !b.has(method) {
		return false
	}
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *programPanic:
			used = true
			if v := reflect.ValueOf(b.value); v.Kind() == reflect.Pointer && v.IsNil() {
				p.write("<nil>")
			} else {
				fmt.Fprintf(p.out, "%%!%c(PANIC=%s method: %v)", p.verb, method, failure.value)
			}
		default:
			panic(failure)
		}
	}()
	switch method {
	case "Format":
		b.call(method, values(Interface{p.out}, p.verb)...)
	case "GoString":
		fmt.Fprintf(p.out, fmt.FormatString(p.out, 's'), b.call(method)[0].String())
	default:
		p.write(p.format(b.call(method)[0].String()))
	}
	return true
}

func (p printer) structure(t *dynamicType, v reflect.Value, depth int) {
	if v.Type().Name() != "" { // the reader's name for a library struct
		p.unexported = true
		p.compiled(v.Interface(), depth)
		return
	}
	p.write(p.ifGoSyntax(t.name+"{", "{"))
	for i, part := range t.fields {
		field := t.source.Underlying().(*types.Struct).Field(i)
		if i > 0 {
			p.write(p.ifGoSyntax(", ", " "))
		}
		if p.namesFields() {
			p.write(field.Name() + ":")
		}
		inner := p
		inner.unexported = p.unexported || !field.Exported()
		// The exported fields of an embedded struct count as exported.
		if _, isStruct := part.source.Underlying().(*types.Struct); field.Embedded() && isStruct && !p.unexported && inner.unexported && part.compiled == nil {
			p.structure(part, v.Field(i), depth+1)
		} else {
			inner.value(part, v.Field(i), depth+1)
		}
	}
	p.write("}")
}

func (p printer) list(t *dynamicType, v reflect.Value, depth int) {
	if v.Type().Elem().Kind() == reflect.Uint8 && strings.ContainsRune("sqxX", p.verb) {
		p.write(p.format(v.Interface()))
		return
	}
	if p.goSyntax() && v.Kind() == reflect.Slice && v.IsNil() {
		p.write(t.name + "(nil)")
		return
	}
	p.write(p.ifGoSyntax(t.name+"{", "["))
	for i := range v.Len() {
		if i > 0 {
			p.write(p.ifGoSyntax(", ", " "))
		}
		p.value(t.elem, v.Index(i), depth+1)
	}
	p.write(p.ifGoSyntax("}", "]"))
}

func (p printer) mapping(t *dynamicType, v reflect.Value, depth int) {
	if p.goSyntax() && v.IsNil() {
		p.write(t.name + "(nil)")
		return
	}
	var entries [][2]reflect.Value
	for key, value := range v.Seq2() {
		entries = append(entries, [2]reflect.Value{key, value})
	}
	slices.SortStableFunc(entries, func(a, b [2]reflect.Value) int { return compareKeys(a[0], b[0]) })
	p.write(p.ifGoSyntax(t.name+"{", "map["))
	for i, entry := range entries {
		if i > 0 {
			p.write(p.ifGoSyntax(", ", " "))
		}
		p.value(t.key, entry[0], depth+1)
		p.write(":")
		p.value(t.elem, entry[1], depth+1)
	}
	p.write(p.ifGoSyntax("}", "]"))
}

func (p printer) pointer(t *dynamicType, v reflect.Value, depth int) {
	composite := []reflect.Kind{reflect.Array, reflect.Slice, reflect.Struct, reflect.Map}
	switch {
	case depth == 0 && v.Kind() == reflect.Pointer && !v.IsNil() && t.elem != nil &&
		t.elem.erased != interfaceType && slices.Contains(composite, t.elem.erased.Kind()):
		p.write("&")
		p.value(t.elem, v.Elem(), depth+1)
	case p.goSyntax() && v.IsNil():
		p.write("(" + t.name + ")(nil)")
	case p.goSyntax():
		fmt.Fprintf(p.out, "(%s)(%#x)", t.name, v.Pointer())
	case strings.ContainsRune("vbodxX", p.verb):
		p.write(p.format(v.UnsafePointer()))
	default:
		p.badVerb(t, v)
	}
}

func (p printer) badVerb(t *dynamicType, v reflect.Value) {
	p.write("%!" + string(p.verb) + "(" + t.name + "=")
	printer{out: p.out, verb: 'v', unexported: true, inBadVerb: true}.value(t, v, 0)
	p.write(")")
}

// compareKeys orders two erased values as fmt orders the keys of a map.
func compareKeys(a, b reflect.Value) int {
	switch {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	case a.CanComplex():
		return cmp.Or(cmp.Compare(real(a.Complex()), real(b.Complex())), cmp.Compare(imag(a.Complex()), imag(b.Complex())))
	case a.Type() == interfaceType:
		x, y := contents(a), contents(b)
		if order := cmp.Compare(keyTypeRank(x), keyTypeRank(y)); order != 0 || x == nil {
			return order
		}
		return compareKeys(reflect.ValueOf(erasedValue(x)), reflect.ValueOf(erasedValue(y)))
	}
	order := 0
	switch a.Kind() {
	case reflect.String:
		order = cmp.Compare(a.String(), b.String())
	case reflect.Bool:
		order = cmp.Compare(fmt.Sprint(a.Bool()), fmt.Sprint(b.Bool()))
	case reflect.Pointer, reflect.Chan:
		order = cmp.Compare(a.Pointer(), b.Pointer())
	case reflect.Array:
		for i := 0; i < a.Len() && order == 0; i++ {
			order = compareKeys(a.Index(i), b.Index(i))
		}
	case reflect.Struct:
		for i := 0; i < a.NumField() && order == 0; i++ {
			order = compareKeys(a.Field(i), b.Field(i))
		}
	}
	return order
}

// keyTypeRank puts nil first. Go orders other types by their address in the binary.
func keyTypeRank(x any) string {
	if x == nil {
		return ""
	}
	return typeName(x) + reflect.TypeOf(erasedValue(x)).String()
}
