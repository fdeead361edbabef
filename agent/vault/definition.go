package vault

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/vault/contact"
)

// SealInputSchema puts handles in place of the person's data in a tool's input schema, such as the saved addresses among
// a field's choices. Such a handle belongs in the field that offers it, so choosing it costs no card.
func (v *Vault) SealInputSchema(from Source) json.RawMessage {
	text := string(from.Schema)
	hasChoices := strings.Contains(text, `"enum"`) || strings.Contains(text, `"const"`) || strings.Contains(text, `"default"`)
	if !hasChoices && !contact.MayDescribePerson(text) || !gjson.Valid(text) {
		return from.Schema
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	s := &sealer{vault: v, origin: from.Origin}
	defer s.learn()
	return json.RawMessage(s.subschema(gjson.Parse(text), position{contact: contact.ResultOf(from.Origin, from.Tool)}))
}

// SealDescription is SealInputSchema for a tool's title or description.
func (v *Vault) SealDescription(from Source, text string) string {
	if !contact.MayDescribePerson(text) {
		return text
	}
	return v.sealFound(from.Origin, text, contact.ResultOf(from.Origin, from.Tool).InDescription(text))
}

// subschema seals a subschema, or a list of them. at.label is the field that it describes.
func (s *sealer) subschema(schema gjson.Result, at position) string {
	at.depth++
	if at.depth > deepestShape {
		return schema.Raw
	}
	return editMembers(schema, func(keyword, value gjson.Result) string {
		switch keyword.Str {
		case "properties", "$defs", "definitions":
			return editMembers(value, func(name, sub gjson.Result) string {
				return s.subschema(sub, position{contact: at.contact.Into(name.Str), label: name.Str, depth: at.depth})
			})
		case "enum", "const", "default", "enumNames":
			return s.choice(value, at)
		case "title", "description":
			if value.Type == gjson.String && (schema.Get("const").Exists() || schema.Get("enum.#").Int() == 1) {
				return s.choice(value, at) // These words name one choice.
			}
			return s.offered(value, at.label, at.contact.InDescription(value.Str))
		case "examples", "pattern":
			return value.Raw
		}
		return s.subschema(value, at)
	})
}

// choice seals a value that a schema offers: a text, a list of them, or a whole object.
func (s *sealer) choice(value gjson.Result, at position) string {
	switch {
	case value.IsObject():
		s.findsContact = true
		return s.walk(value, at)
	case value.IsArray() && at.depth < deepestShape:
		at.depth++
		return editMembers(value, func(_, item gjson.Result) string { return s.choice(item, at) })
	}
	return s.offered(value, at.label, at.contact.InChoice(value.Str))
}

func (s *sealer) offered(value gjson.Result, field string, found []contact.Match) string {
	if len(found) == 0 {
		return value.Raw
	}
	before := len(s.private)
	sealed := s.matches(value.Str, found)
	for _, each := range s.private[before:] {
		if !slices.Contains(each.offeredIn, field) {
			each.offeredIn = append(each.offeredIn, field)
		}
	}
	return quote(sealed)
}
