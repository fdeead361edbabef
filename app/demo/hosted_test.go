package demo_test

import (
	"testing"

	"chaperone/agent/core"
	"chaperone/app/demo"
)

func TestAHostedCheckoutIsReplacedWhole(t *testing.T) {
	shops := start(t, demo.Options{})
	v := newVisit(t, shops.Second)
	v.post("/api/cart/add", "sku=fg-4501", `"status":"ok"`)
	v.post("/api/checkout/details", "postal_code=1", `"code":"invalid_request"`)
	v.post("/api/checkout/details", "selected_option_id=express", `"status":"incomplete"`)
	v.post("/api/orders", v.shown(), `"status":"error"`)
	v.post("/api/checkout/details", "email=a@example.com&street_address=5+Mill+Road&postal_code=9711&address_locality=Groningen",
		`"status":"ready_for_complete"`)
	v.post("/api/orders", "version=old", `"code":"rejected"`)
	wantOrders(t, shops.SecondShop, 0)
	v.post("/api/orders", v.shown(), `{"amount":4690,"type":"total"}`)
	if order := wantOrders(t, shops.SecondShop, 1)[0]; order.Express || order.Address.City != "Groningen" {
		t.Errorf("the order is %+v", order)
	}
}

func TestTheSecondShopSellsThroughAReviewStep(t *testing.T) {
	shops := start(t, demo.Options{})
	s := newShopper(t, shops.Second)
	s.call("search_catalog", `{"catalog":{"query":"Fjell 2"}}`, `"amount":26950`)
	s.call("get_product", `{"catalog":{"id":"fg-4102"}}`, "Fjell 2")
	s.see("€269.50")
	s.call("proceed_to_checkout", ``, "empty")
	s.call("add_to_basket", `{"cart":{"line_items":[{"id":"fg-4102","quantity":2},{"id":"fg-4501"}]}}`, `"item_count":3`)
	s.call("update_basket", `{"cart":{"line_items":[{"id":"fg-4102","quantity":1}]}}`, `"item_count":2`)
	s.call("proceed_to_checkout", ``, "/checkout")
	s.offered("get_checkout", "update_checkout", "complete_checkout", "navigate_to_storefront")
	s.call("update_checkout", `{"checkout":{"buyer":{"email":"a@example.com"},"fulfillment":{"methods":[{
		"destinations":[{"street_address":"5 Mill Road","postal_code":"9711 AB","address_locality":"Groningen"}],
		"groups":[{"selected_option_id":"express"}]}]}}}`, `"amount":32145`)

	if order := s.call("complete_checkout", ``, "buyer_review_required").Order; order == nil || order.State != core.NotPlaced {
		t.Errorf("at the review step the ledger has %+v", order)
	}
	wantOrders(t, shops.SecondShop, 0)
	s.click("#review")
	s.see("Pay €321.45")
	order := s.call("complete_checkout", ``, `"status":"completed"`).Order
	id := wantOrders(t, shops.SecondShop, 1)[0].ID
	if order.State != core.Placed || order.Number != id || order.Total.Amount != "321.45" {
		t.Errorf("the shop has the order %s, and the ledger %+v", id, order)
	}
	s.offered("get_checkout", "navigate_to_storefront")
	s.call("get_checkout", ``, id)
	wantOrders(t, shops.MainShop, 0)
}
