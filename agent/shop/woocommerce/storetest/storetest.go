// Package storetest serves a small stand-in for a WooCommerce shop, for tests. It has the Store API's shapes and its
// known quirks: a literal search, a nonce, money in minor units, and the buyer's address in carts and errors.
package storetest

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"chaperone/browser/browsertest"

	"github.com/tidwall/gjson"
)

// SavedStreet is in every cart and error that the API gives.
const SavedStreet = "7 Saved Street"

// Shop sells a mug (1) and a hoodie (2) in blue (21) and in red (22), which is sold out. It has three of each.
type Shop struct {
	*browsertest.Site

	mu      sync.Mutex
	cart    map[int]int
	express bool
	orders  []url.Values
}

type object = map[string]any

var (
	names  = map[int]string{1: "Mug &#8211; enamel", 2: "Hoodie with Logo", 21: "Hoodie with Logo", 22: "Hoodie with Logo"}
	prices = map[int]int{1: 1250, 2: 4500, 21: 4500, 22: 4200}
)

// Serve starts the shop. With plain links its API is behind index.php. The head goes into its front page.
func Serve(t testing.TB, plainLinks bool, head string) *Shop {
	root := "/wp-json/"
	if plainLinks {
		root = "/index.php?rest_route=/"
	}
	page := func(body string) string {
		return `<!doctype html><meta charset="utf-8"><title>Shop</title><link rel="icon" href="data:,">
<link rel="https://api.w.org/" href="` + root + `"><body class="woocommerce-js">` + body
	}
	s := &Shop{Site: browsertest.Serve(t, ""), cart: map[int]int{}}
	handle := func(path string, handler http.HandlerFunc) {
		s.Handle(path, func(w http.ResponseWriter, r *http.Request) {
			s.mu.Lock()
			defer s.mu.Unlock()
			handler(w, r)
		})
	}
	handle("/", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("wc-ajax") {
			reply(w, object{"fragments": object{"div.cart": `<a class="button checkout" href="/kasse">Kasse</a>`}})
			return
		}
		fmt.Fprint(w, page(head+"<h1>Shop</h1>"))
	})
	handle("/kasse", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, page(`<form method="post" action="/place-order"><input name="email" autocomplete="email">
<input name="street" autocomplete="billing address-line1"><p>Total: `+euros(s.total()+500)+`</p><button>Place order</button></form>`))
	})
	handle("/place-order", func(w http.ResponseWriter, r *http.Request) {
		_ = r.ParseForm()
		s.orders = append(s.orders, r.PostForm)
		fmt.Fprint(w, page("<h1>Thank you. Your order has been received.</h1><p>Order number: 1041</p><p>Total: "+euros(s.total()+500)))
		clear(s.cart)
	})
	if plainLinks {
		handle("/index.php", func(w http.ResponseWriter, r *http.Request) { s.api(w, r, r.URL.Query().Get("rest_route")) })
		return s
	}
	for _, route := range strings.Fields("products products/1 products/2 products/21 cart cart/add-item cart/update-item cart/remove-item cart/select-shipping-rate") {
		handle("/wp-json/wc/store/v1/"+route, func(w http.ResponseWriter, r *http.Request) { s.api(w, r, route) })
	}
	return s
}

// Cart gives the quantities by id.
func (s *Shop) Cart() map[int]int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.cart)
}

// Orders gives the fields of each order that was placed. The checkout charges 5.00 more than the cart says.
func (s *Shop) Orders() []url.Values {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.orders)
}

func (s *Shop) api(w http.ResponseWriter, r *http.Request, route string) {
	route = strings.TrimPrefix(route, "/wc/store/v1/")
	if id, ok := strings.CutPrefix(route, "products/"); ok {
		number, _ := strconv.Atoi(id)
		reply(w, product(number))
		return
	}
	if route == "products" {
		reply(w, find(r.URL.Query()))
		return
	}
	if r.Method == http.MethodPost {
		if problem := s.change(r, route); problem != "" {
			w.WriteHeader(http.StatusConflict)
			reply(w, object{"message": problem, "data": object{"cart": s.cartObject()}})
			return
		}
	}
	w.Header().Set("Nonce", "n1")
	reply(w, s.cartObject())
}

