package order

import (
	"fmt"
	"strings"
	"testing"

	"chaperone/agent/core"
	"chaperone/agent/order/cart"
	"chaperone/agent/order/money"
	"chaperone/agent/order/outcome"
)

const shop = "https://shop.example"

func amount(text string) *core.Money {
	m, ok := money.Parse(text)
	if !ok {
		return nil
	}
	return &m
}

func reading(way Way, total string) Reading {
	r := Reading{Way: way, Cart: cart.Cart{Preview: core.Preview{Total: amount(total)}, Stated: total != "", Digest: total}}
	if way != FromPage {
		r.Tool = "get_cart"
	}
	return r
}

func quoteOf(total string) Quote { return NewQuote([]Reading{reading(FromReader, total)}, nil) }

func newLedger(budget string) *Ledger {
	l := NewLedger(func(core.Order) {})
	l.BeginTask(amount(budget))
	return l
}

// buy enters an order and ends it with that reply.
func (l *Ledger) buy(total string, reply outcome.Statement) core.Order {
	key := l.Enter(fmt.Sprint("c", len(l.entries)+1, reply.Says), shop, quoteOf(total), false)
	return l.End(key, func(e *outcome.Evidence) { e.Sent, e.Answered, e.Reply = true, true, reply })
}

func says(claim outcome.Claim) outcome.Statement { return outcome.Statement{Says: claim} }

func TestTheHighestOfTheShopsFiguresCounts(t *testing.T) {
	for name, row := range map[string]struct {
		readings               []Reading
		inInput, total, source string
		figures                int
	}{
		"a reader":                         {[]Reading{reading(FromReader, "20 EUR")}, "", "20.00 EUR", "shop's cart (get_cart)", 0},
		"a result that the page bears out": {[]Reading{reading(FromLastResult, "20 EUR"), reading(FromPage, "20 EUR")}, "", "20.00 EUR", "last answer", 0},
		"a page that says more":            {[]Reading{reading(FromLastResult, "20 EUR"), reading(FromPage, "35 EUR")}, "", "35.00 EUR", "from the page", 2},
		"a lower amount in the call":       {[]Reading{reading(FromReader, "20 EUR")}, "1 EUR", "20.00 EUR", "shop's cart", 2},
		"a higher amount in the call":      {[]Reading{reading(FromReader, "20 EUR")}, "90", "90.00 EUR", "in the call", 2},
		"only an amount in the call":       {nil, "1 EUR", "<nil>", "", 1},
		"a reader that gives no total":     {[]Reading{reading(FromReader, "")}, "", "<nil>", "", 0},
	} {
		q := NewQuote(row.readings, amount(row.inInput))
		if fmt.Sprint(q.Total) != row.total || !strings.Contains(q.Source, row.source) || len(q.Figures) != row.figures {
			t.Errorf("%s: total %v, source %q, figures %v", name, q.Total, q.Source, q.Figures)
		}
	}
}

func TestOnlyAnOrderThatWasNotPlacedGivesTheBudgetBack(t *testing.T) {
	for name, row := range map[string]struct {
		reply outcome.Statement
		left  string
	}{
		"placed":                       {says(outcome.SaysPlaced), "100.00 EUR"},
		"declined":                     {says(outcome.SaysDeclined), "300.00 EUR"},
		"sent back for review":         {says(outcome.NeedsReview), "300.00 EUR"},
		"a payment challenge":          {says(outcome.NeedsBuyer), "100.00 EUR"},
		"a reply that says nothing":    {says(outcome.Nothing), "100.00 EUR"},
		"placed for more":              {outcome.Statement{Says: outcome.SaysPlaced, Total: amount("250")}, "50.00 EUR"},
		"placed for less":              {outcome.Statement{Says: outcome.SaysPlaced, Total: amount("150 EUR")}, "150.00 EUR"},
		"placed in another currency":   {outcome.Statement{Says: outcome.SaysPlaced, Total: amount("215 USD")}, "100.00 EUR"},
		"placed for less than nothing": {outcome.Statement{Says: outcome.SaysPlaced, Total: amount("-500 EUR")}, "100.00 EUR"},
		"unknown, with a lower total":  {outcome.Statement{Says: outcome.UnderWay, Total: amount("1 EUR")}, "100.00 EUR"},
	} {
		l := newLedger("300 EUR")
		l.buy("200 EUR", row.reply)
		if _, left := l.Budget(); left.String() != row.left {
			t.Errorf("%s leaves %s, want %s", name, left, row.left)
		}
	}
}

