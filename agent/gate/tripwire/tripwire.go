// Package tripwire knows which call a page's requests and dialogs are put down to, and counts the cards that those have
// set off, which the next call waits for. It does not know what looks like an order.
package tripwire

import (
	"context"
	"sync"
	"time"

	"chaperone/agent/journal"
	"chaperone/browser"
)

const (
	// afterCall is how long the tripwire stays armed after a call.
	afterCall = 2 * time.Second
	// lateRequestWait is how long after a call a closing session still listens for its requests.
	lateRequestWait = 100 * time.Millisecond
)

// Tripwire watches calls of the type C, which is a pointer. Its zero value is ready.
type Tripwire[C comparable] struct {
	mu sync.Mutex
	// last is the last call that was sent. purchase is the last one that had a yes to spend.
	last, purchase watchedCall[C]
	// caller is the last caller's context, whose end withdraws the cards that the page has set off.
	caller context.Context
	closed bool

	cards int
	// answered is closed when cards falls to zero.
	answered chan struct{}
}

type watchedCall[C comparable] struct {
	call C
	// ended is zero while the call runs.
	ended time.Time
}

func (w watchedCall[C]) armed() bool {
	var none C
	return w.call != none && (w.ended.IsZero() || time.Since(w.ended) <= afterCall)
}

// SetCaller gives the context of the caller whose turn it is.
func (t *Tripwire[C]) SetCaller(caller context.Context) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.caller = caller
}

// Arm watches a call that is about to be sent, and gives the function to call at its end. spends is set if its
// yes showed a purchase.
func (t *Tripwire[C]) Arm(c C, caller journal.Caller, spends bool) (ended func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.last = watchedCall[C]{call: c}
	if caller != journal.ByGate {
		t.purchase = watchedCall[C]{}
	}
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.last.ended = time.Now()
		if spends {
			t.purchase = t.last
		}
	}
}

// Disarm stops watching the calls that have ended. One that still runs stays watched.
func (t *Tripwire[C]) Disarm() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.purchase = watchedCall[C]{}
	if !t.last.ended.IsZero() {
		t.last = watchedCall[C]{ended: t.last.ended}
	}
}

// Suspect gives the call that the page's requests are put down to, or nil. A purchase may send its order a moment after
// it has answered, while the gate already reads the cart to see how it went.
func (t *Tripwire[C]) Suspect() (c C) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, w := range []watchedCall[C]{t.purchase, t.last} {
		if w.armed() {
			return w.call
		}
	}
	return c
}

// Decide runs ask on a goroutine of its own, and allows the held request or dialog if it returns nil. The context that
// ask gets ends with untilStop. It also ends with the caller's context, if the call still runs or the caller is the
// model, whose context lasts for the task. Any other caller's context may end just because its call has returned.
func (t *Tripwire[C]) Decide(untilStop context.Context, caller journal.Caller, d *browser.Decision, ask func(context.Context) error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed {
		d.Deny()
		return
	}
	ctx, cancel := context.WithCancel(untilStop)
	unwatch := func() bool { return false }
	if t.caller != nil && (t.last.ended.IsZero() || caller == journal.ByModel) {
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

// AwaitCards waits until no card is open that the page has set off, and reports whether one was.
func (t *Tripwire[C]) AwaitCards(ctx context.Context) (waited bool) {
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

// AwaitLateRequests waits a moment after the last call, in which the page may yet send a request of it.
func (t *Tripwire[C]) AwaitLateRequests() {
	t.mu.Lock()
	ended := t.last.ended
	t.mu.Unlock()
	if !ended.IsZero() {
		time.Sleep(lateRequestWait - time.Since(ended))
	}
}

// Close denies all from now on, and waits for the open cards, which the caller has withdrawn.
func (t *Tripwire[C]) Close() {
	t.mu.Lock()
	t.closed = true
	t.mu.Unlock()
	t.AwaitCards(context.Background())
}
