package demo_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"chaperone/agent/gate"
	"chaperone/app/apptest"
	"chaperone/browser"
	"chaperone/browser/browsertest"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

// A shopper has a shop open in real Chromium, and uses its pages by hand or its tools through the gate.
type shopper struct {
	*apptest.Stage
	t   *testing.T
	tab browser.TabID
}

func newShopper(t *testing.T, address string) shopper {
	t.Helper()
	stage := apptest.New(t, address)
	return shopper{stage, t, stage.Gate.Tools()[0].Page.Tab}
}

// click waits for the page's script too, without which a form would leave the page.
func (s shopper) click(selector string) {
	s.t.Helper()
	s.until(`document.readyState === "complete" && !!document.querySelector(` + strconv.Quote(selector) + `)`)
	s.Browser.Click(s.t, s.tab, selector)
}

func (s shopper) fill(field, text string) {
	s.t.Helper()
	s.Browser.Type(s.t, s.tab, "[name="+field+"]", text)
}

func (s shopper) until(script string) {
	s.t.Helper()
	browsertest.Until(s.t, script, func() bool { return s.Browser.Eval(s.t, s.tab, script) == "true" })
}

func (s shopper) see(text string) {
	s.t.Helper()
	s.until("document.body?.innerText.includes(" + strconv.Quote(text) + ")")
}

// call fails the test unless the tool's answer holds want and fits its outputSchema.
func (s shopper) call(tool, input, want string) gate.Result {
	s.t.Helper()
	return s.answered(s.Call(tool, input), want)
}

// begin makes a call that waits for the person. What it gives waits for the answer, and checks it as call does.
func (s shopper) begin(tool, input string) (end func(want string)) {
	results := make(chan gate.Result, 1)
	go func() { results <- s.Call(tool, input) }()
	return func(want string) {
		s.t.Helper()
		browsertest.Until(s.t, tool+" has ended", func() bool { return len(results) > 0 })
		s.answered(<-results, want)
	}
}

func (s shopper) answered(r gate.Result, want string) gate.Result {
	s.t.Helper()
	if r.BrokeSchema || !strings.Contains(string(r.Result)+r.Error, want) {
		s.t.Fatalf("%s ended %s with %s %s (off its schema: %t), want %s", r.Tool, r.Outcome, r.Result, r.Error, r.BrokeSchema, want)
	}
	return r
}

// offered waits until the page's tools are exactly those named.
func (s shopper) offered(names ...string) {
	s.t.Helper()
	slices.Sort(names)
	browsertest.Until(s.t, "the tools are "+strings.Join(names, " "), func() bool {
		var now []string
		for _, tool := range s.Gate.Tools() {
			now = append(now, tool.Name)
		}
		slices.Sort(now)
		return slices.Equal(now, names)
	})
}
