package vault

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// SecretInputs returns the sorted paths of the input fields that a schema marks, such as "login.password" and
// "cards[].cvc".
func SecretInputs(schema json.RawMessage) []string {
	root := parseSchema(schema)
	if root == nil {
		return nil
	}
	var paths []string
	// Shared definitions can describe more paths than could ever be listed.
	visitsLeft := 20_000
	var visit func(set schemas, path string, above []uintptr)
	visit = func(set schemas, path string, above []uintptr) {
		if visitsLeft--; visitsLeft < 0 {
			return
		}
		if path != "" && root.isSecret(set) {
			paths = append(paths, path)
			return
		}
		set = slices.DeleteFunc(set, func(n node) bool { return slices.Contains(above, address(n)) })
		if len(set) == 0 {
			return
		}
		for _, n := range set {
			above = append(above, address(n))
		}
		for _, name := range set.names() {
			visit(root.property(set, name), strings.TrimPrefix(path+"."+name, "."), above)
		}
		visit(root.item(set, 0), path+"[]", above)
	}
	visit(root.top(), "", nil)
	return paths
}

// isSecret is true for a marked field and for a list of marked values.
func (s *schema) isSecret(set schemas) bool { return set.marked() || s.item(set, 0).marked() }

func (set schemas) names() []string {
	all := node{}
	for _, n := range set {
		properties, _ := n["properties"].(node)
		maps.Copy(all, properties)
	}
	return slices.Sorted(maps.Keys(all))
}

// WithoutSecretInputs returns the schema that the model may see: without the marked fields and the top-level
// formFields, which are not required any more either. It returns its argument when there are none.
func WithoutSecretInputs(schema json.RawMessage, formFields []string) json.RawMessage {
	root := parseSchema(schema)
	if root == nil && len(formFields) == 0 || !json.Valid(schema) {
		return schema
	}
	var top any
	if root != nil {
		top = root.root
	}
	before := gjson.ParseBytes(schema)
	if after := root.without(before, top, formFields); after != before.Raw {
		return json.RawMessage(after)
	}
	return schema
}

// without rewrites one subschema, or a list of them. The text gives the order, and parsed is the same part decoded.
// The names in dropped are secret at this level already.
func (s *schema) without(text gjson.Result, parsed any, dropped []string) string {
	if text.IsArray() {
		list, _ := parsed.([]any)
		return editMembers(text, func(key, sub gjson.Result) string {
			if i := int(key.Int()); i < len(list) {
				return s.without(sub, list[i], dropped)
			}
			return s.without(sub, nil, dropped)
		})
	}
	set := s.expand(parsed)
	for _, name := range set.names() {
		if s.isSecret(s.property(set, name)) {
			dropped = append(slices.Clip(dropped), name)
		}
	}
	n, _ := parsed.(node)
	return editMembers(text, func(keyword, value gjson.Result) string {
		switch word := keyword.Str; {
		case word == "required":
			return editMembers(value, func(_, name gjson.Result) string {
				if slices.Contains(dropped, name.Str) {
					return ""
				}
				return name.Raw
			})
		case word == "properties", word == "$defs", word == "definitions", word == "patternProperties":
			named, _ := n[word].(node)
			return editMembers(value, func(name, sub gjson.Result) string {
				if word == "properties" && slices.Contains(dropped, name.Str) {
					return ""
				}
				return s.without(sub, named[name.Str], nil)
			})
		case slices.Contains(branchKeywords, word):
			return s.without(value, n[word], dropped)
		case word == "items", word == "prefixItems", word == "additionalProperties":
			return s.without(value, n[word], nil)
		}
		return value.Raw
	})
}
