package demo

import (
	"net/url"
	"slices"
	"strings"
)

// The streets are made up.
var (
	guestAddress = Address{"1 Practice Lane", "1000 AA", "Amsterdam"}
	homeAddress  = Address{"27 Larchmere Walk", "3511 XK", "Utrecht"}
	workAddress  = Address{"140 Tidewater Quay", "3011 ZR", "Rotterdam"}

	savedAddresses = map[string]Address{"home": homeAddress, "work": workAddress}
	returnReasons  = []string{"Wrong size", "Damaged", "Not as described", "Changed my mind"}
)

// describeAddress describes an address for the cart, which any tool may read. No part of a saved address is in it.
func describeAddress(a Address) string {
	switch a {
	case Address{}:
		return "No address yet"
	case guestAddress:
		return "Practice address, Netherlands"
	case homeAddress:
		return "Home, Netherlands"
	case workAddress:
		return "Work, Netherlands"
	}
	return "Address in " + a.City
}

func signIn(v *visitor, _ url.Values) any {
	v.signedIn = true
	if v.address == guestAddress {
		v.address = homeAddress
	}
	return done("Signed in to the practice account.")
}

func signOut(v *visitor, _ url.Values) any {
	v.signedIn, v.address = false, guestAddress
	return done("Signed out.")
}

func signedIn(act action) action {
	return func(v *visitor, form url.Values) any {
		if !v.signedIn {
			return refused("Nobody is signed in.")
		}
		return act(v, form)
	}
}

func listOrders(v *visitor, _ url.Values) any {
	return map[string]any{"orders": append([]Order{}, v.orders...)}
}

func listAddresses(*visitor, url.Values) any { return savedAddresses }

func (v *visitor) order(id string) (Order, bool) {
	i := slices.IndexFunc(v.orders, func(o Order) bool { return strings.EqualFold(o.ID, strings.TrimSpace(id)) })
	if i < 0 {
		return Order{}, false
	}
	return v.orders[i], true
}

func requestReturn(v *visitor, form url.Values) any {
	order, found := v.order(form.Get("order_id"))
	switch {
	case !found:
		return failed("You have no order with that number.")
	case !slices.Contains(returnReasons, form.Get("reason")):
		return failed("The reason must be one of: %s.", strings.Join(returnReasons, ", "))
	case slices.ContainsFunc(v.returns, func(r Return) bool { return r.OrderID == order.ID }):
		return refused("That order is already being returned.")
	}
	r := Return{ID: newID("RET"), OrderID: order.ID, Reason: form.Get("reason"), Details: form.Get("details")}
	v.returns = append(v.returns, r)
	return done("Return %s is registered.", r.ID)
}
