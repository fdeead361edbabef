package cli_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"chaperone/browser/browsertest"
)

func notesSite(t *testing.T) *browsertest.Site {
	return browsertest.Serve(t, browsertest.Page("",
		browsertest.Tool{Name: "add_note", Schema: `{"type":"object","properties":{"text":{"type":"string"}}}`, Execute: `({ text }) => 'added \x1b[2J' + text`},
		browsertest.Tool{Name: "place_order", Description: "Buys the cart.\x1b[2J"},
	))
}

func TestCallsRunInOrderUntilOneFails(t *testing.T) {
	m, site := newMachine(t), notesSite(t)
	out, errOut := m.run(1, "", "call", site.URL, "add_note", `{"text":"milk"}`, "add_note", `{"text":2}`, "add_note", "--headless")
	holds(t, out, "added \uFFFD[2Jmilk")
	holds(t, errOut, "does not fit the tool's schema")
	m.run(0, "n\n", "call", site.URL, "add_note", `{"text":3}`, "place_order", "add_note", "--headless", "--send-invalid")
	if got := append(site.Ran("add_note"), site.Ran("place_order")...); !slices.Equal(got, []string{`{"text":"milk"}`, `{"text":3}`}) {
		t.Errorf("the page ran %q", got)
	}
}

func TestAMistypedInputIsRefusedBeforeAnyCall(t *testing.T) {
	m, site := newMachine(t), notesSite(t)
	for _, calls := range [][]string{{"add_note", "add_note", `{text: 1}`}, {"{}"}, {"add_note", "{}", "{}"}, {"add_note", "[1]"}} {
		m.run(2, "", append([]string{"call", "--headless", site.URL}, calls...)...)
	}
	if requests := site.Requests(); len(requests) > 0 {
		t.Errorf("the site got %q", requests)
	}
}

func TestWatchShowsThePagesOwnCallsAndItsTools(t *testing.T) {
	m, site := newMachine(t), notesSite(t)
	p := m.start(nil, "watch", site.URL, "--headless")
	shows := func(text string) {
		browsertest.Until(t, "watch prints "+text, func() bool { return strings.Contains(p.printed(), text) })
	}
	shows("place_order")
	m.chromium.Eval(t, m.chromium.TabAt(t, site.URL), `document.modelContext.getTools()
		.then((tools) => document.modelContext.executeTool(tools.find((t) => t.name === 'add_note'), { text: 'eggs' }))
		.then(() => stops.place_order.abort())`)
	shows("− place_order")
	shows("[2Jeggs")
	_ = p.Process.Signal(os.Interrupt)
	if status := p.status(); status != 0 || strings.Contains(p.printed(), "\x1b") {
		t.Errorf("status %d:\n%q", status, p.printed())
	}
}

func TestLintFailsOnAnErrorAndSaysHowToMendIt(t *testing.T) {
	out, _ := newMachine(t).run(1, "", "tools", notesSite(t).URL, "--lint", "--headless")
	holds(t, out, "error: place_order: ", "Mend: Set annotations.consequentialHint", "2 tools: 1 error, ")
}

func TestACallWaitsForAToolThatThePreviousOneBringsLate(t *testing.T) {
	late := browsertest.Tool{Name: "get_late", Execute: `() => 'here now'`}
	site := browsertest.Serve(t, browsertest.Page("", browsertest.Tool{Name: "open_more", Execute: `() => void setTimeout(async () => {` + late.Script() + `}, 200)`}))
	out, _ := newMachine(t).run(0, "", "call", site.URL, "open_more", "get_late", "--headless")
	holds(t, out, "here now")
}
