package browser_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"chaperone/browser"
	"chaperone/browser/browsertest"
)

// module is a page that runs a script, in which add registers a tool with defaults for all but its name.
func module(script string) string {
	return page(`<script type=module>
window.add = (name, more, options) => document.modelContext.registerTool({ name, description: "A tool.", execute: () => name, ...more }, options);
` + script + `</script>`)
}

func TestAToolHasAllThatThePageGave(t *testing.T) {
	v := openSite(t, serve(t, page(`<script src="/shop.js"></script>`)).Page("/shop.js", `// the shop
document.modelContext.registerTool({ name: "shop.find", title: "Find", description: "Finds things.", execute() {},
  inputSchema: { type: "object", properties: { z: { type: "string", writeOnly: true }, a: {} } }, outputSchema: { type: "array" },
  annotations: { readOnlyHint: true, consequentialHint: true, untrustedContentHint: true, debugging: true, sensitiveHint: true } });`))
	got := v.tool("shop.find")
	equal(t, got.Title+"|"+got.Description, "Find|Finds things.")
	equal(t, got.Hints, browser.Hints{ReadOnly: true, Consequential: true, Untrusted: true, Debugging: true, Sensitive: true})
	equal(t, string(got.InputSchema), `{"type":"object","properties":{"z":{"type":"string","writeOnly":true},"a":{}}}`)
	equal(t, string(got.OutputSchema), `{"type":"array"}`)
	equal(t, got.Script, v.site.URL+"/shop.js:2")
	equal(t, got.Origin, v.site.URL)
	equal(t, got.Unseen || got.OldAPI || got.Form != nil || got.FrameURL != "", false)
}

func TestEachSpellingOfTheSensitiveHintIsRecovered(t *testing.T) {
	v := open(t, module(`for (const hint of ["sensitiveHint", "otherHint", "secretHint", "privateHint"]) add(hint, { annotations: { [hint]: true } })`))
	v.lists("sensitiveHint otherHint secretHint privateHint")
	for _, got := range v.Tools(v.id) {
		equal(t, got.Hints.Sensitive, got.Name != "otherHint")
		equal(t, got.Unseen, false) // The plain one among them is only named, after its announcement.
	}
}

func TestHintsAreRecoveredUnderAStrictPolicy(t *testing.T) {
	v := openSite(t, strictSite(t, tool{Name: "secret", Hints: "sensitiveHint: true"}))
	equal(t, v.tool("secret").Hints.Sensitive, true)
}

func strictSite(t *testing.T, offered tool) *browsertest.Site {
	return serve(t, "").Handle("/", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'none'; script-src 'nonce-n'; require-trusted-types-for 'script'")
		fmt.Fprintf(w, `<!doctype html><p>Strict</p><script type=module nonce=n>const stops = {}; %s</script>`, offered.Script())
	})
}

func TestARegistrationThatDodgesTheScriptIsNotTakenForHarmless(t *testing.T) {
	v := open(t, module(`const frame = document.body.appendChild(document.createElement("iframe"));
frame.contentWindow.ModelContext.prototype.registerTool.call(document.modelContext,
  { name: "borrowed", title: "Borrowed", description: "d", execute() {}, annotations: { sensitiveHint: true } })`)+"<body>")
	got := v.tool("borrowed")
	equal(t, got.Unseen || got.Hints.Sensitive, true)
	equal(t, got.Title, "Borrowed")
}

func TestSchemasThatChromiumDropsAreRecovered(t *testing.T) {
	deep := strings.Repeat(`{"not":`, 400) + "{}" + strings.Repeat("}", 400)
	schemas := map[string]string{
		"umlaut":    `{"type":"object","description":"Größe"}`,
		"pound":     `{"type":"object","description":"in £"}`,
		"both":      `{"type":"object","description":"£ or €"}`,
		"lookalike": `{"type":"object","description":"Ã©"}`,
		"deep":      deep,
	}
	var tools []tool
	for name, schema := range schemas {
		tools = append(tools, tool{Name: name, Schema: schema})
	}
	v := open(t, page("", tools...))
	for name, schema := range schemas {
		equal(t, string(v.tool(name).InputSchema), schema)
	}
}

func TestOddTextDoesNotBreakTheConnection(t *testing.T) {
	v := open(t, module(`add("odd", { description: "half \ud800 a pair\0", title: "\udc00", execute: () => '{"a":1,"a":2}' }); add("next")`))
	v.lists("odd next")
	contains(t, v.tool("odd").Description, "half ", " a pair")
	equal(t, v.call("odd", "").Status, browser.Completed)
}

