package builtin

import (
	"context"
	"fmt"
	"slices"
	"time"

	"chaperone/agent/core"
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
func (t *Tools) pastOrders(context.Context, Call) (Output, error) {
	origin := t.Pages.Page().Origin
	orders, err := t.ordersAt(origin)
	if err != nil {
		return Output{}, fmt.Errorf("the orders cannot be read: %w", err)
	}
	var past []pastOrder
	for _, o := range orders {
		if o.Origin == origin && o.State != core.NotPlaced && len(past) < maxPastOrders {
			past = append(past, pastOrder{o.Time.Local().Format(time.DateOnly), o.State, o.Lines, o.Total})
		}
	}
	if past == nil {
		return Output{Value: "Chaperone knows of no order on this site."}, nil
	}
	return Output{Value: past, Origin: origin}, nil
}

func (t *Tools) ordersAt(origin string) ([]core.Order, error) {
	if t.Journal.Private() { // A private session sees only its own orders.
		orders := slices.Clone(t.Ledger.Orders())
		slices.Reverse(orders)
		return orders, nil
	}
	stored, err := t.Store.Orders(storage.OrderFilter{Origin: origin, WithPractice: site.Loopback(origin)})
	var orders []core.Order
	for _, o := range stored {
		orders = append(orders, o.Order)
	}
	return orders, err
}
