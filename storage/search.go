package storage

import (
	"database/sql/driver"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"modernc.org/sqlite"
)

// A session is found by its terms. A term is what stands between spaces or quotation marks, spelled as its words in
// lower case, each after a space: "Two-person" is " two person". A search looks for its own terms in one row a session.
// There is no full-text index, because FTS5 is slow to delete from and can keep words of a deleted row.

func init() {
	// The migration that made the table of terms calls this.
	sqlite.MustRegisterDeterministicScalarFunction("search_terms", 1, func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
		text, _ := args[0].(string)
		return searchTerms(text), nil
	})
	// This is instr, which takes several times as long.
	sqlite.MustRegisterFunction("contains", &sqlite.FunctionImpl{NArgs: 2, Deterministic: true, VolatileArgs: true,
		Scalar: func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
			text, _ := args[0].(string)
			part, _ := args[1].(string)
			return strings.Contains(text, part), nil
		}})
}

// searchTerms gives each term of a text once, and then each of its signs, all followed by a space.
func searchTerms(text string) string {
	var stored strings.Builder
	terms, signs := splitTerms(text)
	for _, term := range slices.Concat(terms, signs) {
		stored.WriteString(term + " ")
	}
	return stored.String()
}

// splitTerms gives the different terms of a text, and the different signs and emoji that it left out of them.
func splitTerms(text string) (terms, signs []string) {
	seen := map[string]bool{"": true}
	add := func(list *[]string, item string) {
		if !seen[item] {
			seen[item], *list = true, append(*list, item)
		}
	}
	for field := range strings.FieldsFuncSeq(foldLetters(text), func(r rune) bool { return r <= ' ' || r == '"' || unicode.IsSpace(r) }) {
		var term strings.Builder
		inWord := false
		for _, r := range field {
			if !isWordPart(r) {
				add(&signs, string(r))
				inWord = false
				continue
			}
			if !inWord || isUnspaced(r) {
				term.WriteByte(' ')
			}
			term.WriteRune(r)
			inWord = !isUnspaced(r)
		}
		add(&terms, term.String())
	}
	return terms, signs
}

// foldLetters puts a text in lower case, and takes the accents off its letters.
func foldLetters(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if isAccent := r >= 0x300 && r <= 0x36f; isAccent || unicode.Is(unicode.Variation_Selector, r) {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r)) // By way of upper case, the two Greek sigmas become one.
	}, norm.NFD.String(text)))
}

func isWordPart(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) }

// unspacedScripts are written without spaces between words. Each of their letters counts as a word, so that a search
// finds them anywhere in a sentence.
var unspacedScripts = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar}

func isUnspaced(r rune) bool { return r > unicode.MaxLatin1 && unicode.In(r, unspacedScripts...) }

var thousandsMark = regexp.MustCompile(`(\d) (\d{3})\b`)

// searchCondition gives the SQL that keeps the sessions which hold every term of a search, with its arguments. The last
// word of a term may go on in the session, unless the term is a single letter, as in "size M". "1,299.00" also finds a
// total of 1299.00. Signs and emoji count only in a search that has nothing else.
func searchCondition(search string) (condition string, args []any) {
	terms, signs := splitTerms(search)
	if len(terms) == 0 {
		terms = signs
	}
	if len(terms) == 0 {
		return "", nil
	}
	for _, term := range terms {
		if len(term) == len(" m") && term[0] == ' ' {
			term += " "
		}
		var tests []string
		for _, spelling := range slices.Compact([]string{term, ungrouped(term)}) {
			tests, args = append(tests, `instr(terms.name, ?) OR contains(text, ?)`), append(args, spelling, spelling)
		}
		condition += ` AND (` + strings.Join(tests, " OR ") + `)`
	}
	return ` AND EXISTS (SELECT 1 FROM terms WHERE session = key` + condition + `)`, args
}

// ungrouped joins the groups of digits in a term: " 1 299 000" becomes " 1299000".
func ungrouped(term string) string {
	for thousandsMark.MatchString(term) {
		term = thousandsMark.ReplaceAllString(term, "$1$2")
	}
	return term
}
