package guide

import (
	"regexp"

	"github.com/tidwall/gjson"
)

// UnaskedPurchase reports whether a call that spends money is to be held back, because the person spoke only of the
// cart. It is true once in a task, for any model: one that insists may have understood better, and gets the card.
func (g *Guide) UnaskedPurchase() bool {
	hold := g.intent == onlyCart && !g.heldBack
	g.heldBack = g.heldBack || hold
	return hold
}

// Objection says why a small model's call should not run, or gives "". seen reports whether the model was told an id.
func (g *Guide) Objection(t Tool, input string, seen func(id string) bool) string {
	objection := g.repetition(t, input)
	for _, v := range values(gjson.Parse(input), "", "") {
		if idField.MatchString(v.field) && !seen(v.text) {
			// The id is not quoted, or the model would then have been told it.
			objection = "no result has given that " + v.field + ". Search for the product first, and copy it from the result."
		}
	}
	if objection != "" {
		g.Avoid(t.Name)
	}
	return objection
}

// HasWord reports whether text holds word, in any case, and not as a part of a longer word or id.
func HasWord(text, word string) bool {
	pattern, err := regexp.Compile(`(?i)(^|[^\pL\pN_-])` + regexp.QuoteMeta(word) + `($|[^\pL\pN_-])`)
	return word != "" && err == nil && pattern.MatchString(text)
}
