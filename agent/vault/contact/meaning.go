package contact

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// meaning is what a field's name, a label or a heading says about the value under it.
type meaning struct {
	kind  Kind
	owner owner
	// joined is the name's words as one, by which the lists of fields know it.
	joined string
	// namesOnlyOwner is set if the name says nothing but its owner, as "Shipping details" does and "Free shipping" does not.
	namesOnlyOwner bool
	// isUnknown is set if the name says nothing to us and has a word that no list has, as one in another language does.
	isUnknown bool
	// staysReadable is set for an id, a date, a country or a choice of delivery, even where it is a part of an address.
	staysReadable bool
}

const (
	longestLabel = 48
	// A term of this many bytes is also known as part of a compound, such as "Lieferadresse" or "shippingaddress".
	shortestPart = 4
)

func meaningOf(label string) meaning {
	if len(label) > longestLabel {
		return meaning{}
	}
	words := wordsOf(label)
	m := meaning{joined: strings.Join(words, "")}
	m.staysReadable = len(words) > 0 && readableEndings[words[len(words)-1]] || readableEndings[m.joined]
	hasUnknownWord := slices.ContainsFunc(words, func(word string) bool { return !isListed(word) })
	for len(words) > 1 && fillers[words[len(words)-1]] && kindTerms[strings.Join(words[len(words)-2:], "")] == None {
		words = words[:len(words)-1]
	}
	kind, rest := cutKind(words)
	m.kind, m.owner = kind, ownerOf(rest).or(ownerTerms[m.joined])
	if kind == Phone && slices.Equal(rest, []string{"business"}) {
		m.owner = unsaid // In a customer's record, it is their number at work.
	}
	m.isUnknown = hasUnknownWord && kind == None && m.owner == unsaid && !m.staysReadable
	m.namesOnlyOwner = ownerTerms[strings.Join(words, "")] != unsaid
	switch {
	case len(rest) == 0:
	case kind == Name && !m.owner.isPerson() && !nameQualifiers[rest[len(rest)-1]],
		kind.Family() == Address && notPostal[rest[len(rest)-1]]:
		m.kind = None
	case m.owner.isPerson() && kind == Name && ownerOf(rest[len(rest)-1:]) == unsaid && !nameQualifiers[rest[len(rest)-1]]:
		m.kind = None // shipping_method_name
	}
	return m
}

// namesRecipient is true for "Customer" and "Ship to", under which a name may stand, and false for "Shipping".
func (m meaning) namesRecipient() bool {
	return m.owner == person || m.owner == delivery && strings.HasSuffix(m.joined, "to")
}

func isListed(word string) bool {
	return IsOrdinaryWord(word) || IsOrdinaryWord(strings.TrimSuffix(word, "s")) || fillers[word] || goodsFields[word] || messageFields[word] || productFields[word]
}

// cutKind finds the term that names a kind, and gives the words that remain. It stands last in most languages, and
// first in "adresse de livraison".
func cutKind(words []string) (kind Kind, rest []string) {
	for i := range words {
		if kind := kindTerms[strings.Join(words[i:], "")]; kind != None {
			return kind, words[:i]
		}
	}
	if len(words) == 0 {
		return None, nil
	}
	last := words[len(words)-1]
	for i := shortestPart; i <= len(last)-shortestPart; i++ {
		if kind := kindTerms[last[i:]]; kind != None && ownerOf([]string{last[:i]}) != unsaid {
			return kind, append(slices.Clone(words[:len(words)-1]), last[:i])
		}
	}
	if kind := kindTerms[words[0]]; kind != None && (ownerOf([]string{last}) != unsaid || lineQualifiers[last]) {
		return kind, words[1:]
	}
	return None, words
}

// ownerOf gives the owner that the last telling word names: "customer service" is a business, and "hotel guest" is not.
func ownerOf(words []string) owner {
	found := unsaid
	for i, word := range slices.Backward(words) {
		if i > 0 && ownerTerms[words[i-1]+word] != unsaid {
			return ownerTerms[words[i-1]+word]
		}
		named := ownerTerms[word].or(ownerTerms[strings.TrimSuffix(word, "s")]).or(ownerTerms[strings.TrimSuffix(word, "es")])
		// "Delivery location" is the person's, and "pickup order" says more than "order".
		if named != unsaid && named != anyone && !strings.HasPrefix(word, "location") {
			return named
		}
		found = found.or(named)
	}
	return found
}

// wordsOf splits a name at punctuation, at digits and at the humps of camelCase.
func wordsOf(name string) (words []string) {
	start, previous := -1, ' '
	for i, r := range name + " " {
		isLetter := unicode.IsLetter(r) || unicode.IsMark(r)
		if start >= 0 && (!isLetter || unicode.IsLower(previous) && unicode.IsUpper(r)) {
			words, start = append(words, plain(name[start:i])), -1
		}
		if isLetter && start < 0 {
			start = i
		}
		previous = r
	}
	return words
}

// plain gives a word in lower case and without accents.
func plain(word string) string {
	word = strings.ToLower(word)
	if utf8.RuneCountInString(word) == len(word) {
		return word
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(strings.ReplaceAll(word, "ß", "ss")))
}
