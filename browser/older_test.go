package browser_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"chaperone/browser"
)

const payTool = `{ name: "pay", title: "Pay", description: "Pay.", inputSchema: { type: "object", properties: { sum: { type: "number", description: "in £" } } },
  annotations: { consequentialHint: true, sensitiveHint: true }, execute: async ({ sum }) => ({ content: [{ type: "text", text: "paid " + sum }] }) }`

func (v *visit) offersPayTool() {
	v.t.Helper()
	pay := v.tool("pay")
	equal(v.t, pay.Hints, browser.Hints{Consequential: true, Sensitive: true})
	equal(v.t, pay.Unseen, false)
	contains(v.t, string(pay.InputSchema), "in £")
	contains(v.t, string(v.call("pay", `{"sum":5}`).Output), `"paid 5"`)
}

func TestAPageWrittenForTheOlderAPIWorks(t *testing.T) {
	v := open(t, module(`if ("modelContext" in navigator) navigator.modelContext.provideContext({ tools: [`+payTool+`] })`))
	v.offersPayTool()
	equal(t, v.tool("pay").OldAPI, true)

	const ask = `{ name: "ask", description: "Ask.", execute: (_, client) => client.requestUserInteraction(() => "asked") }`
	v.eval(`navigator.modelContext.provideContext({ tools: [` + ask + `] })`)
	v.eventuallyLists("ask")
	v.call("ask", "").is(browser.Completed, `"asked"`)
	for _, remove := range []string{`navigator.modelContext.unregisterTool("pay")`, `handle.unregister()`} {
		v.eval(`void (handle = navigator.modelContext.registerTool(` + payTool + `))`)
		v.eventuallyLists("ask pay")
		v.eval(remove)
		v.eventuallyLists("ask")
	}
	v.eval(`navigator.modelContext.clearContext()`)
	v.eventuallyLists("")
}

func TestToolsComeThroughPublishedPolyfillsWithTheirHints(t *testing.T) {
	const (
		present  = `document.modelContext.registerTool(` + payTool + `)`
		older    = `navigator.modelContext.registerTool(` + payTool + `)`
		provided = `navigator.modelContext.provideContext({ tools: [` + payTool + `] })`
	)
	for _, c := range []struct{ library, way, script string }{
		{"@mcp-b/global", "document", present},
		{"@mcp-b/global", "navigator", older},
		{"@mcp-b/webmcp-polyfill", "document", present},
		{"@mcp-b/webmcp-polyfill", "provideContext", provided},
		{"global-v1", "navigator", older},
		{"global-v1", "provideContext", provided},
	} {
		t.Run(c.library+" by "+c.way, func(t *testing.T) {
			library, err := os.ReadFile(filepath.Join("testdata/node_modules", c.library, "dist/index.iife.js"))
			if err != nil {
				t.Fatalf("%v: run npm ci in browser/testdata", err)
			}
			site := serve(t, page(`<script src="/library.js"></script><script type=module>`+c.script+`</script>`))
			v := openSite(t, site.Handle("/library.js", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(library) }))
			v.lists("pay")
			v.offersPayTool()
		})
	}
}
