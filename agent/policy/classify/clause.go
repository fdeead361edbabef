package classify

import "strings"

// actingVerb returns the place of the clause's own verb, or -1.
func actingVerb(lead phrase, listing bool) int {
	for i, w := range lead {
		if w.is(call|let) && !lead[i+1:].until(link).has(purse) && (lead[i+1:].has(toward) || lead.at(i+1).is(self) || lead[i+1:].has(verbs) && w.is(let)) {
			continue
		}
		if w.is(verbs) && actsAt(lead, i, listing) {
			return i
		}
		// Past a preposition, a verb tells what something is for; only German and Dutch put their own verb there.
		if w.is(link) && !w.is(toward) && !lead[:i].has(call|let) {
			last := len(lead) - 1
			if lead[last].is(verbs) && !lead[last].is(nouns) && strings.HasSuffix(lead[last].text, "en") && !lead.at(last-1).is(link) {
				return last
			}
			return -1
		}
	}
	return -1
}

// actsAt tells "Orders the cart" and "Book flights" from "Order history" and "the orders".
func actsAt(p phrase, i int, listing bool) bool {
	w, before, next := p[i], p.at(i-1), p.at(i+1)
	switch {
	case w.is(gerund):
		return i == 0 && !listing && next.is(the)
	case before.is(the) && !before.is(self) && before.text != "one", before.is(toward) && listing:
		return false
	case before.is(toward) && (isPlural(p.at(i-2)) || p.at(i-2).is(info) || p.at(i-2).text == "amount") && !p[:i].has(call|let|self|person|wish):
		return false // "Cars to rent", "Total to pay"
	case i == 0 && len(p) == 1 && strings.Contains(w.text, "s_"):
		return true // "Checks out."
	case !w.is(nouns | thing):
		return true
	case next.is(the) && (next.text != "for" && !next.is(which) || !listing && !isPlural(w)):
		return true
	}
	if listing || i > 0 && !before.is(toward|self) && !strings.HasSuffix(before.text, "ly") {
		return false
	}
	if i == 0 && w.is(buy) && isPlural(w) && next.senses == 0 && !strings.HasSuffix(next.text, "ed") && !strings.HasSuffix(next.text, "ing") &&
		(strings.HasSuffix(next.text, "s") || p.has(self)) {
		return true // "Orders prints of the photos", "Purchases extra legroom for this trip"
	}
	return w.is(harmless) || w.is(send) && isPlural(w) && next.is(toward) && p.at(i+2).is(the) || !w.is(send) && !objectOf(p, i).has(info|part) && (next.is(nouns) || next.text == "now" || w.is(till) && next.is(link))
}

// ownAct returns the part of a clause in which the tool is the subject, as in "Ask first as it will charge them" and
// "On the last page this submits the order". What "shows whether it will charge" does is not meant.
func ownAct(clause phrase) phrase {
	for i, w := range clause {
		if w.is(look | which) {
			break
		}
		if !w.is(self) || clause.at(i-1).is(when) {
			continue
		}
		next := clause[i+1:]
		for next.at(0).is(will) || strings.HasSuffix(next.at(0).text, "ly") {
			next = next[1:]
		}
		if verb := next.at(0); verb.is(verbs) && (clause[i+1].is(will) || isPlural(verb) && (w.text == "it" || !verb.is(nouns) || next.at(1).is(the))) {
			return append(phrase{w}, next...)
		}
	}
	return nil
}

// breaksSeries tells a further act ("…, then pays", "…, and place the order") from one more item ("…, Apple Pay").
func breaksSeries(clause phrase, i int) bool {
	verb := clause[i]
	return clause.at(i+1).is(the) || isPlural(verb) && !verb.is(nouns|thing|control) ||
		objectOf(clause, i).has(deal|till|cart) || !verb.is(nouns|thing|send|control) && i == 0 && clause[1:].has(money|service)
}

// objectOf returns what the verb at i acts on: the words after it, or those before a verb that stands last.
func objectOf(clause phrase, i int) phrase {
	const longest = 6
	if i == len(clause)-1 {
		return clause[:i].until(link)
	}
	after := clause[i+1:]
	// "procède au paiement", "signs up for the plan". The English "a" is no preposition.
	if after[0].is(link) && (clause[i].is(finish|create|subscribe) || after[0].text == "a") {
		after = after[1:]
	}
	after = after.until(link | when | which | not)
	return after[:min(len(after), longest)]
}

// denies is true for "places no order" and "bestellt noch nichts", and not for "pays without asking".
func denies(rest phrase) bool {
	if rest.at(0).text == "no" {
		return rest.at(1).is(deal|money) || rest.at(1).text == "real"
	}
	return rest.until(link | when).has(denial)
}

// personMay is true for "so the user can review it", after which "and pay" is the person's act too.
func personMay(p phrase) bool {
	i := p.index(person)
	return i >= 0 && p[i+1:min(len(p), i+2)].hasText("can", "may", "must", "could", "should", "kann", "peut", "puede", "puo", "pode", "kan")
}

// pointsElsewhere is true for "call place_order" and "use the checkout tool", and not for "use this to".
func pointsElsewhere(p phrase) bool {
	i := p.index(call)
	if i < 0 || p.at(i+1).is(self|toward|when) {
		return false
	}
	named := p[i+1:].until(link | when)
	return named.has(toolName|till) || named.hasText("tool") || len(named) == 1 && named.has(verbs)
}
