package cli_test

import (
	"testing"

	"github.com/tidwall/gjson"

	"chaperone/browser/browsertest"
)

func TestLintMeetsTheCheckoutOfASessionAndOfItsReplay(t *testing.T) {
	m := newMachine(t)
	site := browsertest.Serve(t, browsertest.Page("", browsertest.Tool{Name: "go_to_cart", Execute: `() => location.assign('/cart')`})).
		Page("/cart", browsertest.Page("", browsertest.Tool{Name: "checkout", Hints: "consequentialHint: true", Execute: `() => ({ success: true })`}))
	out, _ := m.run(0, "", "tools", site.URL, "--lint", "--headless")
	holds(t, out, "One page was checked. No tool that buys was seen")

	out, _ = m.run(0, "", "call", site.URL, "go_to_cart", "checkout", "--headless", "--json", "--auto-approve", "127.0.0.1")
	id, report := gjson.Get(out, "session").Str, m.write("report.xml", "")
	out, _ = m.run(1, "", "lint", id)
	holds(t, out, "error: checkout: No total", "[unclear-order-reply]", "warning: go_to_cart, checkout: Without a title", "2 pages were checked.\n")
	out, _ = m.run(0, "", "lint", id, "--skip", "total-not-found,checkout:unclear-order-reply", "--json")
	holds(t, gjson.Get(out, "#.rule").Raw, `["missing-title"]`)
	m.run(2, "", "lint", id, "--skip", "no-such-rule")

	out, _ = m.run(1, "", "replay", id, "--lint", "--headless", "--auto-approve", "127.0.0.1", "--junit", report)
	holds(t, out, "3 same.", "[unclear-order-reply]")
	holds(t, contentOf(report), `<failure message="the tools have 2 errors">`)
}
