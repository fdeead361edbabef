package classify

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

func describe(t Tool, name phrase) (r reading) {
	opening := true
	for sentence := range sentences(t.Description, t.Name) {
		for clause := range sentence.split(and | comma) {
			clause.joinParticle()
		}
		if opening {
			r.acts, r.namesDeal, opening = opensWithAct(sentence), opensWithDeal(sentence), false
			r.actsOnDeal = unknownActOnDeal(sentence, name)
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

func (r *reading) readClause(clause phrase, s *scope) {
	lead := clause.until(not | when)
	if clause[0].text == "which" && r.first == unclear {
		lead = nil // "Which emails the shop sends."
	}
	if binds(lead) && !s.listing && !lead.has(look|info) || saysCharged(clause) {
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
	if byPerson && clause[:i].hasText("we", "you") && !clause[:i].has(toward) && !s.listing && !s.unreal && !denies(rest) && !clause.has(later|till) {
		// "We take the money now" may tell of this tool, or of the shop at large.
		r.mentionsBuying = r.mentionsBuying || spendsOn(verb, objectOf(clause, i), clause)
		s.unreal = true
		return
	}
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
	r.stopsShort = r.stopsShort || d == browses || clause.has(till|deal) && object.has(info|part) ||
		d == looks && object.hasText("url", "link")
	// In "Shows films that you can rent or buy", the last verb is as unreal as the one before.
	s.unreal = rest.has(when|which) && rest.has(person) && rest.at(len(rest)-1).is(verbs) || personMay(rest)
	s.listing = s.listing || d == looks || verb.is(move) && rest.at(0).text == "by"
	r.readPurpose(rest, d, s)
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

// saysFinal is true for "It is gone for good" and "This cannot be undone".
func saysFinal(sentence phrase) bool {
	return sentence.has(not) && sentence.hasText("undone", "reversed", "recovered", "restored", "recovery", "ruckgangig", "deshacer", "desfeita", "ongedaan") ||
		sentence.until(not).has(forever)
}

// readPurpose reads on after the main verb: "Uses the saved card to pay", "Ends the visit by placing the order".
// What a tool finds or edits "to buy" is not bought by it.
func (r *reading) readPurpose(rest phrase, main deed, s *scope) {
	rest = rest.until(not | when)
	for i, w := range rest {
		before := rest.at(i - 1)
		switch {
		case !w.is(verbs):
		case w.is(gerund) && (before.text == "by" || before.text == "thereby" || before.is(toward) && i == 1) && main != looks,
			before.is(which) && main != looks && isPlural(w) && actsAt(rest, i, true):
			r.note(deedOf(w, objectOf(rest, i), rest[i:]))
		case before.is(toward) && !w.is(nouns):
			s.unreal = true
		}
	}
}
