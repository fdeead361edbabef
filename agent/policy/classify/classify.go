// Package classify judges from words what a tool, a call's input, an address or a request does. Its functions are pure.
// It knows nothing of grants, sites or the browser, and trusts a page's hints only where they raise a class.
//
// It judges what a tool does, and not what it mentions. A text is split into words (split.go), each word gets its
// possible meanings from lexicon.txt (lexicon.go), the verb and object of each clause are found (name.go, clause.go)
// and give an action (action.go), and the most serious action of the name, title and description wins (judge.go).
//
// It recognises two kinds of tool: the consequential and the routine. A tool that is neither is asked about each time.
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

	// takesFilters is set for a tool that searches or removes. A switch in its input, such as "preorder" or "confirm",
	// narrows or confirms that and starts nothing else.
	takesFilters bool
}

// Classify gives a tool its class.
func Classify(t Tool) Verdict {
	j := judge(t)
	switch {
	case j.action.consequential():
		return consequentialByWords(t, j)
	case t.Consequential:
		return j.consequentialBecause("The site marks it as consequential.")
	case t.PostsItself:
		return j.consequentialBecause("It is a form that sends itself to the site.")
	}
	v := Verdict{
		Class: core.Change, Reason: "The site does not mark it as read-only, so it may change something.",
		Routine: j.isRoutine(), takesFilters: j.takesFilters(),
	}
	if t.ReadOnly {
		v.Class, v.Reason = core.Read, "The site marks it as read-only."
	}
	return v
}

// consequentialBecause gives the verdict for a tool that is consequential although its words do not say so.
func (j judgement) consequentialBecause(reason string) Verdict {
	return Verdict{
		Class: core.Consequential, Reason: reason,
		Spends: j.action == startsCheckout || j.named == spends, MayBuy: !j.editsAccount(),
	}
}

func consequentialByWords(t Tool, j judgement) Verdict {
	v := Verdict{Class: core.Consequential, Reason: "Its " + j.source + " says that it " + j.action.asText() + ".", ByWords: true}
	words := nameWords(t.Name + " " + t.Title + " " + t.Description)
	switch j.action {
	case spends:
		v.Spends = true
	case subscribes:
		v.Spends = words.has(service) || !words.has(newsletter|message)
	case controls:
		v.MayBuy = true
	case sends:
		// A bare "submit" does not say what it sends, and that may be an order.
		v.MayBuy = t.Consequential && !words.has(message)
	}
	v.MayBuy = v.MayBuy || v.Spends
	return v
}

// editsAccount is true for "change_password" and "update_profile", which plainly buy nothing.
func (j judgement) editsAccount() bool {
	return j.named == edits && j.name.has(editVerb|removeVerb) && j.name.has(account) &&
		!j.name.has(money|service|transaction) && j.described.cost == noCost
}

// takesFilters is true for a tool whose name searches a list or removes something.
func (j judgement) takesFilters() bool {
	return j.named == edits && j.name.has(removeVerb|deleteVerb|cancelVerb|viewPart) ||
		(j.named == reads || j.named == navigates) && !j.name.has(cart|checkout)
}

// Reads reports whether a tool's words say that it only reads.
func Reads(t Tool) bool { return judge(t).action == reads }

// Acts reports whether a tool's words say that it changes something. Navigating does not count, and neither does a
// passing verb in the description of a tool whose name reads.
func Acts(t Tool) bool {
	j := judge(t)
	return j.action.consequential() || j.named >= edits || j.named == unclear && j.described.first >= edits
}