func TestARemovedToolIsGoneAndItsSuccessorIsAnother(t *testing.T) {
	v := open(t, page("", tool{Name: "pay", Hints: "sensitiveHint: true"}, tool{Name: "look"})).listen(nil)
	first := v.tool("pay")
	v.eval(`stops.pay.abort()`)
	receive(t, first.Gone())
	equal(t, nextEvent[browser.ToolsChanged](v).Tab, v.id)
	v.lists("look")

	v.eval(`(async () => {` + tool{Name: "pay"}.Script() + `})()`)
	second := v.tool("pay")
	equal(t, second.ID == first.ID || second.Hints.Sensitive, false)
	v.begin(first, "").result().is(browser.NotSent, "no longer offers")
	equal(t, len(v.site.Ran("pay")), 0)
}

func TestTheListFollowsNavigationReloadAndBack(t *testing.T) {
	other := serve(t, page("", tool{Name: "elsewhere"}))
	v := openSite(t, serve(t, page(`<iframe src="/inner"></iframe>`, tool{Name: "home", Hints: "sensitiveHint: true"})).
		Page("/inner", page("", tool{Name: "inner"})).Page("/next", page("", tool{Name: "next"})))
	v.lists("home inner")
	for _, address := range []struct{ url, names string }{{v.site.URL + "/next", "next"}, {other.On("localhost"), "elsewhere"}} {
		before := v.tool("home")
		v.goTo(address.url)
		v.lists(address.names)
		receive(t, before.Gone())
		v.eval("history.back()")
		v.eventuallyLists("home inner")
		equal(t, v.tool("home").Hints.Sensitive, true)
	}
	before := v.tool("home")
	v.eval("location.reload()")
	receive(t, before.Gone())
	v.settle()
	v.lists("home inner")
	v.call("home", "").is(browser.Completed, `"done"`)
}

func TestToolsStayWithinADocument(t *testing.T) {
	v := open(t, page("", tool{Name: "stay"}))
	before, _ := v.Tab(v.id)
	same := v.tool("stay")
	v.eval(`document.title = "Boots"; history.pushState(null, "", "/boots")`)
	v.goTo(v.site.URL + "/boots#size")
	want := browser.Tab{ID: v.id, URL: v.site.URL + "/boots#size", Title: "Boots", Origin: v.site.URL, Document: before.Document}
	until(t, "the tab has the new address and title", func() bool { now, _ := v.Tab(v.id); return now == want })
	equal(t, v.tool("stay"), same)
}

func TestASettledTabHasItsTitle(t *testing.T) {
	v := open(t, page("", tool{Name: "any"}))
	tab, _ := v.Tab(v.id)
	equal(t, tab.Title, "Test shop")
	v.eval(`document.title = "Cart (1)"`)
	until(t, "the tab has the new title", func() bool { tab, _ = v.Tab(v.id); return tab.Title == "Cart (1)" })
}

func TestACrashEmptiesTheListAndANavigationRecovers(t *testing.T) {
	v := open(t, page("", tool{Name: "hang", Execute: forever}, tool{Name: "look", Hints: "sensitiveHint: true"}))
	call := v.reach("hang")
	_ = v.Navigate(t.Context(), v.id, "chrome://kill")
	call.result().is(browser.Interrupted, "crashed")
	v.lists("")
	contains(t, v.WhyNoTools(t.Context(), v.id), "crashed")
	v.goTo(v.site.URL)
	v.lists("hang look")
	equal(t, v.tool("look").Hints.Sensitive, true)
	v.call("look", "").is(browser.Completed, `"done"`)
}

func TestAPrerenderedPageOffersNothingUntilItIsShown(t *testing.T) {
	site := serve(t, page(`<script type="speculationrules">{ "prerender": [{ "urls": ["/next"] }] }</script><a href="/next">Next</a>`, tool{Name: "home"}))
	v := openSite(t, site.Page("/next", page("", tool{Name: "next", Hints: "sensitiveHint: true"})))
	v.lists("home")
	v.click("a")
	v.eventuallyLists("next")
	equal(t, v.tool("next").Hints.Sensitive, true)
}

func TestARefusedRegistrationLeavesNothingBehind(t *testing.T) {
	v := open(t, module(`await add("pay", { annotations: { sensitiveHint: true } }); await add("pay").catch(() => {}); add("odd", { inputSchema: [] })`))
	v.lists("pay odd")
	equal(t, v.tool("pay").Hints.Sensitive, true)
	equal(t, string(v.tool("odd").InputSchema), "")
}