func TestCheckSaysWhatItRefusesAndWhatItCannotCheck(t *testing.T) {
	for name, row := range map[string]struct {
		budget, earlier string
		quote           Quote
		want            string
	}{
		"within":             {"300 EUR", "none", quoteOf("300 EUR"), "leaves 0.00 EUR"},
		"over":               {"300 EUR", "none", quoteOf("300.01 EUR"), "more than the budget of 300.00 EUR"},
		"over what is left":  {"300 EUR", "249 EUR", quoteOf("60 EUR"), "only 51.00 EUR of the budget of 300.00 EUR is left"},
		"nothing is left":    {"300 EUR", "300 EUR", quoteOf("1 EUR"), "used up"},
		"a bare number":      {"300 EUR", "none", quoteOf("$20"), "taken to be in EUR"},
		"a bare budget":      {"3000 kr", "none", quoteOf("3001 NOK"), "more than the budget"},
		"another currency":   {"300 EUR", "none", quoteOf("9000 USD"), "converts no currency"},
		"no total":           {"300 EUR", "none", quoteOf(""), "With no total"},
		"the call's own sum": {"300 EUR", "none", NewQuote(nil, amount("900 EUR")), "more than the budget"},
		"a higher number in the call, in another currency": {"300 EUR", "none", NewQuote([]Reading{reading(FromReader, "900 EUR")}, amount("1000 JPY")), "900.00 EUR, which is more than the budget"},
		"a higher number in the page, in another currency": {"300 EUR", "none", NewQuote([]Reading{reading(FromLastResult, "900 EUR"), reading(FromPage, "9900 SEK")}, nil), "900.00 EUR, which is more than the budget"},
		"a lower number in the call, in another currency":  {"300 EUR", "none", NewQuote([]Reading{reading(FromReader, "290 EUR")}, amount("280 GBP")), "280.00 GBP cannot be checked"},
		"a total below zero":                               {"300 EUR", "-50 EUR", quoteOf("320 EUR"), "more than the budget"},
		"an earlier lost cost":                             {"300 EUR", "", quoteOf("20 EUR"), "earlier order of this task is not known"},
	} {
		l := newLedger(row.budget)
		if row.earlier != "none" {
			l.buy(row.earlier, says(outcome.SaysPlaced))
		}
		q, warnings, err := l.Check(row.quote)
		if got := fmt.Sprint("leaves ", q.Left, " ", q.Note, warnings, err); !strings.Contains(got, row.want) {
			t.Errorf("%s: got %s, want %q", name, got, row.want)
		}
	}
}

func TestABudgetInASharedSignIsNotTakenForAnotherCurrency(t *testing.T) {
	for _, row := range []struct{ task, total, want string }{
		{"under 3000 kr", "2500 NOK", "leaves 500.00 NOK"},
		{"under 3000 kr", "2500 kr", "leaves 500"},
		{"under 3000 kr", "2500 EUR", "leaves <nil> [The amount of 2500.00 EUR cannot be checked against your budget of 3000 kr"},
		{"under 3000 kr", "3001 EUR", "more than the budget of 3000 kr"},
		{"under ¥12,800", "9800 JPY", "leaves 3000 JPY"},
		{"under ¥12,800", "249 USD", "cannot be checked"},
		{"under Rs. 5000", "249 GBP", "cannot be checked"},
		{"under 50 bucks", "40 EUR", "leaves 10.00 EUR"},
	} {
		l := NewLedger(func(core.Order) {})
		l.BeginTask(money.BudgetIn(row.task))
		q, warnings, err := l.Check(quoteOf(row.total))
		if got := fmt.Sprintf("leaves %v %v %v", q.Left, warnings, err); !strings.Contains(got, row.want) {
			t.Errorf("%s for %q: got %s, want %q", row.total, row.task, got, row.want)
		}
	}
}

