package browser_test

import (
	"errors"
	"fmt"
	"testing"

	"chaperone/browser"
)

func (v *visit) follow(path, text string) error {
	tab, _ := v.Tab(v.id)
	return v.FollowLink(v.t.Context(), tab, v.site.URL+path, text)
}

func TestFollowingALinkGoesThroughThePagesRouter(t *testing.T) {
	const app = `<a id="cart" href="/cart">Cart</a> <a id="slow" href="/slow"><img alt="Slow"></a> <a href="/modern">Modern</a>
<a href="/cart" onclick="clicked = true">Pay</a> <a href="/post" data-method="post" onclick="clicked = true">Post</a>
<a href="/menu" onclick="return false">Menu</a> <a href="/plain">Plain</a>
<script>
  var clicked = false;
  cart.onclick = (event) => { event.preventDefault(); history.pushState(null, "", "/cart"); };
  slow.onclick = (event) => { event.preventDefault(); fetch("/data").then(() => history.pushState(null, "", "/slow")); };
  navigation.onnavigate = (event) => { if (event.destination.url.endsWith("/modern")) event.intercept(); };
</script>`
	v := openSite(t, serve(t, page(app, tool{Name: "any"})).Page("/plain", "Plain"))
	first, _ := v.Tab(v.id)
	texts, err := v.LinkTexts(t.Context(), first, v.site.URL+"/cart")
	must(t, err)
	equal(t, fmt.Sprint(texts), "[Cart Pay]")

	for path, text := range map[string]string{"/cart": "Cart", "/slow": "Slow", "/modern": "Modern"} {
		must(t, v.follow(path, text))
		now, _ := v.Tab(v.id)
		equal(t, now.URL+" "+now.Document, v.site.URL+path+" "+first.Document)
	}
	equal(t, errors.Is(v.follow("/post", "Post"), browser.ErrNoLink), true)
	equal(t, errors.Is(v.follow("/nowhere", ""), browser.ErrNoLink), true)
	equal(t, errors.Is(v.follow("/menu", "Menu"), browser.ErrStayed), true)
	equal(t, errors.Is(v.follow("/menu", "Menu"), browser.ErrNoLink), true)
	equal(t, v.eval("clicked"), "false")

	must(t, v.follow("/plain", "Plain"))
	now, _ := v.Tab(v.id)
	equal(t, now.URL == v.site.URL+"/plain" && now.Document != first.Document, true)
}
