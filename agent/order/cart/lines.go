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

//nolint:misspell // keys as shops spell them
var (
	linesWords = words.NewList(`items, lines, products, entries, positions, contents, tickets, cart, basket, bag, artikel, positionen, warenkorb, articles, lignes, produits,
		panier, productos, artículos, líneas, carrito, articoli, prodotti, righe, itens, produtos, producten, artikelen, regels, varor, varer, produkty, pozycje, 商品, 明細`)
	// goodsKeys lead from a line to the thing that is bought.
	goodsKeys    = strings.Fields(`merchandise product item ordereditem itemoffered variant article produkt produit producto`)
	nameKeys     = strings.Fields(`producttitle productname name title itemname displayname label bezeichnung titel nom titre libelle nombre nome naam namn navn nazwa 商品名 名前 product item description`)
	idKeys       = strings.Fields(`sku productid variantid itemid code id`)
	optionKeys   = strings.Fields(`varianttitle variantname variant size color colour große farbe taille couleur deliveryoption`)
	quantityKeys = strings.Fields(`quantity qty orderquantity count units nights menge anzahl quantite qte cantidad quantita quantidade aantal antal antall ilosc 数量`)

	lineSumWords   = words.NewList(`line, row, extended`)
	unitPriceWords = words.NewList(`price, unit amount, cost, amount, each, rate, *preis, prix, precio, prezzo, preço, valor, prijs, pris, cena, 価格, 単価`)
	extrasWords    = words.NewList(`addons, add ons, extras, modifiers, toppings, options`)
	formerWords    = words.NewList(`original, regular, list, was, old, previous`)
)

// listIn returns the members of a list, also of one that is keyed by product or wrapped as GraphQL and Stripe wrap theirs.
func listIn(key words.Text, v gjson.Result) (list []gjson.Result, ok bool) {
	if v.IsArray() || !v.IsObject() || !linesWords.Ends(key) {
		return v.Array(), v.IsArray()
	}
	for _, path := range []string{"edges.#.node", "nodes", "data"} {
		if inner := v.Get(path); inner.IsArray() {
			return inner.Array(), true
		}
	}
	for _, member := range v.ForEach {
		if !fieldsOf(member).has(quantityKeys...) || holdsLines(member) {
			return nil, false
		}
		list = append(list, member)
	}
	return list, true
}

func holdsLines(v gjson.Result) bool {
	for key, value := range v.ForEach {
		if value.IsArray() && value.Get("0").IsObject() && linesWords.Ends(words.Split(key.Str)) {
			return true
		}
	}
	return false
}

// A pricedLine is a line with each price that its fields could mean, the most careful first.
type pricedLine struct {
	core.Line
	meanings [5]*core.Money
}

func readLine(entry gjson.Result, u units) pricedLine {
	if told := readText(entry.Str); len(told.Lines) == 1 { // "2 x Tent, €200"
		return pricedLine{Line: told.Lines[0]}
	}
	f := fieldsOf(entry)
	quantity := cmp.Or(f.text(quantityKeys...), fieldsOf(f["quantity"]).text("value"))
	var p prices
	p.read(entry, u, 0)
	line := pricedLine{Line: core.Line{Name: cmp.Or(textOf(entry), nameOf(f), f.text("type"), "Item"), Quantity: quantity}}
	listed, lowest := p.extreme(quantity)
	if listed == nil {
		return line
	}
	withExtras, discounted := *listed, minus(*listed, sum(p.discounts))
	if extras := times(found(sum(p.extras), true), quantity); extras != nil && len(p.wholes) == 0 {
		withExtras = plus(*listed, *extras)
	}
	asGiven, _ := p.extreme("")
	line.Price, line.meanings = &withExtras, [5]*core.Money{&withExtras, listed, asGiven, lowest, &discounted}
	return line
}

// linesMeant returns the lines in the meaning that adds up to the shop's total, or else in the most careful one.
func (r *reading) linesMeant(priced []pricedLine) []core.Line {
	inMeaning := func(meaning int) (lines []core.Line) {
		for _, line := range priced {
			line.Price = cmp.Or(line.meanings[meaning], line.Price)
			lines = append(lines, line.Line)
		}
		return lines
	}
	for meaning := range len(pricedLine{}.meanings) {
		if lines := inMeaning(meaning); r.addsUp(lines) {
			return lines
		}
	}
	return inMeaning(0)
}

// prices are the amounts in one line: for the whole line, for one piece, for the extras of one piece, and off the line.
type prices struct{ wholes, eaches, extras, discounts []core.Line }

func (p *prices) read(entry gjson.Result, u units, depth int) {
	u = u.within(fieldsOf(entry))
	for name, value := range entry.ForEach {
		valueUnits, key := u.under(words.Split(name.Str))
		m, marked := valueUnits.amount(value)
		if m == nil && value.Type != gjson.JSON || formerWords.In(key) || depth > 2 {
			continue
		}
		switch k := kindOf(key); {
		case k == discount && m != nil:
			p.discounts = append(p.discounts, core.Line{Price: m})
		case k != unlabelled && k != total && k != subtotal && k != partialTotal:
		case value.IsArray() && extrasWords.In(key):
			for _, extra := range value.Array() {
				p.extras = append(p.extras, readLine(extra.Get("{price,quantity}"), valueUnits).Line)
			}
		case m == nil && value.IsObject():
			p.read(value, valueUnits, depth+1)
		case m == nil:
		case (k != unlabelled || lineSumWords.In(key)) && (marked || namesMoney(key)):
			p.wholes = append(p.wholes, core.Line{Price: m})
		case unitPriceWords.In(key) && !strings.HasSuffix(string(key), " id "):
			p.eaches = append(p.eaches, core.Line{Price: m})
		}
	}
}

// extreme returns the highest and the lowest price that a line may have.
func (p *prices) extreme(quantity string) (highest, lowest *core.Money) {
	switch {
	case len(p.wholes) > 0:
		return slices.MinFunc(p.wholes, higherFirst).Price, slices.MaxFunc(p.wholes, higherFirst).Price
	case len(p.eaches) > 0:
		return times(slices.MinFunc(p.eaches, higherFirst).Price, quantity), times(slices.MaxFunc(p.eaches, higherFirst).Price, quantity)
	}
	return nil, nil
}

// times gives the price of a quantity, and no price if the quantity cannot be read.
func times(each *core.Money, quantity string) *core.Money {
	if each == nil || quantity == "" {
		return each
	}
	return found(money.Times(*each, quantity))
}

// nameOf names a line with its size and colour, which are part of what the person agrees to.
func nameOf(f fields) string {
	goods := fieldsOf(f.first(goodsKeys...))
	parts := []string{cmp.Or(f.text(nameKeys...), textOf(f["name"].Get("@values.0")), fieldsOf(goods["product"]).text(nameKeys...),
		goods.text(nameKeys...), goods.text(idKeys...), f.text(idKeys...))}
	add := func(text string) {
		if text != "" && text != "Default Title" && !slices.Contains(parts, text) && !strings.HasSuffix(parts[0], " "+text) {
			parts = append(parts, text)
		}
	}
	add(goods.text("title"))
	for _, key := range optionKeys {
		add(cmp.Or(f.text(key), goods.text(key), fieldsOf(f[key]).text("title", "name")))
	}
	for _, option := range f.first("options", "selectedoptions", "variation").ForEach {
		add(cmp.Or(textOf(option), fieldsOf(option).text("value", "name")))
	}
	return plain(strings.Trim(strings.Join(parts, ", "), ", "))
}
