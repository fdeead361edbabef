package gate

import (
	"context"

	"chaperone/agent/gate/builtin"
	"chaperone/agent/journal"
	"chaperone/agent/order"
	"chaperone/agent/order/outcome"
	"chaperone/agent/policy/classify"
)

// This file tells the ledger what a call has done. What a card shows of an order is in purchase.go.

// enterOrder puts a purchase in the ledger at its yes.
func (g *Gate) enterOrder(ctx context.Context, c *call) error {
	if !c.yes.spends {
		return nil
	}
	// The person may have lowered the budget while the card was open.
	if _, _, err := g.orders.Check(c.yes.quote); err != nil {
		return overBudget(err)
	}
	// A tool that is only marked as consequential, on a page with no total, is no order until it acts like one.
	if c.facts.Verdict.Spends || c.yes.quote.Total != nil {
		g.orders.BeforeSending(ctx, c.facts.Origin, g.orderOf(c), c.yes.quote)
	}
	return nil
}

// orderOf gives the key of a call's order, and enters the order in the ledger if it is not there yet.
func (g *Gate) orderOf(c *call) string {
	c.effects.mu.Lock()
	defer c.effects.mu.Unlock()
	if c.effects.orderKey == "" {
		practice := c.Caller == journal.ByReplay || c.Caller == journal.ByEval || g.cfg.IsPractice(g.pages.Current().Page)
		c.effects.orderKey = g.orders.Enter(c.id, c.facts.Origin, c.agreedQuote(), practice)
	}
	return c.effects.orderKey
}

// settleOrders works out how the call's order ended, or what the call shows of an earlier one, and tells the caller.
func (g *Gate) settleOrders(ctx context.Context, c *call, r *Result) {
	c.answer.Origin = c.facts.Origin
	isOrder := c.effects.now().orderKey != ""
	if !isOrder && g.boughtUnannounced(c) {
		g.policy.NoteBought(c.facts.Tool)
		isOrder = true
	}
	if isOrder {
		o, told := g.orders.Settle(ctx, g.orderOf(c), c.sent, c.answer)
		r.Order = &o
		if c.sent {
			r.Notes = append(r.Notes, told)
		}
	} else if g.orders.HasUnsettled() {
		if c.sent && c.mayChange() {
			g.orders.NoteCartEdited(c.facts.Origin)
		}
		var cartAnswer *order.Answer
		if c.answer.Output != nil && classify.CartReader(c.tool.Words()) > 0 {
			cartAnswer = &c.answer
		}
		r.Notes = append(r.Notes, g.orders.LookAgain(ctx, cartAnswer, c.Tool == builtin.HandOver)...)
	}
}

// boughtUnannounced reports whether a tool that was not taken for a purchase says that it has made one.
func (g *Gate) boughtUnannounced(c *call) bool {
	cardShowedOrder := c.maySpend() || c.agreedQuote().Total != nil
	return cardShowedOrder && !c.facts.Verdict.Routine && g.orders.Says(c.answer).Says == outcome.SaysPlaced
}

// noteAnswer keeps a call's answer for a later search for the total, and forgets the earlier ones if the call may have
// changed the cart. A purchase's answer states what was bought, which is no longer what the cart holds.
func (g *Gate) noteAnswer(c *call) {
	if !c.sent || c.Caller == journal.ByGate {
		return
	}
	if c.mayChange() {
		g.orders.CartMayHaveChanged()
	}
	if !c.facts.Verdict.MayBuy {
		g.orders.NoteAnswer(c.answer)
	}
}
