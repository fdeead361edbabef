package vault

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

// A splice edits a text from left to right, and copies it only once an edit changes something.
type splice struct {
	source string
	out    []byte
	done   int
}

func (s *splice) replace(start, end int, with string) {
	if s.source[start:end] == with {
		return
	}
	if s.out == nil {
		s.out = make([]byte, 0, len(s.source)+len(with))
	}
	s.out = append(append(s.out, s.source[s.done:start]...), with...)
	s.done = end
}

func (s *splice) String() string {
	if s.out == nil {
		return s.source
	}
	return string(append(s.out, s.source[s.done:]...))
}

// A token is a string, key or number of a JSON text.
type token struct {
	raw, text string
	isKey     bool
	// field is the last key before the token, and outerField the one before that.
	field, outerField string
}

// with returns the JSON for the token once its text is changed. A changed number becomes a string.
func (t token) with(text string) string {
	if text == t.text {
		return t.raw
	}
	return quote(text)
}

// rewriteMessage is rewriteJSON that returns its argument when nothing changes. What is not JSON counts as one string.
func rewriteMessage(value json.RawMessage, edit func(token) string) json.RawMessage {
	before := asJSON(value)
	if after := rewriteJSON(before, edit); after != before {
		return json.RawMessage(after)
	}
	return value
}

func asJSON(value json.RawMessage) string {
	if gjson.ValidBytes(value) {
		return string(value)
	}
	return quote(string(value))
}

// rewriteJSON replaces each token of valid JSON with the JSON that edit returns. A string that holds a JSON document is
// rewritten token by token too, so that it stays one.
func rewriteJSON(source string, edit func(token) string) string {
	out := splice{source: source}
	var field, outerField string
	for i := 0; i < len(source); {
		start := i
		switch c := source[i]; {
		case c == '"':
			for i++; source[i] != '"'; i++ {
				if source[i] == '\\' {
					i++
				}
			}
			i++
			t := token{source[start:i], unquote(source[start:i]), strings.HasPrefix(strings.TrimLeft(source[i:], jsonSpace), ":"), field, outerField}
			if t.isKey {
				t.field, t.outerField, field, outerField = "", "", t.text, field
			}
			if isDocument(t.text) {
				out.replace(start, i, t.with(rewriteJSON(t.text, edit)))
			} else {
				out.replace(start, i, edit(t))
			}
		case c == '-' || isDigit(c):
			i = len(source) - len(strings.TrimLeft(source[i:], "0123456789+-.eE"))
			out.replace(start, i, edit(token{source[start:i], source[start:i], false, field, outerField}))
		default:
			i++
		}
	}
	return out.String()
}

const jsonSpace = " \t\r\n"

// isDocument reports whether text is a JSON object or array with a string in it. A bare list of numbers is left as
// text, since it may be one value in groups.
func isDocument(text string) bool {
	text = strings.TrimLeft(text, jsonSpace)
	return text != "" && (text[0] == '{' || text[0] == '[') && strings.Contains(text, `"`) && json.Valid([]byte(text))
}

func quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}

func unquote(raw string) string {
	if !strings.Contains(raw, `\`) {
		return raw[1 : len(raw)-1]
	}
	if !strings.Contains(raw, `\u`) {
		return gjson.Parse(raw).Str // It is quicker, but reads a lone surrogate differently.
	}
	var text string
	_ = json.Unmarshal([]byte(raw), &text) // raw is cut from valid JSON
	return text
}

// editEntries rebuilds an object or array from the key and value that edit returns for each member, as JSON. An empty
// value drops the member. Anything else, and a parent in which nothing changes, is returned as it was written.
func editEntries(parent gjson.Result, edit func(key, value gjson.Result) (string, string)) string {
	if parent.Type != gjson.JSON {
		return parent.Raw
	}
	var members []string
	changed := false
	parent.ForEach(func(key, value gjson.Result) bool {
		name, after := edit(key, value)
		changed = changed || name != key.Raw || after != value.Raw
		if after != "" && parent.IsObject() {
			members = append(members, name+":"+after)
		} else if after != "" {
			members = append(members, after)
		}
		return true
	})
	switch {
	case !changed:
		return parent.Raw
	case parent.IsObject():
		return "{" + strings.Join(members, ",") + "}"
	}
	return "[" + strings.Join(members, ",") + "]"
}

// editMembers is editEntries that leaves the keys alone.
func editMembers(parent gjson.Result, edit func(key, value gjson.Result) string) string {
	return editEntries(parent, func(key, value gjson.Result) (string, string) { return key.Raw, edit(key, value) })
}
