package browser_test

import (
	"fmt"
	"html"
	"testing"

	"chaperone/browser"
)

func TestEveryKindOfFrameHasItsToolsWithItsTrueOrigin(t *testing.T) {
	inner := func(name string) string {
		return module(`add("help", { title: "` + name + `", annotations: { sensitiveHint: true }, execute: () => "` + name + `" })`)
	}
	neighbour, stranger := serve(t, inner("other port")), serve(t, inner("cross-site")+`<iframe src="/nested" allow="tools"></iframe>`)
	stranger.Page("/nested", inner("nested")).Page("/barred", inner("barred"))
	site := serve(t, inner("top")+fmt.Sprintf(`<iframe src="/same"></iframe><iframe srcdoc="%s"></iframe>
<iframe src="%s" allow="tools"></iframe><iframe src="%s" allow="tools"></iframe><iframe src="%[3]s/barred"></iframe>
<iframe src="/sandboxed" sandbox="allow-scripts" allow="tools *"></iframe>`, html.EscapeString(inner("srcdoc")), neighbour.URL, stranger.On("localhost")))
	v := openSite(t, site.Page("/same", inner("same origin")).Page("/sandboxed", inner("sandboxed")))

	origins := map[string]string{
		"top": site.URL, "same origin": site.URL, "srcdoc": site.URL, "other port": neighbour.URL,
		"cross-site": stranger.On("localhost"), "nested": stranger.On("localhost"), "sandboxed": "null",
	}
	tools := v.Tools(v.id)
	equal(t, len(tools), len(origins))
	for _, got := range tools {
		equal(t, got.Title+" "+got.Origin, got.Title+" "+origins[got.Title])
		equal(t, got.Hints.Sensitive && !got.Unseen, true)
		equal(t, got.FrameURL == "", got.Title == "top")
		v.begin(got, "").result().is(browser.Completed, `"`+got.Title+`"`)
	}
}

func TestAFramesToolsGoWithItsDocument(t *testing.T) {
	for _, host := range []string{"127.0.0.1", "localhost"} {
		t.Run(host, func(t *testing.T) {
			site := serve(t, "").Page("/a", page("", tool{Name: "a", Execute: forever})).Page("/b", page("", tool{Name: "b", Execute: forever}))
			v := openSite(t, site.Page("/", page(`<iframe allow="tools *" src="`+site.On(host)+`/a"></iframe>`, tool{Name: "top"})))
			v.lists("top a")
			for _, next := range []struct{ from, host, name string }{{"a", "127.0.0.1", "b"}, {"b", "localhost", "a"}, {"a", host, "b"}} {
				call := v.reach(next.from)
				v.eval(`document.querySelector("iframe").src = "` + site.On(next.host) + "/" + next.name + `"`)
				call.result().is(browser.Interrupted, "")
				v.eventuallyLists("top " + next.name)
				equal(t, v.tool(next.name).Origin, site.On(next.host))
				equal(t, v.tool(next.name).Unseen, false)
			}
			call := v.reach("b")
			v.eval(`document.querySelector("iframe").remove()`)
			call.result().is(browser.Interrupted, "frame went away")
			v.lists("top")
		})
	}
}

func TestPopUpsAreTabsWhoseHintsAreSeen(t *testing.T) {
	site := serve(t, "").Page("/pop", page("", tool{Name: "pay", Hints: "sensitiveHint: true"}))
	for name, opener := range map[string]string{
		"window.open": `<button onclick="window.open('/pop')">Open</button>`,
		"noopener":    `<a href="/pop" target="_blank">Open</a>`,
		"cross-site":  `<button onclick="window.open('` + site.On("localhost") + `/pop', '', 'width=300')">Open</button>`,
	} {
		t.Run(name, func(t *testing.T) {
			v := openSite(t, site.Page("/", page(opener, tool{Name: "top"}))).listen(nil)
			v.click("a, button")
			popUp := nextEvent[browser.TabOpened](v).Tab
			equal(t, popUp.Opener, v.id)
			must(t, v.Settle(t.Context(), popUp.ID))
			tools := v.Tools(popUp.ID)
			if len(tools) != 1 || !tools[0].Hints.Sensitive || tools[0].Tab != popUp.ID {
				t.Fatalf("the pop-up lists %+v", tools)
			}
			v.lists("top")
			must(t, v.CloseTab(t.Context(), popUp.ID))
			equal(t, nextEvent[browser.TabClosed](v).Tab, popUp.ID)
		})
	}
}
