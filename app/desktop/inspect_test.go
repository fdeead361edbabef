//go:build desktop && linux

package desktop

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"chaperone/agent/gate"
	"chaperone/agent/journal"
	"chaperone/agent/model/modeltest"
	"chaperone/app"
	"chaperone/browser/browsertest"
)

// pick walks down one of Inspect's lists until the chosen row holds the text.
func (p *person) pick(list, text string) {
	p.t.Helper()
	p.switchTo(p.window)
	quoted, _ := json.Marshal(text)
	p.until(fmt.Sprintf(`(window.list = document.querySelector('%s [role=listbox]'))?.innerText.includes(%s)`, list, quoted))
	p.eval("list.focus()")
	for key := "Home"; ; key = "Down" {
		before := p.eval("list.querySelector('[aria-selected=true]')?.id").Str
		p.hit(key)
		if p.eval(fmt.Sprintf("list.querySelector('[aria-selected=true]').innerText.includes(%s)", quoted)).Bool() {
			return
		}
		if key == "Down" && before == p.eval("list.querySelector('[aria-selected=true]').id").Str {
			p.t.Fatalf("no row holds %s", text)
		}
	}
}

const (
	toolList = ".inspect-tools"
	callLog  = ".inspect-log"
)

func siteUnderTest(t testing.TB) *browsertest.Site {
	const read = "readOnlyHint: true"
	return browsertest.Serve(t, browsertest.Page("<h1>Under test</h1>",
		browsertest.Tool{
			Name: "add_note", Title: "Add a note", Description: "Adds a note to the <b>list</b>.", Execute: "async (input) => ({ added: input })",
			Schema: `{"type":"object","required":["text"],"properties":{"text":{"type":"string","description":"What it says."},
				"stars":{"type":"integer","maximum":5},"colour":{"enum":["red","blue"]},"pinned":{"type":"boolean"},
				"tags":{"type":"array","items":{"$ref":"#/$defs/tag"}},"due":{"anyOf":[{"type":"string"},{"type":"number"}]}},"$defs":{"tag":{"type":"string"}}}`,
		},
		browsertest.Tool{Name: "get_account", Title: "Account", Hints: read + ", sensitiveHint: true", Execute: "async () => ({ street: '14 Quillfeather Lane' })"},
		browsertest.Tool{Name: "get_stock", Title: "Stock", Hints: read, Execute: "async function countStock() { throw new Error('no shelf') }"},
		browsertest.Tool{Name: "get_slowly", Title: "Wait", Hints: read, Execute: "() => new Promise(() => {})"},
		browsertest.Tool{Name: "place_order", Description: "Buys the cart.", Execute: "async () => 'ordered'"},
	))
}

func TestATesterCallsToolsByHand(t *testing.T) {
	site := siteUnderTest(t)
	p := newStage(t).open(launch{})
	p.press("Inspect")
	p.see("No calls yet")
	p.audit("inspect-empty")
	p.fill("Address of the page", site.URL)
	p.hit("Return")
	p.see("5 tools", "Lint: 1 error", "It has no consequentialHint")
	p.switchTo(p.window)
	p.audit("inspect-lint")

	p.pick(toolList, "add_note")
	p.see("Adds a note to the <b>list</b>.")
	p.fill("text", "milk")
	p.fill("stars", "9")
	p.press("Run")
	p.see("does not fit the tool's schema", "not sent")
	p.focus("Send invalid input")
	p.hit("space")
	p.press("Add an item")
	p.fill("tags-1", "shop")
	p.press("Run")
	p.see(`"added"`)
	p.audit("inspect-form")

	p.pick(callLog, "add_note\nhand")
	p.press("Edit and run")
	p.press("JSON")
	p.until(`JSON.parse(document.querySelector('textarea').value).stars === 9`)
	p.fill("Input as JSON", `{"text":"eggs"}`)
	p.press("Run")
	p.see(`"text": "eggs"`)
	browsertest.Until(t, "the page has had both calls", func() bool { return len(site.Ran("add_note")) == 2 })
	if first := gjson.Get(site.Ran("add_note")[0], `@pretty:{"sortKeys":true}|@ugly`).Raw; first != `{"stars":9,"tags":["shop"],"text":"milk"}` {
		t.Errorf("the form sent %s", first)
	}

	p.pick(toolList, "get_slowly")
	p.press("Run")
	p.press("Cancel")
	p.see("cancelled")

	p.pick(toolList, "place_order")
	p.press("Run")
	p.see("Waiting for your decision")
	p.audit("inspect-card")
	p.hit("Escape")
	p.see("denied")
	p.pick(toolList, "127.0.0.1")
	p.focus("Trust this site")
	p.hit("space")
	p.until("document.activeElement.checked")
	p.pick(toolList, "place_order")
	p.press("Run")
	p.see("ordered")
	browsertest.Until(t, "one order is placed", func() bool { return len(site.Ran("place_order")) == 1 })
}

