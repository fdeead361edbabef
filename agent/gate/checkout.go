package gate

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"chaperone/agent/core"
	"chaperone/agent/gate/ending"
	"chaperone/agent/journal"
	"chaperone/agent/order"
	"chaperone/agent/pages"
	"chaperone/agent/policy"
	"chaperone/agent/vault"
	"chaperone/browser"
)

// A derived checkout passes the gate like any purchase. This file has what it adds: the person's details, which no
// caller gives it, and a watch on the total while the person has the page.

// preparedCheckout is what a derived checkout needs beside its yes.
type preparedCheckout struct {
	// details has the handles of the details that may be typed in, and is nil if none may.
	details json.RawMessage
	// quote is the cart as it was read for the first card. It is nil if the person has been asked since.
	quote *order.Quote
	// total is the latest that the checkout showed.
	total *core.Money
}

// prepareCheckout asks whether a derived checkout may be filled in from the person's details. If not, the checkout goes
// ahead with its fields empty. Nothing is asked for a cart that cannot be bought.
func (g *Gate) prepareCheckout(ctx context.Context, c *call) error {
	quote := g.quote(ctx, c, true)
	c.checkout = &preparedCheckout{quote: &quote}
	if quote.CartIsEmpty {
		return ending.Invalid("the cart is empty, so there is nothing to check out")
	}
	handles := checkoutHandles(g.cfg.Vault.DetailNames())
	if _, _, err := g.orders.Check(quote); err != nil || len(handles) == 0 {
		return nil // The purchase's own check of the budget refuses it.
	}
	disclosure := &call{Request: c.Request, id: c.id, tool: c.tool, facts: c.facts, shownInput: encode(handles), filled: true}
	if err := g.readSecrets(disclosure); err != nil {
		return err
	}
	decision := policy.Decide(disclosure.facts, g.policy)
	if decision.Refusal != "" {
		return nil
	}
	for _, card := range decision.Access {
		if card.Kind != journal.KindDisclosure {
			continue
		}
		c.checkout.quote = nil
		asked := disclosure.card(card)
		asked.Reason += " They are typed into the checkout's fields. If you say no, you fill those in yourself."
		switch _, err := g.askAbout(ctx, disclosure, card, asked, ""); {
		case errors.Is(err, ending.Stopped), errors.Is(err, ending.Gone), errors.Is(err, ending.Interrupted):
			return err
		case err != nil:
			return nil // A no keeps only the details back.
		}
	}
	c.checkout.details = disclosure.shownInput
	return nil
}

// firstQuote is quote that does not read a cart again which prepareCheckout has only just read.
func (g *Gate) firstQuote(ctx context.Context, c *call, purchase bool) order.Quote {
	if purchase && c.checkout != nil && c.checkout.quote != nil {
		return *c.checkout.quote
	}
	return g.quote(ctx, c, purchase)
}

// checkoutHandles gives the handles of the main details by their autocomplete names. The address that is named
// "shipping" stands in if the main details have none.
func checkoutHandles(names []string) map[string]string {
	handles := map[string]string{}
	hasMainAddress := slices.Contains(names, "street-address")
	for _, name := range names {
		if address, field := vault.SplitDetail(name); address == "" || address == "shipping" && !hasMainAddress {
			handles[field] = vault.DetailHandle(name)
		}
	}
	return handles
}

// checkOut leaves the checkout to the person. What they type there is private, so nothing of the page is recorded.
func (g *Gate) checkOut(ctx context.Context, c *call, waiting func(reason, warning string)) browser.Result {
	g.pages.EndPictures()
	defer g.pages.SuspendRecording()()
	var details map[string]string
	if c.checkout.details != nil {
		if err := json.Unmarshal(g.cfg.Vault.Fill(c.checkout.details), &details); err != nil {
			return browser.Result{Status: browser.NotSent, Error: "your details cannot be read"}
		}
	}
	answer := g.pages.Checkout(ctx, c.tool, details, waiting, func(total core.Money) string {
		c.checkout.total = &total
		return g.orders.WarnOfTotal(g.orderOf(c), total)
	})
	if answer.Status == browser.Completed && c.tool.Source != pages.FromCheckout {
		// The checkout has weighed the page and the cart already, and knows how the person came to that page.
		g.orders.TrustReplyAlone(c.facts.Origin)
	}
	return answer
}
