package browser_test

import (
	"strconv"
	"strings"
	"sync"
	"testing"

	"chaperone/browser"
)

// runner has one tool, which runs the script that it is given.
var runner = module(`add("run", { execute: ({ script }) => eval(script) }); add("runLater", { execute: async ({ script }) => eval(script) })`)

func script(text string) string { return `{"script":` + strconv.Quote(text) + `}` }

func TestAResultArrivesAsTheToolGaveIt(t *testing.T) {
	v := open(t, runner)
	for given, want := range map[string]string{
		`"hello"`:                          `"hello"`,
		`({ z: [1, false], a: null })`:     `{"z":[1,false],"a":null}`,
		`'{"a":1}'`:                        `{"a":1}`,
		`null`:                             `null`,
		`({ isError: true, content: [] })`: `{"isError":true,"content":[]}`,
		`({ price: "£5" })`:                `{"price":"£5"}`,
		`["Größe"]`:                        `["Größe"]`,
		`({ price: "£5 or €6" })`:          `{"price":"£5 or €6"}`,
		`"Größe"`:                          `"Größe"`,
		`({ text: "Ã©" })`:                 `{"text":"Ã©"}`,
		`"9007199254740993"`:               `"9007199254740993"`,
		`"4111111111111111"`:               `"4111111111111111"`,
		`'{"id":9007199254740993}'`:        `{"id":9007199254740993}`,
		`Array(350).fill().reduce((inner) => [inner], 1)`: `"` + strings.Repeat("[", 350) + "1" + strings.Repeat("]", 350) + `"`,
		`'{"price":"£5"}'`: `{"price":"£5"}`,
		`["\ud800 😀"]`:     `["� 😀"]`,
		`undefined`:        `"undefined"`,
		`({ then: (give) => give({ late: "é" }) })`: `{"late":"é"}`,
	} {
		for _, name := range []string{"run", "runLater"} {
			got := v.call(name, script(given))
			equal(t, got.Status, browser.Completed)
			equal(t, string(got.Output), want)
		}
	}
}

func TestInputArrivesAsItWasGiven(t *testing.T) {
	v := open(t, module(`add("echo", { execute: (input) => ({ input, wide: "€" }) })`))
	for _, input := range []string{`{"a":"Größe £"}`, "{\"a\":\"<&> \u2028 😀\"}", `{"a":[1.5,null,{"b":true}]}`, `{"n":12345678901}`} {
		equal(t, string(v.call("echo", input).Output), `{"input":`+input+`,"wide":"€"}`)
	}
}

func TestWhatAToolThrowsKeepsItsMessage(t *testing.T) {
	v := open(t, runner)
	for thrown, message := range map[string]string{
		`throw new Error("closed\nfor today")`:              "closed\nfor today",
		`throw new RangeError("too many")`:                  "RangeError: too many",
		`throw new DOMException("no", "NotAllowedError")`:   "no",
		`throw "plain text"`:                                "plain text",
		`throw { code: "sold_out" }`:                        `{"code":"sold_out"}`,
		`throw undefined`:                                   "no reason",
		`const loop = {}; loop.loop = loop; loop`:           "circular",
		`throw new Error("cross-origin navigation is off")`: "cross-origin navigation is off",
	} {
		for _, name := range []string{"run", "runLater"} {
			got := v.call(name, script(thrown)).is(browser.Failed, message)
			equal(t, strings.Contains(got.Error+got.Stack, "register.js"), false)
		}
	}
	contains(t, v.call("run", script(`throw new Error("x")`)).Stack, v.site.URL)
}

func TestCallsSideBySideGetTheirOwnResults(t *testing.T) {
	v := open(t, module(`add("echo", { execute: ({ n }) => new Promise((done) => setTimeout(done, n % 7, n)) })`))
	echo := v.tool("echo")
	var calls sync.WaitGroup
	for n := range 100 {
		calls.Go(func() {
			result{v.Invoke(t.Context(), echo, []byte(`{"n":`+strconv.Itoa(n)+`}`), nil), t}.is(browser.Completed, strconv.Itoa(n))
		})
	}
	calls.Wait()
}
