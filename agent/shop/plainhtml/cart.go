package plainhtml

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/order/money"
	"chaperone/agent/shop"
)

// cartPage is a cart, with the controls that change it.
type cartPage struct {
	shop.Cart
	*document
	// rows are in the order of the lines.
	rows []row
}

// row is one line of a cart's page.
type row struct {
	element *node
	// field holds the quantity, and is nil if that is only text.
	field    *node
	quantity int
}

var errNoCart = errors.New("the shop's cart page cannot be read. Ask the person to look at it")

// cartPage reads the page of a cart. A page without lines counts as an empty cart only if it says so.
func (d *document) cartPage() (*cartPage, error) {
	d.setAside(nil)
	page := &cartPage{document: d, rows: d.ownRows(d.rows())}
	for _, r := range page.rows {
		line := d.readLine(r)
		for slices.ContainsFunc(page.Lines, func(earlier shop.Line) bool { return earlier.ID == line.ID }) {
			line.ID += "+"
		}
		page.Lines = append(page.Lines, line)
	}
	if len(page.rows) == 0 {
		if !d.saysEmpty() {
			return nil, errNoCart
		}
		return page, nil
	}
	page.readTotals()
	return page, nil
}

func (d *document) saysEmpty() bool {
	return first(seen(d.root), func(n *node) bool {
		said := textWithout(n, func(inner *node) bool { return !isInline(inner) || isPressable(inner) })
		return closest(n, isPressable) == nil && emptyWords.saidBy(said) && (cartWords.saidBy(said) || len(said) < 40)
	}) != nil || d.showsZeroTotalOnly()
}

func (d *document) showsZeroTotalOnly() bool {
	prices := pricesIn(d.root)
	return len(prices) > 0 && !slices.ContainsFunc(prices, func(p price) bool { return money.Sign(p.Money) != 0 })
}

// rows finds the lines by their quantities: in a field, in a table's column, or in a text such as "Qty: 2".
func (d *document) rows() []row {
	var rows []row
	var columns []*node // the headings of quantity columns
	for n := range seen(d.root) {
		var field *node
		said := ""
		switch {
		case len(rows) > 0 && contains(rows[len(rows)-1].element, n):
		case d.isQuantity(n):
			field, said = n, strings.Join(valuesOf(n), "")
		case is(n, "th", "td") && len(text(n)) < 16 && quantityWords.saidBy(text(n)) && !strings.ContainsAny(text(n), "0123456789"):
			columns = append(columns, n)
		case first(elements(n), isField) != nil && first(seen(n), d.isQuantity) != nil:
		case slices.ContainsFunc(columns, func(heading *node) bool { return isInColumn(n, heading) }), quantityWords.in(hints(n)) && !is(n, "label"):
			said = firstNumber.FindString(text(n))
		default:
			said = statedQuantity(n)
		}
		quantity, err := strconv.ParseFloat(strings.TrimSpace(said), 64)
		if err != nil || quantity < 1 || quantity > 1e6 {
			continue
		}
		if element := d.rowAround(n); element != nil && !slices.ContainsFunc(rows, func(r row) bool { return contains(element, r.element) }) {
			rows = append(rows, row{element, cmp.Or(field, first(seen(element), d.isQuantity)), int(quantity)})
		}
	}
	return rows
}

// ownRows leaves out a second, small view of the cart, which is further from the heading or has no fields.
func (d *document) ownRows(rows []row) []row {
	holdsRow := func(n *node) bool {
		return slices.ContainsFunc(rows, func(r row) bool { return contains(n, r.element) })
	}
	list := cmp.Or(closest(d.mainHeading(), holdsRow), d.root)
	for _, r := range rows {
		if r.field != nil {
			list = cmp.Or(closest(r.element.Parent, tagged("table", "ul", "ol", "form")), list)
			break
		}
	}
	return slices.DeleteFunc(rows, func(r row) bool {
		isOther := r.field == nil && !contains(list, r.element)
		if isOther {
			hide(r.element)
		}
		return isOther
	})
}

var (
	firstNumber    = regexp.MustCompile(`\d+`)
	timesNumber    = regexp.MustCompile(`^(\d+) ?[x×](?: |$)|(?:^| )[x×] ?(\d+)(?:$| [^\pL])`)
	labelledNumber = regexp.MustCompile(`(\pL+)\.?: ?(\d+)(?: |$)`)
)

// statedQuantity finds "2 ×" or "Qty: 2" in an element's own text.
func statedQuantity(n *node) string {
	said := ownText(n)
	if parts := labelledNumber.FindStringSubmatch(said); parts != nil && quantityWords.saidBy(parts[1]) {
		return parts[2]
	}
	isName := closest(n, tagged("a")) != nil || isTitleElement(n)
	if parts := timesNumber.FindStringSubmatch(said); parts != nil && !isName && first(seen(n.Parent), isField) == nil {
		return parts[1] + parts[2]
	}
	return ""
}

func columnOf(cell *node) int {
	column := 0
	for before := cell.PrevSibling; before != nil; before = before.PrevSibling {
		if is(before, "td", "th") {
			span, _ := strconv.Atoi(attr(before, "colspan"))
			column += max(span, 1)
		}
	}
	return column
}

func isInColumn(cell, heading *node) bool {
	return is(cell, "td") && closest(cell, tagged("tfoot")) == nil && columnOf(cell) == columnOf(heading) &&
		closest(cell, tagged("table")) == closest(heading, tagged("table")) && !isSumLabel(text(cell.Parent))
}

