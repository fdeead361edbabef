package browser_test

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"chaperone/browser"
)

// The published patterns of pages. Forms and the older API have files of their own.

func TestACallWaitsForThePagesOwnConfirmSheet(t *testing.T) {
	html, err := os.ReadFile("testdata/own-confirm-sheet.html")
	must(t, err)
	v := open(t, string(html))
	v.lists("search")
	v.click("#in")
	for _, c := range []struct {
		button string
		status browser.Status
		text   string
	}{
		{"#place", browser.Completed, `{"status":"placed"}`},
		{"#decline", browser.Completed, `{"status":"cancelled_by_user"}`},
		{"#out", browser.Failed, "the session has ended"},
	} {
		call := v.begin(v.tool("checkout"), "")
		contains(t, receive(t, call.waiting), "waits for your answer")
		equal(t, len(call.ended), 0)
		v.click(c.button)
		call.result().is(c.status, c.text)
	}
	v.eventuallyLists("search")
}

func TestAToolThatThePersonGrantsIsListedUntilTheyRevokeIt(t *testing.T) {
	v := open(t, module(`let granted;
add("propose", { execute() { approve.hidden = false; return { status: "needs_input" } } });
approve.onclick = () => add("query", { execute() { rows.textContent = "Row 1"; return { rows: 1 } } }, (granted = new AbortController()));
revoke.onclick = () => granted.abort()`)+`<button id="approve" hidden>Approve</button><button id="revoke">Revoke</button><p id="rows"></p>`).listen(nil)
	v.call("propose", "").is(browser.Completed, `{"status":"needs_input"}`)
	v.settle()
	v.lists("propose")
	v.click("#approve")
	equal(t, nextEvent[browser.ToolsChanged](v).Tab, v.id)
	query := v.tool("query")
	v.call("query", "").is(browser.Completed, `{"rows":1}`)
	v.click("#revoke")
	receive(t, query.Gone())
	v.lists("propose")
}

func TestToolsWithDottedNamesAnswerAndGoTogether(t *testing.T) {
	v := open(t, module(`const all = new AbortController();
add("review.read_document", { execute: () => ({ notice: "Written by others.", text: "Draft" }) }, all);
add("review.approve", { execute: () => ({ error: "forbidden" }) }, all);
off.onclick = () => all.abort()`)+`<button id="off">Turn off</button><iframe sandbox="allow-scripts" srcdoc="<p>Draft</p>"></iframe>`)
	v.lists("review.read_document review.approve")
	v.call("review.read_document", "").is(browser.Completed, `{"notice":"Written by others.","text":"Draft"}`)
	v.call("review.approve", "").is(browser.Completed, `{"error":"forbidden"}`)
	v.click("#off")
	v.eventuallyLists("")
	contains(t, v.WhyNoTools(t.Context(), v.id), "removed its tools")
}

func TestALargeSchemaArrivesWholeAndAWaitingToolCanBeStopped(t *testing.T) {
	schema := `{"type":"object","properties":{"root":{"$ref":"#/$defs/part"}},"$defs":{"part":{"anyOf":[` +
		strings.Repeat(`{"properties":{"label":{"const":"Größe"},"parts":{"items":{"$ref":"#/$defs/part"}}}},`, 500) + `{}]}}}`
	v := open(t, page(`<button id="pick">Pick</button>`, tool{Name: "ui_render", Schema: schema},
		tool{Name: "ui_wait", Hints: readOnly + ", untrustedContentHint: true", Execute: `() => new Promise((done) => { pick.onclick = () => done("picked"); fetch("/armed") })`}))
	equal(t, string(v.tool("ui_render").InputSchema) == schema, true)
	equal(t, v.tool("ui_wait").Hints, browser.Hints{ReadOnly: true, Untrusted: true})

	call := v.reach("ui_wait")
	until(t, "the page waits", func() bool { return reached(v.site, "GET /armed") })
	v.click("#pick")
	call.result().is(browser.Completed, `"picked"`)
	call = v.reach("ui_wait")
	call.stop()
	call.result().is(browser.Cancelled, "stopped")
}

func TestToolsFollowARedirectToACheckoutOnAnotherSite(t *testing.T) {
	const total = `{"total_price":{"amount":24900,"currency":"GBP","display":"£249.00"}}`
	checkout := serve(t, page("", tool{Name: "get_checkout", Execute: `() => (` + total + `)`}, tool{Name: "update_checkout"}, tool{Name: "complete_checkout"}))
	site := serve(t, page("", tool{Name: "get_cart", Hints: readOnly}, tool{Name: "proceed_to_checkout", Execute: `() => { location.assign("/checkout"); return "on its way" }`}))
	v := openSite(t, site.Handle("/checkout", http.RedirectHandler(checkout.On("localhost"), http.StatusFound).ServeHTTP))
	v.call("proceed_to_checkout", "").is(browser.Completed, `"on its way"`)
	v.settle()
	v.lists("get_checkout update_checkout complete_checkout")
	equal(t, v.tool("get_checkout").Origin, checkout.On("localhost"))
	v.call("get_checkout", "").is(browser.Completed, total)
}
