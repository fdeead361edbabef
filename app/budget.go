package app

import (
	"chaperone/agent/core"
	"chaperone/agent/journal"
	"chaperone/agent/order/money"
)

// Budget is the limit that a conversation carries from one message to the next. Its zero value is no limit. It is a
// value: each method gives the next one.
type Budget struct {
	// Limit is nil when there is none.
	Limit *core.Money
	// chosen is set when the person has set the limit by hand for their next message.
	chosen bool
	// overruled is the limit that their unsent message stated when they set one by hand. That limit is ignored.
	overruled *core.Money
	// used is set once an order has been placed under the limit, which then ends with the task.
	used bool
}

// For gives the limit that holds once a message is sent. A limit in the message replaces the last one, but can only
// lower one that was set by hand.
func (b Budget) For(message string) *core.Money {
	stated := money.BudgetIn(message)
	if stated == nil || b.overruled != nil && *stated == *b.overruled {
		return b.Limit
	}
	if b.Limit == nil {
		return stated
	}
	limit := *stated
	if money.SymbolFits(limit, b.Limit.Currency) {
		limit = money.In(limit, b.Limit.Currency)
	}
	if _, lower, _ := money.Subtract(*b.Limit, limit); b.chosen && !lower {
		return b.Limit
	}
	return &limit
}

// Choose sets or clears the limit by hand, whatever the message that is being written says.
func (b Budget) Choose(limit *core.Money, unsent string) Budget {
	return Budget{Limit: limit, chosen: true, overruled: money.BudgetIn(unsent), used: b.used}
}

// ForNewSession keeps only a limit that was set by hand and that no task has had yet.
func (b Budget) ForNewSession() Budget {
	if !b.chosen {
		return Budget{}
	}
	return Budget{Limit: b.Limit, chosen: true, overruled: b.overruled}
}

// After gives the budget after an event of the session.
func (b Budget) After(event journal.Event) Budget {
	switch body := event.Body.(type) {
	case journal.TaskStarted:
		return Budget{Limit: body.Budget}
	case journal.TaskInstructed:
		return Budget{Limit: b.For(body.Text), used: b.used}
	case journal.OrderChanged:
		b.used = b.used || body.Order.State == core.Placed
	case journal.TaskEnded:
		if b.used && body.Ending != journal.Failed { // a task that failed can be resumed
			return Budget{}
		}
	}
	return b
}

// BudgetOf gives the budget with which a stored session goes on.
func (a *App) BudgetOf(session string) (b Budget, err error) {
	for event, err := range journal.Events(a.Store, session) {
		if err != nil {
			return Budget{}, err
		}
		b = b.After(event)
	}
	return b, nil
}
