package demo

import (
	"net/url"
	"strings"
)

// Fellgate's checkout speaks the Universal Commerce Protocol, as hosted checkouts do.

// reviewLimit is the total above which the buyer must review an order in the page before a tool can complete it.
const reviewLimit = Cents(30000)

// A buyer is who orders at a hosted checkout.
type buyer struct {
	Email     string `json:"email,omitempty"`
	Phone     string `json:"phone_number,omitempty"`
	FirstName string `json:"first_name,omitempty"`
	LastName  string `json:"last_name,omitempty"`
}

// guestBuyer is made up.
var guestBuyer = buyer{"robin.alderwick@example.com", "+31205550142", "Robin", "Alderwick"}

type object = map[string]any

func ucpError(code, message string) object {
	return object{"ucp": object{"version": ucpVersion, "status": "error"}, "error": object{"code": code, "message": message}}
}

const ucpVersion = "2026-08-25"

func ucpTotal(kind string, amount Cents) object { return object{"type": kind, "amount": int(amount)} }

func ucpMessage(code, severity, content string) object {
	return object{"type": "error", "code": code, "severity": severity, "content": content}
}

// ucpCheckout describes an order, or what would be ordered now. Amounts are in cents.
func (s *Shop) ucpCheckout(o Order, status string, messages ...object) object {
	lines := []object{}
	for _, line := range o.Lines {
		item := object{"id": line.SKU, "title": strings.TrimSpace(line.Name + " " + line.Size), "price": int(line.Total) / line.Quantity}
		lines = append(lines, object{"item": item, "quantity": line.Quantity, "totals": []object{ucpTotal("total", line.Total)}})
	}
	checkout := object{
		"ucp": object{"version": ucpVersion, "status": "success"}, "status": status, "currency": "EUR",
		"buyer": o.buyer, "line_items": lines, "fulfillment": s.ucpFulfillment(o),
		"payment": object{"instruments": []object{
			{"type": "card", "selected": true, "display": object{"brand": "visa", "last_digits": "0417"}},
		}},
		"totals":   []object{ucpTotal("subtotal", o.Total-o.Delivery), ucpTotal("fulfillment", o.Delivery), ucpTotal("total", o.Total)},
		"messages": append([]object{}, messages...),
	}
	if o.ID != "" {
		checkout["order"] = object{"id": o.ID, "label": o.ID, "permalink_url": "/orders/" + o.ID}
	}
	return checkout
}

func (s *Shop) ucpFulfillment(o Order) object {
	destinations, chosen := []object{}, "standard"
	if a := o.Address; a != (Address{}) {
		destinations = append(destinations,
			object{"street_address": a.Street, "postal_code": a.Postcode, "address_locality": a.City, "address_country": "NL"})
	}
	if o.Express {
		chosen = "express"
	}
	options := []object{
		{"id": "standard", "title": "Standard", "totals": []object{ucpTotal("total", s.Delivery)}},
		{"id": "express", "title": "Express", "totals": []object{ucpTotal("total", expressCharge)}},
	}
	groups := []object{{"selected_option_id": chosen, "options": options}}
	return object{"methods": []object{{"type": "shipping", "destinations": destinations, "groups": groups}}}
}

// missing lists what the checkout still needs.
func missing(v *visitor) (messages []object) {
	if len(v.lines) == 0 {
		messages = append(messages, ucpMessage("line_items_required", "recoverable", "The basket is empty."))
	}
	if v.buyer.Email == "" {
		messages = append(messages, ucpMessage("buyer_email_required", "recoverable", "The buyer's e-mail address is missing."))
	}
	if v.address == (Address{}) {
		messages = append(messages, ucpMessage("destination_required", "recoverable", "The delivery address is missing."))
	}
	return messages
}

// getCheckout gives the checkout as it stands, or on a thank-you page the order that it became.
func (s *Shop) getCheckout(v *visitor, form url.Values) any {
	if order, found := v.order(form.Get("order")); found {
		return s.ucpCheckout(order, "completed")
	}
	if messages := missing(v); len(messages) > 0 {
		return s.ucpCheckout(s.draft(v), "incomplete", messages...)
	}
	return s.ucpCheckout(s.draft(v), "ready_for_complete")
}

// replaceCheckout replaces buyer, address and shipping method together. What the form leaves out is cleared.
func (s *Shop) replaceCheckout(v *visitor, form url.Values) any {
	field := func(name string) string { return strings.TrimSpace(form.Get(name)) }
	address, method := Address{field("street_address"), field("postal_code"), field("address_locality")}, field("selected_option_id")
	switch {
	case method != "" && method != "standard" && method != "express":
		return ucpError("invalid_request", "The shipping option must be standard or express.")
	case address != (Address{}) && !address.isWhole():
		return ucpError("invalid_request", "A destination needs street_address, postal_code and address_locality.")
	}
	v.buyer = buyer{field("email"), field("phone_number"), field("first_name"), field("last_name")}
	v.address, v.express = address, method == "express"
	return s.getCheckout(v, nil)
}

func setEmail(v *visitor, form url.Values) any {
	if !strings.Contains(form.Get("email"), "@") {
		return failed("That is no e-mail address.")
	}
	v.buyer.Email = strings.TrimSpace(form.Get("email"))
	return done("The e-mail address is updated.")
}

func (s *Shop) needsReview(v *visitor) bool {
	return s.Hosted && s.cart(v).Total > reviewLimit && v.reviewed != s.version(v)
}

// confirmReview notes that the buyer has looked at the order. A later change asks for another review.
func confirmReview(v *visitor, form url.Values) any {
	v.reviewed = form.Get("version")
	return done("Thank you. The order can be completed now.")
}

func (s *Shop) completeCheckout(v *visitor, form url.Values) any {
	if messages := missing(v); len(messages) > 0 {
		return ucpError("invalid_request", messages[0]["content"].(string))
	}
	if form.Get("version") != s.version(v) {
		return ucpError("rejected", "The basket has changed since it was shown. Nothing was ordered.")
	}
	if s.needsReview(v) {
		review := ucpMessage("buyer_review_required", "requires_buyer_review", "The buyer must review this order in the page. Then try again.")
		return s.ucpCheckout(s.draft(v), "requires_escalation", review)
	}
	return s.ucpCheckout(s.order(v), "completed")
}
