// Package words matches a shop's keys, labels and sentences against lists of phrases, whatever their case, accents and
// punctuation. It knows no phrases of its own.
package words

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Text is a text as words in lower case and without accents, with one space before and after each word.
type Text string

// Split makes " total price " of "totalPrice", "total_price" and "Total price:".
func Split(text string) Text {
	out := append(make([]rune, 0, len(text)+2), ' ')
	previous := ' '
	for _, r := range norm.NFD.String(text) {
		if r > unicode.MaxASCII && unicode.Is(unicode.Mn, r) {
			continue
		}
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r)
		startsWord := unicode.IsUpper(r) && unicode.IsLower(previous)
		if (!inWord || startsWord) && out[len(out)-1] != ' ' {
			out = append(out, ' ')
		}
		if inWord {
			out = append(out, unicode.ToLower(r))
		}
		previous = r
	}
	return Text(norm.NFC.String(strings.TrimSuffix(string(out), " ")) + " ")
}

// Words returns the text's words.
func (t Text) Words() []string { return strings.Fields(string(t)) }

// Last returns the text's last n words.
func (t Text) Last(n int) Text {
	all := t.Words()
	return Text(" " + strings.Join(all[max(0, len(all)-n):], " ") + " ")
}

// List is a set of phrases.
type List []string

// NewList takes phrases that are separated by commas. A phrase matches whole words, except on a side that has a star
// ("gesamt*") and in scripts that do not put spaces between words.
func NewList(phrases string) List {
	var list List
	for phrase := range strings.SplitSeq(phrases, ",") {
		phrase = strings.TrimSpace(phrase)
		needle := string(Split(phrase))
		unspaced := strings.ContainsFunc(phrase, func(r rune) bool {
			return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
		})
		if unspaced || strings.HasPrefix(phrase, "*") {
			needle = strings.TrimPrefix(needle, " ")
		}
		if unspaced || strings.HasSuffix(phrase, "*") {
			needle = strings.TrimSuffix(needle, " ")
		}
		list = append(list, needle)
	}
	return list
}

// In reports whether a text holds one of the phrases.
func (l List) In(t Text) bool {
	return slices.ContainsFunc(l, func(phrase string) bool { return strings.Contains(string(t), phrase) })
}

// Is reports whether a text is one of the phrases and no more.
func (l List) Is(t Text) bool {
	whole := strings.TrimSpace(string(t))
	return slices.ContainsFunc(l, func(phrase string) bool { return strings.TrimSpace(phrase) == whole })
}

// Ends reports whether a text ends in one of the phrases, or its last word holds one.
func (l List) Ends(t Text) bool {
	return l.In(t.Last(1)) || slices.ContainsFunc(l, func(phrase string) bool { return strings.HasSuffix(string(t), phrase) })
}

// Before returns the part of a text before the first of the phrases, and whether there is one.
func (l List) Before(t Text) (before Text, found bool) {
	end := len(t)
	for _, phrase := range l {
		if at := strings.Index(string(t), phrase); at >= 0 {
			end = min(end, at)
		}
	}
	return Text(strings.TrimSuffix(string(t[:end]), " ") + " "), end < len(t)
}

// Remove returns a text without the phrases.
func (l List) Remove(t Text) Text {
	for _, phrase := range l {
		for strings.Contains(string(t), phrase) {
			t = Text(strings.Replace(string(t), phrase, " ", 1))
		}
	}
	return t
}
