package contact

import (
	"slices"
	"strings"
)

var (
	exampleBefore = pattern(`(?i)(?:\be\.? ?g\b|\bexample|\bsuch as|\blike\b|\bformat\b|\bz\. ?B\.|\bpar ex|\bp\. ?ej|\bex[.:])[^\n]*$`)
	// A choice may open with the person's own word for it, as in "Home: 4 Quay Lane". The model needs that to choose.
	choiceLabel = pattern(`^(?:[^\d,]{1,24}?(?:: | [-–—] | \())?(.+?)\)?$`)
)

// InChoice finds the person's data in a value that a tool offers for a field: a saved address, e-mail address, phone
// number or recipient. The place is that of the field.
func (p Place) InChoice(text string) []Match {
	if p.owner.isOther() || len(text) > longestAddress {
		return nil
	}
	kind := p.field.kind
	isNameField := kind == GivenName || kind == FamilyName || p.field.owner == person && (kind == Name || kind == None) && looksLikeName(text, 2) && !isOrdinaryPhrase(text)
	switch {
	case isNameField && canBe(Name, text):
		return []Match{{0, len(text), Name}}
	case !strings.ContainsAny(text, digits+"@,"):
		return nil
	case kind == Phone:
		return phonesIn(text, true)
	}
	if m := choiceLabel().FindStringSubmatchIndex(text); m != nil && !p.meaningOf(text[:m[2]]).owner.isOther() {
		announced := kind == Address || kind == Street || strings.Contains(p.field.joined, "addr") || p.field.owner == person
		if address := text[m[2]:m[3]]; isAddress(clausesIn(address), announced) || kind == Street && isStreet(address) {
			return []Match{{m[2], m[3], Address}}
		}
	}
	if !strings.Contains(text, "@") && !mentionsDelivery(text) {
		return nil // "Ridge 2, Green, 2024" would pass for an address in a sentence.
	}
	return p.InDescription(text)
}

func isOrdinaryPhrase(text string) bool {
	return !slices.ContainsFunc(wordsOf(text), func(word string) bool { return !isListed(word) })
}

// InDescription finds the person's data in the words that describe a tool or a field. An example is nobody's.
func (p Place) InDescription(text string) []Match {
	if !MayDescribePerson(text) {
		return nil
	}
	return slices.DeleteFunc(p.InText(text), func(m Match) bool {
		return exampleBefore().MatchString(text[:m.Start]) || strings.Contains(text[m.Start:m.End], "@example.")
	})
}

// MayDescribePerson is a quick test for the many descriptions in which InDescription would find nothing.
func MayDescribePerson(text string) bool {
	return strings.Contains(text, "@") ||
		strings.ContainsAny(text, digits) && (strings.Contains(text, ", ") || strings.Contains(text, " +") || strings.Contains(text, "ddress") || mentionsDelivery(text))
}
