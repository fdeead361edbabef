package browser_test

import (
	"testing"

	"chaperone/browser"
)

func TestAFrameThatLoadsDuringACallDoesNotAnswerIt(t *testing.T) {
	const loadsFrame = `({ src, answer }) => new Promise((resolve) => {
		const onload = () => setTimeout(resolve, 100, answer);
		document.body.append(Object.assign(document.createElement("iframe"), { src, onload }));
	})`
	site := serve(t, page("Shop", tool{Name: "pay", Execute: loadsFrame})).
		Page("/bank", "Bank").Page("/described", `<script type="application/ld+json">{"@type":"WebPage"}</script>`)
	v := openSite(t, site)
	for _, src := range []string{"/bank", "/described", site.On("localhost") + "/bank"} {
		for _, answer := range []string{`"paid"`, `[]`} {
			v.call("pay", `{"src":"`+src+`","answer":`+answer+`}`).is(browser.Completed, answer)
		}
	}
}
