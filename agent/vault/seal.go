package vault

import (
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"

	"chaperone/agent/toolresult"
	"chaperone/agent/vault/contact"
)

// FromPerson is the origin of a value that the person wrote, or that turned up with no site to give it to.
const FromPerson = ""

// Extent says how much of a result is sealed.
type Extent int

// The extents, from the least to the most.
const (
	// PrivateParts seals the person's contact data, the fields that the schema marks, secret_reference items and cards.
	PrivateParts Extent = iota
	// AllButOrderAndMessages is AllButOrder that also leaves the shop's own sentences.
	AllButOrderAndMessages
	// AllButOrder is AllValues that leaves the state, the lines and the totals of a cart or an order.
	AllButOrder
	// AllValues is for a result that may hold a filled-in value in a shape that no search would find. Only its private
	// parts become known, so that it does not blank out the products' names everywhere else.
	AllValues
	// Sensitive is AllValues for a sensitive tool, each of whose values becomes known.
	Sensitive
)

// Source is where a result comes from. Schema may be nil.
type Source struct {
	Origin, Tool string
	Schema       json.RawMessage
}

// Seal puts handles in place of a result's values. Where all are sealed, the shape stays: field names, booleans, null,
// empty strings, a known status word and the type of an MCP content item. JSON inside a string is sealed by its shape
// too. Seal returns its argument if there is nothing to seal.
func (v *Vault) Seal(from Source, value json.RawMessage, extent Extent) json.RawMessage {
	place := contact.ResultOf(from.Origin, from.Tool)
	if extent == Sensitive {
		place = contact.Private()
	}
	return v.seal(&sealer{origin: from.Origin, root: parseSchema(from.Schema), extent: extent, top: place, findsContact: true}, value)
}

// SealMarked seals only the fields that schema marks, secret_reference items and card numbers. It is for a call's input.
func (v *Vault) SealMarked(origin string, value, schema json.RawMessage) json.RawMessage {
	return v.seal(&sealer{origin: origin, root: parseSchema(schema), top: contact.Private()}, value)
}

// seal walks a value with s if a quick look finds a reason to, and then seals its card numbers.
func (v *Vault) seal(s *sealer, value json.RawMessage) json.RawMessage {
	if len(value) == 0 {
		return value
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	s.vault, s.hasReferences = v, mayHoldWord(value, referenceEnding)
	at := position{schemas: s.root.top(), contact: s.top, wrapping: toolresult.Whole, private: s.extent == Sensitive}
	if s.mayFind(string(value), at) {
		before := gjson.Parse(asJSON(value))
		if after := s.walk(before, at); after != before.Raw {
			value = json.RawMessage(after)
		}
		s.learn()
	}
	return v.scrubJSON(value, scrubbing{cardsOnly: true, origin: s.origin})
}

// SealError is Seal for the text of a tool's error. From AllButOrder on, the whole text gets one handle.
func (v *Vault) SealError(from Source, text string, extent Extent) string {
	if extent < AllButOrder {
		return v.sealFound(from.Origin, text, contact.ResultOf(from.Origin, from.Tool).InText(text))
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	kept := v.keep(from.Origin, quote(text), text, "", contact.None)
	if extent == Sensitive {
		v.learn(kept)
	}
	return kept.handle
}

// SealValue gives one handle for the whole of a text, and makes it known. label says what it is, and may be empty.
func (v *Vault) SealValue(origin, label, text string) string {
	v.mu.Lock()
	defer v.mu.Unlock()
	kept := v.keep(origin, quote(text), text, label, contact.KindOf(label))
	v.learn(kept)
	return kept.handle
}

// ShowsPrivate reports whether a page has contact data or a known value in it. It learns nothing.
func (v *Vault) ShowsPrivate(origin, text string, markup contact.Markup) bool {
	place := contact.PageOf(origin)
	return v.Holds(text) || len(place.InText(text)) > 0 || len(place.InMarkup(markup)) > 0
}

// LearnMarkup makes the person's values known that a page's markup points to, so that Scrub finds them in its text.
func (v *Vault) LearnMarkup(origin string, markup contact.Markup) {
	for _, part := range contact.PageOf(origin).InMarkup(markup) {
		text := DefuseText(part.Text)
		v.sealFound(origin, text, []contact.Match{{End: len(text), Kind: part.Kind}})
	}
}

// SealPage seals the person's contact data in what a page shows: its text, its title or a dialog.
func (v *Vault) SealPage(origin, text string) string {
	return v.sealFound(origin, text, contact.PageOf(origin).InText(text))
}

// SealMessage seals the e-mail addresses, phone numbers and own address in what the person wrote. A value that
// is known already, such as one of the details, keeps its handle.
func (v *Vault) SealMessage(text string) string {
	v.mu.Lock()
	defer v.mu.Unlock()
	s := &sealer{vault: v, origin: FromPerson, reusesKnown: true}
	text = s.matches(text, contact.InMessage(text))
	s.learn()
	if words := foldedWords(text); !slices.Contains(v.messages, words) {
		v.messages = append(v.messages, words)
	}
	return text
}

func (v *Vault) sealFound(origin, text string, found []contact.Match) string {
	v.mu.Lock()
	defer v.mu.Unlock()
	s := &sealer{vault: v, origin: origin}
	defer s.learn()
	return s.matches(text, found)
}
