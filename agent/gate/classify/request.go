package classify

import (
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
var actionKeys = []string{"action", "do", "op", "cmd", "task", "act", "fnc", "method", "route", "controller", "wc-ajax", "rest_route", "operationname", "intent", "_action"}

// ActingPath reports whether a GET of the address may act, as /cart/add and /logout do.
func ActingPath(u *url.URL) bool {
	steps := pathSteps(u.Path + "/" + u.Fragment)
	for key := range u.Query() {
		if words := nameWords(key); words.has(cart) && words.has(verbs) {
			return true // ?add-to-cart=7
		}
	}
	for _, action := range actions(u.Query()) {
		steps = append(steps, pathSteps(action)...)
	}
	for i, step := range steps {
		// Long steps are the titles of products and articles.
		if len(step) > 4 {
			continue
		}
		if step.hasText("logout", "log_out", "signout", "sign_out", "logoff", "abmelden", "deconnexion", "uitloggen", "optout", "verify", "discount") {
			return true
		}
		if v := mainVerb(step); v >= 0 && acts(step, v) && (len(step) == 1 || step.has(cart|deal|account|light|message) || step.hasText("now")) {
			return true
		}
		// A cart permalink fills the cart: /cart/123:1.
		if step.has(cart) && i == len(steps)-1 && strings.Contains(path.Base(u.Path), ":") {
			return true
		}
	}
	return false
}

func acts(step phrase, v int) bool {
	return !step[v].is(look|move|start) && (!step[v].is(nouns) || len(step) > 1 && v == 0) &&
		!step[v:v+1].hasText("new", "edit", "book", "store", "contact", "gift", "manage", "secure", "do", "register", "sign_up")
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

func actions(values url.Values) (named []string) {
	for key, list := range values {
		if slices.Contains(actionKeys, strings.ToLower(key)) {
			named = append(named, list...)
		}
	}
	return named
}

// OrderRequest reports whether a request creates an order or a payment, going by its path, an action named in its query
// or body, or its GraphQL mutations. Cart edits, searches, analytics and look-ups of orders do not.
func OrderRequest(method string, u *url.URL, body string) bool {
	switch method = strings.ToUpper(method); method {
	case http.MethodGet, http.MethodHead, http.MethodOptions, http.MethodDelete:
		return false
	}
	steps := pathSteps(u.Path)
	if slices.ContainsFunc(steps, isTelemetry) {
		return false
	}
	named := append(actions(u.Query()), bodyActions(body)...)
	return ordersAt(steps, method == http.MethodPost) ||
		slices.ContainsFunc(named, func(action string) bool { return ordersAt(pathSteps(action), true) })
}

func isTelemetry(step phrase) bool {
	return step.hasText("analytics", "telemetry", "metrics", "beacon", "pixel", "events", "log", "logs", "track", "tracking", "monorail")
}

// ordersAt judges a path by its last step, with the one before as the object of a bare verb: /orders, /checkout/complete.
// A PUT or PATCH to a plain noun edits what exists.
func ordersAt(steps []phrase, creates bool) bool {
	if len(steps) == 0 {
		return false
	}
	last := steps[len(steps)-1]
	if len(steps) > 1 && !last.has(nouns) && last.has(finish|create|send) && !last.hasText("collect") {
		owner := steps[len(steps)-2]
		return owner.has(deal) || owner.has(cart|till) && !last.has(create)
	}
	if last.hasText("intents") && last.has(deal) {
		return creates
	}
	if isBare := !slices.ContainsFunc(last, func(w word) bool { return w.is(verbs) && !w.is(nouns) }); isBare {
		head := last[len(last)-1]
		return creates && (head.is(deal) || head.is(till) && !isPlural(head))
	}
	return nameDeed(last) >= subscribes && !last.has(subscribe) || last.has(finish) && last.has(cart|till) && last.hasText("completion")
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