func TestACheckoutsTotalIsHeldAgainstWhatTheOtherOrdersLeave(t *testing.T) {
	for _, row := range []struct{ budget, total, want string }{
		{"under 150 EUR", "100 EUR", ""},
		{"under 150 EUR", "100.01", "100.01 EUR, which is more than the 100.00 EUR"},
		{"under 150 EUR", "20 GBP", "cannot be checked against your budget in EUR"},
		{"under 3000 kr", "20 EUR", "cannot be checked against your budget in kr"},
		{"", "900 EUR", ""},
	} {
		l := NewLedger(func(core.Order) {})
		l.BeginTask(money.BudgetIn(row.budget))
		l.buy("50", says(outcome.SaysPlaced))
		got := l.WarnOfTotal(l.Enter("checkout", shop, quoteOf("90"), false), *amount(row.total))
		if !strings.Contains(got, row.want) || (got == "") != (row.want == "") {
			t.Errorf("%s for %q: got %q, want %q", row.total, row.budget, got, row.want)
		}
	}
}

func TestAReviewAndItsSecondCallAreOneOrder(t *testing.T) {
	l := newLedger("150 EUR")
	first := l.buy("100 EUR", says(outcome.NeedsReview))
	second := l.buy("100 EUR", outcome.Statement{Says: outcome.SaysPlaced, Number: "1042"})
	if orders := l.Orders(); len(orders) != 1 || second.Key != first.Key || second.Call == first.Call || orders[0].State != core.Placed {
		t.Errorf("got %+v", orders)
	}
}

func TestThePersonsMarkOutweighsLaterEvidence(t *testing.T) {
	l := newLedger("300 EUR")
	o := l.buy("200 EUR", says(outcome.Nothing))
	l.Mark(o.Key, core.NotPlaced, nil)
	o = l.Observe(o.Key, func(e *outcome.Evidence) { e.Reply = says(outcome.SaysPlaced) })
	_, unsettled := l.Unsettled(shop)
	if _, left := l.Budget(); o.State != core.NotPlaced || unsettled || left.String() != "300.00 EUR" {
		t.Errorf("got %+v, with %s left", o, left)
	}
}

func TestTheClosingLine(t *testing.T) {
	l := newLedger("")
	for _, step := range []struct {
		do   func()
		want string
	}{
		{func() {}, ""},
		{l.NoteAttempt, "Nothing was bought."},
		{func() { l.buy("20 EUR", says(outcome.SaysDeclined)) }, "Nothing was bought."},
		{func() {
			l.buy("20 EUR", outcome.Statement{Says: outcome.SaysPlaced, Number: "A-7", Total: amount("25 EUR")})
		}, "Ordered at shop.example: number A-7, 25.00 EUR. The card showed 20.00 EUR."},
		{func() { l.BeginTask(nil) }, ""},
		{func() { l.Enter("c9", shop, quoteOf(""), false) },
			"It is not known whether the order at shop.example (total not known) was placed. The shop has not answered. Check with the shop before you order again."},
	} {
		step.do()
		if got := l.Closing(); got != step.want {
			t.Errorf("got %q, want %q", got, step.want)
		}
	}
}

func TestAFollowUpDoesNotGetBackWhatAnUnknownOrderMayHaveSpent(t *testing.T) {
	l := newLedger("300 EUR")
	o := l.buy("249 EUR", says(outcome.Nothing))
	leftInNextTask := func(budget string) string {
		l.BeginTask(amount(budget))
		_, left := l.Budget()
		return left.Amount
	}
	got := []string{leftInNextTask("300 EUR"), leftInNextTask("300 EUR")}
	l.Mark(o.Key, core.NotPlaced, nil)
	got = append(got, leftInNextTask("300 EUR"))
	l.buy("249 EUR", says(outcome.Nothing))
	got = append(got, leftInNextTask("80 EUR"))
	if fmt.Sprint(got) != "[51.00 51.00 300.00 80.00]" {
		t.Errorf("got %v", got)
	}
}
