package gate_test

import (
	"testing"

	"chaperone/agent/core"
	"chaperone/app/apptest"
	"chaperone/browser/browsertest"
)

func TestAnEarlierOrdersConfirmationSettlesNoLaterOrder(t *testing.T) {
	const thanks = "<h1>Thank you, your order has been placed</h1><p>Order number: A-1001</p>"
	first := tool{Name: "checkout", Hints: consequential, Execute: `() => ({ status: "placed", order_number: "A-1001" })`}
	vague := tool{Name: "place_order", Hints: consequential, Execute: `() => (document.body.append("One moment"), {})`}
	site := newShop(t)
	site.Page("/first", browsertest.Page("", getCart, first)).Page("/next", browsertest.Page("Tents", getCart, vague))
	site.Page("/thanks", browsertest.Page(thanks, getCart, vague))

	s := apptest.New(t, site.URL+"/thanks")
	equal(t, "an order sent from a confirmation page", s.Call("place_order", ``).Order.State, core.OrderUnknown)

	s.Next(site.URL + "/first")
	equal(t, "the first order's number", s.Call("checkout", ``).Order.Number, "A-1001")
	s.Next(site.URL + "/next")
	s.Call("place_order", ``)
	s.Call("open_page", address("/thanks"))
	equal(t, "an order that the first one's page follows", s.Gate.Orders()[0].State, core.OrderUnknown)
}
