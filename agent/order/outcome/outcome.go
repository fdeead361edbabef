// Package outcome reads how an order ended: what the shop's reply or page says, and what all the evidence together
// means. Its functions are pure. It knows nothing of cards, tabs or the budget.
package outcome

import "chaperone/agent/core"

// Claim is what a shop says about an order.
type Claim int

// The claims that a reply or a page can make.
const (
	// Nothing means that the shop says nothing either way.
	Nothing Claim = iota
	// SaysPlaced means that the order is placed.
	SaysPlaced
	// SaysDeclined means that the order was declined, refused or cancelled.
	SaysDeclined
	// SaysFailed is an error that does not say whether an order was placed.
	SaysFailed
	// NeedsInput means that the shop asks for something before it goes on.
	NeedsInput
	// NeedsReview means that the order is not placed, and can be sent again once the buyer has reviewed it in the page.
	NeedsReview
	// NeedsBuyer means that the buyer has to act in the page, as for a payment challenge, and may place the order there.
	NeedsBuyer
	// UnderWay means that the order is being placed, or that its payment is awaited.
	UnderWay
	// SaysUnknown means that the shop itself cannot tell, or contradicts itself.
	SaysUnknown
	// NoOrder means that the call only filled the cart or closed a screen.
	NoOrder
	// SaysSuccess means that the call went well, with no word about an order.
	SaysSuccess

	// awaitsPayment is UnderWay of a kind that holds even if the order is said to be placed.
	awaitsPayment
	// unclear is a status or a sentence that is not understood, and so may speak against an order number.
	unclear
)

// Statement is what one reply or page says.
type Statement struct {
	Says Claim
	// Number is the order's number, and Total what the shop says that it charged. Either may be missing.
	Number string
	Total  *core.Money
}

// claims are all that the parts of one reply say.
type claims map[Claim]bool

// together gives the claim of a whole reply. Parts that contradict each other make it unknown.
func (c claims) together(hasNumber bool) Claim {
	goesOn := c[NeedsBuyer] || c[awaitsPayment] || c[UnderWay]
	switch {
	case c[SaysUnknown], c[SaysDeclined] && (c[SaysPlaced] || goesOn), c[SaysPlaced] && (c[SaysFailed] || c[NeedsInput]):
		return SaysUnknown
	case c[SaysDeclined]:
		return SaysDeclined
	case c[NeedsBuyer]:
		return NeedsBuyer
	case c[awaitsPayment]:
		return UnderWay
	case c[SaysPlaced]:
		return SaysPlaced
	case c[UnderWay]:
		return UnderWay
	case hasNumber && (c[SaysFailed] || c[NeedsInput] || c[NoOrder] || c[unclear]), c[SaysSuccess] && (c[SaysFailed] || c[NeedsInput] || c[unclear]):
		return SaysUnknown
	}
	for _, claim := range []Claim{NeedsInput, SaysFailed, NoOrder, SaysSuccess} {
		if c[claim] {
			return claim
		}
	}
	return Nothing
}
