package classify

import (
	"cmp"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"text/scanner"
	"unicode"

	"github.com/tidwall/gjson"
)

// actionKeys are the parameters in which sites name what a request is to do.
var actionKeys = strings.Fields(`action _action do op cmd task act fnc method route controller dispatch main_page p r
	wc-ajax rest_route operationname intent`)

// controllerKeys are those in which they name what it is done to.
var controllerKeys = []string{"cl", "module", "view", "page", "resource"}

// actingWords make a step act with no object. Most of them sign the person out.
var actingWords = strings.Fields(`logout log_out signout sign_out logoff log_off optout verify discount reorder
	abmelden ausloggen deconnexion cerrar_sesion salir esci sair uitloggen afmelden wyloguj logga_ut logg_ut log_ud odhlasit`)

// ActingPath reports whether a GET of the address may act, as /cart/add and /logout do.
func ActingPath(u *url.URL) bool {
	steps := pathSteps(u.Path + "/" + u.Fragment)
	for key := range u.Query() {
		if words := nameWords(key); len(words) > 1 && stepActs(words) || strings.HasSuffix(key, "logout") {
			return true // ?add-to-cart=7
		}
	}
	for _, action := range actions(u.Query()) {
		steps = append(steps, pathSteps(action)...)
	}
	for i, step := range steps {
		// Long steps are the titles of products and articles, and so is "/help/cancel-an-order".
		if len(step) > 4 && !step[0].is(cart) || step.has(the) && i > 0 && steps[i-1].has(info) {
			continue
		}
		if stepActs(step) {
			return true
		}
		// A cart permalink fills the cart: /cart/123:1.
		if step.has(cart) && i == len(steps)-1 && strings.Contains(path.Base(u.Path), ":") {
			return true
		}
	}
	return false
}

func stepActs(step phrase) bool {
	if step.hasText(actingWords...) {
		return true
	}
	v := mainVerb(step)
	if v < 0 || len(step) > 1 && !step.has(cart|deal|account|light|message) && !step.hasText("now") {
		return false
	}
	return !step[v].is(look|move|start) && (!step[v].is(nouns) || len(step) > 1 && v == 0) &&
		!step[v:v+1].hasText("new", "edit", "book", "store", "contact", "gift", "manage", "secure", "do", "register", "sign_up", "signup", "sell")
}

// pathSteps returns the words of each step of a path, leaving out ids and file endings.
func pathSteps(address string) (steps []phrase) {
	for step := range strings.SplitSeq(address, "/") {
		switch ending := path.Ext(step); ending {
		case ".js", ".json", ".php", ".html", ".aspx", ".do", ".jsp":
			step = strings.TrimSuffix(step, ending)
		}
		digits := len(step) - len(strings.Map(func(r rune) rune {
			if unicode.IsDigit(r) {
				return -1
			}
			return r
		}, step))
		if words := nameWords(step); len(words) > 0 && (digits == 0 || words.has(deal|till|buy) && digits <= 2) {
			steps = append(steps, words)
		}
	}
	return steps
}

// actions returns what the parameters name, with a controller put before its action: "order/execute".
func actions(values url.Values) (named []string) {
	var controller string
	for key, list := range values {
		if slices.Contains(controllerKeys, strings.ToLower(key)) {
			controller = max(controller, list[0])
		}
	}
	for key, list := range values {
		if slices.Contains(actionKeys, strings.ToLower(key)) {
			for _, action := range list {
				named = append(named, path.Join(controller, action))
			}
		}
	}
	return named
}

// OrderRequest reports whether a request creates an order or a payment, going by its path, an action named in its query
// or body, or its GraphQL mutations. Cart edits, searches, analytics and look-ups of orders do not.
func OrderRequest(method string, u *url.URL, body string) bool {
	switch method = strings.ToUpper(method); method {
	case http.MethodHead, http.MethodOptions, http.MethodDelete:
		return false
	case http.MethodGet:
		return confirmsOrder(u)
	}
	steps := pathSteps(u.Path)
	if slices.ContainsFunc(steps, isTelemetry) || path.Base(path.Dir(u.Path)) == "events" {
		return false
	}
	if ordersAt(steps, method == http.MethodPost) || batchOrders(body) {
		return true
	}
	// An action may name its object or leave it to the path.
	return slices.ContainsFunc(append(actions(u.Query()), bodyActions(body)...), func(action string) bool {
		named := pathSteps(action)
		return len(named) > 0 && ordersAt(slices.Concat(steps, named), true)
	})
}

