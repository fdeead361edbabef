package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
	"time"

	"chaperone/agent/journal"
)

// declarations collects the named types that have been mentioned, by their TypeScript name.
type declarations struct {
	source source
	text   map[string]string
}

func (d *declarations) String() string {
	var out strings.Builder
	for _, name := range slices.Sorted(maps.Keys(d.text)) {
		out.WriteString("\n" + d.text[name] + "\n")
	}
	return out.String()
}

// signature gives a method as Wails offers it: a promise that an error rejects.
func (d *declarations) signature(receiver reflect.Type, method reflect.Method) string {
	var params []string
	for i, name := range d.source.parameters(receiver, method.Name) {
		params = append(params, name+": "+d.orNull(method.Type.In(i+1)))
	}
	result := "void"
	if method.Type.NumOut() > 0 && method.Type.Out(0) != reflect.TypeFor[error]() {
		result = d.orNull(method.Type.Out(0))
	}
	return fmt.Sprintf("%s(%s): Promise<%s>", method.Name, strings.Join(params, ", "), result)
}

// of gives the TypeScript for what encoding/json makes of a value of t that is not nil.
func (d *declarations) of(t reflect.Type) string {
	switch t {
	case reflect.TypeFor[journal.Event]():
		return "JournalEvent"
	case reflect.TypeFor[json.RawMessage](), reflect.TypeFor[any]():
		return "Json"
	case reflect.TypeFor[time.Time](), reflect.TypeFor[[]byte]():
		return "string"
	}
	switch t.Kind() {
	case reflect.Pointer:
		return d.of(t.Elem())
	case reflect.Slice, reflect.Array:
		return d.of(t.Elem()) + "[]"
	case reflect.Map:
		return "Record<string, " + d.of(t.Elem()) + ">"
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		words := d.source.constants(t)
		if len(words) == 0 {
			return "string"
		}
		d.text[nameOf(t)] = fmt.Sprintf("export type %s = '%s';", nameOf(t), strings.Join(words, "' | '"))
		return nameOf(t)
	case reflect.Struct:
		return d.structure(t)
	default:
		return "number"
	}
}

// orNull is like of, for a value that may be nil.
func (d *declarations) orNull(t reflect.Type) string {
	text := d.of(t)
	if kind := t.Kind(); text != "Json" && (kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map) {
		return text + " | null"
	}
	return text
}

func (d *declarations) structure(t reflect.Type) string {
	name := nameOf(t)
	if _, seen := d.text[name]; seen {
		return name
	}
	d.text[name] = "" // a type may mention itself
	var fields strings.Builder
	for _, field := range reflect.VisibleFields(t) {
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if !field.IsExported() || key == "-" || field.Anonymous {
			continue
		}
		if key == "" {
			key = field.Name
		}
		if strings.Contains(options, "omit") {
			fmt.Fprintf(&fields, "  %s?: %s;\n", key, d.of(field.Type))
		} else {
			fmt.Fprintf(&fields, "  %s: %s;\n", key, d.orNull(field.Type))
		}
	}
	d.text[name] = fmt.Sprintf("export interface %s {\n%s}", name, fields.String())
	if fields.Len() == 0 {
		d.text[name] = fmt.Sprintf("export type %s = Record<never, never>;", name)
	}
	return name
}

// nameOf keeps the names of the packages that the frontend speaks to most, and puts the
// package before any other, so that storage.Session is StorageSession.
func nameOf(t reflect.Type) string {
	pkg := path.Base(t.PkgPath())
	if pkg == "journal" || pkg == "core" || pkg == "pages" || pkg == "companion" {
		return t.Name()
	}
	return strings.ToUpper(pkg[:1]) + pkg[1:] + t.Name()
}
