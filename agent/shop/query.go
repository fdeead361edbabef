package shop

import (
	"slices"
	"strings"
	"unicode"
)

const maxSearchWords = 5

// SearchWords gives the words that are worth a search of their own, in lower case.
func SearchWords(query string) []string {
	words := strings.FieldsFunc(strings.ToLower(query), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,;:!?"()`, r) })
	words = slices.DeleteFunc(words, func(word string) bool {
		return len(word) < 3 || slices.Contains([]string{"the", "and", "with", "for"}, word)
	})
	return words[:min(len(words), maxSearchWords)]
}

// WordForms gives a word without its plural s, and then without a longer ending, which covers the plurals of most
// European languages: "batteries" is searched as "batterie" and then as "batter".
func WordForms(term string) []string {
	letters := []rune(term)
	if len(letters) < 4 || strings.Contains(term, " ") {
		return []string{term}
	}
	stem := string(letters[:max(len(letters)-2, 3)])
	if shorter, ok := strings.CutSuffix(term, "ies"); ok && len(shorter) >= 3 {
		stem = shorter
	}
	return slices.Compact([]string{strings.TrimSuffix(term, "s"), stem})
}
