package gate_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"chaperone/agent/core"
	"chaperone/agent/gate"
	"chaperone/agent/gate/prompt"
	"chaperone/agent/journal"
	"chaperone/agent/shop/woocommerce/storetest"
	"chaperone/agent/vault"
	"chaperone/app/apptest"
	"chaperone/browser/browsertest"
)

// atStore starts a task on a shop with no tools, and puts two mugs for 25.00 EUR into its cart.
func atStore(t *testing.T, budget string) (*apptest.Stage, *storetest.Shop) {
	t.Helper()
	shop := storetest.Serve(t, false, "")
	s := apptest.New(t, shop.URL)
	s.Vault.SetDetails(vault.Details{"email": "ada@example.org", "street-address": street})
	s.Gate.BeginTask("Buy two mugs.", euros(budget))
	if r := s.Call("add_to_cart", `{"product":"1","quantity":2}`); r.Outcome != journal.OK {
		t.Fatalf("the mugs were not added: %s", r.Error)
	}
	return s, shop
}

// startCheckout calls checkout, and returns when it waits for the person.
func startCheckout(t *testing.T, s *apptest.Stage) <-chan gate.Result {
	t.Helper()
	ended := make(chan gate.Result, 1)
	go func() { ended <- s.Call("checkout", "{}") }()
	browsertest.Until(t, "the wait for the person", func() bool { return len(apptest.All[journal.CallWaiting](s)) > 0 })
	return ended
}

func sourcesOf(s *apptest.Stage) string {
	var sources []string
	for _, tool := range s.Gate.Tools() {
		sources = append(sources, tool.Source)
	}
	return strings.Join(slices.Compact(sources), " ")
}

func TestADerivedCheckoutIsFilledInAndThePersonOrders(t *testing.T) {
	s, shop := atStore(t, "27.00")
	ended := startCheckout(t, s)
	browsertest.Until(t, "the warning that the checkout's total is over the budget", func() bool {
		return slices.ContainsFunc(apptest.All[journal.CallWaiting](s), func(w journal.CallWaiting) bool {
			return strings.Contains(w.Warning, "30.00 EUR, which is more than the 27.00 EUR")
		})
	})
	if len(shop.Orders()) > 0 {
		t.Fatal("the order was placed before the person's click")
	}
	s.Browser.Click(t, s.Browser.TabAt(t, shop.URL), "button")

	order := (<-ended).Order
	if got := fmt.Sprint(order.State, " ", order.Number, " ", order.Total); got != "placed 1041 30.00 EUR" {
		t.Errorf("the order is %s", got)
	}
	if orders := shop.Orders(); len(orders) != 1 || orders[0].Get("street") != street || orders[0].Get("email") != "ada@example.org" {
		t.Errorf("the shop has the orders %v", orders)
	}
	if kinds := s.Kinds(); kinds != "change disclosure consequential" || s.Cards()[2].Preview.Total.String() != "25.00 EUR" {
		t.Errorf("the cards were %s", kinds)
	}
	holds(t, "the disclosure", s.Cards()[1].Reason, shop.URL+": address, e-mail. ")
	if r := s.Call("checkout", "{}"); !strings.Contains(r.Error, "the cart is empty") {
		t.Errorf("a second checkout gave %s %s", r.Outcome, r.Error)
	}
	s.End()
	for _, private := range []string{street, storetest.SavedStreet} {
		if file := s.OnDisk(private); file != "" {
			t.Errorf("%q is in %s", private, file)
		}
	}
}

func TestADerivedCheckoutOverTheBudgetAsksNothingAndOpensNothing(t *testing.T) {
	s, shop := atStore(t, "20.00")
	r := s.Call("checkout", "{}")
	if r.Outcome != journal.Denied || s.Kinds() != "change" || slices.Contains(shop.Requests(), "GET /kasse") {
		t.Errorf("it ended as %s, after the cards %s and the requests %v", r.Outcome, s.Kinds(), shop.Requests())
	}
}

func TestACheckoutWithoutDetailsReadsTheCartOnceBeforeTheYesAndOnceAfter(t *testing.T) {
	s, _ := atStore(t, "27.00")
	s.Vault.SetDetails(nil)
	ended := startCheckout(t, s)
	reads := slices.DeleteFunc(apptest.All[journal.CallStarted](s), func(c journal.CallStarted) bool { return c.Caller != journal.ByGate })
	equal(t, "the gate's reads", len(reads), 2)
	equal(t, "the card's total", lastCard(s).Preview.Total.String(), "25.00 EUR")
	s.Gate.Stop()
	<-ended
}

