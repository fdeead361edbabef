package cart

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/order/words"
)

const (
	maxRows     = 80
	tooManyRows = "Some details are not shown."
)

// technicalWords end the keys of an address or a delivery method that tell a shopper nothing.
var technicalWords = words.NewList(`id, ids, type, typename, currency, totals, latitude, longitude, selected`)

// describeDelivery gives the texts of addresses and delivery methods in one line. Of a list of choices it takes the
// chosen one.
func describeDelivery(values ...gjson.Result) string {
	var parts []string
	var visit func(v gjson.Result, depth int)
	visit = func(v gjson.Result, depth int) {
		if text := plainLine(strings.ReplaceAll(strings.TrimSpace(v.Str), "\n", ", ")); text != "" && !slices.Contains(parts, text) {
			parts = append(parts, text)
		}
		if v.Type != gjson.JSON || depth == maxDepth || len(parts) > maxRows || len(v.Raw) > maxText/16 {
			return
		}
		for name, value := range v.ForEach {
			switch key := words.Split(name.Str); {
			case name.Str == "destinations", name.Str == "options":
				visit(chosen(value, v.Get("selected_"+strings.TrimSuffix(name.Str, "s")+"_id").Str), depth+1)
			case key == " first name ":
				value.Str += " " + fieldsOf(v).text("lastname")
				visit(value, depth+1)
			case key != " last name " && !technicalWords.Ends(key) && !amountWords.Ends(key) && !isVolatile(key, value):
				visit(value, depth+1)
			}
		}
	}
	for _, v := range values {
		visit(v, 0)
	}
	return plainLine(strings.Join(parts, ", "))
}

// describePayment names a way to pay, with no more of a card's number than its last four digits.
func describePayment(v gjson.Result) string {
	f := fieldsOf(v)
	if f == nil {
		return plainLine(v.Str)
	}
	if inner := fieldsOf(f.first("card", "display", "method")); inner != nil {
		f = inner
	}
	name := f.text("brand", "network", "label", "title", "name", "display", "description", "method", "type", "provider")
	digits := []rune(f.text("last4", "lastfour", "lastdigits", "last4digits", "ending", "endingin", "number", "cardnumber", "maskednumber"))
	switch {
	case len(digits) == 0:
		return name
	case strings.HasSuffix(string(digits), "}}"): // A handle is shown whole.
		return cmp.Or(name, "Card") + " " + string(digits)
	}
	return cmp.Or(name, "Card") + " ending in " + string(digits[max(0, len(digits)-4):])
}

// chosen returns the member of a list that has the id, or that is marked as selected.
func chosen(list gjson.Result, id string) gjson.Result {
	for _, member := range list.Array() {
		if id != "" && member.Get("id").String() == id || member.Get("selected").Bool() {
			return member
		}
	}
	return gjson.Result{}
}

// addRows shows an order that has no lines, such as a booking, as labelled values.
func (r *reading) addRows(label string, v gjson.Result, depth int) {
	if m, marked := (units{}).amount(v); marked && v.IsObject() && len(v.Map()) <= 3 {
		r.addRow(label, m.String())
		return
	}
	switch v.Type {
	case gjson.True:
		r.addRow(label, "yes")
	case gjson.False:
		r.addRow(label, "no")
	}
	if v.Type != gjson.JSON || depth == maxDepth {
		r.addRow(label, textOf(v))
		return
	}
	isWrapper := label == "" && len(v.Map()) <= 2
	for name, value := range v.ForEach {
		if len(r.Rows) == maxRows {
			r.Note = tooManyRows
			return
		}
		key := words.Split(name.Str)
		isShown := slices.ContainsFunc(r.figures, func(f figure) bool { return f.kind != unlabelled && f.label == labelOf(key) })
		switch {
		case v.IsArray():
			r.addRows(label+" "+strconv.Itoa(int(name.Num)+1), value, depth+1)
		case isWrapper && value.IsObject():
			r.addRows("", value, depth+1)
		case !isShown && !isVolatile(key, value) && !paymentWords.In(key) && key != " success " && key != " currency ":
			r.addRows(strings.TrimPrefix(label+" › "+labelOf(key), " › "), value, depth+1)
		}
	}
}

func (r *reading) addRow(label, value string) {
	if len(r.Rows) == maxRows {
		r.Note = tooManyRows
	} else if value != "" {
		r.Rows = append(r.Rows, core.Row{Label: plainLine(label), Value: value})
	}
}
