package gate_test

import (
	"slices"
	"testing"

	"chaperone/agent/core"
	"chaperone/agent/gate/builtin"
	"chaperone/agent/journal"
	"chaperone/app/apptest"
	"chaperone/browser/browsertest"
)

// singlePageShop keeps its cart in memory, and its router takes the link to /cart.
func singlePageShop(t *testing.T, body string) *browsertest.Site {
	page := browsertest.Page(body+`<a id="cart" href="/cart">Cart</a><script>
		var items = 0;
		cart.onclick = (event) => { event.preventDefault(); history.pushState(null, "", "/cart"); };
	</script>`,
		tool{Name: "add_to_cart", Execute: `() => ++items`},
		tool{Name: "refresh_cart", Execute: `() => fetch("/index.php?route=payment/cod.confirm").then(() => "sent", () => "held")`})
	return serve(t).Page("/", page)
}

func TestASinglePageShopKeepsItsCart(t *testing.T) {
	shop, other := singlePageShop(t, ""), serve(t, tool{Name: "any"})
	s := apptest.New(t, shop.URL)
	s.Gate.BeginTask("", nil)
	s.Answer(apptest.Says(journal.Allow))
	s.Call("add_to_cart", ``)
	holds(t, "the result", string(ends(t, s.Call(builtin.OpenPage, address("/cart")), journal.OK).Result), shop.URL+"/cart")
	holds(t, "the result", string(ends(t, s.Call(builtin.OpenPage, address(other.URL)), journal.OK).Result), "as it was left): "+shop.URL)
	ends(t, s.Call(builtin.OpenPage, address(shop.URL)), journal.OK)
	equal(t, "items", string(s.Call("add_to_cart", ``).Result), "2")
}

func TestALinkThatOrdersIsAPurchase(t *testing.T) {
	shop := singlePageShop(t, `<p>Total: 320 EUR</p><a href="/go?id=7">Place order</a> <a href="/go?id=7">Go on</a>
		<a href="/tent?colour=red">Add to cart</a> <a href="/tent?colour=red">Ridge tent</a>`)
	shop.Page("/go", browsertest.Page(`<h1>Thank you for your order</h1><p>Order number: 1042</p>`, tool{Name: "any"}))
	shop.Page("/tent", browsertest.Page(`<p>Total: 320 EUR</p>`, tool{Name: "any"}))
	s := apptest.New(t, shop.URL)
	s.Gate.BeginTask("", euros("300"))
	s.Answer(apptest.Says(journal.Allow))
	ends(t, s.Call(builtin.ReadPage, ``), journal.OK)
	holds(t, "the refusal", ends(t, s.Call(builtin.OpenPage, address("/go?id=7")), journal.Denied).Error, "budget")
	ends(t, s.Call(builtin.OpenPage, address("/tent?colour=red")), journal.OK)
	equal(t, "cards", s.Kinds(), "change")

	// The page with the link has gone, and its text still counts.
	s.Gate.SetBudget(euros("400"))
	r := ends(t, s.Call(builtin.OpenPage, address("/go?id=7")), journal.OK)
	equal(t, "cards", s.Kinds(), "change consequential")
	equal(t, "the card's total", lastCard(s).Preview.Total.Amount, r.Order.Total.Amount)
	equal(t, "the order", r.Order.State, core.Placed)
	equal(t, "its number", r.Order.Number, "1042")
}

func TestAGetThatConfirmsAnOrderIsHeld(t *testing.T) {
	shop := singlePageShop(t, "")
	s := apptest.New(t, shop.URL)
	s.Gate.BeginTask("", nil)
	s.Answer(inTurn(journal.Allow, journal.Deny))
	equal(t, "the page's fetch", string(s.Call("refresh_cart", ``).Result), `"held"`)
	equal(t, "cards", s.Kinds(), "change request")
	equal(t, "the order was sent", slices.Contains(shop.Requests(), "GET /index.php"), false)
}
