package lint

import (
	"encoding/json"
	"fmt"
	"strings"

	"chaperone/agent/schema"

	"github.com/tidwall/gjson"
)

const (
	maxDepth = 20
	maxNamed = 5
)

// field is a property at any depth of a schema.
type field struct {
	name, path string
	schema     gjson.Result
}

// fieldsOf lists a schema's properties. Those of a definition are listed once, under its name.
func fieldsOf(schema json.RawMessage) (fields []field) {
	var visit func(node gjson.Result, path string, depth int)
	visit = func(node gjson.Result, path string, depth int) {
		if depth > maxDepth || node.Type != gjson.JSON {
			return
		}
		node.ForEach(func(keyword, value gjson.Result) bool {
			switch keyword.Str {
			case "properties", "$defs", "definitions":
				value.ForEach(func(name, sub gjson.Result) bool {
					below := strings.TrimPrefix(path+"."+name.Str, ".")
					if keyword.Str == "properties" && sub.IsObject() {
						fields = append(fields, field{name.Str, below, sub})
					}
					visit(sub, below, depth+1)
					return true
				})
			case "items", "prefixItems":
				visit(value, path+"[]", depth+1)
			case "allOf", "anyOf", "oneOf", "then", "else", "": // A listNames's members have no key.
				visit(value, path, depth+1)
			}
			return true
		})
	}
	visit(gjson.ParseBytes(schema), "", 0)
	return fields
}

// pathsOf names the fields that picks is true for.
func pathsOf(fields []field, picks func(field) bool) (paths []string) {
	for _, f := range fields {
		if picks(f) {
			paths = append(paths, f.path)
		}
	}
	return paths
}

func listNames(names []string) string {
	if len(names) > maxNamed {
		return fmt.Sprintf("%s and %d more", listNames(names[:maxNamed]), len(names)-maxNamed)
	}
	return fmt.Sprintf("%.400s", strings.Join(names, ", "))
}

func (s *lintedTool) checkSchemas() {
	const rule, mend = "broken-schema", "Make it a valid JSON Schema that refers only to its own parts."
	input := gjson.ParseBytes(s.InputSchema)
	switch kind := input.Get("type"); {
	case s.SchemaError != "":
		s.report(Error, rule, mend, "Its inputSchema is broken, so no input is checked: %s", s.SchemaError)
	case kind.Exists() && !strings.Contains(kind.Raw, `"object"`):
		s.report(Error, rule, `Use {"type": "object", "properties": {…}}.`, "Its inputSchema has the type %s, but a tool's input is always an object.", kind.Raw)
	default:
		s.checkRequired(input)
	}
	if fault := schema.Fault(s.OutputSchema); fault != "" {
		s.report(Error, rule, mend, "Its outputSchema is broken, so no result is checked: %s", fault)
	}
}

func (s *lintedTool) checkRequired(input gjson.Result) {
	described := map[string]bool{}
	for _, f := range s.inputs {
		described[f.name] = true
	}
	var missing []string
	for _, name := range input.Get("required").Array() {
		if !described[name.Str] && !input.Get("properties."+gjson.Escape(name.Str)).Exists() {
			missing = append(missing, name.Str)
		}
	}
	if len(missing) == 0 {
		return
	}
	severity := Warning
	if input.Get("additionalProperties").Type == gjson.False && !input.Get("patternProperties").Exists() {
		severity = Error // No input can fit.
	}
	s.report(severity, "required-without-property", "Add each to properties, or take it out of required.",
		"Its inputSchema requires what it does not describe: %s.", listNames(missing))
}
