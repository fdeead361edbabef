package gate

import (
	"context"
	"regexp"
	"slices"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/gate/builtin"
	"chaperone/agent/gate/ending"
	"chaperone/agent/journal"
	"chaperone/agent/order"
	"chaperone/agent/order/cart"
	"chaperone/agent/order/outcome"
	"chaperone/agent/policy"
	"chaperone/agent/policy/classify"
	"chaperone/storage"
)

// quote asks the shop what a call would buy. For anything but a purchase, it asks only the cart readers.
func (g *Gate) quote(ctx context.Context, c *call, purchase bool) order.Quote {
	if !purchase {
		return order.NewQuote(g.orders.ReadCart(ctx, c.facts.Origin, c.facts.Name), nil)
	}
	var inInput *core.Money
	if c.tool != nil {
		inInput = cart.AmountInInput(c.shownInput, c.tool.InputSchema)
	}
	return g.orders.Quote(ctx, c.facts.Origin, c.facts.Name, inInput)
}

// noteAnswer keeps a call's answer for a later search for the total, and forgets the earlier ones if the call may have
// changed the cart. A purchase's answer states what was bought, which is no longer what the cart holds.
func (g *Gate) noteAnswer(c *call) {
	if !c.sent || c.Caller == journal.ByGate {
		return
	}
	if c.facts.Verdict.Class != core.Read && (c.tool == nil || !classify.Reads(c.tool.Words())) {
		g.orders.CartMayHaveChanged()
	}
	if !c.facts.Verdict.MayBuy {
		g.orders.NoteAnswer(c.answer)
	}
}

// addPurchase holds a quote against the budget, and puts on the card what the person should know before they pay.
func (g *Gate) addPurchase(c *call, card *policy.Card, asked *journal.ApprovalAsked, quote order.Quote) (order.Quote, error) {
	g.readMarks()
	if c.facts.Verdict.Spends || quote.Total != nil {
		g.orders.NoteAttempt()
		asked.Spends = true
	}
	quote, unchecked, err := g.orders.Check(quote)
	if err != nil {
		return quote, overBudget(err)
	}
	isUnknown := func(o core.Order) bool { return o.Origin == c.facts.Origin && o.State == core.OrderUnknown }
	unknownNow := slices.ContainsFunc(g.orders.Orders(), isUnknown)
	unknownBefore, err := g.cfg.Store.Orders(storage.OrderFilter{Origin: c.facts.Origin, State: core.OrderUnknown, Limit: 1})
	if err != nil {
		return quote, err
	}
	card.PersonOnly = (len(unchecked) > 0 || unknownNow) && !policy.Exemptions(c.Caller).UncheckedPurchases
	asked.Warnings = append(asked.Warnings, unchecked...)
	if unknownNow || len(unknownBefore) > 0 {
		asked.Warnings = append(asked.Warnings, "It is not known whether an earlier order at this shop was placed. Check that before you order again.")
	}
	if quote.Total != nil && namesItem(c.Input) {
		asked.Warnings = append(asked.Warnings, "The call names what it buys itself, so the cart shown here may not be what you pay for.")
	}
	return quote, nil
}

func overBudget(err error) error {
	return ending.Denied("%v", err).Advise("Choose something cheaper, or tell the user.")
}

var itemField = regexp.MustCompile(`(?i)^(sku|product|item|variant|listing|offer|invoice|bill|ticket|plan|quantity|qty)`)

// namesItem reports whether an input has a field for a thing to buy, as a "buy now" tool's has.
func namesItem(input []byte) (found bool) {
	gjson.ParseBytes(input).ForEach(func(key, _ gjson.Result) bool {
		found = itemField.MatchString(key.Str)
		return !found
	})
	return found
}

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
		var quote order.Quote
		if c.yes != nil {
			quote = c.yes.quote
		}
		practice := c.Caller == journal.ByReplay || c.Caller == journal.ByEval || g.cfg.IsPractice(g.pages.Current().Page)
		c.effects.orderKey = g.orders.Enter(c.id, c.facts.Origin, quote, practice)
	}
	return c.effects.orderKey
}

// settleOrders works out how the call's order ended, or what the call shows of an earlier one, and tells the caller.
func (g *Gate) settleOrders(ctx context.Context, c *call, r *Result) {
	c.answer.Origin = c.facts.Origin
	if c.effects.now().orderKey != "" || g.boughtUnannounced(c) {
		o, told := g.orders.Settle(ctx, g.orderOf(c), c.sent, c.answer)
		r.Order = &o
		if c.sent {
			r.Notes = append(r.Notes, told)
		}
	} else if g.orders.HasUnsettled() {
		var cartAnswer *order.Answer
		if c.answer.Output != nil && classify.CartReader(c.tool.Words()) > 0 {
			cartAnswer = &c.answer
		}
		r.Notes = append(r.Notes, g.orders.LookAgain(ctx, cartAnswer, c.Tool == builtin.HandOver)...)
	}
}

// boughtUnannounced reports whether a tool that was not taken for a purchase says that it has made one.
func (g *Gate) boughtUnannounced(c *call) bool {
	mayHave := c.yes != nil && !c.facts.Verdict.Routine && (c.yes.spends || c.yes.quote.Total != nil)
	return mayHave && g.orders.Says(c.answer).Says == outcome.SaysPlaced
}

// readMarks takes in the corrections that the person has made from another process.
func (g *Gate) readMarks() {
	if len(g.orders.Orders()) == 0 {
		return
	}
	stored, _ := g.cfg.Store.Orders(storage.OrderFilter{Session: g.cfg.Journal.ID(), WithPractice: true}) // Without them the orders count as before.
	for _, o := range stored {
		if o.Marked {
			g.orders.Mark(o.Key, o.State, o.Total)
		}
	}
}
