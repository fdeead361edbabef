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
)

func costIn(clause phrase) evidence {
	spoken := clause.until(not | when | which)
	if clause.has(later|till) || spoken.has(look) && !spoken.at(0).is(verbs) && spoken.has(person) {
		return noCost
	}
	for i, w := range spoken {
		next := spoken.at(i + 1)
		if w.is(cost) && (next.is(applies) || w.is(applies) && i <= 2 && next.is(the|cost) && spoken[i+1:].has(cost|money)) ||
			w.is(charged) && (spoken.has(passive) && spoken.has(cost|money) || i == 0 && spoken[1:].has(cost)) ||
			w.is(purse) && next.is(passive) && spoken[i:].hasText("used", "verwendet", "utilisee", "usada", "usata", "gebruikt") ||
			!clause.has(cart|basketry) && (namesPrice(spoken[i:]) || namesPurse(spoken[i:])) {
			return saysCost
		}
	}
	if link := spoken.index(link); spoken.has(cost) || link >= 0 && spoken[link:].has(money) {
		return namesCost
	}
	return noCost
}

// namesPrice is true for words that open as "for 200 credits" and "für 3 €" do.
func namesPrice(p phrase) bool {
	isNumber := func(w word) bool { return w.text != "" && w.text[0]-'0' < 10 }
	return p[:1].hasText("for", "at", "fur", "pour", "por", "per", "voor", "za") && (isNumber(p.at(1)) || isNumber(p.at(2))) && p[:min(len(p), 5)].has(cost|money)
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
	return clause[:i+1].has(passive) && (subject.has(deal|money|service|person|cost) || clause[i].is(bought))
}

// opensWithAct is true for a description that starts as "Unlocks this …" does, even if the verb is unknown.
func opensWithAct(sentence phrase) bool {
	first := sentence[0]
	if first.is(the | link | when | which | harmless | call | let) {
		return false
	}
	return first.is(verbs) && !first.is(nouns) || sentence.at(1).is(the) && !sentence.at(1).is(link) && !first.is(nouns)
}
