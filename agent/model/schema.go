package model

import (
	"encoding/json"
	"slices"
	"strings"

	"chaperone/agent/schema"

	"github.com/tidwall/gjson"
)

const (
	// maxSchema bounds Simplify's result, in bytes.
	maxSchema = 12 << 10
	// maxReading bounds the bytes read in one pass, since references can multiply a small schema without end.
	maxReading = 16 << 20
	maxNesting = 32
)

// detail is how much of a schema one pass keeps: the depth of fields, the bytes of a description, and the number of
// choices and of fields in one place.
type detail struct{ depth, description, choices, fields int }

// Simplify turns any input schema, even a missing or broken one, into one of at most 12 KiB that providers take:
// an object at the root, no references, and only type, description, enum, minimum, maximum, properties, required, items,
// additionalProperties where any keys are allowed and, below the root, anyOf. Other limits are put into words. Fields keep their order.
// A large schema loses detail from the deepest level up. The result guides the model; check input against the original.
func Simplify(schema json.RawMessage) json.RawMessage { return simplify(schema, false) }

// simplify with plain set writes the form for a provider that has refused the usual one.
func simplify(schema json.RawMessage, plain bool) json.RawMessage {
	if json.Valid(schema) {
		root := gjson.Parse(strings.ToValidUTF8(string(schema), "\ufffd"))
		for _, d := range []detail{{8, 1000, 250, 250}, {6, 300, 60, 250}, {4, 160, 30, 250}, {3, 80, 20, 100}, {2, 60, 12, 100}, {1, 60, 12, 60}, {1, 0, 0, 30}} {
			r := schemaReader{detail: d, root: root, targets: map[string]gjson.Result{}, open: []string{"#"}}
			top := r.read(root, 0, 0).object()
			if r.bytesRead > maxReading && d.depth > 1 {
				continue
			}
			if out := top.write(nil, d, plain); len(out) <= maxSchema {
				return out
			}
		}
	}
	return json.RawMessage(`{"type":"object","properties":{}}`)
}

type schemaReader struct {
	detail
	root    gjson.Result
	targets map[string]gjson.Result
	// open has the references being read, to notice a schema that contains itself.
	open []string
	// bytesRead counts towards maxReading.
	bytesRead int
}

// read gives the shape of a schema that lies depth fields deep, inside nesting schemas of any kind.
func (r *schemaReader) read(schema gjson.Result, depth, nesting int) *shape {
	s := &shape{}
	if !schema.IsObject() || nesting > maxNesting || r.bytesRead > maxReading {
		return s
	}
	r.bytesRead += len(schema.Raw) + 256
	keys := schema.Map()
	s.readValue(keys, r.choices)
	if depth < r.depth {
		r.readChildren(s, keys, depth, nesting)
	}
	if ref := keys["$ref"].Str; ref != "" {
		s.merge(r.follow(ref, depth, nesting))
	}
	for _, part := range keys["allOf"].Array() {
		s.merge(r.read(part, depth, nesting+1))
	}
	var variants []*shape
	for _, variant := range append(keys["oneOf"].Array(), keys["anyOf"].Array()...) {
		variants = append(variants, r.read(variant, depth, nesting+1))
	}
	s.merge(either(variants, r.choices))
	// Fields that apply only under a condition are offered, and never required.
	for _, branch := range []string{"then", "else"} {
		s.merge(&shape{fields: r.read(keys[branch], depth, nesting+1).fields})
	}
	return s
}

