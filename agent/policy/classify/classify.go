// Package classify judges from words what a tool, an address or a request does. Its functions are pure. It knows
// nothing of grants, sites or the browser, and trusts a page's hints only where they raise a class.
//
// It reads verbs and their objects through a lexicon of senses, so it judges what a tool does and not what it mentions.
package classify

import (
	"chaperone/agent/core"
)

// Tool is what a page says about one of its tools.
type Tool struct {
	Name, Title, Description string
	// ReadOnly and Consequential are the page's hints.
	ReadOnly, Consequential bool
	// PostsItself is set for a form with autosubmit and the method POST.
	PostsItself bool
}

// Verdict is a tool's class, and why.
type Verdict struct {
	Class core.Class
	// Reason is one plain sentence for a shopper.
	Reason string
	// Spends is set when the tool buys, pays, books or moves money.
	Spends bool
	// MayBuy is set for a consequential tool that could place an order, which therefore gets the preview and the budget.
	MayBuy bool
	// Routine is set when the tool is positively recognised as one that searches, reads, navigates, or edits a cart or a
	// checkout. It is never set for a consequential tool.
	Routine bool
	// ByWords is set when its words alone make it consequential.
	ByWords bool
}

// Classify gives a tool its class.
func Classify(t Tool) Verdict {
	d, source := judge(t)
	switch {
	case d.consequential():
		costs := d == spends || d == subscribes && isPaidFor(nameWords(t.Name+" "+t.Description))
		mayOrder := costs || d == controls || t.Consequential && d == sends && !sendsMessage(t)
		reason := "Its " + source + " says that it " + d.told() + "."
		return Verdict{Class: core.Consequential, Reason: reason, Spends: costs, MayBuy: mayOrder, ByWords: true}
	case t.Consequential:
		return Verdict{Class: core.Consequential, Reason: "The site marks it as consequential.", Spends: d == mayBuy, MayBuy: true}
	case t.PostsItself:
		return Verdict{Class: core.Consequential, Reason: "It is a form that sends itself to the site.", Spends: d == mayBuy, MayBuy: true}
	case t.ReadOnly:
		return Verdict{Class: core.Read, Reason: "The site marks it as read-only.", Routine: Routine(t.Name)}
	}
	return Verdict{Class: core.Change, Reason: "The site does not mark it as read-only, so it may change something.", Routine: Routine(t.Name)}
}

// sendsMessage tells "send_message" from a bare "submit", which may send an order.
func sendsMessage(t Tool) bool {
	return nameWords(t.Name + " " + t.Title + " " + t.Description).has(message)
}

// OnlyReadsCart reports whether a tool plainly does nothing but read the cart or the checkout, so that it may be called
// without a grant.
func OnlyReadsCart(t Tool) bool {
	if CartReader(t) == 0 {
		return false
	}
	name := nameWords(t.Name)
	return t.ReadOnly || name.has(cart|till) && describe(t, name).greatest <= looks
}

// isPaidFor tells a subscription to a plan from one to a newsletter.
func isPaidFor(words phrase) bool { return words.has(service) || !words.has(news|message) }

func (d deed) told() string {
	switch d {
	case spends:
		return "buys, books or moves money"
	case subscribes:
		return "starts or changes a subscription"
	case cancels:
		return "cancels an order or a plan"
	case deletes:
		return "deletes something for good"
	case sends:
		return "sends something in your name"
	default:
		return "clicks, approves or runs script for you"
	}
}

// Reads reports whether a tool's words say that it only reads.
func Reads(t Tool) bool {
	d, _ := judge(t)
	return d == looks
}

// Acts reports whether a tool's words say that it changes something. Browsing does not count, and neither does a
// passing verb in the description of a tool whose name reads.
func Acts(t Tool) bool {
	if d, _ := judge(t); d.consequential() {
		return true
	}
	name := nameWords(t.Name)
	named := nameDeed(name)
	return named >= edits || named == unclear && describe(t, name).first >= edits
}
