package lint

import (
	"encoding/json"
	"slices"

	"chaperone/agent/core"
	"chaperone/agent/order/cart"
	"chaperone/agent/order/outcome"
	"chaperone/agent/policy/classify"
)

// shopTotals is what an origin's tools have said about the cost of an order.
type shopTotals struct {
	hasReader bool
	// stated is the latest total that a result gave. readerWithoutTotal is a cart reader that gave a full cart and none.
	stated             *core.Money
	readerWithoutTotal string
	cartIsEmpty        bool
	// cards has, by a tool's name, the order on its last card.
	cards map[string]core.Preview
}

func (l *Linter) shopAt(origin string) *shopTotals {
	if l.shops[origin] == nil {
		l.shops[origin] = &shopTotals{cards: map[string]core.Preview{}}
	}
	return l.shops[origin]
}

func (sh *shopTotals) noteTool(s *lintedTool) {
	sh.hasReader = sh.hasReader || classify.CartReader(s.forClassifier()) > 0
}

func (sh *shopTotals) noteResult(s *lintedTool, result json.RawMessage) {
	if s.verdict.MayBuy {
		return // Its answer comes too late for anyone to check the cost.
	}
	read, isReader := cart.FromResult(result), classify.CartReader(s.forClassifier()) > 0
	if isReader {
		sh.cartIsEmpty = read.Empty
	}
	switch {
	case read.Failed || read.Empty:
	case read.Total != nil && (read.Stated || isReader):
		sh.stated = read.Total
	case isReader:
		sh.readerWithoutTotal = s.Name
	}
}

// noteCard passes over the card of an empty cart, which has no total through no fault of the site.
func (sh *shopTotals) noteCard(s *lintedTool, shown *core.Preview) {
	switch {
	case shown != nil && shown.Total != nil:
		sh.cards[s.Name] = *shown
	case !sh.cartIsEmpty:
		sh.cards[s.Name] = core.Preview{}
	}
}

// checkTotal judges whether an agent can learn what a tool that buys would cost. It goes by what the session has shown,
// and by the definitions alone only where it has shown nothing.
func (sh *shopTotals) checkTotal(s *lintedTool) []Finding {
	const (
		rule = "total-not-found"
		mend = `Offer a read-only get_cart that takes no input and gives {"total": {"amount": 253.9, "currency": "EUR"}}.`
	)
	if !s.verdict.Spends {
		return nil
	}
	card, asked := sh.cards[s.Name]
	total := sh.stated
	if total == nil && card.Reader != "" {
		total = card.Total
	}
	one := func(severity Severity, rule, mend, format string, args ...any) []Finding {
		return []Finding{s.finding(severity, rule, mend, format, args...)}
	}
	switch {
	case asked && card.Total == nil:
		return one(Error, rule, mend, "No total could be found before it ran, so nobody can check what it costs.")
	case total != nil && total.Currency == "":
		return one(Warning, "currency-not-found", `Give the currency's code beside the amount, such as "currency": "USD". A bare $ stands for many.`,
			"The total that the site's tools give has no currency, so it cannot be held to a budget for certain.")
	case total != nil:
		return nil
	case asked:
		return one(Warning, rule, mend, "Its total is only in the page's text, where most agents do not look.")
	case sh.readerWithoutTotal != "":
		return one(Error, rule, mend, "No total can be found in what %s gives, so nobody can check what this tool costs.", sh.readerWithoutTotal)
	case !sh.hasReader:
		return one(Warning, rule, mend, "It buys, and no tool that was seen reads the cart, so an agent may not know what it costs.")
	}
	return nil
}

// checkOrderReply leaves a form alone, since the page that it leads to is its answer.
func (s *lintedTool) checkOrderReply(result json.RawMessage) {
	if !s.verdict.Spends || s.Form {
		return
	}
	reply := outcome.FromResult(result)
	unclear := []outcome.Claim{outcome.Nothing, outcome.SaysSuccess, outcome.UnderWay, outcome.SaysUnknown}
	if slices.Contains(unclear, reply.Says) && reply.Number == "" {
		s.report(Error, "unclear-order-reply", `Answer once the order is settled, such as with {"status": "placed", "orderId": "A-1042"}.`,
			"Its reply does not say whether the order was placed, so an agent may order again, or report an order that failed.")
	}
}
