package compare

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// An id of this length is taken to mean the same thing wherever it stands.
const longID = 6

type wordSet map[string]bool

func set(list ...string) wordSet {
	s := wordSet{}
	for _, word := range list {
		s[word] = true
	}
	return s
}

// has takes a plural for its singular.
func (s wordSet) has(word string) bool { return s[word] || s[strings.TrimSuffix(word, "s")] }

var (
	token    = regexp.MustCompile(`[\pL\pN_-]+`)
	nameWord = regexp.MustCompile(`[A-Z]+s?\b|[A-Z]?[a-z]+|[A-Z]+`)
	digits   = regexp.MustCompile(`\d+`)
	// hexRun is a long run of hex digits, with what a site puts before it.
	hexRun = regexp.MustCompile(`^(\pL+[-_])?([[:xdigit:]][[:xdigit:]-]{7,})$`)

	idWords    = set("id", "uuid", "guid", "token", "nonce", "etag", "cursor", "ref", "reference", "csrf")
	madeBySite = set("order", "booking", "reservation", "confirmation", "ticket", "invoice", "receipt", "tracking", "quote",
		"transaction", "payment", "session", "cart", "basket", "checkout", "line", "return", "request", "trace", "job")
	catalogue = set("sku", "product", "variant", "category", "brand", "article", "gtin", "ean", "upc", "isbn", "asin", "model")
)

// words splits orderId, order_id and order-id alike.
func words(name string) []string {
	parts := nameWord.FindAllString(name, -1)
	for i, part := range parts {
		parts[i] = strings.ToLower(part)
	}
	return parts
}

func isIDField(field string) bool {
	parts := words(field)
	if len(parts) == 0 {
		return false
	}
	last := parts[len(parts)-1]
	return idWords.has(last) || len(parts) > 1 && madeBySite.has(parts[len(parts)-2]) && slices.Contains([]string{"number", "no", "code", "key"}, last)
}

// isCatalogue reports whether a field names a thing on sale, whose id is the same for every visitor.
func isCatalogue(field, owner string) bool {
	parts := words(field)
	if len(parts) == 1 && idWords.has(parts[0]) {
		parts = words(owner)
	}
	return slices.ContainsFunc(parts, catalogue.has) && (isIDField(field) || len(words(field)) == 1)
}

// generated reports whether two words look like two draws of one random id.
func generated(a, b string) bool {
	if min(len(a), len(b)) < longID || max(len(a), len(b))-min(len(a), len(b)) > 2 || token.FindString(a) != a || token.FindString(b) != b {
		return false
	}
	coreA, coreB := cores(a, b)
	if x, y := hexRun.FindStringSubmatch(a), hexRun.FindStringSubmatch(b); x != nil && y != nil && x[1] == y[1] && len(a) == len(b) {
		// Digits alone may be an amount or a date.
		return len(coreA) >= 4 && (x[1] != "" || strings.ContainsAny(strings.ToLower(a+b), "abcdef"))
	}
	length, mixed, unbroken := min(len(coreA), len(coreB)), turns(coreA)+turns(coreB) >= 4, !strings.ContainsAny(coreA+coreB, "-_")
	return mixed && (length >= 5 && unbroken || length >= 12) || length >= 20 && unbroken && len(a) == len(b)
}

// cores gives two words without the start and the end that they share.
func cores(a, b string) (string, string) {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

// turns counts the places where a digit meets a letter, or a capital follows a small letter.
func turns(word string) (n int) {
	var before rune
	for _, r := range word {
		if unicode.IsDigit(before) && unicode.IsLetter(r) || unicode.IsLetter(before) && unicode.IsDigit(r) || unicode.IsLower(before) && unicode.IsUpper(r) {
			n++
		}
		before = r
	}
	return n
}

// numbered reports whether two words are counts of what the word before them names, as in "order A-1042".
func numbered(before, a, b string) bool {
	named := isIDField(before)
	before = strings.ToLower(before)
	named = named || before == "number" || madeBySite.has(before) && !slices.Contains([]string{"cart", "basket", "payment", "quote"}, before)
	return named && digits.MatchString(a) && digits.ReplaceAllString(a, "0") == digits.ReplaceAllString(b, "0")
}
