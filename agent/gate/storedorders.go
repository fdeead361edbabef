package gate

import (
	"slices"

	"chaperone/agent/core"
	"chaperone/storage"
)

// This file has what the gate asks the database about orders. The ledger holds only the present session's.

// readMarks takes in the corrections that the person has made from another process.
func (g *Gate) readMarks() {
	if len(g.orders.Orders()) == 0 {
		return
	}
	stored, _ := g.cfg.Store.Orders(storage.OrderFilter{Session: g.cfg.Journal.ID(), WithPractice: true}) // Without them the orders count as before.
	for _, o := range stored {
		if o.Marked {
			g.orders.Mark(o.Key, o.State, o.Total)
		}
	}
}

// earlierOrders gives the orders of other sessions that pass a filter.
func (g *Gate) earlierOrders(filter storage.OrderFilter) ([]storage.Order, error) {
	filter.ExceptSession = g.cfg.Journal.ID()
	return g.cfg.Store.Orders(filter)
}

// unknownOrders says which orders at an origin may or may not have been placed.
type unknownOrders struct {
	inThisSession bool
	// The other two are of other sessions: for real money, and for practice.
	earlier, earlierPractice bool
}

func (g *Gate) unknownOrdersAt(origin string) (unknownOrders, error) {
	earlier, err := g.earlierOrders(storage.OrderFilter{Origin: origin, State: core.OrderUnknown, WithPractice: true})
	return unknownOrders{
		inThisSession:   slices.ContainsFunc(g.orders.Orders(), func(o core.Order) bool { return o.Origin == origin && o.State == core.OrderUnknown }),
		earlier:         slices.ContainsFunc(earlier, func(o storage.Order) bool { return !o.Practice }),
		earlierPractice: slices.ContainsFunc(earlier, func(o storage.Order) bool { return o.Practice }),
	}, err
}

// ledgerCovers reports whether an origin has orders, and the purchase card warns of each that is unknown. The card does
// not warn of the practice orders of other sessions.
func (g *Gate) ledgerCovers(origin string) bool {
	if unknown, err := g.unknownOrdersAt(origin); err != nil || unknown.earlierPractice {
		return false
	}
	earlier, _ := g.earlierOrders(storage.OrderFilter{Origin: origin, WithPractice: true, Limit: 1}) // Without them, the tool's own warning stays.
	return len(earlier) > 0 || slices.ContainsFunc(g.orders.Orders(), func(o core.Order) bool { return o.Origin == origin })
}

func (s shops) HasEarlierOrder(origin, number string) bool {
	found, _ := s.earlierOrders(storage.OrderFilter{Origin: origin, Number: number, WithPractice: true, Limit: 1}) // Without them, only this session's are known.
	return len(found) > 0
}
