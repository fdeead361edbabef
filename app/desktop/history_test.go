//go:build desktop && linux

package desktop

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/browser/browsertest"
	"chaperone/storage"
)

// record stores a finished session before the window opens.
func (s *stage) record(began time.Time, task string, ending journal.Ending, steps ...journal.Body) {
	s.t.Helper()
	store, err := storage.Open(s.home)
	must(s.t, err)
	defer store.Close()
	s.recordIn(store, began, task, ending, steps...)
}

func (s *stage) recordIn(store *storage.Store, began time.Time, task string, ending journal.Ending, steps ...journal.Body) {
	s.t.Helper()
	bodies := append([]journal.Body{
		journal.SessionStarted{Format: journal.Format, Mode: journal.ModeTask},
		journal.PageOpened{URL: s.shops.Main + "/"}, journal.TaskStarted{Text: task},
	}, steps...)
	var events []journal.Event
	for i, body := range append(bodies, journal.TaskEnded{Ending: ending}, journal.SessionEnded{}) {
		events = append(events, journal.Event{Seq: int64(i + 1), Time: began, Session: fmt.Sprint(began.UnixNano()), Body: body})
	}
	must(s.t, journal.Import(store, events))
}

// searches gives the events of n calls, three for each.
func (s *stage) searches(n int) (steps []journal.Body) {
	for i := range n {
		id := fmt.Sprint(i)
		steps = append(steps,
			journal.CallStarted{
				Call: id, Caller: journal.ByModel, Tool: "search_products", ToolID: "1", Origin: s.shops.Main, Class: core.Read,
				Input: fmt.Appendf(nil, `{"query":"item %d"}`, i),
			},
			journal.CallSent{Call: id},
			journal.CallEnded{Call: id, Tool: "search_products", Outcome: journal.OK, Result: []byte(`{"products":[{"sku":"a","name":"A tent"}]}`)})
	}
	return steps
}

func TestHistoryIsSearchedFilteredRenamedContinuedExportedAndDeleted(t *testing.T) {
	s := newStage(t, addTent, say("The Spark it is."))
	s.record(time.Now().AddDate(0, 0, -9), "A long look at tents", journal.Done, s.searches(700)...)
	s.record(time.Now().AddDate(0, 0, -1), "Return the boots", journal.Stopped)
	s.record(time.Now(), "Find a stove", journal.Done, journal.ModelReplied{Text: "The Spark boils a litre in four minutes."})
	p := s.openShop()
	p.press("History")
	p.see("Today", "Yesterday", "3 sessions")
	p.press("A long look")
	p.see("“item 699”")
	p.press("Show earlier steps")
	p.see("“item 0”")

	p.choose("Outcome", "Stopped")
	p.see("1 session", "Return the boots")
	p.fill("Search history", "lit-re \"")
	p.see("Nothing matches")
	p.audit("no-match")
	p.press("Show all sessions")
	p.fill("Search history", "boil")
	p.see("1 session")
	p.press("Find a stove")
	p.see("boils a litre")
	p.press("Rename")
	p.fill("Name", "Camp kitchen")
	p.hit("Return")
	p.miss("Cancel")
	p.press("Camp kitchen")

	p.press("Continue")
	p.see("boils a litre", "8 tools")
	p.say("Take it")
	p.press("Don’t allow")
	p.see("The Spark it is.")
	if !s.model.Saw("boils a litre") {
		t.Error("the continued session lost its conversation")
	}

	p.press("History")
	p.exportDecisionsOverAnOlderFile()

	p.press("Delete")
	p.see("Delete this session?")
	p.press("Delete")
	p.see("2 sessions")
	if s.stores("boils a litre") {
		t.Error("the deleted session is still stored")
	}
}

// exportDecisionsOverAnOlderFile goes through the native save dialog twice: it cancels, and then replaces the file.
func (p *person) exportDecisionsOverAnOlderFile() {
	p.t.Helper()
	id := p.eval("JSON.parse(sessionStorage.place).state.opened").Str
	path := filepath.Join(filepath.Dir(p.home), "decisions-"+id+".csv")
	must(p.t, os.WriteFile(path, []byte("older"), 0o600))
	content := func() string {
		read, err := os.ReadFile(path)
		must(p.t, err)
		return string(read)
	}
	openDialog := func() string {
		p.press("Export")
		p.press("Decisions")
		dialog := p.find("^Export$")
		p.switchTo(dialog)
		return dialog
	}

	dialog := openDialog()
	browsertest.Until(p.t, "the dialog is cancelled", func() bool {
		p.keys("alt+c")
		return !p.inFront(dialog)
	})
	p.focus("Export")
	if content() != "older" || strings.Contains(p.text(), "Saved as") {
		p.t.Errorf("after Cancel the file holds %q", content())
	}

	dialog = openDialog()
	browsertest.Until(p.t, "the dialog asks before it replaces the file", func() bool {
		front := p.front()
		if front == dialog {
			p.keys("alt+s") // GTK passes over Save until it has read the folder
		}
		return front != dialog && front != p.window && front != ""
	})
	if content() != "older" {
		p.t.Error("the file was replaced unasked")
	}
	p.keys("alt+r")
	p.see("Saved as " + path)
	if !strings.Contains(content(), ",deny,window,") {
		p.t.Errorf("the file holds %q", content())
	}
}
