package cart

import (
	"html"
	"regexp"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"chaperone/agent/order/words"
)

// fields are an object's members that are not null. Their keys are in lower case, without accents or separators.
type fields map[string]gjson.Result

func fieldsOf(v gjson.Result) fields {
	if !v.IsObject() {
		return nil
	}
	f := fields{}
	for key, value := range v.ForEach {
		if value.Type != gjson.Null {
			f[strings.ReplaceAll(string(words.Split(key.Str)), " ", "")] = value
		}
	}
	return f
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
	if v.Type == gjson.Number {
		return plainLine(v.Raw)
	}
	return plainLine(v.Str)
}

var (
	breakTag = regexp.MustCompile(`(?i)<br\s*/?>|</(?:p|div|li|tr|h\d)>`)
	cellTag  = regexp.MustCompile(`(?i)</t[dh]>`)
	otherTag = regexp.MustCompile(`</?[a-zA-Z][a-zA-Z0-9]*(?:\s[^<>]*)?/?>`)
)

// withoutMarkup turns HTML into lines of text.
func withoutMarkup(text string) string {
	if strings.Contains(text, "<") {
		text = otherTag.ReplaceAllString(cellTag.ReplaceAllString(breakTag.ReplaceAllString(text, "\n"), "\t"), "")
	}
	return html.UnescapeString(text)
}

// plainLine makes one short line of a page's text, with nothing in it that could hide or reorder what a card shows.
func plainLine(text string) string {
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

// labelOf makes "Check in date" of "checkInDate".
func labelOf(key words.Text) string {
	letters := []rune(plainLine(string(key)))
	if len(letters) > 0 {
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}
