package apptest

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"chaperone/agent/core"
	"chaperone/browser/browsertest"
	"chaperone/storage"
)

// This file makes the inputs of the benchmarks that go through the window, the commands and MCP, in any size.

// FillLedger stores so many placed orders in a data folder, one an hour and ten a session, at 20 shops.
func FillLedger(t testing.TB, home string, orders int) {
	t.Helper()
	store, err := storage.Open(home)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = store.Close() }()
	price := &core.Money{Amount: "19.90", Currency: "EUR"}
	lines := []core.Line{{Name: "Tent pegs", Quantity: "2", Price: price}, {Name: "Guy line", Quantity: "1", Price: price}}
	for first := 0; first < orders; first += 10 {
		began := time.Now().Add(-time.Duration(first) * time.Hour)
		batch := storage.Batch{New: true, Session: storage.Session{ID: fmt.Sprint("session-", first), Title: "Buy pegs", Started: began, Updated: began}}
		for n := first; n < min(first+10, orders); n++ {
			batch.Orders = append(batch.Orders, core.Order{
				Key: strconv.Itoa(n), Number: fmt.Sprint("A-", n), Origin: fmt.Sprintf("https://shop%d.example", first/10%20),
				Time: time.Now().Add(-time.Duration(n) * time.Hour), State: core.Placed, Total: price, Lines: lines,
			})
		}
		if err := store.Write(batch); err != nil {
			t.Fatal(err)
		}
	}
}

// ShopWithCart serves a page with the tools get_cart and checkout, whose cart has so many lines of 2 EUR each.
func ShopWithCart(t testing.TB, lines int) *browsertest.Site {
	cart := fmt.Sprintf(`<title>Cart</title><script>
		const items = Array.from({ length: %d }, (_, i) => ({ sku: 'tea-' + i, name: 'Tea number ' + i, quantity: 1, price: 2 }));
		const total = 2 * items.length;
	</script>`, lines)
	return browsertest.Serve(t, browsertest.Page(cart,
		browsertest.Tool{Name: "get_cart", Hints: "readOnlyHint: true", Execute: `() => ({ items, total, currency: 'EUR' })`},
		browsertest.Tool{Name: "checkout", Execute: `() => ({ status: 'placed', orderNumber: 'N-' + Date.now(), total, currency: 'EUR' })`},
	))
}

// ShopWithoutTools serves a plain HTML shop. Its front page, its search results and the page of its product /p/0 each
// list so many products, of about 300 bytes each.
func ShopWithoutTools(t testing.TB, products int) *browsertest.Site {
	const header = `<!doctype html><meta charset=utf-8><title>Tea shop</title>
		<header><form action="/search"><input type="search" name="q"></form><a href="/cart">Cart</a></header>`
	var list strings.Builder
	for i := range products {
		fmt.Fprintf(&list, `<li class="product"><h3><a href="/p/%[1]d">Tea number %[1]d</a></h3>
			<p>A fine tea from the hills, picked in spring.</p><p class="price">€7.50</p>
			<form method="post" action="/cart/add/%[1]d"><input type="hidden" name="qty" value="1"><button>Add to cart</button></form></li>`, i)
	}
	listing := header + `<main><ul>` + list.String() + `</ul></main>`
	product := header + `<main><div><h1>Tea number 0</h1><p class="price">€7.50</p>
		<form method="post" action="/cart/add/0"><input type="number" name="qty" value="1"><button>Add to cart</button></form></div>
		<section class="related"><h2>Related products</h2><ul>` + list.String() + `</ul></section></main>`
	var inCart atomic.Int64
	return browsertest.Serve(t, listing).Page("/search", listing).Page("/p/0", product).
		Handle("/cart/add/0", func(w http.ResponseWriter, r *http.Request) {
			inCart.Add(1)
			http.Redirect(w, r, "/cart", http.StatusSeeOther)
		}).
		Handle("/cart", func(w http.ResponseWriter, _ *http.Request) {
			content := `<p>Your cart is empty.</p>`
			if n := inCart.Load(); n > 0 {
				content = fmt.Sprintf(`<form method="post" action="/cart"><table><tr><td><a href="/p/0">Tea number 0</a><td><input name="qty" value="%d">
					<td>€%.2[2]f</table></form><p>Total: €%.2[2]f</p><a href="/checkout">Checkout</a>`, n, 7.5*float64(n))
			}
			_, _ = fmt.Fprint(w, header+`<main><h1>Cart</h1>`+content+`</main>`)
		})
}
