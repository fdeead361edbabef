package vault

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/toolresult"
	"chaperone/agent/vault/contact"
)

const (
	secretReference = "secret_reference"
	// referenceEnding is quicker to seek than the whole word.
	referenceEnding = "_reference"
	// From this size on, a part of a result is walked only if a quick look finds a reason to.
	largePart = 2 << 10
	// Anything nested deeper is sealed as one value, which bounds the work on a hostile result.
	deepestShape = 64
)

// A sealer walks one value while the vault is locked.
type sealer struct {
	vault  *Vault
	origin string
	root   *schema
	extent Extent
	// top is the place of the whole answer.
	top contact.Place
	// findsContact seals the person's contact data too, and reusesKnown gives a known value the handle that it has.
	findsContact, reusesKnown bool
	// hasReferences is set if the value may have a secret_reference item somewhere.
	hasReferences bool
	// private has the values to learn. They are learnt after the walk, so that the index is built once.
	private []*secret
}

// position is what the walk knows about the place of a value.
type position struct {
	schemas  schemas
	contact  contact.Place
	wrapping toolresult.Place
	// label is the nearest field name above, and kind is set if that field holds the person's contact data.
	label string
	kind  contact.Kind
	depth int
	// private is set inside a sensitive value, and inOrder inside the lines or totals of a cart.
	private, inOrder bool
}

func (s *sealer) learn() {
	for _, each := range s.private {
		s.vault.learn(each)
	}
}

// walk returns the sealed JSON for value, and value.Raw itself if nothing in it is sealed.
func (s *sealer) walk(value gjson.Result, at position) string {
	marked := at.schemas.marked()
	at.private = at.private || marked
	switch {
	case value.Type == gjson.Null, value.IsBool() && !marked:
		return value.Raw
	case value.Type == gjson.JSON && len(value.Raw) >= largePart && !s.mayFind(value.Raw, at):
		return value.Raw
	case value.Type == gjson.JSON && at.depth < deepestShape:
		return s.members(value, at)
	case value.Type == gjson.String:
		return s.string(token{raw: value.Raw, text: unquote(value.Raw)}, at)
	case s.seals(at), value.Type == gjson.JSON && s.mayFind(value.Raw, at):
		return quote(s.handle(value.Raw, value.Raw, at))
	}
	return value.Raw
}

// mayFind is false for an object or a list in which a walk would seal nothing.
func (s *sealer) mayFind(json string, at position) bool {
	return at.private || at.kind != contact.None || s.extent > PrivateParts || len(at.schemas) > 0 ||
		s.hasReferences && mayHoldWord([]byte(json), referenceEnding) || s.findsContact && at.contact.MayHold(json)
}

// seals reports whether a value at this position gets a handle as a whole.
func (s *sealer) seals(at position) bool {
	if at.private || at.kind != contact.None || s.extent >= AllValues {
		return true
	}
	if s.extent == PrivateParts || at.inOrder || isPriceField(at.label) || endsIn(at.label, stateWords) || at.label == "id" || strings.HasSuffix(at.label, "_id") {
		return false
	}
	return s.extent == AllButOrder || at.label != "" && !endsIn(at.label, messageWords)
}

func (s *sealer) string(t token, at position) string {
	switch {
	case isDocument(t.text):
		inner := gjson.Parse(t.text)
		at.depth++
		if after := s.walk(inner, at); after != inner.Raw {
			return quote(after)
		}
	case s.seals(at):
		return t.with(s.whole(t, at))
	case s.findsContact:
		return t.with(s.matches(t.text, at.contact.InString(t.text)))
	}
	return t.raw
}

