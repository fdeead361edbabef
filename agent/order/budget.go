package order

import (
	"cmp"
	"fmt"
	"slices"

	"chaperone/agent/core"
	"chaperone/agent/order/money"
)

// SetBudget sets the running task's budget, or lifts it with nil. What the task has ordered so far counts against it.
func (l *Ledger) SetBudget(budget *core.Money) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.budget = budget
}

// Budget gives the last task's budget and what is left of it, or nil for both.
func (l *Ledger) Budget() (budget, left *core.Money) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.budget == nil {
		return nil, nil
	}
	rest, _ := l.left("")
	return l.budget, &rest
}

// left is the budget less every order of the task that may have been placed, other than the one with the key except.
// It is not exact if the cost of one of them is unknown or in another currency. The caller must hold l.mu, and there
// must be a budget.
func (l *Ledger) left(except string) (left core.Money, exact bool) {
	left, exact = *l.budget, true
	for _, e := range l.entries[l.budgetStart:] {
		if e.State == core.NotPlaced || e.Key == except {
			continue
		}
		var isOwnTotal bool
		left, isOwnTotal = e.takeFrom(left)
		exact = exact && isOwnTotal
	}
	return left, exact
}

// takeFrom takes an order's total off an amount, and reports whether it could. If the total is not known or is in
// another currency, it takes the highest amount on the order's card that can be taken.
func (e *entry) takeFrom(amount core.Money) (left core.Money, isOwnTotal bool) {
	if e.Total != nil {
		if rest, _, err := subtract(amount, *e.Total); err == nil {
			return rest, true
		}
	}
	for _, cost := range e.quote.amounts {
		if rest, _, err := subtract(amount, cost); err == nil {
			return rest, false
		}
	}
	return amount, false
}

// subtract takes a cost off an amount. If one of them has no currency, it is taken to be in the other's. A cost below
// zero counts as zero, since no order adds to a budget.
func subtract(amount, cost core.Money) (left core.Money, fits bool, err error) {
	if money.Sign(cost) < 0 {
		cost.Amount = "0"
	}
	return money.Subtract(money.In(amount, cost.Currency), money.In(cost, amount.Currency))
}

// Check holds a quote against the budget. It gives the quote with what it would leave, and a warning for each thing
// that could not be checked. The error says that the order costs too much.
func (l *Ledger) Check(q Quote) (checked Quote, warnings []string, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.budget == nil {
		return q, nil, nil
	}
	q.Budget = l.budget
	left, exact := l.left("")
	if !exact {
		warnings = append(warnings, "The cost of an earlier order of this task is not known, so less of your budget may be left than is shown.")
	}
	if q.Total != nil && q.Total.Currency == "" && l.budget.Currency != "" {
		q.Total = new(money.In(*q.Total, l.budget.Currency))
		q.addNote("The total is taken to be in " + l.budget.Currency + ", as your budget is.")
	}
	if q.Total == nil {
		warnings = append(warnings, fmt.Sprintf("With no total, this cannot be checked against your budget of %s.", l.budget))
	}
	for i, cost := range q.amounts {
		cost = money.In(cost, l.budget.Currency)
		switch rest, fit := l.fit(cost, left); {
		case fit == exceedsBudget:
			return q, nil, overBudget(cost, left, *l.budget)
		case fit == cannotCompare:
			warnings = append(warnings, fmt.Sprintf("The amount of %s cannot be checked against your budget of %s, as Chaperone converts no currency.", cost, l.budget))
		case i == 0 && q.Total != nil:
			q.Left = &rest
		}
	}
	return q, slices.Compact(warnings), nil
}

// WarnOfTotal objects to the total that an order's checkout shows after the yes, or gives "" if the budget allows it.
func (l *Ledger) WarnOfTotal(key string, total core.Money) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.budget == nil {
		return ""
	}
	left, _ := l.left(key)
	total = money.In(total, l.budget.Currency)
	switch _, fit := l.fit(total, left); fit {
	case exceedsBudget:
		return fmt.Sprintf("The checkout's total is %s, which is more than the %s that your budget allows.", total, left)
	case cannotCompare:
		return fmt.Sprintf("The checkout's total is %s, which cannot be checked against your budget in %s.", total, cmp.Or(l.budget.Currency, l.budget.Symbol))
	}
	return ""
}

type budgetFit int

const (
	withinBudget budgetFit = iota
	exceedsBudget
	// cannotCompare is for a cost in another currency than the budget's.
	cannotCompare
)

// fit holds a cost against what is left of the budget, and gives what would be left after it. The caller must hold l.mu.
func (l *Ledger) fit(cost, left core.Money) (rest core.Money, fit budgetFit) {
	rest, fits, err := subtract(left, cost)
	switch {
	case err == nil && !fits:
		return rest, exceedsBudget
	case err != nil || !money.SymbolFits(*l.budget, cost.Currency):
		return rest, cannotCompare
	}
	return rest, withinBudget
}

func overBudget(cost, left, budget core.Money) error {
	switch {
	case money.Compare(left, budget) == 0:
		return fmt.Errorf("the order costs %s, which is more than the budget of %s", cost, budget)
	case money.Sign(left) <= 0:
		return fmt.Errorf("the order costs %s, and the budget of %s is used up", cost, budget)
	}
	return fmt.Errorf("the order costs %s, and only %s of the budget of %s is left", cost, left, budget)
}
