// Package classify judges from words what a tool, an address or a request does. Its functions are pure. It knows
// nothing of grants, sites or the browser, and trusts a page's hints only where they raise a class.
//
// It reads verbs and their objects through a lexicon of senses, so it judges what a tool does and not what it mentions.
package classify

import (
	"strings"

	"chaperone/agent/journal"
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
	Class journal.Class
	// Reason is one plain sentence for a shopper.
	Reason string
	// Spends is set when the tool buys, pays, books or moves money.
	Spends bool
	// MayBuy is set for a consequential tool that could place an order: any but one that only sends, cancels or deletes.
	MayBuy bool
	// ByWords is set when its words alone make it consequential.
	ByWords bool
}

// Classify gives a tool its class.
func Classify(t Tool) Verdict {
	d, source := judge(t)
	switch {
	case d.consequential():
		costs := d == spends || d == subscribes && !nameWords(t.Name+" "+t.Description).has(news|message)
		reason := "Its " + source + " says that it " + d.told() + "."
		return Verdict{Class: journal.Consequential, Reason: reason, Spends: costs, MayBuy: costs || d == controls, ByWords: true}
	case t.Consequential:
		return Verdict{Class: journal.Consequential, Reason: "The site marks it as consequential.", Spends: d == mayBuy, MayBuy: true}
	case t.PostsItself:
		return Verdict{Class: journal.Consequential, Reason: "It is a form that sends itself to the site.", Spends: d == mayBuy, MayBuy: true}
	case t.ReadOnly:
		return Verdict{Class: journal.Read, Reason: "The site marks it as read-only."}
	}
	return Verdict{Class: journal.Change, Reason: "The site does not mark it as read-only, so it may change something."}
}

// judge returns the greatest deed that a tool's words tell of, and which words those are.
func judge(t Tool) (d deed, source string) {
	name := nameWords(t.Name)
	d, source = nameDeed(name), "name"
	// A namespace may look like a verb: "review.pay".
	if dot := strings.LastIndexAny(strings.ReplaceAll(t.Name, "__", ".."), "./:"); dot >= 0 {
		if own := nameWords(t.Name[dot+1:]); len(own) > 0 && own[0].isSureVerb() && nameDeed(own).consequential() {
			d = max(d, nameDeed(own))
		}
	}
	if titled := nameDeed(nameWords(t.Title)); titled > d {
		d, source = titled, "title"
	}
	if d == spends {
		return d, source
	}
	said := describe(t)
	if d == controls && said.cost == saysCost {
		return spends, "description" // "one_click"
	}
	named := d
	if said.greatest > d {
		d, source = said.greatest, "description"
	}
	switch {
	case d == mayBuy && !said.stopsShort:
		d = spends
	case d == sends && (name.has(deal) || said.namesTill) && !name.has(info|part|message):
		d = spends
	case d < sends && said.cost == saysCost && said.first != looks && (named == looks || named == browses) && !name.has(info|part|cart|till|light):
		d, source = spends, "description" // "get_stamp", "open_chest"
	case d < controls && said.isFinal && name.has(remove|erase|cancel) && !name.has(cart|till|look):
		d, source = deletes, "description"
	case d > sends || named == browses || name.has(info|part) && named <= looks:
	case named == looks && (!name.has(service) || said.first <= looks): // but "get_premium" may be no reader
	case impliesPurchase(name, named, said):
		d, source = spends, "description"
	case named != unclear || name.has(info|part) || name.namesMany():
	// The name has no known verb, so what the tool deals with decides.
	case said.mentionsBuying && !said.explained && !said.stopsShort && !name.has(cart|light|basketry):
		d, source = spends, "description"
	case said.first != unclear:
	case said.namesDeal || said.actsOnDeal:
		d, source = spends, "description"
	case name.has(deal|till) || len(name) > 1 && name[0].senses == 0 && name[1:].hasText(funds...) && !name.hasText(balances...):
		d, source = spends, "name"
	}
	return d, source
}

// impliesPurchase is for a tool with no verb that buys, whose description leaves no other reading.
func impliesPurchase(name phrase, named deed, said reading) bool {
	if name.has(cart|till|basketry|erase|cancel) || name.has(remove) && said.cost != saysCost || said.stopsShort && said.cost != saysCost && !name.has(service) {
		return false
	}
	plainEdit := name.has(edit)
	return said.cost == saysCost && said.first != looks && !name.has(part) ||
		said.cost == namesCost && !plainEdit && (said.acts || named != unclear && said.first != looks) ||
		said.hintsAtBuying && !plainEdit && said.first == unclear
}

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
	named := nameDeed(nameWords(t.Name))
	return named >= edits || named == unclear && describe(t).first >= edits
}
