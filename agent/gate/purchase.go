package gate

import (
	"context"
	"regexp"
	"slices"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/order"
	"chaperone/agent/policy"
	"chaperone/storage"
)

// addPurchase holds a quote against the budget, and puts on the card what the person should know before they pay.
func (g *Gate) addPurchase(c *call, card *policy.Card, asked *journal.ApprovalAsked, quote order.Quote) (order.Quote, error) {
	g.readMarks()
	if c.facts.Verdict.Spends || quote.Total != nil {
		g.ledger.NoteAttempt()
		asked.Spends = true
	}
	quote, unchecked, err := g.ledger.Check(quote)
	if err != nil {
		return quote, overBudget(err)
	}
	isUnknown := func(o core.Order) bool { return o.Origin == c.facts.Origin && o.State == core.OrderUnknown }
	unknownNow := slices.ContainsFunc(g.ledger.Orders(), isUnknown)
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
	return ending{journal.Denied, err.Error(), "Choose something cheaper, or tell the user."}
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
	if _, _, err := g.ledger.Check(c.yes.quote); err != nil {
		return overBudget(err)
	}
	// A tool that is only marked as consequential, on a page with no total, is no order until it acts like one.
	if c.facts.Verdict.Spends || c.yes.quote.Total != nil {
		g.attempts[c.facts.Origin] = attempt{key: g.orderOf(c), pageBefore: g.pageText(ctx, c.facts.Origin), cartWasFull: c.yes.quote.Total != nil}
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
		c.effects.orderKey = g.ledger.Enter(c.id, c.facts.Origin, quote, practice)
	}
	return c.effects.orderKey
}

// readMarks takes in the corrections that the person has made from another process.
func (g *Gate) readMarks() {
	if len(g.ledger.Orders()) == 0 {
		return
	}
	stored, _ := g.cfg.Store.Orders(storage.OrderFilter{Session: g.cfg.Journal.ID(), WithPractice: true}) // Without them the orders count as before.
	for _, o := range stored {
		if o.Marked {
			g.ledger.Mark(o.Key, o.State, o.Total)
		}
	}
}
