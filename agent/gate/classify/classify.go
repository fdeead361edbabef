// Package classify judges from words what a tool, an address or a request does. Its functions are pure. It knows
// nothing of grants, sites or the browser, and trusts a page's hints only where they raise a class.
//
// It reads verbs and their objects through a lexicon of senses, so it judges what a tool does and not what it mentions.
package classify

import "chaperone/agent/journal"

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
	// ByWords is set when its words alone make it consequential.
	ByWords bool
}

// Classify gives a tool its class.
func Classify(t Tool) Verdict {
	d, source := judge(t)
	switch {
	case d.consequential():
		return Verdict{journal.Consequential, "Its " + source + " says that it " + d.told() + ".", d == spends, true}
	case t.Consequential:
		return Verdict{Class: journal.Consequential, Reason: "The site marks it as consequential.", Spends: d == mayBuy}
	case t.PostsItself:
		return Verdict{Class: journal.Consequential, Reason: "It is a form that sends itself to the site.", Spends: d == mayBuy}
	case t.ReadOnly:
		return Verdict{Class: journal.Read, Reason: "The site marks it as read-only."}
	}
	return Verdict{Class: journal.Change, Reason: "The site does not mark it as read-only, so it may change something."}
}

// judge returns the greatest deed that a tool's words tell of, and which words those are.
func judge(t Tool) (d deed, source string) {
	name := nameWords(t.Name)
	d, source = nameDeed(name), "name"
	if titled := nameDeed(nameWords(t.Title)); titled > d {
		d, source = titled, "title"
	}
	if d == spends {
		return d, source
	}
	said := describe(t)
	named := d
	if said.greatest > d {
		d, source = said.greatest, "description"
	}
	// Where the words name a purchase and do not say what else the tool does, it is taken to make one.
	switch {
	case d == mayBuy && !said.stopsShort:
		d = spends
	case d == unclear && !t.ReadOnly && said.hintsAtBuying,
		d == edits && !t.ReadOnly && said.hintsAtBuying && said.first == unclear && !name.has(harmless|remove|erase|cancel):
		d, source = spends, "description"
	case named == unclear && said.first == unclear && !t.ReadOnly && name.has(deal|till) && !name.has(info|part) && !isPlural(name[len(name)-1]):
		d, source = spends, "name"
	}
	return d, source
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
