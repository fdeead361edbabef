package classify

import "slices"

// A description is what a tool's description says that the tool does.
type description struct {
	// opening is the first sentence.
	opening phrase
	// first is the action of the first verb, greatest is the most serious of all, and afterFirst is the most serious
	// of the others.
	first, greatest, afterFirst action
	cost                        costEvidence

	// changes is set when the tool itself does more than read, and changesRecord when it edits an account, money or a message.
	changes, changesRecord bool
	// stopsShort is set when the tool only leads up to a purchase, or is said to make none.
	stopsShort bool
	// isFinal is set when there is said to be no way back.
	isFinal bool

	readsCart, fillsCart, closesScreen bool
	// These are set by a word anywhere in the description.
	namesCart, namesCheckout, namesMessage, mentionsShopping bool
}

func describe(t Tool) (d description) {
	for sentence := range sentences(t.Description, t.Name) {
		for clause := range sentence.split(conjunction | comma) {
			clause.joinParticle()
		}
		isOpening := d.opening == nil
		if isOpening {
			d.opening, d.closesScreen = slices.Clone(sentence), closesScreen(sentence)
		}
		d.readSentence(sentence, isOpening)
		d.fillsCart = d.fillsCart || fillsCart(sentence, isOpening)
		d.isFinal = d.isFinal || saysFinal(sentence)
		d.namesCart = d.namesCart || sentence.has(cart)
		d.namesCheckout = d.namesCheckout || sentence.has(checkout)
		d.namesMessage = d.namesMessage || sentence.has(message)
		d.mentionsShopping = d.mentionsShopping || sentence.has(cart|checkout|transaction|money|buyVerb|finishVerb|price)
	}
	return d
}

// A sentenceState is what one clause hands on to the next in its sentence.
type sentenceState struct {
	isOpening bool
	// hypothetical is set after an act that is denied or only spoken of, which "or pay" continues.
	hypothetical bool
	// listing is set after a verb that reads, whose objects may look like verbs: "Lists orders and transfers".
	listing bool
	// inSeries is set once a comma has followed such a verb: "Returns names, slugs and publish dates".
	inSeries bool
}

func (d *description) readSentence(sentence phrase, isOpening bool) {
	if sentence[0].is(englishTo) && namesOtherTool(sentence) {
		return // "To pay, call place_order."
	}
	state := sentenceState{isOpening: isOpening}
	for part := range sentence.split(comma) {
		if (!isOpening || d.first != unclear) && isLabel(part, sentence) {
			continue
		}
		state.inSeries = state.listing
		for clause := range part.split(conjunction) {
			if namesOtherTool(clause) && clause.index(useVerb) <= max(0, clause.index(anyVerb)) {
				state.hypothetical = true
				continue
			}
			d.readClause(clause, &state)
			if own := toolAsSubject(clause); own != nil {
				d.readClause(own, &sentenceState{})
			}
		}
	}
}

