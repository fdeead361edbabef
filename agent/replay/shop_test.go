package replay_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"chaperone/agent/journal"
	"chaperone/agent/replay"
	"chaperone/app"
	"chaperone/app/apptest"
	"chaperone/app/demo"
	"chaperone/browser/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// fault rewrites what the shop serves at a path.
type fault struct{ path, pattern, with string }

// shopWith serves a new practice shop with a fault in it.
func shopWith(t testing.TB, f fault) string {
	shops := must(demo.Start(demo.Options{}))
	var planted atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != f.path {
			shops.MainShop.ServeHTTP(w, r)
			return
		}
		sound := httptest.NewRecorder()
		shops.MainShop.ServeHTTP(sound, r)
		body := regexp.MustCompile(f.pattern).ReplaceAllString(sound.Body.String(), f.with)
		planted.Store(planted.Load() || body != sound.Body.String())
		w.Header().Set("Content-Type", sound.Header().Get("Content-Type"))
		if body == "500" {
			w.WriteHeader(http.StatusInternalServerError)
		}
		_, _ = w.Write([]byte(body))
	}))
	t.Cleanup(func() {
		server.Close()
		_ = shops.Close()
		if f.path != "" && !planted.Load() {
			t.Errorf("%s has nothing like %s, so the fault was not planted", f.path, f.pattern)
		}
	})
	return server.URL
}

// confirming presses the button of the shop's own sheet whenever the page waits for the person.
func confirming(t testing.TB, s *apptest.Stage, shop string) func(*app.SessionOptions) {
	return func(o *app.SessionOptions) {
		watch := o.OnEvent
		o.OnEvent = func(e journal.Event) {
			watch(e)
			if e.Body.Type() == "call.waiting" {
				go func() { s.Browser.Click(t, s.Browser.TabAt(t, shop), "#place-order") }()
			}
		}
	}
}

// recordPurchase has the shop make an order's id, which comes back in a result and in an address.
func recordPurchase(t testing.TB) (*apptest.Stage, *replay.Recording) {
	shop := shopWith(t, fault{})
	s := apptest.New(t, "")
	s.Next(shop, confirming(t, s, shop))
	for _, call := range [][2]string{
		{"search_products", `{"query":"two-person tent","max_price":300}`},
		{"compare_products", `{"skus":["ridge-2-ul","fjell-2"]}`},
		{"get_reviews", `{"sku":"ridge-2-ul"}`},
		{"add_to_cart", `{"sku":"ridge-2-ul","quantity":2}`},
		{"update_cart", `{"sku":"ridge-2-ul","quantity":1}`},
		{"get_cart", `{}`},
		{"checkout", `{}`},
	} {
		if result := s.Call(call[0], call[1]); result.Outcome != journal.OK || result.Status != "" {
			t.Fatalf("%s: %+v", call[0], result)
		}
	}
	return s, recorded(s)
}

// recorded ends the session, and reads its export.
func recorded(s *apptest.Stage) *replay.Recording {
	s.End()
	var file bytes.Buffer
	if err := journal.Export(&file, s.App.Store, s.ID); err != nil {
		panic(err)
	}
	return replay.New(must(replay.Read(&file)))
}

// firstFailure runs a recording at another shop, and words the first step that fails, if any does.
func firstFailure(t testing.TB, s *apptest.Stage, recording *replay.Recording, shop string) string {
	s.Next("", confirming(t, s, shop))
	defer s.End()
	run := recording.Start(s.Gate, s.Journal, replay.Options{Moves: replay.Moves{recording.Origins()[0]: shop}, Wait: time.Second})
	for !run.Done() {
		if result := run.Next(t.Context(), nil); result.Failed() {
			return fmt.Sprintf("%s: %s\n%s", result.Tool, result.Summary(), strings.Join(result.Lines(), "\n"))
		}
	}
	return ""
}

func TestFaultsPlantedInTheShopAreCaughtAndNamed(t *testing.T) {
	const script = "/static/northpine.js"
	s, recording := recordPurchase(t)
	if failure := firstFailure(t, s, recording, shopWith(t, fault{})); failure != "" {
		t.Fatalf("the sound shop differs: %s", failure)
	}
	for name, c := range map[string]struct {
		fault
		tool, named string
	}{
		"a price":              {fault{"/api/search", `249(\.00)?`, "259"}, "search_products", ".price_eur: 249 → 259"},
		"a missing field":      {fault{"/api/search", `"kind":"[^"]*",`, ""}, "search_products", `result.products[0].kind: "two-person tent" → (absent)`},
		"a missing product":    {fault{"/api/search", `\[\{[^}]*\},`, "["}, "search_products", "result.products[0]: {"},
		"a server error":       {fault{"/api/search", `(?s)^.*$`, "500"}, "search_products", `outcome: "ok" → "error"`},
		"a renamed tool":       {fault{script, `'search_products'`, `'find_products'`}, "search_products", "no tool search_products; new since the recording: find_products"},
		"a new required":       {fault{script, `\['query'\]`, `['query', 'country']`}, "search_products", `inputSchema.required[0]: (absent) → "country"`},
		"a changed schema":     {fault{script, `more: number`, `more: string`}, "search_products", `outputSchema.properties.more.type: "number" → "string"`},
		"a lost read hint":     {fault{"/static/tools.js", `readOnlyHint: true`, ""}, "search_products", `class: "read" → "change"`},
		"a changed type":       {fault{"/api/products", `"rating":([\d.]+)`, `"rating":"$1"`}, "compare_products", `result.products[0].rating: 4.5 → "4.5"`},
		"another page":         {fault{script, "`/compare\\?", "`/cart?"}, "compare_products", "/cart?sku=ridge-2-ul"},
		"a lost content hint":  {fault{script, `, untrustedContentHint: true`, ""}, "get_reviews", "hints.untrustedContentHint: true → (absent)"},
		"a new refusal":        {fault{"/api/cart/add", `"status":"ok"`, `"status":"refused"`}, "add_to_cart", `result.status: "ok" → "refused"`},
		"a currency":           {fault{"/api/cart/update", `EUR`, "USD"}, "update_cart", `result.total.currency: "EUR" → "USD"`},
		"a hidden fee":         {fault{"/api/cart", `\}\],`, `},{"name":"Handling fee"}],`}, "get_cart", `result.lines[1]: (absent) → {"name":"Handling fee"}`},
		"a lost purchase hint": {fault{script, `consequentialHint: true`, ""}, "checkout", "hints.consequentialHint: true → (absent)"},
		"a lost order id":      {fault{"/api/orders", `"order_id":"[^"]*",`, ""}, "checkout", `result.order_id: "NP-`},
	} {
		t.Run(name, func(t *testing.T) {
			if failure := firstFailure(t, s, recording, shopWith(t, c.fault)); !strings.HasPrefix(failure, c.tool+":") || !strings.Contains(failure, c.named) {
				t.Errorf("the report is %q, want %s with %q", failure, c.tool, c.named)
			}
		})
	}
}

// BenchmarkUnchangedShop counts the false differences in replays of one purchase, each at a new shop.
func BenchmarkUnchangedShop(b *testing.B) {
	s, recording := recordPurchase(b)
	differing := 0
	for b.Loop() {
		if failure := firstFailure(b, s, recording, shopWith(b, fault{})); failure != "" {
			differing++
			b.Error(failure)
		}
	}
	b.ReportMetric(float64(differing), "false-differences")
}
