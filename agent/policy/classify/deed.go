package classify

import "strings"

// A deed is what a verb and its object come to. Greater ones matter more.
type deed int

const (
	unclear deed = iota
	looks
	browses
	edits
	// mayBuy is for words that shops use both for opening the checkout and for completing it.
	mayBuy
	controls
	sends
	deletes
	cancels
	subscribes
	spends
)

func (d deed) consequential() bool { return d >= controls }

// deedOf judges one verb. The object holds the words that it acts on; rest is its whole clause.
func deedOf(verb word, object, rest phrase) deed {
	if d := undoes(verb, object, rest); d != unclear {
		return d
	}
	switch {
	case spendsOn(verb, object, rest):
		return spends
	case verb.is(subscribe) && (!object.has(info|part|light) || rest.has(news)),
		verb.is(create) && object.hasText(newsletters...) && !rest.has(part):
		return subscribes
	case verb.is(start|create) && object.has(till|deal) && !object.has(info|part),
		verb.is(put) && object.at(len(object)-1).is(deal) && !object.hasText("tip") && !rest.has(cart|till|link):
		return mayBuy
	case verb.is(run) && object.has(script) && !object.has(basketry),
		verb.is(control),
		verb.is(agree) && object.has(consent) && !object.has(light):
		return controls
	case verb.is(send) && (strings.HasPrefix(verb.text, "publi") || verb.is(message) && isPlural(verb)),
		verb.is(send) && !object.has(light|part|basketry) && !rest.has(cart) && !rest.hasText("comparison", "wishlist"),
		verb.is(send|finish|create|start) && object.has(message) && !object.has(light|part|info):
		return sends
	case verb.is(look):
		return looks
	case verb.is(move):
		return browses
	case verb.is(verbs):
		return edits
	}
	return unclear
}

func undoes(verb word, object, rest phrase) deed {
	switch {
	case verb.is(quit), verb.is(cancel) && (object.has(deal|service|account) || object.hasText("invoice")) && !object.has(part|light):
		return cancels
	case verb.is(erase|remove) && rest.has(cart|till):
		return unclear
	case verb.is(erase|remove) && rest.has(forever),
		verb.is(erase) && !rest.has(light|basketry),
		verb.is(remove) && object.has(account) && !object.has(info|part|light):
		return deletes
	}
	return unclear
}

func spendsOn(verb word, object, rest phrase) bool {
	if verb.is(buy) {
		return !sorts(verb, rest)
	}
	if object.has(part) {
		return false
	}
	if verb.isForm("collect", "take", "deduct", "accept") && object.at(len(object)-1).is(cost) {
		return true
	}
	itself := !object.has(info | message)
	return verb.is(finish) && (object.has(deal|till) || itself && !verb.is(run) && object.has(cart|service)) ||
		verb.is(send) && itself && object.has(deal|money|cart) ||
		verb.is(create) && itself && object.has(deal|service|money) && !object.has(light) && !authors(verb, object) ||
		verb.is(start) && itself && object.has(deal|service) && !object.hasText("order", "booking", "reservation") ||
		verb.is(subscribe) && object.has(service|account) ||
		verb.is(harmless|put|remove) && itself && movesValue(verb, object, rest)
}

var (
	// balances are money that is as often looked at as moved.
	balances = strings.Fields("credit credits amount balance savings liquidity guthaben betrag solde saldo tegoed")
	// funds are the words for money itself, as against a card or a bill.
	funds = append(strings.Fields(`money funds cash collateral debt dues arrears
		geld argent fonds dinero fondos denaro soldi fondi dinheiro fundos pengar penge penger pieniadze srodki`), balances...)
	newsletters = strings.Fields("newsletter mailing nieuwsbrief nyhetsbrev infolettre boletin")
	plans       = strings.Fields("plan subscription tier yearly annual monthly tarif abo forfait abonnement tarifa abbonamento")
)

// movesValue knows the mild verbs that still cost money: "add funds", "give a tip", "change plan".
func movesValue(verb word, object, rest phrase) bool {
	closes := verb.is(move) && verb.is(remove)
	switch {
	case verb.is(put|remove) && object.hasText(funds...):
		return !object.hasText("card") && !rest.has(cart|basketry)
	case verb.isForm("give", "provide", "apply", "applie"):
		return object.hasText("payment", "donation", "tip", "deposit") ||
			verb.isForm("give") && object.has(money|cost) && rest.has(toward) && !rest.has(person)
	case verb.isForm("load", "reload"):
		return object.has(purse) && (verb.isForm("reload") || !object.hasText(balances...)) || object.hasText("money", "funds")
	case verb.isForm("change", "switch", "switche", "wechseln", "wechselt", "changer", "cambiar", "cambia"):
		return !object.has(light|basketry) && !rest.has(info) && rest.hasText(plans...)
	case verb.isForm("swap", "exchange", "bridge"):
		return object.has(money) && !object.hasText("card") || len(rest) == 1
	case closes || verb.isForm("open"):
		return object.hasText("position", "positions", "trade") || closes && (object.has(deal) || object.hasText("deal"))
	}
	return verb.is(edit) && (object.hasText("autopay") || object.has(deal) && object.hasText("recurring", "repeat", "standing", "automatic"))
}

// authors tells "create a table", which makes one, from "take a table", which books one.
func authors(verb word, object phrase) bool {
	return strings.HasPrefix(verb.text, "cre") && !object.has(deal|money) &&
		object.hasText("table", "tables", "room", "class", "plan", "policy", "course", "lesson", "domain", "member")
}

// sorts tells "order the results by price" from ordering goods; several languages have one verb for both.
func sorts(verb word, rest phrase) bool {
	return strings.HasPrefix(strings.TrimPrefix(verb.text, "re"), "ord") && !rest.has(money|purse) &&
		(rest.has(sortable) || verb.text[0] == 'o' && rest.hasText("by", "precio", "prezzo", "preco"))
}
