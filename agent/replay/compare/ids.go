package compare

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/currency"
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

func (s wordSet) with(more ...string) wordSet {
	all := set(more...)
	maps.Copy(all, s)
	return all
}

// has also finds a word's plural.
func (s wordSet) has(word string) bool { return s[word] || s[strings.TrimSuffix(word, "s")] }

var (
	token    = regexp.MustCompile(`[\pL\pN_-]+`)
	nameWord = regexp.MustCompile(`[A-Z]+s?\b|[A-Z]?[a-z]+|[A-Z]+`)
	digits   = regexp.MustCompile(`\d+`)
	alnum    = regexp.MustCompile(`[\pL\pN]+`)
	// hexRun is a long run of hex digits, with what a site puts before it.
	hexRun = regexp.MustCompile(`^(\pL+[-_])?([[:xdigit:]][[:xdigit:]-]{7,})$`)
	// serialNumber is a number with a site's prefix, such as A-1042, INV20417 or ord_17.
	serialNumber = regexp.MustCompile(`^(?:([A-Z]{1,5})(?:[-_][A-Z\d-]*\d|\d{3})|[a-z]{2,5}_[a-zA-Z\d]*\d)[\w-]*$`)

	// tokenWords end the names of values that are new each time, whatever they belong to.
	tokenWords = set("uuid", "guid", "token", "nonce", "etag", "cursor", "csrf")
	idWords    = set("id", "ref", "reference")
	// numberWords end the name of an id only after a word of madeBySite.
	numberWords = set("number", "no", "nr", "code", "key")
	// records are the things that a site numbers one after another, and madeBySite are all that it makes for a visitor.
	records    = set("order", "booking", "reservation", "confirmation", "invoice", "receipt", "transaction", "return")
	madeBySite = records.with("ticket", "tracking", "quote", "payment", "session", "cart", "basket", "checkout", "line", "request", "trace", "job")
	catalogue  = set("sku", "product", "variant", "category", "brand", "article", "gtin", "ean", "upc", "isbn", "asin", "model",
		"coupon", "promo")
	// creatingVerbs begin the name of a tool that makes the thing which the rest of its name says.
	creatingVerbs = set("create", "add", "new", "post", "submit", "save", "send", "start", "make", "book", "place", "register")
)

// words splits orderId, order_id and order-id alike.
func words(name string) []string {
	parts := nameWord.FindAllString(name, -1)
	for i, part := range parts {
		parts[i] = strings.ToLower(part)
	}
	return parts
}

// idOf reports whether a name is that of an id, and gives the word for the thing that it identifies. That is empty for
// a bare "id".
func idOf(name []string) (thing string, isID bool) {
	if len(name) == 0 {
		return "", false
	}
	if len(name) > 1 {
		thing = name[len(name)-2]
	}
	last := name[len(name)-1]
	return thing, idWords.has(last) || tokenWords.has(last) || numberWords.has(last) && madeBySite.has(thing)
}

func isIDField(field string) bool {
	_, isID := idOf(words(field))
	return isID
}

// namesNewID reports whether a name says that its value is made for each visitor, as orderId and csrf_token do.
// storeId and shippingMethodId do not.
func namesNewID(name []string) bool {
	thing, isID := idOf(name)
	return isID && (madeBySite.has(thing) || tokenWords.has(name[len(name)-1]))
}

// isCatalogue reports whether a field names a thing on sale, whose id is the same for every visitor.
func isCatalogue(field, owner string) bool {
	parts := words(field)
	if len(parts) == 1 && isIDField(field) {
		parts = words(owner)
	}
	return slices.ContainsFunc(parts, catalogue.has) &&
		(isIDField(field) || len(words(field)) == 1 || numberWords.has(parts[len(parts)-1]))
}

// sameScheme reports whether two words could come from one maker of ids: they differ only in their digits, or they
// are codes with the same punctuation and about the same length. "A-1042" and "failed" are neither.
func sameScheme(a, b string) bool {
	switch {
	case strings.ContainsFunc(a+b, unicode.IsSpace), isMissing(a), isMissing(b):
		return false
	case digits.MatchString(a) && digits.ReplaceAllString(a, "0") == digits.ReplaceAllString(b, "0"):
		return true
	}
	punctuation := func(word string) string { return alnum.ReplaceAllString(word, "") }
	return min(len(a), len(b)) >= 5 && lengthGap(a, b) <= 1 && characterSwitches(a)+characterSwitches(b) > 0 && (punctuation(a) == punctuation(b) || len(a) >= 16)
}

// isMissing reports whether a word holds what a script writes where it has no id.
func isMissing(word string) bool {
	return strings.Trim(word, "0-") == "" || slices.ContainsFunc([]string{"undefined", "null", "NaN", "error", "failed", "unknown", "pending"},
		func(missing string) bool { return strings.HasSuffix(word, missing) })
}

// isSerialNumber is false for an amount after its currency's code.
func isSerialNumber(word string) bool {
	match := serialNumber.FindStringSubmatch(word)
	return match != nil && !isCurrency(match[1])
}

func isCurrency(word string) bool {
	_, err := currency.ParseISO(word)
	return err == nil && word == strings.ToUpper(word)
}

// lookRandom reports whether two words are two values of one random id, to judge by their characters alone. They
// must be too long for an article number or a coupon.
func lookRandom(a, b string) bool {
	if min(len(a), len(b)) < longID || lengthGap(a, b) > 2 || token.FindString(a) != a || token.FindString(b) != b {
		return false
	}
	coreA, coreB := withoutSharedEnds(a, b)
	if x, y := hexRun.FindStringSubmatch(a), hexRun.FindStringSubmatch(b); x != nil && y != nil && x[1] == y[1] && len(a) == len(b) {
		// Digits alone may be an amount or a date.
		return len(coreA) >= 6 && (strings.ContainsAny(strings.ToLower(x[2]+y[2]), "abcdef") || x[1] != "" && len(x[2]) >= 10 && !strings.Contains(x[2], "-"))
	}
	length, mixed, unbroken := min(len(coreA), len(coreB)), characterSwitches(coreA)+characterSwitches(coreB) >= 8, !strings.ContainsAny(coreA+coreB, "-_")
	return mixed && (length >= 11 && unbroken || length >= 16) || length >= 20 && unbroken && len(a) == len(b)
}

func lengthGap(a, b string) int { return max(len(a), len(b)) - min(len(a), len(b)) }

func withoutSharedEnds(a, b string) (string, string) {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

// characterSwitches counts the places where a digit meets a letter, or a capital follows a small letter.
func characterSwitches(word string) (n int) {
	var before rune
	for _, r := range word {
		if unicode.IsDigit(before) && unicode.IsLetter(r) || unicode.IsLetter(before) && unicode.IsDigit(r) || unicode.IsLower(before) && unicode.IsUpper(r) {
			n++
		}
		before = r
	}
	return n
}
