package pages

import (
	"context"
	"encoding/json"

	"chaperone/agent/policy/classify"
	"chaperone/browser"
)

// Source is where tools come from.
type Source interface {
	// Name is what its tools have as their source.
	Name() string
	// Classify says what one of its tools does.
	Classify(tool *browser.Tool) classify.Verdict
	// Call has the contract of browser.Invoke.
	Call(ctx context.Context, tool *browser.Tool, input json.RawMessage, waiting func(reason string)) browser.Result
	// Gone is closed when the tool can no longer be called.
	Gone(tool *browser.Tool) <-chan struct{}
}

// FromPage is the source of the tools that a page offers itself.
const FromPage = "page"

// webMCP is the tools that pages register. Their class has to be judged from their words.
type webMCP struct{ browser *browser.Browser }

func (webMCP) Name() string { return FromPage }

func (webMCP) Classify(tool *browser.Tool) classify.Verdict { return classify.Classify(wordsOf(tool)) }

func (w webMCP) Call(ctx context.Context, tool *browser.Tool, input json.RawMessage, waiting func(string)) browser.Result {
	return w.browser.Invoke(ctx, tool, input, waiting)
}

func (webMCP) Gone(tool *browser.Tool) <-chan struct{} { return tool.Gone() }

// Call gives a tool its input and waits for the end of the call, while a banner in the page says so.
func (p *Pages) Call(ctx context.Context, t *Tool, input json.RawMessage, waiting func(reason string)) browser.Result {
	defer p.count(&p.activity.callsInPage)()
	b, tab := p.Browser(), t.Page.Tab
	b.Banner(tab, "Chaperone is using “"+t.Label()+"”")
	defer b.Banner(tab, "")
	return t.source.Call(ctx, t.Page, input, func(reason string) {
		b.Banner(tab, "Chaperone waits for you to answer the page")
		waiting(reason)
	})
}
