package browser_test

import (
	"context"
	"testing"

	"chaperone/browser"
)

func TestACallEndsWhenItsToolNavigates(t *testing.T) {
	other := serve(t, page("", tool{Name: "next"}))
	for name, c := range map[string]struct {
		execute string
		status  browser.Status
		text    string
	}{
		"and answers":               {`() => { location.href = "/next"; return "leaving" }`, browser.Completed, `"leaving"`},
		"after it has answered":     {`() => { setTimeout(() => location.assign("/next"), 100); return "leaving" }`, browser.Completed, `"leaving"`},
		"and never answers":         {`() => new Promise(() => location.assign("/next"))`, browser.Interrupted, "navigated"},
		"away and never answers":    {`() => new Promise(() => location.assign("` + other.On("localhost") + `"))`, browser.Interrupted, "navigated"},
		"by reload, with no answer": {`() => new Promise(() => { history.replaceState(0, "", "/next"); location.reload() })`, browser.Interrupted, "navigated"},
	} {
		t.Run(name, func(t *testing.T) {
			v := openSite(t, serve(t, page("", tool{Name: "go", Execute: c.execute})).Page("/next", page("", tool{Name: "next"}))).listen(nil)
			got := v.call("go", "").is(c.status, c.text)
			equal(t, got.Navigated, c.status == browser.Interrupted)
			v.eventuallyLists("next")
			v.call("next", "").is(browser.Completed, `"done"`)
			equal(t, len(heard[browser.ForeignCall](v))+len(heard[browser.ForeignResult](v)), 0)
		})
	}
}

func TestACallThatChromiumNeverAnswersEnds(t *testing.T) {
	for why, cut := range map[string]func(*visit){
		"navigated":      func(v *visit) { v.goTo(v.site.URL + "/?other") },
		"page navigated": func(v *visit) { v.Command(v.t, v.id, "Page.reload", nil) },
		"tab was closed": func(v *visit) { must(v.t, v.CloseTab(v.t.Context(), v.id)) },
	} {
		t.Run(why, func(t *testing.T) {
			v := open(t, page("", tool{Name: "hang", Execute: forever}))
			call := v.reach("hang")
			cut(v)
			call.result().is(browser.Interrupted, why)
		})
	}
}

func TestAToolThatRemovesItselfStillAnswers(t *testing.T) {
	v := open(t, page("", tool{Name: "once", Execute: `async () => { stops.once.abort(); await fetch("/"); return "ran" }`}))
	v.call("once", "").is(browser.Completed, `"ran"`)
	v.eventuallyLists("")
}

func TestAToolInABackgroundTabGetsTimersAndFrames(t *testing.T) {
	v := open(t, page("", tool{Name: "draw", Execute: `async () => { await new Promise(requestAnimationFrame); return "drawn" }`}))
	front := open(t, page("", tool{Name: "front"}))
	must(t, v.Show(t.Context(), front.id))
	v.call("draw", "").is(browser.Completed, `"drawn"`)
}

func TestStopReachesTheToolBeforeInvokeReturns(t *testing.T) {
	v := open(t, page("", tool{Name: "wait", Execute: `(_, { signal }) => new Promise(() => {
  const tell = () => { const request = new XMLHttpRequest(); request.open("POST", "/aborted", false); request.send() };
  signal.aborted ? tell() : signal.addEventListener("abort", tell);
  fetch("/listening");
})`}))
	call := v.reach("wait")
	until(t, "the tool listens", func() bool { return reached(v.site, "GET /listening") })
	call.stop()
	call.result().is(browser.Cancelled, "stopped")
	equal(t, reached(v.site, "POST /aborted"), true)
}

func TestAStoppedContextSendsNothing(t *testing.T) {
	v := open(t, page("", tool{Name: "pay"}))
	ctx, stop := context.WithCancel(t.Context())
	stop()
	result{v.Invoke(ctx, v.tool("pay"), nil, nil), t}.is(browser.NotSent, "stopped")
	v.call("pay", "")
	equal(t, len(v.site.Ran("pay")), 1)
}

func TestAnEndlessLoopIsStoppedAndThePageWorksAgain(t *testing.T) {
	for name, execute := range map[string]string{
		"at once":        `() => { navigator.sendBeacon("/spinning"); for (;;); }`,
		"after an await": `async () => { await fetch("/"); navigator.sendBeacon("/spinning"); for (;;); }`,
	} {
		t.Run(name, func(t *testing.T) {
			v := open(t, module(`add("spin", { execute: `+execute+` }); add("look")`))
			call := v.begin(v.tool("spin"), "")
			until(t, "the tool spins", func() bool { return reached(v.site, "POST /spinning") })
			v.listen(nil)
			call.stop()
			call.result().is(browser.Cancelled, "stopped")
			v.call("look", "").is(browser.Completed, `"look"`)
			equal(t, len(heard[browser.ForeignCall](v)), 0)
		})
	}
}

