package vault

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"chaperone/agent/vault/contact"
)

// partsOf gives the pieces of a value that would give it away alone: a surname, a street, a line without its label.
func partsOf(s *secret) (parts []*secret) {
	add := func(text, label string, kind contact.Kind) {
		if text != s.text {
			parts = append(parts, &secret{identity: identity{s.origin, quote(text)}, text: text, label: label, kind: kind, whole: s})
		}
	}
	found := map[string]bool{}
	if !isShopField(s.label) || s.kind != contact.None {
		for _, part := range contact.PartsOf(s.text, s.kind) {
			add(part.Text, string(part.Kind), part.Kind)
			found[part.Text] = true
		}
	}
	if s.kind != contact.None {
		return parts
	}
	for _, clause := range strings.FieldsFunc(s.text, func(r rune) bool { return r == '\n' || r == ',' || r == ';' }) {
		label, value, labelled := strings.Cut(strings.TrimSpace(clause), ": ")
		if !labelled {
			value = label
		}
		// A label is kept, and may be stored, only if it is made of ordinary words.
		if !labelled || !isOrdinary(label, "") {
			label = s.label
		}
		if value = strings.TrimSpace(value); !found[value] && (labelled || len(fold(value, nil).letters) >= looseMixed) {
			add(value, label, contact.None)
		}
	}
	return parts
}

// isOrdinary reports whether a value is not worth finding anywhere else. A past order's prices are not.
func (s *secret) isOrdinary() bool {
	return isOrdinary(s.text, s.label) && (s.kind != contact.Postcode || len(s.text) < 4) ||
		s.kind == contact.None && (isPriceField(s.label) || priceShape().FindString(s.text) == s.text)
}

// mayBeCoincidence reports whether a shop may well use the same text for something else: a town in a product's name, a
// postcode as a price, a product that was ordered before. isCoincidence tells those places from the rest.
func (s *secret) mayBeCoincidence() bool {
	oneWord := !strings.ContainsFunc(s.text, func(r rune) bool { return !unicode.IsLetter(r) })
	switch {
	case namesCredential(s.label), s.label == cardLabel:
		return false
	case s.kind == contact.Street:
		return !strings.ContainsAny(s.text, "0123456789") || len(s.text) < looseMixed
	case s.kind == contact.Name:
		return oneWord && len(s.text) < looseLetters && s.text[0] < utf8.RuneSelf
	case s.kind != contact.None:
		return slices.Contains([]contact.Kind{contact.GivenName, contact.FamilyName, contact.City, contact.Postcode, contact.AddressPart}, s.kind)
	}
	return s.whole != nil || isShopField(s.label) || oneWord && len(s.text) < looseLetters || allDigits(s.text) && len(s.text) < regroupedDigits
}
