package plainhtml

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"chaperone/agent/shop"
	"chaperone/agent/shop/oscartest"
	"chaperone/browser/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

func openPage(t testing.TB, address string) shop.Page {
	t.Helper()
	b := browsertest.Shared(t)
	id := b.Load(t, address)
	browsertest.Until(t, "the page has loaded", func() bool { return b.Eval(t, id, "document.readyState") == `"complete"` })
	tab, _ := b.Tab(id)
	return shop.Page{Browser: b.Browser, Tab: tab}
}

// caller gives a function that calls a tool, and fails the test unless the result or the error holds the wanted text.
func caller(t *testing.T, address string) func(tool, input, want string) {
	t.Helper()
	found, err := Detect(t.Context(), openPage(t, address))
	if found == nil {
		t.Fatalf("no shop was found: %v", err)
	}
	return func(tool, input, want string) {
		t.Helper()
		result, err := found.Call(t.Context(), tool, json.RawMessage(input))
		if got := fmt.Sprintf("%s %v", result, err); !strings.Contains(got, want) {
			t.Fatalf("%s %s:\n got %s\nwant %s", tool, input, got, want)
		}
	}
}

func TestOscarKeepsToItsStock(t *testing.T) {
	t.Parallel()
	oscar := oscartest.Start(t)
	call := caller(t, oscar.URL)
	holds := func(want string) {
		t.Helper()
		expect(t, "Oscar's cart", strings.Join(oscar.Records(t).Cart, "; "), want)
	}
	call(shop.SearchProducts, `{"query":"mugs"}`, `"id":"/catalogue/enamel-mug_6/"`)
	call(shop.AddToCart, `{"product":"/catalogue/camping-stove_7/"}`, "sold out")
	call(shop.AddToCart, `{"product":"/catalogue/trail-hoodie_1/"}`, "Size must be chosen")
	call(shop.AddToCart, `{"product":"/catalogue/enamel-mug_6/","quantity":4}`, "at most 3")
	holds("")
	call(shop.AddToCart, `{"product":"/catalogue/enamel-mug_6/","quantity":3}`, `"total":{"amount":"37.50","currency":"EUR"}`)
	call(shop.AddToCart, `{"product":"/catalogue/enamel-mug_6/"}`, "a maximum of 3")
	call(shop.AddToCart, `{"product":"/catalogue/trail-hoodie_1/","options":{"size":"small"}}`, `"total":{"amount":"79.50"`)
	call(shop.UpdateCart, `{"product":"Enamel mug","quantity":0}`, `"total":{"amount":"42.00"`)
	holds("1 Trail hoodie Size: Small")
}

// scriptedShop leaves everything to scripts: a style sheet hides its trap, a script turns the size into a variant's
// number and sends it as JSON, and another draws the cart.
type scriptedShop struct {
	*browsertest.Site
	sync.Mutex
	received []string
}

func serveScriptedShop(t *testing.T, frameOptions string) *scriptedShop {
	const header = `<!doctype html><link rel="icon" href="data:,"><header><a href="/cart">Cart</a>
		<input type="search" name="q" onkeydown="if (event.key === 'Enter') location = '/search?q=' + this.value"></header>`
	s := &scriptedShop{Site: browsertest.Serve(t, header)}
	for path, body := range map[string]string{
		"/search": `<h1>Search</h1><ul><li><h2><a href="/shirt?a=1&amp;b=2">Shirt</a></h2>€20.00</ul>`,
		"/shirt": `<style>.far { position: absolute; left: -999px }</style><h1>Shirt</h1><p>€20.00</p>
			<form onsubmit="fetch('/api', {method: 'PUT', body: JSON.stringify(Object.fromEntries(new FormData(this)))}).then(r => r.text()); return false">
			<label>Size <select onchange="variant.value = this.value"><option value="11">S<option value="12">M</select></label><input type="hidden" name="variant" value="11">
			<label><input type="checkbox" name="cover" checked>Insurance</label><input name="site" class="far" aria-label="Site">
			<input type="number" name="qty" value="1"><button>Add to cart</button></form>`,
		"/cart": `<h1>Cart</h1><div id="lines">Your cart is empty.</div><script>
			const send = body => fetch('/api', {method: body ? 'PUT' : 'GET', body}).then(r => r.json()).then(({qty}) => {
				if (+qty) lines.innerHTML = '<ul><li><a href="/shirt">Shirt</a><input type="number" value="' + qty + '" onchange="send(JSON.stringify({qty: this.value}))">€' + 20 * qty +
					'<button onclick="send(JSON.stringify({qty: 0}))">Remove</button></ul><p>Total €' + 20 * qty;
			});
			send();</script>`,
	} {
		s.Handle(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("X-Frame-Options", frameOptions)
			_, _ = io.WriteString(w, header+body)
		})
	}
	s.Handle("/api", func(w http.ResponseWriter, r *http.Request) {
		s.Lock()
		defer s.Unlock()
		if body, _ := io.ReadAll(r.Body); len(body) > 0 {
			s.received = append(s.received, string(body))
		}
		_, _ = io.WriteString(w, slices.Concat([]string{"{}"}, s.received)[len(s.received)])
	})
	return s
}

