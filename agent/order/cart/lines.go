package cart

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"chaperone/agent/core"
)

const maxLines = 250

//nolint:misspell // keys as shops spell them
var (
	linesKeys = strings.Fields(`lineitems lines items cartitems cartlines basketitems orderitems orderlines ordereditem products entries positions
		artikel positionen articles lignes productos articulos articoli prodotti itens producten varor tickets cart basket bag warenkorb panier carrito contents data result`)
	// goodsKeys lead from a line to what it is a line of.
	goodsKeys    = strings.Fields(`merchandise product item ordereditem itemoffered variant article produkt produit producto`)
	nameKeys     = strings.Fields(`producttitle productname name title itemname displayname label bezeichnung titel nom titre libellé nombre nome naam namn nazwa product item description`)
	codeKeys     = strings.Fields(`sku productid variantid itemid code id`)
	variantKeys  = strings.Fields(`varianttitle variantname variant size color colour größe groesse farbe taille couleur deliveryoption`)
	quantityKeys = strings.Fields(`quantity qty orderquantity count menge anzahl quantité quantite cantidad quantità quantita quantidade aantal antal ilość`)
	lineSumKeys  = strings.Fields(`finallineprice lineprice linetotal linetotalprice lineamount rowtotalincltax rowtotal extendedsaleprice extendedprice itemtotal
		total totalprice totalamount amounttotal subtotal gesamt gesamtpreis summe totale totaal`)
	unitPriceKeys = strings.Fields(`unitprice unitamount priceeach priceperunit einzelpreis prixunitaire saleprice finalprice price preis prix precio prezzo preço preco prijs pris cena cost amount`)
)

// readLines reports whether the result lists its goods, even if the list is empty.
func (r *reader) readLines(result gjson.Result, scopes []fields, u units) bool {
	list, listed := entries(result), result.IsArray()
	from := ""
	for _, f := range scopes {
		for _, key := range linesKeys {
			if inner := entries(f[key]); len(list) == 0 && inner != nil {
				list, listed, from = inner, true, key
			}
		}
	}
	var lines, asGiven []core.Line
	for _, entry := range list[:min(len(list), maxLines)] {
		line, each := r.line(entry, u)
		if line.Name == "" {
			return false
		}
		asGiven = append(asGiven, line)
		if each && line.Quantity != "" {
			line.Price = found(times(*line.Price, line.Quantity))
		}
		lines = append(lines, line)
	}
	// A plain "price" is for one piece, unless only the other reading adds up.
	if r.Lines = lines; !r.addsUp(lines) && r.addsUp(asGiven) {
		r.Lines = asGiven
	}
	if len(list) > maxLines {
		r.note(fmt.Sprintf("%d more lines are not shown.", len(list)-maxLines))
	}
	r.used[from] = true
	return listed
}

// entries returns the members of a list, also keyed by product or in the wrappings of GraphQL, Stripe and BigCommerce.
// It returns nil for no list.
func entries(v gjson.Result) []gjson.Result {
	if v.IsArray() {
		return append([]gjson.Result{}, v.Array()...)
	}
	switch f := fieldsOf(v); {
	case f["edges"].IsArray():
		return entries(f["edges"].Get("#.node"))
	case f.first("nodes", "data").IsArray():
		return entries(f.first("nodes", "data"))
	case f.has("physicalitems"):
		return slices.Concat(f["physicalitems"].Array(), f["digitalitems"].Array(), f["customitems"].Array(), f["giftcertificates"].Array())
	case f.has("type") && f.has("ordereditem", "name"): // schema.org leaves out the list around one member
		return []gjson.Result{v}
	}
	var keyed []gjson.Result
	for _, member := range v.ForEach {
		if !fieldsOf(member).has(quantityKeys...) {
			return nil
		}
		keyed = append(keyed, member)
	}
	return keyed
}

// line reads one entry, and reports whether its price is for one piece.
func (r *reader) line(entry gjson.Result, u units) (line core.Line, each bool) {
	f := fieldsOf(entry)
	if f == nil {
		return core.Line{Name: textOf(entry)}, false
	}
	goods := fieldsOf(f.first(goodsKeys...))
	sums, prices := fieldsOf(f.first("totals", "cost")), fieldsOf(f["prices"])
	u = u.within(goods).within(prices).within(sums).within(f)
	line = core.Line{Name: nameOf(f, goods), Quantity: cmp.Or(f.text(quantityKeys...), fieldsOf(f["quantity"]).text("value"))}
	// What a line's keys hold says nothing about the same keys of the order.
	own := reader{used: map[string]bool{}, storefront: r.storefront}
	own.readTotals([]fields{f}, u)
	line.Price = cmp.Or(own.Total, own.find(f, u, lineSumKeys...), own.find(sums, u, lineSumKeys...), own.find(prices, u, lineSumKeys...))
	if line.Price == nil {
		line.Price = cmp.Or(own.find(f, u, unitPriceKeys...), own.find(prices, u, unitPriceKeys...), own.find(goods, u, unitPriceKeys...))
		each = line.Price != nil
	}
	r.note(own.Note)
	return line, each
}

// nameOf names a line with its size and colour, which are part of what the person agrees to.
func nameOf(f, goods fields) string {
	parts := []string{cmp.Or(f.text(nameKeys...), translated(f["name"]), fieldsOf(goods["product"]).text(nameKeys...), goods.text(nameKeys...), f.text(codeKeys[:4]...), goods.text(codeKeys...), f.text(codeKeys...))}
	add := func(text string) {
		if text != "" && text != "Default Title" && !slices.Contains(parts, text) && !strings.HasSuffix(parts[0], " "+text) {
			parts = append(parts, text)
		}
	}
	if goods.has("product") {
		add(goods.text("title"))
	}
	add(fieldsOf(f["variant"]).text("title", "name"))
	for _, key := range variantKeys {
		add(cmp.Or(f.text(key), goods.text(key)))
	}
	for _, option := range f.first("options", "selectedoptions", "variation").ForEach {
		add(cmp.Or(textOf(option), fieldsOf(option).text("value")))
	}
	if parts[0] == "" {
		return ""
	}
	return plain(strings.Join(parts, ", "))
}

// translated returns the first text of a name that is given in several languages.
func translated(name gjson.Result) string {
	for _, text := range name.ForEach {
		return textOf(text)
	}
	return ""
}

// isCount reports whether an amount is just the number of lines or of pieces.
func (r *reader) isCount(amount string) bool {
	pieces := 0
	for _, line := range r.Lines {
		n, _ := strconv.Atoi(line.Quantity)
		pieces += n
	}
	return pieces > 0 && (compare(amount, strconv.Itoa(pieces)) == 0 || compare(amount, strconv.Itoa(len(r.Lines))) == 0)
}

// addsUp reports whether lines make the total, alone or with the charges.
func (r *reader) addsUp(lines []core.Line) bool {
	if r.Total == nil {
		return false
	}
	sum := decimal("0")
	for i, line := range slices.Concat(lines, r.Charges) {
		if line.Price == nil {
			return false
		}
		sum, _ = sum.Add(decimal(line.Price.Amount))
		if i >= len(lines)-1 && sum.Equal(decimal(r.Total.Amount)) {
			return true
		}
	}
	return false
}
