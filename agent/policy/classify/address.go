package classify

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"chaperone/agent/core"
)

// Address gives a class to the opening of an address, by its path, its query and the text of the link that leads to
// it. The text may be empty. The first page of a checkout is an ordinary page, and its last step is a purchase.
func Address(u *url.URL, linkText string) Verdict {
	text := nameWords(linkText)
	lastStep := Verdict{Class: core.Consequential, Spends: true, MayBuy: true, ByWords: true}
	switch {
	case confirmsOrder(u) || confirmsOrder(routeInFragment(u)):
		lastStep.Reason = "Its address looks like the last step of a checkout, which may place the order."
		return lastStep
	case saysPlaceOrder(text, u):
		lastStep.Reason = "The link's text says that it places the order."
		return lastStep
	case addressActs(u):
		return Verdict{Class: core.Change, Reason: "Its address looks as if opening it changes something."}
	case textActs(text) && !isCheckoutPage(u):
		return Verdict{Class: core.Change, Reason: "The link's text says that it changes something."}
	}
	return Verdict{Class: core.Read, Reason: "It is an ordinary address.", Routine: true}
}

// routeInFragment returns the address that a single-page app keeps after the "#".
func routeInFragment(u *url.URL) *url.URL {
	route, query, _ := strings.Cut(u.Fragment, "?")
	if !strings.Contains(route, "/") {
		return &url.URL{}
	}
	return &url.URL{Path: route, RawQuery: query}
}

var assetEndings = strings.Fields(".js .mjs .css .map .svg .png .gif .jpg .webp .woff2")

// confirmsOrder reports whether a GET of the address may place an order: its path or its query names an order or the
// checkout, and a verb that finishes it.
func confirmsOrder(u *url.URL) bool {
	if slices.Contains(assetEndings, path.Ext(u.Path)) {
		return false
	}
	steps := pathSegments(u.Path)
	if isArticle(steps) || slices.ContainsFunc(steps, isTelemetry) {
		return false
	}
	query := u.Query()
	named := append(operations(query), query["step"]...)
	for key, values := range query {
		if slices.Contains([]string{"", "1", "true", "yes"}, values[0]) {
			named = append(named, key) // ?confirm=1
		}
	}
	return endsByOrdering(steps) || slices.ContainsFunc(named, func(operation string) bool {
		more := pathSegments(operation)
		return len(more) > 0 && endsByOrdering(slices.Concat(steps, more))
	})
}

// endsByOrdering is true for /checkout/confirm, /place-order, /checkout_process and /payment/cod.confirm.
func endsByOrdering(steps []phrase) bool {
	if len(steps) == 0 {
		return false
	}
	last := steps[len(steps)-1]
	if len(last) > 3 || last.has(information|setting|cartPart|account|message|determiner) {
		return false
	}
	verb := last.at(slices.IndexFunc(last, func(w word) bool { return w.is(finishVerb) && !w.is(harmlessVerb|chargedParticiple) && !endsInS(w) }))
	if verb.text == "" || verb.isForm("secure", "repeat", "issue", "collect") {
		return len(last) == 1 && last.hasText("pay") && nearestResource(steps[:len(steps)-1]).has(transaction|checkout|cart)
	}
	return last.has(transaction|checkout) || nearestResource(steps[:len(steps)-1]).has(transaction|checkout|cart)
}

// isArticle is true for an address under /help, /blog or /products, whose further steps are titles and no commands.
func isArticle(steps []phrase) bool {
	return len(steps) > 1 && steps[len(steps)-2].hasText("help", "faq", "support", "blog", "blogs", "news", "pages", "docs", "wiki",
		"products", "product", "collections", "category", "catalogue")
}

// isCheckoutPage is true for the plain address of a cart, or of a checkout's first page.
func isCheckoutPage(u *url.URL) bool {
	steps := pathSegments(u.Path)
	return u.RawQuery == "" && len(steps) > 0 && steps[len(steps)-1].has(cart|checkout)
}

