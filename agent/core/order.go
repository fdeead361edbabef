package core

import "time"

// OrderState says whether an order was placed.
type OrderState string

// The states of an order. Only NotPlaced gives its part of the budget back.
const (
	Placed       OrderState = "placed"
	NotPlaced    OrderState = "not_placed"
	OrderUnknown OrderState = "unknown"
)

// Order is one attempt to buy that the person said yes to.
type Order struct {
	// Key tells a session's orders apart. Call is the call that last tried to place this one.
	Key    string `json:"key" scrub:"keep"`
	Call   string `json:"call" scrub:"keep"`
	Origin string `json:"origin" scrub:"name"`
	// Time is when the person said yes.
	Time  time.Time  `json:"time"`
	State OrderState `json:"state"`
	// Reason says in one sentence what the state rests on.
	Reason string `json:"reason" scrub:"keep"`
	Number string `json:"number" scrub:"shop"`
	// Total is what the shop says that it charged, or else what the card showed. It is nil if neither is known.
	Total *Money `json:"total"`
	// CardTotal is what the card showed, if that differs from Total.
	CardTotal *Money `json:"cardTotal,omitempty"`
	Lines     []Line `json:"lines,omitempty"`
	// Practice is set for an order of a practice shop, a replay, an eval or an import. It is never money spent.
	Practice bool `json:"practice,omitempty"`
	// Marked is set once the person has said how the order ended.
	Marked bool `json:"marked,omitempty"`
}

// WithMark gives the order as the person has corrected it. With a nil total, the total stays.
func (o Order) WithMark(state OrderState, total *Money) Order {
	o.State, o.Marked, o.Reason = state, true, "You marked this order yourself."
	if total != nil {
		o.Total = total
	}
	return o
}

// The results of derived tools name one of these as their "format", so that their readers need not guess.
const (
	CartFormat  = "chaperone.cart"
	OrderFormat = "chaperone.order"
)
