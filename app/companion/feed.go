package companion

import (
	"context"
	"strings"
	"sync"

	"chaperone/agent/journal"
)

// An update holds at most this many events, and ends once their results pass this size, so that the window stays
// responsive while it catches up.
const (
	maxUpdateEvents = 2000
	maxUpdateBytes  = 1 << 20
)

// Cursor says how much the window has seen. Its zero value has seen nothing.
type Cursor struct {
	// Epoch grows whenever the events are replaced: by another session's, or by fewer.
	Epoch   int `json:"epoch"`
	Events  int `json:"events"`
	Version int `json:"version"`
}

// Update is what happened since a cursor. In a new epoch its events start afresh.
type Update struct {
	Cursor Cursor          `json:"cursor"`
	Events []journal.Event `json:"events,omitempty"`
	// Draft is the model's reply so far. It is never stored.
	Draft string `json:"draft"`
	State State  `json:"state"`
}

// feed keeps the current session's events for the window to fetch. Because the window asks with a cursor, a reload
// loses and repeats nothing, and a slow window holds up no one.
type feed struct {
	mu      sync.Mutex
	epoch   int
	version int
	events  []journal.Event
	bytes   int
	draft   strings.Builder
	state   State
	// changed is closed at the next change, and nil while no one waits.
	changed chan struct{}
}

func (f *feed) change(apply func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	apply()
	f.version++
	if f.changed != nil {
		close(f.changed)
		f.changed = nil
	}
}

// restart replaces the events with those that a session already has.
func (f *feed) restart(earlier []journal.Event) {
	f.change(func() {
		f.replace(earlier)
		f.draft.Reset()
	})
}

func (f *feed) replace(events []journal.Event) {
	f.epoch++
	f.events, f.bytes = events, 0
	for _, event := range events {
		f.bytes += weight(event)
	}
}

func (f *feed) add(event journal.Event) {
	f.change(func() {
		f.events = append(f.events, event)
		f.bytes += weight(event)
		if len(f.events) > maxFeedEvents || f.bytes > maxFeedBytes {
			half := len(f.events) / 2
			f.replace(append(standing(f.events[:half]), f.events[half:]...))
		}
		switch event.Body.(type) {
		case journal.ModelReplied, journal.ModelWaiting, journal.ModelAsked, journal.TaskEnded:
			f.draft.Reset()
		}
	})
}

func (f *feed) addText(text string) {
	f.change(func() { f.draft.WriteString(text) })
}

// set changes the state. The function must not block.
func (f *feed) set(apply func(*State)) {
	f.change(func() { apply(&f.state) })
}

// snapshot gives the state and the events so far, which the caller must not change.
func (f *feed) snapshot() (State, []journal.Event) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.state, f.events
}

// next waits until there is something that the cursor has not seen.
func (f *feed) next(ctx context.Context, seen Cursor) (Update, error) {
	for {
		update, changed := f.since(seen)
		if changed == nil {
			return update, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return Update{}, errClosed
		}
	}
}

// since gives an update, or else a channel to wait on.
func (f *feed) since(seen Cursor) (Update, <-chan struct{}) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if seen == (Cursor{f.epoch, len(f.events), f.version}) {
		if f.changed == nil {
			f.changed = make(chan struct{})
		}
		return Update{}, f.changed
	}
	from := 0
	if seen.Epoch == f.epoch {
		from = min(max(seen.Events, 0), len(f.events))
	}
	to := from
	for size := 0; to < len(f.events) && to-from < maxUpdateEvents && size < maxUpdateBytes; to++ {
		size += weight(f.events[to])
	}
	return Update{Cursor{f.epoch, to, f.version}, f.events[from:to], f.draft.String(), f.state}, nil
}
