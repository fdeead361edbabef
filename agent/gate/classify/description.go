package classify

import (
	"slices"
	"strings"
)

// A reading is what a description says that its tool does.
type reading struct {
	first, greatest deed
	// hintsAtBuying is set by a purchase that is named with no verb of the tool's own: "Final step of the purchase."
	hintsAtBuying bool
	// namesDeal is set when it opens with a purchase as a noun: "Instant purchase of one item."
	namesDeal bool
	// actsOnDeal is set when it opens with an unknown word, which may be a verb, and then names an order or money.
	actsOnDeal bool
	// mentionsBuying is set by a purchase that is spoken of with no denial, condition or list around it.
	mentionsBuying bool
	// explained is set when one of its verbs accounts for such a mention, as "shows", "adds" and "removes" do.
	explained bool
	// stopsShort is set when it says that the tool only leads up to a purchase.
	stopsShort bool
	readsCart  bool
	namesTill  bool
	// isFinal is set when it says that there is no way back.
	isFinal bool
	// acts is set when it opens with a verb, known or not, that neither reads nor makes a plain edit.
	acts bool
	cost evidence
}

func describe(t Tool) (r reading) {
	opening := true
	for sentence := range sentences(t.Description, t.Name) {
		for clause := range sentence.split(and | comma) {
			clause.joinParticle()
		}
		if opening {
			r.acts, r.namesDeal, opening = opensWithAct(sentence), opensWithDeal(sentence), false
			r.actsOnDeal = unknownActOnDeal(sentence, nameWords(t.Name))
		}
		r.read(sentence)
		r.namesTill = r.namesTill || sentence.has(till)
		r.isFinal = r.isFinal || saysFinal(sentence)
	}
	return r
}

// A scope is what one clause hands on to the next in its sentence.
type scope struct {
	// unreal is set after an act that is denied or only spoken of, which "or pay" continues.
	unreal bool
	// listing is set after a verb that reads, whose objects may look like verbs: "Lists orders and transfers".
	listing bool
	// inSeries is set once a comma has followed such a verb: "Returns names, slugs and publish dates".
	inSeries bool
	// inUse is set after "Verwende dieses Tool", whose purpose follows in a clause of its own.
	inUse bool
}

