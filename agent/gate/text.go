package gate

import (
	"encoding/json"

	"chaperone/agent/journal"
)

func quote(text string) json.RawMessage { return encode(text) }

// encode is for values that always have a JSON form.
func encode(value any) json.RawMessage {
	encoded, _ := journal.Marshal(value)
	return encoded
}
