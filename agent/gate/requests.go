package gate

import (
	"context"
	"net/url"

	"chaperone/agent/core"
	"chaperone/agent/gate/prompt"
	"chaperone/agent/journal"
	"chaperone/agent/order"
	"chaperone/agent/order/outcome"
	"chaperone/agent/policy"
	"chaperone/agent/policy/classify"
	"chaperone/agent/site"
	"chaperone/browser"
)

// arm has the tripwire watch a call that is about to be sent, and gives the function to call at its end.
func (g *Gate) arm(c *call) (ended func()) { return g.tripwire.Arm(c, c.Caller, c.maySpend()) }

func (c *call) maySpend() bool { return c.yes != nil && c.yes.spends }

// agreedQuote is the order that the call's yes was for. It is empty if no card showed one.
func (c *call) agreedQuote() order.Quote {
	if c.yes == nil {
		return order.Quote{}
	}
	return c.yes.quote
}

// requestHeld lets a request go, unless it looks like an order and comes from a call that had no yes to spend.
func (g *Gate) requestHeld(request browser.HeldRequest) {
	c := g.tripwire.Suspect()
	if c == nil || request.Tab != "" && !g.pages.Owns(request.Tab) {
		request.Allow()
		return
	}
	u, err := url.Parse(request.URL)
	switch {
	case err == nil && request.Method != "" && !classify.OrderRequest(request.Method, u, request.Body):
		if key := c.effects.now().orderKey; key != "" {
			// An order can look like any other request, so one that the site may have acted on without saying so counts.
			request.Watch(func(status int) {
				if outcome.IsLost(status) {
					g.orders.Observe(key, func(e *outcome.Evidence) { e.OtherRequestSent = true })
				}
			})
		}
		request.Allow()
	case c.maySpend():
		g.noteOrderRequest(c, request)
		request.Allow()
	case err != nil:
		request.Deny()
	default:
		g.tripwire.Decide(g.stopContext(), c.Caller, request.Decision, func(ctx context.Context) error {
			if err := g.askAboutRequest(ctx, c, request, u); err != nil {
				c.blockOrder(err)
				return err
			}
			g.noteOrderRequest(c, request)
			return nil
		})
	}
}

// noteOrderRequest tells the ledger that an order is about to go out, and later how the site answered.
func (g *Gate) noteOrderRequest(c *call, request browser.HeldRequest) {
	key := g.orderOf(c)
	c.effects.update(func(seen *seenEffects) { seen.sentOrder = true })
	g.orders.Observe(key, (*outcome.Evidence).NoteRequest)
	request.Watch(func(status int) {
		g.orders.Observe(key, func(e *outcome.Evidence) { e.NoteRequestStatus(status) })
	})
}

// askAboutRequest returns nil once an order request has its yes and fits the budget. The card leaves out the query and
// the body, which may hold what the page never gave to Chaperone.
func (g *Gate) askAboutRequest(ctx context.Context, c *call, request browser.HeldRequest, u *url.URL) error {
	asked := c.card(policy.Card{Kind: journal.KindRequest, Answers: policy.YesOrNo,
		Reason: "The page is about to send what looks like an order or a payment, and you have not approved one."})
	target := request.Method + " " + core.Clip(site.Origin(u)+u.EscapedPath(), core.MaxSentence)
	asked.Input, asked.Spends = encode(map[string]string{"request": target}), true
	g.orders.NoteAttempt()
	// If the call's own card showed a cart, that is the best there is to go by.
	quote := c.agreedQuote()
	budget, _ := g.orders.Budget()
	// A second request, such as the order after its payment, is of an order that the budget counts already.
	if c.effects.now().orderKey != "" {
		quote, budget = order.Quote{}, nil
	}
	if quote.Total != nil {
		checked, warnings, err := g.orders.Check(quote)
		if err != nil {
			return err
		}
		asked.Preview, asked.Warnings = &checked.Preview, warnings
	} else if budget != nil {
		asked.Warnings = []string{"Its cost cannot be checked against your budget of " + budget.String() + "."}
	}
	card := prompt.Card{
		ApprovalAsked: asked, Gone: request.Gone(), OtherOrigins: []string{site.Origin(u)},
		PersonOnly: budget != nil && !policy.Exemptions(c.Caller).UncheckedPurchases,
	}
	if _, err := g.person.AskOnce(ctx, c.Caller, card, ""); err != nil {
		return err
	}
	// The person may have lowered the budget while the card was open.
	if _, _, err := g.orders.Check(quote); err != nil {
		return err
	}
	return g.cfg.Journal.Flush()
}

func (c *call) blockOrder(why error) {
	c.effects.update(func(seen *seenEffects) { seen.blocked = true })
	c.effects.note("The page tried to send an order or a payment, which was blocked (" + why.Error() + "). Do not try again.")
}
