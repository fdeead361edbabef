package outcome

import (
	"testing"

	"chaperone/agent/core"
)

func TestTheEvidenceDecidesTheState(t *testing.T) {
	says := func(c Claim) Statement { return Statement{Says: c} }
	numbered := Statement{Number: "A-7"}
	for name, c := range map[string]struct {
		Evidence
		want core.OrderState
	}{
		"the shop says placed":                   {Evidence{Reply: says(SaysPlaced)}, core.Placed},
		"an order number":                        {Evidence{Reply: numbered}, core.Placed},
		"a confirmation and an emptied cart":     {Evidence{Reply: says(UnderWay), Page: says(SaysPlaced), CartEmptied: true}, core.Placed},
		"a confirmation with a number":           {Evidence{Page: Statement{Says: SaysPlaced, Number: "37"}}, core.Placed},
		"success and an emptied cart":            {Evidence{Reply: says(SaysSuccess), CartEmptied: true}, core.Placed},
		"success and an accepted request":        {Evidence{Reply: says(SaysSuccess), RequestSent: true, RequestStatus: 201}, core.Placed},
		"an accepted request, an emptied cart":   {Evidence{RequestSent: true, RequestStatus: 200, CartEmptied: true}, core.Placed},
		"declined":                               {Evidence{Reply: says(SaysDeclined), RequestSent: true, RequestStatus: 200}, core.NotPlaced},
		"a failure before any request":           {Evidence{Reply: says(SaysFailed)}, core.NotPlaced},
		"a failure that the server refused":      {Evidence{Reply: says(SaysFailed), RequestSent: true, RequestStatus: 402}, core.NotPlaced},
		"input is needed before the request":     {Evidence{Reply: says(NeedsInput), OtherRequestSent: true}, core.NotPlaced},
		"a review step":                          {Evidence{Reply: says(NeedsReview), RequestSent: true}, core.NotPlaced},
		"only the cart was filled":               {Evidence{Reply: says(NoOrder), OtherRequestSent: true}, core.NotPlaced},
		"nothing either way":                     {Evidence{}, core.OrderUnknown},
		"success alone":                          {Evidence{Reply: says(SaysSuccess)}, core.OrderUnknown},
		"success and a request that is queued":   {Evidence{Reply: says(SaysSuccess), RequestSent: true, RequestStatus: 202}, core.OrderUnknown},
		"a confirmation alone":                   {Evidence{Page: says(SaysPlaced)}, core.OrderUnknown},
		"an emptied cart alone":                  {Evidence{CartEmptied: true}, core.OrderUnknown},
		"placed, but the server failed":          {Evidence{Reply: says(SaysPlaced), RequestSent: true, RequestStatus: 500}, core.OrderUnknown},
		"a number, but the server failed":        {Evidence{Reply: numbered, RequestSent: true, RequestStatus: 500}, core.OrderUnknown},
		"a number, but the page says declined":   {Evidence{Reply: numbered, Page: says(SaysDeclined)}, core.OrderUnknown},
		"a number, but the payment is awaited":   {Evidence{Reply: Statement{Says: UnderWay, Number: "A-7"}}, core.OrderUnknown},
		"declined, but the page confirms":        {Evidence{Reply: says(SaysDeclined), Page: says(SaysPlaced), CartEmptied: true}, core.OrderUnknown},
		"a failure after the order request":      {Evidence{Reply: says(SaysFailed), RequestSent: true, RequestStatus: 502}, core.OrderUnknown},
		"a failure and a conflict":               {Evidence{Reply: says(SaysFailed), RequestSent: true, RequestStatus: 409}, core.OrderUnknown},
		"a failure after a lost request":         {Evidence{Reply: says(SaysFailed), OtherRequestSent: true}, core.OrderUnknown},
		"a failure, but the cart has emptied":    {Evidence{Reply: says(SaysFailed), CartEmptied: true}, core.OrderUnknown},
		"input is needed after the request":      {Evidence{Reply: says(NeedsInput), RequestSent: true}, core.OrderUnknown},
		"a review, and then a confirmation":      {Evidence{Reply: says(NeedsReview), Page: Statement{Says: SaysPlaced, Number: "37"}}, core.OrderUnknown},
		"a payment challenge":                    {Evidence{Reply: says(NeedsBuyer)}, core.OrderUnknown},
		"the shop cannot tell":                   {Evidence{Reply: says(SaysUnknown)}, core.OrderUnknown},
		"the cart was filled, and an order sent": {Evidence{Reply: says(NoOrder), RequestSent: true}, core.OrderUnknown},
	} {
		c.Sent, c.Answered = true, true
		if got, reason := Judge(c.Evidence); got != c.want || reason == "" {
			t.Errorf("%s: got %s (%s), want %s", name, got, reason, c.want)
		}
	}
}

func TestARefusalCountsOnlyIfNoEarlierOrderRequestWasLost(t *testing.T) {
	for first, want := range map[int]core.OrderState{0: core.OrderUnknown, 504: core.OrderUnknown, 401: core.NotPlaced} {
		e := Evidence{Sent: true, Answered: true, Reply: Statement{Says: SaysFailed}}
		for _, status := range []int{first, 400} {
			e.NoteRequest()
			e.NoteRequestStatus(status)
		}
		if got, _ := Judge(e); got != want {
			t.Errorf("status %d and then 400: got %s, want %s", first, got, want)
		}
	}
}

func TestAnOrderRequestCountsThoughItsCallWasWithdrawn(t *testing.T) {
	if got, _ := Judge(Evidence{RequestSent: true}); got != core.OrderUnknown {
		t.Errorf("got %s", got)
	}
}

func TestACallThatWasNeverSentPlacedNothingAndOneNeverAnsweredMayHave(t *testing.T) {
	if got, _ := Judge(Evidence{}); got != core.NotPlaced {
		t.Errorf("never sent: got %s", got)
	}
	if got, _ := Judge(Evidence{Sent: true}); got != core.OrderUnknown {
		t.Errorf("never answered: got %s", got)
	}
}
