package model

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"
)

const (
	maxName = 64
	// idLength is the only length of a call's id that Mistral's templates take.
	idLength = 9
)

// WireName gives a function name that every provider takes: a letter, then up to 63 letters, digits, "_" or "-".
// A name that is already valid and free is kept. A shortened or taken one gets a hash of the original,
// so the same name and the same taken names always give the same result. taken may be nil.
func WireName(name string, taken func(string) bool) string {
	base := strings.Map(func(r rune) rune {
		if isLetter(r) || r >= '0' && r <= '9' || r == '-' {
			return r
		}
		return '_'
	}, name)
	if base == "" || !isLetter(rune(base[0])) {
		base = "tool_" + base
	}
	wire := base
	for n := 0; len(wire) > maxName || taken != nil && taken(wire); n++ {
		suffix := "_" + digest(name + strconv.Itoa(n))[:6]
		wire = base[:min(len(base), maxName-len(suffix))] + suffix
	}
	return wire
}

func isLetter(r rune) bool { return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' }

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

// completeCalls gives each call arguments, and an id that nothing earlier in the conversation has.
func completeCalls(calls []Call, earlier []Message) {
	used := map[string]bool{"": true}
	for _, message := range earlier {
		for _, call := range message.Calls {
			used[call.ID] = true
		}
	}
	for i := range calls {
		call := &calls[i]
		for used[call.ID] {
			call.ID = rand.Text()[:idLength]
		}
		used[call.ID] = true
		if strings.TrimSpace(call.Arguments) == "" {
			call.Arguments = "{}"
		}
	}
}
