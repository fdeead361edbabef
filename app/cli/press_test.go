package cli_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"chaperone/browser/browsertest"
)

// sheets has a tool for each way in which a page asks the person. Each answers only to a real click.
const sheets = `<h1>Shop</h1>
<div style="position: fixed; bottom: 0"><button onclick="fetch('/bar')">Place order</button></div>
<dialog><button>Cancel</button><button id="modal">Place order</button></dialog>
<div id="layer" hidden style="position: fixed; inset: 0; background: #0008"><button id="plain">Pay €20</button></div>
<dialog id="framed" style="padding: 40px"><iframe></iframe></dialog>
<form toolname="by_form" tooldescription="Fills in." onsubmit="event.preventDefault(), event.respondWith(Promise.resolve(true))"><button>Pay</button></form>
<script>
const click = (button) => new Promise((resolve) => button.addEventListener('click', (event) => resolve(event.isTrusted)));
framed.firstChild.src = location.href.replace('127.0.0.1', 'localhost') + 'frame';
const frameClick = () => new Promise((resolve) => addEventListener('message', ({ data }) => resolve(data)));
</script>`

func sheetSite(t *testing.T) *browsertest.Site {
	return browsertest.Serve(t, browsertest.Page(sheets,
		browsertest.Tool{Name: "add_slowly", Execute: `() => new Promise((resolve) => setTimeout(resolve, 400, 'slow'))`},
		browsertest.Tool{Name: "by_dialog", Execute: `() => (modal.parentNode.showModal(), click(modal).finally(() => modal.parentNode.close()))`},
		browsertest.Tool{Name: "by_layer", Execute: `() => (layer.hidden = false, click(plain).finally(() => layer.hidden = true))`},
		browsertest.Tool{Name: "by_confirm", Execute: `() => confirm('Order?')`},
		browsertest.Tool{Name: "by_frame", Execute: `() => (framed.showModal(), frameClick())`},
	)).Page("/frame", `<p>Your bank</p><button onclick="parent.postMessage(event.isTrusted, '*')">Place order</button>`)
}

func TestPressAnswersEachKindOfSheetAndNoOtherButton(t *testing.T) {
	m, site := newMachine(t), sheetSite(t)
	flags := []string{"--headless", "--json", "--auto-approve", "127.0.0.1", "--press", "place order", "--press", "Pay"}
	out, _ := m.run(0, "", append([]string{"call", site.URL, "add_slowly", "by_dialog", "by_layer", "by_confirm", "by_form", "by_frame"}, flags...)...)
	id := gjson.Get(out, "session").Str
	suite, _ := m.run(0, "", "sessions", "export", id, "--format", "evals")
	replayed, _ := m.run(0, "", append([]string{"replay", id}, flags...)...)
	smoked, _ := m.run(0, "", append([]string{"eval", m.write("evals.json", suite), "--url", site.URL, "--smoke"}, flags...)...)
	for _, events := range []string{out, replayed, smoked} {
		if n := strings.Count(events, `"outcome":"ok","result":true`); n != 5 {
			t.Errorf("%d of 5 sheets were answered:\n%s", n, events)
		}
	}
	if slices.Contains(site.Requests(), "GET /bar") {
		t.Error("a button outside a sheet was pressed")
	}
}

func TestPressNamesTheButtonsWhenItsLabelFitsNone(t *testing.T) {
	_, errOut := newMachine(t).run(1, "", "call", sheetSite(t).URL, "by_dialog", "--headless", "--auto-approve", "127.0.0.1", "--press", "Buy", "--timeout", "3")
	holds(t, errOut, `["cancel" "place order"]`, "needs a person")
}

func TestPressIsRefusedWhereverItIsNoTestOnThisComputer(t *testing.T) {
	m, site := newMachine(t), sheetSite(t)
	recorded := gjson.Get(contentOf(purchaseRecording), `..#(type=="page.opened").url`).Str
	suite := m.write("evals.json", `[{"messages": [{"role": "user", "type": "message", "content": "Go"}], "expectedCall": null}]`)
	for _, args := range [][]string{
		{"run", "Buy it.", "--url", site.URL},
		{"mcp"},
		{"watch", site.URL},
		{"call", "https://shop.invalid", "by_dialog"},
		{"call", site.URL, "by_dialog", "--profile"},
		{"call", site.URL, "by_dialog", "--attach", site.URL},
		{"call", site.URL, "by_dialog", "--press", " "},
		{"eval", suite, "--url", site.URL},
		{"eval", suite, "--url", "shop.invalid", "--smoke"},
		{"replay", purchaseRecording, "--origin", recorded + "=" + site.URL, "--continue"},
		{"replay", purchaseRecording, "--origin", recorded + "=https://shop.invalid"},
	} {
		_, errOut := m.run(2, "", append(args, "--headless", "--press", "Place order")...)
		holds(t, errOut, "--press")
	}
	if len(site.Requests()) > 0 {
		t.Errorf("the site got %v", site.Requests())
	}
}
