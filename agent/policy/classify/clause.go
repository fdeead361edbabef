package classify

import (
	"slices"
	"strings"
)

// actingVerb returns the place of a clause's own verb, or -1. With listing set, the clause follows a verb that reads.
func actingVerb(clause phrase, listing bool) int {
	for i, w := range clause {
		if w.is(useVerb|allowVerb) && introducesVerb(w, clause[i+1:]) {
			continue
		}
		if w.is(anyVerb) && isVerbAt(clause, i, listing) {
			return i
		}
		// Past a preposition, a verb tells what something is for. Only German and Dutch put their own verb there, last.
		if w.is(preposition) && !w.is(englishTo) && !clause[:i].has(useVerb|allowVerb) {
			last := len(clause) - 1
			if clause[last].isSureVerb() && strings.HasSuffix(clause[last].text, "en") && !clause.at(last-1).is(preposition) {
				return last
			}
			return -1
		}
	}
	return -1
}

// introducesVerb is true for "Use this to pay" and "Lets the user pay", and not for "Uses the saved card to pay".
func introducesVerb(w word, rest phrase) bool {
	return !rest.until(preposition).has(paymentSource) &&
		(rest.has(englishTo) || rest.at(0).is(thisTool) || w.is(allowVerb) && rest.has(anyVerb))
}

// isVerbAt tells "Orders the cart" and "Book flights" from "Order history" and "the orders".
func isVerbAt(p phrase, i int, listing bool) bool {
	w, before, next := p[i], p.at(i-1), p.at(i+1)
	switch {
	case w.is(gerund):
		return i == 0 && !listing && next.is(determiner)
	case before.is(determiner) && !before.is(thisTool) && before.text != "one", before.is(englishTo) && listing:
		return false
	case before.is(englishTo) && (endsInS(p.at(i-2)) || p.at(i-2).is(information)) && !p[:i].has(useVerb|allowVerb|thisTool|person):
		return false // "Cars to rent", "Total to pay"
	case len(p) == 1 && strings.Contains(w.text, "s_"):
		return true // "Checks out."
	case !w.is(anyNoun | alsoNoun):
		return true
	case next.is(determiner) && (next.text != "for" && !next.is(relative) || !listing && !endsInS(w)):
		return true
	case listing, i > 0 && !before.is(englishTo|thisTool) && !strings.HasSuffix(before.text, "ly"):
		return false
	case i == 0 && w.is(buyVerb) && endsInS(w) && next.senses == 0 && (endsInS(next) || p.has(thisTool)):
		return true // "Orders prints of the photos"
	}
	return w.is(harmlessVerb) ||
		!w.is(sendVerb) && !objectOf(p, i).has(information|setting) && (next.is(anyNoun) || next.text == "now")
}

// toolAsSubject returns the part of a clause in which the tool is the subject, as in "Ask first as it will charge them"
// and "On the last page this submits the order". It returns nil for "Shows whether it will charge".
func toolAsSubject(clause phrase) phrase {
	for i, w := range clause.until(readVerb | relative) {
		if !w.is(thisTool) || clause.at(i-1).is(condition) {
			continue
		}
		rest := clause[i+1:]
		for rest.at(0).is(filler) || strings.HasSuffix(rest.at(0).text, "ly") {
			rest = rest[1:]
		}
		verb := rest.at(0)
		if verb.is(anyVerb) && (clause[i+1].is(filler) || endsInS(verb) && (!verb.is(anyNoun) || rest.at(1).is(determiner))) {
			return append(phrase{w}, rest...)
		}
	}
	return nil
}

// breaksSeries tells a further act ("…, then pays", "…, and place the order") from one more item ("…, Apple Pay").
func breaksSeries(clause phrase, i int) bool {
	verb := clause[i]
	return clause.at(i+1).is(determiner) || endsInS(verb) && !verb.is(anyNoun|alsoNoun|clickVerb) ||
		objectOf(clause, i).has(transaction|checkout|cart)
}

