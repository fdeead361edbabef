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
	formerWords    = words.NewList(`original, regular, list, was, old, previous, base`)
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

func (r *jsonReader) readLine(entry gjson.Result, u units) {
	f := fieldsOf(entry)
	line := core.Line{Name: cmp.Or(textOf(entry), nameOf(f), "Item"), Quantity: cmp.Or(f.text(quantityKeys...), fieldsOf(f["quantity"]).text("value"))}
	whole, each := pricesOf(entry, u, 0)
	line.Price = cmp.Or(whole, each)
	r.asGiven = append(r.asGiven, line)
	line.Price = cmp.Or(whole, times(each, line.Quantity))
	r.Lines = append(r.Lines, line)
}

// pricesOf returns a line's price as a whole and for one piece, as far as it gives them. Of several, the highest counts.
func pricesOf(entry gjson.Result, u units, depth int) (whole, each *core.Money) {
	u = u.within(fieldsOf(entry))
	for name, value := range entry.ForEach {
		valueUnits, key := u.under(words.Split(name.Str))
		isUnit, isWhole := unitPriceWords.In(key), totalWords.In(key) || subtotalWords.In(key) || lineSumWords.In(key)
		if !isUnit && !isWhole && !value.IsObject() || formerWords.In(key) {
			continue
		}
		m, marked := valueUnits.amount(value)
		switch k := kindOf(key); {
		case k != unlabelled && k != total && k != subtotal && k != partialTotal:
		case m == nil && value.IsObject() && depth < 2:
			innerWhole, innerEach := pricesOf(value, valueUnits, depth+1)
			whole, each = cmp.Or(whole, innerWhole), cmp.Or(each, innerEach)
		case isWhole && (marked || namesMoney(key)):
			whole = higher(whole, m)
		case isUnit && (marked || !strings.HasSuffix(string(key), " id ")) && (each == nil || key != " amount "):
			each = higher(each, m)
		}
	}
	return whole, each
}

func higher(a, b *core.Money) *core.Money {
	if a == nil || b != nil && money.Compare(*b, *a) > 0 {
		return b
	}
	return a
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
