package model

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

// extras are a provider's own fields on a message or a call, such as reasoning and its signature.
// They are never changed in place, because copies of a message share them.
type extras map[string]json.RawMessage

func (e extras) scrubbed(scrub func(string) string) extras {
	if e == nil {
		return nil
	}
	clean := make(extras, len(e))
	for key, value := range e {
		if !opaque(key) {
			value = json.RawMessage(scrubJSON(string(value), scrub, opaque))
		}
		clean[key] = value
	}
	return clean
}

// opaque reports whether a field holds no readable text. Scrubbing one could only match by chance, and would break it.
func opaque(key string) bool {
	switch key {
	case "id", "type", "format", "index", "data", "encrypted_content":
		return true
	}
	return strings.HasSuffix(key, "signature")
}

// scrubJSON scrubs each key, string and number of valid JSON, except under the keys to skip.
// What needs no scrubbing keeps its bytes, so prompt caches still match.
func scrubJSON(raw string, scrub func(string) string, skip func(key string) bool) string {
	value := gjson.Parse(raw)
	if value.Type != gjson.JSON {
		text := value.Raw
		if value.Type == gjson.String {
			text = value.Str
		}
		if clean := scrub(text); clean != text {
			return string(marshal(clean))
		}
		return raw
	}
	var parts []string
	changed, object := false, value.IsObject()
	value.ForEach(func(key, member gjson.Result) bool {
		was, now := member.Raw, member.Raw
		if !skip(key.Str) {
			now = scrubJSON(was, scrub, skip)
		}
		if object {
			was, now = key.Raw+":"+was, scrubJSON(key.Raw, scrub, skip)+":"+now
		}
		changed = changed || was != now
		parts = append(parts, now)
		return true
	})
	switch {
	case !changed:
		return raw
	case object:
		return "{" + strings.Join(parts, ",") + "}"
	}
	return "[" + strings.Join(parts, ",") + "]"
}

// marshal encodes values that this package built from strings and valid JSON, which cannot fail.
func marshal(value any) json.RawMessage {
	raw, _ := json.Marshal(value)
	return raw
}

// fragments collects extras that arrive in pieces, by field.
type fragments map[string][]gjson.Result

func (f fragments) add(key string, value gjson.Result) {
	if value.Type != gjson.Null {
		f[key] = append(f[key], value)
	}
}

// joined puts the pieces together: reasoning texts and lists are concatenated, and any other field keeps its last value.
func (f fragments) joined() extras {
	all := extras{}
	for key, pieces := range f {
		switch last := pieces[len(pieces)-1]; {
		case last.Type == gjson.String && (strings.HasPrefix(key, "reasoning") || key == "thinking"):
			var text strings.Builder
			for _, piece := range pieces {
				text.WriteString(piece.Str)
			}
			all[key] = marshal(text.String())
		case last.IsArray():
			if items := joinItems(pieces); len(items) > 0 {
				all[key] = marshal(items)
			}
		default:
			all[key] = json.RawMessage(last.Raw)
		}
	}
	return all
}

// joinItems appends lists, and makes one item of each run of pieces of the same reasoning text.
// A value that was split over two pieces could not be scrubbed, and a signature covers the whole text.
func joinItems(lists []gjson.Result) []any {
	var items []any
	var run map[string]any
	var runKey string
	var text strings.Builder
	for _, list := range lists {
		for _, item := range list.Array() {
			field, readable := strings.CutPrefix(item.Get("type").Str, "reasoning.")
			if !readable || field != "text" && field != "summary" {
				items, run = append(items, json.RawMessage(item.Raw)), nil
				continue
			}
			if key := field + item.Get("index").Raw; run == nil || key != runKey {
				run, runKey = map[string]any{}, key
				items = append(items, run)
				text.Reset()
			}
			for key, value := range item.Map() {
				if value.String() != "" {
					run[key] = json.RawMessage(value.Raw)
				}
			}
			text.WriteString(item.Get(field).Str)
			run[field] = text.String()
		}
	}
	return items
}
