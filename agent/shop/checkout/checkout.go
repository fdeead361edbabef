// Package checkout prepares a shop's own checkout and leaves it to the person. It opens the first page, types the
// person's details into the address fields that they can see, step after step, and reads from the page that follows
// how the order ended. It presses no button and sends no form: shops order by POST, by GET, by script or by opening
// an address, so nothing tells the last button from the others.
//
// It knows nothing of consent, the budget or the model.
package checkout

import (
	"context"
	_ "embed" // the scripts
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"time"

	"chaperone/agent/core"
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
	pollInterval = 150 * time.Millisecond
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
	}{core.OrderFormat, fields(o)})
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

	w := watcher{Visit: v}
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		tab, open := b.Tab(start.ID)
		if !open {
			return Order{State: core.OrderUnknown, Total: w.total, Note: "The checkout's tab was closed before a confirmation was seen."}, nil
		}
		if order, ended := w.poll(ctx, shop.Page{Browser: b, Tab: tab}); ended {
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
