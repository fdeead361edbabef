package gate

import (
	"encoding/json"
	"strings"

	"chaperone/agent/journal"
)

// Texts that a page or a model writes onto a card are cut to these many bytes.
const (
	maxName     = 200
	maxSentence = 2000
)

func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}

func quote(text string) json.RawMessage { return encode(text) }

// encode is for values that always have a JSON form.
func encode(value any) json.RawMessage {
	encoded, _ := journal.Marshal(value)
	return encoded
}
