package plainhtml

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/policy/classify"
	"chaperone/agent/shop"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
)

func inputType(n *node) string {
	if !isTag(n, "input") {
		return ""
	}
	return cmp.Or(strings.ToLower(attr(n, "type")), "text")
}

func isSubmit(n *node) bool {
	kind := strings.ToLower(attr(n, "type"))
	return isTag(n, "button") && kind != "button" && kind != "reset" || isTag(n, "input") && (kind == "submit" || kind == "image")
}

func isButton(n *node) bool {
	return isTag(n, "button") || isSubmit(n) || inputType(n) == "button" || inputType(n) == "reset" || attr(n, "role") == "button"
}

func isPressable(n *node) bool { return isTag(n, "a") || isButton(n) }

func isField(n *node) bool { return isTag(n, "input", "select", "textarea") && !isButton(n) }

func isBox(n *node) bool { return inputType(n) == "radio" || inputType(n) == "checkbox" }

func isDisabled(n *node) bool { return hasAttr(n, "disabled") || attr(n, "aria-disabled") == "true" }

// formOf gives the form that a control belongs to, or nil.
func (d *document) formOf(control *node) *node {
	if hasAttr(control, "form") {
		return d.byID[attr(control, "form")]
	}
	for n := control; n != nil; n = n.Parent {
		if isTag(n, "form") {
			return n
		}
		if form := d.formBefore[n]; form != nil {
			return form
		}
	}
	return nil
}

// indexForms notes each form's controls. A form that is written between a table's rows is parsed as an empty one, and
// its controls are in the rows that follow it.
func (d *document) indexForms() {
	d.formBefore, d.controls = map[*node]*node{}, map[*node][]*node{}
	for n := range elements(d.root) {
		if isTag(n, "form") && isTag(n.Parent, "table", "tbody", "tr") {
			for next := n.NextSibling; next != nil && !isTag(next, "form"); next = next.NextSibling {
				d.formBefore[next] = n
			}
		}
		if isTag(n, "input", "select", "textarea", "button") && !isWithin(n, tagged("template")) {
			form := d.formOf(n)
			d.controls[form] = append(d.controls[form], n)
		}
	}
}

// labelElement gives a control's label element, or nil.
func (d *document) labelElement(control *node) *node {
	return cmp.Or(d.labels[attr(control, "id")], closest(control, tagged("label")), d.byID[attr(control, "aria-labelledby")])
}

// ownLabel gives the label that is tied to a control, or "".
func (d *document) ownLabel(control *node) string {
	label := d.labelElement(control)
	said := textWithout(label, isField)
	if said == "" && label != nil {
		said = tooltip(label)
	}
	return cmp.Or(said, tooltip(control))
}

// isShownToPerson reports whether a field is there for the person. Themes often hide a list or a box and draw their own
// beside its label, so for those the label is enough.
func (d *document) isShownToPerson(field *node) bool {
	isTrap := trapWords.inFolded(markupNames(field)+" "+markupNames(field.Parent)) || trapWords.inText(d.ownLabel(field))
	if isBox(field) || isTag(field, "select") {
		return !isTrap && (isVisible(field) || isVisible(d.labelElement(field)))
	}
	return !isTrap && isVisible(field) && attr(field, "tabindex") != "-1"
}

func optionValue(option *node) string {
	if hasAttr(option, "value") {
		return attr(option, "value")
	}
	return text(option)
}

// valuesOf gives what a field sends if nobody touches it.
func valuesOf(field *node) []string {
	switch {
	case isTag(field, "select"):
		options := allThatFit(elements(field), tagged("option"))
		chosen := allThatFit(slices.Values(options), func(n *node) bool { return hasAttr(n, "selected") })
		if len(chosen) == 0 && len(options) > 0 && !hasAttr(field, "multiple") {
			chosen = options[:1]
		}
		var values []string
		for _, option := range chosen {
			values = append(values, optionValue(option))
		}
		return values
	case isTag(field, "textarea") && field.FirstChild != nil:
		return []string{field.FirstChild.Data}
	case isBox(field) && hasAttr(field, "checked"):
		return []string{boxValue(field)}
	case isBox(field), inputType(field) == "file":
		return nil
	}
	return []string{attr(field, "value")}
}

