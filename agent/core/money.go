// Package core holds the value types that several parts of Chaperone share: money, an order's preview and a tool's
// class. It imports none of them. The scrub tags on its fields are for the journal, which explains them.
package core

import "cmp"

// Money is an exact amount in major units.
type Money struct {
	// Amount is a decimal number such as "253.90".
	Amount string `json:"amount" scrub:"keep"`
	// Currency is an ISO 4217 code, and empty when the page did not make it clear.
	Currency string `json:"currency,omitempty" scrub:"keep"`
	// Symbol is set for a budget that was written with a sign that several currencies share, such as "kr".
	Symbol string `json:"symbol,omitempty" scrub:"keep"`
}

// String gives "253.90 EUR".
func (m Money) String() string {
	if unit := cmp.Or(m.Currency, m.Symbol); unit != "" {
		return m.Amount + " " + unit
	}
	return m.Amount
}
