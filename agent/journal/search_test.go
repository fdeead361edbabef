package journal

import (
	"strings"
	"testing"

	"chaperone/agent/core"
	"chaperone/storage"
)

func TestASearchFindsAnOrdersTotalAndTheEndOfALongAnswer(t *testing.T) {
	store := open(t, t.TempDir())
	var events []Event
	for i, body := range []Body{
		SessionStarted{Format: Format, Mode: ModeTask},
		ModelReplied{Text: strings.Repeat("A tent. ", 20_000) + "Mind the condensation."},
		ApprovalAsked{ID: "a", Preview: &core.Preview{Lines: []core.Line{{Name: "Fjell 2"}}, Total: &core.Money{Amount: "253.90", Currency: "EUR"}}},
	} {
		events = append(events, Event{Seq: int64(i + 1), Session: "s", Body: body})
	}
	check(t, Import(store, events))
	for _, search := range []string{"condensation", "€253.90", "253,90", "fjell"} {
		if len(must(store.Sessions(storage.Filter{Search: search}))) != 1 {
			t.Errorf("%q is not found", search)
		}
	}
}
