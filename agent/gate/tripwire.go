package gate

import (
	"context"
	"slices"
	"sync"
	"time"

	"chaperone/agent/journal"
	"chaperone/browser"
)

const (
	// afterCall is how long the tripwire stays armed after a call.
	afterCall = 2 * time.Second
	// lateRequestWait is how long after a call Close still listens for its requests, and fails them.
	lateRequestWait = 100 * time.Millisecond
)

// tripwire knows which call the page's requests and dialogs are put down to. It also counts the cards that those have
// set off, which the next call waits for.
type tripwire struct {
	mu sync.Mutex
	// last is the last call that was sent. purchase is the last one that had a yes to spend.
	last, purchase watchedCall
	// caller is the last caller's context, whose end withdraws the cards that the page has set off.
	caller context.Context
	closed bool

	cards int
	// answered is closed when cards falls to zero.
	answered chan struct{}
}

type watchedCall struct {
	*call
	// ended is zero while the call runs.
	ended time.Time
}

func (w watchedCall) armed() bool {
	return w.call != nil && (w.ended.IsZero() || time.Since(w.ended) <= afterCall)
}

func (t *tripwire) setCaller(caller context.Context) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.caller = caller
}

// arm watches a call that is about to be sent, and gives the function to call at its end.
func (t *tripwire) arm(c *call) (ended func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.last = watchedCall{call: c}
	if c.Caller != journal.ByGate {
		t.purchase = watchedCall{}
	}
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.last.ended = time.Now()
		if c.yes != nil && c.yes.spends {
			t.purchase = t.last
		}
	}
}

// disarm stops watching the calls that have ended. One that still runs stays watched.
func (t *tripwire) disarm() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.purchase = watchedCall{}
	if !t.last.ended.IsZero() {
		t.last.call = nil
	}
}

// suspect gives the call that the page's doings are put down to, or nil. A purchase may send its order a moment after
// it has answered, while the gate already reads the cart to see how it went.
func (t *tripwire) suspect() *call {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, w := range []watchedCall{t.purchase, t.last} {
		if w.armed() {
			return w.call
		}
	}
	return nil
}

// decide answers what a call has made the page do, on a goroutine of its own. The card is withdrawn when untilStop ends.
// A caller's context often ends with its call, so only one that ends while the call or its task runs is a Stop.
func (t *tripwire) decide(untilStop context.Context, c *call, d *browser.Decision, ask func(context.Context) error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed {
		d.Deny()
		return
	}
	ctx, cancel := context.WithCancel(untilStop)
	unwatch := func() bool { return false }
	if t.caller != nil && (t.last.ended.IsZero() || c.Caller == journal.ByModel) {
		unwatch = context.AfterFunc(t.caller, cancel)
	}
	t.cards++
	if t.cards == 1 {
		t.answered = make(chan struct{})
	}
	go func() {
		defer cancel()
		defer unwatch()
		if ask(ctx) == nil {
			d.Allow()
		} else {
			d.Deny()
		}
		t.mu.Lock()
		defer t.mu.Unlock()
		t.cards--
		if t.cards == 0 {
			close(t.answered)
		}
	}()
}

// awaitCards waits until no card is open that the page has set off, and reports whether one was.
func (t *tripwire) awaitCards(ctx context.Context) (waited bool) {
	t.mu.Lock()
	cards, answered := t.cards, t.answered
	t.mu.Unlock()
	if cards > 0 {
		select {
		case <-answered:
		case <-ctx.Done():
		}
	}
	return cards > 0
}

func (t *tripwire) awaitLateRequests() {
	t.mu.Lock()
	ended := t.last.ended
	t.mu.Unlock()
	if !ended.IsZero() {
		time.Sleep(lateRequestWait - time.Since(ended))
	}
}

// close denies all from now on, and waits for the open cards, which the caller has withdrawn.
func (t *tripwire) close() {
	t.mu.Lock()
	t.closed = true
	t.mu.Unlock()
	t.awaitCards(context.Background())
}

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
