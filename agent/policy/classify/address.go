package classify

import (
	"net/url"
	"slices"

	"chaperone/agent/core"
)

// Address gives a class to the opening of an address, by its path, its query and the text of the link that leads to
// it. The text may be empty.
func Address(u *url.URL, linkText string) Verdict {
	lastStep := Verdict{Class: core.Consequential, Spends: true, MayBuy: true, ByWords: true}
	switch {
	case confirmsOrder(u):
		lastStep.Reason = "Its address looks like the last step of a checkout, which may place the order."
		return lastStep
	case saysPlaceOrder(nameWords(linkText)):
		lastStep.Reason = "The link's text says that it places the order."
		return lastStep
	case ActingPath(u):
		return Verdict{Class: core.Change, Reason: "Opening this address may change something."}
	}
	return Verdict{Class: core.Read, Reason: "It is an ordinary address."}
}

func saysPlaceOrder(text phrase) bool {
	return len(text) <= 4 && text.has(finish) && text.has(deal) && nameDeed(text) == spends
}

// confirmsOrder reports whether a GET of the address may place an order.
func confirmsOrder(u *url.URL) bool {
	steps := pathSteps(u.Path + "/" + u.Fragment)
	ends := func(steps []phrase) bool {
		return len(steps) > 0 && steps[len(steps)-1].has(finish) && len(steps[len(steps)-1]) <= 3 && ordersAt(steps, false)
	}
	return ends(steps) || slices.ContainsFunc(actions(u.Query()), func(action string) bool {
		return ends(slices.Concat(steps, pathSteps(action)))
	})
}
