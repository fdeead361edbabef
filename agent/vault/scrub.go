package vault

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
)

// Scrub replaces known values and full card numbers with handles. Scrubbing twice changes nothing more.
func (v *Vault) Scrub(text string) string {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.scrub(text, scrubbing{})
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
	return v.open(v.scrub(text, scrubbing{spareShared: true}), isShared, false)
}

// ForModelJSON is ForModel for every string, key and number.
func (v *Vault) ForModelJSON(value json.RawMessage) json.RawMessage {
	v.mu.Lock()
	defer v.mu.Unlock()
	value = v.scrubJSON(value, scrubbing{spareShared: true})
	if len(v.byID) == 0 || !mayMention(value) {
		return value
	}
	return v.openJSON(value, isShared)
}

// Holds reports whether text has a handle, a known or hidden value, or a card number in it. It learns nothing.
func (v *Vault) Holds(text string) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return len(mentionsIn(text)) > 0 || v.hide(text) != text || len(findCards(text)) > 0 || len(v.index.find(text)) > 0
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

func (v *Vault) scrubJSON(value json.RawMessage, how scrubbing) json.RawMessage {
	if bytes.Equal(value, v.clean) {
		return value
	}
	if (how.cardsOnly || v.index.empty()) && !v.mayHoldCardOrHidden(value) {
		if v.index.empty() {
			v.rememberClean(value)
		}
		return value
	}
	// A card that is met late may stand earlier in a spelling that only the index finds.
	for scrubbed := value; ; {
		version := v.version
		scrubbed = rewriteMessage(scrubbed, func(t token) string { return t.with(v.scrub(t.text, how)) })
		if how.cardsOnly {
			return scrubbed
		}
		if v.version == version {
			if (!how.spareShared || !v.sharing) && bytes.Equal(scrubbed, value) {
				v.rememberClean(value)
			}
			return scrubbed
		}
	}
}

// scrub repeats until nothing changes, because a new handle can leave its neighbour standing as a whole word.
func (v *Vault) scrub(text string, how scrubbing) string {
	if !how.cardsOnly {
		text = v.hide(text)
	}
	for {
		before := text
		text = v.aroundHandles(text, func(stretch string) string { return cover(stretch, v.spans(stretch, how), how) })
		if text == before {
			return text
		}
	}
}

func (v *Vault) spans(text string, how scrubbing) []span {
	cards := findCards(text)
	for i, card := range cards {
		number := plainCard(text[card.start:card.end])
		if known := v.index.forms[string(fold(number, nil).letters)]; known != nil && !how.cardsOnly {
			cards[i].secret = known.secret
			continue
		}
		cards[i].secret = v.keep(how.origin, quote(number), number, "card number")
		v.learn(cards[i].secret)
	}
	if how.cardsOnly {
		return cards
	}
	return append(cards, v.index.find(text)...)
}

// cover puts handles over spans. One inside another is dropped; where two overlap, both handles stand.
func cover(text string, spans []span, how scrubbing) string {
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	out := splice{source: text}
	var last span
	for _, s := range spans {
		switch {
		case s.end <= last.end:
			continue
		case how.spareShared && s.secret.shared:
		case s.secret == last.secret && s.start < last.end:
			out.replace(last.end, s.end, "")
		default:
			out.replace(max(s.start, out.done), s.end, s.secret.handle)
		}
		last = s
	}
	return out.String()
}
