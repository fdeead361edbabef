package agent_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"chaperone/agent"
	"chaperone/agent/journal"
	"chaperone/agent/model/modeltest"
	"chaperone/app/apptest"
	"chaperone/browser/browsertest"
)

var (
	checkout = tool{Name: "checkout", Hints: "consequentialHint: true", Execute: `() => ({ status: "placed", orderId: "A-1" })`}
	getCart  = tool{Name: "get_cart", Hints: read, Execute: `() => ({ lines: [{ name: "Ridge tent", quantity: 2, price: "249 EUR" }], total: "249 EUR" })`}
)

func finish(outcome, answer string) modeltest.Step {
	return modeltest.Call("finish", map[string]string{"outcome": outcome, "answer": answer})
}

func TestFinishSaysHowTheTaskEnded(t *testing.T) {
	s, site := stage(t, add, checkout)
	for _, row := range []struct {
		task  string
		steps []modeltest.Step
		want  journal.Ending
	}{
		{"Find a unicorn.", []modeltest.Step{finish("could_not", "The answer.")}, journal.GaveUp},
		{"Buy a tent.", []modeltest.Step{finish("done", "Bought."), finish("done", "The answer.")}, journal.GaveUp},
		{"Put a tent in my cart.", []modeltest.Step{modeltest.Call("add_to_cart", nil), modeltest.Call("checkout", nil), finish("done", "The answer.")}, journal.Done},
	} {
		s.Model.Add(row.steps...)
		err := s.Agent.Run(t.Context(), agent.Task{Text: row.task})
		replies := apptest.All[journal.ModelReplied](s)
		if answer := replies[len(replies)-1]; ending(s) != row.want || errors.Is(err, agent.ErrGaveUp) != (row.want == journal.GaveUp) || answer.Text != "The answer." {
			t.Errorf("%s ended as %s (%v) with %+v", row.task, ending(s), err, answer)
		}
	}
	if len(site.Ran("checkout")) > 0 || len(s.Cards()) != 1 {
		t.Errorf("a purchase that nobody asked for came up: %+v", s.Cards())
	}
}

func TestASmallModelShopsThroughToolsListedAsText(t *testing.T) {
	s, site := stage(t, checkout,
		tool{Name: "search", Hints: read, Execute: `() => ({ products: [{ sku: "T2", name: "Ridge tent" }] })`},
		tool{Name: "add_to_cart", Schema: `{"type":"object","properties":{"sku":{"type":"string"},"size":{"type":"string"}},"required":["sku"]}`})
	writes := func(name, input string) modeltest.Step {
		return modeltest.Say(`{"name":"` + name + `","arguments":` + input + `}`)
	}
	s.Run("Put a tent in my cart.", modeltest.Fail(400, "this model does not support tools"),
		writes("search", `{}`), writes("add_to_cart", `{"sku":"tent-1"}`), writes("add_to_cart", `{"sku":"T2","size":"M"}`),
		writes("add_to_cart", `{"sku":"T2"}`), writes("finish", `{"outcome":"done","answer":"It is in."}`))
	first := gjson.Get(s.Model.Requests()[1].Body, "response_format.json_schema.schema.anyOf.#.properties.name.enum.0").Raw
	if ran := fmt.Sprintf("%s", site.Ran("add_to_cart")); first != `["search"]` || ran != `[{"sku":"T2"}]` {
		t.Errorf("the first step could be %s, and the shop got %s", first, ran)
	}
	holds(t, last(s).Body, "Task: Put a tent")
}

func TestThirtyGroceriesTakeThreeRequests(t *testing.T) {
	s, site := stage(t,
		tool{Name: "search", Hints: read, Execute: `({ q }) => Array.from({ length: 10 }, (_, i) => ({ id: q + i, name: q + ", 500 g", about: "Good. ".repeat(15), price: "2.49 EUR" }))`},
		tool{Name: "add_to_cart", Execute: `({ id }) => ({ lines: (globalThis.lines = [...globalThis.lines ?? [], { name: id, about: "Good. ".repeat(15), quantity: 1, price: "2.49 EUR" }]), total: lines.length * 2.49 })`})
	var searches, adds []modeltest.Use
	for i := range 30 {
		searches = append(searches, modeltest.Use{Name: "search", Input: fmt.Sprintf(`{"q":"food-%d-"}`, i)})
		adds = append(adds, modeltest.Use{Name: "add_to_cart", Input: fmt.Sprintf(`{"id":"food-%d-0"}`, i)})
	}
	s.Run("Add my list to the cart.", modeltest.Calls(searches...), modeltest.Calls(adds...), finish("done", "All 30 are in."))
	size := 0
	for _, r := range s.Model.Requests() {
		size += len(r.Body)
	}
	if t.Logf("%d bytes", size); size > 200_000 || len(site.Ran("add_to_cart")) != 30 {
		t.Errorf("%d bytes for %d additions", size, len(site.Ran("add_to_cart")))
	}
	holds(t, last(s).LastResult(), "food-0-0", "food-29-0")
}

func TestALongFieldPushesNothingOut(t *testing.T) {
	s, _ := stage(t, tool{Name: "get_product", Hints: read, Execute: `({ n }) => ({ about: "Fine. ".repeat(n) + "END", stock: "3 left" })`})
	s.Run("Look.", modeltest.Call("get_product", `{"n":2030}`), modeltest.Call("get_product", `{"n":3000}`),
		modeltest.Call("read_more", nil), modeltest.Call("read_more", nil), done)
	requests := s.Model.Requests()
	holds(t, requests[1].LastResult(), "END", "3 left")
	if second := requests[2].LastResult(); !strings.Contains(second, "3 left") || len(second) > 4000 {
		t.Errorf("%d bytes: %.200s", len(second), second)
	}
	holds(t, last(s).LastResult(), "END")
}

func TestPastOrdersAreThoseOfThisSite(t *testing.T) {
	s, site := stage(t, getCart, checkout)
	s.Run("Buy it.", modeltest.Call("checkout", nil), done)
	s.Next(site.URL)
	s.Run("The same again.", modeltest.Call("past_orders", nil), done)
	holds(t, last(s).LastResult(), "[data from", `"state":"placed"`, `"name":"Ridge tent","quantity":"2"`)
	s.Next(browsertest.Serve(t, browsertest.Page("", search)).URL)
	s.Run("The same again.", modeltest.Call("past_orders", nil), done)
	holds(t, last(s).LastResult(), "no order on this site")
}

func TestThePersonMaySendTheSitesOwnExample(t *testing.T) {
	s, site := stage(t, tool{Name: "search", Hints: read,
		Schema: `{"type":"object","properties":{"from":{"pattern":"^[A-Z]{3}$","description":"A city, e.g. London"},"day":{"type":"string"}}}`})
	s.Run("Look.", modeltest.Call("search", `{"from":"Paris"}`), modeltest.Call("search", `{"from":"London","day":null}`), done)
	if ran := fmt.Sprintf("%s", site.Ran("search")); ran != `[{"from":"London"}]` || len(s.Cards()) != 1 {
		t.Fatalf("the site got %s after %d cards", ran, len(s.Cards()))
	}
	holds(t, fmt.Sprint(s.Cards()[0].Warnings), "sends it anyway")
}
