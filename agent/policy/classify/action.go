package classify

import "strings"

// An action is what a verb does to its object. The constants rise in seriousness, so max picks the more serious of
// two.
type action int

const (
	unclear action = iota
	reads
	navigates
	edits
	// startsCheckout is for the words that shops use both for opening the checkout and for completing it.
	startsCheckout
	controls
	sends
	deletes
	cancels
	subscribes
	spends
)

func (a action) consequential() bool { return a >= controls }

// description0 describes a consequential action, for the reason on a card.
func (a action) asText() string {
	switch a {
	case spends:
		return "buys, books or moves money"
	case subscribes:
		return "starts or changes a subscription"
	case cancels:
		return "cancels an order or a plan"
	case deletes:
		return "deletes something for good"
	case sends:
		return "sends something in your name"
	default:
		return "clicks, approves or runs script for you"
	}
}

// actionOf judges one verb by the words that it acts on, and by the whole clause in which it stands.
func actionOf(verb word, object, clause phrase) action {
	switch {
	case cancelsPlan(verb, object):
		return cancels
	case deletesForGood(verb, object, clause):
		return deletes
	case spendsOn(verb, object, clause):
		return spends
	case verb.is(subscribeVerb) && (!object.has(information|setting|disposable) || clause.has(newsletter)),
		verb.is(createVerb) && object.hasText(newsletters...) && !clause.has(setting):
		return subscribes
	case verb.is(startVerb|createVerb) && object.has(checkout|transaction) && !object.has(information|setting):
		return startsCheckout
	case verb.is(clickVerb),
		verb.is(runVerb) && object.has(script) && !object.has(cartPart),
		verb.is(agreeVerb) && object.has(agreement) && !object.has(disposable):
		return controls
	case sendsToOthers(verb, object, clause):
		return sends
	case verb.is(readVerb):
		return reads
	case verb.is(navigateVerb):
		return navigates
	case verb.is(anyVerb):
		return edits
	}
	return unclear
}

func cancelsPlan(verb word, object phrase) bool {
	return verb.is(unsubscribeVerb) ||
		verb.is(cancelVerb) && object.has(transaction|service|account) && !object.has(setting|disposable)
}

func deletesForGood(verb word, object, clause phrase) bool {
	if !verb.is(deleteVerb|removeVerb) || clause.has(cart|checkout) {
		return false
	}
	return clause.has(irreversible) ||
		verb.is(deleteVerb) && !clause.has(disposable|cartPart) ||
		object.has(account) && !object.has(information|setting|disposable)
}

func sendsToOthers(verb word, object, clause phrase) bool {
	if verb.is(sendVerb) && strings.HasPrefix(verb.text, "publi") {
		return true
	}
	if verb.is(sendVerb) && !object.has(disposable|setting|cartPart) && !clause.has(cart) && !clause.hasText("comparison", "wishlist") {
		return true
	}
	return verb.is(sendVerb|finishVerb|createVerb|startVerb) && object.has(message) && !object.has(disposable|setting|information)
}

func spendsOn(verb word, object, clause phrase) bool {
	if verb.is(buyVerb) {
		return !sorts(verb, clause) && !movesNoMoney(verb, object, clause)
	}
	if object.has(setting) {
		return false
	}
	if verb.is(finishVerb) && object.has(transaction|checkout) || verb.is(subscribeVerb) && object.has(service|account) {
		return true
	}
	if object.has(information | message) {
		return false
	}
	return verb.is(finishVerb) && !verb.is(runVerb) && object.has(cart|service) ||
		verb.is(sendVerb) && object.has(transaction|money|cart) ||
		verb.is(createVerb) && object.has(transaction|service|money) && !object.has(disposable) && !createsRecord(verb, object) ||
		verb.is(startVerb) && object.has(transaction|service) && !object.hasText("order", "booking", "reservation") ||
		verb.is(harmlessVerb|putVerb|removeVerb) && movesMoney(verb, object, clause)
}

var (
	// funds are the words for money itself, as against a card or a bill.
	funds = strings.Fields(`money funds cash collateral debt dues arrears credit credits amount balance savings liquidity
		geld guthaben betrag argent fonds solde dinero fondos saldo denaro soldi fondi dinheiro fundos tegoed pengar penge penger
		pieniadze srodki`)
	newsletters = strings.Fields("newsletter mailing nieuwsbrief nyhetsbrev infolettre boletin")
	plans       = strings.Fields("plan subscription tier yearly annual monthly tarif abo forfait abonnement tarifa abbonamento")
)

// movesMoney knows the mild verbs that still cost money: "add funds", "change plan", "open a position".
func movesMoney(verb word, object, clause phrase) bool {
	switch {
	case verb.is(putVerb|removeVerb) && object.hasText(funds...):
		return !object.hasText("card") && !clause.has(cart|cartPart)
	case verb.isForm("change", "switch", "switches", "wechseln", "wechselt", "changer", "cambiar", "cambia"):
		return clause.hasText(plans...) && !object.has(disposable|cartPart) && !clause.has(information)
	case verb.isForm("swap", "exchange", "bridge"):
		return object.has(money) && !object.hasText("card")
	case verb.isForm("load", "reload"):
		return object.hasText("money", "funds")
	case verb.isForm("open", "close"):
		return object.hasText("position", "positions", "trade")
	}
	return false
}

// createsRecord tells "create a table", which makes one, from "take a table", which books one.
func createsRecord(verb word, object phrase) bool {
	return strings.HasPrefix(verb.text, "cre") && !object.has(transaction|money) &&
		object.hasText("table", "tables", "room", "class", "plan", "policy", "course", "lesson", "domain", "member")
}

// sorts tells "order the results by price" from ordering goods. Several languages have one verb for both.
func sorts(verb word, clause phrase) bool {
	return strings.HasPrefix(strings.TrimPrefix(verb.text, "re"), "ord") && !clause.has(money|paymentSource) &&
		(clause.has(sortable) || verb.text[0] == 'o' && clause.hasText("by", "precio", "prezzo", "preco"))
}

// movesNoMoney tells "withdraw a comment" and "transfer the rows" from withdrawing and transferring money.
func movesNoMoney(verb word, object, clause phrase) bool {
	return verb.isForm("withdraw", "transfer", "settle") && object.has(message|setting|sortable|agreement|disposable) &&
		!object.has(money|transaction|price) && !clause.has(paymentSource|account)
}
