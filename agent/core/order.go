package core

// OrderState says whether an order was placed.
type OrderState string

// The states of an order. Only NotPlaced gives its part of the budget back.
const (
	Placed       OrderState = "placed"
	NotPlaced    OrderState = "not_placed"
	OrderUnknown OrderState = "unknown"
)
