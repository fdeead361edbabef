package money

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chaperone/agent/core"
)

// A Mention is an amount that has a currency's code, sign or name beside it, and its place in a text.
type Mention struct {
	core.Money
	From, To int
}

var numberInText = regexp.MustCompile(`(?:` + numberPattern + `)` + noCents)

// Find returns the amounts in a text that Tidy has prepared.
func Find(text string) []Mention {
	var found []Mention
	taken := 0
	for _, at := range numberInText.FindAllStringIndex(text, -1) {
		from, to := at[0], at[1]
		if from < taken {
			continue
		}
		from -= markBefore(text[taken:from])
		after := markAfter(text[to:])
		// In "size 42 €300" the sign belongs to the next number.
		if rest := text[to+after:]; rest == "" || rest[0] < '0' || rest[0] > '9' {
			to += after
		}
		if next, _ := utf8.DecodeRuneInString(text[to:]); next == '%' || unicode.Is(unicode.Latin, next) {
			continue
		}
		m, marks, ok := parse(text[from:to], "")
		if !ok && from < at[0] { // In "€5 USD" or "10 EUR 20 USD", the mark after the number is not its own.
			to = at[1]
			m, marks, ok = parse(text[from:to], "")
		}
		if ok && len(marks) > 0 {
			found, taken = append(found, Mention{m, from, to}), to
		}
	}
	return found
}

// longestMark is the length in bytes of the longest name of a currency, with a space beside it.
const longestMark = 12

// markBefore returns the length of the currency mark that ends a text, or 0.
func markBefore(text string) int {
	for from := max(0, len(text)-longestMark); from < len(text); from++ {
		if text[from] != ' ' && isWordBoundary(text, from) && isMark(text[from:]) {
			return len(text) - from
		}
	}
	return 0
}

// markAfter returns the length of the currency mark that begins a text, or 0.
func markAfter(text string) int {
	for to := min(len(text), longestMark); to > 0; to-- {
		if text[to-1] != ' ' && text[to-1] != '.' && isWordBoundary(text, to) && isMark(text[:to]) {
			return to
		}
	}
	return 0
}

// isWordBoundary is false inside a word of a script that puts spaces between its words.
func isWordBoundary(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return !unicode.In(before, unicode.Latin, unicode.Cyrillic) || !unicode.In(after, unicode.Latin, unicode.Cyrillic)
}

var everydayWords = strings.Fields(`all top try cup pen mad gel bob sos mop bam cop rub ron tnd ern ft r tl rm lei`)

// isMark leaves out the codes and signs that are everyday words, as in "try 2" and "top 10", unless a code is in
// capitals or a sign is written as its country writes it.
func isMark(word string) bool {
	word = strings.TrimSuffix(strings.TrimSpace(word), ".")
	if _, known := CurrencyOf(word); !known {
		return false
	}
	return !slices.Contains(everydayWords, strings.ToLower(word)) || len(word) > 1 && word == strings.ToUpper(word) || word == "Ft" || word == "lei"
}
