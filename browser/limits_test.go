package browser_test

import (
	"fmt"
	"strings"
	"testing"

	"chaperone/browser"
)

func TestInputThatChromiumCannotReadIsRefused(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat(`{"a":`, depth) + "1" + strings.Repeat("}", depth) }
	v := open(t, module(`add("take")`))
	for input, why := range map[string]string{
		`[1]`:                             "not a JSON object",
		`{"a":`:                           "not JSON",
		`{"a":1,"a":2}`:                   "not JSON",
		`{"a":1e999}`:                     "not JSON",
		`{"a":"\ud800"}`:                  "not JSON",
		`{} {}`:                           "more after",
		nested(browser.MaxInputDepth + 1): "nested over the limit",
		`{"a":"` + strings.Repeat("x", browser.MaxInputBytes) + `"}`: "over the limit of 8 MiB",
	} {
		v.call("take", input).is(browser.NotSent, why)
	}
	v.call("take", nested(browser.MaxInputDepth)).is(browser.Completed, `"take"`)
}

func TestAResultPastTheLimitIsRefusedAndTheBrowserGoesOn(t *testing.T) {
	v := open(t, module(`add("dump", { annotations: { readOnlyHint: true }, execute: ({ n }) => "x".repeat(n) })`))
	v.call("dump", fmt.Sprintf(`{"n":%d}`, browser.MaxResultBytes)).is(browser.Failed, "over the limit of 16 MiB")
	equal(t, len(v.call("dump", `{"n":1000000}`).Output), 1_000_002)
}

func TestAFloodOfToolsIsCutOffAtTheLimit(t *testing.T) {
	v := open(t, module(fmt.Sprintf(`for (let i = 0; i < %d; i++) add("tool" + i)`, browser.MaxTools+20)))
	until(t, "all are registered", func() bool { return v.LeftOut(v.id) == 20 })
	equal(t, len(v.Tools(v.id)), browser.MaxTools)
	v.call("tool7", "").is(browser.Completed, `"tool7"`)
}

func TestAFloodOfCallsByThePageLeavesRoomForOurs(t *testing.T) {
	v := open(t, module(`add("hang", { execute: `+forever+` }); add("look")`)).listen(nil)
	v.eval(`window.callOften = async (times) => {
  const hang = (await document.modelContext.getTools()).find((tool) => tool.name === "hang");
  for (let i = 0; i < times; i++) document.modelContext.executeTool(hang, {});
}; callOften(1100)`)
	until(t, "the calls are told", func() bool { return len(heard[browser.ForeignCall](v)) >= 1000 })
	v.call("look", "").is(browser.Completed, `"look"`)
	v.goTo(v.site.URL)
	until(t, "each has ended", func() bool { return len(heard[browser.ForeignResult](v)) == 1000 })
	equal(t, len(heard[browser.ForeignCall](v)), 1000)
}

func TestAPageThatNeverStopsRegisteringStillAnswers(t *testing.T) {
	t.Parallel() // Such a page is never at rest, so each Settle lasts until its limit.
	v := open(t, module(`await add("look")`))
	v.eval(`setInterval(() => { const stop = new AbortController(); add("again", {}, stop).then(() => stop.abort()) })`)
	for range 20 {
		v.call("look", "").is(browser.Completed, `"look"`)
	}
	v.settle()
}
