package vault

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"chaperone/agent/vault/contact"
)

// Use is one handle in a call's input or an address.
type Use struct {
	Handle string
	// Origin is the site that the value came from, FromDetails or FromPerson.
	Origin string
	Label  string
	// OwnKind is set if the handle stands only in fields that ask for such a value: a field of the name that it came
	// from, one that offered it as a choice, or any address field for a street.
	OwnKind bool
	// IsContact is set for a name, an address, an e-mail address or a phone number.
	IsContact bool
}

// Uses lists the handles in a text or JSON, each once. The error for an unknown handle is written for the model.
func (v *Vault) Uses(text string) ([]Use, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	var uses []Use
	seen := map[string]bool{}
	all := mentionsIn(text)
	if len(all) == 0 {
		return nil, nil
	}
	misplaced := v.misplacedIn(text)
	for _, m := range all {
		s := v.byID[m.id]
		switch {
		case m.id == "":
			return nil, fmt.Errorf("a handle is malformed: copy it exactly as a result gave it, in the form %s", "{{secret:NUMBER}}")
		case s == nil && strings.HasPrefix(m.id, detailPrefix):
			return nil, fmt.Errorf("the handle %s stands for no detail that is kept: only those that were listed can be used", handleFor(m.id))
		case s == nil:
			return nil, fmt.Errorf("the handle %s stands for no value in this session: call the tool that returns the value again, and use the handle it gives", handleFor(m.id))
		case !seen[m.id]:
			seen[m.id] = true
			uses = append(uses, Use{Handle: s.handle, Origin: s.origin, Label: s.label, OwnKind: !misplaced[s], IsContact: s.kind != contact.None && s.kind != contact.Identity})
		}
	}
	return uses, nil
}

// misplacedIn gives the values that stand somewhere in an input where their kind is not asked for.
func (v *Vault) misplacedIn(input string) map[*secret]bool {
	misplaced := map[*secret]bool{}
	rewriteJSON(asJSON([]byte(input)), func(t token) string {
		for m := range mentions(t.text) {
			if s := v.byID[m.id]; s != nil && !s.belongsIn(t.field) {
				misplaced[s] = true
			}
		}
		return t.raw
	})
	return misplaced
}

func (s *secret) belongsIn(field string) bool {
	_, label := SplitDetail(s.label)
	return field != "" && (slices.Equal(wordsOf(field), wordsOf(label)) || slices.Contains(s.offeredIn, field)) ||
		s.kind != contact.None && contact.KindOf(field).Family() == s.kind.Family()
}

// Fill puts the values in. A string that is one handle becomes the original value with its type; in a longer string or
// a key, a handle becomes the value's text. Unknown handles stay.
func (v *Vault) Fill(input json.RawMessage) json.RawMessage {
	if !mayMention(input) {
		return input
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.openJSON(input, everySecret)
}

// FillURL puts the values into an address, percent-encoded so that none can change its structure.
func (v *Vault) FillURL(address string) string {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.open(address, everySecret, true)
}

func everySecret(*secret) bool { return true }

func (v *Vault) open(text string, may func(*secret) bool, inAddress bool) string {
	out := splice{source: text}
	for m := range mentions(text) {
		s := v.byID[m.id]
		if s == nil || !may(s) {
			continue
		}
		value := s.text
		if inAddress || text[m.start] == '%' {
			value = strings.ReplaceAll(url.QueryEscape(value), "+", "%20")
		}
		out.replace(m.start, m.end, value)
	}
	return out.String()
}

func (v *Vault) openJSON(value json.RawMessage, may func(*secret) bool) json.RawMessage {
	return rewriteMessage(value, func(t token) string {
		if s := v.exactly(t.text); s != nil && may(s) && !t.isKey {
			return s.value
		}
		return t.with(v.open(t.text, may, false))
	})
}
