package browser_test

import (
	"errors"
	"testing"

	"chaperone/browser"
	"chaperone/browser/browsertest"
)

func TestAttachingJoinsTabsAndLeavesThemOpen(t *testing.T) {
	site := serve(t, "").Page("/inner", page("", tool{Name: "inner", Title: "Größe", Hints: readOnly})).Page("/next", page("", tool{Name: "next"}))
	site.Page("/", page(`<iframe src="/inner"></iframe><iframe allow="tools" src="`+site.On("localhost")+`/next"></iframe>`, tool{Name: "top", Schema: `{"title":"£"}`}))
	owner := openIn(t, browsertest.Start(t), site)
	joined, err := browser.Start(t.Context(), browser.Options{Attach: owner.Address(t)})
	must(t, err)
	defer joined.Close()
	v := &visit{Browser: &browsertest.Browser{Browser: joined, Chromium: owner.Chromium}, t: t, site: site, id: owner.id}
	v.settle()
	equal(t, len(v.Tools(v.id)), 3)
	for _, got := range v.Tools(v.id) {
		equal(t, got.Unseen, true)
		v.begin(got, "").result().is(browser.Completed, `"done"`)
	}
	tab, _ := v.Tab(v.id)
	equal(t, tab.Title+" "+tab.Origin, "Test shop "+site.URL)
	equal(t, string(v.tool("top").InputSchema)+v.tool("inner").Title, `{"title":"£"}Größe`)
	equal(t, v.tool("next").Origin, site.On("localhost"))

	v.Banner(v.id, "Here")
	v.announces("Here")
	must(t, v.CloseTab(t.Context(), v.id))
	must(t, joined.Close())
	owner.announces("")
	owner.call("top", "").is(browser.Completed, `"done"`)
}

func TestAttachingToWhatIsNoBrowserSaysWhatToDo(t *testing.T) {
	for _, address := range []string{serve(t, "").URL, "ws" + serve(t, "").URL[len("http"):], "nonsense"} {
		_, err := browser.Start(t.Context(), browser.Options{Attach: address})
		equal(t, errors.Is(err, browser.ErrSetup), true)
		contains(t, err.Error(), address, "--remote-debugging-port")
	}
}

// A browser that we start has this cache off, but one that is attached to may have it on.
func TestAPageFromTheBackForwardCacheHasItsToolsAgain(t *testing.T) {
	site := serve(t, page(`<iframe src="/inner"></iframe><script>onpageshow = (event) => { window.restored = event.persisted }</script>`, tool{Name: "home", Hints: "sensitiveHint: true"})).
		Page("/inner", page("", tool{Name: "inner"})).Page("/next", page("", tool{Name: "next"}))
	v := openIn(t, startWithout(t, "--disable-features=*"), site)
	v.eventuallyLists("home inner") // A frame that is still loading when its page is left would come back empty.
	v.goTo(site.URL + "/next")
	v.eval("history.back()")
	v.eventuallyLists("home inner")
	equal(t, v.eval("restored"), "true")
	equal(t, v.tool("home").Unseen, true)
	equal(t, v.tool("home").Origin, site.URL)
	v.call("home", "").is(browser.Completed, `"done"`)
	v.call("inner", "").is(browser.Completed, `"done"`)
}
