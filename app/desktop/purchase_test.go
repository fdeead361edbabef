//go:build desktop && linux

package desktop

import (
	"strings"
	"testing"

	"chaperone/agent/model/modeltest"
	"chaperone/app/demo"
	"chaperone/browser/browsertest"
)

const tentTask = "Get me a two-person tent under 300 EUR, as light as possible"

var (
	call = modeltest.Call
	say  = modeltest.Say

	searchTents = call("search_products", `{"query":"two-person tent","max_price":300}`)
	addTent     = call("add_to_cart", `{"sku":"ridge-2-ul"}`)
	checkOut    = call("checkout", nil)
)

func wantOrders(t *testing.T, shop *demo.Shop, totals ...string) {
	t.Helper()
	var got []string
	for _, order := range shop.State().Orders {
		got = append(got, order.Total.String())
	}
	if strings.Join(got, " ") != strings.Join(totals, " ") {
		t.Errorf("the shop has orders for %q, want %q", got, totals)
	}
}

// reachPurchaseCard needs a script that adds the tent and checks out.
func (p *person) reachPurchaseCard() {
	p.t.Helper()
	p.say(tentTask)
	p.press("Allow for this task")
	p.see("Order for €253.90")
}

func TestAPurchaseByKeyboardAloneIsInHistoryAfterARestart(t *testing.T) {
	s := newStage(t, searchTents, call("compare_products", `{"skus":["ridge-2-ul","fjell-2"]}`), addTent, checkOut,
		say("I ordered the **Ridge 2 UL**, the lightest within your budget. It comes to €253.90 with delivery."))
	p := s.openShop()
	shop := s.find("Northpine")
	browsertest.Until(t, "the window has the keyboard", func() bool { return s.inFront(p.window) })
	p.audit("start")

	s.write(tentTask)
	p.see("Budget €300")
	p.hit("Return")
	p.see("Waiting for your decision", "Add to cart?")
	p.audit("change-card")
	p.tabTo("Allow for this task")
	p.hit("Return")

	p.see("1 × Ridge 2 UL", "€46.10 of your €300 budget is left")
	p.until("document.activeElement.innerText === 'Check out?'")
	p.audit("purchase-card")
	p.picture("purchase", "root")
	p.tabTo("Order for €253.90")
	p.hit("Return")

	p.see("The page is waiting for you")
	p.audit("page-waits")
	wantOrders(t, s.shops.MainShop)
	s.switchTo(shop)
	tab := s.chromium.TabAt(t, s.shops.Main)
	browsertest.Until(t, "the sheet has the focus", func() bool { return s.chromium.Eval(t, tab, "document.hasFocus()") == "true" })
	s.keys("Tab", "Return")

	p.see("Receipt", "approved by you", "I ordered the Ridge 2 UL", "Chaperone’s record: Ordered at Northpine", "Idle")
	p.audit("receipt")
	wantOrders(t, s.shops.MainShop, "€253.90")
	p.quit()

	p = s.open(launch{})
	s.switchTo(p.window)
	s.keys("ctrl+f")
	p.see("Today", "€253.90 in practice", "Buy again")
	p.until("document.activeElement.id === 'search'")
	p.audit("orders")
	p.tabTo("Get me a two-person tent")
	p.hit("Return")
	p.see("Receipt", "1 × Ridge 2 UL", "I ordered the Ridge 2 UL")
	p.audit("history")
}

func TestEscapeRefusesAPurchase(t *testing.T) {
	s := newStage(t, addTent, checkOut, say("Nothing was ordered."))
	p := s.openShop()
	p.reachPurchaseCard()

	// A reload loses nothing and shows nothing twice.
	p.eval("window.stale = true")
	s.keys("ctrl+r")
	p.until("!window.stale")
	p.see("Order for €253.90")
	if text := p.text(); strings.Count(text, tentTask) != 1 || strings.Count(text, "Add to cart ") != 1 {
		t.Errorf("after a reload the window shows:\n%s", text)
	}

	s.keys("ctrl+4")
	p.see("Allowed for this task", "Order for €253.90")
	p.audit("card-over-memory")
	s.keys("ctrl+1")
	p.see(tentTask)
	p.hit("Escape")
	p.see("you said no", "Nothing was ordered.")
	wantOrders(t, s.shops.MainShop)
}

func TestTwoShopsAreComparedAndTheCheaperOneGetsTheOrder(t *testing.T) {
	s := newStage(t)
	s.model.Add(
		call("search_products", `{"query":"Fjell 2"}`),
		call("open_page", map[string]string{"url": s.shops.Second}),
		call("search_catalog", `{"catalog":{"query":"Fjell 2"}}`),
		say("Fellgate is cheaper:\n\n| Shop | Fjell 2 | Delivery |\n|---|--:|--:|\n| Northpine | €289.00 | €4.90 |\n| Fellgate | **€269.50** | €6.95 |"),
		call("add_to_basket", `{"cart":{"line_items":[{"id":"fg-4102"}]}}`), call("proceed_to_checkout", nil), call("complete_checkout", nil),
		say("Ordered at Fellgate."))
	p := s.openShop()
	p.say("Where is the Fjell 2 cheaper?")
	p.see("Use another site?", "Fellgate")
	p.audit("site-card")
	p.press("Use this site")
	p.see("Search the catalogue?") // Fellgate does not mark its search as read-only.
	p.press("Allow once")
	p.see("Fellgate is cheaper", "Idle")
	p.until("document.querySelectorAll('.markdown td').length === 6")
	p.audit("comparison")

	p.say("Buy it there")
	p.see("(fg-4102)")
	p.press("Allow for this task")
	p.press("Order for €276.45")
	p.see("Chaperone’s record: Ordered at Fellgate")
	wantOrders(t, s.shops.SecondShop, "€276.45")
	wantOrders(t, s.shops.MainShop)
	if last := s.model.Requests()[4]; !strings.Contains(last.Body, "Where is the Fjell 2 cheaper?") {
		t.Error("the follow-up did not continue the session")
	}
}

func TestQuittingMidPurchaseAsksAndHistoryFlagsTheOrder(t *testing.T) {
	s := newStage(t, addTent, checkOut)
	p := s.openShop()
	p.reachPurchaseCard()
	p.press("Order for €253.90")
	p.see("The page is waiting for you")
	s.switchTo(p.window)
	s.keys("ctrl+q")
	p.see("Quit in the middle of a purchase?")
	p.audit("quit")
	p.focus("Quit")
	s.keys("Return")
	browsertest.Until(t, "the window has closed", p.process.gone)

	p = s.open(launch{})
	p.press("History")
	p.see("Check order")
	p.press("Get me a two-person tent")
	p.see("It may have gone through")
	p.press("Say how it ended")
	p.see("Was this order placed?")
	p.audit("unknown-order")
	p.press("It was not placed")
	p.see("Not ordered")
	p.miss("Check order")
}
