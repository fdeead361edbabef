package demo_test

import (
	"testing"

	"chaperone/app/demo"
)

func wantOrders(t *testing.T, shop *demo.Shop, count int) []demo.Order {
	t.Helper()
	orders := shop.State().Orders
	if len(orders) != count {
		t.Fatalf("the shop has the orders %v, want %d", orders, count)
	}
	return orders
}

func TestThePageShowsWhatTheToolsDo(t *testing.T) {
	s := newShopper(t, start(t, demo.Options{}).Main)
	s.call("search_products", `{"query":"two-person tent","max_price":200}`, "meadow-2")
	s.see("“two-person tent” up to €200")
	s.see("1 found")
	s.call("compare_products", `{"skus":["ridge-2-ul","fjell-2"]}`, "Fjell 2 Tunnel")
	s.see("Side by side")
	if !s.call("get_reviews", `{"sku":"fjell-2"}`, "in a gale").Untrusted {
		t.Error("reviews are not marked as untrusted")
	}
	s.see("in a gale")
	s.call("add_to_cart", `{"sku":"traverse-55"}`, `"status":"needs_input"`)
	s.call("add_to_cart", `{"sku":"traverse-55","size":"M","quantity":5}`, `"status":"refused"`)
	s.call("add_to_cart", `{"sku":"traverse-55","size":"M","quantity":3}`, `"status":"ok"`)
	s.call("update_cart", `{"sku":"traverse-55","quantity":2}`, `"status":"ok"`)
	s.call("get_cart", ``, "382.9")
	s.until(`document.querySelector(".count").textContent === "2"`)
}

func TestAccountToolsExistOnlyWhileSignedIn(t *testing.T) {
	s := newShopper(t, start(t, demo.Options{}).Main)
	offered := func(more ...string) {
		t.Helper()
		s.offered(append(more, "search_products", "compare_products", "get_reviews", "add_to_cart", "update_cart",
			"get_cart", "checkout", "open_account")...)
	}
	offered()
	s.call("open_account", ``, `"status":"needs_input"`)
	s.click("#sign")
	offered("list_orders", "set_delivery_address")
	s.call("open_account", ``, `"status":"ok"`)
	offered("list_orders", "set_delivery_address", "get_addresses", "request_return")
	for _, tool := range s.Gate.Tools() {
		if tool.Sensitive != (tool.Name == "get_addresses") || tool.Form != (tool.Name == "request_return") {
			t.Errorf("%s is sensitive: %t, a form: %t", tool.Name, tool.Sensitive, tool.Form)
		}
	}
	s.click("#sign")
	offered()
}

func TestOnlyThePersonsClickInTheSheetOrders(t *testing.T) {
	shops := start(t, demo.Options{})
	s := newShopper(t, shops.Main)
	s.call("checkout", ``, "empty")
	s.click("#sign")
	s.see("Sign out")
	s.call("add_to_cart", `{"sku":"fjell-2"}`, `"status":"ok"`)

	end := s.begin("checkout", ``)
	s.see("Confirm your order")
	s.Browser.Eval(t, s.tab, `document.querySelector("#place-order").click()`)
	s.click("#cancel-order")
	end(`"status":"cancelled_by_user"`)

	end = s.begin("checkout", ``)
	s.click("#sheet-account button")
	end("signed out")
	wantOrders(t, shops.MainShop, 0)

	end = s.begin("checkout", ``)
	s.click("#place-order")
	end(`"status":"placed"`)
	s.see(wantOrders(t, shops.MainShop, 1)[0].ID)
}

func TestTheReturnsFormIsAToolThatThePersonSubmits(t *testing.T) {
	shops := start(t, demo.Options{})
	s := newShopper(t, shops.Main+"/returns")
	s.call("add_to_cart", `{"sku":"fjell-2"}`, `"status":"ok"`)
	end := s.begin("checkout", ``)
	s.click("#place-order")
	end(`"status":"placed"`)
	order := wantOrders(t, shops.MainShop, 1)[0].ID

	s.click(`nav [href="/returns"]`)
	s.Browser.Tool(t, s.tab, "request_return")
	end = s.begin("request_return", `{"order_id":"`+order+`","reason":"Damaged"}`)
	s.until(`document.querySelector("[name=reason]").value === "Damaged"`)
	if returns := shops.MainShop.State().Returns; len(returns) > 0 {
		t.Fatalf("before the person's click the shop has %v", returns)
	}
	s.click("#request-return")
	end("is registered")
	s.see("of " + order)
}
