package plainhtml

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"chaperone/agent/order/money"
)

// cartAddress finds the link to the cart, or gives nil. Two of three signs must agree: what the link says, where it
// leads, and what the page's code calls it. On a page with a search, what it says is enough.
func (d *document) cartAddress() *url.URL {
	var best *url.URL
	mostSigns, hasSearch := 1, d.searchField() != nil
	for n := range elements(d.root) { // A link in a closed menu counts too.
		if !isPressable(n) {
			continue
		}
		to := d.target(n)
		if to == nil || proseSections.inFolded(foldName(to.Path)) {
			continue
		}
		said := caption(n)
		saysCart := namesCart(said) || namesCart(tooltip(n))
		leadsToCart := endsInCart(to)
		hasNoWords := len(wordsBesideAmounts(said)) == 0
		isCalledCart := cartWords.inFolded(markupNames(n)+" "+markupNames(n.Parent)) || hasNoWords && first(elements(n), func(icon *node) bool { return cartWords.inNamesOf(icon) }) != nil
		signs := countTrue(saysCart, leadsToCart, isCalledCart || hasNoWords && leadsToCart, saysCart && hasSearch)
		if signs <= mostSigns || !saysCart && !leadsToCart {
			continue
		}
		if changesCart := addWords.inText(said) || removeWords.inText(said) || emptiesCart(said, to); !changesCart && onlyReads(to) {
			best, mostSigns = to, signs
		}
	}
	return best
}

// emptiesCart tells "Empty cart" that clears it from "Cart (empty)" that shows it.
func emptiesCart(said string, to *url.URL) bool {
	return strings.HasPrefix(fold(said), "empty") && !endsInCart(to) || wholeCartWords.inFolded(foldName(to.RequestURI()))
}

func countTrue(conditions ...bool) int {
	return len(slices.DeleteFunc(conditions, func(holds bool) bool { return !holds }))
}

// wordsBesideAmounts gives a text's folded words, without its numbers and currencies.
func wordsBesideAmounts(said string) []string {
	return slices.DeleteFunc(strings.Fields(fold(said)), func(word string) bool {
		_, isCurrency := money.CurrencyOf(word)
		return isCurrency || strings.ContainsFunc(word, unicode.IsDigit)
	})
}

// namesCart reports whether a text names the cart and nothing else, as "My basket (2)" does and "Picnic basket" does not.
func namesCart(said string) bool {
	words := wordsBesideAmounts(said)
	return slices.ContainsFunc(words, cartWords.inFolded) && !slices.ContainsFunc(words, func(word string) bool {
		return !cartWords.inFolded(word) && !cartFillers.inFolded(word)
	})
}

// endsInCart reports whether the path's last step, or that of a route in the query, names the cart.
func endsInCart(address *url.URL) bool {
	routes := []string{address.Path}
	for _, values := range address.Query() {
		routes = append(routes, values...)
	}
	return slices.ContainsFunc(routes, func(route string) bool {
		route = strings.TrimSuffix(strings.Trim(route, "/"), "/index")
		step, _, _ := strings.Cut(route[strings.LastIndex(route, "/")+1:], ".")
		return namesCart(foldName(step))
	})
}

// showsEmptyCart finds the sign of an empty cart in a page's header, which some shops make a link only once it is filled.
func (d *document) showsEmptyCart() bool {
	return showsAny(d.root, func(n *node) bool {
		if !cartWords.inNamesOf(n) {
			return false
		}
		said := text(n)
		return namesCart(said) && (emptyWords.inText(said) || slices.Contains(strings.Fields(fold(said)), "0"))
	})
}

// namesShopProgram reports whether the page describes the program that wrote it as a shopping cart.
func (d *document) namesShopProgram() bool {
	return holdsAny(d.root, func(n *node) bool {
		return isTag(n, "meta") && attr(n, "name") == "generator" && cartWords.inText(attr(n, "content"))
	})
}

// searchField finds the field of the shop's search, or gives nil.
func (d *document) searchField() *node {
	var best *node
	mostSigns := 0
	for n := range elements(d.root) { // The field is often behind a button that opens it.
		if kind := inputType(n); kind != "search" && kind != "text" {
			continue
		}
		signs := countTrue(inputType(n) == "search", searchWords.inNamesOf(n), searchWords.inText(attr(n, "placeholder")+" "+d.ownLabel(n)))
		if form := d.formOf(n); form != nil {
			if slices.ContainsFunc(d.controls[form], func(other *node) bool { return other != n && asksForMore(other) }) {
				continue
			}
			saysSearch := slices.ContainsFunc(d.controls[form], func(button *node) bool { return isButton(button) && searchWords.inText(caption(button)) })
			signs += countTrue(saysSearch, saysSearch && !strings.EqualFold(attr(form, "method"), "post"), attr(form, "role") == "search", searchWords.inFolded(markupNames(form)+" "+foldName(attr(form, "action"))))
		}
		if signs >= 2 && signs > mostSigns {
			best, mostSigns = n, signs
		}
	}
	return best
}

// asksForMore reports whether a control makes its form something other than a plain search.
func asksForMore(control *node) bool {
	return isVisible(control) && (isTag(control, "textarea") || slices.Contains([]string{"text", "email", "password", "tel"}, inputType(control)))
}
