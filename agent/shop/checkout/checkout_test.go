package checkout

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"chaperone/agent/core"
	"chaperone/agent/order/outcome"
	"chaperone/agent/shop"
	"chaperone/browser/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

var details = map[string]string{
	"name": "Ada Quill", "given-name": "Ada", "family-name": "Quill", "email": "ada@example.org", "tel": "020 7946 0000",
	"street-address": "12 Mill Lane\nFlat 3", "address-line1": "12 Mill Lane", "address-line2": "Flat 3",
	"address-level2": "Leeds", "address-level1": "West Yorkshire", "postal-code": "LS1 4AB", "country": "GB",
}

const head = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">`

func load(t *testing.T, address string) (*browsertest.Browser, shop.Page) {
	t.Helper()
	b := browsertest.Shared(t)
	id := b.Load(t, address)
	if err := b.SettleLoad(t.Context(), id); err != nil {
		t.Fatal(err)
	}
	tab, _ := b.Tab(id)
	return b, shop.Page{Browser: b.Browser, Tab: tab}
}

const fieldValues = `[...document.querySelectorAll('input, select, textarea')].map(field => field.value).join('|')`

func TestFieldsAreFilledByTheirPurpose(t *testing.T) {
	for name, c := range map[string]struct{ html, want string }{
		"autocomplete with prefixes, and one line for the street": {
			`<input autocomplete="section-shipping shipping given-name"><input autocomplete="shipping address-line1">
			<select autocomplete="country"><option value="DE">Germany<option value="GB">United Kingdom (UK)</select><input autocomplete="cc-name" name="name">`,
			"Ada|12 Mill Lane, Flat 3|GB|",
		},
		"labels that say more than names": {
			`<label>First line of address <input name="line1"></label><label>Second line of address <input name="line2"></label>
			<label>Third line of address <input name="line3"></label><label>City <input name="line4"></label><label>Post/Zip-code <input name="postcode"></label>
			<label>Country <select><option value="81">Germany<option value="222">United Kingdom</select></label><label>Instructions <textarea name="notes"></textarea></label>`,
			"12 Mill Lane|Flat 3||Leeds|LS1 4AB|222|",
		},
		"names alone": {
			`<input name="billing_firstName"><input name="customer[last_name]"><input name="telephone"><input name="username" type="email"><input name="coupon_name">`,
			"Ada|Quill|020 7946 0000|ada@example.org|",
		},
		"German": {
			`<html lang="de"><input placeholder="Vorname"><input placeholder="Straße und Hausnummer"><input placeholder="PLZ"><input placeholder="Ort">
			<select aria-label="Land"><option value="1">Deutschland<option value="2">Vereinigtes Königreich</select>`,
			"Ada|12 Mill Lane, Flat 3|LS1 4AB|Leeds|2",
		},
		"fields that the person cannot see": {
			`<input type="email" hidden><input type="email" style="opacity: 0.01"><input type="email" style="position: absolute; left: -999px">
			<div style="height: 0; overflow: hidden"><input type="email"></div><input type="email" style="position: absolute; clip: rect(0 0 0 0)">
			<input type="email" style="width: 1px; height: 1px; padding: 0; border: 0"><input type="hidden" name="email"><input type="email">`,
			"|||||||ada@example.org",
		},
		"fields that are not the checkout's": {
			`<form action="/newsletter"><input type="email"></form><footer><input type="email"></footer><label>Name on card <input></label><input name="tel">`,
			"|||020 7946 0000",
		},
		"an address that the shop has saved": {
			`<input name="street" value="7 Rue Haute"><input name="city"><select name="country"><option>FR<option>GB</select><input name="email">`,
			"7 Rue Haute||FR|ada@example.org",
		},
	} {
		b, page := load(t, browsertest.Serve(t, head+c.html).URL)
		if err := page.Run(t.Context(), script, "fillAndReport", nil, details); err != nil {
			t.Fatal(err)
		}
		if got := strings.Trim(b.Eval(t, page.Tab.ID, fieldValues), `"`); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestEachStepIsFilledAndThePersonPlacesTheOrder(t *testing.T) {
	var ordered atomic.Bool
	site := browsertest.Serve(t, head).
		Page("/checkout", head+`<form action="/address"><input type="email" name="email"><button id="next">Next</button></form>`).
		Page("/address", head+`<form action="/order"><input name="street"><input name="postcode"><select name="zone"></select>
			<select name="country" onchange="setTimeout(() => { postcode.value = ''; zone.innerHTML = '<option>Kent<option>West Yorkshire' }, 200)"><option>DE<option>GB</select>
			<p>Total: €54.90</p><button id="order">Place order</button></form>`).
		Handle("/order", func(w http.ResponseWriter, _ *http.Request) {
			ordered.Store(true)
			fmt.Fprint(w, head+`<h1>Your order has been placed!</h1>`)
		})
	b, page := load(t, site.URL)
	totals, ended := make(chan core.Money, 1), make(chan string, 1)
	go func() {
		order, err := Visit{
			Page: page, Address: site.URL + "/checkout", Details: details, OnWaiting: func() {}, OnTotal: func(total core.Money) { totals <- total },
			ReadCart: func(context.Context, shop.Page) (shop.Cart, error) {
				if ordered.Load() {
					return shop.Cart{}, nil
				}
				return shop.Cart{Lines: []shop.Line{{Name: "Mug"}}}, nil
			},
		}.Run(t.Context())
		ended <- fmt.Sprint(order.State, " ", order.Total, " ", err)
	}()
	awaitValues := func(want string) {
		browsertest.Until(t, want, func() bool { return b.Eval(t, page.Tab.ID, fieldValues) == `"`+want+`"` })
	}
	awaitValues("ada@example.org")
	b.Click(t, page.Tab.ID, "#next")
	awaitValues("12 Mill Lane, Flat 3|LS1 4AB|West Yorkshire|GB")
	if total := <-totals; total.String() != "54.90 EUR" || ordered.Load() {
		t.Fatalf("before the click the total is %s, and ordered is %v", total, ordered.Load())
	}
	b.Click(t, page.Tab.ID, "#order")
	if got := <-ended; got != "placed 54.90 EUR <nil>" {
		t.Errorf("the visit ended with %s", got)
	}
}

func TestACheckoutOnAnotherSiteIsNotOpened(t *testing.T) {
	site := browsertest.Serve(t, head)
	_, page := load(t, site.URL)
	_, err := Visit{Page: page, Address: site.On("localhost") + "/checkout"}.Run(t.Context())
	if !errors.Is(err, ErrNotOpened) || len(site.Requests()) != 1 {
		t.Errorf("got %v after %v", err, site.Requests())
	}
}

func TestAnOrderIsPlacedOnlyOnEvidence(t *testing.T) {
	thanks, numbered := outcome.Statement{Says: outcome.SaysPlaced}, outcome.Statement{Says: outcome.SaysPlaced, Number: "41"}
	const waits = core.OrderState("")
	for name, c := range map[string]struct {
		evidence evidence
		want     core.OrderState
	}{
		"thanks and an empty cart":         {evidence{page: thanks, cart: cartEmpty, followsCheckout: true}, core.Placed},
		"a number and no cart to read":     {evidence{page: numbered, followsCheckout: true}, core.Placed},
		"thanks alone":                     {evidence{page: thanks, followsCheckout: true}, core.OrderUnknown},
		"thanks and a full cart":           {evidence{page: numbered, cart: cartFull, followsCheckout: true}, core.OrderUnknown},
		"a thank-you page that was typed":  {evidence{page: thanks, cart: cartEmpty}, core.OrderUnknown},
		"thanks in the checkout's wording": {evidence{page: thanks, cart: cartFull, isFirstPage: true, followsCheckout: true}, waits},
		"a declined card":                  {evidence{page: outcome.Statement{Says: outcome.SaysDeclined}, cart: cartFull}, waits},
		"a cart that has just emptied":     {evidence{cart: cartEmpty}, waits},
		"an empty cart and no word":        {evidence{cart: cartEmpty, confirmationOverdue: true}, core.OrderUnknown},
		"back to shopping":                 {evidence{cart: cartFull, isOutsideCheckout: true}, core.NotPlaced},
		"back from a payment provider":     {evidence{cart: cartFull, isOutsideCheckout: true, wasOnOtherSite: true}, core.OrderUnknown},
	} {
		if order, ended := judge(c.evidence); order.State != c.want || ended != (c.want != waits) {
			t.Errorf("%s: got %q, want %q", name, order.State, c.want)
		}
	}
}
