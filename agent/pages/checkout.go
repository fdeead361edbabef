package pages

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"chaperone/agent/core"
	"chaperone/agent/shop"
	"chaperone/agent/shop/checkout"
	"chaperone/browser"
)

// IsDerivedCheckout reports whether the tool is called with Checkout, and not with Call.
func (t *Tool) IsDerivedCheckout() bool { return t.IsDerived() && t.Name == shop.Checkout }

// LacksCheckout reports whether the current page has a cart among its own tools, and no way to check out: its site has
// offered none, and none is derived here.
func (p *Pages) LacksCheckout() bool {
	current, s := p.Current(), p.shops()
	s.mu.Lock()
	hasOwn := s.hasOwnCheckout[current.Origin]
	s.mu.Unlock()
	return !hasOwn && !slices.ContainsFunc(current.Tools, (*Tool).IsDerived) && slices.ContainsFunc(current.Tools, readsCart)
}

// Checkout opens the shop's checkout, types the details in, and waits for the person to finish there. It tells
// waiting why it waits, at first and whenever that changes. warning may object to a total that the checkout shows.
func (p *Pages) Checkout(ctx context.Context, t *Tool, details map[string]string, waiting func(reason, warning string), warning func(total core.Money) string) browser.Result {
	defer p.count(&p.activity.callsInPage)()
	d := t.source.(*derived)
	b, id := d.page.Browser, d.page.Tab.ID
	defer b.Banner(id, "")

	reason := "check the order in the shop's checkout and place it there, or go back to the shop's front page to order nothing"
	shown := ""
	tell := func() {
		b.Banner(id, cmp.Or(shown, "Finish in this page: only you can place the order"))
		waiting(reason, shown)
	}
	visit := checkout.Visit{Page: d.page, Details: details, ReadCart: readDerivedCart, OnWaiting: tell}
	visit.OnTotal = func(total core.Money) {
		if now := warning(total); now != shown {
			shown = now
			tell()
		}
	}
	// The address may have changed within the document.
	visit.Page.Tab, _ = b.Tab(id)
	if visit.Page.Tab.Document != d.page.Tab.Document {
		return unanswered(browser.NotSent, "the page no longer offers this tool")
	}
	if d.shop != nil {
		var err error
		if visit.Address, err = d.shop.Platform.CheckoutAddress(ctx); err != nil {
			return unanswered(browser.NotSent, err.Error())
		}
	}

	order, err := visit.Run(ctx)
	switch {
	case errors.Is(err, checkout.ErrNotOpened):
		return unanswered(browser.NotSent, err.Error())
	case err != nil && ctx.Err() != nil:
		return unanswered(browser.Cancelled, "the wait was stopped while the checkout was open")
	case err != nil:
		return unanswered(browser.Interrupted, err.Error())
	}
	output, _ := json.Marshal(order) // It holds only strings.
	return browser.Result{Status: browser.Completed, Output: output}
}

func readDerivedCart(ctx context.Context, page shop.Page) (shop.Cart, error) {
	found := detect(ctx, page, detectors)
	if found == nil || slices.Contains(found.Omitted, shop.GetCart) {
		return shop.Cart{}, errors.New("the page shows no way to the cart")
	}
	return found.Platform.Cart(ctx)
}
