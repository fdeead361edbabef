package vault

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// folded is a text cut down to its letters and digits, in lower case and without accents. Values are compared in this
// form, so spacing, punctuation and case do not hide one.
type folded struct {
	text    string
	letters []byte
	// places has, for each byte of letters, the offset in text of the character that it came from, shifted left by one.
	// The lowest bit is set if it opens a word.
	places []int32
}

// start and end give the offsets in the text of the character that letters[i] came from.
func (f *folded) start(i int) int { return int(f.places[i] >> 1) }

func (f *folded) end(i int) int {
	_, size := utf8.DecodeRuneInString(f.text[f.start(i):])
	return f.start(i) + size
}

func (f *folded) wordEdge(i int) bool { return i == len(f.places) || f.places[i]&1 == 1 }

// breaks counts the word edges inside letters[start:end].
func (f *folded) breaks(start, end int) (n int) {
	for _, place := range f.places[start+1 : end] {
		n += int(place & 1)
	}
	return n
}

// fold reuses the memory of into, which may be nil.
func fold(text string, into *folded) *folded {
	if into == nil {
		into = &folded{}
	}
	f := into
	f.text, f.letters, f.places = text, f.letters[:0], f.places[:0]
	for i, edge := 0, int32(1); i < len(text); {
		if text[i] < utf8.RuneSelf {
			i, edge = f.addASCII(i, edge)
		} else {
			i, edge = f.addRune(i, edge)
		}
	}
	return f
}

// isKept is 1 for the ASCII letters and digits.
var isKept = func() (table [256]uint8) {
	for c := range table {
		if isAlphanumeric(byte(c)) {
			table[c] = 1
		}
	}
	return table
}()

// addASCII folds the text from i up to the next other character. Every result passes through this loop, so it writes
// each byte and keeps it by counting it, which needs no branch.
func (f *folded) addASCII(i int, edge int32) (next int, edgeAfter int32) {
	text, n := f.text, len(f.letters)
	room := n + len(text) - i
	letters, places := slices.Grow(f.letters, room-n)[:room], slices.Grow(f.places, room-n)[:room]
	for ; i < len(text) && text[i] < utf8.RuneSelf; i++ {
		kept := isKept[text[i]]
		letters[n], places[n] = text[i]|0x20, int32(i)<<1|edge
		n, edge = n+int(kept), int32(kept^1)
	}
	f.letters, f.places = letters[:n], places[:n]
	return i, edge
}

func (f *folded) addRune(i int, edge int32) (next int, edgeAfter int32) {
	r, size := utf8.DecodeRuneInString(f.text[i:])
	switch {
	case unicode.In(r, unicode.Mn, unicode.Cf):
		return i + size, edge
	case r == utf8.RuneError || unicode.In(r, unicode.Z, unicode.P, unicode.Cc, unicode.Sc, unicode.Sm):
		return i + size, 1
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.So):
		// Scripts that are written without spaces, and symbols, have a word edge at every character.
		edge, edgeAfter = 1, 1
	}
	f.letters = appendPlain(f.letters, r, norm.NFD.PropertiesString(f.text[i:]).Decomposition())
	for ; len(f.places) < len(f.letters); edge = 0 {
		f.places = append(f.places, int32(i)<<1|edge)
	}
	return i + size, edgeAfter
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

func isDigit(c byte) bool { return c-'0' < 10 }

func isAlphanumeric(c byte) bool { return isDigit(c) || (c|0x20)-'a' < 26 }
