package browser_test

import (
	"fmt"
	"net/http"
	"testing"

	"chaperone/browser"
)

func form(attributes, fields string) string {
	return page(`<form toolname="send" tooldescription="Send it." ` + attributes + `><input name="q">` + fields + `<button id="go">Go</button></form>`)
}

func TestAFormsToolHasItsMethodActionAndSecretFields(t *testing.T) {
	v := open(t, form(`tooltitle="Send" toolautosubmit method="post" action="/orders"`, `<label>Größe <input name="size" type="number"></label>
<input name="method"><input name="action"><input name="elements">
<input name="pass" type="password"><input name="card" autocomplete="billing cc-number"><input name="code" autocomplete="one-time-code">`))
	got := v.tool("send")
	equal(t, fmt.Sprint(*got.Form), fmt.Sprint(browser.Form{AutoSubmit: true, Method: "POST", Action: v.site.URL + "/orders", Secret: []string{"pass", "card", "code"}}))
	equal(t, got.Title, "Send")
	equal(t, got.Unseen, false)
	contains(t, string(got.InputSchema), "Größe")
}

func TestAFormThatChangesIsAnotherTool(t *testing.T) {
	v := open(t, form("toolautosubmit", `<select name="size"><option>S</select>`))
	for change, shows := range map[string]string{
		`document.forms[0].method = "post"`:                                      "POST",
		`document.querySelector("select").add(new Option("XXL"))`:                "XXL",
		`go.setAttribute("formaction", "/pay")`:                                  "/pay",
		`go.insertAdjacentHTML("beforebegin", '<input name=pin type=password>')`: "[pin]",
	} {
		before := v.tool("send")
		v.eval(change)
		receive(t, before.Gone())
		after := v.tool("send")
		contains(t, fmt.Sprint(*after.Form, string(after.InputSchema)), shows)
	}
	v.eval(`document.forms[0].onsubmit = (event) => { event.preventDefault(); event.respondWith(Promise.resolve(event.target.size.value)) }`)
	v.call("send", `{"size":"XXL"}`).is(browser.Completed, `"XXL"`)
	v.eval(`document.forms[0].remove()`)
	v.eventuallyLists("")
}

func TestASubmittedFormsOutcomeFollowsTheServersAnswer(t *testing.T) {
	other := serve(t, page("", tool{Name: "next"}))
	status := func(code int, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code); fmt.Fprint(w, body) }
	}
	site := serve(t, "").Page("/plain", page("", tool{Name: "next"})).
		Page("/data", page(`<script type="application/ld+json">{"price":"£5"}</script>`, tool{Name: "next"})).
		Handle("/broken", status(500, page("", tool{Name: "next"}))).Handle("/bare", status(500, "")).Handle("/nothing", status(204, "")).
		Handle("/away", http.RedirectHandler(other.On("localhost"), http.StatusSeeOther).ServeHTTP).
		Handle("/cut", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	for _, c := range []struct {
		attributes  string
		status      browser.Status
		text, names string
	}{
		{`action="/plain"`, browser.Completed, "null", "next"},
		{`action="/data" method="post"`, browser.Completed, `[{"price":"£5"}]`, "next"},
		{`action="/broken" method="post"`, browser.Failed, "HTTP 500", "next"},
		{`action="/bare" method="post"`, browser.Failed, "HTTP 500", ""},
		{`action="/nothing" method="post"`, browser.Completed, "null", "send"},
		{`action="/away" method="post"`, browser.Completed, "null", "next"},
		{`action="/cut" method="post"`, browser.Interrupted, "no page came back", ""},
		{`onsubmit="event.preventDefault(); event.respondWith(Promise.resolve({ sent: this.q.value }))"`, browser.Completed, `{"sent":"tent"}`, "send"},
		{`onsubmit="event.preventDefault(); event.respondWith(Promise.reject(new Error('no')))"`, browser.Failed, "", "send"},
		{`onsubmit="event.preventDefault()"`, browser.Interrupted, "gave no answer", "send"},
	} {
		t.Run(c.attributes, func(t *testing.T) {
			v := openSite(t, site.Page("/", form("toolautosubmit "+c.attributes, "")))
			v.call("send", `{"q":"tent"}`).is(c.status, c.text)
			v.settle()
			v.lists(c.names)
		})
	}
}

