package outcome

import (
	"encoding/json"
	"regexp"
	"strings"

	"chaperone/agent/order/cart"
	"chaperone/agent/toolresult"
)

var (
	declined = regexp.MustCompile(`(?i)declined|refused|cancelled|rejected|invalid_request|not_placed`)
	placed   = regexp.MustCompile(`(?i)"(?:placed|completed|confirmed)"|order (?:is |was |has been )?(?:placed|confirmed|received)`)
)

// FromResult reads what a tool returned.
func FromResult(result json.RawMessage) Statement {
	a := toolresult.Unwrap(result)
	v, text := a.Value, string(a.JSON())
	s := Statement{Total: cart.FromResult(result).Total}
	for _, path := range []string{"order.id", "orderId", "order_id", "orderNumber", "order_number", "number"} {
		if s.Number == "" {
			s.Number = v.Get(path).String()
		}
	}
	switch {
	case strings.Contains(text, "buyer_review_required"):
		s.Says = NeedsReview
	case declined.MatchString(text):
		s.Says = SaysDeclined
	case a.Status == toolresult.NeedsInput:
		s.Says = NeedsInput
	case a.Failed() || v.Get("success").Raw == "false" || v.Get("error").Str != "":
		s.Says = SaysFailed
	case placed.MatchString(text):
		s.Says = SaysPlaced
	case strings.Contains(text, "to your cart"):
		s.Says = NoOrder
	}
	return s
}

// FromError reads the message of an error that a tool threw.
func FromError(message string) Statement {
	if declined.MatchString(message) {
		return Statement{Says: SaysDeclined}
	}
	return Statement{Says: SaysFailed}
}

// FromPage reads the page that followed an order.
func FromPage(_, title, text string) Statement {
	if placed.MatchString(title + "\n" + text) {
		return Statement{Says: SaysPlaced, Total: cart.FromText(text).Total}
	}
	return Statement{}
}