// batchOrders reports whether a body lists further requests, as WordPress's and OData's batches do, of which one orders.
func batchOrders(body string) bool {
	requests := gjson.Get(body, "requests")
	if !requests.IsArray() {
		return false
	}
	return slices.ContainsFunc(requests.Array(), func(request gjson.Result) bool {
		u, err := url.Parse(cmp.Or(request.Get("path").Str, request.Get("url").Str))
		return err == nil && OrderRequest(cmp.Or(request.Get("method").Str, http.MethodPost), u, "")
	})
}

func isTelemetry(step phrase) bool {
	return step.hasText("analytics", "telemetry", "metrics", "beacon", "pixel", "log", "logs", "track", "tracking", "monorail")
}

// ordersAt judges a path by its last step, with those before as the object of a bare verb: /orders, /checkout/complete.
// A PUT or PATCH to a plain noun edits what exists, unless it makes a cart's order.
func ordersAt(steps []phrase, creates bool) bool {
	if len(steps) == 0 {
		return false
	}
	last, owner := steps[len(steps)-1], ownerOf(steps[:len(steps)-1])
	head := last[len(last)-1]
	switch {
	case last.hasText("validation", "execution", "authorization", "authorisation") && len(last) == 1:
		return owner.has(deal) || owner.has(money) && !owner.has(purse)
	case !last.has(nouns|buy) && last.has(finish|create|send) && !last.hasText("collect"):
		return owner.has(deal|buy) && !owner.has(till) || owner.has(cart|till) && !last.has(create)
	case last.hasText("intents") && last.has(deal):
		return creates
	case len(last) == 2 && last[0].text == "payment" && head.text == "information":
		return creates && owner.has(cart) // Magento places its order here
	case !slices.ContainsFunc(last, func(w word) bool { return w.is(verbs) && !w.is(nouns) }):
		return head.is(deal) && (creates || owner.has(cart)) || creates && head.is(till) && !isPlural(head)
	case last[0].is(put) || last[0].text == "save":
		object := last[1:].until(link)
		return len(object) == 1 && object.has(deal) && !object.hasText("tip") // "saveOrder", "addPaymentToOrder"
	}
	return nameDeed(last) >= subscribes && !last.has(subscribe) || last.has(finish) && last.has(cart|till) && last.hasText("completion")
}

// ownerOf returns the nearest step that names a thing. It looks past an id or a provider, as in /payment/cod/confirm.
func ownerOf(steps []phrase) phrase {
	const farthest = 3
	for _, step := range slices.Backward(steps[max(0, len(steps)-farthest):]) {
		if step.has(nouns|buy) && !step.has(look) {
			return step
		}
	}
	return nil
}

// bodyActions returns the operations that a form, a JSON call or a GraphQL document names.
func bodyActions(body string) (named []string) {
	if !gjson.Valid(body) {
		form, _ := url.ParseQuery(body) // what can be read of a broken form is enough
		return append(actions(form), mutations(body)...)
	}
	for _, call := range gjson.Parse(body).Array() {
		query := call.Get("query").Str
		named = append(named, mutations(query)...)
		named = append(named, call.Get("params.name").Str) // an MCP call
		call.ForEach(func(key, value gjson.Result) bool {
			if name := strings.ToLower(key.Str); slices.Contains(actionKeys, name) && (name != "operationname" || query == "") {
				named = append(named, value.Str)
			}
			return true
		})
	}
	// A lone noun in a body is as likely a page's name as an act.
	return slices.DeleteFunc(named, func(action string) bool { return !nameWords(action).has(verbs) })
}

// mutations returns the top-level fields of each mutation in a GraphQL document.
func mutations(document string) (fields []string) {
	if !strings.Contains(document, "mutation") {
		return nil
	}
	var scan scanner.Scanner
	scan.Init(strings.NewReader(document))
	scan.Mode, scan.Error = scanner.ScanIdents|scanner.ScanStrings, func(*scanner.Scanner, string) {}
	depth, inMutation := 0, false
	for token := scan.Scan(); token != scanner.EOF; token = scan.Scan() {
		switch token {
		case '{', '(':
			depth++
		case '}', ')':
			depth--
			inMutation = inMutation && (depth > 0 || token == ')')
		case scanner.Ident:
			if depth == 0 && scan.TokenText() == "mutation" {
				inMutation = true
			} else if depth == 1 && inMutation && scan.Peek() != ':' && nameWords(scan.TokenText()).has(verbs) && !isInputType(scan.TokenText()) {
				fields = append(fields, scan.TokenText())
			}
		}
	}
	return fields
}

func isInputType(name string) bool { return strings.HasSuffix(name, "Input") }
