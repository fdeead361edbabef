package storage

import (
	"regexp"
	"strings"
	"unicode"
)

// unspacedScripts are written without spaces between words, so the index holds a whole sentence as one word.
var unspacedScripts = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar}

func isUnspaced(r rune) bool { return r > unicode.MaxLatin1 && unicode.In(r, unspacedScripts...) }

func isLetterOrDigit(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number) }

// searchText adds the words that stand between letters of an unspaced script, such as a product's Latin name in a
// Japanese sentence, so that the index has them on their own too.
func searchText(text string) string {
	if !strings.ContainsFunc(text, isUnspaced) {
		return text
	}
	words := []string{text}
	for word := range strings.FieldsSeq(text) {
		if strings.ContainsFunc(word, isUnspaced) {
			words = append(words, strings.FieldsFunc(word, isUnspaced)...)
		}
	}
	return strings.Join(words, " ")
}

// searchCondition gives the SQL that keeps the sessions which hold every word, with its arguments. A word in an
// unspaced script is looked for anywhere in the text, and any other in the index.
func searchCondition(search string) (condition string, args []any) {
	var tests, indexed []string
	for word := range strings.FieldsSeq(strings.ReplaceAll(search, "\x00", " ")) {
		if strings.ContainsFunc(word, isUnspaced) {
			tests, args = append(tests, `instr(lower(name || ' ' || text), lower(?))`), append(args, word)
		} else if strings.ContainsFunc(word, isLetterOrDigit) {
			indexed = append(indexed, matchWord(word))
		}
	}
	if len(indexed) > 0 {
		tests, args = append(tests, `search MATCH ?`), append(args, strings.Join(indexed, " AND "))
	}
	if strings.TrimSpace(search) == "" {
		return "", nil
	}
	if len(tests) == 0 {
		tests, args = []string{`instr(text, ?)`}, []any{strings.TrimSpace(search)} // It is all signs or emoji.
	}
	return ` AND key IN (SELECT rowid FROM search WHERE ` + strings.Join(tests, " AND ") + `)`, args
}

var thousandsMark = regexp.MustCompile(`[,.'’](\d{3})\b`)

// matchWord quotes a word, so that nothing typed is read as FTS5's own syntax. A single letter is a whole word, as in
// "size M": as the start of one it would find everything, slowly. "1,299.00" also finds a total of 1299.00.
func matchWord(word string) string {
	quoted := `"` + strings.ReplaceAll(word, `"`, `""`) + `"`
	if len(word) > 1 {
		quoted += "*"
	}
	if ungrouped := thousandsMark.ReplaceAllString(quoted, "$1"); ungrouped != quoted {
		return "(" + quoted + " OR " + ungrouped + ")"
	}
	return quoted
}
