package browser_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"

	"chaperone/browser"
	"chaperone/browser/browsertest"
)

func TestSettleWaitsForTools(t *testing.T) {
	const pause = "await new Promise((go) => setTimeout(go, 400));"
	for name, script := range map[string]string{
		"that come late":              pause + `add("a"); add("b")`,
		"that are awaited in turn":    `await add("a"); await add("b")`,
		"that were promised":          `add("a"); document.modelContext.waitForToolsUntil?.((async () => {` + pause + `await add("b") })())`,
		"after a script's redirect":   `if (location.search) { add("a"); add("b") } else location.replace("/?again")`,
		"that wait for a drawn frame": `await new Promise(requestAnimationFrame); add("a"); add("b")`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			open(t, module(script)).lists("a b")
		})
	}
}

func TestSettleAsksNothingOfAnIdleTab(t *testing.T) {
	t.Parallel()
	for _, html := range []string{page("", tool{Name: "look", Hints: readOnly}), page("No tools here.")} {
		v := open(t, html)
		over, end := context.WithCancel(t.Context())
		end()
		must(t, v.Settle(over, v.id))
	}
}

func TestSettleWaitsForWhatACallLeftQueued(t *testing.T) {
	v := openSite(t, serve(t, page("",
		tool{Name: "sign_in", Execute: `() => { setTimeout(async () => {` + tool{Name: "account"}.Script() + `}); return 1 }`},
		tool{Name: "leave", Execute: `() => { setTimeout(() => location.assign("/next")); return 1 }`},
	)).Page("/next", page("", tool{Name: "next"})))
	v.call("sign_in", "")
	v.settle()
	v.lists("sign_in leave account")
	v.call("leave", "").is(browser.Completed, "1")
	v.settle()
	v.lists("next")
}

func TestAnAddressThatCannotBeOpenedSaysWhy(t *testing.T) {
	closed := httptest.NewServer(nil)
	closed.Close()
	untrusted := httptest.NewUnstartedServer(nil)
	untrusted.Config.ErrorLog = quiet
	untrusted.StartTLS()
	defer untrusted.Close()
	v := open(t, page("", tool{Name: "home"}))
	v.site.Handle("/empty", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) })
	v.site.Handle("/file", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Disposition", "attachment") })
	v.site.Handle("/staging", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", `Basic realm="staging"`)
		http.Error(w, "Sign in.", http.StatusUnauthorized)
	})
	for url, why := range map[string]string{
		v.site.URL + "/staging": "asks for a user name and password",
		closed.URL:              "the connection was refused",
		"http://shop.invalid/":  "no site has that name",
		untrusted.URL:           "not secure",
		"no address":            "not a web address",
		v.site.URL + "/empty":   "an error and no page",
		v.site.URL + "/file":    "download",
	} {
		if err := v.Navigate(t.Context(), v.id, url); err == nil {
			t.Errorf("%s opened", url)
		} else {
			contains(t, err.Error(), url, why)
		}
	}
	v.goTo(v.site.URL)
	v.lists("home")
}

func TestATabKnowsThatItsPageCameWithAnError(t *testing.T) {
	v := open(t, page("", tool{Name: "home"}))
	v.site.Handle("/gone", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusNotFound)
		_, _ = w.Write([]byte(page("", tool{Name: "home"})))
	})
	for path, want := range map[string]int{"/gone": http.StatusNotFound, "/": 0} {
		v.goTo(v.site.URL + path)
		tab, _ := v.Tab(v.id)
		equal(t, tab.Status, want)
	}
}

func TestAStoppedNavigationKeepsThePage(t *testing.T) {
	v := open(t, page("", tool{Name: "home"}))
	ctx, stop := context.WithCancel(t.Context())
	v.site.Handle("/slow", func(_ http.ResponseWriter, r *http.Request) { stop(); <-r.Context().Done() })
	equal(t, errors.Is(v.Navigate(ctx, v.id, v.site.URL+"/slow"), context.Canceled), true)
	v.settle()
	v.call("home", "").is(browser.Completed, `"done"`)
}

func TestAnEmptyListSaysWhy(t *testing.T) {
	offering := page("", tool{Name: "look"})
	withHeader := func(name, value string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set(name, value)
			_, _ = w.Write([]byte(offering))
		}
	}
	site := serve(t, offering).Handle("/policy", withHeader("Permissions-Policy", "tools=()")).
		Handle("/cluster", withHeader("Origin-Agent-Cluster", "?0")).Page("/malformed", page("", tool{Name: "two words"})).
		Page("/removed", module(`const stop = new AbortController(); await add("a", {}, stop); stop.abort()`)).
		Page("/form", page(`<form toolname="find" tooldescription="Find."><button></button></form>`))
	site.Page("/barred", page(`<iframe src="`+site.On("localhost")+`"></iframe>`)).
		Page("/barred-form", page(`<iframe src="`+site.On("localhost")+`/form"></iframe>`))
	site.Handle("/missing", http.NotFound)
	reasons := map[string]string{
		site.URL + "/missing":             "error 404",
		"about:blank":                     "no web page",
		site.On("shop.test"):              "plain http",
		site.URL + "/none":                "The page offers no tools.",
		site.URL + "/policy":              "Permissions-Policy",
		site.On("localhost") + "/cluster": "Origin-Agent-Cluster",
		site.URL + "/malformed":           "malformed",
		site.URL + "/removed":             "removed its tools",
		site.URL + "/barred":              `lacks allow="tools"`,
		site.URL + "/barred-form":         `lacks allow="tools"`,
	}
	b, tabs := browsertest.Shared(t), map[string]browser.TabID{}
	for url := range reasons {
		tabs[url] = b.Load(t, url) // together, since each is given three seconds
	}
	for url, why := range reasons {
		must(t, b.Settle(t.Context(), tabs[url]))
		equal(t, len(b.Tools(tabs[url])), 0)
		contains(t, url+": "+b.WhyNoTools(t.Context(), tabs[url]), why)
	}
}
