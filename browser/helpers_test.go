package browser_test

import (
	"testing"

	"chaperone/browser/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

func TestListCallAndClick(t *testing.T) {
	b := browsertest.Shared(t)
	site := browsertest.Serve(t, browsertest.Page(`<button onclick="window.trusted = event.isTrusted">Yes</button>`,
		browsertest.Tool{Name: "ask", Title: "Ask", Hints: "sensitiveHint: true", Execute: `({ n }) => ({ n, trusted })`}))
	tab := b.Open(t, site.URL)
	b.Click(t, b.TabAt(t, site.URL), "button")
	tool := b.Tool(t, tab, "ask")
	result := b.Invoke(t.Context(), tool, []byte(`{"n":2}`), nil)
	if string(result.Output) != `{"n":2,"trusted":true}` || !tool.Hints.Sensitive || tool.Title != "Ask" || site.Ran("ask")[0] != `{"n":2}` {
		t.Fatalf("%+v %s %+v", result, result.Output, tool)
	}
}
