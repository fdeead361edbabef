package classify

// No lexicon holds every verb that spends: unlock, boost, refill. What gives such a tool away is that its description
// speaks of the price, or of where the money comes from.

// costEvidence is how plainly a description says that using its tool costs money.
type costEvidence int

const (
	noCost costEvidence = iota
	// namesCost is a fee, an amount or a payment source that is merely named.
	namesCost
	// saysCost is a statement, such as "A fee applies" or "for 3 EUR".
	saysCost
)

func costIn(clause phrase) costEvidence {
	if clause.has(postponed | checkout) {
		return noCost
	}
	stated := clause.until(negation | condition | relative)
	inCart := clause.has(cart | cartPart)
	for i := range stated {
		if saysMoneyIsDue(stated, i) || !inCart && (opensWithPrice(stated[i:]) || opensWithPaymentSource(stated[i:])) {
			return saysCost
		}
	}
	if i := stated.index(preposition); stated.has(price) || i >= 0 && stated[i:].has(money) {
		return namesCost
	}
	return noCost
}

// saysMoneyIsDue is true where the word at i says so.
func saysMoneyIsDue(p phrase, i int) bool {
	w, next := p[i], p.at(i+1)
	return w.is(price) && next.is(dueVerb) || // "A fee applies"
		w.is(price) && w.is(dueVerb) && i <= 2 && next.is(determiner|price) || // "It costs 5 EUR"
		w.is(chargedParticiple) && (p.has(auxiliary) && p.has(price|money) || i == 0 && p[1:].has(price)) // "Billed monthly"
}

// opensWithPrice is true for words that open as "for 200 credits" and "für 3 €" do.
func opensWithPrice(p phrase) bool {
	return p[:1].hasText("for", "at", "fur", "pour", "por", "per", "voor", "za") &&
		(p.at(1).isNumber() || p.at(2).isNumber() || p.at(3).isNumber()) && p[:min(len(p), 5)].has(price|money)
}

// opensWithPaymentSource is true for words that open as "with the saved card" and "from your wallet" do.
func opensWithPaymentSource(p phrase) bool {
	return p[:1].hasText("with", "using", "from", "via", "mit", "vom", "von", "avec", "par", "con", "com", "met", "med", "fran", "z") &&
		p[1:].until(preposition).has(paymentSource)
}

// isBinding is true for the words that the law puts on a buy button. The English "binding" has other meanings too.
func isBinding(p phrase) bool {
	return p.has(legallyBinding) && (p.has(transaction|service) || !p.hasText("binding"))
}

// saysCharged is true for "Your card will be charged", and not for "No order is placed yet".
func saysCharged(clause phrase) bool {
	i := clause.index(chargedParticiple)
	if i < 0 || clause[:i].has(negation|condition|relative|readVerb) || clause.has(postponed|checkout) {
		return false
	}
	subject := clause[:i]
	if clause[i:].has(condition) && !subject.has(money|person) {
		return false // "The order is placed when you confirm."
	}
	return clause[:i+1].has(auxiliary) && (subject.has(transaction|money|service|person|price) ||
		clause[i].isForm("bought", "purchased", "gekauft", "bestellt", "achete", "comprado", "acquistato", "gekocht", "besteld"))
}
