package vault

import (
	_ "embed" // the names that are words
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"chaperone/agent/vault/contact"
)

// lookBack is how much of the text before a value is read to tell what it is.
const lookBack = 240

const currencyMark = `(?:\p{Sc}|\b(?:EUR|USD|GBP|CHF|SEK|NOK|DKK|PLN|CZK|JPY|CAD|AUD|kr|euros?)\b|zł|円)`

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	priceShape = pattern(currencyMark + ` ?\d[\d.,]*|\d[\d.,]* ?` + currencyMark)
	// A number is part of an amount if one of these stands before or after it.
	amountBefore = pattern(`(?:\d[.,]|` + currencyMark + `[ \x{a0}]?)$`)
	amountAfter  = pattern(`^(?:[.,]\d|,-|[ \x{a0}]?` + currencyMark + `)`)
	// openField matches a text that ends inside the value of a JSON field, as the conversation's texts hold JSON.
	openField = pattern(`"([\w -]+)\\*"\s*:\s*(?:\[(?:\s*"[^"]*",)*\s*)?(?:\\*"((?:[^"\\]|\\.)*))?$`)
	// After these words, a town or a name is meant as one.
	addressed = pattern(`(?i)\b(?:to|in|near|for|dear|hi|hello|welcome|back|thanks|you|mr|mrs|ms|herr|frau|hallo|für|nach|pour)[.,]? $`)
)

//go:embed wordnames.txt
var wordNamesText string

// wordNames are the first and last names that are also everyday words, such as "rose" and "baker".
var wordNames = sync.OnceValue(func() map[string]bool { return setOf(wordNamesText) })

// An occurrence is a known value where a text has it.
type occurrence struct {
	*secret
	before, match, after string
	// field is the name of the JSON field that it stands in, and phrase is that field's whole text.
	field, phrase string
}

func occurrenceOf(found span, t token) occurrence {
	o := occurrence{
		secret: found.secret, field: t.field, phrase: t.text,
		before: t.text[max(0, found.start-lookBack):found.start],
		match:  t.text[found.start:found.end],
		after:  t.text[found.end:min(len(t.text), found.end+lookBack)],
	}
	if colon := strings.LastIndex(o.before, `":`); colon >= 0 {
		key := max(0, strings.LastIndexByte(o.before[:colon], '"'))
		if m := openField().FindStringSubmatch(o.before[key:]); m != nil {
			rest, _, _ := strings.Cut(o.after, `"`)
			o.field, o.phrase = m[1], m[2]+o.match+strings.TrimRight(rest, `\`)
		}
	}
	return o
}

// isCoincidence reports whether a known value is something else where it stands, and so must be left alone: the town
// in a product's name, the postcode as a price, or the first name as a word.
func (v *Vault) isCoincidence(found span, t token) bool {
	if !found.secret.mayBeCoincidence() {
		return false
	}
	o := occurrenceOf(found, t)
	isName := o.kind.Family() == contact.Name
	switch {
	case isName && (o.isAddressed() && !startsLowerCase(o.match) || o.phrase == o.match && contact.KindOf(o.field) != contact.None):
		return false
	case o.kind == contact.City && o.isAddressed():
		return v.wasSaid(o.secret)
	case isShopField(o.field):
		o.noteShopPhrase()
		return true
	case allDigits(o.match):
		return o.isInAmount() || o.isInID() || v.wasSaid(o.secret)
	case o.inShopPhrase():
		return true
	case o.kind != contact.None && o.isBesideHandle():
		return false // It is the next part of a name or an address.
	case isName:
		return o.isNameAsWord() || o.isPriced()
	}
	return o.isInID() || v.wasSaid(o.secret) || o.kind != contact.Postcode && o.isPriced()
}

// closeBefore is the end of the text before the value, which keeps the patterns that read it quick.
func (o occurrence) closeBefore() string { return o.before[max(0, len(o.before)-12):] }

func (o occurrence) isAddressed() bool {
	return addressed().MatchString(o.closeBefore()) && !o.isInID()
}

func (o occurrence) isInAmount() bool {
	return amountBefore().MatchString(o.closeBefore()) || amountAfter().MatchString(o.after[:min(len(o.after), 8)])
}

// isInID reports whether the value is part of an id, as "bergen" is of "bergen-jacket".
func (o occurrence) isInID() bool {
	joins := func(mark, beyond byte) bool { return (mark == '-' || mark == '_') && isAlphanumeric(beyond) }
	n := len(o.before)
	return n > 1 && joins(o.before[n-1], o.before[n-2]) || len(o.after) > 1 && joins(o.after[0], o.after[1])
}

func (o occurrence) isBesideHandle() bool {
	const gap = " ,\n"
	return strings.HasSuffix(strings.TrimRight(o.before, gap), "}}") || strings.HasPrefix(strings.TrimLeft(o.after, gap), "{{"+handleWord)
}

// isNameAsWord is true in "Wild Rose", "Mark as read" and "it will arrive", and for a first name that opens another
// proper name, as in "Sample Shop". A name that stands by itself is one.
func (o occurrence) isNameAsWord() bool {
	before, spaceBefore := strings.CutSuffix(o.before, " ")
	after, spaceAfter := strings.CutPrefix(o.after, " ")
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	if wordNames()[strings.ToLower(o.match)] {
		return spaceBefore && unicode.IsLetter(previous) || spaceAfter && unicode.IsLetter(next) || o.isInID()
	}
	const longestShortWord = 5
	isShortWord := startsLowerCase(o.match) && len(o.match) <= longestShortWord && (spaceBefore || o.before == "")
	return isShortWord || o.kind == contact.GivenName && spaceAfter && unicode.IsUpper(next)
}

func startsLowerCase(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLower(first)
}

// isPriced reports whether a price follows shortly, as it does a product's name in a text.
func (o occurrence) isPriced() bool {
	const reach = 48
	sentence, _, _ := strings.Cut(o.after[:min(len(o.after), reach)], `"`)
	sentence, _, _ = strings.Cut(sentence, ". ")
	return priceShape().MatchString(sentence) && !strings.Contains(strings.ToLower(sentence), "total")
}

// wasSaid reports whether the person wrote the value to the model themselves.
func (v *Vault) wasSaid(s *secret) bool {
	words := foldedWords(s.text)
	return slices.ContainsFunc(v.messages, func(message string) bool { return strings.Contains(message, words) })
}

func foldedWords(text string) string { return " " + strings.Join(wordsOf(text), " ") + " " }

// noteShopPhrase remembers a product's name, so that it also stays whole where the model or a page repeats it.
func (o occurrence) noteShopPhrase() {
	const mostPhrases = 64
	phrase := strings.ToLower(o.phrase)
	saysMore := o.kind == contact.None || len(phrase) > len(o.match)
	if saysMore && len(phrase) <= lookBack && len(o.shopPhrases) < mostPhrases && !slices.Contains(o.shopPhrases, phrase) {
		o.shopPhrases = append(o.shopPhrases, strings.Clone(phrase))
	}
}

func (o occurrence) inShopPhrase() bool {
	return slices.ContainsFunc(o.shopPhrases, func(phrase string) bool {
		reach := max(0, len(phrase)-len(o.match))
		around := o.before[max(0, len(o.before)-reach):] + o.match + o.after[:min(len(o.after), reach)]
		return strings.Contains(strings.ToLower(around), phrase)
	})
}
