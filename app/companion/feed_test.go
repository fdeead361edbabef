package companion

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"

	"chaperone/agent/core"
	"chaperone/agent/journal"
)

func numbered(bodies ...journal.Body) (events []journal.Event) {
	for i, body := range bodies {
		events = append(events, journal.Event{Seq: int64(i + 1), Session: "s", Body: body})
	}
	return events
}

// catchUp reads as the window does, until there is nothing new.
func catchUp(f *feed, seen Cursor, events []journal.Event) (Cursor, []journal.Event) {
	for {
		update, wait := f.since(seen)
		if wait != nil {
			return seen, events
		}
		if update.Cursor.Epoch != seen.Epoch {
			events = nil
		}
		seen, events = update.Cursor, append(events, update.Events...)
	}
}

func TestAWindowGetsEachEventOnceHoweverFarBehindItIs(t *testing.T) {
	var f feed
	var seen Cursor
	var got []journal.Event
	const total = 3*maxUpdateEvents + 7
	for i := range total {
		f.add(journal.Event{Seq: int64(i + 1), Body: journal.CallSent{}})
		if i < 10 {
			seen, got = catchUp(&f, seen, got)
		}
	}
	_, got = catchUp(&f, seen, got)
	_, reloaded := catchUp(&f, Cursor{}, nil)
	if _, want := f.snapshot(); len(want) != total || !cmp.Equal(got, want) || !cmp.Equal(reloaded, want) {
		t.Errorf("got %d events, and %d after a reload, want %d in order", len(got), len(reloaded), total)
	}
}

func TestWatchingWaitsForAChangeOrTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var f feed
		go f.addText("Hel")
		update, err := f.next(t.Context(), Cursor{})
		if err != nil || update.Draft != "Hel" {
			t.Fatalf("got %+v, %v", update, err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		go cancel()
		if _, err := f.next(ctx, update.Cursor); err == nil {
			t.Error("an update came with no change")
		}
	})
}

func TestAFloodOfCallsLeavesTheCardAndThePageInABoundedFeed(t *testing.T) {
	var f feed
	start := numbered(
		journal.TaskStarted{Text: "A tent"},
		journal.PageOpened{URL: "https://shop.example/"},
		journal.ToolsChanged{Added: []journal.Tool{{ID: "1"}, {ID: "2"}}},
		journal.ToolsChanged{Removed: []string{"1"}, Added: []journal.Tool{{ID: "3"}}},
		journal.ApprovalAsked{ID: "a"},
		journal.ApprovalAnswered{ID: "a"},
		journal.CallStarted{Call: "buy", Class: core.Consequential},
		journal.ApprovalAsked{ID: "b", Call: "buy"},
	)
	f.restart(start)
	for i := range int64(2 * maxFeedEvents) {
		f.add(journal.Event{Seq: 10 + 2*i, Body: journal.CallStarted{Call: fmt.Sprint(i)}})
		f.add(journal.Event{Seq: 11 + 2*i, Body: journal.CallEnded{Call: fmt.Sprint(i)}})
	}
	_, events := catchUp(&f, Cursor{}, nil)
	tools := journal.Event{Seq: 4, Session: "s", Body: journal.ToolsChanged{Added: []journal.Tool{{ID: "2"}, {ID: "3"}}}}
	if diff := cmp.Diff([]journal.Event{start[0], start[1], tools, start[6], start[7]}, events[:5]); diff != "" {
		t.Error(diff)
	}
	if len(events) > maxFeedEvents {
		t.Errorf("the feed holds %d events", len(events))
	}
}
