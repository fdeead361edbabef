package vault

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

const (
	secretReference = "secret_reference"
	// Anything nested deeper is sealed as one value, which bounds the work on a hostile result.
	deepestShape = 64
)

// Seal returns the shape of a sensitive result: each value, and each key that is no field name, becomes a handle.
// Booleans, null, empty strings and a known status word stay. So does the type of an MCP content item, and JSON inside
// a result's text is sealed by its shape too.
func (v *Vault) Seal(origin string, value json.RawMessage) json.RawMessage {
	return v.sealShape(sealer{vault: v, origin: origin}, value)
}

// SealEcho is Seal for the result of a call that is sensitive only because a handle was filled into its input. Its
// values get handles but do not become known, so a cart that comes back with the address does not blank out the
// products' names everywhere else.
func (v *Vault) SealEcho(origin string, value json.RawMessage) json.RawMessage {
	return v.sealShape(sealer{vault: v, origin: origin, echo: true}, value)
}

func (v *Vault) sealShape(s sealer, value json.RawMessage) json.RawMessage {
	if len(value) == 0 {
		return value
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	return json.RawMessage(s.walk(gjson.Parse(asJSON(value)), position{sealed: true, isResult: true}))
}

// SealText returns one handle for the whole of text, such as a sensitive tool's error.
func (v *Vault) SealText(origin, text string) string {
	v.mu.Lock()
	defer v.mu.Unlock()
	return sealer{vault: v, origin: origin}.handle(quote(text), text, "")
}

// SealMarked seals only the fields that schema marks, secret_reference items and card numbers. The schema may be nil.
// It returns its argument when there are none.
func (v *Vault) SealMarked(origin string, value, schema json.RawMessage) json.RawMessage {
	root := parseSchema(schema)
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(value) > 0 && (root != nil || mayHoldWord(value, secretReference)) {
		before := gjson.Parse(asJSON(value))
		after := sealer{vault: v, origin: origin, root: root}.walk(before, position{schemas: root.top(), isResult: true})
		if after != before.Raw {
			value = json.RawMessage(after)
		}
	}
	return v.scrubJSON(value, scrubbing{cardsOnly: true, origin: origin})
}

// A sealer walks one value while the vault is locked.
type sealer struct {
	vault  *Vault
	origin string
	root   *schema
	echo   bool
}

// position is what the walk knows about the place of a value.
type position struct {
	schemas schemas
	// label is the nearest field name above.
	label string
	depth int
	// sealed is set inside a sensitive value.
	sealed bool
	// isResult is set where a whole result stands, which may be JSON inside a string; isContent, in an MCP content list.
	isResult, isContent bool
}

// walk returns the sealed JSON for value, and value.Raw itself if nothing in it is sealed.
func (s sealer) walk(value gjson.Result, at position) string {
	marked := at.schemas.marked()
	at.sealed = at.sealed || marked
	switch {
	case value.Type == gjson.Null, value.IsBool() && !marked:
		return value.Raw
	case value.Type == gjson.JSON && at.depth < deepestShape:
		return s.members(value, at)
	case value.Type == gjson.String:
		t := token{raw: value.Raw, text: unquote(value.Raw)}
		if at.isResult && isDocument(t.text) {
			inner := gjson.Parse(t.text)
			if after := s.walk(inner, at); after != inner.Raw {
				return quote(after)
			}
		} else if at.sealed {
			return t.with(s.text(t, at.label))
		}
	case at.sealed, value.Type == gjson.JSON && (len(at.schemas) > 0 || strings.Contains(value.Raw, secretReference)):
		return quote(s.handle(value.Raw, value.Raw, at.label))
	}
	return value.Raw
}

func (s sealer) members(parent gjson.Result, at position) string {
	inner := position{label: at.label, depth: at.depth + 1, sealed: at.sealed}
	if parent.IsArray() {
		return editMembers(parent, func(i, item gjson.Result) string {
			inner.schemas, inner.isContent = s.root.item(at.schemas, int(i.Int())), at.isContent
			return s.walk(item, inner)
		})
	}
	isReference := parent.Get("type").Str == secretReference
	return editEntries(parent, func(key, value gjson.Result) (string, string) {
		return s.field(token{raw: key.Raw, text: unquote(key.Raw)}, value, at, inner, isReference)
	})
}

func (s sealer) field(key token, value gjson.Result, at, inner position, isReference bool) (name, after string) {
	name, inner.schemas = key.raw, s.root.property(at.schemas, key.text)
	if isFieldName(key.text) && (!at.sealed || len(s.vault.index.find(key.text)) == 0) {
		inner.label = key.text
	} else if at.sealed {
		name = key.with(s.text(key, at.label))
	}
	switch {
	case key.text == "status" && isStatusWord(value.Str) && !inner.schemas.marked(),
		key.text == "type" && (at.isContent || isReference) && isContentType(value.Str):
		return name, value.Raw
	case isReference:
		// The label is what the page wants shown in the secret's place.
		inner.sealed = at.sealed || key.text != "label"
	case at.isResult && key.text == "content":
		inner.isContent = true
	case at.isResult && key.text == "structuredContent", at.isContent && key.text == "text":
		inner.isResult, inner.label, inner.schemas = true, "", append(inner.schemas, s.root.top()...)
	}
	return name, s.walk(value, inner)
}

// text seals a string. Handles in it stay as they are, so that they keep their own origin.
func (s sealer) text(t token, label string) string {
	return s.vault.aroundHandles(t.text, func(stretch string) string {
		switch {
		case strings.TrimSpace(stretch) == "":
			return stretch
		case stretch == t.text && !strings.Contains(t.raw, `\`):
			return s.handle(t.raw, stretch, label)
		}
		return s.handle(quote(stretch), stretch, label)
	})
}

func (s sealer) handle(value, text, label string) string {
	kept := s.vault.keep(s.origin, value, text, label)
	if !s.echo {
		s.vault.learn(kept)
	}
	return kept.handle
}
