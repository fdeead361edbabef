package checkout

import (
	"net/url"
	"regexp"

	"chaperone/agent/core"
	"chaperone/agent/order/outcome"
)

type cartState int

const (
	cartUnknown cartState = iota
	cartFull
	cartEmpty
)

// evidence is what is known while the person has the checkout.
type evidence struct {
	// page is what the tab's page says about an order.
	page outcome.Statement
	cart cartState
	// isFirstPage is set while the tab shows the page that the visit opened.
	isFirstPage bool
	// followsCheckout is set if the shop itself led to the page. Some shops thank anybody who opens their thank-you
	// page, and empty the cart too, though nothing was ordered.
	followsCheckout bool
	// isOutsideCheckout is set if the person has gone back to shopping.
	isOutsideCheckout bool
	// wasOnOtherSite is set once the tab has been elsewhere, where the person may have paid.
	wasOnOtherSite bool
	// confirmationOverdue is set once the cart has been empty for a while.
	confirmationOverdue bool
}

// judge reports whether the visit has ended, and how. A declined payment does not end it, since the person may try again.
func judge(e evidence) (order Order, ended bool) {
	unknown := func(note string) (Order, bool) {
		return Order{State: core.OrderUnknown, Number: e.page.Number, Total: e.page.Total, Note: note}, true
	}
	confirms := e.page.Says == outcome.SaysPlaced
	switch {
	case e.isFirstPage && e.cart != cartEmpty:
		return Order{}, false
	case confirms && !e.followsCheckout:
		return unknown("A confirmation page was opened, but the checkout did not lead to it.")
	case confirms && e.cart == cartFull:
		return unknown("The shop shows a confirmation, but the cart is still full.")
	case confirms && (e.cart == cartEmpty || e.page.Number != ""):
		return Order{State: core.Placed, Number: e.page.Number, Total: e.page.Total}, true
	case confirms:
		return unknown("The shop shows a confirmation with no order number, and its cart cannot be read.")
	case e.confirmationOverdue:
		return unknown("The cart has emptied, but the shop has not confirmed an order.")
	case e.isOutsideCheckout && e.cart == cartFull && !e.wasOnOtherSite:
		return Order{State: core.NotPlaced, Note: "The person left the checkout without ordering. The cart is still full."}, true
	case e.isOutsideCheckout && e.cart != cartEmpty:
		return unknown("The person left the checkout, and no confirmation was seen.")
	}
	return Order{}, false
}

var cartOrCheckout = regexp.MustCompile(`(?i)cart|basket|bag|korb|panier|carr[ier]|cesta|wagen|koszyk|checkout|kasse|page_id`)

// isOutsideCheckout reports whether an address is the shop's front page, or the page from which the visit started.
// Any other may be a step of the checkout, and a look at the cart is part of checking out.
func isOutsideCheckout(address, start, checkout string) bool {
	u, err := url.Parse(address)
	if err != nil || address == checkout {
		return false
	}
	isFrontPage := u.RequestURI() == "/" && u.Fragment == ""
	return isFrontPage || address == start && !cartOrCheckout.MatchString(u.RequestURI()+u.Fragment)
}