// isLabel is true for a part of a sentence that names data: "Refund" in "Refund: the amount given back", and each item
// of "Kinds: rent, donate or transfer".
func isLabel(part, sentence phrase) bool {
	if len(part) == len(sentence) || part.has(legallyBinding|chargedParticiple|price|negation) {
		return false
	}
	for item := range part.split(conjunction) {
		if len(item) > 1 || endsInS(item[0]) && !item[0].is(anyNoun) {
			return false
		}
	}
	return !part.has(conjunction) || part.hasText("or")
}

// objectOf returns what the verb at i acts on: the words after it, or those before a verb that stands last.
func objectOf(clause phrase, i int) phrase {
	const longest = 6
	if i == len(clause)-1 {
		return clause[:i].until(preposition)
	}
	after := clause[i+1:]
	// The object follows a preposition in "procède au paiement" and "signs up for the plan". The English "a" is none.
	if after[0].is(preposition) && (clause[i].is(finishVerb|createVerb|subscribeVerb) || after[0].text == "a") {
		after = after[1:]
	}
	after = after.until(preposition | condition | relative | negation)
	return after[:min(len(after), longest)]
}

// denies is true for the words after the verb in "places no order" and "bestellt noch nichts", and not in "pays without asking".
func denies(rest phrase) bool {
	if rest.at(0).text == "no" {
		return rest.at(1).is(transaction | money)
	}
	return rest.at(0).text == "not" || rest.until(preposition|condition).has(lateNegation)
}

// personMay is true for "so the user can review it", after which "and pay" is the person's act too.
func personMay(p phrase) bool {
	i := p.index(person)
	return i >= 0 && p.at(i+1).isForm("can", "may", "must", "could", "should", "kann", "peut", "puede", "puo", "pode", "kan")
}

// namesOtherTool is true for "call place_order" and "use the checkout tool", and not for "use this to".
func namesOtherTool(p phrase) bool {
	i := p.index(useVerb)
	if i < 0 || p.at(i+1).is(thisTool|englishTo|condition) {
		return false
	}
	named := p[i+1:].until(preposition | condition)
	return named.has(toolName|checkout) || named.hasText("tool") || len(named) == 1 && named.has(anyVerb)
}

// saysFinal is true for "It is gone for good" and "This cannot be undone".
func saysFinal(sentence phrase) bool {
	return sentence.until(negation).has(irreversible) ||
		sentence.has(negation) && sentence.hasText("undone", "reversed", "recovered", "restored", "ruckgangig", "deshacer", "ongedaan")
}

// closesScreen is true for a sentence that opens as "Closes the success screen" does.
func closesScreen(sentence phrase) bool {
	return sentence[0].isForm("close", "dismiss", "dismisses", "hide", "schliesst", "ferme", "cierra", "chiude", "sluit") &&
		sentence.until(conjunction|preposition).hasText("screen", "dialog", "modal", "popup", "window", "overlay", "banner", "page",
			"panel", "message", "fenster", "fenetre", "ventana", "pantalla", "finestra", "venster")
}

// fillsCart is true where the tool itself puts something into the cart, or builds one. An instruction, such as
// "Add items to the cart first", does not count.
func fillsCart(sentence phrase, isOpening bool) bool {
	sentence = sentence.until(negation)
	for i, w := range sentence.until(condition) {
		if !endsInS(w) && w.text != "adding" && (!isOpening || i > 0) {
			continue
		}
		rest := sentence[i+1:].until(conjunction)
		at := rest.index(cart)
		switch {
		case at < 0:
		case w.isForm("build", "fill", "refill", "populate") && !rest[:at].hasText("from", "of", "with"):
			return true
		case (w.is(putVerb|editVerb) || w.text == "adding") && slices.ContainsFunc(rest[:at], isInto):
			return true
		}
	}
	return false
}

func isInto(w word) bool {
	return w.isForm("to", "into", "in", "zum", "au", "dans", "al", "nel", "ao", "aan", "till", "do")
}
