package gate

import (
	"context"
	"slices"
	"time"

	"chaperone/agent/core"
	"chaperone/agent/order"
	"chaperone/agent/order/cart"
	"chaperone/agent/order/outcome"
	"chaperone/agent/policy/classify"
	"chaperone/storage"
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
}

// settleOrders works out how the call's order ended, or what the call shows of an earlier one, and tells the caller.
func (g *Gate) settleOrders(ctx context.Context, c *call, r *Result) {
	key := c.effects.now().orderKey
	// A tool that was not taken for a purchase may still say that it has made one.
	if key == "" && (c.yes == nil || c.facts.Verdict.Routine || !c.yes.spends && c.yes.quote.Total == nil || g.replyOf(c).Says != outcome.SaysPlaced) {
		r.Notes = append(r.Notes, g.settleEarlierOrders(ctx, c)...)
		return
	}
	key, reply := g.orderOf(c), g.replyOf(c)
	if g.attempts[c.facts.Origin].key != key {
		g.attempts[c.facts.Origin] = attempt{key: key}
	}
	o := g.ledger.End(key, func(e *outcome.Evidence) { e.Sent, e.Answered, e.Reply = c.sent, c.answer.given, reply })
	for deadline := time.Now().Add(underWayWait); o.State == core.OrderUnknown; {
		o = g.lookAt(ctx, c.facts.Origin, true)
		if o.State != core.OrderUnknown || reply.Says != outcome.UnderWay || !g.awaitOtherText(ctx, c.facts.Origin, deadline) {
			break
		}
	}
	r.Order = &o
	if c.sent {
		r.Notes = append(r.Notes, order.Describe(o)+adviceOn(o, reply))
	}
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

// replyOf reads what a page's answer says of an order.
func (g *Gate) replyOf(c *call) (said outcome.Statement) {
	switch {
	case c.answer.output != nil:
		said = outcome.FromResult(c.answer.output)
	case c.answer.given:
		said = outcome.FromError(c.answer.thrown)
	}
	if c.facts.Sensitive && said.Number != "" {
		said.Number = g.cfg.Vault.SealValue(c.facts.Origin, "order number", said.Number)
	}
	return said
}

// awaitOtherText reports whether the page's text changed before the deadline.
func (g *Gate) awaitOtherText(ctx context.Context, origin string, deadline time.Time) bool {
	for before := g.pageText(ctx, origin); time.Now().Before(deadline); {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(underWayPoll):
		}
		if g.pageText(ctx, origin) != before {
			return true
		}
	}
	return false
}

// settleEarlierOrders uses a call to learn more of the orders that are not settled, and words each that has changed.
func (g *Gate) settleEarlierOrders(ctx context.Context, c *call) (notes []string) {
	if len(g.attempts) == 0 {
		return nil
	}
	before := g.ledger.Orders()
	if c.answer.output != nil && classify.CartReader(c.tool.Words()) > 0 {
		g.observeCart(c, cart.FromResult(c.answer.output))
	}
	g.lookAgain(ctx, c.Tool == HandOver)
	for i, o := range g.ledger.Orders()[:len(before)] {
		if o.State != before[i].State {
			notes = append(notes, order.Describe(o))
		}
	}
	return notes
}

// lookAgain looks at each order that the shop may yet tell more of.
func (g *Gate) lookAgain(ctx context.Context, askCart bool) {
	for origin := range g.attempts {
		if _, unsettled := g.ledger.Unsettled(origin); unsettled {
			g.lookAt(ctx, origin, askCart)
		}
	}
}

// lookAt gathers evidence on an origin's last order from the page. It also reads the cart if askCart is set, or if the
// page has just come to confirm an order.
func (g *Gate) lookAt(ctx context.Context, origin string, askCart bool) core.Order {
	a := g.attempts[origin]
	if text := g.pageText(ctx, origin); text != "" && a.pageBefore != "" && text != a.pageBefore {
		page := g.pages.Current()
		said := outcome.FromPage(page.URL, page.Title, text)
		if g.confirmsAnotherOrder(origin, said) {
			said = outcome.Statement{}
		}
		g.ledger.Observe(a.key, func(e *outcome.Evidence) {
			// A confirmation stays evidence after the tab has moved on.
			if e.Page.Says != outcome.SaysPlaced {
				e.Page, askCart = said, askCart || said.Says == outcome.SaysPlaced
				e.CartEmptied = e.CartEmptied || a.cartWasFull && said.Says == outcome.SaysPlaced && cart.FromText(text).Empty
			}
		})
	}
	if askCart && ctx.Err() == nil {
		g.readCart(ctx, origin, nil)
	}
	return g.ledger.Observe(a.key, func(*outcome.Evidence) {})
}

// confirmsAnotherOrder reports whether a page's confirmation is not of the origin's last order: it was on show before
// that order was sent, or its number is another order's.
func (g *Gate) confirmsAnotherOrder(origin string, said outcome.Statement) bool {
	if said.Says != outcome.SaysPlaced {
		return false
	}
	a := g.attempts[origin]
	if before := outcome.FromPage("", "", a.pageBefore); before.Says == outcome.SaysPlaced && before.Number == said.Number {
		return true
	}
	others := slices.DeleteFunc(g.ledger.Orders(), func(o core.Order) bool { return o.Key == a.key })
	stored, _ := g.cfg.Store.Orders(storage.OrderFilter{Origin: origin, WithPractice: true}) // Without them, only this session's are known.
	for _, o := range stored {
		if o.Session != g.cfg.Journal.ID() {
			others = append(others, o.Order)
		}
	}
	return said.Number != "" && slices.ContainsFunc(others, func(o core.Order) bool { return o.Origin == origin && o.Number == said.Number })
}

// observeCart takes a cart reader's answer as evidence on the origin's last order, if that is not settled. Only a
// known format can say there that the order is placed or cancelled.
func (g *Gate) observeCart(c *call, read cart.Cart) {
	o, unsettled := g.ledger.Unsettled(c.facts.Origin)
	if !unsettled {
		return
	}
	said := g.replyOf(c)
	g.ledger.Observe(o.Key, func(e *outcome.Evidence) {
		// After a call that plainly ordered nothing, the cart may be emptied for any reason.
		e.CartEmptied = e.CartEmptied || read.Empty && g.attempts[o.Origin].cartWasFull && (o.State == core.OrderUnknown || e.Page.Says == outcome.SaysPlaced)
		if read.Format != "" && (said.Says == outcome.SaysPlaced || said.Says == outcome.SaysDeclined) {
			e.Reply, e.RequestStatus = said, 0
		}
	})
}

// pageAnswer is what a page gave for a call, before sealing.
type pageAnswer struct {
	// given is set when the tool returned output or threw.
	given  bool
	output []byte
	thrown string
}