func (s *scriptedShop) changes() string {
	s.Lock()
	defer s.Unlock()
	return strings.Join(s.received, " ")
}

func TestAShopsOwnScriptsSendItsForms(t *testing.T) {
	t.Parallel()
	site := serveScriptedShop(t, "SAMEORIGIN")
	call := caller(t, site.URL)
	call(shop.SearchProducts, `{"query":"shirt"}`, `"id":"/shirt?a=1&b=2"`)
	call(shop.AddToCart, `{"product":"/shirt","options":{"Size":"M","Site":"x"}}`, "does not show the option Site")
	call(shop.AddToCart, `{"product":"/shirt","quantity":2,"options":{"Size":"M"}}`, `"total":{"amount":"40.00"`)
	call(shop.UpdateCart, `{"product":"Shirt","quantity":3}`, `"total":{"amount":"60.00"`)
	call(shop.UpdateCart, `{"product":"Shirt","quantity":0}`, `"lines":[]`)
	expect(t, "what the shop received", site.changes(), `{"variant":"12","site":"","qty":"2"} {"qty":"3"} {"qty":0}`)
}

func TestAShopThatRefusesFramesIsLeftToThePerson(t *testing.T) {
	t.Parallel()
	site := serveScriptedShop(t, "DENY")
	caller(t, site.URL)(shop.AddToCart, `{"product":"/shirt","options":{"Size":"M"}}`, "Ask the person")
	expect(t, "what the shop received", site.changes(), "")
}

func TestReadingAProductOpensNoAddressThatActs(t *testing.T) {
	site := serveScriptedShop(t, "SAMEORIGIN")
	call := caller(t, site.URL)
	for _, address := range []string{"/?add-to-cart=31", "/logout", "/index.php?main_page=checkout_process", site.On("localhost") + "/shirt", "javascript:1"} {
		call(shop.GetProduct, `{"product":"`+address+`"}`, errNoProduct.Error())
	}
	expect(t, "the requests", fmt.Sprint(site.Requests()), "[GET /]")
}

func TestAPageThatIsNoShopCostsNoRequest(t *testing.T) {
	site := browsertest.Serve(t, `<link rel="icon" href="data:,"><form><input type="search" name="q"></form><p>On the <a href="/wiki/Cart">cart</a> and the horse.`)
	if found, err := Detect(t.Context(), openPage(t, site.URL)); found != nil || err != nil {
		t.Errorf("got %v, %v", found, err)
	}
	expect(t, "the requests", fmt.Sprint(site.Requests()), "[GET /]")
}

func BenchmarkDetect(b *testing.B) {
	for name, source := range map[string]string{
		"small page":         "<h1>Minutes</h1>",
		"20,000 links":       strings.Repeat(`<p class="text">Some words and <a href="/more">a link</a>.</p>`, 20000),
		"5,000 shop's tiles": largePage(5000),
	} {
		b.Run(name, func(b *testing.B) {
			page := openPage(b, browsertest.Serve(b, source).URL)
			for b.Loop() {
				if _, err := Detect(b.Context(), page); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestACartThatIsShownOnlyOnceFilledIsFound(t *testing.T) {
	site := browsertest.Serve(t, "")
	site.Handle("/", func(w http.ResponseWriter, _ *http.Request) {
		if slices.Contains(site.Requests(), "POST /cart/add") {
			_, _ = io.WriteString(w, `<a href="/cart">Cart</a>`)
		}
		_, _ = io.WriteString(w, addForm(`<label>Size <select name="s"><option>S<option>M</select></label>`))
	})
	site.Page("/cart", `<h1>Cart</h1><ul><li><a href="/">Shirt</a><p>Size: S</p><p>Qty: 1</p>€20.00</ul><p>Total €20.00`)
	call := caller(t, site.URL)
	call(shop.GetCart, `{}`, shop.ErrNoCartShown.Error())
	// This shop adds its default, whatever it is asked for.
	call(shop.AddToCart, `{"product":"/","options":{"Size":"M"}}`, "did not do as asked. The cart holds: 1 × Shirt (Size: S)")
}