func (s *sealer) members(parent gjson.Result, at position) string {
	inner := at
	inner.depth++
	if parent.IsArray() {
		inner.wrapping = at.wrapping.Item()
		return editMembers(parent, func(i, item gjson.Result) string {
			inner.schemas = s.root.item(at.schemas, int(i.Int()))
			return s.walk(item, inner)
		})
	}
	var kinds map[string]contact.Kind
	if s.findsContact {
		kinds, inner.contact = at.contact.InObject(parent)
		s.joinName(parent, kinds)
	}
	isReference := s.hasReferences && parent.Get("type").Str == secretReference
	return editEntries(parent, func(key, value gjson.Result) (string, string) {
		field := inner
		field.kind = kinds[key.Str]
		return s.field(token{raw: key.Raw, text: unquote(key.Raw)}, value, field, isReference)
	})
}

// joinName learns a first and a last name as one, since either alone may be too ordinary a word.
func (s *sealer) joinName(object gjson.Result, kinds map[string]contact.Kind) {
	names := map[contact.Kind]string{}
	for _, key := range slices.Sorted(maps.Keys(kinds)) {
		names[kinds[key]] = cmp.Or(names[kinds[key]], object.Get(gjson.Escape(key)).Str)
	}
	if given, family := names[contact.GivenName], names[contact.FamilyName]; given != "" && family != "" {
		name := given + " " + family
		s.private = append(s.private, &secret{identity: identity{s.origin, quote(name)}, text: name, label: string(contact.Name), kind: contact.Name})
	}
}

// field seals one member of an object. at is the object's position, with the member's kind.
func (s *sealer) field(key token, value gjson.Result, at position, isReference bool) (name, after string) {
	name, inner := key.raw, at
	inner.schemas, inner.wrapping = s.root.property(at.schemas, key.text), at.wrapping.Into(key.text)
	at.kind = contact.None
	switch hidesKeys := at.private || s.extent > PrivateParts && !at.inOrder; {
	case isFieldName(key.text) && (!at.private || s.vault.index.exactly(key.text) == nil):
		inner.label = key.text
	case hidesKeys && inner.kind == contact.None:
		name = key.with(s.whole(key, at))
	case s.findsContact && strings.Contains(key.text, "@"):
		name = key.with(s.matches(key.text, at.contact.InString(key.text)))
	}
	if inner.wrapping == toolresult.Whole {
		inner.label, inner.schemas, inner.contact = "", append(inner.schemas, s.root.top()...), s.top
	} else {
		inner.contact = at.contact.Into(key.text)
	}
	inner.inOrder = at.inOrder || s.extent > PrivateParts && value.Type == gjson.JSON && endsIn(key.text, listWords)
	switch {
	case key.text == "status" && isStatusWord(value.Str) && !inner.schemas.marked(),
		(inner.wrapping == toolresult.ItemType || isReference && key.text == "type") && isContentType(value.Str):
		return name, value.Raw
	case isReference:
		// The label is what the page wants shown in the secret's place.
		inner.private = at.private || key.text != "label"
	}
	return name, s.walk(value, inner)
}

// whole seals a string. Handles in it stay as they are, so that they keep their own origin.
func (s *sealer) whole(t token, at position) string {
	out := splice{source: t.text}
	for start, end := range s.vault.betweenHandles(t.text) {
		if stretch := t.text[start:end]; strings.TrimSpace(stretch) != "" {
			out.replace(start, end, s.handle(quote(stretch), stretch, at))
		}
	}
	return out.String()
}

// matches seals the contact data that was found in a text.
func (s *sealer) matches(text string, found []contact.Match) string {
	out := splice{source: text}
	for _, m := range found {
		out.replace(m.Start, m.End, s.whole(token{text: text[m.Start:m.End]}, position{kind: m.Kind}))
	}
	return out.String()
}

func (s *sealer) handle(value, text string, at position) string {
	if s.reusesKnown {
		if known := s.vault.index.exactly(text); known != nil && known.handle != "" {
			return known.handle
		}
	}
	kept := s.vault.keep(s.origin, value, text, at.label, at.kind)
	if at.private || at.kind != contact.None {
		s.private = append(s.private, kept)
	}
	return kept.handle
}
