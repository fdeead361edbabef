package journal

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
)

// A search finds a session by all that people and the model wrote, by its orders, and by the start of each input and
// result. These limits are in bytes.
const (
	maxProse    = 2 << 20
	maxData     = 64 << 10
	maxDataPart = 1 << 10
)

// searchWords is the text by which a search finds a session.
type searchWords struct {
	// prose is kept apart from data so that many large results cannot crowd a later task out of the search.
	prose, data []byte
}

func (w *searchWords) addProse(parts ...string) {
	for _, part := range parts {
		w.prose = appendPart(w.prose, part, maxProse-len(w.prose))
	}
}

func (w *searchWords) addData(parts ...string) {
	for _, part := range parts {
		w.data = appendPart(w.data, part, min(maxDataPart, maxData-len(w.data)))
	}
}

// addOrder adds what a card or a receipt shows of an order, if there is one.
func (w *searchWords) addOrder(order *core.Preview) {
	if order == nil {
		return
	}
	if order.Total != nil {
		w.addProse(order.Total.String())
	}
	for _, line := range order.Lines {
		w.addProse(line.Name)
	}
}

func (w *searchWords) String() string {
	return strings.ToValidUTF8(string(w.prose)+string(w.data), " ")
}

func appendPart(text []byte, part string, room int) []byte {
	if part == "" || room <= 0 {
		return text
	}
	return append(append(text, part[:min(len(part), room)]...), '\n')
}

var escape = regexp.MustCompile(`(?:\\u[[:xdigit:]]{4}|\\[^u])+`)

// unescapedStart gives the first bytes of a JSON text without its escapes, which would split and join the words in it.
func unescapedStart(value []byte, most int) string {
	value = value[:min(len(value), most)]
	if bytes.IndexByte(value, '\\') < 0 {
		return string(value)
	}
	return escape.ReplaceAllStringFunc(string(value), func(escapes string) string {
		return gjson.Parse(`"` + escapes + `"`).Str
	})
}