func TestThePersonCanKeepTheirDetailsBackAndLeaveTheCheckout(t *testing.T) {
	s, shop := atStore(t, "27.00")
	s.Answer(func(p prompt.Prompt) string {
		if p.Card.Kind == journal.KindDisclosure {
			return string(journal.Deny)
		}
		return string(journal.Allow)
	})
	ended := startCheckout(t, s)
	// The warning comes after the look at the page in which the fields would have been filled.
	browsertest.Until(t, "the warning", func() bool { return len(apptest.All[journal.CallWaiting](s)) > 1 })
	tab := s.Browser.TabAt(t, shop.URL)
	if typed := s.Browser.Eval(t, tab, `document.forms[0].email.value + document.forms[0].street.value`); typed != `""` {
		t.Errorf("the checkout was given %s", typed)
	}
	s.Browser.Eval(t, tab, `location = '/'`)
	order := (<-ended).Order
	if _, left := s.Gate.Budget(); order.State != core.NotPlaced || left.String() != "27.00 EUR" {
		t.Errorf("the order is %s, and %s is left", order.State, left)
	}
}

func TestACheckoutThatIsStoppedMayStillBeOrderedAtItsOwnTotal(t *testing.T) {
	s, _ := atStore(t, "27.00")
	ended := startCheckout(t, s)
	browsertest.Until(t, "the warning", func() bool { return len(apptest.All[journal.CallWaiting](s)) > 1 })
	s.Gate.Stop()
	if order := (<-ended).Order; order.State != core.OrderUnknown || order.Total.String() != "30.00 EUR" {
		t.Errorf("the order is %s at %s", order.State, order.Total)
	}
}

func TestAPagesOwnToolsTakeThePlaceOfDerivedOnes(t *testing.T) {
	shop := storetest.Serve(t, false, "")
	s := apptest.New(t, shop.URL)
	derived := s.Gate.Tool("get_cart")
	if got := sourcesOf(s); got != "woocommerce" || len(shop.Requests()) != 1 {
		t.Fatalf("the tools are from %q, after the requests %v", got, shop.Requests())
	}
	s.Browser.Eval(t, s.Browser.TabAt(t, shop.URL), "(async () => { const stops = {}; "+search.Script()+" })()")
	browsertest.Until(t, "the page's own tools", func() bool { return sourcesOf(s) == "page" })
	if !derived.IsGone() {
		t.Error("a derived tool can still be called")
	}
}

func TestAShopWithToolsButNoneToBuyIsFinishedInThePage(t *testing.T) {
	cart := tool{Name: "get_cart", Hints: read, Execute: `() => ({ items: [{ name: "Tent", quantity: 1, price: "€80.00" }], total: "€80.00" })`}
	site := browsertest.Serve(t, browsertest.Page("", cart)).
		Page("/cart", browsertest.Page(`<form method="post" action="/order"><button>Place order</button></form>`, cart)).
		Page("/order", browsertest.Page("<h1>Thank you, your order has been placed</h1><p>Order number: 7731</p>", search))
	s := apptest.New(t, site.URL)
	if got := sourcesOf(s); got != "page" || !strings.Contains(s.Gate.Whereabouts(), "finish in the page") {
		t.Errorf("the front page has tools from %q, and the model is told: %s", got, s.Gate.Whereabouts())
	}
	if err := s.Gate.Open(t.Context(), site.URL+"/cart"); err != nil {
		t.Fatal(err)
	}
	ended := startCheckout(t, s)
	s.Browser.Click(t, s.Browser.TabAt(t, site.URL), "button")
	order := (<-ended).Order
	if got := fmt.Sprint(s.Kinds(), " ", order.State, " ", order.Number, " ", order.Total); got != "consequential placed 7731 80.00 EUR" {
		t.Errorf("got %s", got)
	}
}

func TestACheckoutWithNoOriginGetsNoDetails(t *testing.T) {
	cart := tool{Name: "get_cart", Hints: read, Execute: `() => ({ items: [{ name: "Tent", quantity: 1, price: "€80.00" }], total: "€80.00" })`}
	site := browsertest.Serve(t, "")
	site.Handle("/cart", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", "sandbox allow-scripts allow-forms")
		_, _ = fmt.Fprint(w, browsertest.Page(`<p>Total: €95.00</p><form><input name="email" autocomplete="email"><button>Place order</button></form>`, cart))
	})
	s := apptest.New(t, site.URL+"/cart")
	s.Vault.SetDetails(vault.Details{"email": "ada@example.org"})
	s.Gate.BeginTask("", euros("90"))
	ended := startCheckout(t, s)
	// The warning comes after the look at the page in which the fields would have been filled.
	browsertest.Until(t, "the warning", func() bool { return len(apptest.All[journal.CallWaiting](s)) > 1 })
	equal(t, "the field", s.Browser.Eval(t, tabOf(s), `document.forms[0].email.value`), `""`)
	s.Gate.Stop()
	<-ended
}
