package ir

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// TypeString spells a type as %T does.
func TypeString(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name()
	case *types.Named:
		name := t.Obj().Name()
		if t.Obj().Pkg() != nil {
			name = t.Obj().Pkg().Name() + "." + name
		}
		if t.TypeArgs().Len() > 0 {
			name += "[" + typeList(slices.Collect(t.TypeArgs().Types()), ",") + "]"
		}
		return name
	case *types.Pointer:
		return "*" + TypeString(t.Elem())
	case *types.Slice:
		return "[]" + TypeString(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), TypeString(t.Elem()))
	case *types.Map:
		return "map[" + TypeString(t.Key()) + "]" + TypeString(t.Elem())
	case *types.Chan:
		return map[types.ChanDir]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + TypeString(t.Elem())
	case *types.Signature:
		return "func" + signatureString(t)
	case *types.Struct:
		var fields []string
		for i := range t.NumFields() {
			field := TypeString(t.Field(i).Type())
			if !t.Field(i).Embedded() {
				field = t.Field(i).Name() + " " + field
			}
			if t.Tag(i) != "" {
				field += " " + strconv.Quote(t.Tag(i))
			}
			fields = append(fields, field)
		}
		return braced("struct", fields)
	case *types.Interface:
		var methods []string
		for method := range t.Methods() {
			name := method.Name()
			if !method.Exported() {
				name = method.Pkg().Name() + "." + name
			}
			methods = append(methods, name+signatureString(method.Signature()))
		}
		return braced("interface", methods)
	}
	return t.String()
}

func braced(keyword string, members []string) string {
	if len(members) == 0 {
		return keyword + " {}"
	}
	return keyword + " { " + strings.Join(members, "; ") + " }"
}

func typeList(list []types.Type, separator string) string {
	names := make([]string, len(list))
	for i, t := range list {
		names[i] = TypeString(t)
	}
	return strings.Join(names, separator)
}

func signatureString(s *types.Signature) string {
	params := TupleTypes(s.Params())
	text := typeList(params, ", ")
	if s.Variadic() {
		last := params[len(params)-1]
		text = strings.TrimSuffix(text, TypeString(last)) + "..." + TypeString(Elem(last))
	}
	results := typeList(TupleTypes(s.Results()), ", ")
	if s.Results().Len() > 1 {
		results = "(" + results + ")"
	}
	return strings.TrimSpace("(" + text + ") " + results)
}
