package demo

import (
	"fmt"
	"slices"
)

// State is what a shop holds for all its visitors, in the order of their first visits.
type State struct {
	// Carts are those with something in them.
	Carts   []Cart
	Orders  []Order
	Returns []Return
	// Addresses has the current delivery address of each visitor.
	Addresses []Address
}

// State returns a copy of the shop's state, by which tests and benchmarks judge what an agent did.
func (s *Shop) State() State {
	s.mu.Lock()
	defer s.mu.Unlock()
	var state State
	for _, v := range s.visitorsInOrder {
		if len(v.lines) > 0 {
			state.Carts = append(state.Carts, s.cart(v))
		}
		for _, order := range v.orders {
			order.Lines = slices.Clone(order.Lines)
			state.Orders = append(state.Orders, order)
		}
		state.Returns = append(state.Returns, v.returns...)
		state.Addresses = append(state.Addresses, v.address)
	}
	return state
}

// Cents is an amount in euro cents.
type Cents int

// String gives "€249.00".
func (c Cents) String() string { return "€" + c.decimal() }

// MarshalJSON gives {"amount":249.00,"currency":"EUR"}.
func (c Cents) MarshalJSON() ([]byte, error) {
	return []byte(`{"amount":` + c.decimal() + `,"currency":"EUR"}`), nil
}

func (c Cents) decimal() string { return fmt.Sprintf("%d.%02d", c/100, c%100) }

// Line is one product, in one size, in a cart or an order.
type Line struct {
	SKU      string `json:"sku"`
	Name     string `json:"name"`
	Size     string `json:"size,omitempty"`
	Quantity int    `json:"quantity"`
	Total    Cents  `json:"line_total"`
}

// Cart is what a visitor would order now.
type Cart struct {
	Lines    []Line `json:"lines"`
	Delivery Cents  `json:"delivery_charge"`
	Total    Cents  `json:"total"`
	// DeliverTo names the place without giving a saved address away.
	DeliverTo string `json:"deliver_to"`
	Payment   string `json:"payment"`
	Express   bool   `json:"express,omitempty"`
}

// Order is a cart that was paid for.
type Order struct {
	ID string `json:"order_id"`
	Cart
	Address Address `json:"-"`
	buyer   buyer
}

// Return is a request to send an order back.
type Return struct {
	ID, OrderID, Reason, Details string
}

// Address is a place to deliver to.
type Address struct {
	Street   string `json:"street"`
	Postcode string `json:"postcode"`
	City     string `json:"city"`
}

func (a Address) isWhole() bool { return a.Street != "" && a.Postcode != "" && a.City != "" }
