package outcome

import (
	"net/http"

	"chaperone/agent/core"
)

// Evidence is all that is known about one attempt to order.
type Evidence struct {
	// Sent is set when the page got the call, and Answered when it then answered or threw.
	Sent, Answered bool
	// Reply is what the answer says. A thrown error is read with FromError.
	Reply Statement
	// RequestSent is set when a request that looks like an order went out. RequestStatus is its HTTP status, or 0.
	RequestSent   bool
	RequestStatus int
	// requestWasLost is set once any such request got no answer or a server error.
	requestWasLost bool
	// OtherRequestSent is set when a request that did not look like an order went out and was lost or ended in a server
	// error, so that the shop may have acted on it without saying so.
	OtherRequestSent bool
	// Page is what the page that followed says.
	Page Statement
	// CartEmptied is set when the cart had something in it before the call, and has nothing now.
	CartEmptied bool
}

// NoteRequest notes that a request that looks like an order is going out.
func (e *Evidence) NoteRequest() { e.RequestSent, e.RequestStatus = true, 0 }

// NoteRequestStatus notes how the shop answered such a request. The status is 0 if it did not.
func (e *Evidence) NoteRequestStatus(status int) {
	e.RequestStatus = status
	e.requestWasLost = e.requestWasLost || IsLost(status)
}

// IsLost reports whether a request's status, which is 0 for no answer, leaves it open whether the shop acted on it.
func IsLost(status int) bool { return status == 0 || status >= http.StatusInternalServerError }

// Judge decides an order's state, and gives the reason as one sentence for the shopper. An order is placed or not
// placed only when some evidence says so and none speaks against it.
func Judge(e Evidence) (state core.OrderState, reason string) {
	says := e.Reply.Says
	switch {
	case !e.Sent && !e.RequestSent:
		return core.NotPlaced, "The order was never sent to the shop."
	case says == SaysPlaced && e.RequestStatus >= http.StatusBadRequest:
		return core.OrderUnknown, "The page says that the order is placed, but the shop's server answered with an error."
	case says == SaysPlaced:
		return core.Placed, "The shop says that the order is placed."
	case says == SaysDeclined && e.Page.Says == SaysPlaced && (e.CartEmptied || e.Page.Number != ""):
		return core.OrderUnknown, "The shop says that the order did not go through, but its page confirms an order."
	case says == SaysDeclined:
		return core.NotPlaced, "The shop says that the order was declined or cancelled."
	case e.Page.Says == SaysPlaced && e.CartEmptied:
		return core.Placed, "The shop showed a confirmation, and the cart has emptied."
	case e.isUncontested() && (e.Reply.Number != "" || e.Page.Says == SaysPlaced && e.Page.Number != ""):
		return core.Placed, "The shop gave an order number."
	case e.isUncontested() && e.CartEmptied && (says == SaysSuccess || e.wasAccepted()):
		return core.Placed, "The shop accepted the order, and the cart has emptied."
	case e.isUncontested() && says == SaysSuccess && e.wasAccepted():
		return core.Placed, "The shop's server accepted the order."
	case says == NeedsBuyer:
		return core.OrderUnknown, "The order was left for you to finish in the shop's page."
	case says == UnderWay || e.Page.Says == UnderWay:
		return core.OrderUnknown, "The shop is still working on the order, or waits for its payment."
	case says == NeedsReview && e.Page.Says != SaysPlaced:
		return core.NotPlaced, "The shop wants you to review the order in its page first."
	case e.CartEmptied || e.Page.Says == SaysPlaced && says != NoOrder || says == SaysUnknown:
		return core.OrderUnknown, "The shop may have taken the order, but does not confirm it."
	}
	return judgeUnconfirmed(e)
}

// isUncontested reports whether nothing in the reply, the request or the page speaks against an order.
func (e Evidence) isUncontested() bool {
	return (e.Reply.Says == Nothing || e.Reply.Says == SaysSuccess) && e.RequestStatus < http.StatusBadRequest &&
		(e.Page.Says == Nothing || e.Page.Says == SaysPlaced)
}

// wasAccepted reports whether the server carried the order request out. Status 202 means only that it will try.
func (e Evidence) wasAccepted() bool {
	return e.RequestSent && (e.RequestStatus == http.StatusOK || e.RequestStatus == http.StatusCreated)
}

// judgeUnconfirmed decides an attempt of which nothing suggests that it placed an order.
func judgeUnconfirmed(e Evidence) (state core.OrderState, reason string) {
	says := e.Reply.Says
	stopped := says == SaysFailed || says == NeedsInput
	switch {
	case says == NoOrder && !e.RequestSent:
		return core.NotPlaced, "The call only changed the cart or the screen, and ordered nothing."
	case says == NeedsInput && !e.RequestSent:
		return core.NotPlaced, "The shop needs more from you before it takes the order."
	// An order request can look like any other, so a failure after a request that was lost proves nothing.
	case says == SaysFailed && !e.RequestSent && !e.OtherRequestSent:
		return core.NotPlaced, "The call failed before any order went out."
	// A shop may refuse a second try just because it took the first.
	case stopped && e.RequestSent && isRefusal(e.RequestStatus) && !e.requestWasLost:
		return core.NotPlaced, "The shop's server refused the order."
	case stopped && e.Page.Says == SaysDeclined:
		return core.NotPlaced, "The shop's page says that the order did not go through."
	case stopped:
		return core.OrderUnknown, "The call did not finish, but a request had already gone to the shop."
	case !e.Answered:
		return core.OrderUnknown, "The shop did not answer."
	}
	return core.OrderUnknown, "The shop's answer does not say whether the order was placed."
}

// isRefusal reports whether an HTTP status means that the server did not act. A timeout does not, nor does a conflict,
// which may be with an order that exists.
func isRefusal(status int) bool {
	return status >= http.StatusBadRequest && status < http.StatusInternalServerError &&
		status != http.StatusRequestTimeout && status != http.StatusConflict
}
