package contact

import (
	"slices"
	"strings"
)

var phoneWord = pattern(`(?i)\b(?:phone|my number|tel|mobile?|cell|call|text|sms|whatsapp|telefon\w*|téléphone|teléfono|handy)\b\D{0,16}$`)

// InMessage finds the private values in the person's own words: every e-mail address and phone number, and a street
// address that they give as theirs or as where something should go.
func InMessage(text string) []Match {
	found := emailsIn(text)
	for _, m := range phonesIn(text, true) {
		if len(phonesIn(text[m.Start:m.End], false)) > 0 || phoneWord().MatchString(text[max(0, m.Start-longestLabel):m.Start]) {
			found = append(found, m)
		}
	}
	// People type addresses without capitals too, so what follows "to" is also read with them.
	recased := typedAddress().ReplaceAllStringFunc(text, withCapitals)
	for _, m := range newPlace("", anyone).InText(recased) {
		// Each clause gets a handle of its own, so that it can go into its own field of a form.
		if m.Kind == Address {
			found = append(found, clausesOf(recased, m)...)
		} else {
			found = append(found, m)
		}
	}
	if !slices.ContainsFunc(found, func(m Match) bool { return m.Kind != Name }) {
		return nil
	}
	return withoutOverlaps(found)
}

var typedAddress = pattern(`\bto \d+[a-z]? [a-z ]{4,40}(?:,[a-z\d ]{3,30})?`)

// withCapitals capitalises the words after the first, and those with a digit wholly. It keeps the text's length.
func withCapitals(text string) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		if countDigits(word) > 0 {
			words[i] = strings.ToUpper(word)
		} else if i > 0 && word != "" {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, " ")
}

// HasAddress reports whether a text holds a street address, an e-mail address or a phone number, whoever's it is.
func HasAddress(text string) bool {
	return len(InMessage(text)) > 0 || hasStreet(text)
}

// clausesOf takes an address apart into its name, street, postcode and town.
func clausesOf(text string, address Match) (parts []Match) {
	start, afterStreet := address.Start, false
	for _, clause := range strings.FieldsFunc(text[address.Start:address.End], func(r rune) bool { return r == ',' || r == '\n' || r == ';' }) {
		clause = strings.TrimSpace(clause)
		start += strings.Index(text[start:], clause)
		add := func(from, to int, kind Kind) {
			if part := strings.TrimSpace(clause[from:to]); part != "" {
				at := start + from + strings.Index(clause[from:], part)
				parts = append(parts, Match{at, at + len(part), kind})
			}
		}
		postcode := postcodeShape().FindStringIndex(clause)
		switch {
		case hasStreet(clause) || !afterStreet && anyStreet().MatchString(clause):
			add(0, len(clause), Street)
			afterStreet = true
		case len(parts) == 0 && looksLikeName(clause, 2):
			add(0, len(clause), Name)
		case postcode != nil:
			add(0, postcode[0], City)
			add(postcode[0], postcode[1], Postcode)
			add(postcode[1], len(clause), City)
		default:
			add(0, len(clause), City)
		}
		start += len(clause)
	}
	return parts
}
