package vault

import (
	"bytes"
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	jsonschema "chaperone/agent/schema"
)

type node = map[string]any

// A schema is a JSON Schema that marks something. A nil one marks nothing.
type schema struct {
	root     node
	text     gjson.Result
	resolved map[string]any
	patterns map[string]*regexp.Regexp
}

// schemas are all the subschemas that may apply to one value. A mark in any branch counts.
type schemas []node

var (
	markKeywords = []string{"sensitiveHint", "secretHint", "privateHint", "x-sensitive", "writeOnly"}
	// branchKeywords hold subschemas for the same value as their parent.
	branchKeywords = []string{"allOf", "anyOf", "oneOf", "then", "else"}
)

func parseSchema(raw json.RawMessage) *schema {
	has := func(word string) bool { return bytes.Contains(raw, []byte(word)) }
	if !slices.ContainsFunc(markKeywords, has) && !mayHoldWord(raw, "password") {
		return nil
	}
	root, ok := decode(string(raw)).(node)
	if !ok {
		return nil
	}
	return &schema{root: root, text: gjson.ParseBytes(raw), resolved: map[string]any{"#": root}, patterns: map[string]*regexp.Regexp{}}
}

func (s *schema) top() schemas {
	if s == nil {
		return nil
	}
	return s.expand(s.root)
}

func (set schemas) marked() bool {
	return slices.ContainsFunc(set, func(n node) bool {
		annotations, _ := n["annotations"].(node)
		return n["format"] == "password" ||
			slices.ContainsFunc(markKeywords, func(word string) bool { return n[word] == true || annotations[word] == true })
	})
}

// expand returns the given subschemas with all that they refer or branch to.
func (s *schema) expand(pending ...any) (set schemas) {
	followed := map[string]bool{}
	for i := 0; i < len(pending); i++ {
		switch n := pending[i].(type) {
		case []any:
			pending = append(pending, n...)
		case node:
			set = append(set, n)
			if ref, ok := n["$ref"].(string); ok && !followed[ref] {
				followed[ref] = true
				pending = append(pending, s.resolve(ref))
			}
			for _, word := range branchKeywords {
				if branch := n[word]; branch != nil {
					pending = append(pending, branch)
				}
			}
		}
	}
	return distinct(set)
}

// resolve decodes the part of the schema that a reference names, once, so that a part keeps its identity. Any other
// reference gives nil.
func (s *schema) resolve(ref string) any {
	part, ok := s.resolved[ref]
	if !ok {
		part = decode(jsonschema.Resolve(s.text, ref).Raw)
		s.resolved[ref] = part
	}
	return part
}

func decode(text string) (value any) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber() // A bound too large for a float must not cost the marks.
	if decoder.Decode(&value) != nil {
		return nil
	}
	return value
}

func (s *schema) property(set schemas, name string) schemas {
	var found []any
	for _, n := range set {
		before := len(found)
		if properties, _ := n["properties"].(node); properties[name] != nil {
			found = append(found, properties[name])
		}
		patterns, _ := n["patternProperties"].(node)
		for pattern, sub := range patterns {
			if s.matches(pattern, name) {
				found = append(found, sub)
			}
		}
		if len(found) == before {
			found = append(found, n["additionalProperties"], n["unevaluatedProperties"])
		}
	}
	return s.expand(found...)
}

// matches takes a pattern that Go cannot compile as matching, which errs towards sealing.
func (s *schema) matches(pattern, name string) bool {
	compiled, ok := s.patterns[pattern]
	if !ok {
		compiled, _ = regexp.Compile(pattern)
		s.patterns[pattern] = compiled
	}
	return compiled == nil || compiled.MatchString(name)
}

func (s *schema) item(set schemas, i int) schemas {
	var found []any
	for _, n := range set {
		tuple, _ := n["prefixItems"].([]any)
		rest := n["items"]
		if old, ok := rest.([]any); ok {
			tuple, rest = old, n["additionalItems"]
		}
		if i < len(tuple) {
			rest = tuple[i]
		}
		found = append(found, rest)
	}
	return s.expand(found...)
}

// distinct drops repeats, without which a recursive schema would double the set at each level.
func distinct(set schemas) schemas {
	if len(set) < 2 {
		return set
	}
	seen := map[uintptr]bool{}
	return slices.DeleteFunc(set, func(n node) bool {
		repeated := seen[address(n)]
		seen[address(n)] = true
		return repeated
	})
}

func address(n node) uintptr { return reflect.ValueOf(n).Pointer() }
