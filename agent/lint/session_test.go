package lint

import (
	"slices"
	"strings"
	"testing"

	"chaperone/agent/core"
	"chaperone/agent/journal"
)

var (
	checkout = described(journal.Tool{Name: "checkout", Hints: consequential})
	getOrder = described(journal.Tool{Name: "get_order", Hints: read})
)

func answers(t journal.Tool, result string) []journal.Body {
	return []journal.Body{journal.CallStarted{Call: "c", ToolID: t.ID}, journal.CallEnded{Call: "c", Outcome: journal.OK, Result: []byte(result)}}
}

func buys(shown *core.Preview, reply string) []journal.Body {
	return []journal.Body{
		journal.CallStarted{Call: "buy", ToolID: checkout.ID},
		journal.ApprovalAsked{Call: "buy", Kind: journal.KindConsequential, Preview: shown},
		journal.CallEnded{Call: "buy", Outcome: journal.OK, Result: []byte(reply), Receipt: &journal.Receipt{}},
	}
}

// sessionOf has two pages, and only the second offers the tools.
func sessionOf(tools []journal.Tool, calls ...[]journal.Body) *Linter {
	l := New()
	search := described(journal.Tool{Name: "search_products", Hints: read})
	for _, body := range slices.Concat([]journal.Body{
		journal.PageOpened{URL: origin}, journal.ToolsChanged{Added: []journal.Tool{search}},
		journal.PageOpened{URL: origin + "/cart"}, journal.ToolsChanged{Removed: []string{search.ID}, Added: append(tools, search)},
	}, slices.Concat(calls...)) {
		l.Add(journal.Event{Body: body})
	}
	return l
}

func TestASessionShowsWhatDefinitionsCannot(t *testing.T) {
	const placed = `{"status":"placed","orderId":"A-1042"}`
	shop := []journal.Tool{cartReader, checkout, getOrder}
	euros := &core.Money{Amount: "20.00", Currency: "EUR"}
	fullCart, fromCart := answers(cartReader, `{"total":{"amount":20,"currency":"EUR"}}`), &core.Preview{Reader: "get_cart", Total: euros}
	marked := described(journal.Tool{Name: "get_order", Hints: read, OutputSchema: []byte(`{"properties":{"customer":{"sensitiveHint":true}}}`)})
	for name, c := range map[string]struct {
		*Linter
		want string
	}{
		"a sound purchase":            {sessionOf(shop, fullCart, buys(fromCart, placed)), ""},
		"a checkout on a later page":  {sessionOf([]journal.Tool{cartReader, described(journal.Tool{Name: "checkout"})}), "error purchase-without-hint"},
		"no cart reader":              {sessionOf([]journal.Tool{checkout}), "warning total-not-found"},
		"a card without a total":      {sessionOf(shop, buys(&core.Preview{}, placed)), "error total-not-found"},
		"a cart without a total":      {sessionOf(shop, answers(cartReader, `{"items":[{"name":"Tent"}]}`)), "error total-not-found"},
		"an empty cart":               {sessionOf(shop, answers(cartReader, `{"items":[]}`), buys(nil, placed)), ""},
		"a total only in the page":    {sessionOf(shop, buys(&core.Preview{Total: euros}, placed)), "warning total-not-found"},
		"a currency from the budget":  {sessionOf(shop, answers(cartReader, `{"total":20}`), buys(fromCart, placed)), "warning currency-not-found"},
		"a reply that says nothing":   {sessionOf(shop, fullCart, buys(fromCart, `{"success":true,"message":"Checkout started."}`)), "error unclear-order-reply"},
		"a reply that says no":        {sessionOf(shop, fullCart, buys(fromCart, `{"status":"declined"}`)), ""},
		"sealed contact data":         {sessionOf(shop, answers(getOrder, `{"customer":{"email":"{{secret:1}}"}}`)), "warning unmarked-personal-data"},
		"contact data in an old file": {sessionOf(shop, answers(getOrder, `{"customer":{"email":"ada@mail.example"}}`)), "warning unmarked-personal-data"},
		"a shop's own address":        {sessionOf(shop, answers(getOrder, `{"store":{"email":"help@shop.example"}}`)), ""},
		"marked contact data":         {sessionOf([]journal.Tool{marked}, answers(marked, `{"customer":{"email":"{{secret:1}}"}}`)), ""},
	} {
		findings := c.Findings(nil)
		if got := rulesOf(t, findings); got != c.want || len(findings) > 0 && strings.Contains(findings[0].Message, "ada@") {
			t.Errorf("%s: got %+v, want %q", name, findings, c.want)
		}
	}
	if got, want := sessionOf(shop, fullCart, buys(fromCart, placed)).Scope(), (Scope{4, "2 pages were checked."}); got != want {
		t.Errorf("the scope is %+v, want %+v", got, want)
	}
}
