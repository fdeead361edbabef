package order

import (
	"context"
	"encoding/json"
	"sync"

	"chaperone/agent/core"
	"chaperone/agent/order/outcome"
)

// Shops is how a Tracker hears from the sites that a session uses.
type Shops interface {
	// CartReaders gives functions that each call one of an origin's cart readers, best first, leaving out the tool
	// named except.
	CartReaders(origin, except string) []func(context.Context) Answer
	// Page gives what the person sees, or nothing if the current page is not on the origin's site.
	Page(ctx context.Context, origin string) Page
	// SealReading and SealNumber put handles in place of private words.
	SealReading(private bool, origin string, r Reading) Reading
	SealNumber(origin, number string) string
	// HasEarlierOrder reports whether another session has an order with that number at an origin.
	HasEarlierOrder(origin, number string) bool
}

// Page is a page as the person sees it.
type Page struct {
	URL, Title, Text string
	// Private is set when the page says that it has private data.
	Private bool
}

// Answer is what a page gave for a call, before sealing.
type Answer struct {
	Origin, Tool string
	// Given is set when the tool returned Output or threw, or the address was opened. OK is set when it returned, and
	// not to say that it failed.
	Given, OK bool
	Output    json.RawMessage
	Thrown    string
	// Private is set for a sensitive tool.
	Private bool
	// LeftToPerson is set for a checkout that only the person can finish, and ShownTotal is the latest total in it.
	LeftToPerson bool
	ShownTotal   *core.Money
}

// Tracker finds what an order would cost, and follows it to its end in the ledger. Its methods that take a context
// ask the shop, and must be called one at a time, as must TrustReplyAlone and NoteCartEdited. The others are safe for
// concurrent use.
type Tracker struct {
	*Ledger
	shops Shops
	// attempts has the last order at each origin.
	attempts map[string]attempt

	mu sync.Mutex
	// recent has the answers since anything could last have changed a cart. They are read only when a total is needed.
	recent []Answer
}

// NewTracker gives a tracker with an empty ledger. record is as for NewLedger.
func NewTracker(shops Shops, record func(core.Order)) *Tracker {
	return &Tracker{Ledger: NewLedger(record), shops: shops, attempts: map[string]attempt{}}
}

// NoteAnswer keeps an answer in which a total may be looked for.
func (t *Tracker) NoteAnswer(a Answer) {
	const most, mostBytes = 8, 2 << 20
	t.mu.Lock()
	defer t.mu.Unlock()
	if a.OK && len(a.Output) <= mostBytes {
		t.recent = append(t.recent[max(0, len(t.recent)-most+1):], a)
	}
}

// CartMayHaveChanged forgets those answers.
func (t *Tracker) CartMayHaveChanged() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.recent = nil
}

// Says reads what an answer says of an order.
func (t *Tracker) Says(a Answer) (said outcome.Statement) {
	switch {
	case a.Output != nil:
		said = outcome.FromResult(a.Output)
	case a.Thrown != "":
		said = outcome.FromError(a.Thrown)
	case a.LeftToPerson:
		// The wait was cut off, and the person can still order in the page.
		said = outcome.Statement{Says: outcome.NeedsBuyer, Total: a.ShownTotal}
	}
	if a.Private && said.Number != "" {
		said.Number = t.shops.SealNumber(a.Origin, said.Number)
	}
	return said
}
