package core

import "strings"

// Texts that a page or a model writes onto a card or into a message are cut to these many bytes.
const (
	MaxName     = 200
	MaxSentence = 2000
)

// Clip cuts a text to at most that many bytes, and marks the cut.
func Clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}
