// Package toolresult takes a page's answer out of its MCP wrapping. It is the only reader of that wrapping, and knows
// nothing of what an answer means.
package toolresult

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// The words with which a page says how a call went.
const (
	StatusError     = "error"
	NeedsInput      = "needs_input"
	Refused         = "refused"
	CancelledByUser = "cancelled_by_user"
)

// Answer is what a tool returned, without its wrapping.
type Answer struct {
	// Value is the structured content, or else the JSON in a text item, or else the text items as one string. Of an
	// answer that has no wrapping, it is the whole.
	Value gjson.Result
	// Texts has the text items, or the answer itself if it is a string.
	Texts []string
	// OnlyText is set when Texts is all that the answer holds.
	OnlyText bool
	// Status is one of the words above, or empty.
	Status string
	// IsError is MCP's flag of that name.
	IsError bool
}

// Failed reports whether the page says that the call failed.
func (a Answer) Failed() bool { return a.IsError || a.Status == StatusError }

// Unwrap reads a tool's result, which must be valid JSON.
func Unwrap(result json.RawMessage) Answer {
	whole := gjson.ParseBytes(result)
	a := Answer{Value: whole}
	switch {
	case whole.Type == gjson.String:
		a.Texts, a.OnlyText = []string{whole.Str}, true
		a.Value = valueOf(a.Texts)
	case whole.IsObject() && mayBeWrapped(result):
		a.readWrapping(whole)
	default:
		return a
	}
	if a.Status == "" && a.Value.IsObject() {
		a.Status = a.Value.Get("status").Str
	}
	a.Status = strings.ToLower(a.Status)
	if !slices.Contains([]string{StatusError, NeedsInput, Refused, CancelledByUser}, a.Status) {
		a.Status = ""
	}
	return a
}

// mayBeWrapped is false for most large results, and far quicker than reading their keys.
func mayBeWrapped(result []byte) bool {
	return slices.ContainsFunc([]string{`"content"`, `"structuredContent"`, `"isError"`, `"status"`}, func(key string) bool {
		return bytes.Contains(result, []byte(key))
	})
}

func (a *Answer) readWrapping(whole gjson.Result) {
	var content, structured gjson.Result
	hasOtherFields := false
	whole.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "content":
			content = value
		case "structuredContent":
			structured = value
		case "isError":
			a.IsError = value.Type == gjson.True
		case "status":
			a.Status, hasOtherFields = value.Str, true
		default:
			hasOtherFields = true
		}
		return true
	})
	var items []gjson.Result
	if content.IsArray() {
		items = content.Array()
	}
	for _, item := range items {
		if item.Get("type").Str == "text" {
			a.Texts = append(a.Texts, item.Get("text").Str)
		}
	}
	a.OnlyText = a.Texts != nil && len(a.Texts) == len(items) && !hasOtherFields && !structured.Exists()
	if structured.Exists() {
		a.Value = structured
	} else if a.Texts != nil {
		a.Value = valueOf(a.Texts)
	}
}

// valueOf gives the first text that is a JSON object or array, or else all the texts as one string.
func valueOf(texts []string) gjson.Result {
	for _, text := range texts {
		text = strings.TrimSpace(text)
		if text != "" && (text[0] == '{' || text[0] == '[') && gjson.Valid(text) {
			return gjson.Parse(text)
		}
	}
	return gjson.Result{Type: gjson.String, Str: strings.Join(texts, "\n")}
}

// JSON gives Value as JSON.
func (a Answer) JSON() json.RawMessage {
	if a.Value.Type == gjson.String && a.Value.Raw == "" {
		return gjson.AppendJSONString(nil, a.Value.Str)
	}
	return json.RawMessage(a.Value.Raw)
}

// Text gives a result's own text if it is no more than text, and otherwise its JSON.
func Text(result []byte) string {
	a := Unwrap(result)
	switch {
	case a.OnlyText:
		return strings.Join(a.Texts, "\n")
	case len(a.Value.Raw) == len(result): // Unwrap has made this copy already.
		return a.Value.Raw
	}
	return string(result)
}