func (r *schemaReader) readChildren(s *shape, keys map[string]gjson.Result, depth, nesting int) {
	for _, name := range keys["required"].Array() {
		if name.Type == gjson.String && len(s.required) < r.fields {
			s.required = append(s.required, name.Str)
		}
	}
	if properties := keys["properties"]; properties.IsObject() {
		properties.ForEach(func(name, schema gjson.Result) bool {
			room := len(s.fields) < r.fields || slices.Contains(s.required, name.Str)
			if room && schema.Type != gjson.False {
				s.addField(field{name.Str, r.read(schema, depth+1, nesting+1)}, (*shape).merge)
			}
			return true
		})
	}
	s.otherKeys = r.readOtherKeys(keys, depth, nesting)
	var items []*shape
	for _, item := range append(keys["prefixItems"].Array(), keys["items"].Array()...) {
		if item.IsObject() {
			items = append(items, r.read(item, depth+1, nesting+1))
		}
	}
	if items != nil {
		s.items = either(items, r.choices)
	}
}

// readOtherKeys gives the shape of what an object takes beyond its named fields. JSON Schema allows further keys unless
// told otherwise, but only a schema that says so, or a field that is an object and names no keys, invites them.
func (r *schemaReader) readOtherKeys(keys map[string]gjson.Result, depth, nesting int) *shape {
	switch others, patterned := keys["additionalProperties"], keys["patternProperties"].Get("@values.0"); {
	case others.IsObject():
		return r.read(others, depth+1, nesting+1)
	case patterned.IsObject():
		return r.read(patterned, depth+1, nesting+1)
	case others.Type == gjson.True:
		return &shape{}
	case others.Exists() || depth == 0 || keys["type"].Str != "object":
		return nil
	}
	for _, namesKeys := range []string{"properties", "$ref", "allOf", "anyOf", "oneOf"} {
		if keys[namesKeys].Exists() {
			return nil
		}
	}
	return &shape{}
}

// follow reads the target of a reference within the schema. One that leads elsewhere allows any value,
// and one that leads back into itself keeps only its type.
func (r *schemaReader) follow(ref string, depth, nesting int) *shape {
	target, known := r.targets[ref]
	if !known {
		r.bytesRead += len(r.root.Raw)
		target = schema.Resolve(r.root, ref)
		r.targets[ref] = target
	}
	if slices.Contains(r.open, ref) {
		r.bytesRead += len(target.Raw)
		s := &shape{}
		s.readValue(target.Map(), r.choices)
		return s
	}
	r.open = append(r.open, ref)
	defer func() { r.open = r.open[:len(r.open)-1] }()
	return r.read(target, depth, nesting+1)
}

// readValue takes the keywords that describe the value itself.
func (s *shape) readValue(keys map[string]gjson.Result, maxChoices int) {
	s.description, s.title = keys["description"].Str, keys["title"].Str
	choices := append(keys["enum"].Array(), keys["const"])
	for _, choice := range choices {
		if choice.Type != gjson.Null {
			s.addChoice(choice, maxChoices)
		}
	}
	var kinds []*shape
	for _, kind := range keys["type"].Array() {
		if slices.Contains([]string{"object", "array", "string", "integer", "number", "boolean", "null"}, kind.Str) {
			kinds = append(kinds, &shape{kind: kind.Str})
		}
	}
	s.merge(either(kinds, maxChoices))
	switch {
	case s.kind != "" || s.variants != nil:
	case keys["properties"].IsObject():
		s.kind = "object"
	case keys["items"].Exists():
		s.kind = "array"
	case len(s.choices) > 0 && !slices.ContainsFunc(s.choices, func(c gjson.Result) bool { return c.Type != s.choices[0].Type }):
		s.kind = map[gjson.Type]string{gjson.String: "string", gjson.Number: "number", gjson.True: "boolean", gjson.False: "boolean"}[s.choices[0].Type]
	}
	for key, bound := range map[string]*string{"minimum": &s.minimum, "maximum": &s.maximum} {
		// Grammars choke on bounds such as 2^53, which only say "any number".
		if value := keys[key]; value.Type == gjson.Number && value.Num > -1e9 && value.Num < 1e9 {
			*bound = string(marshal(value.Num))
		}
	}
	for _, key := range []string{"format", "pattern", "default", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength", "minItems", "maxItems"} {
		if value := keys[key].String(); value != "" && len(value) <= 100 {
			s.notes = append(s.notes, key+" "+value)
		}
	}
}
