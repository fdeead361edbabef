package guide

import (
	"regexp"
)

// IsUnaskedPurchase reports whether a call that spends money is to be held back, because the person spoke only of the
// cart. It applies to any model.
func (g *Guide) IsUnaskedPurchase() bool { return g.intent == onlyCart && !g.heldBack }

// NotePurchaseHeldBack makes IsUnaskedPurchase false for the rest of the task. A model that tries again may have
// understood the person better than the guide, and its call goes on to the card.
func (g *Guide) NotePurchaseHeldBack() { g.heldBack = true }

// Objection says why a small model's call should not run, or gives "". seen reports whether the model was told an id.
// After an objection, the tool is discouraged for the next step.
func (g *Guide) Objection(t Tool, input string, seen func(id string) bool) string {
	objection := g.repetition(t, input)
	for _, v := range inputValues(input) {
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
