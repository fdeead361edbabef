package vault

import (
	"encoding/json"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const handleWord = "secret"

// A handle's id is a number, or the name of one of the person's details after "my.".
var handleID = regexp.MustCompile(`^(?:0|[1-9][0-9]{0,8}|my(?:\.[a-z0-9-]{1,24}){1,2})`)

func handleFor(id string) string { return "{{" + handleWord + ":" + id + "}}" }

// A mention is a place in a text that opens like a handle. Its punctuation may be percent-encoded.
type mention struct {
	start, end int
	// id is empty if the mention only opens like a handle.
	id string
}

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
			m := mention{start: len(before), end: len(text) - len(rest)}
			id := handleID.FindString(rest)
			after, closed := cutMark(rest[len(id):], "}", "%7D")
			if after, twice = cutMark(after, "}", "%7D"); id != "" && closed && twice {
				m.end, m.id = len(text)-len(after), id
			}
			if !yield(m) {
				return
			}
		}
	}
}

// Handles lists the handles in a text, in order. One that an address has percent-encoded is given in its plain form.
func Handles(text string) (handles []string) {
	ReplaceHandles(text, func(handle string) string {
		handles = append(handles, handle)
		return handle
	})
	return handles
}

// ReplaceHandles puts what replace returns in the place of each handle that Handles would list.
func ReplaceHandles(text string, replace func(handle string) string) string {
	out := splice{source: text}
	for m := range mentions(text) {
		if m.id != "" {
			out.replace(m.start, m.end, replace(handleFor(m.id)))
		}
	}
	return out.String()
}

// LastNumber gives the highest number of a handle in the text, or 0.
func LastNumber(text string) (last int) {
	for m := range mentions(text) {
		number, _ := strconv.Atoi(m.id) // A detail has no number, and counts as 0.
		last = max(last, number)
	}
	return last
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

// mayMention looks for the word after its brace, however that is written, because an "s" alone is too common to seek.
func mayMention(json []byte) bool {
	return mayHoldWord(json, "{"+handleWord, "7B"+handleWord, "7b"+handleWord)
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

// hasIssued reports whether an id is this session's, even if the vault no longer has its value.
func (v *Vault) hasIssued(id string) bool {
	if number, err := strconv.Atoi(id); err == nil {
		return number < v.nextID
	}
	return isDetailName(strings.TrimPrefix(id, detailPrefix))
}

// betweenHandles yields the start and the end of each stretch of text between this session's handles.
func (v *Vault) betweenHandles(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		from := 0
		for m := range mentions(text) {
			if !v.hasIssued(m.id) {
				continue
			}
			if !yield(from, m.start) {
				return
			}
			from = m.end
		}
		yield(from, len(text))
	}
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