// saysPlaceOrder is true for the text of a shop's last button. Many languages use the same words for going to the
// checkout ("Finalizar compra"), so on a link to its first page only the plainest count.
func saysPlaceOrder(text phrase, u *url.URL) bool {
	const longest = 6
	if len(text) > longest || text.has(condition|questionOpener|information|setting) || nameAction(text) != spends {
		return false
	}
	if isBinding(text) || text.hasText("place", "confirm", "submit") {
		return true
	}
	pays := text.hasText("pay", "bezahlen", "payer", "pagar", "paga", "betalen", "betala") && (len(text) <= 2 || text.has(finishVerb)) &&
		text.at(1).text != "pay" // "Apple Pay"
	return !isCheckoutPage(u) && (pays || text.has(finishVerb) && text.has(transaction|checkout))
}

// signOutWords make a step of a path, or a link's text, act with no object.
var signOutWords = strings.Fields(`logout log_out signout sign_out logoff log_off optout
	abmelden ausloggen deconnexion cerrar_sesion salir esci sair uitloggen afmelden wyloguj logga_ut logg_ut log_ud odhlasit`)

// textActs is true for "Add to cart", "Remove", "Order again" and "Sign out", and not for the title of a product.
func textActs(text phrase) bool {
	const longest = 4
	if len(text) == 0 || len(text) > longest {
		return false
	}
	verb := text[0]
	switch {
	case text.hasText(signOutWords...), verb.is(unsubscribeVerb), verb.text == "reorder", verb.is(buyVerb) && text.hasText("again"):
		return true
	case verb.is(removeVerb|deleteVerb) && !verb.is(navigateVerb):
		return len(text) == 1 && verb.text != "clear" || text.has(cart|account) || text.hasText("item")
	}
	return fillsCart(text, true) || verb.is(cancelVerb) && text.has(transaction) && !text.has(determiner) ||
		text.hasText("warenkorb") && text.hasText("in")
}

// addressActs reports whether a GET of the address may change something, as /cart/add and /logout do.
func addressActs(u *url.URL) bool {
	query := u.Query()
	for key := range query {
		if words := nameWords(key); len(words) > 1 && segmentActs(words) && !words.has(viewPart) || strings.HasSuffix(key, "logout") {
			return true // ?add-to-cart=7
		}
	}
	steps := pathSegments(u.Path + "/" + u.Fragment)
	inPath := len(steps)
	for _, operation := range operations(query) {
		steps = append(steps, pathSegments(operation)...)
	}
	for i, step := range steps {
		// Long steps are the titles of products and articles, and so is "/help/cancel-an-order".
		if len(step) > 4 && !step[0].is(cart) || len(step) > 1 && i < inPath && isArticle(steps[:i+1]) && !step.has(cart) {
			continue
		}
		if segmentActs(step) && (u.RawQuery != "" || !showsForm(steps[:i+1])) {
			return true
		}
		// A cart permalink fills the cart: /cart/123:1.
		if step.has(cart) && i == len(steps)-1 && strings.Contains(path.Base(u.Path), ":") {
			return true
		}
	}
	return false
}

// showsForm is true for a path that ends as /reviews/add and /password-reset do. With no query it has nothing to send.
func showsForm(steps []phrase) bool {
	last := steps[len(steps)-1]
	return last.hasText("password") || last.has(putVerb|createVerb) && slices.Concat(steps[max(0, len(steps)-2):]...).has(message)
}

// pageVerbs are verbs that, as a step of a path, name a page: /new, /contact, /register.
var pageVerbs = strings.Fields("new edit book store contact gift manage secure do register sign_up signup sell")

func segmentActs(step phrase) bool {
	if step.hasText(signOutWords...) || step.hasText("verify", "discount", "reorder") {
		return true
	}
	i := mainVerb(step)
	if i < 0 || len(step) > 1 && !step.has(cart|transaction|account|disposable|message) && !step.hasText("now", "again") {
		return false
	}
	verb := step[i]
	return !verb.is(readVerb|navigateVerb|startVerb) && (!verb.is(anyNoun) || len(step) > 1 && i == 0) && !slices.Contains(pageVerbs, verb.text)
}
