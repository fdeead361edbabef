package vault

import (
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
)

// Use is one handle in a call's input or an address.
type Use struct {
	Handle string
	// Origin is the site that the value came from, or FromDetails. It is empty for a card number that Scrub met.
	Origin string
}

// Uses lists the handles in a text or JSON, each once. The error for an unknown handle is written for the model.
func (v *Vault) Uses(text string) ([]Use, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	var uses []Use
	seen := map[string]bool{}
	for _, m := range mentionsIn(text) {
		s := v.byID[m.id]
		switch {
		case m.id == "":
			return nil, fmt.Errorf("a handle is malformed: copy it exactly as a result gave it, in the form %s", "{{secret:NUMBER}}")
		case s == nil && strings.HasPrefix(m.id, detailPrefix):
			return nil, fmt.Errorf("the handle %s stands for none of the user's details: use only those that were listed, or ask the user", handleFor(m.id))
		case s == nil:
			return nil, fmt.Errorf("the handle %s stands for no value in this session: call the tool that returns the value again, and use the handle it gives", handleFor(m.id))
		case !seen[m.id]:
			seen[m.id] = true
			uses = append(uses, Use{Handle: s.handle, Origin: s.origin})
		}
	}
	return uses, nil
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

func isShared(s *secret) bool { return s.shared }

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