func boxValue(box *node) string {
	if hasAttr(box, "value") {
		return attr(box, "value")
	}
	return "on"
}

// fieldValues are the values that take the place of what fields hold. A box without values is not ticked.
type fieldValues map[*node][]string

var (
	errNeedsScript = errors.New("only the shop's own script can send this")
	errMayOrder    = errors.New("that may place an order, which only the person does")
)

// mayOrder reports whether pressing a button, or sending a form without one, could place an order. Either may be nil.
func (d *document) mayOrder(form, button *node) bool {
	if button != nil && (orderWords.inText(caption(button)) || checkoutWords.inText(caption(button))) {
		return true
	}
	return form != nil && slices.ContainsFunc(d.controls[form], func(n *node) bool {
		return isField(n) && isVisible(n) && checkoutFields.inFolded(markupNames(n)+" "+fold(attr(n, "autocomplete")+" "+inputType(n)))
	})
}

// requestOnPress gives the request that a press on a link or a button sends when no script takes it over.
func (d *document) requestOnPress(control *node, given fieldValues) (shop.Request, error) {
	if form := d.formOf(control); form != nil && isSubmit(control) {
		return d.formRequest(form, control, given)
	}
	to := d.target(control)
	switch {
	case to == nil || len(given) > 0:
		return shop.Request{}, errNeedsScript
	case d.mayOrder(nil, control) || classify.Address(to, caption(control)).Class == core.Consequential:
		return shop.Request{}, errMayOrder
	}
	return shop.Request{Method: http.MethodGet, URL: to.String()}, nil
}

// formRequest gives the request that a browser makes of a form. The button may be nil.
func (d *document) formRequest(form, button *node, given fieldValues) (shop.Request, error) {
	action, method := attr(form, "action"), attr(form, "method")
	if button != nil {
		action, method = cmp.Or(attr(button, "formaction"), action), cmp.Or(attr(button, "formmethod"), method)
	}
	to := d.resolve(cmp.Or(action, d.address.String()))
	if to == nil {
		return shop.Request{}, errNeedsScript
	}
	request := shop.Request{Method: http.MethodGet}
	if body := d.encode(form, button, given); strings.EqualFold(method, http.MethodPost) {
		request = shop.Request{Method: http.MethodPost, Body: body, Headers: map[string]string{"Content-Type": "application/x-www-form-urlencoded"}}
	} else {
		to.RawQuery = body
	}
	request.URL = to.String()
	if d.mayOrder(form, button) || classify.OrderRequest(request.Method, to, request.Body) {
		return shop.Request{}, errMayOrder
	}
	return request, nil
}

// encode keeps the fields' order, since some shops pair the fields of a line by it.
func (d *document) encode(form, button *node, given fieldValues) string {
	var pairs []string
	for _, control := range d.controls[form] {
		name := attr(control, "name")
		values, isGiven := given[control]
		switch {
		case isDisabled(control) || isButton(control) && control != button:
		case inputType(control) == "image":
			prefix := strings.TrimPrefix(name+".", ".")
			pairs = append(pairs, d.escape(prefix+"x")+"=1", d.escape(prefix+"y")+"=1")
		case name != "":
			if !isGiven {
				values = valuesOf(control)
			}
			for _, value := range values {
				pairs = append(pairs, d.escape(name)+"="+d.escape(value))
			}
		}
	}
	return strings.Join(pairs, "&")
}

func (d *document) escape(value string) string {
	if charset, err := htmlindex.Get(d.charset); err == nil {
		value, _ = encoding.HTMLEscapeUnsupported(charset.NewEncoder()).String(value) // What it cannot encode, it escapes.
	}
	return url.QueryEscape(value)
}