func (d *description) readClause(clause phrase, state *sentenceState) {
	stated := clause.until(negation | condition)
	if clause[0].text == "which" && d.first == unclear {
		stated = nil // "Which emails the shop sends."
	}
	if isBinding(stated) && !state.listing && !stated.has(readVerb|information) || saysCharged(clause) {
		d.note(spends)
	}
	if !state.listing && !state.hypothetical {
		d.cost = max(d.cost, costIn(clause))
	}
	i := actingVerb(stated, state.listing)
	if i < 0 || state.inSeries && !breaksSeries(clause, i) {
		d.readVerbless(clause, state)
		return
	}
	verb, rest := clause[i], clause[i+1:]
	byPerson := clause[:i].has(person) && !clause[:i].has(allowVerb) && !clause.at(i-1).is(useVerb)
	// A denial carries on in "Does not book or pay". In "Asks no questions and pays", the third person ends it.
	if denies(rest) || byPerson || state.hypothetical && !endsInS(verb) {
		d.stopsShort = d.stopsShort || clause.has(buyVerb|transaction)
		state.hypothetical = true
		return
	}
	object := objectOf(clause, i)
	a := actionInDescription(verb, object, clause)
	d.note(a)
	// Past the first sentence, a verb with no "s" is an instruction to the model: "Use the ids to update a line."
	if a > reads && (state.isOpening || endsInS(verb)) {
		d.changes = true
		d.changesRecord = d.changesRecord || a == edits && editsRecord(clause)
	}
	d.readsCart = d.readsCart || d.greatest == reads && rest[:min(len(rest), 6)].has(cart|checkout)
	d.stopsShort = d.stopsShort || a == navigates || clause.has(checkout|transaction) && object.has(information|setting) ||
		a == reads && object.hasText("url", "link")
	// In "Shows films that you can rent or buy", the last verb is as hypothetical as the one before.
	state.hypothetical = rest.has(condition|relative) && rest.has(person) && rest.at(len(rest)-1).is(anyVerb) ||
		personMay(rest) || rest.has(negation) && rest.at(len(rest)-1).is(anyVerb|gerund)
	state.listing = state.listing || a == reads || verb.is(navigateVerb) && rest.at(0).text == "by"
	d.readPurpose(rest, a, state)
}

// actionInDescription corrects actionOf for the turns of phrase that describe a program and not a shop.
func actionInDescription(verb word, object, clause phrase) action {
	a := actionOf(verb, object, clause)
	switch {
	case a == sends && (object.has(person) || object.hasText("request")) && verb.is(sendVerb) && !clause.has(message):
		return navigates // "Sends the user to the checkout", "Sends a request to the server"
	case a == controls && verb.text == "accepts" && !object.hasText("terms", "offer", "contract", "quote"):
		return unclear // "Accepts a request id"
	}
	return a
}

func (d *description) note(a action) {
	if d.first == unclear {
		d.first = a
	} else {
		d.afterFirst = max(d.afterFirst, a)
	}
	d.greatest = max(d.greatest, a)
}

// readVerbless notes where a clause with no act of the tool's own makes the following ones hypothetical.
func (d *description) readVerbless(clause phrase, state *sentenceState) {
	i := clause.index(negation | condition | relative)
	if i >= 0 && clause[i:].has(anyVerb&^readVerb|chargedParticiple) {
		denied := clause[i:].has(negation)
		state.hypothetical = denied || clause[i:].has(englishTo) || clause.has(person)
		d.stopsShort = d.stopsShort || clause[i].is(negation) && clause[i:].has(buyVerb|finishVerb|createVerb|chargedParticiple)
	}
	state.hypothetical = state.hypothetical || personMay(clause)
}

// readPurpose reads on after the main verb, as in "Ends the visit by placing the order". What a tool finds or edits
// "to buy" is not bought by it.
func (d *description) readPurpose(rest phrase, main action, state *sentenceState) {
	rest = rest.until(negation | condition)
	for i, w := range rest {
		before := rest.at(i - 1)
		switch {
		case !w.is(anyVerb):
		case w.is(gerund) && (before.text == "by" || before.is(englishTo) && i == 1) && main != reads,
			before.is(relative) && main != reads && endsInS(w) && isVerbAt(rest, i, true):
			d.note(actionOf(w, objectOf(rest, i), rest[i:]))
		case before.is(englishTo) && !w.is(anyNoun):
			state.hypothetical = true
		}
	}
}

// opensWithAct is true for a description that starts as "Unlocks this …" does: with a verb, known or not, that neither
// reads nor makes a plain edit.
func (d description) opensWithAct() bool {
	first, second := d.opening.at(0), d.opening.at(1)
	if first.is(determiner | preposition | condition | relative | harmlessVerb | useVerb | allowVerb | anyNoun) {
		return false
	}
	return first.is(anyVerb) || second.is(determiner) && !second.is(preposition)
}
