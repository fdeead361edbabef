package classify

import (
	"net/url"
	"os"
	"strings"
	"testing"
)

func address(t *testing.T, path string) *url.URL {
	t.Helper()
	u, err := url.Parse("https://shop.example" + path)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func TestOrderRequestsByPath(t *testing.T) {
	expect(t, func(path string) bool { return OrderRequest("POST", address(t, path), "{}") },
		`/api/orders /api/v2/order /checkout /checkout/complete /checkout_sessions/cs_1/complete /v1/payment_intents /v1/payment_intents/pi_3N/confirm
		/v1/charges /api/placeOrder /api/pay /payments /bookings /api/purchase /wp-json/wc/store/v1/checkout /?wc-ajax=checkout /bestellung/absenden
		/v2/checkout/orders/5O19/capture /api/orders/ /api/orders.json /api/subscriptions /api/transfers /api/buy`,
		`/cart/add.js /cart/update /api/cart /api/search /api/orders/search /api/orders/7/status /analytics/purchase /g/collect /api/checkout/shipping-rates
		/api/payment-methods /login /api/reviews /graphql /api/checkout/address /api/orders/preview /`)
}

func TestAddressesOfShopSystems(t *testing.T) {
	text, err := os.ReadFile("testdata/requests.list")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		cells := append(strings.SplitN(strings.TrimSpace(line), " ", 4), "")
		label, method, u, body := cells[0], cells[1], address(t, cells[2]), cells[3]
		if OrderRequest(method, u, body) != (label == "order") || method == "GET" && Address(u, "").Routine != (label == "inert") {
			t.Errorf("misjudged: %s", line)
		}
	}
}

func TestOrderRequestsByMethodAndBody(t *testing.T) {
	for _, c := range []struct {
		method, path, body string
		want               bool
	}{
		{"GET", "/api/orders", "", false},
		{"GET", "/index.php?route=extension/opencart/payment/cod.confirm&language=en-gb", "", true},
		{"GET", "/index.php?route=checkout/payment_method.getMethods", "", false},
		{"GET", "/wp-json/wc/store/v1/checkout", "", false},
		{"GET", "/analytics/checkout/complete", "", false},
		{"GET", "/assets/checkout/confirm.js", "", false},
		{"POST", "/wp-json/wc/store/v1/batch", `{"requests":[{"path":"/wc/store/v1/cart/add-item","method":"POST"}]}`, false},
		{"POST", "/wp-json/wc/store/v1/batch", `{"requests":[{"path":"/wc/store/v1/cart/add-item"},{"path":"/wc/store/v1/checkout"}]}`, true},
		{"POST", "/?rest_route=/wc/store/v1/batch", `{"requests":[{"path":"/wc/store/v1/checkout","method":"POST"}]}`, true},
		{"POST", "/wp-json/wc/store/v1/batch", `{"requests":[{"path":"/wc/store/v1/checkout","method":"PUT"}]}`, false},
		{"put", "/api/orders/7/submit", "", true},
		{"PATCH", "/api/checkout", "", false},
		{"POST", "/graphql", `{"query":"mutation { placeOrder(input: {cart: 1}) { id } }"}`, true},
		{"POST", "/graphql", `[{"query":"mutation Go($c: ID!) { done: cartSubmitForCompletion(cartId: $c) { id } }"}]`, true},
		{"POST", "/graphql", `{"query":"mutation { cartLinesAdd(lines: []) { cart { checkoutUrl } } }"}`, false},
		{"POST", "/graphql", `{"query":"query { orders { id } }"}`, false},
		{"POST", "/ajax.php", "action=place_order&id=7", true},
		{"POST", "/ajax.php", "action=add_to_cart&id=7", false},
		{"POST", "/rpc", `{"method":"orders.create"}`, true},
		{"POST", "/rpc", `{"method":"orders.list"}`, false},
	} {
		if got := OrderRequest(c.method, address(t, c.path), c.body); got != c.want {
			t.Errorf("%s %s %s: got %v", c.method, c.path, c.body, got)
		}
	}
}

func FuzzRequests(f *testing.F) {
	f.Add("/api/orders/7/submit?action=pay#/cart/add", `{"query":"mutation { a: placeOrder(x: \"}\") { id } }"}`)
	f.Fuzz(func(t *testing.T, path, body string) {
		u, err := url.Parse(path)
		if err != nil {
			return
		}
		Address(u, body)
		if OrderRequest("PUT", u, body) && !OrderRequest("POST", u, body) {
			t.Error("the method counts the wrong way")
		}
	})
}
