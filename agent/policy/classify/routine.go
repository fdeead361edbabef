package classify

import (
	"slices"
	"strings"
)

// searchVerbs leave no doubt in a name, whatever verb the description opens with.
var searchVerbs = strings.Fields("search browse find list lookup")

// vagueVerbs read or navigate in most names, but act in some: "return_item", "review_product", "validate_cart",
// "continue".
var vagueVerbs = strings.Fields(`return review report give provide answer ask verify validate validar valida load
	continue proceed weiter switch close bring`)

// isRoutine reports whether a tool that is not consequential plainly searches, reads, navigates, or edits a cart or a
// checkout. The name must say so, or leave it to the description, and the description must say nothing else.
func (j judgement) isRoutine() bool {
	name, described := j.name, j.described
	if len(name) == 0 || described.changesRecord || described.isFinal && !name.has(cart) {
		return false
	}
	switch j.named {
	case reads, navigates:
		return j.browses() && !name.hasText("password", "passwords", "credential", "credentials", "export")
	case edits:
		return j.editsCart() && !editsRecord(name)
	case startsCheckout:
		return described.first == navigates && described.greatest <= edits // "begin_checkout: Opens the checkout."
	case spends:
		return described.fillsCart && !name.hasText("buy", "purchase") // "reorder: Adds a past order to the cart."
	}
	// The name has no known verb. "Returns the result" alone would say nothing of what "ship_it" does.
	const subjects = cart | cartPart | productOption | information | disposable
	return described.fillsCart || name.has(subjects) && (described.first == reads || described.first == navigates) && !described.changesMore()
}

// changesMore is true when the description tells of an edit to something other than the cart or the view.
func (d description) changesMore() bool {
	return d.first == edits && !d.opening.has(cart|checkout|cartPart|productOption|viewPart)
}

// browses judges a tool whose name reads or navigates.
func (j judgement) browses() bool {
	name, described := j.name, j.described
	if name.hasText(searchVerbs...) && described.cost != saysCost {
		return true
	}
	mayCost := described.first != reads && (described.cost == saysCost || described.first != unclear && described.opening.has(paymentSource))
	if mayCost || described.changesMore() || described.first == unclear && described.opensWithAct() {
		return false
	}
	verb := name.at(name.index(harmlessVerb))
	if !slices.Contains(vagueVerbs, verb.text) {
		return true
	}
	if verb.is(readVerb) {
		return described.first == reads && !described.changes
	}
	// "proceed_to_checkout" says where it leads. A bare "continue" may be the last step.
	return name.has(cart|checkout|information|viewPart) && !name.has(transaction|money) || name.hasText("shopping")
}

// editsCart judges a tool whose name edits: it must be a cart, a checkout, a product's options or the view that it
// edits.
func (j judgement) editsCart() bool {
	name, described := j.name, j.described
	for clause := range name.split(conjunction) {
		verb := clause.at(mainVerb(clause))
		plainEdit := verb.is(harmlessVerb|removeVerb|deleteVerb|cancelVerb) || verb.is(createVerb) && clause.has(cart|cartPart)
		if !plainEdit {
			return false
		}
	}
	switch {
	case described.opensWithAct() && described.first == unclear && !described.opening.has(cart|cartPart|productOption|viewPart):
		return false
	case name.has(cart | checkout):
		return true
	case name.has(transaction):
		// Some shops call the cart an order, and a checkout has a payment method. Other tools edit an order that was placed.
		return described.namesCart && !described.opening.hasText("placed", "past", "shipped") || name.has(setting) && described.namesCheckout
	case name.has(money | service | message):
		return described.opening.has(cart|checkout) && !name.hasText(funds...)
	}
	const edited = cartPart | productOption | viewPart
	if name.has(edited) || name.hasText("address") && !name.has(removeVerb|deleteVerb) {
		return !described.opening.hasText("existing", "placed", "shipped", "subscription")
	}
	return described.opening.has(cart | checkout | cartPart | productOption)
}

// editsRecord is true for a clause that edits something lasting: an account, an address book or a subscription.
func editsRecord(clause phrase) bool {
	return clause.has(account) && !clause.hasText("data", "daten", "datos", "dados", "donnees", "gegevens") ||
		clause.hasText("address_book", "subscription")
}
