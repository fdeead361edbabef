package gate_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"chaperone/agent/core"
	"chaperone/agent/gate"
	"chaperone/agent/gate/prompt"
	"chaperone/agent/journal"
	"chaperone/app/apptest"
	"chaperone/browser"
	"chaperone/browser/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

type tool = browsertest.Tool

const (
	read          = "readOnlyHint: true"
	consequential = "consequentialHint: true"
	sensitive     = "readOnlyHint: true, sensitiveHint: true"
	street        = "14 Quillfeather Lane"
)

var (
	search   = tool{Name: "search_products", Hints: read, Execute: `() => ({ products: [{ sku: "T2", name: "Ridge tent" }] })`}
	add      = tool{Name: "add_to_cart", Title: "Add to cart", Schema: `{"type":"object","properties":{"sku":{"type":"string"}}}`}
	checkout = tool{Name: "checkout", Hints: consequential, Execute: `() => fetch("/api/orders", { method: "POST" }).then(() => ({ order: "A-1" }))`}
	getCart  = tool{Name: "get_cart", Hints: read, Execute: `async () => {
		const price = { amount: await (await fetch("/price")).json(), currency: "EUR" };
		return { lines: [{ name: "Ridge tent", quantity: 1, price }], total: price, generatedAt: new Date().toISOString() };
	}`}
	account   = tool{Name: "get_account", Hints: sensitive, Execute: `() => ({ street: "` + street + `" })`}
	setStreet = tool{Name: "set_street", Execute: `input => ({ saved: input.street })`}
)

// shop is a site whose cart costs what the test says.
type shop struct {
	*browsertest.Site
	price atomic.Int64
}

func newShop(t testing.TB, more ...tool) *shop {
	s := &shop{Site: browsertest.Serve(t, browsertest.Page("", append([]tool{search, add, getCart, checkout}, more...)...))}
	s.price.Store(249)
	s.Handle("/price", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		_, _ = fmt.Fprint(w, s.price.Load())
	})
	return s
}

func serve(t testing.TB, tools ...tool) *browsertest.Site {
	return browsertest.Serve(t, browsertest.Page("", tools...))
}

func orders(site *browsertest.Site) (n int) {
	for _, request := range site.Requests() {
		if strings.HasPrefix(request, "POST /api/orders") {
			n++
		}
	}
	return n
}

func tabOf(s *apptest.Stage) browser.TabID { return s.Gate.Tools()[0].Page.Tab }

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func holds(t testing.TB, what string, text any, part string) {
	t.Helper()
	if !strings.Contains(fmt.Sprintf("%s", text), part) {
		t.Errorf("%s lacks %q: %s", what, part, text)
	}
}

func ends(t testing.TB, r gate.Result, want journal.Outcome) gate.Result {
	t.Helper()
	if r.Outcome != want {
		t.Fatalf("%s ended as %s (%s), want %s", r.Tool, r.Outcome, r.Error, want)
	}
	return r
}

// inTurn is a person who gives these answers, and then denies.
func inTurn(answers ...journal.Answer) apptest.Person {
	var asked atomic.Int64
	return func(prompt.Prompt) string {
		if n := int(asked.Add(1)); n <= len(answers) {
			return string(answers[n-1])
		}
		return "deny"
	}
}

func lastCard(s *apptest.Stage) journal.ApprovalAsked { return s.Cards()[len(s.Cards())-1] }

func euros(amount string) *core.Money { return &core.Money{Amount: amount, Currency: "EUR"} }

func address(url string) string { return fmt.Sprintf(`{"url":%q}`, url) }
