package contact

import (
	"strings"
	"unicode"
)

// A Part is a piece of a private value that identifies the person by itself.
type Part struct {
	Text string
	Kind Kind
}

var titles = set(`mr mrs ms miss dr prof herr frau mme van von der den del jr sr`)

// PartsOf takes a private value apart: a name into its words, an address into its clauses, a street into its name
// without the house, and a text of no known kind into the contact data in it.
func PartsOf(text string, kind Kind) (parts []Part) {
	add := func(part string, kind Kind) {
		if part != text {
			parts = append(append(parts, Part{part, kind}), PartsOf(part, kind)...)
		}
	}
	addAll := func(matches []Match) {
		for _, m := range matches {
			if part := text[m.Start:m.End]; part != text {
				add(part, m.Kind)
			} else if m.Kind != kind && kind != Street {
				parts = append(parts, PartsOf(text, m.Kind)...)
			}
		}
	}
	switch kind {
	case None:
		addAll(Private().InText(text))
	case Name:
		words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' })
		for i, word := range words {
			if titles[plain(strings.TrimSuffix(word, "."))] {
				continue
			}
			if i == len(words)-1 {
				add(word, FamilyName)
			} else {
				add(word, GivenName)
			}
		}
	case Address, City:
		addAll(clausesOf(text, Match{0, len(text), kind}))
	case Street:
		if strings.ContainsAny(text, ",\n") {
			addAll(clausesOf(text, Match{0, len(text), kind}))
		} else if name := strings.Trim(houseAtEitherEnd().ReplaceAllString(text, ""), " ,"); name != text && name != "" {
			parts = append(parts, Part{name, Street})
		}
	}
	return parts
}

var houseAtEitherEnd = pattern(`^` + house + `| ` + house + `$`)
