package vault

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An Eraser puts "[hidden]" in place of one phrase, such as a fact that the person wants forgotten. It takes the
// phrase in any case and spacing, and only as whole words.
type Eraser struct{ phrase *regexp.Regexp }

// NewEraser makes an eraser for a phrase that is not empty.
func NewEraser(phrase string) Eraser {
	words := strings.Fields(cmp.Or(strings.TrimRight(phrase, ".!。"), phrase))
	for i, word := range words {
		words[i] = regexp.QuoteMeta(word)
	}
	return Eraser{regexp.MustCompile(`(?i)` + strings.Join(words, `\s+`))}
}

// Text erases the phrase from a text, and leaves its handles whole.
func (e Eraser) Text(text string) string {
	out, handles := splice{source: text}, slices.Collect(mentions(text))
	for _, m := range e.phrase.FindAllStringIndex(text, -1) {
		before, _ := utf8.DecodeLastRuneInString(text[:m[0]])
		first, _ := utf8.DecodeRuneInString(text[m[0]:])
		last, _ := utf8.DecodeLastRuneInString(text[:m[1]])
		after, _ := utf8.DecodeRuneInString(text[m[1]:])
		inHandle := slices.ContainsFunc(handles, func(h mention) bool { return h.start < m[1] && m[0] < h.end })
		if !inHandle && !sameWord(before, first) && !sameWord(last, after) {
			out.replace(m[0], m[1], hiddenMark)
		}
	}
	return out.String()
}

// JSON erases the phrase from the strings of a JSON text. What is no JSON is taken as text.
func (e Eraser) JSON(value json.RawMessage) json.RawMessage {
	if len(value) > 0 && !json.Valid(value) {
		return json.RawMessage(e.Text(string(value)))
	}
	return rewriteMessage(value, func(t token) string {
		if t.isKey || t.raw[0] != '"' {
			return t.raw
		}
		return t.with(e.Text(t.text))
	})
}

// sameWord reports whether two neighbouring characters belong to one word, in a script that has spaces between words.
func sameWord(a, b rune) bool {
	inWord := func(r rune) bool {
		return unicode.IsDigit(r) || unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek)
	}
	return inWord(a) && inWord(b)
}
