package order

import (
	"context"
	"slices"
	"time"

	"chaperone/agent/core"
	"chaperone/agent/order/cart"
	"chaperone/agent/order/outcome"
)

// A shop that says that an order is under way is given this long to finish it, and is looked at this often.
const (
	underWayWait = 4 * time.Second
	underWayPoll = 250 * time.Millisecond
)

// attempt is how things stood before an order was sent, which later evidence is compared with.
type attempt struct {
	key         string
	pageBefore  string
	cartWasFull bool
	// cartEdited is set once a later call has changed the cart.
	cartEdited bool
}

// BeforeSending notes how the page and the cart stand before an order is sent. Without it, neither is evidence.
func (t *Tracker) BeforeSending(ctx context.Context, origin, key string, q Quote) {
	t.attempts[origin] = attempt{key: key, pageBefore: t.shops.Page(ctx, origin).Text, cartWasFull: q.Total != nil}
}

// TrustReplyAlone undoes BeforeSending, for a reply that has weighed the page and the cart already.
func (t *Tracker) TrustReplyAlone(origin string) { delete(t.attempts, origin) }

// NoteCartEdited notes that a later call has changed an origin's cart, so that an empty cart there speaks for the
// last order only beside a confirmation.
func (t *Tracker) NoteCartEdited(origin string) {
	if a, ok := t.attempts[origin]; ok {
		a.cartEdited = true
		t.attempts[origin] = a
	}
}

// Settle works out how an order ended once its call has, and words that for the model.
func (t *Tracker) Settle(ctx context.Context, key string, sent bool, a Answer) (o core.Order, told string) {
	if t.attempts[a.Origin].key != key {
		t.attempts[a.Origin] = attempt{key: key}
	}
	reply := t.Says(a)
	o = t.End(key, func(e *outcome.Evidence) { e.Sent, e.Answered, e.Reply = sent, a.Given, reply })
	for deadline := time.Now().Add(underWayWait); o.State == core.OrderUnknown; {
		o = t.lookAt(ctx, a.Origin, true)
		if o.State != core.OrderUnknown || reply.Says != outcome.UnderWay || !t.awaitOtherText(ctx, a.Origin, deadline) {
			break
		}
	}
	return o, Describe(o) + adviceOn(o, reply)
}

func adviceOn(o core.Order, reply outcome.Statement) string {
	switch {
	case o.State == core.Placed:
		return ""
	case reply.Says == outcome.NeedsReview:
		return " Use hand_over for that, then call this tool again."
	case reply.Says == outcome.NeedsBuyer:
		return " Do not call this tool again: use hand_over."
	case o.State == core.OrderUnknown:
		return " Do not call this tool again. Tell the user."
	}
	return ""
}

// awaitOtherText reports whether the page's text changed before the deadline.
func (t *Tracker) awaitOtherText(ctx context.Context, origin string, deadline time.Time) bool {
	for before := t.shops.Page(ctx, origin).Text; time.Now().Before(deadline); {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(underWayPoll):
		}
		if t.shops.Page(ctx, origin).Text != before {
			return true
		}
	}
	return false
}

// HasUnsettled reports whether LookAgain has anything to look at.
func (t *Tracker) HasUnsettled() bool {
	return slices.ContainsFunc(t.Orders(), func(o core.Order) bool {
		_, unsettled := t.Unsettled(o.Origin)
		return unsettled
	})
}

// LookAgain looks at each order that the shop may yet tell more of, and words those whose state has changed. cartAnswer,
// if not nil, is a cart reader's answer that the caller has at hand. With askCart, the cart is read afresh.
func (t *Tracker) LookAgain(ctx context.Context, cartAnswer *Answer, askCart bool) (told []string) {
	before := t.Orders()
	if cartAnswer != nil {
		t.observeCart(*cartAnswer, cart.FromResult(cartAnswer.Output))
	}
	for origin := range t.attempts {
		if _, unsettled := t.Unsettled(origin); unsettled {
			t.lookAt(ctx, origin, askCart)
		}
	}
	for i, o := range t.Orders()[:len(before)] {
		if o.State != before[i].State {
			told = append(told, Describe(o))
		}
	}
	return told
}

// lookAt gathers evidence on an origin's last order from the page. It also reads the cart if askCart is set, or if the
// page has just come to confirm an order.
func (t *Tracker) lookAt(ctx context.Context, origin string, askCart bool) core.Order {
	a := t.attempts[origin]
	if page := t.shops.Page(ctx, origin); page.Text != "" && a.pageBefore != "" && page.Text != a.pageBefore {
		said := outcome.FromPage(page.URL, page.Title, page.Text)
		if t.confirmsAnotherOrder(origin, said) {
			said = outcome.Statement{}
		}
		t.Observe(a.key, func(e *outcome.Evidence) {
			// A confirmation stays evidence after the tab has moved on.
			if e.Page.Says == outcome.SaysPlaced {
				return
			}
			e.Page = said
			if said.Says == outcome.SaysPlaced {
				askCart = true
				e.CartEmptied = e.CartEmptied || a.cartWasFull && cart.FromText(page.Text).Empty
			}
		})
	}
	if askCart && ctx.Err() == nil {
		t.ReadCart(ctx, origin, "")
	}
	return t.Observe(a.key, func(*outcome.Evidence) {})
}

// confirmsAnotherOrder reports whether a page's confirmation is not of the origin's last order: it was on show before
// that order was sent, or its number is another order's.
func (t *Tracker) confirmsAnotherOrder(origin string, said outcome.Statement) bool {
	if said.Says != outcome.SaysPlaced {
		return false
	}
	a := t.attempts[origin]
	if before := outcome.FromPage("", "", a.pageBefore); before.Says == outcome.SaysPlaced && before.Number == said.Number {
		return true
	}
	isAnother := func(o core.Order) bool { return o.Key != a.key && o.Origin == origin && o.Number == said.Number }
	return said.Number != "" && (slices.ContainsFunc(t.Orders(), isAnother) || t.shops.HasEarlierOrder(origin, said.Number))
}

// observeCart takes a cart reader's answer as evidence on the origin's last order, if that is not settled. Only a
// known format can say there that the order is placed or cancelled.
func (t *Tracker) observeCart(a Answer, read cart.Cart) {
	o, unsettled := t.Unsettled(a.Origin)
	if !unsettled {
		return
	}
	said, before := t.Says(a), t.attempts[o.Origin]
	t.Observe(o.Key, func(e *outcome.Evidence) {
		// After a call that plainly ordered nothing, or a later edit, the cart may be empty for any reason.
		mayBeOrdered := o.State == core.OrderUnknown && !before.cartEdited || e.Page.Says == outcome.SaysPlaced
		if read.Empty && before.cartWasFull && mayBeOrdered {
			e.CartEmptied = true
		}
		if read.Format != "" && (said.Says == outcome.SaysPlaced || said.Says == outcome.SaysDeclined) {
			e.Reply, e.RequestStatus = said, 0
		}
	})
}
