// Package vault keeps a session's sensitive values in RAM and stands handles in for them. It seals results, finds
// known values again in any text, and fills handles back in. It knows nothing of tools, cards or storage: who may see
// or send a value is the gate's decision.
//
// Whatever comes from a page must pass Defuse before it meets a Vault, which takes every handle for its own.
package vault

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"chaperone/agent/vault/contact"
)

// A Vault belongs to one session and is safe for concurrent use. JSON that passes through it keeps its key order
// and its exact numbers.
type Vault struct {
	mu      sync.Mutex
	nextID  int
	byID    map[string]*secret
	byValue map[identity]*secret
	details Details
	index   index
	version int
	// hidden has the spellings of values that get no handle, such as the API key.
	hidden []string
	// sharing is set once the person has shared a value with the model.
	sharing bool
	// messages has the person's messages, folded.
	messages []string
	// notCards has the numbers that pass for a card's, and that a shop gave as an order's or a product's.
	notCards map[string]bool
	// lastScrubbed is the last large value in which there is nothing left to scrub.
	lastScrubbed []byte
}

// identity makes one value from one origin keep one handle. The value is JSON, so 7 and "7" differ.
type identity struct{ origin, value string }

type secret struct {
	identity
	// handle is empty for a part, until a text is found to hold it.
	handle string
	text   string
	// label is the name of the field that the value came from, or else its kind.
	label string
	kind  contact.Kind
	// whole is the secret that this one is a part of, such as the name of a surname.
	whole          *secret
	shared, learnt bool
	// offeredIn names the input fields among whose choices a site has listed this value.
	offeredIn []string
	// forms are the ways in which the index finds this value.
	forms []*form
	// shopPhrases are the texts in a shop's own fields that happen to hold this value, in lower case.
	shopPhrases []string
}

// New returns an empty vault whose handles count from firstID. A continued session must start past its old handles.
func New(firstID int) *Vault {
	return &Vault{nextID: max(firstID, 0), byID: map[string]*secret{}, byValue: map[identity]*secret{}, notCards: map[string]bool{}}
}

// keep gives a value its handle, and does not yet make Scrub find it. The value is the JSON form of text.
func (v *Vault) keep(origin, value, text, label string, kind contact.Kind) *secret {
	if clean := v.hide(text); clean != text {
		value, text = quote(clean), clean
	}
	s := v.byValue[identity{origin, value}]
	if s == nil {
		// The copies let go of the result that the value was cut from.
		s = &secret{identity: identity{origin, strings.Clone(value)}, text: strings.Clone(text)}
		v.byValue[s.identity] = s
		v.number(s)
	}
	s.label, s.kind = cmp.Or(s.label, strings.Clone(label), string(kind)), cmp.Or(s.kind, kind)
	return s
}

// number gives s the next numbered handle.
func (v *Vault) number(s *secret) {
	id := strconv.Itoa(v.nextID)
	s.handle, v.byID[id] = handleFor(id), s
	v.nextID++
}

// learn makes Scrub find s and its identifying parts from now on, but for those that are too ordinary for that.
func (v *Vault) learn(s *secret) {
	if s.learnt {
		return
	}
	s.learnt = true
	for _, each := range append([]*secret{s}, partsOf(s)...) {
		if !each.isOrdinary() && v.index.add(each) {
			v.version++
			v.lastScrubbed = v.lastScrubbed[:0]
		}
	}
}

func (s *secret) isShared() bool { return s.shared || s.whole != nil && s.whole.shared }

// Share lets the values behind the handles in sealed go to the model.
func (v *Vault) Share(sealed json.RawMessage) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, m := range mentionsIn(string(sealed)) {
		if s := v.byID[m.id]; s != nil {
			s.shared, v.sharing = true, true
			for _, f := range s.forms {
				f.secret = s
			}
		}
	}
}

// HasSealed reports whether a site or the person's messages have given a private value. Unused details do not count.
func (v *Vault) HasSealed() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return len(v.byValue) > 0
}

// Reveal returns the value behind a handle, for the person's eyes.
func (v *Vault) Reveal(handle string) (value string, ok bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if s := v.exactly(handle); s != nil {
		return s.text, true
	}
	return "", false
}

// Label returns the name of the field that a handle's value came from, or "". It is never a value.
func (v *Vault) Label(handle string) string {
	v.mu.Lock()
	defer v.mu.Unlock()
	if s := v.exactly(handle); s != nil && len(v.index.find(s.label)) == 0 {
		return s.label
	}
	return ""
}

// Version grows whenever a value becomes known that Scrub would replace, so earlier text needs scrubbing again.
func (v *Vault) Version() int {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.version
}

const (
	hiddenMark = "[hidden]"
	// Local model servers take placeholder keys such as "none" or "ollama", which would blank out ordinary words.
	shortestHidden = 8
)

// Hide makes every scrub replace value, such as the API key, with "[hidden]". It gets no handle and cannot be filled in.
func (v *Vault) Hide(value string) {
	if len(value) < shortestHidden {
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.lastScrubbed = v.lastScrubbed[:0]
	quoted := quote(value)
	for _, spelling := range []string{value, url.QueryEscape(value), quoted[1 : len(quoted)-1], strings.ReplaceAll(value, "/", `\/`)} {
		if !slices.Contains(v.hidden, spelling) {
			v.hidden = append(v.hidden, spelling)
		}
	}
}

func (v *Vault) hide(text string) string {
	for _, h := range v.hidden {
		text = strings.ReplaceAll(text, h, hiddenMark)
	}
	return text
}

// Forget drops every value. Their handles are unknown from then on, and are not given out again.
func (v *Vault) Forget() {
	v.mu.Lock()
	defer v.mu.Unlock()
	clear(v.byID)
	clear(v.byValue)
	v.index, v.lastScrubbed, v.details, v.messages = index{}, nil, nil, nil
}
