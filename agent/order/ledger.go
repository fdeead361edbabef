package order

import (
	"cmp"
	"reflect"
	"slices"
	"sync"
	"time"

	"chaperone/agent/core"
	"chaperone/agent/order/money"
	"chaperone/agent/order/outcome"
)

// Ledger is one session's orders and its running task's budget. It is safe for concurrent use.
type Ledger struct {
	record func(core.Order)

	mu      sync.Mutex
	entries []*entry
	budget  *core.Money
	// budgetStart is the index of the first entry that counts against the budget.
	budgetStart int
	// taskStart is the index of the task's first entry. triedToBuy is set once the task has come to a purchase.
	taskStart  int
	triedToBuy bool
}

type entry struct {
	core.Order
	quote    Quote
	evidence outcome.Evidence
	// ended is set once the call has ended. Until then evidence is only gathered.
	ended bool
}

// NewLedger gives an empty ledger. record gets each order when it enters and whenever it changes, and must not call
// the ledger.
func NewLedger(record func(core.Order)) *Ledger { return &Ledger{record: record} }

// BeginTask starts a task with a budget, which may be nil. A follow-up under the same budget, such as "try again", does
// not get back what an unknown order may have spent.
func (l *Ledger) BeginTask(budget *core.Money) {
	l.mu.Lock()
	defer l.mu.Unlock()
	goesOn := budget != nil && l.budget != nil && *budget == *l.budget
	if !goesOn || !slices.ContainsFunc(l.entries[l.budgetStart:], func(e *entry) bool { return e.State == core.OrderUnknown }) {
		l.budgetStart = len(l.entries)
	}
	l.budget, l.taskStart, l.triedToBuy = budget, len(l.entries), false
}

func (l *Ledger) ofTask() []*entry { return l.entries[l.taskStart:] }

// NoteAttempt notes that the task has come to a purchase, whatever the answer will be.
func (l *Ledger) NoteAttempt() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.triedToBuy = true
}

// Enter adds an order at the yes, as unknown, and gives its key. If the shop had sent the task's last order back for
// review, this is the same order again.
func (l *Ledger) Enter(call, origin string, q Quote, practice bool) (key string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.triedToBuy = true
	e := &entry{quote: q, Order: core.Order{
		Key: call, Call: call, Origin: origin, Time: time.Now().UTC(), Practice: practice,
		State: core.OrderUnknown, Reason: "The shop has not answered.", Total: q.Total, Lines: q.Lines,
	}}
	if last := latest(l.ofTask(), origin); last != nil && last.State == core.NotPlaced && last.awaitsPerson() {
		e.Key = last.Key
		*last = *e
	} else {
		l.entries = append(l.entries, e)
	}
	l.record(e.Order)
	return e.Key
}

// awaitsPerson reports whether the shop sent the order back for a review or for more input.
func (e *entry) awaitsPerson() bool {
	says := e.evidence.Reply.Says
	return !e.Marked && (says == outcome.NeedsReview || says == outcome.NeedsInput)
}

func latest(entries []*entry, origin string) *entry {
	for _, e := range slices.Backward(entries) {
		if e.Origin == origin {
			return e
		}
	}
	return nil
}

// find gives the entry with that key, or nil. The caller must hold l.mu.
func (l *Ledger) find(key string) *entry {
	if i := slices.IndexFunc(l.entries, func(e *entry) bool { return e.Key == key }); i >= 0 {
		return l.entries[i]
	}
	return nil
}

// Observe adds to the evidence on an order, and judges it anew if its call has ended.
func (l *Ledger) Observe(key string, add func(*outcome.Evidence)) core.Order {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.find(key)
	add(&e.evidence)
	if e.ended && !e.Marked {
		l.replace(e, Judged(e.Order, e.quote.Total, e.evidence))
	}
	return e.Order
}

// End is Observe for the end of the order's call.
func (l *Ledger) End(key string, add func(*outcome.Evidence)) core.Order {
	return l.Observe(key, func(evidence *outcome.Evidence) {
		add(evidence)
		l.find(key).ended = true
	})
}

func (l *Ledger) replace(e *entry, now core.Order) {
	if !reflect.DeepEqual(now, e.Order) {
		e.Order = now
		l.record(now)
	}
}

// Judged gives an order as the evidence has it. What the shop says that it charged wins over the card's total.
func Judged(o core.Order, cardTotal *core.Money, e outcome.Evidence) core.Order {
	o.State, o.Reason = outcome.Judge(e)
	o.Number, o.Total, o.CardTotal = "", cardTotal, nil
	if o.State == core.NotPlaced {
		return o
	}
	said := e.Reply
	if e.Page.Says == outcome.SaysPlaced {
		said.Number, said.Total = cmp.Or(said.Number, e.Page.Number), cmp.Or(said.Total, e.Page.Total)
	}
	o.Number = core.Clip(said.Number, core.MaxName)
	switch {
	case said.Total == nil, money.Sign(*said.Total) < 0:
	case cardTotal == nil:
		o.Total = said.Total
	default:
		charged := money.In(*said.Total, cardTotal.Currency)
		difference := money.Compare(charged, *cardTotal)
		// Until the order is known to be placed, a lower figure gives none of the budget back.
		if difference < 0 && o.State != core.Placed {
			break
		}
		o.Total = &charged
		if difference != 0 || cardTotal.Currency != "" && charged.Currency != cardTotal.Currency {
			o.CardTotal = cardTotal
		}
	}
	return o
}

// Unsettled gives the last order at an origin if the shop may yet tell more of it: it is unknown, or the person can
// finish it in the page. Later evidence cannot be told apart for any earlier order.
func (l *Ledger) Unsettled(origin string) (o core.Order, found bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := latest(l.entries, origin)
	if e == nil || !e.mayStillChange() {
		return o, false
	}
	return e.Order, true
}

func (e *entry) mayStillChange() bool {
	isOpen := e.State == core.OrderUnknown || e.State == core.NotPlaced && e.awaitsPerson()
	return isOpen && e.ended && !e.Marked
}

// Orders lists the session's orders, oldest first.
func (l *Ledger) Orders() (orders []core.Order) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, e := range l.entries {
		orders = append(orders, e.Order)
	}
	return orders
}

// Mark applies the person's correction, and reports whether the ledger has that order. With a nil total, the total stays.
func (l *Ledger) Mark(key string, state core.OrderState, total *core.Money) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	e := l.find(key)
	if e == nil {
		return false
	}
	l.replace(e, e.WithMark(state, total))
	return true
}
