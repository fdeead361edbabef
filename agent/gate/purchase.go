package gate

import (
	"context"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/order/cart"
	"chaperone/agent/policy/classify"
	"chaperone/storage"
)

const (
	// After this many cards for one call, the cart is taken never to hold still.
	maxCards      = 3
	maxReaders    = 2
	readerTimeout = 10 * time.Second
)

// permitConsequential shows the order as the shop reports it, and takes the yes only if it is still the same.
func (g *Gate) permitConsequential(ctx context.Context, c *call, warnings []string) error {
	t := c.tool
	if c.sensitive {
		warnings = append(warnings, "Its answer is private, and is kept from the assistant and from the history.")
	}
	order := g.readOrder(ctx, c)
	for asked := range maxCards {
		if ctx.Err() != nil {
			return errStopped
		} else if t.gone() {
			return errGone
		}
		card := c.card(journal.KindConsequential, t.Origin, t.ClassReason)
		card.Spends, card.Warnings = t.Verdict.Spends, slices.Clip(warnings)
		if order != nil && order.Reader != "" && namesItem(c.Input) {
			card.Warnings = append(card.Warnings, "The call names what it buys itself, so the cart shown here may not be what you pay for.")
		}
		if asked > 0 {
			card.Warnings = append(card.Warnings, "The order changed after your yes, so nothing was sent. This is the order now.")
		}
		if err := g.checkBudget(&card, order); err != nil {
			return err
		}
		d, err := g.askAbout(ctx, c, card)
		if err != nil {
			return err
		}
		receipt := &journal.Receipt{Origin: t.Origin, Shown: card.Preview, By: d.by, At: time.Now().UTC()}
		shown := order
		if order = g.readOrder(ctx, c); reflect.DeepEqual(orderOf(shown), orderOf(order)) {
			c.receipt = receipt
			g.reserve(c, card.Preview)
			return nil
		}
	}
	return denied("the order kept changing while the user was asked, so nothing was sent")
}

// orderOf leaves out what Chaperone itself has added to a preview.
func orderOf(p *core.Preview) *core.Preview {
	if p == nil {
		return nil
	}
	order := *p
	order.Reader, order.Budget, order.Left = "", nil, nil
	return &order
}

// checkBudget puts the order on the card, with what it leaves of the budget.
func (g *Gate) checkBudget(card *journal.ApprovalAsked, order *core.Preview) error {
	if order == nil {
		return nil
	}
	p := *order
	card.Preview = &p
	var left *core.Money
	if g.update(func() { p.Budget, left = g.task.budget, g.task.left }); left == nil {
		return nil
	}
	if p.Total == nil {
		card.Warnings = append(card.Warnings, fmt.Sprintf("With no total, this cannot be checked against your budget of %s.", p.Budget))
		return nil
	}
	rest, fits, err := cart.Subtract(*left, *p.Total)
	switch {
	case err != nil:
		card.Warnings = append(card.Warnings, fmt.Sprintf("The total of %s cannot be checked against your budget of %s: it is not known to be in that currency.", p.Total, p.Budget))
	case !fits:
		return denied("the order costs %s, and only %s of the budget of %s is left", p.Total, left, p.Budget)
	default:
		p.Left = &rest
	}
	return nil
}

func (g *Gate) reserve(c *call, shown *core.Preview) {
	if shown != nil && shown.Left != nil {
		c.reserved = shown.Total
		g.update(func() { g.task.left = shown.Left })
	}
}

// readOrder asks the shop what the call would buy. It gives nil for a tool that buys nothing.
func (g *Gate) readOrder(ctx context.Context, c *call) *core.Preview {
	if !c.tool.mayBuy() {
		return nil
	}
	var p core.Preview
	readers := g.readersFor(c.tool)
	for _, reader := range readers {
		if read, ok := g.readCart(ctx, reader); ok && (p.Reader == "" || read.Total != nil) {
			p = read
		}
		if p.Total != nil {
			break
		}
	}
	if p.Total != nil && len(p.Lines) == 0 && strings.Trim(p.Total.Amount, "0.") == "" {
		p.Total, p.Note = nil, "The cart is empty, so what this would cost is not known."
	}
	named := cart.FromInput(c.Input)
	switch {
	case named != nil && (p.Total == nil || exceeds(*named, *p.Total)):
		p.Total, p.Note = named, "The total is the amount in the call itself."
	case p.Reader == "" && !c.tool.Verdict.Spends && len(readers) == 0:
		return nil
	case p.Reader == "":
		p.Note = "This page has no cart that can be read. Check the order in the page before you answer."
		_ = g.cfg.Browser.Show(ctx, c.tool.Page.Tab)
	}
	return &p
}

var itemField = regexp.MustCompile(`(?i)^(sku|product|item|variant|listing|offer|invoice|bill|ticket|plan|quantity|qty)`)

// namesItem reports whether an input has a field for a thing to buy, as a "buy now" tool's has.
func namesItem(input []byte) (found bool) {
	gjson.ParseBytes(input).ForEach(func(key, _ gjson.Result) bool {
		found = itemField.MatchString(key.Str)
		return !found
	})
	return found
}

// exceeds takes an amount without a currency to be in the other's.
func exceeds(a, b core.Money) bool {
	if a.Currency == "" || b.Currency == "" {
		a.Currency, b.Currency = "EUR", "EUR"
	}
	_, fits, err := cart.Subtract(b, a)
	return err != nil || !fits
}

// readersFor lists the tools that show t's order and can run with no input and no card, best first.
func (g *Gate) readersFor(t *Tool) []*Tool {
	var readers []*Tool
	scores := map[*Tool]int{}
	for _, other := range g.Tools() {
		if other.Origin != t.Origin || other.Class == core.Consequential || other.Page.Form != nil {
			continue
		}
		if scores[other] = classify.CartReader(other.Words()); scores[other] > 0 && g.runsUnasked(other) {
			readers = append(readers, other)
		}
	}
	slices.SortStableFunc(readers, func(a, b *Tool) int { return scores[b] - scores[a] })
	return readers[:min(len(readers), maxReaders)]
}

func (g *Gate) runsUnasked(t *Tool) bool {
	c := &call{Request: Request{Caller: journal.ByGate}, tool: t, shownInput: []byte("{}")}
	if g.schemas.Get(t.InputSchema).Check(c.shownInput, false) != "" || g.readRules(c) != nil || c.sensitive || c.rule.Action == storage.Block {
		return false
	}
	warnings, err := g.warnings(c)
	return err == nil && len(warnings) == 0 && g.needsNoCard(c)
}

func (g *Gate) readCart(ctx context.Context, reader *Tool) (core.Preview, bool) {
	ctx, cancel := context.WithTimeout(ctx, readerTimeout)
	defer cancel()
	c := g.begin(Request{Caller: journal.ByGate, Tool: reader.ID}, reader)
	r := g.end(c, g.send(ctx, c))
	g.awaitCards(ctx)
	if r.Outcome != journal.OK || r.Status != "" {
		return core.Preview{}, false
	}
	p := cart.Read(c.output)
	p.Reader = reader.Name
	return p, true
}
