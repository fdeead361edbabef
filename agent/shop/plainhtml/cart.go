package plainhtml

import (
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
	d.hideSurroundings(nil)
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
	return showsAny(d.root, func(n *node) bool {
		said := ownTextWithoutControls(n)
		return !isWithin(n, isPressable) && emptyWords.inText(said) && (cartWords.inText(said) || len(said) < 40)
	}) || d.showsZeroTotalOnly()
}

func (d *document) showsZeroTotalOnly() bool {
	prices := pricesIn(d.root)
	return len(prices) > 0 && !slices.ContainsFunc(prices, func(p price) bool { return money.Sign(p.Money) != 0 })
}

// plainName gives the name in a row that has no link: its first text that is no price, label or button.
func plainName(element *node) string {
	nameIn := func(n *node) string {
		said := ownTextWithoutControls(n)
		if prices := pricesInText(n, said); len(prices) > 0 {
			said = prices[0].before
		}
		said = strings.Trim(timesNumber.ReplaceAllString(said, ""), " -:,")
		isControl := closest(n, func(n *node) bool { return isPressable(n) || isTag(n, "label", "select") }) != nil
		if isControl || len(wordsBesideAmounts(said)) == 0 || quantityWords.inText(said) || isSumLabel(said) || priceWords.inText(said) {
			return ""
		}
		return core.Clip(said, core.MaxName)
	}
	for _, n := range slices.Concat(allThatFit(visible(element), isTitleElement), []*node{element}, slices.Collect(visible(element))) {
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
	// The id comes from the line's content, since its position changes when another line is removed.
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
	prices := currentPrices(pricesIn(r.element))
	if len(prices) == 0 {
		return nil
	}
	highest := slices.MaxFunc(prices, func(a, b price) int { return money.Compare(a.Money, b.Money) })
	if len(prices) == 1 && unitPriceWords.inFolded(markupNames(highest.element)+" "+fold(highest.before+" "+highest.after)) {
		highest.Money, _ = money.Times(highest.Money, strconv.Itoa(r.quantity))
	}
	return &highest.Money
}

var labelledValue = regexp.MustCompile(`^[- ]*([^:]{1,30}?)(?: ?: ?| - )([^:]{1,80})$`)

// lineOptions reads a row's texts of the form "Size: Medium".
func lineOptions(element *node) map[string]string {
	options := map[string]string{}
	for n := range visible(element) {
		said := text(n)
		if isTag(n, "dt") {
			value := n.NextSibling
			for value != nil && !isTag(value, "dd") {
				value = value.NextSibling
			}
			said = strings.TrimSuffix(said, ":") + ": " + text(value)
		}
		parts := labelledValue.FindStringSubmatch(said)
		// "Size - Medium" counts only as an item of a list, since elsewhere it is more likely a product's name.
		if parts == nil || !strings.Contains(said, ":") && !isTag(n, "li") {
			continue
		}
		isPlainText := !showsAny(n, func(inner *node) bool { return !isInline(inner) || isTag(inner, "a") }) && !isWithin(n, isPressable)
		if label := parts[1]; isPlainText && !isTitleElement(n) && !notOptionWords.inText(label) && !identifierWords.inText(label) {
			options[label] = strings.TrimRight(parts[2], " /,|")
		}
	}
	if len(options) == 0 {
		return nil
	}
	return options
}

// checkoutAddress gives where the cart's own link to the checkout leads. Where there is only a button that sends a form,
// or a link that may order at once, it gives the cart's page, so that the person goes on from there.
func (p *cartPage) checkoutAddress() *url.URL {
	for n := range visible(p.root) {
		said := caption(n)
		if !isPressable(n) || !checkoutWords.inText(said) || orderWords.inText(said) {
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
