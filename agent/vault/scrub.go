package vault

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"chaperone/agent/vault/contact"
)

// Scrub replaces known values and full card numbers with handles. Scrubbing twice changes nothing more.
func (v *Vault) Scrub(text string) string {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.scrub(token{text: text}, scrubbing{})
}

// ScrubShopText is Scrub for a text that is the shop's own, such as a product's name or an order's number. A town, a
// postcode or a past order does not rewrite it, and its digits are no card number.
func (v *Vault) ScrubShopText(text string) string {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.scrub(token{text: text, field: "product"}, scrubbing{})
}

// ScrubJSON is Scrub for every string, key and number. It returns its argument when nothing is found.
func (v *Vault) ScrubJSON(value json.RawMessage) json.RawMessage {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.scrubJSON(value, scrubbing{})
}

// ForModel is Scrub, except that shared values stay and their handles are opened.
func (v *Vault) ForModel(text string) string {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.open(v.scrub(token{text: text}, scrubbing{spareShared: true}), (*secret).isShared, false)
}

// ForModelJSON is ForModel for every string, key and number.
func (v *Vault) ForModelJSON(value json.RawMessage) json.RawMessage {
	v.mu.Lock()
	defer v.mu.Unlock()
	value = v.scrubJSON(value, scrubbing{spareShared: true})
	if !v.sharing || !mayMention(value) {
		return value
	}
	return v.openJSON(value, (*secret).isShared)
}

// Holds reports whether text has a handle, a known or hidden value, or a card number in it. It learns nothing.
func (v *Vault) Holds(text string) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	t := token{text: text}
	return len(mentionsIn(text)) > 0 || v.hide(text) != text || len(v.cardsIn(t)) > 0 || len(v.knownIn(t)) > 0
}

// scrubbing says how one scrub differs from the plain one.
type scrubbing struct {
	spareShared bool
	// cardsOnly leaves known values alone, and gives the cards that it meets to origin.
	cardsOnly bool
	origin    string
}

// A span is a stretch of text that gives a secret away.
type span struct {
	start, end int
	secret     *secret
}

// scrubJSON searches the value once as a whole, and takes it apart only if that finds something. A result is scrubbed
// for the caller, the journal and the model in turn, so the outcome is remembered.
func (v *Vault) scrubJSON(value json.RawMessage, how scrubbing) json.RawMessage {
	if bytes.Equal(value, v.lastScrubbed) {
		return value
	}
	whole := string(value)
	rewrite := func(how scrubbing) {
		value = rewriteMessage(value, func(t token) string { return t.with(v.scrub(t, how)) })
	}
	// Cards come first, because one that is met late may stand earlier in a spelling that only the index finds.
	hasCards := len(findCards(whole)) > 0 || escapesPlainText(value)
	if hasCards {
		rewrite(scrubbing{spareShared: how.spareShared, cardsOnly: true, origin: how.origin})
	}
	if how.cardsOnly {
		return value
	}
	if hasCards || v.hide(whole) != whole || !v.index.empty() && len(v.index.find(withoutJSONEscapes(whole))) > 0 {
		rewrite(how)
	}
	const shortest, longest = 1 << 10, 1 << 20
	if shortest <= len(value) && len(value) <= longest && (!how.spareShared || !v.sharing) {
		v.lastScrubbed = append(v.lastScrubbed[:0], value...)
	}
	return value
}

// scrub repeats until nothing changes, because a new handle can leave its neighbour standing as a whole word.
func (v *Vault) scrub(t token, how scrubbing) string {
	if !how.cardsOnly {
		t.text = v.hide(t.text)
	}
	for {
		before := t.text
		if t.text = v.cover(t.text, v.spans(t, how), how); t.text == before {
			return t.text
		}
	}
}

// spans finds what must be replaced in a token, and learns the card numbers in it.
func (v *Vault) spans(t token, how scrubbing) []span {
	cards := v.cardsIn(t)
	for i, card := range cards {
		number := plainCard(t.text[card.start:card.end])
		// A card that goes to no site keeps the handle that it has.
		if known := v.index.exactly(number); known != nil && how.origin == FromPerson {
			cards[i].secret = known
			continue
		}
		cards[i].secret = v.keep(how.origin, quote(number), number, cardLabel, contact.None)
		v.learn(cards[i].secret)
	}
	if how.cardsOnly {
		return cards
	}
	return append(cards, v.knownIn(t)...)
}

const cardLabel = "card number"

// cardsIn finds the card numbers in a token. Digits in groups are a card's wherever they stand.
func (v *Vault) cardsIn(t token) []span {
	return slices.DeleteFunc(findCards(t.text), func(card span) bool {
		number := t.text[card.start:card.end]
		if allDigits(number) && namesOtherNumber(t.outerField+" "+t.field+" "+t.text[max(0, card.start-lookBack):card.start]) {
			v.notCards[strings.Clone(number)] = true
		}
		return v.notCards[number]
	})
}

// knownIn finds the known values between a token's handles, but for those that are the shop's own where they stand.
func (v *Vault) knownIn(t token) (spans []span) {
	if v.index.empty() {
		return nil
	}
	for start, end := range v.betweenHandles(t.text) {
		for _, s := range v.index.find(t.text[start:end]) {
			if s.start, s.end = s.start+start, s.end+start; !v.isCoincidence(s, t) {
				spans = append(spans, s)
			}
		}
	}
	return spans
}

// cover puts handles over spans. One inside another is dropped; where two overlap, both handles stand.
func (v *Vault) cover(text string, spans []span, how scrubbing) string {
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	out := splice{source: text}
	var last span
	for _, s := range spans {
		switch {
		case s.end <= last.end:
			continue
		case how.spareShared && s.secret.isShared():
		case s.secret == last.secret && s.start < last.end:
			out.replace(last.end, s.end, "")
		default:
			if s.secret.handle == "" {
				v.number(s.secret)
			}
			out.replace(max(s.start, out.done), s.end, s.secret.handle)
		}
		last = s
	}
	return out.String()
}
