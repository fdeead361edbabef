package cart

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
	"chaperone/agent/order/money"
	"chaperone/agent/order/words"
)

var (
	// sumListWords name a list such as [{"label": "Tax", "amount": 3.8}].
	sumListWords = words.NewList(`totals, summary, breakdown, adjustments, segments, charges, costs, extras`)
	unitWords    = words.NewList(`in cents, cents, minor, micros`)
	displayWords = words.NewList(`formatted, display`)
	choiceWords  = words.NewList(`options, methods, rates, choices, slots`)
	messageWords = words.NewList(`message, summary, text, result, cart, order, details, confirmation`)
	pagingKeys   = strings.Fields(`page pagesize perpage offset limit hasmore nextcursor query results hits`)
	pastStates   = words.NewList(`placed, completed, shipped, delivered, fulfilled, refunded, cancelled, canceled`)
)

// A jsonReader reads a cart of unknown shape by what its keys mean.
type jsonReader struct {
	reading
	priced []pricedLine
	// bareTotal is a whole number that is called just "total", which could be a count.
	bareTotal *core.Money
	isPaged   bool
	messages  []string
	addresses []gjson.Result
}

func readJSON(v gjson.Result, u units) *reading {
	var r jsonReader
	if v.IsArray() {
		r.readList(" items ", v.Array(), u, 0)
	} else {
		r.readObject(" ", v, u, 0)
	}
	// A bare total is judged by the lines, and may in turn change what their prices are taken to mean.
	r.readBareTotal(r.bestPricedLines(r.priced))
	r.Lines = r.bestPricedLines(r.priced)
	if !u.minor && r.displaysCents() {
		return readJSON(v, units{minor: true})
	}
	if r.highest(total) == nil {
		fromText := readText(strings.Join(r.messages, "\n"))
		r.figures, r.saysEmpty = append(r.figures, fromText.figures...), r.saysEmpty || fromText.saysEmpty
		if len(r.Lines) == 0 {
			r.Lines = fromText.Lines
		}
	}
	r.Delivery = describeDelivery(r.addresses...)
	if len(r.Lines) == 0 {
		r.addRows("", v, 0)
	}
	return &r.reading
}

// displaysCents reports whether the shop gives its total both as 2000 and, for display, as "$20.00".
func (r *jsonReader) displaysCents() bool {
	return slices.ContainsFunc(r.figuresOf(total), func(l core.Line) bool {
		cents := times(l.Price, "100")
		return displayWords.In(words.Split(l.Name)) && !isNothing(cents) && equal(*cents, *r.highest(total))
	})
}

// readObject reads the order or a part of it. within is the key above, if that names a kind, as in shipping.cost.
func (r *jsonReader) readObject(within words.Text, v gjson.Result, u units, depth int) {
	f := fieldsOf(v)
	u = u.forObject(f)
	r.isPaged = r.isPaged || f.has(pagingKeys...)
	r.mayBeNoCart = r.mayBeNoCart || pastStates.Is(words.Split(f.text("status", "state")))
	for name, value := range v.ForEach {
		valueUnits, key := u.forKey(words.Split(name.Str))
		label := within + key[1:]
		if depth == maxDepth || asideWords.In(key) || asideKeys.In(key) || value.Type == gjson.Null {
			continue
		}
		if list, ok := listIn(key, value); ok {
			r.readList(label, list, valueUnits, depth)
			continue
		}
		isAmount := r.readAmount(label, value, valueUnits, f)
		switch {
		case !isAmount && kindOf(label) == discount && !slices.Contains([]string{`""`, "0", "false", "{}"}, value.Raw):
			r.hasUnpricedDiscount = true
		case isAmount && !value.IsObject():
		case addressWords.In(key) && !addressWords.In(within) && !strings.Contains(string(key), "billing"):
			r.addresses = append(r.addresses, value)
		case paymentWords.In(key) && kindOf(key) == unlabelled:
			r.Payment = cmp.Or(r.Payment, describePayment(value))
		case messageWords.Is(key) && value.Type == gjson.String:
			r.messages = append(r.messages, value.Str)
		}
		if value.IsObject() && !isAmount {
			if kindOf(label) == unlabelled || label == " totals " {
				label = " "
			}
			r.readObject(label, value, valueUnits, depth+1)
		}
	}
	if len(r.priced) == 0 && f.has("quantity", "qty") && f.has(nameKeys...) { // an order of one thing, with no list
		r.priced = append(r.priced, readLine(v, u))
	}
}

