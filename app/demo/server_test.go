package demo_test

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"chaperone/app/demo"
)

func TestAPortIsKeptWhenFreeAndReplacedWhenTaken(t *testing.T) {
	first := start(t, demo.Options{})
	port, _ := strconv.Atoi(strings.TrimPrefix(first.Main, "http://127.0.0.1:"))
	second := start(t, demo.Options{Port: port})
	if second.Main == first.Main || !strings.Contains(newVisit(t, second.Main).get("/"), second.Second) {
		t.Errorf("beside %s, got %s, which should link to %s", first.Main, second.Main, second.Second)
	}
	if err := first.Close(); err != nil {
		t.Fatal(err)
	}
	if third := start(t, demo.Options{Port: port}); third.Main != first.Main {
		t.Errorf("got %s, want the freed %s", third.Main, first.Main)
	}
}

func TestSearchUnderstandsHowPeopleAsk(t *testing.T) {
	v := newVisit(t, start(t, demo.Options{}).Main)
	const within300 = `["ridge-2-ul","fjell-2","meadow-2","summit-2-pro"]`
	for _, c := range []struct{ query, maxPrice, want string }{
		{"two-person tent", "300", within300},
		{"2 Person TENTS", "300", within300},
		{"get me a two-person tent under 300 EUR", "", within300},
		{"two-person tent", "50", `[]`},
		{"ridge 2", "", `["ridge-2-ul"]`},
		{"lamp", "", `["beam-400"]`},
		{"kayak", "", `[]`},
		{"", "30", `["merino-beanie","hearth-flask"]`},
	} {
		body := v.get("/api/search?" + url.Values{"query": {c.query}, "max_price": {c.maxPrice}}.Encode())
		if got := gjson.Get(body, "products.#.sku").Raw; got != c.want {
			t.Errorf("%q up to %q: got %s, want %s", c.query, c.maxPrice, got, c.want)
		}
	}
	if got := gjson.Get(v.get("/api/search"), "[products.#,more]").Raw; got != "[8,22]" {
		t.Errorf("a search for everything lists and leaves out %s", got)
	}
}

func TestTheCartKeepsItsRules(t *testing.T) {
	v := newVisit(t, start(t, demo.Options{}).Main)
	for _, step := range [][3]string{
		{"add", "sku=squall-shell", `{"status":"needs_input","message":"Which size of Squall Shell?","field":"size","choices":["XS","S","M","L","XL"]}`},
		{"add", "sku=squall-shell&size=XXL", `"needs_input"`},
		{"add", "sku=squall-shell&size=m", `"1 x Squall Shell`},
		{"add", "sku=squall-shell&size=M&quantity=2", `"3 x Squall Shell`},
		{"add", "sku=squall-shell&size=L&quantity=2", `"refused"`},
		{"add", "sku=squall-shell&size=M&quantity=9223372036854775807", `"refused"`},
		{"add", "sku=squall-shell&size=L", `"ok"`},
		{"add", "sku=kayak", `"error"`},
		{"add", "sku=ridge-2-ul&quantity=0", `"error"`},
		{"add", "sku=ridge-2-ul&quantity=1.5", `"error"`},
		{"add", "sku=" + strings.Repeat("x", 20_000), `too large`},
		{"add", "sku=ridge-2-ul&size=two", `"ok"`},
		{"update", "sku=squall-shell&quantity=0", `"choices":["M","L"]`},
		{"update", "sku=squall-shell&size=L&quantity=0", `"Removed`},
		{"update", "sku=squall-shell&quantity=5", `"refused"`},
		{"update", "sku=squall-shell&quantity=-1", `"error"`},
		{"update", "sku=squall-shell&quantity=0", `"Removed`},
		{"update", "sku=squall-shell&quantity=1", `"error"`},
	} {
		v.post("/api/cart/"+step[0], step[1], step[2])
	}
	const want = `{"lines":[{"sku":"ridge-2-ul","name":"Ridge 2 UL","quantity":1,"line_total":{"amount":249.00,"currency":"EUR"}}],` +
		`"delivery_charge":{"amount":4.90,"currency":"EUR"},"total":{"amount":253.90,"currency":"EUR"},` +
		`"deliver_to":"Practice address, Netherlands","payment":"Visa ending 0417"}`
	if diff := cmp.Diff(want, v.get("/api/cart")); diff != "" {
		t.Error(diff)
	}
}

