package vault

import (
	"html"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// folded is a text cut down to its letters and digits, in lower case and without accents. Values are compared in this
// form, so spacing, punctuation and case do not hide one.
type folded struct {
	letters []byte
	places  []place
}

// place says which bytes of the text one byte of letters came from.
type place struct {
	start, end int32
	opensWord  bool
}

func (f *folded) wordEdge(i int) bool { return i == len(f.places) || f.places[i].opensWord }

// breaks counts the word edges inside letters[start:end].
func (f *folded) breaks(start, end int) (n int) {
	for _, p := range f.places[start+1 : end] {
		if p.opensWord {
			n++
		}
	}
	return n
}

// fold reuses the memory of into, which may be nil.
func fold(text string, into *folded) *folded {
	if into == nil {
		into = &folded{}
	}
	letters, places := into.letters[:0], into.places[:0]
	edge := true
	for i, r := range text {
		if r < utf8.RuneSelf {
			if !isAlphanumeric(byte(r)) {
				edge = true
				continue
			}
			letters, places = append(letters, byte(r)|0x20), append(places, place{int32(i), int32(i + 1), edge})
			edge = false
			continue
		}
		if unicode.In(r, unicode.Mn, unicode.Cf) {
			continue
		}
		if r == utf8.RuneError || unicode.In(r, unicode.Z, unicode.P, unicode.Cc, unicode.Sc, unicode.Sm) {
			edge = true
			continue
		}
		// Scripts that are written without spaces, and symbols, have a word edge at every character.
		alone := unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.So)
		letters = appendPlain(letters, r, norm.NFD.PropertiesString(text[i:]).Decomposition())
		for edge = edge || alone; len(places) < len(letters); edge = false {
			places = append(places, place{int32(i), int32(i + utf8.RuneLen(r)), edge})
		}
		edge = alone
	}
	into.letters, into.places = letters, places
	return into
}

func appendPlain(letters []byte, r rune, decomposed []byte) []byte {
	if len(decomposed) > 0 {
		r, _ = utf8.DecodeRune(decomposed)
	}
	if r = unicode.ToLower(unicode.ToUpper(r)); r == 'ß' {
		return append(letters, "ss"...)
	}
	return utf8.AppendRune(letters, r)
}

// A layer is a text with some rounds of escaping taken off.
type layer struct {
	text string
	// origins maps each offset of text, and its end, to the original. It is nil for the original itself.
	origins []int32
}

const deepestEscaping = 4

func (l layer) origin(i int) int {
	if l.origins == nil {
		return i
	}
	return int(l.origins[i])
}

// unescaped takes off one round of JSON, URL and HTML escapes, and reports whether there were any.
func (l layer) unescaped() (layer, bool) {
	if !strings.ContainsAny(l.text, `\%&`) {
		return l, false
	}
	text, origins := make([]byte, 0, len(l.text)), make([]int32, 0, len(l.text)+1)
	for i := 0; i < len(l.text); {
		plain, size := escapeAt(l.text[i:])
		if size == 0 {
			plain, size = l.text[i:i+1], 1
		}
		for text = append(text, plain...); len(origins) < len(text); {
			origins = append(origins, int32(l.origin(i)))
		}
		i += size
	}
	return layer{string(text), append(origins, int32(l.origin(len(l.text))))}, string(text) != l.text
}

// layers yields text and then each unescaped form of it. All are searched, since what looks like an escape may be none.
func layers(text string, visit func(layer)) {
	l, more := layer{text: text}, true
	for depth := 0; more && depth <= deepestEscaping; depth++ {
		visit(l)
		l, more = l.unescaped()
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

func isDigit(c byte) bool { return c-'0' < 10 }

func isAlphanumeric(c byte) bool { return isDigit(c) || (c|0x20)-'a' < 26 }
