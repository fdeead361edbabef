package demo_test

import (
	"testing"

	"chaperone/app/demo"
)

func TestAPersonBuysAtTheMainShopWithoutAnAgent(t *testing.T) {
	shops := start(t, demo.Options{})
	s := newShopper(t, shops.Main)
	s.fill("query", "two person tent")
	s.click(".search button")
	s.see("5 found")
	s.click("[value=ridge-2-ul]")
	s.click("[value=meadow-2]")
	s.click(".compare")
	s.click("td:last-child .buy button")
	s.see("Meadow 2 in the cart")
	s.click(".cart-link")

	// A half-typed address outlasts a change to the cart.
	s.click("summary")
	s.fill("street", "9 Café Row")
	s.click("#more-meadow-2")
	s.see("2 × Meadow 2")
	s.until(`document.querySelector("details").open && document.querySelector("[name=street]").value !== ""`)
	s.fill("postcode", "2611 AB")
	s.fill("city", "Delft")
	s.click("details button")
	s.see("Address in Delft")

	s.click("#checkout")
	s.click("#place-order")
	s.see("Thank you")
	order := wantOrders(t, shops.MainShop, 1)[0]
	if want := (demo.Address{Street: "9 Café Row", Postcode: "2611 AB", City: "Delft"}); order.Total != 32290 || order.Address != want {
		t.Errorf("the order is %+v", order)
	}
}

func TestAPersonBuysAtTheSecondShopWithoutAnAgent(t *testing.T) {
	shops := start(t, demo.Options{})
	s := newShopper(t, shops.Second)
	s.click(`[href="/products/fg-4101"]`)
	s.click(".buy button")
	s.see("Ridge 2 UL in the basket")
	s.click(".cart-link")
	s.click(`[href="/checkout"]`)
	s.click("#express")
	s.see("Pay €276.00")
	s.click("#pay")
	s.see("Thank you")
	if total := wantOrders(t, shops.SecondShop, 1)[0].Total; total != 27600 {
		t.Errorf("the order is for %s", total)
	}
}