func (s *Shop) change(r *http.Request, route string) (problem string) {
	raw, _ := io.ReadAll(r.Body)
	body := gjson.ParseBytes(raw)
	id, quantity := int(body.Get("key").Int()), int(body.Get("quantity").Int())
	switch {
	case r.Header.Get("Nonce") != "n1":
		return "Missing the Nonce header."
	case route == "cart/select-shipping-rate":
		s.express = body.Get("rate_id").Str == "flat_rate:2"
		return ""
	case route == "cart/add-item":
		id = int(body.Get("id").Int())
		if body.Get(`variation.#(attribute=="pa_colour").value`).Str == "navy-1" {
			id = 21
		}
		quantity += s.cart[id]
	}
	if quantity > 3 {
		return "There is not enough of &quot;" + names[id] + "&quot; in stock."
	}
	s.cart[id] = quantity
	maps.DeleteFunc(s.cart, func(_, quantity int) bool { return quantity == 0 })
	return ""
}

func find(query url.Values) []object {
	switch {
	case query.Get("parent") == "2":
		return []object{product(21), product(22)}
	case query.Get("slug") == "hoodie":
		return []object{product(2)}
	}
	found := []object{}
	for _, id := range []int{1, 2} {
		if query.Has("search") && strings.Contains(strings.ToLower(names[id]), strings.ToLower(query.Get("search"))) {
			found = append(found, product(id))
		}
	}
	return found
}

func product(id int) object {
	found := object{"id": id, "name": names[id], "type": "simple", "is_in_stock": id != 22, "prices": inEuros(object{"price": prices[id]})}
	if id > 20 {
		found["type"], found["parent"] = "variation", 2
	}
	if id == 2 {
		found["type"] = "variable"
		found["attributes"] = json.RawMessage(`[
{"name":"Colour","taxonomy":"pa_colour","has_variations":true,"terms":[{"name":"Blue","slug":"navy-1"},{"name":"Red","slug":"red"}]},
{"name":"Fabric","has_variations":false,"terms":[{"name":"Cotton","slug":"Cotton"}]}]`)
		found["variations"] = json.RawMessage(`[
{"id":21,"attributes":[{"name":"Colour","value":"navy-1"}]},{"id":22,"attributes":[{"name":"Colour","value":"red"}]}]`)
	}
	return found
}

func (s *Shop) cartObject() object {
	items := []object{}
	for _, id := range slices.Sorted(maps.Keys(s.cart)) {
		items = append(items, object{
			"key": strconv.Itoa(id), "id": id, "name": names[id], "quantity": s.cart[id],
			"totals": inEuros(object{"line_subtotal": prices[id] * s.cart[id]}),
		})
	}
	rates := []object{
		inEuros(object{"rate_id": "flat_rate:1", "name": "Standard", "price": 0, "selected": !s.express}),
		inEuros(object{"rate_id": "flat_rate:2", "name": "Express", "price": 900, "selected": s.express}),
	}
	return object{
		"items": items, "totals": inEuros(object{"total_price": s.total(), "total_shipping": s.delivery()}), "needs_shipping": true,
		"shipping_rates":   []object{{"package_id": 0, "shipping_rates": rates}},
		"shipping_address": object{"address_1": SavedStreet, "country": "DE"},
	}
}

func (s *Shop) delivery() int {
	if s.express {
		return 900
	}
	return 0
}

func (s *Shop) total() int {
	total := s.delivery()
	for id, quantity := range s.cart {
		total += prices[id] * quantity
	}
	return total
}

// inEuros writes amounts as the API does: strings of cents, beside their currency.
func inEuros(fields object) object {
	for name, value := range fields {
		if cents, ok := value.(int); ok {
			fields[name] = strconv.Itoa(cents)
		}
	}
	fields["currency_code"], fields["currency_minor_unit"] = "EUR", 2
	return fields
}

func euros(cents int) string { return fmt.Sprintf("€%d.%02d", cents/100, cents%100) }

func reply(w http.ResponseWriter, body any) { _ = json.NewEncoder(w).Encode(body) }
