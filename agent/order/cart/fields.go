package cart

import (
	"encoding/json"
	"html"
	"regexp"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"
)

// fields are an object's members that are not null, by their bare keys.
type fields map[string]gjson.Result

func fieldsOf(v gjson.Result) fields {
	if !v.IsObject() {
		return nil
	}
	f := fields{}
	for key, value := range v.ForEach {
		if value.Type != gjson.Null {
			f[bare(key.Str)] = value
		}
	}
	return f
}

// bare makes "total_price", "totalPrice" and "Total price" the same key.
func bare(key string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, key)
}

// first returns the member with the first of the keys that the object has.
func (f fields) first(keys ...string) gjson.Result {
	for _, key := range keys {
		if v, ok := f[key]; ok {
			return v
		}
	}
	return gjson.Result{}
}

func (f fields) has(keys ...string) bool { return f.first(keys...).Exists() }

// text returns the first of the members that is a text or a number.
func (f fields) text(keys ...string) string {
	for _, key := range keys {
		if text := textOf(f[key]); text != "" {
			return text
		}
	}
	return ""
}

func textOf(v gjson.Result) string {
	switch v.Type {
	case gjson.String:
		return plain(v.Str)
	case gjson.Number:
		return plain(v.Raw)
	default:
		return ""
	}
}

var (
	breakTag = regexp.MustCompile(`(?i)<br\s*/?>|</(?:p|div|li|tr|h\d)>`)
	cellTag  = regexp.MustCompile(`(?i)</t[dh]>`)
	tag      = regexp.MustCompile(`</?[a-zA-Z][a-zA-Z0-9]*(?:\s[^<>]*)?/?>`)
)

// withoutMarkup turns HTML into lines of text.
func withoutMarkup(text string) string {
	if strings.Contains(text, "<") {
		text = tag.ReplaceAllString(cellTag.ReplaceAllString(breakTag.ReplaceAllString(text, "\n"), " "), "")
	}
	return html.UnescapeString(text)
}

// plain makes one short line of a page's text, with nothing in it that could hide or reorder what a card shows.
func plain(text string) string {
	const longest = 300
	text = strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Cf, r):
			return -1
		case unicode.IsControl(r):
			return ' '
		}
		return r
	}, withoutMarkup(text))), " ")
	if letters := []rune(text); len(letters) > longest {
		return string(letters[:longest]) + "…"
	}
	return text
}

// unwrap takes a result out of JSON strings and MCP's envelope. It reports whether the result is an error.
func unwrap(v gjson.Result) (inner gjson.Result, failed bool) {
	for range maxDepth {
		f := fieldsOf(v)
		failed = failed || f["iserror"].Type == gjson.True
		blocks := v
		if f.has("content") {
			blocks = f["content"]
		}
		switch texts := textBlocks(blocks); {
		case f["structuredcontent"].IsObject() && !failed:
			v = f["structuredcontent"]
		case len(texts) > 0:
			v = gjson.Result{Type: gjson.String, Str: strings.Join(texts, "\n")}
			for _, text := range texts {
				if embedded, ok := jsonIn(text); ok {
					v = embedded
					break
				}
			}
		default:
			embedded, ok := jsonIn(v.Str)
			if !ok {
				return v, failed
			}
			v = embedded
		}
	}
	return v, failed
}

func textBlocks(blocks gjson.Result) (texts []string) {
	for _, block := range blocks.Array() {
		if text := block.Get("text"); block.Get("type").Str == "text" && text.Type == gjson.String {
			texts = append(texts, text.Str)
		} else if block.Get("type").Str == "resource" {
			texts = append(texts, block.Get("resource.text").Str)
		}
	}
	return texts
}

// jsonIn finds the JSON that a text is, or that it holds after a few words or in a code fence.
func jsonIn(text string) (gjson.Result, bool) {
	text = strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))
	if strings.HasPrefix(text, `"`) && json.Valid([]byte(text)) {
		return gjson.Parse(text), true
	}
	for _, ends := range []string{"[]", "{}"} {
		from, to := strings.IndexByte(text, ends[0]), strings.LastIndexByte(text, ends[1])
		if from < 0 || to < from || strings.Contains(text[:from], "{") {
			continue
		}
		if part := text[from : to+1]; (part == text || strings.Contains(part, `":`)) && json.Valid([]byte(part)) {
			return gjson.Parse(part), true
		}
	}
	return gjson.Result{}, false
}
