package guide

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"chaperone/agent/core"
)

// Tool is what the guide needs to know of a tool on offer.
type Tool struct {
	Name   string
	Schema json.RawMessage
	// Class is empty for Chaperone's own tools.
	Class core.Class
	// MayBuy is set if the tool could place an order.
	MayBuy bool
}

// ofPage reports whether the tool is a page's, and not one of Chaperone's own.
func (t Tool) ofPage() bool { return t.Class != "" }

// A role is a tool's place on the usual way through a shop: search, add, check out. It is guessed from the name, since
// a wrong guess costs little: the tool is then offered a step later.
type role int

const (
	other role = iota
	searches
	showsProduct
	readsCart
	adds
	editsCart
	setsDelivery
	opensCheckout
	buys
)

var wordInName = regexp.MustCompile(`[A-Z]+[a-z]*|[a-z]+`)

func (t Tool) nameWords() []string {
	return strings.Fields(strings.ToLower(strings.Join(wordInName.FindAllString(t.Name, -1), " ")))
}

func (t Tool) role() role {
	words := t.nameWords()
	has := func(wanted ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
	}
	reads, cart := t.Class == core.Read || has("get", "view", "show", "read", "list"), has("cart", "basket", "bag")
	switch {
	case !t.ofPage():
		return other
	case t.MayBuy:
		return buys
	case has("search", "find", "browse") && !has("policies", "faqs", "help", "orders"):
		return searches
	case reads && (cart || has("checkout")):
		return readsCart
	case reads && has("product", "item") && !has("reviews"):
		return showsProduct
	case reads:
		return other
	case has("delivery", "shipping", "address"), has("checkout") && has("update", "set", "edit"):
		return setsDelivery
	case has("checkout"):
		return opensCheckout
	case cart && has("add"):
		return adds
	case cart:
		return editsCart
	}
	return other
}

// Searches reports whether the tool looks for products.
func (t Tool) Searches() bool { return t.role() == searches }

// Changes reports whether a call of the tool may have changed the cart.
func (t Tool) Changes() bool {
	return t.ofPage() && t.Class != core.Read && !slices.Contains([]role{searches, showsProduct, readsCart}, t.role())
}

func anyHasRole(tools []Tool, roles ...role) bool {
	return slices.ContainsFunc(tools, func(t Tool) bool { return slices.Contains(roles, t.role()) })
}
