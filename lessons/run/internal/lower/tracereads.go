package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A read tells what the program looked at. It is reported where its value is
// used, by naming the place a second time. A program with goroutines reports
// none, since another could change what the host is reading.

func (f *function) tracesReads() bool { return f.Trace && f.isReaders() && !f.concurrent }

// origin returns the variable that v is reached from, or else the first value on the way.
func origin(v ssa.Value) ssa.Value {
	switch v.(type) {
	case *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Slice, *ssa.ChangeType:
		return origin(*v.(ssa.Instruction).Operands(nil)[0])
	}
	if address := loadedFrom(v); address != nil {
		return origin(address)
	}
	return v
}

func isVariable(v ssa.Value) bool {
	switch v.(type) {
	case *ssa.Alloc, *ssa.Global, *ssa.FreeVar, *ssa.Phi:
		return true
	}
	return false
}

// isWorthReading reports whether address may be in an element of a traced object.
func (f *function) isWorthReading(address ssa.Value) bool {
	if !f.tracesReads() {
		return false
	}
	from, base := origin(address), root(address)
	if v := f.variableOf(from); v != nil && (v.isMoves || v.isBuffer) {
		return false
	}
	if !isElement(address) {
		t := elem(base.Type())
		return !isVariable(base) && LibraryType(t) == nil && (IsNode(t) || f.outline.elements.At(t) != nil && !isKind[*types.Slice](t))
	}
	if local, ok := base.(*ssa.Alloc); ok {
		length, isArray := arrayLength(local.Type())
		isPosition := isArray && length <= 3 && isKind[*types.Basic](elem(elem(local.Type())))
		return f.nameOf(local) != "" && !isPosition
	}
	literal, ok := from.(*ssa.Alloc)
	return !ok || !f.isLiteral(literal)
}

// onlyUser returns the instruction that uses v, if there is just one.
func onlyUser(v ssa.Value) ssa.Instruction {
	if users := *v.Referrers(); len(users) == 1 {
		return users[0]
	}
	return nil
}

// takesByte reports whether instr is s[i] or s[i:j].
func takesByte(instr ssa.Instruction, s ssa.Value) bool {
	part, isSlice := instr.(*ssa.Slice)
	return isBasic(s.Type(), types.IsString) && (isKindOf[*ssa.Index](instr) || isSlice && part.Low != nil && part.High != nil)
}

// tracedLoad returns the place that is loaded, after reporting it if it is an element.
func (f *function) tracedLoad(load *ssa.UnOp) expr {
	user := onlyUser(load)
	next, isOnTheWay := user.(*ssa.IndexAddr)
	isOnTheWay = isOnTheWay && next.X == load || isKindOf[*ssa.FieldAddr](user) || f.indexedInPlace == load
	isLink := !isElement(load.X) && isKind[*types.Pointer](load.Type())
	if isOnTheWay || isLink || isKind[*types.Signature](load.Type()) || !f.isWorthReading(load.X) {
		return f.place(load.X)
	}
	imp := &Import{Event: &Event{Kind: ReadEvent}, Type: load.Type()}
	if takesByte(user, load) {
		imp.Event.Kind = RowEvent
	}
	if !isSmall(load.Type()) || isKind[*types.Pointer](load.Type()) {
		pointer := f.inVariable(f.address(load.X), load.X.Type())
		f.reportRead(imp, pointee(pointer))
		return expr{"*" + pointer.text, operationForm}
	}
	place := f.place(load.X)
	f.reportRead(imp, f.operandOf(place, load.Type()))
	return place
}

// indexedString returns the string of s[i] or s[i:j]. For g[r][c] that is g[r]
// itself, so one report can tell of both subscripts.
func (f *function) indexedString(instr ssa.Instruction, s ssa.Value) expr {
	if takesByte(instr, s) && !f.Checked && f.isWaiting(s) && onlyUser(s) == instr {
		defer func(outer ssa.Value) { f.indexedInPlace = outer }(f.indexedInPlace)
		f.indexedInPlace = s
	}
	return f.indexed(s)
}

// traceIndex reports s[i], or an element of the copy that a range over an array makes.
func (f *function) traceIndex(instr ssa.Instruction, over ssa.Value, base expr, index *expr, t types.Type) {
	array := loadedFrom(over)
	switch {
	case !f.tracesReads() || base.form == constantForm:
	case takesByte(instr, over) && f.typeOf(t) == "int":
		*index = f.inVariable(*index, t)
		f.reportRead(byteEvent(), f.operandOf(base, over.Type()), f.operandOf(*index, t))
	case isKind[*types.Array](over.Type()) && isVariable(array) && f.variableOf(array) != nil && !f.variableOf(array).isMoves:
		element := elem(over.Type())
		if variable, _ := f.locate(array); isSmall(element) && !isKind[*types.Pointer](element) && !isKind[*types.Signature](element) {
			place := expr{variable.text + "[" + index.text + "]", primaryForm}
			f.reportRead(&Import{Event: &Event{Kind: ReadEvent}, Type: element}, f.operandOf(place, element))
		}
	}
}

func byteEvent() *Import {
	return &Import{Event: &Event{Kind: ByteEvent}, Type: types.Typ[types.String]}
}

// traceLookup reports the key that a map is asked for. It keeps both in variables for that.
func (f *function) traceLookup(v *ssa.Lookup, m, key *expr) {
	if f.tracesReads() && IsTracedMap(v.X.Type()) {
		*m, *key = f.inVariable(*m, v.X.Type()), f.inVariable(*key, v.Index.Type())
		f.reportRead(lookupEvent(v.X), f.operandOf(*m, v.X.Type()), f.operandOf(*key, v.Index.Type()))
	}
}

func lookupEvent(m ssa.Value) *Import {
	return &Import{Event: &Event{Kind: LookupEvent}, Type: m.Type()}
}

// traceNext reports what a range over a string or a map has come to, if ok.
func (f *function) traceNext(over ssa.Value, ok, container, key string, keyType types.Type) {
	imp := byteEvent()
	if isKind[*types.Map](over.Type()) {
		imp = lookupEvent(over)
	}
	operands := []operand{f.operandOf(expr{container, variableForm}, over.Type()), f.operandOf(expr{key, variableForm}, keyType)}
	f.emit("if %s { %s }", ok, f.reportText(imp, operands))
}

// IsNode reports whether t is a struct of the reader's with a pointer to its own type.
func IsNode(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	return ok && LibraryType(t) == nil && slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool {
		return isKind[*types.Pointer](field.Type()) && types.Identical(elem(field.Type()), t)
	})
}

// traceNode reports a new node of a linked list, and whether a literal has set its fields.
func (f *function) traceNode(alloc *ssa.Alloc, isSet bool) {
	if t := elem(alloc.Type()); f.tracesReads() && alloc.Heap && IsNode(t) {
		f.report(&Import{Event: &Event{Kind: NodeEvent, Final: isSet}, Type: t}, pointee(f.address(alloc)))
	}
}
