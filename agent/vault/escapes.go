package vault

import (
	"bytes"
	"html"
	"iter"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A layer is a text with some rounds of escaping taken off.
type layer struct {
	text string
	// above is the layer that this one was made from, and nil for the original.
	above *layer
	// shifts has an entry for the end of each escape that was taken off, in order.
	shifts []shift
}

// A shift pairs an offset in a layer with the same place in the layer above.
type shift struct{ here, above int }

const deepestEscaping = 4

// origin maps an offset of the text to the original.
func (l layer) origin(i int) int {
	if l.above == nil {
		return i
	}
	if n := sort.Search(len(l.shifts), func(n int) bool { return l.shifts[n].here > i }); n > 0 {
		i += l.shifts[n-1].above - l.shifts[n-1].here
	}
	return l.above.origin(i)
}

// unescaped takes off one round of the escapes that begin with one of marks, and reports whether there were any.
func (l layer) unescaped(marks string) (layer, bool) {
	var starts []int
	for _, mark := range []byte(marks) {
		starts = slices.AppendSeq(starts, offsetsOf(l.text, mark))
	}
	slices.Sort(starts)
	out, shifts := splice{source: l.text}, []shift(nil)
	for _, i := range starts {
		if plain, size := escapeAt(l.text[i:]); i >= out.done && size > 0 && plain != l.text[i:i+size] {
			out.replace(i, i+size, plain)
			shifts = append(shifts, shift{len(out.out), out.done})
		}
	}
	if shifts == nil {
		return l, false
	}
	return layer{out.String(), new(l), shifts}, true
}

// layers visits a text and then each form of it without a round of JSON, URL and HTML escapes. All are searched, since
// what looks like an escape may be none.
func layers(l layer, visit func(layer)) {
	for depth, more := 0, true; more && depth <= deepestEscaping; depth++ {
		visit(l)
		l, more = l.unescaped(`\%&`)
	}
}

// escapesMoreThanPunctuation looks at the escapes that begin with one of marks.
// It is false for most JSON, whose escaped quotes and slashes a search passes over anyway.
func escapesMoreThanPunctuation(text, marks string) bool {
	for _, mark := range []byte(marks) {
		for i := range offsetsOf(text, mark) {
			if _, size := escapeAt(text[i:]); size > 0 && text[i+1] != '"' && text[i+1] != '/' {
				return true
			}
		}
	}
	return false
}

func offsetsOf(text string, mark byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; ; from++ {
			i := strings.IndexByte(text[from:], mark)
			if from += i; i < 0 || !yield(from) {
				return
			}
		}
	}
}

// withoutJSONEscapes gives JSON with its strings as a reader would see them. It is good for a search, and is no JSON.
func withoutJSONEscapes(json string) string {
	if !escapesMoreThanPunctuation(json, `\`) {
		return json
	}
	plain, _ := layer{text: json}.unescaped(`\`)
	return plain.text
}

// mayHoldWord reports whether JSON has one of some ASCII words in it, or hides letters or digits behind escapes as no encoder does.
func mayHoldWord(json []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(json, []byte(word)) }) || escapesPlainText(json)
}

func escapesPlainText(json []byte) bool {
	for {
		_, rest, found := bytes.Cut(json, []byte(`\u00`))
		if !found || len(rest) < 2 {
			return false
		}
		if c, ok := hexByte(string(rest[:2])); ok && (isAlphanumeric(c) || c == '\\' || c == '_' || c == '-') {
			return true
		}
		json = rest
	}
}

// escapeAt decodes the escape that text starts with. The size is 0 if there is none.
func escapeAt(text string) (plain string, size int) {
	if len(text) < 2 {
		return "", 0
	}
	switch text[0] {
	case '%':
		if c, ok := hexByte(text[1:]); ok {
			return string([]byte{c}), len("%00")
		}
	case '&':
		const longestEntity = 12
		if end := strings.IndexByte(text[:min(len(text), longestEntity)], ';') + 1; end > 0 && !strings.Contains(text[1:end], "&") {
			if plain = html.UnescapeString(text[:end]); utf8.RuneCountInString(plain) == 1 {
				return plain, end
			}
		}
	case '\\':
		if i := strings.IndexByte(`"\/'bfnrt`, text[1]); i >= 0 {
			return "\"\\/'\b\f\n\r\t"[i : i+1], 2
		}
		const unit = len(`\u0000`)
		if r, ok := codeUnit(text); ok {
			if low, ok := codeUnit(text[unit:]); ok && utf16.DecodeRune(r, low) != utf8.RuneError {
				return string(utf16.DecodeRune(r, low)), 2 * unit
			}
			return string(r), unit
		}
	}
	return "", 0
}

func codeUnit(text string) (rune, bool) {
	if len(text) < len(`\u0000`) || !strings.HasPrefix(text, `\u`) {
		return 0, false
	}
	n, err := strconv.ParseUint(text[2:6], 16, 16)
	return rune(n), err == nil
}

func hexByte(text string) (byte, bool) {
	n, err := strconv.ParseUint(text[:min(len(text), 2)], 16, 8)
	return byte(n), err == nil && len(text) >= 2
}
