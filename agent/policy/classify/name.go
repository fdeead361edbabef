package classify

import (
	"slices"
	"strings"

	"chaperone/agent/core"
)

// nameDeed judges a name or title. "save_and_pay" does the greater of its deeds.
func nameDeed(name phrase) (d deed) {
	for clause := range name.split(and) {
		d = max(d, clauseDeed(clause))
	}
	if d != looks && binds(name) {
		return spends
	}
	if (d == unclear || d == edits) && len(name) > 1 && name.hasText(newsletters...) && !name.has(info|part) {
		return subscribes // whatever the language calls signing up
	}
	return d
}

func clauseDeed(clause phrase) deed {
	// "do" is a verb in English and a preposition in Polish, "de" joins Romance nouns, and German puts the verb last.
	head := clause.until(link | not)
	if clause[0].is(asks) && clause[0].is(when|passive) ||
		len(clause) > 1 && (clause[0].is(asks) || clause[0].is(deal) && (!clause[0].is(buy) || isPlural(clause[0])) && clause[1].is(asks)) && !clause.has(stage) && !slices.ContainsFunc(clause, word.isSureVerb) {
		return looks // "can_checkout", "my_orders", "pedido_actual"
	}
	if !head.has(verbs) {
		head = clause
	}
	i := mainVerb(head)
	if i < 0 {
		return unclear
	}
	// A prefix may look like a verb: "store_api_process_checkout".
	if later := head[i+1:]; len(later) >= 2 && (!head[i].is(look|move|cancel) || len(later) > 3) {
		if act := later[len(later)-2:]; act[0].is(finish) && act[1].is(deal|till) {
			return spends
		}
	}
	verb, object := head[i], slices.Delete(slices.Clone(head), i, i+1)
	d := deedOf(verb, object, clause)
	last := head[len(head)-1]
	switch {
	case d == looks || d == browses:
		return d
	case last.is(buy) && !last.is(nouns|thing) && !verb.is(edit|remove|erase|cancel) && !sorts(last, clause):
		return spends // "one_click_buy"
	case !verb.is(harmless) && clause.at(len(head)).is(toward) && clause.at(len(head)+1).is(buy) && !clause.at(len(head)+1).is(nouns|thing):
		return spends // "tap_to_pay"
	case d == sends && len(object) == 0 && clause.has(look|light):
		return edits // "send_to_compare"
	case verb.is(finish) && clause.has(deal) && object.has(cart) && !clause.has(part):
		return spends // "convert_cart_to_order"
	}
	return d
}

// mainVerb finds the verb in any order of words: "create_order", "orders.create", "bestellung_aufgeben". A word that
// is a noun as well is the verb only if there is no other, and not in "order_status".
func mainVerb(head phrase) int {
	sure := slices.IndexFunc(head, word.isSureVerb)
	switch {
	case sure >= 0 && head[sure].is(thing) && head[sure].is(buy) && head.at(sure+1).is(look|info) && sure+2 == len(head):
		return slices.IndexFunc(head, func(w word) bool { return w.is(look) }) // "book_search"
	case sure >= 0 && (sure == 0 || !head[0].is(look|move)):
		if aboutBuying(head[sure+1:]) && (head[sure].is(buy|subscribe|quit) || head[sure].is(send) && (head[sure].is(thing) || head.hasText("kosten", "status"))) {
			return -1
		}
		return sure
	}
	if i := head.index(harmless); i == 0 || i == len(head)-1 && !head.has(finish|create) {
		return i
	}
	for i, w := range head {
		if w.is(verbs) && !w.is(gerund) && !isPlural(w) && !head.has(info|part) {
			return i
		}
	}
	return head.index(harmless)
}

// aboutBuying tells "buy_button" from "buy_data": the words after the verb name something that is not for sale.
func aboutBuying(after phrase) bool {
	return len(after) > 0 && (after[len(after)-1].is(info|part) || after.has(info) && after[len(after)-1].is(look) || after[0].is(part)) && !after.has(service|money|deal|cart) &&
		!after.hasText("data", "daten", "report", "content", "number", "map", "template", "session", "tab", "total")
}

func (w word) isSureVerb() bool { return w.is(verbs) && !w.is(nouns|gerund) && !isPlural(w) }

// namesMany is true for "orders" and "bestellungen", which name a list and no act.
func (p phrase) namesMany() bool {
	return p.has(many) || isPlural(p.at(len(p)-1))
}

// isPlural is also true for the third person of an English verb.
func isPlural(w word) bool {
	return len(w.text) > 2 && strings.HasSuffix(w.text, "s") && !strings.HasSuffix(w.text, "ss") && lexicon()[w.text] == 0
}

// Routine reports whether a name plainly browses, searches, or edits a cart or checkout.
func Routine(name string) bool {
	words := nameWords(name)
	if len(words) == 0 || words.has(account) {
		return false
	}
	for clause := range words.split(and) {
		d := clauseDeed(clause)
		editsCart := d == edits && clause.has(edit|remove|erase|cancel) && clause.has(cart|till|basketry) && !clause.has(deal|service|message|send)
		if d != looks && d != browses && !editsCart {
			return false
		}
	}
	return true
}

// CartReader scores a tool as the source of a purchase card: 0 if it reads neither checkout nor cart, and more the
// closer it is to what will be charged. The caller still checks that it needs no input and may run.
func CartReader(t Tool) int {
	name := nameWords(t.Name)
	said := describe(t, name)
	d := nameDeed(name)
	if Classify(t).Class == core.Consequential || d != looks && (d != unclear || !t.ReadOnly && said.first != looks) {
		return 0
	}
	if name.has(part|basketry|message|account) || name.hasText("count", "history", "id", "policy", "faq", "help", "saved", "abandoned", "recommendations", "suggestions") {
		return 0
	}
	var score int
	switch {
	case name.has(till):
		score = 40
	case name.has(deal) && name.hasText("summary", "preview", "review", "current", "pending", "recapitulatif", "resumen", "riepilogo", "ubersicht"):
		score = 30
	case name.has(cart):
		score = 20
	case said.readsCart && !name.has(deal|light|service):
		score = 10
	default:
		return 0
	}
	if name.hasText("total", "totals", "status", "items") {
		score -= 5 // it may give only a part of the order
	}
	return score
}
