package pages

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"sync"
	"sync/atomic"

	"chaperone/agent/core"
	"chaperone/agent/policy/classify"
	"chaperone/agent/shop"
	"chaperone/browser"
)

// derived is the tools that Chaperone derives for one document. It is a Source, and never changes.
type derived struct {
	page shop.Page
	// shop is nil on a page with tools of its own, where only the checkout is derived.
	shop  *shop.Shop
	tools []*browser.Tool
	gone  chan struct{}
	end   func()
}

// FromCheckout is the source of a checkout that is derived beside a page's own tools.
const FromCheckout = "checkout"

var derivedSerial atomic.Int64

func newDerived(page shop.Page, found *shop.Shop, tools []shop.Tool) *derived {
	d := &derived{page: page, shop: found, gone: make(chan struct{})}
	d.end = sync.OnceFunc(func() { close(d.gone) })
	for _, tool := range tools {
		d.tools = append(d.tools, &browser.Tool{
			ID: "s" + strconv.FormatInt(derivedSerial.Add(1), 10), Tab: page.Tab.ID, Origin: page.Tab.Origin,
			Name: tool.Name, Title: tool.Title, Description: tool.Description, InputSchema: tool.InputSchema,
		})
	}
	return d
}

func (d *derived) Name() string {
	if d.shop == nil {
		return FromCheckout
	}
	return d.shop.Source
}

func (d *derived) Gone(*browser.Tool) <-chan struct{} { return d.gone }

// Classify gives the class that the tool declares. Nothing is guessed from its words.
func (d *derived) Classify(tool *browser.Tool) classify.Verdict {
	switch class := shop.ToolNamed(tool.Name).Class; class {
	case core.Consequential:
		return classify.Verdict{Class: class, Spends: true, MayBuy: true, Reason: "It opens the shop's checkout. You place the order there yourself."}
	case core.Change:
		return classify.Verdict{Class: class, Routine: true, Reason: "It changes the cart, and orders nothing."}
	default:
		return classify.Verdict{Class: class, Routine: true, Reason: "It only reads from the shop."}
	}
}

// Call runs any tool but the checkout, which takes more than an input: see Pages.Checkout.
func (d *derived) Call(ctx context.Context, tool *browser.Tool, input json.RawMessage, _ func(string)) browser.Result {
	if tab, _ := d.page.Browser.Tab(d.page.Tab.ID); tab.Document != d.page.Tab.Document || d.shop == nil {
		return unanswered(browser.NotSent, "the page no longer offers this tool")
	}
	output, err := d.shop.Call(ctx, tool.Name, input)
	switch {
	case err == nil:
		return browser.Result{Status: browser.Completed, Output: output}
	case ctx.Err() != nil:
		return unanswered(browser.Cancelled, "the call was stopped")
	case errors.Is(err, shop.ErrUnverified):
		return unanswered(browser.Interrupted, err.Error())
	}
	return unanswered(browser.Failed, err.Error())
}

func unanswered(status browser.Status, why string) browser.Result {
	return browser.Result{Status: status, Output: json.RawMessage("null"), Error: why}
}

// IsDerived reports whether Chaperone derived the tool, and the page did not offer it.
func (t *Tool) IsDerived() bool { return t.Source != FromPage }