func TestDialogsAreDecided(t *testing.T) {
	for _, c := range []struct {
		kind  string
		allow bool
		want  string
	}{{"confirm", true, "[true]"}, {"confirm", false, "[false]"}, {"alert", true, "[null]"}, {"prompt", true, `["2"]`}, {"prompt", false, "[null]"}} {
		t.Run(c.kind, func(t *testing.T) {
			v := open(t, page("", tool{Name: "ask", Execute: `() => [` + c.kind + `("Go on?", "2")]`})).listen(nil)
			call := v.begin(v.tool("ask"), "")
			dialog := nextEvent[browser.Dialog](v)
			equal(t, dialog.Type+dialog.Message+dialog.Origin, c.kind+"Go on?"+v.site.URL)
			if c.allow {
				dialog.Allow()
			}
			dialog.Deny() // the first answer wins
			call.result().is(browser.Completed, c.want)
			receive(t, dialog.Gone())
		})
	}
}

func TestStopDismissesADialog(t *testing.T) {
	v := open(t, page("", tool{Name: "ask", Execute: `() => { window.answer = confirm("Buy?") }`})).listen(nil)
	call := v.begin(v.tool("ask"), "")
	dialog := nextEvent[browser.Dialog](v)
	call.stop()
	call.result().is(browser.Cancelled, "stopped")
	dialog.Allow()
	equal(t, v.eval("answer"), "false")
}

func TestADialogWithNoListenerIsDismissedWhenHeadless(t *testing.T) {
	open(t, page("", tool{Name: "ask", Execute: `() => confirm("Buy?")`})).call("ask", "").is(browser.Completed, "false")
}

func TestACallThatWaitsForThePersonSaysSo(t *testing.T) {
	for name, show := range map[string]string{
		"a modal":                 `document.querySelector("dialog").showModal()`,
		"a hand-made dialog":      `document.querySelector("[aria-modal]").hidden = false`,
		"in a closed shadow root": `document.querySelector("p").attachShadow({ mode: "closed" }).appendChild(document.createElement("dialog")).showModal()`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			v := open(t, page(`<dialog>Sure?</dialog><div role="dialog" aria-modal="true" hidden>Sure?</div><p></p>`,
				tool{Name: "ask", Execute: `() => new Promise((done) => { window.done = done; ` + show + ` })`}))
			call := v.begin(v.tool("ask"), "")
			contains(t, receive(t, call.waiting), "waits for your answer")
			v.eval(`done("yes")`)
			call.result().is(browser.Completed, `"yes"`)
		})
	}
}

func TestASlowCallDoesNotWaitForThePerson(t *testing.T) {
	t.Parallel()
	v := open(t, page(`<dialog>Closed</dialog>`, tool{Name: "slow", Execute: `() => new Promise((done) => setTimeout(done, 800, 1))`}))
	v.Banner(v.id, "Using slow")
	call := v.begin(v.tool("slow"), "")
	call.result().is(browser.Completed, "1")
	equal(t, len(call.waiting), 0)
}

func TestCallsByOthersAreReported(t *testing.T) {
	v := open(t, page("", tool{Name: "find", Execute: `({ q }) => ({ found: q })`}, tool{Name: "hang", Execute: forever})).listen(nil)
	const execute = `document.modelContext.getTools().then((tools) => document.modelContext.executeTool(tools.find((t) => t.name === `
	v.eval(execute + `"find"), { q: "Größe" }))`)
	call, ended := nextEvent[browser.ForeignCall](v), nextEvent[browser.ForeignResult](v)
	equal(t, call.Tool, v.tool("find"))
	equal(t, string(call.Input), `{"q":"Größe"}`)
	equal(t, ended.ID, call.ID)
	result{ended.Result, t}.is(browser.Completed, `{"found":"Größe"}`)

	v.eval(`void ` + execute + `"hang"), {}))`)
	until(t, "the second call is told", func() bool { return len(heard[browser.ForeignCall](v)) == 2 })
	v.goTo(v.site.URL)
	until(t, "it ends", func() bool { return len(heard[browser.ForeignResult](v)) == 2 })
	equal(t, heard[browser.ForeignResult](v)[1].Result.Status, browser.Interrupted)
}

func TestACallOutlivesTheReplacementOfItsTool(t *testing.T) {
	v := open(t, page("", tool{Name: "pay", Execute: `() => new Promise((done) => { window.done = done })`}))
	call := v.reach("pay")
	until(t, "the tool waits", func() bool { return v.eval("typeof done") == `"function"` })
	v.eval(`(async () => { stops.pay.abort();` + tool{Name: "pay"}.Script() + `})()`)
	v.call("pay", "").is(browser.Completed, `"done"`)
	v.eval(`done("first")`)
	call.result().is(browser.Completed, `"first"`)
}

func TestAPageThatGuardsAgainstLeavingAsks(t *testing.T) {
	v := open(t, page(`<button onclick="onbeforeunload = () => true; fetch('/guarding')">Edit</button>`, tool{Name: "stay"})).listen(nil)
	v.click("button")
	until(t, "the page guards", func() bool { return reached(v.site, "GET /guarding") })
	left := make(chan error, 1)
	go func() { left <- v.Navigate(t.Context(), v.id, v.site.URL+"/next") }()
	dialog := nextEvent[browser.Dialog](v)
	equal(t, dialog.Type, "beforeunload")
	dialog.Deny()
	contains(t, receive(t, left).Error(), "stopped")
	v.settle()
	v.call("stay", "").is(browser.Completed, `"done"`)
}
