package gate

import (
	"context"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/order"
	"chaperone/agent/order/cart"
	"chaperone/agent/policy"
	"chaperone/agent/policy/classify"
	"chaperone/agent/site"
)

const (
	maxReaders    = 2
	readerTimeout = 10 * time.Second
)

// quote asks the shop what a call would buy. For anything but a purchase, it asks only the cart readers.
func (g *Gate) quote(ctx context.Context, c *call, purchase bool) order.Quote {
	readings := g.readCart(ctx, c.facts.Origin, c.tool)
	if !purchase {
		return order.NewQuote(readings, nil)
	}
	if !slices.ContainsFunc(readings, order.Reading.IsFinal) {
		readings = append(readings, g.readElsewhere(ctx, c.facts.Origin)...)
	}
	var inInput *core.Money
	if c.tool != nil {
		inInput = cart.AmountInInput(c.shownInput, c.tool.InputSchema)
	}
	return order.NewQuote(readings, inInput)
}

// readCart calls an origin's cart readers, other than except, until one states the total. What they say may also
// settle an earlier order.
func (g *Gate) readCart(ctx context.Context, origin string, except *Tool) (readings []order.Reading) {
	for _, reader := range g.cartReaders(origin, except) {
		limited, cancel := context.WithTimeout(ctx, readerTimeout)
		c := g.begin(Request{Caller: journal.ByGate, Tool: reader.ID}, reader)
		c.facts.Sensitive = g.readFacts(c) != nil || c.facts.Sensitive
		r := g.end(c, g.send(limited, c))
		g.tripwire.awaitCards(limited)
		cancel()
		if r.Outcome != journal.OK {
			continue
		}
		reading := order.Reading{Cart: cart.FromResult(c.answer.output), Way: order.FromReader, Tool: reader.Name}
		g.observeCart(c, reading.Cart)
		if reading.Failed || r.Status != "" {
			continue
		}
		readings = append(readings, g.sealedIf(c.facts.Sensitive, origin, reading))
		if reading.IsFinal() {
			break
		}
	}
	return readings
}

// cartReaders lists the tools that show an origin's cart and may run with no input and no card, best first.
func (g *Gate) cartReaders(origin string, except *Tool) (readers []*Tool) {
	scores := map[*Tool]int{}
	for _, t := range g.Tools() {
		if t == except || t.Origin != origin || t.Form {
			continue
		}
		scores[t] = classify.CartReader(t.Words())
		if scores[t] == 0 || g.schemas.Get(t.InputSchema).Check([]byte("{}"), false) != "" {
			continue
		}
		c := &call{tool: t, facts: policy.Call{Caller: journal.ByGate, Tool: policyTool(t)}}
		if g.readFacts(c) == nil && policy.MayReadCart(c.facts, classify.OnlyReadsCart(t.Words()), g.policy) {
			readers = append(readers, t)
		}
	}
	slices.SortStableFunc(readers, func(a, b *Tool) int { return scores[b] - scores[a] })
	return readers[:min(len(readers), maxReaders)]
}

// readElsewhere gives the latest answer that stated a total, and the total in the page. Both are read, since the
// person can change the cart in the page without any call.
func (g *Gate) readElsewhere(ctx context.Context, origin string) (readings []order.Reading) {
	for _, a := range slices.Backward(g.answers.list()) {
		if a.origin != origin {
			continue
		}
		if read := cart.FromResult(a.output); read.Stated && !read.Failed {
			readings = append(readings, g.sealedIf(a.private, origin, order.Reading{Cart: read, Way: order.FromLastResult, Tool: a.tool}))
			break
		}
	}
	if read := cart.FromText(g.pageText(ctx, origin)); read.Stated {
		read.Rows = nil // The rest of the page is not part of the order.
		readings = append(readings, g.sealedIf(g.pages.Current().HasSensitiveTool(), origin, order.Reading{Cart: read, Way: order.FromPage}))
	}
	return readings
}

// pageText gives what the person sees in the current tab, if that is on the origin's site. No caller is sent it.
func (g *Gate) pageText(ctx context.Context, origin string) string {
	if site.Of(g.pages.Current().Origin) != site.Of(origin) {
		return ""
	}
	return g.pages.VisibleText(ctx)
}

// MissingTotal warns a model, before it checks out, that the cost of the page's purchase cannot be found. It is empty
// if the page has no such tool, or a total can be had.
func (g *Gate) MissingTotal(ctx context.Context) string {
	tools := g.Tools()
	i := slices.IndexFunc(tools, func(t *Tool) bool { return t.Verdict.Spends && !t.Debugging() })
	if i < 0 || !g.policy.MayUse(tools[i].Origin) || len(g.cartReaders(tools[i].Origin, nil)) > 0 || len(g.readElsewhere(ctx, tools[i].Origin)) > 0 {
		return ""
	}
	return "No total can be found yet for " + tools[i].Name + ". If a tool or a page gives the order's total, get it just before you call that."
}

// recentAnswers keeps the pages' answers since anything could last have changed a cart. They are read for a total
// only when a purchase needs one.
type recentAnswers struct {
	mu      sync.Mutex
	answers []recentAnswer
}

type recentAnswer struct {
	origin, tool string
	output       json.RawMessage
	private      bool
}

func (a *recentAnswers) note(c *call, r Result) {
	const most, mostBytes = 8, 2 << 20
	if !c.sent || c.Caller == journal.ByGate {
		return
	}
	if c.facts.Verdict.Class != core.Read && (c.tool == nil || !classify.Reads(c.tool.Words())) {
		a.forget()
	}
	// A purchase's answer states what was bought, which is no longer what the cart holds.
	if c.tool == nil || r.Outcome != journal.OK || c.facts.Verdict.MayBuy || len(c.answer.output) > mostBytes {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.answers = append(a.answers[max(0, len(a.answers)-most+1):], recentAnswer{c.tool.Origin, c.tool.Name, c.answer.output, c.facts.Sensitive})
}

func (a *recentAnswers) forget() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.answers = nil
}

func (a *recentAnswers) list() []recentAnswer {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.answers)
}
