package plainhtml

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// rows finds the lines by their quantities: in a field, in a table's column, or in a text such as "Qty: 2".
func (d *document) rows() []row {
	var rows []row
	var columns []*node // the headings of quantity columns
	for n := range visible(d.root) {
		var field *node
		said := ""
		switch {
		case len(rows) > 0 && contains(rows[len(rows)-1].element, n): // This row has its quantity already.
		case d.isQuantity(n):
			field, said = n, strings.Join(valuesOf(n), "")
		case isTag(n, "th", "td") && len(text(n)) < 16 && quantityWords.inText(text(n)) && !strings.ContainsAny(text(n), "0123456789"):
			columns = append(columns, n)
		case holdsAny(n, isField) && showsAny(n, d.isQuantity): // The field inside it comes next.
		case slices.ContainsFunc(columns, func(heading *node) bool { return isInColumn(n, heading) }), quantityWords.inNamesOf(n) && !isTag(n, "label"):
			said = firstNumber.FindString(text(n))
		default:
			said = statedQuantity(n)
		}
		quantity, err := strconv.ParseFloat(strings.TrimSpace(said), 64)
		if err != nil || quantity < 1 || quantity > 1e6 {
			continue
		}
		if element := d.rowAround(n); element != nil && !slices.ContainsFunc(rows, func(r row) bool { return contains(element, r.element) }) {
			rows = append(rows, row{element, cmp.Or(field, first(visible(element), d.isQuantity)), int(quantity)})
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
	if parts := labelledNumber.FindStringSubmatch(said); parts != nil && quantityWords.inText(parts[1]) {
		return parts[2]
	}
	isName := isWithin(n, tagged("a")) || isTitleElement(n)
	if parts := timesNumber.FindStringSubmatch(said); parts != nil && !isName && !showsAny(n.Parent, isField) {
		return parts[1] + parts[2]
	}
	return ""
}

func columnOf(cell *node) int {
	column := 0
	for before := cell.PrevSibling; before != nil; before = before.PrevSibling {
		if isTag(before, "td", "th") {
			span, _ := strconv.Atoi(attr(before, "colspan"))
			column += max(span, 1)
		}
	}
	return column
}

func isInColumn(cell, heading *node) bool {
	return isTag(cell, "td") && !isWithin(cell, tagged("tfoot")) && columnOf(cell) == columnOf(heading) &&
		closest(cell, tagged("table")) == closest(heading, tagged("table")) && !isSumLabel(text(cell.Parent))
}

// rowAround gives the smallest element around a quantity that also holds a price and a name. It gives nil if that is
// an offer of another product.
func (d *document) rowAround(quantity *node) *node {
	var unlinked *node
	for around := range selfAndAncestors(quantity, 10) {
		if isTag(around, "main", "body", "table") || showsAny(around, tagged("h1")) || len(allThatFit(visible(around), d.isQuantity)) > 1 {
			break
		}
		if showsAny(around, d.isAddButton) {
			return nil
		}
		if len(pricesIn(around)) == 0 {
			continue
		}
		if len(d.namedLinks(around)) > 0 || showsAny(around, isTitleElement) && plainName(around) != "" {
			return d.wholeRow(around)
		}
		if unlinked == nil && plainName(around) != "" {
			unlinked = around
		}
		if isTag(around, "tr", "li") && unlinked != nil {
			break
		}
	}
	return unlinked
}

// wholeRow widens a table's cell to its row, whose other cells may hold the line's total.
func (d *document) wholeRow(part *node) *node {
	row := first(selfAndAncestors(part, 3), tagged("tr"))
	if row == nil || showsAny(row, tagged("h1", "table")) || len(allThatFit(visible(row), d.isQuantity)) > 1 {
		return part
	}
	return row
}
