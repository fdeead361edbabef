package browser_test

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"chaperone/browser"
	"chaperone/browser/browsertest"
)

func javaScript(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = io.WriteString(w, text)
	}
}

func TestEveryWayToPostIsHeld(t *testing.T) {
	const post = `fetch("/orders", { method: "POST", body: "tent" })`
	site := serve(t, runner).Handle("/worker.js", javaScript(post)).
		Handle("/service.js", javaScript(`onactivate = () => clients.claim(); onfetch = (event) => event.respondWith(fetch(event.request))`)).
		Handle("/moved", http.RedirectHandler("/orders", http.StatusTemporaryRedirect).ServeHTTP).Page("/frame", "<script>"+post+"</script>")
	v := openSite(t, site).listen(func(held browser.HeldRequest) bool { return strings.HasSuffix(held.URL, "/moved") })
	ways := []string{
		post,
		`const request = new XMLHttpRequest(); request.open("PUT", "/orders"); request.send("tent")`,
		`navigator.sendBeacon("/orders", "tent")`,
		`fetch("/orders", { method: "POST", body: "tent", keepalive: true })`,
		`fetchLater("/orders", { method: "POST", body: "tent", activateAfter: 0 })`,
		`fetch("/moved", { method: "POST", body: "tent" })`,
		`new Worker("/worker.js")`,
		`new SharedWorker("/worker.js")`,
		`document.body.appendChild(document.createElement("iframe")).src = "` + site.On("localhost") + `/frame"`,
		`navigator.serviceWorker.oncontrollerchange = () => ` + post + `; navigator.serviceWorker.register("/service.js")`,
	}
	for i, way := range ways {
		v.call("run", script(way+"; 0")).is(browser.Completed, "0")
		until(t, way+" is held", func() bool {
			return len(slices.DeleteFunc(heard[browser.HeldRequest](v), func(held browser.HeldRequest) bool {
				return !strings.HasSuffix(held.URL, "/orders") || held.Body != "tent"
			})) > i
		})
	}
	equal(t, nextEvent[browser.HeldRequest](v).Tab, v.id)
	equal(t, strings.Contains(strings.Join(site.Requests(), " "), "/orders"), false)
}

func TestARequestWaitsForItsAnswer(t *testing.T) {
	v := open(t, runner).listen(nil)
	call := v.begin(v.tool("runLater"), script(`fetch("/orders", { method: "DELETE" }).then((response) => response.status)`))
	held := nextEvent[browser.HeldRequest](v)
	v.call("runLater", script(`fetch("/stock").then((response) => response.status)`)).is(browser.Completed, "200")
	equal(t, reached(v.site, "DELETE /orders"), false)
	held.Allow()
	call.result().is(browser.Completed, "200")
}

func TestClosingFailsWhatIsHeldAndEndsCalls(t *testing.T) {
	v := openIn(t, browsertest.Start(t), serve(t, runner)).listen(nil)
	call := v.begin(v.tool("run"), script(`fetch("/orders", { method: "POST", keepalive: true }); new Promise(() => {})`))
	held := nextEvent[browser.HeldRequest](v)
	must(t, v.Close())
	receive(t, held.Gone())
	call.result().is(browser.Interrupted, "browser closed")
	equal(t, reached(v.site, "POST /orders"), false)
}
