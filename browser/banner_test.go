package browser_test

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// announces waits until the page's live regions hold exactly this text.
func (v *visit) announces(text string) {
	v.t.Helper()
	until(v.t, "the page announces "+text, func() bool {
		nodes, got := gjson.Get(v.Command(v.t, v.id, "Accessibility.getFullAXTree", nil), "nodes"), ""
		for _, id := range nodes.Get(`#(role.value=="status").childIds`).Array() {
			got += nodes.Get(`#(nodeId=="` + id.Str + `").name.value`).Str
		}
		return got == text
	})
}

func TestTheBannerIsALiveRegionUnderAStrictPolicy(t *testing.T) {
	const text = "Using <b>Größe</b>"
	v := openSite(t, strictSite(t, tool{Name: "look"}))
	v.Banner(v.id, text)
	v.announces(text)
	equal(t, v.eval(`getComputedStyle(document.documentElement.lastElementChild).position`), `"fixed"`)
	equal(t, v.eval(`document.elementFromPoint(innerWidth / 2, 25).localName`) == `"div"`, false) // it takes no clicks
	equal(t, strings.Contains(v.eval(`document.documentElement.outerHTML`)+v.read(nil).Text, "Using"), false)

	v.goTo(v.site.URL + "/?next")
	v.announces(text)
	v.Banner(v.id, "")
	v.announces("")
	equal(t, v.eval(`document.documentElement.lastElementChild.localName`), `"body"`)
}
