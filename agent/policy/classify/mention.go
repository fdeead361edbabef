package classify

import (
	"slices"
	"strings"
)

// No lexicon holds every verb. Where a tool's own verb is unknown, these weaker signs of a purchase count.

// opensWithAct is true for a description that starts as "Unlocks this …" does, even if the verb is unknown.
func opensWithAct(sentence phrase) bool {
	first := sentence[0]
	if first.is(the | link | when | which | harmless | call | let) {
		return false
	}
	return first.is(verbs) && !first.is(nouns) || sentence.at(1).is(the) && !sentence.at(1).is(link) && !first.is(nouns)
}

// mentionsBuying is true for a clause that speaks of a purchase or a price with no denial or condition before it.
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
	return namesAmount(lead) || lead.has(buy) && !lead.has(thing) && !isPlural(lead[lead.index(buy)]) ||
		slices.ContainsFunc(lead, func(w word) bool { return w.is(deal) && !isPlural(w) && !w.is(many) }) && !lead.at(0).is(the|link)
}

// opensWithDeal is true for "Instant purchase of one item".
func opensWithDeal(sentence phrase) bool {
	if sentence[0].text == "a" {
		sentence = sentence[1:]
	}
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
