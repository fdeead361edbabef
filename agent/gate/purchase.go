package gate

import (
	"context"
	"regexp"
	"slices"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/gate/ending"
	"chaperone/agent/journal"
	"chaperone/agent/order"
	"chaperone/agent/order/cart"
	"chaperone/agent/policy"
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
	unknown, err := g.unknownOrdersAt(c.facts.Origin)
	if err != nil {
		return quote, err
	}
	card.PersonOnly = (len(unchecked) > 0 || unknown.inThisSession) && !policy.Exemptions(c.Caller).UncheckedPurchases
	asked.Warnings = append(asked.Warnings, unchecked...)
	if unknown.inThisSession || unknown.earlier {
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

// MissingTotal warns a model, before it checks out, that the cost of the page's purchase cannot be found. It is empty
// if the page has no such tool, or a total can be had.
func (g *Gate) MissingTotal(ctx context.Context) string {
	tools := g.Tools()
	i := slices.IndexFunc(tools, func(t *Tool) bool { return t.Verdict.Spends && !t.Debugging() })
	if i < 0 || !g.policy.MayUse(tools[i].Origin) || g.orders.CanFindTotal(ctx, tools[i].Origin) {
		return ""
	}
	return "No total can be found yet for " + tools[i].Name + ". If a tool or a page gives the order's total, get it just before you call that."
}
