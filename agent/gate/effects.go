package gate

import (
	"slices"
	"sync"
)

// effects is what a call has set off in the page. The browser's events reach it from other goroutines.
type effects struct {
	mu sync.Mutex
	seenEffects
}

type seenEffects struct {
	// orderKey is set once the call has an order in the ledger.
	orderKey string
	// sentOrder is set when an order request went out, and blocked when one, or a dialog, got no yes.
	sentOrder, blocked bool
	notes              []string
}

func (e *effects) now() seenEffects {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.seenEffects
}

func (e *effects) update(change func(*seenEffects)) {
	e.mu.Lock()
	defer e.mu.Unlock()
	change(&e.seenEffects)
}

// note tells the caller something once.
func (e *effects) note(text string) {
	const most = 5
	e.update(func(seen *seenEffects) {
		if len(seen.notes) < most && !slices.Contains(seen.notes, text) {
			seen.notes = append(seen.notes, text)
		}
	})
}
