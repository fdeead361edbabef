// Package cart reads what a shop says about an order, and does the arithmetic of budgets. Its functions are pure. It
// knows nothing of tools, cards or the browser, and it never guesses a currency or converts one.
//
// The gate compares two previews to learn whether an order changed, so the same order always reads the same.
package cart

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
)

const (
	maxResult = 2 << 20
	maxProse  = 32 << 10
	maxDepth  = 6
	tooLong   = "The shop's answer is too long to show. Check the order in the page."
)

var (
	// wrapperKeys lead from a result to its order.
	wrapperKeys = strings.Fields(`checkout checkoutsession cart basket bag order booking reservation warenkorb panier carrito carrello data result node purchaseunits`)
	// summaryKeys hold an order's sums.
	summaryKeys = strings.Fields(`totals cost costs summary ordersummary pricing prices price pricesummary amounts totaldetails estimatedcost taxedprice breakdown`)
	// totalKeys are in the order of how surely they name what will be charged.
	totalKeys = strings.Fields(`grandtotal totalpaymentdue amountdue totaldue totaltopay topay amounttopay payable finaltotal ordertotal totalgross totalwithtax
		totalincltax totalinclvat total totalprice totalamount amounttotal totalcost carttotal baskettotal cartamount orderamount totalpriceset estimatedtotal
		gesamt gesamtsumme gesamtbetrag gesamtpreis endbetrag summe totalttc montanttotal importetotal totale totaal totalt summa razem suma sum`)
	subtotalKeys = strings.Fields(`subtotal subtotalprice subtotalamount amountsubtotal itemssubtotalprice zwischensumme soustotal`)
)

// A reader gathers the preview of one result.
type reader struct {
	core.Preview
	// used holds the keys whose values the preview already shows.
	used map[string]bool
	// storefront is set for the hosted shape whose money objects count minor units.
	storefront bool
}

func (r *reader) note(text string) {
	if !strings.Contains(r.Note, text) {
		r.Note = strings.TrimSpace(r.Note + " " + text)
	}
}

// Read makes a preview of what a cart or checkout tool returned. What it does not understand becomes Rows.
func Read(result json.RawMessage) core.Preview {
	if len(result) > maxResult {
		return core.Preview{Note: tooLong}
	}
	v := gjson.Result{Type: gjson.String, Str: string(result)}
	if json.Valid(result) {
		v = gjson.ParseBytes(result)
	}
	v, failed := unwrap(v)
	r := reader{used: map[string]bool{}}
	f := fieldsOf(v)
	if failed || f["success"].Type == gjson.False || slices.Contains([]string{"error", "refused", "forbidden"}, f["status"].Str) {
		r.note(strings.TrimSpace("The shop could not show the order. " + cmp.Or(textOf(v), f.text("message", "error"))))
		return r.Preview
	}
	switch {
	case len(v.Str) > maxProse:
		return core.Preview{Note: tooLong}
	case v.Type == gjson.String:
		r.readProse(v.Str)
	default:
		r.readOrder(v)
	}
	switch {
	case r.Total == nil:
		r.note("The total could not be read. Check it in the page.")
	case r.Total.Currency == "":
		r.note("The shop does not say which currency this is.")
	}
	return r.Preview
}

func (r *reader) readOrder(result gjson.Result) {
	scopes := scopesOf(result)
	var u units
	for _, f := range slices.Backward(scopes) {
		u = u.within(f)
		r.storefront = r.storefront || f.has("lineitems") && f.has("totalprice")
	}
	plainTotal := slices.Index(totalKeys, "total")
	if r.Total = r.findIn(scopes, u, totalKeys[:plainTotal]); r.Total == nil {
		r.Total = r.findIn(scopes, u, totalKeys[plainTotal:])
	}
	r.readTotals(scopes, u)
	if u.currency == "" && r.Total != nil {
		u.currency = r.Total.Currency
	}
	r.readCharges(scopes, u)
	listed := r.readLines(result, scopes, u)
	if r.used["total"] && r.Total != nil && r.isCount(r.Total.Amount) && !r.addsUp(r.Lines) {
		r.Total = cmp.Or(r.findIn(scopes, u, totalKeys[plainTotal+1:]), r.Total)
	}
	if r.Total == nil && !listed && len(scopes) > 0 {
		r.Total = r.find(scopes[0], u, "amount")
	}
	r.adoptCurrency()
	r.readDelivery(scopes)
	r.readPayment(scopes)
	if listed && len(r.Lines) == 0 {
		r.note("The cart is empty.")
	}
	if !listed || r.Total == nil {
		r.addRows("", result, 0)
	}
}

// scopesOf returns the objects that speak of the order as a whole: the order, its sums, and what wraps it.
func scopesOf(v gjson.Result) (scopes []fields) {
	for range maxDepth {
		f := fieldsOf(v)
		if f == nil {
			break
		}
		level := []fields{f}
		for _, key := range summaryKeys {
			if sums := fieldsOf(f[key]); sums != nil {
				level = append(level, sums)
			}
		}
		scopes = append(level, scopes...)
		v = gjson.Result{}
		for _, key := range wrapperKeys {
			if inner, _ := unwrap(f[key]); inner.IsObject() {
				v = inner
				break
			} else if key == "purchaseunits" && inner.Get("#").Int() == 1 { // PayPal
				v = inner.Get("0")
			}
		}
	}
	return scopes
}

// adoptCurrency gives a total without a currency the one that all its lines have.
func (r *reader) adoptCurrency() {
	if r.Total == nil || r.Total.Currency != "" || len(r.Lines) == 0 || r.Lines[0].Price == nil {
		return
	}
	code := r.Lines[0].Price.Currency
	if !slices.ContainsFunc(r.Lines, func(l core.Line) bool { return l.Price == nil || l.Price.Currency != code }) {
		r.Total = found(newMoney(r.Total.Amount, code))
	}
}

// FromInput returns the amount that a call's own input names, as in pay{amount, currency}, or nil.
func FromInput(input json.RawMessage) *core.Money {
	if len(input) > maxResult || !json.Valid(input) {
		return nil
	}
	r, f := reader{used: map[string]bool{}}, fieldsOf(gjson.ParseBytes(input))
	for _, scope := range []fields{f, fieldsOf(f.first("payment", "transfer", "donation", "order", "bid"))} {
		u := units{}.within(f).within(scope)
		m := r.find(scope, u, totalKeys...)
		if m == nil {
			m = r.find(scope, u, "amount", "paymentamount", "transferamount", "donationamount", "bidamount", "maxbid", "tipamount", "betrag", "montant", "importe", "importo", "bedrag", "belopp", "kwota")
		}
		if m != nil && !strings.HasPrefix(m.Amount, "-") {
			return m
		}
	}
	return nil
}
