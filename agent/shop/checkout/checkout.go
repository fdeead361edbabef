// Package checkout prepares a shop's own checkout and leaves it to the person. It opens the first page, types the
// person's details into the address fields that they can see, step after step, and reads from the page that follows
// how the order ended. It presses no button and sends no form: shops order by POST, by GET, by script or by opening
// an address, so nothing tells the last button from the others.
//
// It knows nothing of consent, the budget or the model.
package checkout

import (
	"cmp"
	"context"
	_ "embed" // the scripts
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"time"

	"chaperone/agent/core"
	"chaperone/agent/order/cart"
	"chaperone/agent/order/outcome"
	"chaperone/agent/shop"
	"chaperone/browser"
)

var (
	//go:embed fields.js
	fieldsSource string
	//go:embed fill.js
	fillSource string

	script = &browser.Script{Global: "chaperoneCheckout", Source: fieldsSource + fillSource}
)

const (
	lookInterval = 150 * time.Millisecond
	// confirmationWait is how long a page may take to say that the order is placed, once the cart has emptied.
	confirmationWait = 3 * time.Second
)

// Visit is one visit to a shop's checkout.
type Visit struct {
	// Page is where the visit starts. Details are typed only into pages of its origin.
	Page shop.Page
	// Address is the checkout's first page. If it is empty, the person goes on from Page as it is.
	Address string
	// Details are the person's, by their autocomplete names.
	Details map[string]string
	// ReadCart reads the cart from a page that the visit has come to.
	ReadCart func(context.Context, shop.Page) (shop.Cart, error)
	// OnWaiting is called once, when the checkout is open. OnTotal is called for each new total that it shows.
	OnWaiting func()
	OnTotal   func(core.Money)
}

// Order is how a visit ended.
type Order struct {
	State  core.OrderState `json:"state"`
	Number string          `json:"number,omitempty"`
	Total  *core.Money     `json:"total,omitempty"`
	// Note says why the order is not placed, or not known to be.
	Note string `json:"note,omitempty"`
}

// MarshalJSON marks the order with its format, so that whoever settles it need not guess.
func (o Order) MarshalJSON() ([]byte, error) {
	type fields Order
	return json.Marshal(struct {
		Format string `json:"format"`
		fields
	}{"chaperone.order", fields(o)})
}

// ErrNotOpened matches the errors after which nothing can have been ordered.
var ErrNotOpened = errors.New("the checkout was not opened")

// Run opens the checkout and waits for the person, with no time limit of its own. If ctx ends, the checkout stays open.
func (v Visit) Run(ctx context.Context) (Order, error) {
	b, start := v.Page.Browser, v.Page.Tab
	if err := v.open(ctx); err != nil {
		return Order{}, err
	}
	_ = b.Show(ctx, start.ID) // A tab that has closed ends the wait below.
	v.OnWaiting()

	w := watch{Visit: v}
	ticker := time.NewTicker(lookInterval)
	defer ticker.Stop()
	for {
		tab, open := b.Tab(start.ID)
		if !open {
			return Order{State: core.OrderUnknown, Total: w.total, Note: "The checkout's tab was closed before a confirmation was seen."}, nil
		}
		if order, ended := w.look(ctx, shop.Page{Browser: b, Tab: tab}); ended {
			return order, nil
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return Order{}, ctx.Err()
		}
	}
}

func (v Visit) open(ctx context.Context) error {
	if v.Address == "" {
		return nil
	}
	if address, err := url.Parse(v.Address); err != nil || address.Scheme+"://"+address.Host != v.Page.Tab.Origin {
		return fmt.Errorf("%w: it is on another site, so the person has to finish in the page", ErrNotOpened)
	}
	return v.Page.Browser.Navigate(ctx, v.Page.Tab.ID, v.Address)
}

// view is what a page shows.
type view struct {
	text string
	// WasLedHere is false for a page that was typed in, reloaded or taken from the history.
	WasLedHere bool
}

// watch is what has been seen of a visit so far.
type watch struct {
	Visit
	// first is the checkout's first page, and last the page of the latest look.
	first, last browser.Tab
	text        string
	// total is the latest that the checkout showed.
	total    *core.Money
	evidence evidence
	// emptySince is when the cart was first found empty.
	emptySince time.Time
}

// look fills in what is new in the page, and reports whether the visit has ended.
func (w *watch) look(ctx context.Context, page shop.Page) (Order, bool) {
	tab := page.Tab
	if tab.Origin != w.Page.Tab.Origin {
		// A payment provider's pages are neither filled in nor read.
		w.evidence.wasOnOtherSite = w.evidence.wasOnOtherSite || tab.Origin != "null"
		return Order{}, false
	}
	var seen *view
	if err := page.Run(ctx, script, "look", &seen, w.Details); err != nil || seen == nil {
		return Order{}, false // The page is loading or leaving.
	}
	var err error
	if seen.text, err = page.Browser.VisibleText(ctx, tab.ID); err != nil || hasLeft(page) {
		return Order{}, false
	}
	if w.first.Document == "" {
		w.first, w.last = tab, tab
	}
	moved := tab.Document != w.last.Document || tab.URL != w.last.URL
	if moved || seen.text != w.text {
		if !w.read(ctx, page, *seen, moved) {
			return Order{}, false
		}
		w.last, w.text = tab, seen.text
	}
	w.evidence.waitedInVain = w.evidence.cart == cartEmpty && time.Since(w.emptySince) > confirmationWait
	order, ended := judge(w.evidence)
	if order.Total == nil && order.State != core.NotPlaced {
		order.Total = w.total
	}
	return order, ended
}

// read takes the evidence from a page that has changed. It reports false if the page left meanwhile.
func (w *watch) read(ctx context.Context, page shop.Page, seen view, moved bool) bool {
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

func (w *watch) cartState(ctx context.Context, page shop.Page) cartState {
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
