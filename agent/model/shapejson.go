package model

import (
	"cmp"
	"slices"
	"strings"
)

// write appends the shape as JSON. The plain form has a type everywhere, and puts all that it can into words.
func (s *shape) write(out []byte, d detail, plain bool) []byte {
	if plain && s.variants != nil {
		first := *s
		first.variants = nil
		first.merge(s.variants[0])
		return first.write(out, d, plain)
	}
	out = append(out, '{')
	start := len(out)
	member := func(key string, value []byte) {
		if len(out) > start {
			out = append(out, ',')
		}
		out = append(append(out, `"`+key+`":`...), value...)
	}
	kind := s.kind
	if kind == "null" || kind == "" && plain {
		kind = "string"
	}
	if kind != "" {
		member("type", marshal(kind))
	}
	enum, notes := s.enum(kind == "string" && !plain)
	var fields []field
	for _, f := range s.fields {
		if plain && !isPlainFieldName(f.name) {
			notes = append(notes, "also takes the field "+string(marshal(f.name)))
		} else {
			fields = append(fields, f)
		}
	}
	if kind == "object" && s.otherKeys != nil && plain {
		notes = append(notes, "takes any keys")
	}
	if text := s.describe(notes, d); text != "" {
		member("description", marshal(text))
	}
	if enum != nil {
		member("enum", marshal(enum))
	}
	if !plain && (kind == "integer" || kind == "number") {
		for _, bound := range [][2]string{{"minimum", s.minimum}, {"maximum", s.maximum}} {
			if bound[1] != "" {
				member(bound[0], []byte(bound[1]))
			}
		}
	}
	switch {
	case kind == "object":
		properties, required := s.writeFields(fields, d, plain)
		member("properties", properties)
		if required != nil {
			member("required", marshal(required))
		}
		if s.otherKeys != nil && !plain {
			member("additionalProperties", s.otherKeys.writeOtherKeys(d))
		}
	case kind == "array":
		member("items", cmp.Or(s.items, &shape{}).write(nil, d, plain))
	case s.variants != nil:
		list := []byte{'['}
		for _, variant := range s.variants {
			whole := *variant
			if whole.fields == nil && whole.items == nil { // From "type": [...], whose keywords stand beside it.
				whole.fields, whole.required, whole.items = s.fields, s.required, s.items
				whole.otherKeys = cmp.Or(whole.otherKeys, s.otherKeys)
			}
			list = append(whole.write(list, d, plain), ',')
		}
		member("anyOf", append(list[:len(list)-1], ']'))
	}
	return append(out, '}')
}

// isPlainFieldName reports whether a name is short and has only letters, digits, "_", "-" and ".".
func isPlainFieldName(name string) bool {
	asFunction := "x" + strings.ReplaceAll(name, ".", "_") // A field's name, unlike a function's, may start with any of them.
	return WireName(asFunction, nil) == asFunction
}

// writeOtherKeys gives the value of additionalProperties. Servers' grammars want true in place of an empty schema.
func (s *shape) writeOtherKeys(d detail) []byte {
	if out := s.write(nil, d, false); string(out) != "{}" {
		return out
	}
	return []byte("true")
}

// enum gives the choices as a keyword if it may, or else among the notes. Gemini takes only strings, and no empty one.
func (s *shape) enum(allowed bool) (enum, notes []string) {
	var listed []string
	for _, choice := range s.choices {
		allowed = allowed && choice.Str != ""
		enum, listed = append(enum, choice.Str), append(listed, choice.Raw)
	}
	switch {
	case listed == nil:
		return nil, slices.Clone(s.notes)
	case s.moreChoices:
		return nil, append([]string{"such as " + strings.Join(listed, ", ")}, s.notes...)
	case allowed:
		return enum, slices.Clone(s.notes)
	}
	return nil, append([]string{"one of " + strings.Join(listed, ", ")}, s.notes...)
}

// describe gives the description, with the notes in brackets after it.
func (s *shape) describe(notes []string, d detail) string {
	text := clipWithin(cmp.Or(s.description, s.title), d.description)
	if limits := clipWithin(strings.Join(notes, "; "), 2*d.description); limits != "" {
		text = strings.TrimSpace(text + " (" + limits + ")")
	}
	return text
}

func (s *shape) writeFields(fields []field, d detail, plain bool) (properties []byte, required []string) {
	properties = []byte{'{'}
	for i, f := range fields {
		if i > 0 {
			properties = append(properties, ',')
		}
		properties = f.shape.write(append(append(properties, marshal(f.name)...), ':'), d, plain)
		if slices.Contains(s.required, f.name) {
			required = append(required, f.name)
		}
	}
	return append(properties, '}'), required
}