// readAmount reports whether a member is an amount, and keeps it as a figure.
func (r *jsonReader) readAmount(label words.Text, value gjson.Result, u units, siblings fields) bool {
	if value.IsObject() && !isMoneyObject(value) {
		return false
	}
	m, marked := u.amount(value)
	if m == nil {
		return false
	}
	k := kindOf(label)
	isWhole := !marked && !u.minor && !strings.ContainsAny(value.Raw, ".,")
	switch {
	case k == unlabelled && inputAmountWords.Is(label) && (marked || u.currency != "") && !siblings.has(nameKeys...):
		k = subtotal
	case k == unlabelled && money.Sign(*m) < 0:
		k = saving
	case k != unlabelled && !marked && !namesMoney(label) && !strings.HasPrefix(string(label), " fees "):
		return false
	case k == total && isWhole && (label == " total " || label == " cart total "):
		if siblings.first("count", "itemcount").Raw != value.Raw {
			r.bareTotal = m
		}
		return true
	}
	r.add(k, labelOf(unitWords.Remove(label)), *m)
	return marked || k != unlabelled
}

// isMoneyObject is false for an object that has an amount among other sums or lists.
func isMoneyObject(v gjson.Result) bool {
	for key, value := range v.ForEach {
		if k := kindOf(words.Split(key.Str)); value.IsArray() || k == total || k == subtotal {
			return false
		}
	}
	return true
}

// readList reads a list of lines, of sums, or of parts of the order, such as one for each seller.
func (r *jsonReader) readList(label words.Text, list []gjson.Result, u units, depth int) {
	listKind := kindOf(label)
	isGoods := listKind == unlabelled && linesWords.Ends(label)
	r.saysEmpty = r.saysEmpty || isGoods && len(list) == 0
	for _, entry := range list {
		f := fieldsOf(entry)
		switch {
		case choiceWords.Ends(label) && !f.first("selected", "chosen").Bool():
		case entry.IsArray(): // ["Total", "£38.25"]
			r.messages = append(r.messages, entry.Get("0").String()+": "+entry.Get("@reverse.0").String())
		case holdsLines(entry) && !f.has(quantityKeys...):
			r.readPart(entry, u, depth, len(list) == 1)
		case isGoods, listKind == unlabelled && (f.has(quantityKeys...) || !sumListWords.Ends(label) && hasOnlyPrice(entry)):
			r.priced = append(r.priced, readLine(entry, u))
		case listKind != unlabelled || sumListWords.Ends(label):
			m, _ := u.amount(entry)
			price, _ := u.amount(f.first("tax", "price", "cost", "total"))
			if listKind == unlabelled || listKind == total {
				listKind = fee
			}
			r.addListed(f.text("label", "name", "title", "type", "code"), cmp.Or(m, price), listKind)
		}
	}
}

// hasOnlyPrice reports whether an entry has a price and no other number, which could be a quantity.
func hasOnlyPrice(entry gjson.Result) bool {
	f := fieldsOf(entry)
	for key, value := range f {
		if value.Type == gjson.Number && key != "price" {
			return false
		}
	}
	return f.has("price")
}

// readPart reads one of several parts of an order. Its total is only a part of the whole, so it counts as its lines do.
func (r *jsonReader) readPart(v gjson.Result, u units, depth int, isOnlyPart bool) {
	if isOnlyPart {
		r.mayBeNoCart = r.mayBeNoCart || fieldsOf(v).has("date", "createdat", "orderid")
		r.readObject(" ", v, u, depth+1)
		return
	}
	var part jsonReader
	part.readObject(" ", v, u, depth+1)
	r.priced = append(r.priced, part.priced...)
	for _, f := range part.figures {
		if f.kind == delivery || f.kind == tax || f.kind == fee || f.kind == discount {
			r.figures = append(r.figures, f)
		}
	}
}

// readBareTotal decides whether "total": 12 is money or a count.
func (r *jsonReader) readBareTotal(lines []core.Line) {
	if r.bareTotal == nil {
		return
	}
	pieces, goods := 0, sum(lines)
	for _, line := range lines {
		n, _ := strconv.Atoi(line.Quantity)
		pieces += n
	}
	isCount := slices.Contains([]float64{float64(pieces), float64(len(lines))}, approximate(*r.bareTotal))
	if isCount && len(lines) > 0 && !equal(goods, *r.bareTotal) {
		return
	}
	hasSums := len(r.charges()) > 0 || r.highest(subtotal) != nil || r.highest(total) != nil
	coversGoods := money.Compare(*r.bareTotal, goods) >= 0 && (money.Sign(goods) > 0 || r.bareTotal.Currency != "")
	r.mayBeNoCart = r.mayBeNoCart || pieces == 0 && !hasSums && (r.isPaged || !coversGoods)
	r.add(total, "Total", *r.bareTotal)
}
