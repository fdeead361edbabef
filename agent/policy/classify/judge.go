package classify

import "strings"

// A judgement is what a tool's name, title and description say together.
type judgement struct {
	// action is what the tool does, and source names the words that say so: "name", "title" or "description".
	action action
	source string

	name phrase
	// named is the action of the name or the title alone.
	named     action
	described description
}

// judge finds the most serious action that a tool's words tell of.
func judge(t Tool) judgement {
	j := judgement{name: nameWords(t.Name), described: describe(t), source: "name"}
	j.named = max(nameAction(j.name), actionAfterNamespace(t.Name))
	if titled := nameAction(nameWords(t.Title)); titled > j.named {
		j.named, j.source = titled, "title"
	}
	if j.named == spends && j.nameMisleads() {
		j.action, j.source = edits, "description"
		return j
	}
	j.action = j.named
	// What a search tool "submits" is its query.
	submitsQuery := j.described.greatest == sends && j.name.hasText(searchVerbs...) && j.described.first == reads && !j.described.namesMessage
	if j.described.greatest > j.named && !submitsQuery {
		j.action, j.source = j.described.greatest, "description"
	}
	switch {
	case j.action == spends:
	case j.action == startsCheckout && !j.described.stopsShort, j.action == sends && j.sendsOrder():
		j.action = spends
	case j.action <= sends && j.costsMoney():
		j.action, j.source = spends, "description"
	case j.action < controls && j.described.isFinal && j.name.has(removeVerb|deleteVerb|cancelVerb) && !j.name.has(cart|checkout|readVerb):
		j.action, j.source = deletes, "description"
	}
	return j
}

// actionAfterNamespace keeps a namespace that looks like a verb, as in "review.pay", from hiding a consequential
// action.
func actionAfterNamespace(name string) action {
	end := strings.LastIndexAny(strings.ReplaceAll(name, "__", ".."), "./:")
	if end < 0 {
		return unclear
	}
	own := nameWords(name[end+1:])
	if a := nameAction(own); a.consequential() && own[0].isSureVerb() {
		return a
	}
	return unclear
}

// nameMisleads reports whether a tool that is named like a purchase is plainly described as something less. A name that
// says "pay" or "place" is always believed.
func (j judgement) nameMisleads() bool {
	name, described := j.name, j.described
	if described.cost == saysCost || described.afterFirst > edits || name.has(money|legallyBinding) ||
		name.hasText("pay", "payment", "place", "submit", "now") {
		return false
	}
	if name.has(finishVerb) {
		return described.closesScreen && described.greatest <= edits // "confirm_order: Closes the success screen."
	}
	if name.at(0).is(checkout) {
		// The checkout is only a prefix in "checkout_theme: The colours of the form."
		return len(name) > 1 && name[1].senses == 0 && len(described.opening) > 2 && described.greatest <= edits && !described.mentionsShopping
	}
	// "reorder_product: Adds an item to the cart." The description may first repeat the name, as "Creates an order" does.
	repeatsName := described.opening.at(0).is(createVerb) || described.opening.at(0).isForm("reorder")
	return described.fillsCart && !name.has(checkout) && (described.greatest <= edits || repeatsName)
}

// sendsOrder tells "submit_order" and a "submit" at the checkout from sending a message.
func (j judgement) sendsOrder() bool {
	return (j.name.has(transaction) || j.described.namesCheckout) && !j.name.has(information|setting|message)
}

// costsMoney is for a tool with no verb that buys, whose description says what it costs or where the money comes from.
// A price is no sign of a purchase in a tool that shows it, or that fills a cart.
func (j judgement) costsMoney() bool {
	name, described := j.name, j.described
	if described.first == reads || name.has(cart|checkout|cartPart|productOption|setting|deleteVerb|cancelVerb) ||
		name.has(information) && j.named <= navigates {
		return false
	}
	if described.cost == saysCost {
		return true
	}
	if name.has(editVerb|removeVerb) || j.named == navigates || j.named == reads && !name.has(service) {
		return false
	}
	return described.cost == namesCost && (described.opensWithAct() || j.named != unclear) && (!described.stopsShort || name.has(service))
}
