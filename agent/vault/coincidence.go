package vault

import (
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
	amountBefore = pattern(`(?:\d[.,]|` + currencyMark + `\s?)$`)
	amountAfter  = pattern(`^(?:[.,]\d|,-|\s?` + currencyMark + `)`)
	// openField matches a text that ends inside the value of a JSON field, as the conversation's texts hold JSON.
	openField = pattern(`"([\w -]+)\\*"\s*:\s*(?:\[(?:\s*"[^"]*",)*\s*)?(?:\\*"((?:[^"\\]|\\.)*))?$`)
	// After these words, a town or a name is meant as one.
	addressed = pattern(`(?i)\b(?:to|in|near|for|dear|hi|hello|welcome|mr|mrs|ms|herr|frau|für|nach|pour)[.,]? $`)
)

// isCoincidence reports whether a common value is something else where it stands, and so must be left alone.
func (v *Vault) isCoincidence(found span, t token) bool {
	s := found.secret
	if !s.isCommon() {
		return false
	}
	match, before, after := t.text[found.start:found.end], t.text[max(0, found.start-lookBack):found.start], t.text[found.end:]
	after = after[:min(len(after), lookBack)]
	near := before[max(0, len(before)-12):]
	isName := s.kind.Family() == contact.Name
	if (isName || s.kind == contact.City) && addressed().MatchString(near) && !joinsWord(before, after) && (!isName || !isLowerCase(match)) {
		return !isName && v.wasSaid(s)
	}
	field, phrase := t.field, t.text
	if m := lastField(before); m != nil {
		rest, _, _ := strings.Cut(after, `"`)
		field, phrase = m[1], m[2]+match+strings.TrimRight(rest, `\`)
	}
	switch {
	case isName && phrase == match && contact.KindOf(field) != contact.None:
		return false
	case isShopField(field):
		s.noteShopPhrase(phrase, match)
		return true
	case allDigits(match):
		return amountBefore().MatchString(near) || amountAfter().MatchString(after[:min(len(after), 8)]) || joinsWord(before, after) || v.wasSaid(s)
	case isName && isLowerCase(match) && strings.HasSuffix(" "+before, " ") && len(match) <= len("brown"):
		return true // "It will arrive" does not name Will.
	}
	return !isName && (joinsWord(before, after) || v.wasSaid(s)) || s.inShopPhrase(before, match, after) || s.kind != contact.Postcode && isPriced(after)
}

func lastField(before string) []string {
	colon := strings.LastIndex(before, `":`)
	if colon < 0 {
		return nil
	}
	return openField().FindStringSubmatch(before[max(0, strings.LastIndexByte(before[:colon], '"')):])
}

func isLowerCase(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLower(first)
}

// joinsWord reports whether a value is part of an id, as "bergen" is of "bergen-jacket".
func joinsWord(before, after string) bool {
	joins := func(mark, beyond byte) bool { return (mark == '-' || mark == '_') && isAlphanumeric(beyond) }
	return len(before) > 1 && joins(before[len(before)-1], before[len(before)-2]) || len(after) > 1 && joins(after[0], after[1])
}

// isPriced reports whether a price follows shortly, as it does a product's name in a text.
func isPriced(after string) bool {
	const reach = 48
	sentence, _, _ := strings.Cut(after[:min(len(after), reach)], `"`)
	sentence, _, _ = strings.Cut(sentence, ". ")
	return priceShape().MatchString(sentence) && !strings.Contains(strings.ToLower(sentence), "total")
}

// wasSaid reports whether the person wrote the value to the model themselves.
func (v *Vault) wasSaid(s *secret) bool {
	words := foldedWords(s.text)
	return slices.ContainsFunc(v.said, func(message string) bool { return strings.Contains(message, words) })
}

func foldedWords(text string) string { return " " + strings.Join(wordsOf(text), " ") + " " }

// noteShopPhrase remembers a product's name, so that it also stays whole where the model or a page repeats it.
func (s *secret) noteShopPhrase(phrase, match string) {
	const mostPhrases = 64
	phrase = strings.ToLower(phrase)
	if (s.kind == contact.None || len(phrase) > len(match)) && len(phrase) <= lookBack && len(s.shopPhrases) < mostPhrases && !slices.Contains(s.shopPhrases, phrase) {
		s.shopPhrases = append(s.shopPhrases, strings.Clone(phrase))
	}
}

func (s *secret) inShopPhrase(before, match, after string) bool {
	return slices.ContainsFunc(s.shopPhrases, func(phrase string) bool {
		reach := max(0, len(phrase)-len(match))
		return strings.Contains(strings.ToLower(before[max(0, len(before)-reach):]+match+after[:min(len(after), reach)]), phrase)
	})
}
