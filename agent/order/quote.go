// Package order works out what an order costs from what the shop has said, and keeps a session's ledger: its orders,
// how each ended, and what they leave of the budget. It knows nothing of cards or tabs.
package order

import (
	"slices"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/order/cart"
	"chaperone/agent/order/money"
)

// Way is one of the ways in which a total is found.
type Way int

// The ways, in the order in which they are tried. A cart reader's answer may have a known format.
const (
	FromReader Way = iota
	FromLastResult
	FromPage
)

// Reading is what the shop says about the order in one place.
type Reading struct {
	cart.Cart
	Way Way
	// Tool gave the answer that was read. It is empty for the page.
	Tool string
}

// IsFinal reports whether a reading makes it needless to look further: a cart reader has stated the total.
func (r Reading) IsFinal() bool { return r.Way == FromReader && r.Stated && r.hasTotal() }

// hasTotal is false for an empty cart, whose total says nothing of what a call would buy.
func (r Reading) hasTotal() bool { return r.Total != nil && !r.Empty }

func (r Reading) source() string {
	switch {
	case r.Way == FromPage:
		return "The total was read from the page."
	case r.Way == FromLastResult:
		return "The total is from the shop's last answer (" + r.Tool + ")."
	case r.Format != "":
		return "The total is from the shop's cart (" + r.Tool + "), in a format that Chaperone knows."
	}
	return "The total is from the shop's cart (" + r.Tool + ")."
}

// Quote is what an order would cost.
type Quote struct {
	core.Preview
	// Digest is equal for two quotes of the same order, whatever its length.
	Digest string
	// CartIsEmpty is set when the last cart reader that was called says so.
	CartIsEmpty bool
	// amounts has each total that the shop gave and the amount that the call itself names, the highest first. The
	// budget is held against them all, since numbers in different currencies do not tell which is the most.
	amounts []core.Money
}

// NewQuote puts readings together. The highest total counts, and the others are listed beside it. inInput is the amount
// that the call names, if any. It can raise the shop's figure, but never stands in for it.
func NewQuote(readings []Reading, inInput *core.Money) Quote {
	var (
		q       Quote
		highest *Reading
		figures []core.Line
	)
	for i, r := range readings {
		q.Digest += r.Digest + " "
		if r.Way == FromReader {
			q.CartIsEmpty = r.Empty
		}
		if !r.hasTotal() {
			continue
		}
		figures = append(figures, core.Line{Name: r.figureName(), Price: r.Total})
		if highest == nil || money.Compare(*r.Total, *highest.Total) > 0 {
			highest = &readings[i]
		}
	}
	if highest == nil {
		q.Preview = withoutTotal(readings)
	} else {
		q.Preview = highest.Preview
		q.Reader, q.Source = highest.Tool, highest.source()
		if i := slices.IndexFunc(readings, func(r Reading) bool { return len(r.Lines) > 0 }); i >= 0 && len(q.Lines) == 0 {
			q.Lines, q.Charges = readings[i].Lines, readings[i].Charges
		}
	}
	if inInput != nil {
		if q.Total != nil {
			inInput = new(money.In(*inInput, q.Total.Currency))
		}
		figures = append(figures, core.Line{Name: "Amount in the call", Price: inInput})
		if q.Total != nil && money.Compare(*inInput, *q.Total) > 0 {
			q.Total = inInput
			q.Source = "The total is the amount in the call itself, which is higher than the shop's figure."
		}
	}
	if slices.ContainsFunc(figures, func(f core.Line) bool { return q.Total == nil || money.Compare(*f.Price, *q.Total) != 0 }) {
		q.Figures = append(figures, q.Figures...)
	}
	for _, f := range figures {
		q.amounts = append(q.amounts, *f.Price)
	}
	slices.SortStableFunc(q.amounts, func(a, b core.Money) int { return money.Compare(b, a) })
	return q
}

func (r Reading) figureName() string {
	if r.Way == FromPage {
		return "Total in the page"
	}
	return "Total from " + r.Tool
}

// withoutTotal shows what a cart reader said, and says that the cost is not known.
func withoutTotal(readings []Reading) core.Preview {
	var p core.Preview
	note := "No total could be found, so what this would cost is not known. Check the order in the page before you answer."
	if len(readings) > 0 && readings[0].Way == FromReader {
		p, p.Reader = readings[0].Preview, readings[0].Tool
		if readings[0].Empty {
			note = "The cart is empty, so what this would cost is not known."
		}
	}
	p.Total, p.Note = nil, note
	return p
}

func (q *Quote) addNote(sentence string) { q.Note = strings.TrimSpace(q.Note + " " + sentence) }