// rowAround gives the smallest element around a quantity that also holds a price and a name. It gives nil if that is
// an offer of another product.
func (d *document) rowAround(quantity *node) *node {
	var unlinked *node
	for around := range upFrom(quantity, 10) {
		if is(around, "main", "body", "table") || first(seen(around), tagged("h1")) != nil || len(every(seen(around), d.isQuantity)) > 1 {
			break
		}
		if first(seen(around), d.isAddButton) != nil {
			return nil
		}
		if len(pricesIn(around)) == 0 {
			continue
		}
		if len(d.namedLinks(around)) > 0 || first(seen(around), isTitleElement) != nil && plainName(around) != "" {
			return d.wholeRow(around)
		}
		if unlinked == nil && plainName(around) != "" {
			unlinked = around
		}
		if is(around, "tr", "li") && unlinked != nil {
			break
		}
	}
	return unlinked
}

// wholeRow widens a table's cell to its row, whose other cells may hold the line's total.
func (d *document) wholeRow(part *node) *node {
	row := first(upFrom(part, 3), tagged("tr"))
	if row == nil || first(seen(row), tagged("h1", "table")) != nil || len(every(seen(row), d.isQuantity)) > 1 {
		return part
	}
	return row
}

// plainName gives the name in a row that has no link: its first text that is no price, label or button.
func plainName(element *node) string {
	nameIn := func(n *node) string {
		said := textWithout(n, func(inner *node) bool { return !isInline(inner) || isPressable(inner) })
		if prices := pricesInText(n, said); len(prices) > 0 {
			said = prices[0].before
		}
		said = strings.Trim(timesNumber.ReplaceAllString(said, ""), " -:,")
		isControl := closest(n, func(n *node) bool { return isPressable(n) || is(n, "label", "select") }) != nil
		if isControl || len(wordsBesideAmounts(said)) == 0 || quantityWords.saidBy(said) || isSumLabel(said) || priceWords.saidBy(said) {
			return ""
		}
		return core.Clip(said, core.MaxName)
	}
	for _, n := range slices.Concat(every(seen(element), isTitleElement), []*node{element}, slices.Collect(seen(element))) {
		if name := nameIn(n); name != "" {
			return name
		}
	}
	return ""
}

func (d *document) readLine(r row) shop.Line {
	line := shop.Line{Name: plainName(r.element), Quantity: r.quantity, Price: linePrice(r), Options: lineOptions(r.element)}
	if links := d.namedLinks(r.element); len(links) > 0 {
		line.Name, line.Products = links[0].name, []string{links[0].address.RequestURI(), links[0].address.String()}
	}
	// A position would name another line after a removal.
	line.ID = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, line.Name, line.Options, pathOf(line.Products))))[:4]
	return line
}

func pathOf(addresses []string) string {
	if len(addresses) == 0 {
		return ""
	}
	path, _, _ := strings.Cut(addresses[0], "?")
	return path
}

// linePrice gives the price of the whole row, which is its highest, unless the row shows only the price of one piece.
func linePrice(r row) *core.Money {
	prices := current(pricesIn(r.element))
	if len(prices) == 0 {
		return nil
	}
	highest := slices.MaxFunc(prices, func(a, b price) int { return money.Compare(a.Money, b.Money) })
	if len(prices) == 1 && unitPriceWords.in(hints(highest.element)+" "+fold(highest.before+" "+highest.after)) {
		highest.Money, _ = money.Times(highest.Money, strconv.Itoa(r.quantity))
	}
	return &highest.Money
}

var labelledValue = regexp.MustCompile(`^[- ]*([^:]{1,30}?)(?: ?: ?| - )([^:]{1,80})$`)

// lineOptions reads a row's texts of the form "Size: Medium".
func lineOptions(element *node) map[string]string {
	options := map[string]string{}
	for n := range seen(element) {
		said := text(n)
		if is(n, "dt") {
			value := n.NextSibling
			for value != nil && !is(value, "dd") {
				value = value.NextSibling
			}
			said = strings.TrimSuffix(said, ":") + ": " + text(value)
		}
		parts := labelledValue.FindStringSubmatch(said)
		isWhole := first(seen(n), func(inner *node) bool { return !isInline(inner) || is(inner, "a") }) == nil && closest(n, isPressable) == nil
		if parts == nil || !isWhole || isTitleElement(n) || !strings.Contains(said, ":") && !is(n, "li") || notOptionWords.saidBy(parts[1]) || identifierWords.saidBy(parts[1]) {
			continue
		}
		options[parts[1]] = strings.TrimRight(parts[2], " /,|")
	}
	if len(options) == 0 {
		return nil
	}
	return options
}

var (
	priceWords     = listed(`price, preis, einzelpreis, prix, precio, prezzo, preço, prijs, pris, hinta, cena`)
	notOptionWords = slices.Concat(priceWords, quantityWords, stockWords, sumWords, deliveryWords, listed(`points`))
)

// checkoutAddress gives where the cart's own link to the checkout leads. Where there is only a button that sends a form,
// or a link that may order at once, it gives the cart's page, so that the person goes on from there.
func (p *cartPage) checkoutAddress() *url.URL {
	for n := range seen(p.root) {
		said := caption(n)
		if !isPressable(n) || !checkoutWords.saidBy(said) || orderWords.saidBy(said) {
			continue
		}
		to := p.target(n)
		if form := p.formOf(n); to == nil && isSubmit(n) && form != nil && !strings.EqualFold(attr(form, "method"), "post") && attr(form, "action") != "" {
			to = p.resolve(attr(form, "action"))
		}
		if onlyReads(to) {
			return to
		}
	}
	return p.address
}
