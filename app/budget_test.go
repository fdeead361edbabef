package app_test

import (
	"testing"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/app"
)

func TestWhichBudgetAMessageGets(t *testing.T) {
	euros := func(amount string) *core.Money { return &core.Money{Amount: amount, Currency: "EUR"} }
	after := func(bodies ...journal.Body) (b app.Budget) {
		for _, body := range bodies {
			b = b.After(journal.Event{Body: body})
		}
		return b
	}
	started, done := journal.TaskStarted{Budget: euros("300.00")}, journal.TaskEnded{Ending: journal.Done}
	ordered := journal.OrderChanged{Order: core.Order{State: core.Placed}}
	standing := after(started, done)
	for _, c := range []struct {
		name          string
		budget        app.Budget
		message, want string
	}{
		{"none", after(), "use my 20 EUR voucher", "none"},
		{"the whole order's", after(), "tent for 250 euros, shipping under 10 euros", "250.00 EUR"},
		{"a product's price is no limit", standing, "Buy the €249 one", "300.00 EUR"},
		{"nor is a question", standing, "Is the 349 EUR one better?", "300.00 EUR"},
		{"a new limit keeps the currency", standing, "my budget is 400", "400.00 EUR"},
		{"but not against its own sign", standing, "Buy it, under 3000 kr", "3000 kr"},
		{"lowered during the task", after(started, journal.TaskInstructed{Text: "my budget is only 200 EUR"}, done), "Go on", "200.00 EUR"},
		{"used by an order", after(started, ordered, done), "And a stove", "none"},
		{"kept for a resumed task", after(started, ordered, journal.TaskEnded{Ending: journal.Failed}), "Go on", "300.00 EUR"},
		{"by hand, over a higher one", standing.Choose(euros("200.00"), ""), "A tent under 300 EUR", "200.00 EUR"},
		{"by hand, then lowered", standing.Choose(euros("200.00"), ""), "A tent under 100 EUR", "100.00 EUR"},
		{"by hand, over the text", standing.Choose(euros("500.00"), "A tent under 100 EUR"), "A tent under 100 EUR, green", "500.00 EUR"},
		{"cleared by hand", standing.Choose(nil, "A tent under 100 EUR"), "A tent under 100 EUR", "none"},
		{"cleared, then stated", standing.Choose(nil, ""), "A tent under 100 EUR", "100.00 EUR"},
	} {
		got := "none"
		if limit := c.budget.For(c.message); limit != nil {
			got = limit.String()
		}
		if got != c.want {
			t.Errorf("%s: %q gets %s, want %s", c.name, c.message, got, c.want)
		}
	}
}
