package woocommerce

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"chaperone/agent/shop"
	"chaperone/agent/shop/woocommerce/storetest"
	"chaperone/browser/browsertest"

	"github.com/tidwall/gjson"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

func detectAt(t *testing.T, address string) *shop.Shop {
	t.Helper()
	b := browsertest.Shared(t)
	id := b.Load(t, address)
	if err := b.SettleLoad(t.Context(), id); err != nil {
		t.Fatal(err)
	}
	tab, _ := b.Tab(id)
	found, err := Detect(t.Context(), shop.Page{Browser: b.Browser, Tab: tab})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestAShopIsSearchedAndItsCartFilledWithEitherKindOfLink(t *testing.T) {
	for _, plainLinks := range []bool{false, true} {
		site := storetest.Serve(t, plainLinks, "")
		found := detectAt(t, site.URL)
		for _, step := range []struct{ tool, input, answer, cart string }{
			{"search_products", `{"query":"hoodies"}`, `"id":"2"`, "map[]"},
			{"search_products", `{"query":"blue logo hoodie and mugs"}`, `"price":"45.00 EUR"},{"id":"1","name":"Mug – enamel"`, "map[]"},
			{"get_product", `{"product":" "}`, `empty text`, "map[]"},
			{"add_to_cart", `{"product":"1","quantity":1e30}`, `over the limit`, "map[]"},
			{"search_products", `{"query":"tent"}`, `Nothing was found`, "map[]"},
			{"get_product", `{"product":"` + site.URL + `/product/hoodie/"}`, `"options":[{"label":"Colour","choices":["Blue","Red"]}],"variants":["Blue: 45.00 EUR","Red: 42.00 EUR, sold out"]`, "map[]"},
			{"get_product", `{"product":"` + site.URL + `/?product=hoodie"}`, `"id":"2"`, "map[]"},
			{"get_product", `{"product":"https://other.test/product/hoodie/"}`, `has no product`, "map[]"},
			{"add_to_cart", `{"product":"21"}`, `Colour must be chosen`, "map[]"},
			{"add_to_cart", `{"product":"2","options":{"Colour":"Red"}}`, `sold out`, "map[]"},
			{"add_to_cart", `{"product":"2","options":{"colour":"blue"}}`, `"total":{"amount":"45.00","currency":"EUR"}`, "map[21:1]"},
			{"add_to_cart", `{"product":"1","quantity":4}`, `not enough of "Mug – enamel" in stock`, "map[21:1]"},
			{"update_cart", `{"product":"2","quantity":3}`, `"amount":"135.00"`, "map[21:3]"},
			{"set_delivery", `{"method":"express (9.00 EUR)"}`, `"amount":"144.00"`, "map[21:3]"},
			{"update_cart", `{"product":"21","quantity":0}`, `"lines":[]`, "map[]"},
		} {
			result, err := found.Call(t.Context(), step.tool, []byte(step.input))
			answer := fmt.Sprint(string(result), err)
			if !strings.Contains(answer, step.answer) || strings.Contains(answer, storetest.SavedStreet) || fmt.Sprint(site.Cart()) != step.cart {
				t.Errorf("%s %s gave %s and left the cart %v", step.tool, step.input, answer, site.Cart())
			}
		}
		if address, err := found.Platform.CheckoutAddress(t.Context()); address != site.URL+"/kasse" {
			t.Errorf("the checkout is at %q: %v", address, err)
		}
	}
}

func TestThePageIsToldWhenItsCartHasChanged(t *testing.T) {
	site := storetest.Serve(t, false, `<script>
		for (const type of ["wc_fragment_refresh", "wc-blocks_removed_from_cart"]) document.addEventListener(type, () => fetch("/" + type));
	</script>`)
	if _, err := detectAt(t, site.URL).Call(t.Context(), "add_to_cart", []byte(`{"product":"1"}`)); err != nil {
		t.Fatal(err)
	}
	for _, request := range []string{"GET /wc_fragment_refresh", "GET /wc-blocks_removed_from_cart"} {
		browsertest.Until(t, "the page sends "+request, func() bool { return slices.Contains(site.Requests(), request) })
	}
}

func TestOnlyWooCommerceOnThePagesOwnOriginIsDetected(t *testing.T) {
	for _, html := range []string{
		`<link rel="https://api.w.org/" href="/wp-json/"><body class="blog">`,
		`<link rel="https://api.w.org/" href="http://other.test/wp-json/"><body class="woocommerce">`,
	} {
		site := browsertest.Serve(t, `<link rel="icon" href="data:,">`+html)
		if detectAt(t, site.URL) != nil || len(site.Requests()) != 1 {
			t.Errorf("%s was taken for a shop, or cost requests: %v", html, site.Requests())
		}
	}
}

func TestACartSaysWhatItsTotalLeavesOut(t *testing.T) {
	const rates = `"shipping_rates":[{"shipping_rates":[{"name":"Standard"}]}]`
	for fields, want := range map[string]string{
		`"needs_shipping":true`: "does not include delivery yet",
		`"needs_shipping":true,"has_calculated_shipping":true,"shipping_rates":[{"shipping_rates":[]}],"shipping_address":{"country":"JP"}`: "no delivery to JP",
		`"needs_shipping":true,"shipping_address":{"country":"DE"},` + rates:                                                                "estimated for DE",
		`"shipping_address":{"address_1":"x"},"errors":[{"message":"Only <b>2</b> are left."}]`:                                             "Only 2 are left.",
	} {
		if note := cartFrom(gjson.Parse(`{"items":[{}],` + fields + `}`)).Note; !strings.Contains(note, want) {
			t.Errorf("%s has the note %q", fields, note)
		}
	}
}

func TestLinesArePricedAsTheShopShowsThem(t *testing.T) {
	const euros = `"currency_code":"EUR","currency_minor_unit":2`
	for shownPrice, want := range map[string]string{
		"1000": "20.00 EUR, Discount -2.00 EUR, Tax 3.42 EUR",
		"1190": "23.80 EUR, Discount -2.38 EUR",
	} {
		cart := cartFrom(gjson.Parse(`{"items":[{"quantity":2,"prices":{"price":"` + shownPrice + `"},
			"totals":{"line_subtotal":"2000","line_subtotal_tax":"380",` + euros + `}}],
			"totals":{"total_discount":"200","total_discount_tax":"38","total_shipping":null,"total_tax":"342","total_price":"2142",` + euros + `}}`))
		got := cart.Lines[0].Price.String()
		for _, charge := range cart.Charges {
			got += ", " + charge.Name + " " + charge.Price.String()
		}
		if got != want || cart.Total.String() != "21.42 EUR" {
			t.Errorf("at a price of %s: %s, total %s", shownPrice, got, cart.Total)
		}
	}
}