func TestAFormThatOpensATabEnds(t *testing.T) {
	v := open(t, form(`target="_blank" action="/result"`, "")).listen(nil)
	call := v.begin(v.tool("send"), `{"q":"tent"}`)
	receive(t, call.waiting)
	v.click("#go")
	call.result().is(browser.Completed, "null")
	must(t, v.CloseTab(t.Context(), nextEvent[browser.TabOpened](v).Tab.ID))
}

func TestAFormWhoseTabIsBlockedWasNotSubmitted(t *testing.T) {
	t.Parallel()
	v := open(t, form(`toolautosubmit target="_blank" action="/result"`, ""))
	v.call("send", `{"q":"tent"}`).is(browser.Failed, "not sent")
	equal(t, reached(v.site, "GET /result?q=tent"), false)
}

func TestAFormRefusesBadInput(t *testing.T) {
	v := open(t, form("toolautosubmit", `<input name="n" type="number" required>`))
	v.call("send", `{"colour":"red"}`).is(browser.Failed, "colour")
	v.call("send", `{"q":"tent"}`).is(browser.Failed, "")
	equal(t, len(v.site.Requests()), 1)

	open(t, page(`<form toolname="send" tooldescription="No button."><input name="q"></form>`)).call("send", `{"q":"tent"}`).is(browser.Failed, "")
}

func TestAFormWithoutAutosubmitWaitsForThePerson(t *testing.T) {
	site := serve(t, form(`action="/sent"`, `<button type="reset" id="clear">Clear</button><a href="/sent">Leave</a>`)).Page("/sent", page("", tool{Name: "next"}))
	for name, c := range map[string]struct {
		act    func(*visit, *running)
		status browser.Status
		text   string
	}{
		"who submits it":             {func(v *visit, _ *running) { v.click("#go") }, browser.Completed, "null"},
		"who resets it":              {func(v *visit, _ *running) { v.click("#clear") }, browser.Failed, "reset"},
		"who leaves":                 {func(v *visit, _ *running) { v.click("a") }, browser.Interrupted, "navigated"},
		"who stops":                  {func(_ *visit, call *running) { call.stop() }, browser.Cancelled, "stopped"},
		"until it is filled in anew": {func(v *visit, _ *running) { v.begin(v.tool("send"), `{"q":"stove"}`) }, browser.Failed, "another call"},
	} {
		t.Run(name, func(t *testing.T) {
			v := openSite(t, site)
			call := v.begin(v.tool("send"), `{"q":"`+name+`"}`)
			contains(t, receive(t, call.waiting), "waits for you to submit")
			c.act(v, call)
			call.result().is(c.status, c.text)
		})
	}
	equal(t, reached(site, "GET /sent?q=who+submits+it"), true)
}

func TestAFormWhoseRequestIsDeniedFailsAndStays(t *testing.T) {
	v := open(t, form(`toolautosubmit method="post" action="/orders"`, "")).listen(func(browser.HeldRequest) bool { return false })
	v.call("send", `{"q":"tent"}`).is(browser.Failed, "denied")
	v.settle()
	v.lists("send")
	equal(t, nextEvent[browser.HeldRequest](v).Body, "q=tent")
	equal(t, reached(v.site, "POST /orders"), false)
}

func TestAFormThatIsStoppedAfterItsSubmitMayHaveGoneThrough(t *testing.T) {
	v := open(t, form(`onsubmit="event.preventDefault(); event.respondWith(new Promise(() => fetch('/sending')))"`, "")+page("", tool{Name: "other"}))
	call := v.begin(v.tool("send"), `{"q":"tent"}`)
	receive(t, call.waiting)
	v.click("#go")
	until(t, "the page sends the form", func() bool { return reached(v.site, "GET /sending") })
	v.call("other", "") // answered after the news of the submit
	call.stop()
	call.result().is(browser.Interrupted, "after the form was submitted")
}
