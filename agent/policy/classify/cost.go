package classify

// Verbs that spend are endless: unlock, boost, mint, hail. What gives such a tool away is that its description
// speaks of the price or of where the money comes from.

// evidence is how plainly a description says that using its tool costs money.
type evidence int

const (
	noCost evidence = iota
	// namesCost is a fee, an amount or a purse that is merely named.
	namesCost
	// saysCost is a statement: "Your card will be charged", "Fare applies".
	saysCost
	// ownCost is a statement whose subject is the tool: "Costs one credit".
	ownCost
)

func costIn(clause phrase) evidence {
	spoken := clause.until(not | when | which)
	if clause.has(later|till) || spoken.has(look) && !spoken.at(0).is(verbs) && spoken.has(person) {
		return noCost
	}
	if opener, price := spoken.at(0), spoken.at(1); opener.is(applies) && opener.is(cost) &&
		(price.isNumber() || price.text == "one" || price.is(cost) && spoken.at(2).isNumber()) {
		return ownCost
	}
	inCart := clause.has(cart | basketry)
	for i := range spoken {
		if statesCost(spoken, i) || !inCart && (namesPrice(spoken[i:]) || namesPurse(spoken[i:])) {
			return saysCost
		}
	}
	if link := spoken.index(link); spoken.has(cost) || link >= 0 && spoken[link:].has(money) {
		return namesCost
	}
	return noCost
}

// statesCost is true where the word at i says that money is due.
func statesCost(p phrase, i int) bool {
	w, next := p[i], p.at(i+1)
	switch {
	case w.is(cost) && next.is(applies), // "A fee applies"
		w.is(cost) && w.is(applies) && i <= 2 && next.is(the|cost) && p[i+1:].has(cost|money), // "It costs 5 EUR"
		w.is(charged) && (p.has(passive) && p.has(cost|money) || i == 0 && p[1:].has(cost)):   // "Billed monthly"
		return true
	case w.text == "paid": // "Starts a paid ride", "paid by card"
		return !p.has(look|cart) && (p.at(i-1).text == "a" && p[0].is(verbs) || next.is(link) && p[i:].has(purse))
	case w.text == "added":
		return next.is(toward) && p[i:].hasText("bill", "invoice", "tab")
	case w.is(start):
		return next.text == "billing" && !p.has(info|part)
	}
	return w.is(purse) && next.is(passive) && p[i:].hasText("used", "verwendet", "utilisee", "usada", "usata", "gebruikt")
}

// binds is true for the words that the law puts on a buy button. The English "binding" has other meanings too.
func binds(p phrase) bool {
	return p.has(binding) && (p.has(deal|service) || !p.hasText("binding"))
}

// namesPrice is true for words that open as "for 200 credits" and "für 3 €" do.
func namesPrice(p phrase) bool {
	near := p[:min(len(p), 5)]
	return p[:1].hasText("for", "at", "fur", "pour", "por", "per", "voor", "za") &&
		((p.at(1).isNumber() || p.at(2).isNumber()) && near.has(cost|money) || namesAmount(near))
}

// namesAmount is true for words that hold "$20" or "9 EUR".
func namesAmount(p phrase) bool {
	for i, w := range p {
		if w.isNumber() && (p.at(i-1).is(cost) || p.at(i+1).is(cost)) {
			return true
		}
	}
	return false
}

// namesPurse is true for words that open as "with the saved card" and "from your wallet" do.
func namesPurse(p phrase) bool {
	source := p[1:].until(link)
	// A bare "on the card" is as likely a card on a board.
	return source.has(purse) && (p[:1].hasText("with", "using", "from", "via", "mit", "vom", "von", "avec", "par", "con", "com", "met", "med", "fran", "z") ||
		p[:1].hasText("on", "against", "sur", "sulla", "op") && (source.index(purse) > 1 || !source.hasText("a", "the")))
}

// saysCharged is true for "Your card will be charged", and not for "No order is placed yet".
func saysCharged(clause phrase) bool {
	i := clause.index(charged)
	if i < 0 || clause[:i].has(not|when|which|look) || clause.has(later|till) || clause[i:].has(when) && !clause[:i].has(money|person) {
		return false
	}
	subject := clause[:i]
	return clause[:i+1].has(passive) && (subject.has(deal|money|service|person|cost) || clause[i].is(bought) ||
		subject.hasText("price", "total", "difference", "preis", "aufpreis", "prix", "precio", "prezzo", "prijs"))
}
