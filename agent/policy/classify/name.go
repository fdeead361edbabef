package classify

import "slices"

// nameAction judges a name or a title. "save_and_pay" does the more serious of its two actions.
func nameAction(name phrase) (a action) {
	for clause := range name.split(conjunction) {
		a = max(a, clauseAction(clause))
	}
	if a != reads && isBinding(name) {
		return spends
	}
	return a
}

func clauseAction(clause phrase) action {
	if isQuestion(clause) {
		return reads
	}
	// The "a" in "Withdraw a note" is an article, though in "ir_a_pagar" it is a preposition.
	if len(clause) > 2 && clause[1].text == "a" && !clause[0].is(harmlessVerb) {
		clause = slices.Delete(slices.Clone(clause), 1, 2)
	}
	// The verb is looked for before the first preposition, and then anywhere, because German puts it last.
	head := clause.until(preposition | negation)
	if !head.has(anyVerb) {
		head = clause
	}
	i := mainVerb(head)
	if i < 0 {
		return unclear
	}
	verb, object := head[i], slices.Delete(slices.Clone(head), i, i+1)
	// A prefix may look like a verb, as "store" does in "store_api_process_checkout".
	if n := len(head); n-i > 2 && !verb.is(readVerb|navigateVerb|cancelVerb) && head[n-2].is(finishVerb) && head[n-1].is(transaction|checkout) {
		return spends
	}
	a := actionOf(verb, object, clause)
	last := clause[len(clause)-1]
	switch {
	case a == reads || a == navigates:
		return a
	case last.is(buyVerb) && !last.is(anyNoun|alsoNoun) && !verb.is(editVerb|removeVerb|deleteVerb|cancelVerb) && !sorts(last, clause):
		return spends // "one_click_buy", "tap_to_pay"
	case a == sends && len(object) == 0 && clause.has(readVerb|disposable):
		return edits // "send_to_compare"
	}
	return a
}

// isQuestion is true for "can_checkout" and "my_orders".
func isQuestion(clause phrase) bool {
	if !clause[0].is(questionOpener) {
		return false
	}
	return clause[0].is(condition|auxiliary) ||
		len(clause) > 1 && !clause.hasText("step", "stage") && !slices.ContainsFunc(clause, word.isSureVerb)
}

// mainVerb finds the verb in any order of words: "create_order", "orders.create", "bestellung_aufgeben". A word that
// is a noun as well is the verb only if there is no other, and not in "order_status".
func mainVerb(head phrase) int {
	sure := slices.IndexFunc(head, word.isSureVerb)
	switch {
	case sure >= 0 && head[sure].is(alsoNoun) && head[sure].is(buyVerb) && head.at(sure+1).is(readVerb|information) && sure+2 == len(head):
		return head.index(readVerb) // "book_search"
	case sure >= 0 && (sure == 0 || !head[0].is(readVerb|navigateVerb)):
		verb := head[sure]
		mayBeNoun := verb.is(buyVerb|subscribeVerb|unsubscribeVerb) || verb.is(sendVerb) && (verb.is(alsoNoun) || head.hasText("kosten", "status"))
		if mayBeNoun && isNotForSale(head[sure+1:]) {
			return -1
		}
		return sure
	}
	if i := head.index(harmlessVerb); i == 0 || i == len(head)-1 && !head.has(finishVerb|createVerb) {
		return i
	}
	for i, w := range head {
		if w.is(anyVerb) && !w.is(gerund) && !endsInS(w) && !head.has(information|setting) {
			return i
		}
	}
	return head.index(harmlessVerb)
}

// isNotForSale tells the words after the verb in "buy_button" from those in "buy_data".
func isNotForSale(after phrase) bool {
	if len(after) == 0 || after.has(service|money|transaction|cart) ||
		after.hasText("data", "daten", "report", "content", "number", "map", "template", "session", "tab", "total") {
		return false
	}
	last := after[len(after)-1]
	return last.is(information|setting) || after.has(information) && last.is(readVerb) || after[0].is(setting)
}
