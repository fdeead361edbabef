// Package cart reads what a shop says about a cart: its lines, its charges and its total. A known format has a reader
// of its own, and anything else is read by what its keys and labels mean. Its functions are pure. It knows nothing of
// tools, cards or the browser, and it never guesses a currency or converts one.
package cart

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/order/words"
	"chaperone/agent/toolresult"
)

const (
	maxResult = 2 << 20
	maxText   = 256 << 10
	maxDepth  = 8
	// maxLines bounds the lines that are shown. All of them count for the total and the digest.
	maxLines = 250
	tooLong  = "The shop's answer is too long to show. Check the order in the page."
)

// Cart is what a shop says about an order. Its Total is the highest figure that could be the total.
type Cart struct {
	core.Preview
	// Format names the known format that was read, and is empty for the general reader.
	Format string
	// Empty is set when the shop plainly says that the cart has nothing in it. There is no total then.
	Empty bool
	// Failed is set when the answer is an error and no cart.
	Failed bool
	// Stated is set when the shop itself labelled a figure as the total of a cart or an open order. It is not set for
	// a count of search results, a product, a past order, or a total that is only the sum of the lines.
	Stated bool
	// ShopTotal is the highest figure that the shop labelled as a total, also of an order that is placed already.
	ShopTotal *core.Money
	// Digest is equal for two readings of the same order, and differs when anything in the order does.
	Digest string
}

// FromResult reads what a tool returned. What it does not understand becomes Rows.
func FromResult(result json.RawMessage) Cart {
	if len(result) > maxResult {
		return Cart{Preview: core.Preview{Note: tooLong}, Digest: hash(string(result))}
	}
	if !json.Valid(result) {
		result = gjson.AppendJSONString(nil, string(result))
	}
	answer := toolresult.Unwrap(result).Data()
	data := answer.Value
	var c Cart
	if message, failed := failureOf(answer, data); failed {
		c = Cart{Failed: true, Empty: saysEmpty(words.Split(message))}
		c.Note = strings.TrimSpace("The shop could not show the order. " + message)
	} else {
		c = readData(data).cart()
	}
	c.Digest = digestOf(data)
	return c
}

// FromText reads Markdown, prose, or a page's visible text: one row on a line, with tabs between its cells. It keeps
// only lines, charges and totals, so nothing else in a page is shown or changes the digest.
func FromText(text string) Cart {
	r := readText(text)
	r.Rows, r.Delivery, r.Payment = nil, "", ""
	c := r.cart()
	// Many pages show only a subtotal. It is the shop's own figure, and the note says that more may be added.
	c.Stated = c.Stated || c.Total != nil && r.highest(subtotal) != nil
	order, _ := json.Marshal([]any{r.Lines, c.Charges, c.Figures, c.Total})
	c.Digest = hash(string(order))
	return c
}

func readData(data gjson.Result) *reading {
	if data.Type == gjson.String {
		return readText(data.Str)
	}
	for _, f := range formats {
		if f.matches(data) {
			r := f.read(data)
			r.format = f.name
			return r
		}
	}
	return readJSON(data, units{})
}

// failureOf reports whether an answer is an error, with its message.
func failureOf(answer toolresult.Answer, data gjson.Result) (message string, failed bool) {
	if data.Type == gjson.String {
		return textOf(data), answer.Failed() || strings.HasPrefix(strings.ToLower(data.Str), "error")
	}
	f := fieldsOf(data)
	hasError := f.text("error") != "" || f["error"].IsObject() && f["error"].Raw != "{}"
	failed = answer.Failed() || answer.Status == toolresult.Refused || f.first("success", "ok").Type == gjson.False ||
		hasError && !f.has("items", "lineitems", "lines", "cart", "total")
	return cmp.Or(f.text("message", "error"), fieldsOf(f["error"]).text("message", "code")), failed
}

// A reading is what one reader found, before the total is decided.
type reading struct {
	core.Preview
	format  string
	figures []figure
	// saysEmpty is set when the shop lists no goods, or says that the cart is empty.
	saysEmpty bool
	// hasUnpricedDiscount is set when the shop names a discount, such as 10%, without its amount.
	hasUnpricedDiscount bool
	// mayBeNoCart is set when the figures may be those of a search, a product or a past order.
	mayBeNoCart bool
}

func (r *reading) cart() Cart {
	c := Cart{Preview: r.Preview, Format: r.format}
	c.Charges, c.ShopTotal = r.charges(), r.highest(total)
	if r.saysEmpty && len(r.Lines) == 0 && isNothing(c.ShopTotal) && isNothing(r.highest(subtotal)) {
		return Cart{Preview: core.Preview{Note: "The cart is empty."}, Format: r.format, Empty: true}
	}
	c.Stated = c.ShopTotal != nil && !r.mayBeNoCart
	figures := r.possibleTotals()
	if len(figures) > 0 {
		c.Total = figures[0].Price
	}
	notes := []string{c.Note}
	switch {
	case c.Total == nil:
		notes = append(notes, "The total could not be read. Check it in the page.")
	case c.ShopTotal == nil:
		notes = append(notes, "The shop states no total, so delivery or tax may still be added.")
	}
	if len(figures) > 1 {
		c.Figures = figures[:min(len(figures), maxLines)]
	}
	if len(c.Lines) > maxLines {
		notes = append(notes, fmt.Sprintf("%d more lines are not shown.", len(c.Lines)-maxLines))
	}
	c.Lines, c.Charges = c.Lines[:min(len(c.Lines), maxLines)], c.Charges[:min(len(c.Charges), maxLines)]
	c.Note = strings.Join(strings.Fields(strings.Join(notes, " ")), " ")
	return c
}