func TestATesterFollowsEveryCaller(t *testing.T) {
	site := siteUnderTest(t)
	p := newStage(t, modeltest.Call("get_stock", nil), modeltest.Call("get_account", nil), modeltest.Say("Looked.")).open(launch{URL: site.URL})
	p.see("5 tools")
	p.say("Look around")
	p.press("Allow")
	p.see("Looked.")
	tab := p.chromium.TabAt(t, site.URL)
	p.chromium.Eval(t, tab, `(async () => {
		const tools = await document.modelContext.getTools();
		await document.modelContext.executeTool(tools.find((tool) => tool.name === 'add_note'), { text: 'from the page' });
		stops.get_slowly.abort();
	})()`)
	p.press("Inspect")
	p.see("get_slowly went", "3 calls, 1 failed")

	p.pick(callLog, "get_stock\nmodel")
	p.see("no shelf", "countStock")
	p.pick(callLog, "get_account\nmodel")
	p.press("What the model got")
	p.press("Model exchange")
	p.see("[data from ", "{{secret:", `"newMessages"`, "Answer: allow, by you.")
	p.miss("Quillfeather")
	p.audit("inspect-call")
	p.press("Reveal")
	p.see("14 Quillfeather Lane")

	p.chromium.Eval(t, tab, "void (location.href = '/elsewhere')")
	p.see("/elsewhere", "0 tools", "3 calls")
	p.choose("Caller", "page")
	p.miss("3 calls")
	p.pick(callLog, "add_note")
	p.see("from the page", "the page no longer offers it")
}

func beABusyClient(calls int) func(context.Context, *app.Session) error {
	return func(ctx context.Context, s *app.Session) error {
		for i := 0; i < calls && ctx.Err() == nil; i++ {
			s.Gate.Call(ctx, gate.Request{Caller: journal.ByMCP, Tool: "get_stock", Input: fmt.Appendf(nil, `{"sku":"s%d"}`, i)})
		}
		<-ctx.Done()
		return nil
	}
}

// BenchmarkLog fills the log with real calls, and then times frames that each scroll it by a page, and a filter.
func BenchmarkLog(b *testing.B) {
	for _, calls := range []int{1000, 100_000} {
		b.Run(fmt.Sprint(calls), func(b *testing.B) {
			site := browsertest.Serve(b, `<script>document.modelContext.registerTool({
				name: 'get_stock', description: 'Counts.', annotations: { readOnlyHint: true }, execute: ({ sku }) => ({ sku, left: 3 }) })</script>`)
			p := newStage(b).open(launch{URL: site.URL, Calls: calls})
			for end := time.Now().Add(20 * time.Minute); !strings.Contains(p.text(), fmt.Sprintf("%d,000 calls", calls/1000)); time.Sleep(time.Second) {
				if time.Now().After(end) {
					b.Fatal("the log never had all the calls")
				}
			}
			p.switchTo(p.window)
			p.eval(`window.list = document.querySelector('.inspect-log [role=listbox]'); window.frame = () => new Promise(requestAnimationFrame)`)
			var millis []float64
			for b.Loop() {
				for _, took := range p.await(`(async (took) => {
					for (let i = 0; i < 30; i++) {
						const began = performance.now();
						list.scrollTop = (i * 7919 * list.clientHeight) % list.scrollHeight;
						await frame();
						took.push(performance.now() - began);
					}
					return took;
				})([])`).Array() {
					millis = append(millis, took.Num)
				}
			}
			reportMedian(b, millis)
			p.focus("Filter calls")
			b.ReportMetric(p.await(`(async (began) => {
				document.execCommand('insertText', false, '"s777"');
				while (list.querySelectorAll('[role=option]').length !== 1) await frame();
				return performance.now() - began;
			})(performance.now())`).Num, "ms-filter")
		})
	}
}
