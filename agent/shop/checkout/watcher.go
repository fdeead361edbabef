package checkout

import (
	"cmp"
	"context"
	"time"

	"chaperone/agent/core"
	"chaperone/agent/order/cart"
	"chaperone/agent/order/outcome"
	"chaperone/agent/shop"
	"chaperone/browser"
)

// pageView is what a page shows.
type pageView struct {
	text string
	// WasLedHere is false for a page that was typed in, reloaded or taken from the history.
	WasLedHere bool
}

// watcher polls the checkout while the person has it, and keeps what it has seen so far.
type watcher struct {
	Visit
	// first is the checkout's first page, and last the page of the latest poll.
	first, last browser.Tab
	text        string
	// total is the latest that the checkout showed.
	total    *core.Money
	evidence evidence
	// emptySince is when the cart was first found empty.
	emptySince time.Time
}

// poll fills in what is new in the page, and reports whether the visit has ended.
func (w *watcher) poll(ctx context.Context, page shop.Page) (Order, bool) {
	tab := page.Tab
	if tab.Origin != w.Page.Tab.Origin {
		// A payment provider's pages are neither filled in nor read.
		w.evidence.wasOnOtherSite = w.evidence.wasOnOtherSite || tab.Origin != "null"
		return Order{}, false
	}
	var seen *pageView
	if err := page.Run(ctx, script, "fillAndReport", &seen, w.Details); err != nil || seen == nil {
		return Order{}, false // The page is loading or leaving.
	}
	text, err := page.Browser.VisibleText(ctx, tab.ID)
	if err != nil || hasLeft(page) {
		return Order{}, false
	}
	seen.text = text
	if w.first.Document == "" {
		w.first, w.last = tab, tab
	}
	moved := tab.Document != w.last.Document || tab.URL != w.last.URL
	if moved || seen.text != w.text {
		if !w.readEvidence(ctx, page, *seen, moved) {
			return Order{}, false
		}
		w.last, w.text = tab, seen.text
	}
	w.evidence.confirmationOverdue = w.evidence.cart == cartEmpty && time.Since(w.emptySince) > confirmationWait
	order, ended := judge(w.evidence)
	if order.Total == nil && order.State != core.NotPlaced {
		order.Total = w.total
	}
	return order, ended
}

// readEvidence takes the evidence from a page that has changed. It reports false if the page left meanwhile.
func (w *watcher) readEvidence(ctx context.Context, page shop.Page, seen pageView, moved bool) bool {
	tab, e := page.Tab, w.evidence
	statement := outcome.FromPage(tab.URL, tab.Title, seen.text)
	if moved || statement.Says != e.page.Says {
		e.cart = w.cartState(ctx, page)
		if hasLeft(page) {
			return false
		}
		w.emptySince = time.Now()
	}
	e.page = statement
	e.isFirstPage = tab.Document == w.first.Document && tab.URL == w.first.URL
	e.followsCheckout = seen.WasLedHere || tab.Document == w.first.Document
	e.isOutsideCheckout = !e.isFirstPage && isOutsideCheckout(tab.URL, w.Page.Tab.URL, w.Address)
	w.evidence = e

	shown := cart.FromText(seen.text)
	inCheckout := e.cart != cartEmpty && !e.isOutsideCheckout
	// A whole page has many amounts. The one that the shop labels as its total is what it charges.
	if total := cmp.Or(shown.ShopTotal, shown.Total); inCheckout && shown.Stated && total != nil && (w.total == nil || *w.total != *total) {
		w.total = total
		w.OnTotal(*total)
	}
	return true
}

func (w *watcher) cartState(ctx context.Context, page shop.Page) cartState {
	switch now, err := w.ReadCart(ctx, page); {
	case err != nil:
		return cartUnknown
	case len(now.Lines) == 0:
		return cartEmpty
	}
	return cartFull
}

func hasLeft(page shop.Page) bool {
	now, _ := page.Browser.Tab(page.Tab.ID)
	return now.Document != page.Tab.Document
}
