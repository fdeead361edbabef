package vault

import (
	"encoding/json"
	"fmt"
	"iter"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

const (
	handleWord = "secret"
	// noID marks a mention that opens like a handle and is none.
	noID = -1
)

func handleFor(id int) string { return "{{" + handleWord + ":" + strconv.Itoa(id) + "}}" }

// A mention is a place in a text that opens like a handle. Its punctuation may be percent-encoded.
type mention struct{ start, end, id int }

func mentions(text string) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		for from := 0; ; {
			i := strings.Index(text[from:], handleWord)
			if i < 0 {
				return
			}
			word := from + i
			from = word + len(handleWord)
			before, opened := cutBrace(text[:word])
			before, twice := cutBrace(before)
			rest, colon := cutMark(text[from:], ":", "%3A")
			if !opened || !twice || !colon {
				continue
			}
			m := mention{len(before), len(text) - len(rest), noID}
			after := strings.TrimLeft(rest, "0123456789")
			id, err := strconv.Atoi(rest[:len(rest)-len(after)])
			after, closed := cutMark(after, "}", "%7D")
			if after, twice = cutMark(after, "}", "%7D"); err == nil && closed && twice && (id == 0 || rest[0] != '0') {
				m.end, m.id = len(text)-len(after), id
			}
			if !yield(m) {
				return
			}
		}
	}
}

func cutBrace(text string) (before string, found bool) {
	if n := len(text) - len("%7B"); n >= 0 && strings.EqualFold(text[n:], "%7B") {
		return text[:n], true
	}
	return strings.CutSuffix(text, "{")
}

func cutMark(text, plain, encoded string) (after string, found bool) {
	if len(text) >= len(encoded) && strings.EqualFold(text[:len(encoded)], encoded) {
		return text[len(encoded):], true
	}
	return strings.CutPrefix(text, plain)
}

// mentionsIn reads text both as it stands and, if it is JSON, as Fill would, so that no escape hides a handle.
func mentionsIn(text string) []mention {
	found := slices.Collect(mentions(text))
	if strings.Contains(text, `\u`) && json.Valid([]byte(text)) {
		rewriteJSON(text, func(t token) string {
			found = slices.AppendSeq(found, mentions(t.text))
			return t.raw
		})
	}
	return found
}

// exactly returns the secret whose handle is the whole of text, or nil.
func (v *Vault) exactly(text string) *secret {
	for m := range mentions(text) {
		if m.start == 0 && m.end == len(text) {
			return v.byID[m.id]
		}
	}
	return nil
}

// aroundHandles rewrites the stretches of text between this session's handles.
func (v *Vault) aroundHandles(text string, rewrite func(string) string) string {
	out := splice{source: text}
	from := 0
	for m := range mentions(text) {
		if m.id != noID && m.id < v.nextID {
			out.replace(from, m.start, rewrite(text[from:m.start]))
			from = m.end
		}
	}
	out.replace(from, len(text), rewrite(text[from:]))
	return out.String()
}

// Use is one handle in a call's input or an address.
type Use struct {
	Handle string
	// Origin is the site that the value came from, and empty for a card number that Scrub met.
	Origin string
}

// Uses lists the handles in a text or JSON, each once. The error for an unknown handle is written for the model.
func (v *Vault) Uses(text string) ([]Use, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	var uses []Use
	seen := map[int]bool{}
	for _, m := range mentionsIn(text) {
		s := v.byID[m.id]
		switch {
		case m.id == noID:
			return nil, fmt.Errorf("a handle is malformed: copy it exactly as a result gave it, in the form %s", "{{secret:NUMBER}}")
		case s == nil:
			return nil, fmt.Errorf("the handle %s stands for no value in this session: call the tool that returns the value again, and use the handle it gives", handleFor(m.id))
		case !seen[m.id]:
			seen[m.id] = true
			uses = append(uses, Use{s.handle, s.origin})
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

// Defuse is DefuseText for every string and key. It returns its argument when there is nothing to break.
func Defuse(value json.RawMessage) json.RawMessage {
	if !mayMention(value) {
		return value
	}
	return rewriteMessage(value, func(t token) string { return t.with(DefuseText(t.text)) })
}

// DefuseText breaks whatever opens like a handle, so that a page cannot forge one.
func DefuseText(text string) string {
	out := splice{source: text}
	for m := range mentions(text) {
		word := m.start + strings.Index(text[m.start:], handleWord)
		out.replace(word, word, "not-")
	}
	return out.String()
}
