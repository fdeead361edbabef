package gate

import (
	"context"
	"fmt"
	"slices"
	"time"

	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/site"
	"chaperone/storage"
)

const maxPastOrders = 10

// pastOrder is an entry of the ledger as the model gets it.
type pastOrder struct {
	Date  string          `json:"date"`
	State core.OrderState `json:"state"`
	Lines []core.Line     `json:"lines,omitempty"`
	Total *core.Money     `json:"total,omitempty"`
}

// pastOrders gives the orders on the current site, newest first. What was bought elsewhere is none of this site's business.
func (g *Gate) pastOrders(context.Context, *call) Result {
	origin := g.Page().Origin
	orders, err := g.ordersAt(origin)
	if err != nil {
		return failed(fmt.Errorf("the orders cannot be read: %w", err))
	}
	var past []pastOrder
	for _, o := range orders {
		if o.Origin == origin && o.State != core.NotPlaced && len(past) < maxPastOrders {
			past = append(past, pastOrder{o.Time.Local().Format(time.DateOnly), o.State, o.Lines, o.Total})
		}
	}
	if past == nil {
		return done("Chaperone knows of no order on this site.")
	}
	return Result{CallEnded: journal.CallEnded{Outcome: journal.OK, Result: encode(past)}, Origin: origin}
}

func (g *Gate) ordersAt(origin string) ([]core.Order, error) {
	if g.cfg.Journal.Private() { // It knows only its own.
		orders := slices.Clone(g.Orders())
		slices.Reverse(orders)
		return orders, nil
	}
	stored, err := g.cfg.Store.Orders(storage.OrderFilter{Origin: origin, WithPractice: site.Loopback(origin)})
	var orders []core.Order
	for _, o := range stored {
		orders = append(orders, o.Order)
	}
	return orders, err
}
