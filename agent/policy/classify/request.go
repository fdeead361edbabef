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

// operationKeys are the parameters in which sites name what a request is to do.
var operationKeys = strings.Fields(`action _action do op cmd task act fnc method route controller dispatch main_page p r
	wc-ajax rest_route operationname intent`)

// controllerKeys are those in which they name what it is done to.
var controllerKeys = []string{"cl", "module", "view", "page", "resource"}

// pathSegments returns the words of each step of a path, leaving out ids and file endings.
func pathSegments(address string) (steps []phrase) {
	for step := range strings.SplitSeq(address, "/") {
		switch ending := path.Ext(step); ending {
		case ".js", ".json", ".php", ".html", ".aspx", ".do", ".jsp":
			step = strings.TrimSuffix(step, ending)
		}
		digits := len(step) - len(strings.Join(strings.FieldsFunc(step, unicode.IsDigit), ""))
		if words := nameWords(step); len(words) > 0 && (digits == 0 || words.has(transaction|checkout|buyVerb) && digits <= 2) {
			steps = append(steps, words)
		}
	}
	return steps
}

// operations returns what the parameters name, with a controller put before its action: "order/execute".
func operations(values url.Values) (named []string) {
	var controller string
	for key, list := range values {
		if slices.Contains(controllerKeys, strings.ToLower(key)) {
			controller = max(controller, list[0])
		}
	}
	for key, list := range values {
		if slices.Contains(operationKeys, strings.ToLower(key)) {
			for _, operation := range list {
				named = append(named, path.Join(controller, operation))
			}
		}
	}
	return named
}

// OrderRequest reports whether a request creates an order or a payment, going by its path, an action named in its query
// or body, the requests of a batch, or its GraphQL mutations. A GET counts only where it plainly confirms one. Cart
// edits, searches, analytics and look-ups of orders do not.
func OrderRequest(method string, u *url.URL, body string) bool {
	method = strings.ToUpper(method)
	switch method {
	case http.MethodHead, http.MethodOptions, http.MethodDelete:
		return false
	case http.MethodGet:
		return confirmsOrder(u)
	}
	steps := pathSegments(u.Path)
	if slices.ContainsFunc(steps, isTelemetry) || path.Base(path.Dir(u.Path)) == "events" {
		return false
	}
	if ordersAt(steps, method == http.MethodPost) || batchOrders(body) {
		return true
	}
	// An action may name its object or leave it to the path.
	return slices.ContainsFunc(append(operations(u.Query()), bodyOperations(body)...), func(operation string) bool {
		named := pathSegments(operation)
		return len(named) > 0 && ordersAt(slices.Concat(steps, named), true)
	})
}

// batchOrders reports whether a body lists further requests, as WordPress's and OData's batches do, of which one
// orders.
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
	last, owner := steps[len(steps)-1], nearestResource(steps[:len(steps)-1])
	head := last[len(last)-1]
	switch {
	case last.hasText("validation", "execution", "authorization", "authorisation") && len(last) == 1:
		return owner.has(transaction) || owner.has(money) && !owner.has(paymentSource)
	case !last.has(anyNoun|buyVerb) && last.has(finishVerb|createVerb|sendVerb) && !last.hasText("collect"):
		return owner.has(transaction|buyVerb) && !owner.has(checkout) || owner.has(cart|checkout) && !last.has(createVerb)
	case last.hasText("intents") && last.has(transaction):
		return creates
	case len(last) == 2 && last[0].text == "payment" && head.text == "information":
		return creates && owner.has(cart) // Magento places its order here
	case !slices.ContainsFunc(last, func(w word) bool { return w.is(anyVerb) && !w.is(anyNoun) }):
		return head.is(transaction) && (creates || owner.has(cart)) || creates && head.is(checkout) && !endsInS(head)
	case last[0].is(putVerb) || last[0].text == "save":
		object := last[1:].until(preposition)
		return len(object) == 1 && object.has(transaction) && !object.hasText("tip") // "saveOrder", "addPaymentToOrder"
	}
	return nameAction(last) >= subscribes && !last.has(subscribeVerb) || last.has(finishVerb) && last.has(cart|checkout) && last.hasText("completion")
}

// nearestResource returns the nearest step that names a thing. It looks past an id or a provider, as in
// /payment/cod/confirm.
func nearestResource(steps []phrase) phrase {
	const farthest = 3
	for _, step := range slices.Backward(steps[max(0, len(steps)-farthest):]) {
		if step.has(anyNoun|buyVerb) && !step.has(readVerb) {
			return step
		}
	}
	return nil
}

// bodyOperations returns the operations that a form, a JSON call or a GraphQL document names.
func bodyOperations(body string) (named []string) {
	if !gjson.Valid(body) {
		form, _ := url.ParseQuery(body) // what can be read of a broken form is enough
		return append(operations(form), mutations(body)...)
	}
	for _, call := range gjson.Parse(body).Array() {
		query := call.Get("query").Str
		named = append(named, mutations(query)...)
		named = append(named, call.Get("params.name").Str) // an MCP call
		call.ForEach(func(key, value gjson.Result) bool {
			if name := strings.ToLower(key.Str); slices.Contains(operationKeys, name) && (name != "operationname" || query == "") {
				named = append(named, value.Str)
			}
			return true
		})
	}
	// A lone noun in a body is as likely a page's name as an act.
	return slices.DeleteFunc(named, func(operation string) bool { return !nameWords(operation).has(anyVerb) })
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
			} else if depth == 1 && inMutation && scan.Peek() != ':' && nameWords(scan.TokenText()).has(anyVerb) && !isInputType(scan.TokenText()) {
				fields = append(fields, scan.TokenText())
			}
		}
	}
	return fields
}

func isInputType(name string) bool { return strings.HasSuffix(name, "Input") }
