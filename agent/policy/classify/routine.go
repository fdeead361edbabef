package classify

import (
	"slices"
	"strings"

	"chaperone/agent/core"
)

// searchVerbs leave no doubt in a name, whatever verb the description opens with.
var searchVerbs = strings.Fields("search browse find list lookup")

// vagueVerbs read or navigate in most names, but act in some: "return_item", "review_product", "validate_cart", "continue".
var vagueVerbs = strings.Fields(`return review report give provide answer ask verify validate validar valida load
	continue proceed weiter switch close bring`)

// isRoutine reports whether a tool that is not consequential plainly searches, reads, navigates, or edits a cart or a
// checkout. The name must say so, or leave it to the description, and the description must say nothing else.
func (j judgement) isRoutine() bool {
	name, said := j.name, j.said
	if len(name) == 0 || said.changesRecord || said.isFinal && !name.has(cart) {
		return false
	}
	switch j.named {
	case reads, navigates:
		return j.browses() && !name.hasText("password", "passwords", "credential", "credentials", "export")
	case edits:
		return j.editsCart() && !editsRecord(name)
	case startsCheckout:
		return said.first == navigates && said.greatest <= edits // "begin_checkout: Opens the checkout."
	case spends:
		return said.fillsCart && !name.hasText("buy", "purchase") // "reorder: Adds a past order to the cart."
	}
	// The name has no known verb. "Returns the result" alone would say nothing of what "ship_it" does.
	const subjects = cart | cartPart | productOption | information | disposable
	return said.fillsCart || name.has(subjects) && (said.first == reads || said.first == navigates) && !said.changesMore()
}

// changesMore is true when the description tells of an edit to something other than the cart or the view.
func (d description) changesMore() bool {
	return d.first == edits && !d.opening.has(cart|checkout|cartPart|productOption|viewPart)
}

// browses judges a tool whose name reads or navigates.
func (j judgement) browses() bool {
	name, said := j.name, j.said
	if name.hasText(searchVerbs...) && said.cost != saysCost {
		return true
	}
	mayCost := said.first != reads && (said.cost == saysCost || said.first != unclear && said.opening.has(paymentSource))
	if mayCost || said.changesMore() || said.first == unclear && said.opensWithAct() {
		return false
	}
	verb := name.at(name.index(harmlessVerb))
	if !slices.Contains(vagueVerbs, verb.text) {
		return true
	}
	if verb.is(readVerb) {
		return said.first == reads && !said.changes
	}
	// "proceed_to_checkout" says where it leads. A bare "continue" may be the last step.
	return name.has(cart|checkout|information|viewPart) && !name.has(transaction|money) || name.hasText("shopping")
}

// editsCart judges a tool whose name edits: it must be a cart, a checkout, a product's options or the view that it edits.
func (j judgement) editsCart() bool {
	name, said := j.name, j.said
	for clause := range name.split(conjunction) {
		verb := clause.at(mainVerb(clause))
		plainEdit := verb.is(harmlessVerb|removeVerb|deleteVerb|cancelVerb) || verb.is(createVerb) && clause.has(cart|cartPart)
		if !plainEdit {
			return false
		}
	}
	switch {
	case said.opensWithAct() && said.first == unclear && !said.opening.has(cart|cartPart|productOption|viewPart):
		return false
	case name.has(cart | checkout):
		return true
	case name.has(transaction):
		// Some shops call the cart an order, and a checkout has a payment method. Other tools edit an order that was placed.
		return said.namesCart && !said.opening.hasText("placed", "past", "shipped") || name.has(setting) && said.namesCheckout
	case name.has(money | service | message):
		return said.opening.has(cart|checkout) && !name.hasText(funds...)
	}
	const edited = cartPart | productOption | viewPart
	if name.has(edited) || name.hasText("address") && !name.has(removeVerb|deleteVerb) {
		return !said.opening.hasText("existing", "placed", "shipped", "subscription")
	}
	return said.opening.has(cart | checkout | cartPart | productOption)
}

// editsRecord is true for a clause that edits something lasting: an account, an address book or a subscription.
func editsRecord(clause phrase) bool {
	return clause.has(account) && !clause.hasText("data", "daten", "datos", "dados", "donnees", "gegevens") ||
		clause.hasText("address_book", "subscription")
}

// CartReader scores a tool as the source of a purchase card: 0 if it reads neither checkout nor cart, and more the
// closer it is to what will be charged. The caller still checks that it needs no input and may run.
func CartReader(t Tool) int { return judge(t).cartReaderScore(t) }

func (j judgement) cartReaderScore(t Tool) (score int) {
	name := j.name
	isReader := j.named == reads || j.named == unclear && (t.ReadOnly || j.said.first == reads)
	if !isReader || Classify(t).Class == core.Consequential || name.has(setting|cartPart|message|account) ||
		name.hasText("count", "history", "id", "policy", "faq", "help", "saved", "abandoned", "recommendations", "suggestions") {
		return 0
	}
	switch {
	case name.has(checkout):
		score = 40
	case name.has(transaction) && name.hasText("summary", "preview", "review", "current", "pending", "recapitulatif", "resumen", "riepilogo", "ubersicht"):
		score = 30
	case name.has(cart):
		score = 20
	case j.said.readsCart && !name.has(transaction|disposable|service):
		score = 10
	default:
		return 0
	}
	if name.hasText("total", "totals", "status", "items") {
		score -= 5 // It may give only a part of the order.
	}
	return score
}

// OnlyReadsCart reports whether a tool plainly does nothing but read the cart or the checkout, so that it may be called
// without a grant.
func OnlyReadsCart(t Tool) bool {
	j := judge(t)
	if j.cartReaderScore(t) == 0 {
		return false
	}
	return t.ReadOnly || j.name.has(cart|checkout|transaction) && j.isRoutine() && !j.said.changes
}
