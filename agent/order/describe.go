package order

import (
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/site"
)

// Closing says what the task bought. It is empty for a task that never came to a purchase.
func (l *Ledger) Closing() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	var sentences []string
	for _, e := range l.ofTask() {
		if e.State != core.NotPlaced {
			sentences = append(sentences, Describe(e.Order))
		}
	}
	if len(sentences) == 0 && l.triedToBuy {
		return "Nothing was bought."
	}
	return strings.Join(sentences, " ")
}

// Describe says how an order stands, for the person and for the model.
func Describe(o core.Order) string {
	shop, cost := site.Host(o.Origin), "total not known"
	if o.Total != nil {
		cost = o.Total.String()
	}
	if o.Number != "" {
		cost = "number " + o.Number + ", " + cost
	}
	switch o.State {
	case core.NotPlaced:
		return "No order was placed at " + shop + ". " + o.Reason
	case core.OrderUnknown:
		return "It is not known whether the order at " + shop + " (" + cost + ") was placed. " + o.Reason + " Check with the shop before you order again."
	}
	if o.CardTotal != nil {
		return "Ordered at " + shop + ": " + cost + ". The card showed " + o.CardTotal.String() + "."
	}
	return "Ordered at " + shop + ": " + cost + "."
}
