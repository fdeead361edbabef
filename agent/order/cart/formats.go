package cart

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/order/money"
	"chaperone/agent/order/words"
)

// A format is a shape of cart whose meaning is documented.
type format struct {
	name    string
	matches func(gjson.Result) bool
	read    func(gjson.Result) *reading
}

var formats = []format{
	{"derived", func(v gjson.Result) bool { return v.Get("format").Str == core.CartFormat }, readDerived},
	{"ucp", isUCP, readUCP},
	{"woocommerce", hasPaths("totals.currency_minor_unit"), readWooCommerce},
	// The keys of Shopify's storefront tools keep changing, so only their money is a fixed format: see shopifyMoney.
	{"shopify", hasPaths("total_price.display"), withUnits(units{})},
	// Shopify's cart.js counts hundredths, whatever the currency.
	{"shopify", hasPaths("items_subtotal_price", "total_price", "item_count"), withUnits(units{minor: true, decimals: 2})},
	{"square", hasPaths("order.total_money.amount"), withUnits(units{minor: true})},
	{"stripe", hasPaths("amount_total", "amount_subtotal"), withUnits(units{minor: true})},
}

func hasPaths(paths ...string) func(gjson.Result) bool {
	return func(v gjson.Result) bool {
		return !slices.ContainsFunc(paths, func(path string) bool { return !v.Get(path).Exists() })
	}
}

func withUnits(u units) func(gjson.Result) *reading {
	return func(v gjson.Result) *reading { return readJSON(v, u) }
}

// shopifyMoney reads {amount, currency, display} in minor units when there is no text to display that could tell so.
func shopifyMoney(v gjson.Result) (*core.Money, bool) {
	if !hasPaths("amount", "currency", "display")(v) {
		return nil, false
	}
	_, displayed := money.Parse(v.Get("display").Str)
	m := units{minor: true}.forObject(fieldsOf(v)).number(v.Get("amount").Raw)
	return m, !displayed && m != nil
}

// readDerived reads the cart of a tool that Chaperone derived, which is a core.Preview.
func readDerived(v gjson.Result) *reading {
	r := &reading{saysEmpty: true}
	r.Delivery, r.Payment, r.Note = textOf(v.Get("delivery")), textOf(v.Get("payment")), textOf(v.Get("note"))
	amount := func(v gjson.Result) *core.Money {
		return units{}.forObject(fieldsOf(v)).number(v.Get("amount").String())
	}
	for _, line := range v.Get("lines").Array() {
		r.Lines = append(r.Lines, core.Line{Name: nameOf(fieldsOf(line)), Quantity: textOf(line.Get("quantity")), Price: amount(line.Get("price"))})
	}
	for _, charge := range v.Get("charges").Array() {
		r.addListed(textOf(charge.Get("name")), amount(charge.Get("price")), fee)
	}
	r.addListed("Total", amount(v.Get("total")), total)
	return r
}

// isUCP also takes the Agentic Commerce Protocol's checkout, which has the same lines and totals.
func isUCP(v gjson.Result) bool {
	return hasPaths("ucp", "line_items")(v) || hasPaths("line_items", "currency", "totals.0.type")(v) && !strings.Contains(v.Get("totals.#.amount").Raw, ".")
}

// readUCP reads a checkout of the Universal Commerce Protocol, whose amounts count minor units.
func readUCP(v gjson.Result) *reading {
	r := &reading{saysEmpty: true, mayBeNoCart: v.Get("status").Str == "completed"}
	u := units{minor: true}.forObject(fieldsOf(v))
	for _, entry := range v.Get("line_items").Array() {
		line := core.Line{Name: nameOf(fieldsOf(entry)), Quantity: cmp.Or(textOf(entry.Get("quantity")), textOf(entry.Get("item.quantity")))}
		for _, path := range []string{`totals.#(type=="subtotal").amount`, `totals.#(type=="total").amount`, "subtotal"} {
			line.Price = cmp.Or(line.Price, u.number(entry.Get(path).String()))
		}
		line.Price = cmp.Or(line.Price, times(u.number(entry.Get("item.price").String()), line.Quantity))
		r.Lines = append(r.Lines, line)
	}
	for _, entry := range v.Get("totals").Array() {
		if name := entry.Get("type").Str; name != "items_base_amount" {
			m, _ := u.amount(entry.Get("amount"))
			r.addListed(labelOf(words.Split(name)), m, fee)
		}
	}
	r.Delivery = describeDelivery(v.Get("fulfillment"))
	r.Payment = describePayment(chosen(v.Get("payment.instruments"), v.Get("payment.selected_instrument_id").Str))
	return r
}

// readWooCommerce reads a cart of the Store API, whose amounts are texts that count minor units.
func readWooCommerce(v gjson.Result) *reading {
	r := &reading{saysEmpty: true}
	totals := v.Get("totals")
	code, _ := money.CurrencyOf(totals.Get("currency_code").Str)
	amount := func(v gjson.Result) *core.Money {
		return orNil(money.FromMinor(v.String(), int(totals.Get("currency_minor_unit").Int()), code))
	}
	for _, item := range v.Get("items").Array() {
		price := cmp.Or(amount(item.Get("totals.line_subtotal")), amount(item.Get("totals.line_total")))
		r.Lines = append(r.Lines, core.Line{Name: nameOf(fieldsOf(item)), Quantity: textOf(item.Get("quantity")), Price: price})
	}
	for _, name := range []string{"Shipping", "Fees", "Tax", "Discount"} {
		r.addListed(name, amount(totals.Get("total_"+strings.ToLower(name))), fee)
	}
	r.addListed("Total", amount(totals.Get("total_price")), total)
	r.Delivery = describeDelivery(v.Get("shipping_rates.0.shipping_rates.#(selected==true).name"), v.Get("shipping_address"))
	return r
}

// addListed adds an entry of a list of sums. One whose name is not understood is of the list's own kind.
func (r *reading) addListed(name string, m *core.Money, otherwise kind) {
	if m == nil {
		return
	}
	k := kindOf(words.Split(name))
	if k == unlabelled || otherwise == discount {
		k = otherwise
	}
	r.add(k, cmp.Or(name, "Other"), *m)
}