func TestAnOrderIsForWhatWasShownAndIsPlacedOnce(t *testing.T) {
	shops := start(t, demo.Options{})
	v := newVisit(t, shops.Main)
	v.post("/api/orders", v.shown(), "empty")
	v.post("/api/cart/add", "sku=ridge-2-ul", `"ok"`)
	stale := v.shown()
	v.post("/api/delivery", "street=2+Mill+Row&postcode=9711&city=Groningen", `"ok"`)
	v.post("/api/delivery", "street=3+Mill+Row", `"error"`)
	v.post("/api/orders", stale, "has changed")
	shown := v.shown()
	v.post("/api/orders", shown, `"placed"`)
	v.post("/api/cart/add", "sku=ridge-2-ul", `"ok"`)
	v.post("/api/orders", shown, "has changed")

	orders := shops.MainShop.State().Orders
	if len(orders) != 1 || orders[0].Total != 25390 || orders[0].Address.Street != "2 Mill Row" {
		t.Fatalf("got orders %+v", orders)
	}
	form := "order_id=" + orders[0].ID + "&reason="
	newVisit(t, shops.Main).post("/api/returns", form+"Damaged", "no order")
	v.post("/api/returns", form+"Boredom", `"error"`)
	v.post("/api/returns", form+"Damaged", `"ok"`)
	v.post("/api/returns", form+"Damaged", `"refused"`)
}

func TestEachVisitorAndEachShopHasItsOwnCart(t *testing.T) {
	shops := start(t, demo.Options{})
	north := newVisit(t, shops.Main)
	fell := visit{t, shops.Second, north.client}
	north.post("/api/cart/add", "sku=fjell-2", "293.90")
	fell.post("/api/cart/add", "sku=fg-4102", "276.45")
	north.post("/api/cart/add", "sku=fjell-2", "582.90")
	newVisit(t, shops.Main).post("/api/cart/add", "sku=fjell-2", "293.90")
	if main, second := shops.MainShop.State().Carts, shops.SecondShop.State().Carts; len(main) != 2 || len(second) != 1 {
		t.Errorf("got carts %+v and %+v", main, second)
	}
}

func TestSavedAddressesShowOnlyInTheAccountWhileSignedIn(t *testing.T) {
	v := newVisit(t, start(t, demo.Options{}).Main)
	v.post("/api/cart/add", "sku=ridge-2-ul", `"ok"`)
	showing := func() []string {
		paths := []string{"/", "/cart", "/returns", "/account", "/api/cart", "/api/orders", "/api/addresses"}
		return slices.DeleteFunc(paths, func(path string) bool { return !strings.Contains(v.get(path), "Utrecht") })
	}
	v.post("/api/sign-in", "", `"ok"`)
	if got := showing(); !slices.Equal(got, []string{"/account", "/api/addresses"}) {
		t.Errorf("signed in, the address is in %v", got)
	}
	v.post("/api/sign-out", "", `"ok"`)
	if got := showing(); len(got) > 0 {
		t.Errorf("signed out, the address is in %v", got)
	}
}

func TestAnotherOriginCannotChangeTheCart(t *testing.T) {
	shops := start(t, demo.Options{})
	status, _, _ := newVisit(t, shops.Main).send(http.MethodPost, "/api/cart/add", "sku=fjell-2", "Origin", shops.Second)
	if carts := shops.MainShop.State().Carts; status != http.StatusForbidden || len(carts) > 0 {
		t.Errorf("got status %d and carts %+v", status, carts)
	}
}

func TestEveryLinkAndDrawingExistsUnderTheStrictPolicy(t *testing.T) {
	shops := start(t, demo.Options{})
	link := regexp.MustCompile(`(?:href|src)="(/[^"#]*)(?:#([^"]+))?"`)
	for origin, products := range map[string]int{shops.Main: 30, shops.Second: 12} {
		v := newVisit(t, origin)
		art, paths := v.get("/static/art.svg"), []string{"/"}
		for i := 0; i < len(paths); i++ {
			status, headers, body := v.send(http.MethodGet, paths[i], "")
			if status != http.StatusOK || !strings.HasPrefix(headers.Get("Content-Security-Policy"), "default-src 'self';") {
				t.Errorf("%s: status %d, headers %v", paths[i], status, headers)
			}
			for _, m := range link.FindAllStringSubmatch(body, -1) {
				if m[2] != "" && !strings.Contains(art, `id="`+m[2]+`"`) {
					t.Errorf("%s: no drawing %q", paths[i], m[2])
				}
				if !slices.Contains(paths, m[1]) {
					paths = append(paths, m[1])
				}
			}
		}
		if got := strings.Count(strings.Join(paths, " "), "/products/"); got != products {
			t.Errorf("reached %d products, want %d", got, products)
		}
		if status, _, _ := v.send(http.MethodGet, "/products/kayak", ""); status != http.StatusNotFound {
			t.Errorf("an unknown product gave status %d", status)
		}
	}
}

func TestTypedTextStaysText(t *testing.T) {
	v := newVisit(t, start(t, demo.Options{}).Main)
	v.post("/api/delivery", "street=a&postcode=b&city=<i>c", `"ok"`)
	if page := v.get("/?query=<i>q"); strings.Contains(page, "<i>") || !strings.Contains(page, "&lt;i&gt;c") {
		t.Errorf("markup was not escaped in %s", page)
	}
}