func (r *reading) read(sentence phrase) {
	var s scope
	if sentence[0].is(toward) && pointsElsewhere(sentence) {
		return // "To pay, call place_order."
	}
	for stretch := range sentence.split(comma) {
		s.inSeries = s.listing
		for clause := range stretch.split(and) {
			if pointsElsewhere(clause) && clause.index(call) <= max(0, clause.index(verbs)) {
				s.unreal = true
				continue
			}
			if s.inUse && clause[0].text == "um" && len(clause) > 1 {
				clause = clause[1:]
			}
			s.inUse = clause.has(call) && clause.has(self)
			r.readClause(clause, &s)
			if own := ownAct(clause); own != nil {
				r.readClause(own, &scope{})
			}
		}
	}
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

// pointsElsewhere is true for "call place_order" and "use the checkout tool", and not for "use this to".
func pointsElsewhere(p phrase) bool {
	i := p.index(call)
	if i < 0 || p.at(i+1).is(self|toward|when) {
		return false
	}
	named := p[i+1:].until(link | when)
	return named.has(toolName|till) || named.hasText("tool") || len(named) == 1 && named.has(verbs)
}

func (r *reading) readClause(clause phrase, s *scope) {
	lead := clause.until(not | when)
	if clause[0].text == "which" && r.first == unclear {
		lead = nil // "Which emails the shop sends."
	}
	if lead.has(binding) && (lead.has(deal|service) || !lead.hasText("binding")) && !s.listing && !lead.has(look|info) || saysCharged(clause) {
		r.note(spends)
	}
	if !s.listing && !s.unreal {
		r.cost = max(r.cost, costIn(clause))
		r.mentionsBuying = r.mentionsBuying || mentionsBuying(clause)
	}
	i := actingVerb(lead, s.listing)
	if i < 0 || s.inSeries && !breaksSeries(clause, i) {
		r.readVerbless(clause, s)
		return
	}
	verb, rest := clause[i], clause[i+1:]
	byPerson := clause[:i].has(person) && !clause[:i].has(let) && !clause.at(i-1).is(call)
	// "Does not book or pay" goes on; in "Asks no questions and pays" the third person starts afresh.
	if denies(rest) || byPerson || s.unreal && !isPlural(verb) {
		r.stopsShort = r.stopsShort || clause.has(buy|deal)
		s.unreal = true
		return
	}
	object := objectOf(clause, i)
	d := deedOf(verb, object, clause)
	if d == sends && verb.is(send) && (object.has(person) || object.hasText("request")) && !clause.has(message) {
		d = edits // "Sends the user to the checkout", "Sends a request to the server"
	}
	if d == controls && verb.is(agree) && isPlural(verb) && verb.text == "accepts" && !object.hasText("terms", "offer", "contract", "quote") {
		d = unclear // "Accepts a request id"
	}
	r.explained = r.explained || r.first == unclear && verb.is(harmless|remove|erase|cancel) && !rest.hasText("through")
	r.note(d)
	r.readsCart = r.readsCart || d == looks && r.greatest == looks && rest[:min(len(rest), 6)].has(cart|till)
	r.stopsShort = r.stopsShort || d == browses || clause.has(till|deal) && object.has(info|part)
	// In "Shows films that you can rent or buy", the last verb is as unreal as the one before.
	s.listing, s.unreal = s.listing || d == looks || verb.is(move) && rest.at(0).text == "by", rest.has(when|which) && rest.has(person) && rest.at(len(rest)-1).is(verbs) || personMay(rest)
	r.readPurpose(rest, d, s)
}

// breaksSeries tells a further act ("…, then pays", "…, and place the order") from one more item ("…, Apple Pay").
func breaksSeries(clause phrase, i int) bool {
	verb := clause[i]
	return clause.at(i+1).is(the) || isPlural(verb) && !verb.is(nouns|thing|control) ||
		objectOf(clause, i).has(deal|till|cart) || !verb.is(nouns|thing|send|control) && i == 0 && clause[1:].has(money|service)
}

// personMay is true for "so the user can review it", after which "and pay" is the person's act too.
func personMay(p phrase) bool {
	i := p.index(person)
	return i >= 0 && p[i+1:min(len(p), i+2)].hasText("can", "may", "must", "could", "should", "kann", "peut", "puede", "puo", "pode", "kan")
}

func (r *reading) note(d deed) {
	if r.first == unclear {
		r.first = d
	}
	r.greatest = max(r.greatest, d)
}

func (r *reading) readVerbless(clause phrase, s *scope) {
	i := clause.index(not | when | which)
	if i >= 0 && clause[i:].has(buy|finish|send|erase|subscribe|create|charged) {
		s.unreal = clause[i].is(not) || clause[i:].has(toward|person) || clause.has(person)
		r.stopsShort = r.stopsShort || clause[i].is(not)
	}
	s.unreal = s.unreal || personMay(clause)
	if w := clause.index(wish | final); w >= 0 && !clause.has(not) && !s.listing {
		spoken := clause[w:] // "Call when the user wants to buy."
		r.hintsAtBuying = r.hintsAtBuying || spoken.has(buy|deal|till) && (spoken[0].is(wish) && !spoken.has(info|part|look) || spoken.at(1).is(stage))
	}
}

func mentionsBuying(clause phrase) bool {
	if clause.has(self) && clause.has(buy) && !clause.has(not|later) && personMay(clause) {
		return true // "You can buy a ticket with this tool."
	}
	lead := clause.until(not | when | which)
	if g := lead.index(gerund); g >= 0 && !lead[:g].has(info|part) && lead[g].is(finish) && objectOf(lead, g).has(deal|till) {
		return true // "For placing orders."
	}
	if lead.has(info|part|later|person) && !lead.has(gerund) || isPlural(lead.at(0)) && !lead.at(1).is(the|toward) {
		return false
	}
	return lead.has(buy) && !lead.has(thing) && !isPlural(lead[lead.index(buy)]) ||
		slices.ContainsFunc(lead, func(w word) bool { return w.is(deal) && !isPlural(w) && !w.is(many) }) && !lead.at(0).is(the|link)
}

// saysFinal is true for "It is gone for good" and "This cannot be undone".
func saysFinal(sentence phrase) bool {
	return sentence.has(not) && sentence.hasText("undone", "reversed", "recovered", "restored", "recovery", "ruckgangig", "deshacer", "desfeita", "ongedaan") ||
		sentence.until(not).has(forever)
}

func opensWithDeal(sentence phrase) bool {
	head := sentence.until(link | and | comma | when | which)
	if len(head) == 0 || len(head) > 4 || head.has(info|part|look) {
		return false
	}
	return slices.ContainsFunc(head, func(w word) bool { return w.is(deal) && !isPlural(w) || w.is(gerund) && w.is(buy) })
}

// unknownActOnDeal is true for a sentence that opens with an unknown word, which grammar or the tool's name shows to be a
// verb, and goes on to money or to something that is paid for.
func unknownActOnDeal(sentence, name phrase) bool {
	head := sentence.until(and | comma | when | which | not)
	if len(head) < 2 || head[0].senses != 0 {
		return false
	}
	object := head[:2+len(head[2:].until(link))]
	switch {
	case object.has(info | part | light):
		return false
	case object[1].is(the) && !object[1].is(link):
		return head.has(deal | till | money | purse | service)
	case object[1].is(link) || isPlural(head[0]) && !name.has(deal|money) && !sharesRoot(head[0], name.at(0)):
		return false
	}
	return object.hasText(funds...) && sharesRoot(head[0], name.at(0)) || !object.namesMany() && object.has(deal|till|money) && !object.has(verbs&^buy)
}

func sharesRoot(a, b word) bool {
	const root = 4
	return len(a.text) >= root && strings.HasPrefix(b.text, a.text[:root])
}

// readPurpose reads on after the main verb: "Uses the saved card to pay", "Ends the visit by placing the order".
// What a tool finds or edits "to buy" is not bought by it.
func (r *reading) readPurpose(rest phrase, main deed, s *scope) {
	rest = rest.until(not | when)
	for i, w := range rest {
		before := rest.at(i - 1)
		switch {
		case !w.is(verbs):
		case w.is(gerund) && (before.text == "by" || before.text == "thereby" || before.is(toward) && i == 1) && main != looks, before.is(which) && main != looks && isPlural(w) && actsAt(rest, i, true):
			r.note(deedOf(w, objectOf(rest, i), rest[i:]))
		case before.is(toward) && !w.is(nouns):
			s.unreal = true
		}
	}
}

// actingVerb returns the place of the clause's own verb, or -1.
func actingVerb(lead phrase, listing bool) int {
	for i, w := range lead {
		if w.is(call|let) && (lead[i+1:].has(toward) || lead.at(i+1).is(self) || lead[i+1:].has(verbs) && w.is(let)) {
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
	case before.is(toward) && isPlural(p.at(i-2)) && !p[:i].has(call|let|self|person|wish):
		return false // "Cars to rent"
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
	return w.is(harmless) || !w.is(send) && !objectOf(p, i).has(info|part) && (next.is(nouns) || next.text == "now" || w.is(till) && next.is(link))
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
