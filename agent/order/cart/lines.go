package cart

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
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

// A pricedLine is a line with each price that its fields could mean, since shops differ in what a line's "price" is.
type pricedLine struct {
	core.Line
	possiblePrices [priceMeanings]*core.Money
}

// What a line may cost, the most careful meaning first.
const (
	priceWithExtras = iota
	highestListedPrice
	// priceAsGiven is not multiplied by the quantity.
	priceAsGiven
	lowestListedPrice
	priceLessDiscounts
	priceMeanings
)

func readLine(entry gjson.Result, u units) pricedLine {
	if fromText := readText(entry.Str); len(fromText.Lines) == 1 { // "2 x Tent, €200"
		return pricedLine{Line: fromText.Lines[0]}
	}
	f := fieldsOf(entry)
	quantity := cmp.Or(f.text(quantityKeys...), fieldsOf(f["quantity"]).text("value"))
	var p linePrices
	p.read(entry, u, 0)
	line := pricedLine{Line: core.Line{Name: cmp.Or(textOf(entry), nameOf(f), f.text("type"), "Item"), Quantity: quantity}}
	listed, lowest := p.priceRange(quantity)
	if listed == nil {
		return line
	}
	withExtras, discounted := *listed, minus(*listed, sum(p.discounts))
	if extras := times(new(sum(p.extras)), quantity); extras != nil && len(p.lineTotals) == 0 {
		withExtras = plus(*listed, *extras)
	}
	asGiven, _ := p.priceRange("")
	line.Price = &withExtras
	line.possiblePrices = [priceMeanings]*core.Money{
		priceWithExtras: &withExtras, highestListedPrice: listed, priceAsGiven: asGiven, lowestListedPrice: lowest, priceLessDiscounts: &discounted,
	}
	return line
}

// bestPricedLines prices the lines in the meaning that adds up to the shop's total, or else in the most careful one.
func (r *reading) bestPricedLines(priced []pricedLine) []core.Line {
	inMeaning := func(meaning int) (lines []core.Line) {
		for _, line := range priced {
			line.Price = cmp.Or(line.possiblePrices[meaning], line.Price)
			lines = append(lines, line.Line)
		}
		return lines
	}
	for meaning := range priceMeanings {
		if lines := inMeaning(meaning); r.addsUp(lines) {
			return lines
		}
	}
	return inMeaning(priceWithExtras)
}

// linePrices are the amounts that one line states.
type linePrices struct {
	lineTotals, unitPrices []core.Line
	// extras are added to each piece, and discounts are taken off the whole line.
	extras, discounts []core.Line
}

func (p *linePrices) read(entry gjson.Result, u units, depth int) {
	u = u.forObject(fieldsOf(entry))
	for name, value := range entry.ForEach {
		valueUnits, key := u.forKey(words.Split(name.Str))
		m, marked := valueUnits.amount(value)
		if m == nil && value.Type != gjson.JSON || formerWords.In(key) || depth > 2 {
			continue
		}
		switch k := kindOf(key); {
		case k == discount && m != nil:
			p.discounts = append(p.discounts, core.Line{Price: m})
		case k != unlabelled && k != total && k != subtotal && k != partialTotal: // A tax or a fee is no price of the goods.
		case value.IsArray() && extrasWords.In(key):
			for _, extra := range value.Array() {
				p.extras = append(p.extras, readLine(extra.Get("{price,quantity}"), valueUnits).Line)
			}
		case m == nil && value.IsObject():
			p.read(value, valueUnits, depth+1)
		case m == nil:
		case (k != unlabelled || lineSumWords.In(key)) && (marked || namesMoney(key)):
			p.lineTotals = append(p.lineTotals, core.Line{Price: m})
		case unitPriceWords.In(key) && !strings.HasSuffix(string(key), " id "):
			p.unitPrices = append(p.unitPrices, core.Line{Price: m})
		}
	}
}

// priceRange returns the highest and the lowest price that a line may have.
func (p *linePrices) priceRange(quantity string) (highest, lowest *core.Money) {
	switch {
	case len(p.lineTotals) > 0:
		return dearest(p.lineTotals).Price, cheapest(p.lineTotals).Price
	case len(p.unitPrices) > 0:
		return times(dearest(p.unitPrices).Price, quantity), times(cheapest(p.unitPrices).Price, quantity)
	}
	return nil, nil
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
	return plainLine(strings.Trim(strings.Join(parts, ", "), ", "))
}
