package plainhtml

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/order/money"
	"chaperone/agent/shop"
)

// productPage is a product, with the controls that put it into the cart.
type productPage struct {
	shop.Product
	*document
	// isDeclared says that the page states for machines that it is a product's.
	isDeclared bool
	// area holds the heading, the price and the button.
	area *node
	// button adds the product. It is nil if the page has none of which we are sure.
	button *node
	// quantity is nil if the person is shown no such field.
	quantity *node
	options  []option
	// obstacle says why the product cannot be added from here, and is empty if it can.
	obstacle string
}

var errNoProduct = errors.New("that is not a product's page. Give an id from search_products")

// productPage reads a page that shows one product.
func (d *document) productPage() (*productPage, error) {
	d.hideSurroundings(nil)
	heading := cmp.Or(d.mainHeading(), first(visible(d.root), tagged("h2")))
	d.hideOtherProducts(heading)
	page := &productPage{document: d}
	page.Product, page.isDeclared = d.declaredProduct(text(heading))
	page.Name = cmp.Or(page.Name, core.Clip(text(heading), core.MaxName))
	page.ID, page.URL = d.address.RequestURI(), d.address.String()
	heading = cmp.Or(heading, first(visible(d.root), tagged("body")), d.root)

	page.button = d.addButton(heading)
	page.area = closest(heading, func(n *node) bool {
		return n.Parent == nil || (page.button == nil || contains(n, page.button)) && len(pricesIn(n)) > 0
	})
	page.readPriceAndStock()
	if page.Name == "" || page.Price == nil && page.button == nil && !page.isDeclared {
		return nil, errNoProduct
	}
	page.Description = cmp.Or(page.Description, d.description())
	page.readControls()
	return page, nil
}

// isComplete reports whether the page lacks nothing that a script might still draw.
func (p *productPage) isComplete() bool {
	lacksChoices := slices.ContainsFunc(p.options, func(o option) bool { return len(o.Choices) == 0 && !takesText(o.controls[0]) })
	return p.SoldOut || p.obstacle == "" && !lacksChoices || p.button == nil && len(p.variantLinks()) > 0
}

// hideOtherProducts hides the tiles of the products that a product's page suggests.
func (d *document) hideOtherProducts(heading *node) {
	const mostTiles = 200
	var others []*node
	for _, t := range d.tiles(d.root, mostTiles) {
		isThis := contains(t.element, heading) || t.address.RequestURI() == d.address.RequestURI() || fold(t.name) == fold(text(heading))
		if t.isTitled && !isThis {
			others = append(others, t.element)
		}
	}
	for _, other := range others {
		// A tile's button may lie just outside of what holds its name and price.
		for around := range selfAndAncestors(other.Parent, 2) {
			holdsAnother := slices.ContainsFunc(others, func(n *node) bool { return !contains(other, n) && contains(around, n) })
			if holdsAnother || contains(around, heading) || len(pricesIn(around)) > len(pricesIn(other)) {
				break
			}
			other = around
		}
		hide(other)
	}
}

// readPriceAndStock prefers the declared price, which says its currency. But a shop may declare a price without tax
// or before a reduction, so one that the page shows nowhere gives way to the one that the person sees.
func (p *productPage) readPriceAndStock() {
	shown, regular := priceOf(p.area)
	isShown := p.Price != nil && slices.ContainsFunc(currentPrices(pricesIn(p.area)), func(other price) bool { return money.Compare(other.Money, *p.Price) == 0 })
	switch {
	case p.Price == nil:
		p.Price = shown
	case shown != nil && !isShown && p.HighestPrice == nil:
		p.Price = new(money.In(*shown, p.Price.Currency))
	}
	if regular != nil {
		p.RegularPrice = new(money.In(*regular, p.Price.Currency))
	}
	stock, isSoldOut := stockIn(p.area)
	// With options, the page speaks only of the variant that it has selected.
	hasChoices := first(visible(p.area), func(n *node) bool { return isBox(n) || isTag(n, "select") && !p.isQuantity(n) }) != nil
	p.Stock, p.SoldOut = stock, (p.SoldOut || isSoldOut) && !hasChoices
}

// stockIn gives what a product's part of a page says about its stock.
func stockIn(part *node) (said string, isSoldOut bool) {
	const longest = 60
	for n := range visible(part) {
		if isTag(n, "select", "option", "optgroup", "label", "a", "th", "dt") || isWithin(n, tagged("label", "a")) {
			continue
		}
		said = text(n)
		if said == "" || len(said) > longest || first(visible(n), func(inner *node) bool { return !isInline(inner) }) != nil || isTitleElement(n) {
			continue
		}
		isSoldOut = soldOutWords.inText(said)
		if isSoldOut || !isHeading(n) && stockWords.inText(said) {
			return said, isSoldOut
		}
	}
	return "", false
}

// description gives the text of the first element that the markup calls a description.
func (d *document) description() string {
	described := first(visible(d.root), func(n *node) bool { return strings.Contains(markupNames(n), "description") && text(n) != "" })
	if described == nil {
		return ""
	}
	said := textWithout(described, isHeading)
	for next := described.NextSibling; said == "" && next != nil; next = next.NextSibling { // It was only the heading.
		said = text(next)
	}
	return said
}

// isAddButton goes by what a button says. One that says something unknown counts only if its form's address is an
// add-to-cart. One that says nothing, or only "Buy", also counts if the page's code calls it that.
func (d *document) isAddButton(n *node) bool {
	if !isPressable(n) {
		return false
	}
	said := fold(caption(n))
	if otherListWords.inFolded(said) || orderWords.inFolded(said) || checkoutWords.inFolded(said) {
		return false
	}
	if addWords.inFolded(said) || addWords.inText(tooltip(n)) {
		return true
	}
	names, action := markupNames(n), attr(n, "formaction")
	if form := d.formOf(n); form != nil && isSubmit(n) && len(allThatFit(visible(form), isSubmit)) == 1 {
		names, action = names+" "+markupNames(form), cmp.Or(action, attr(form, "action"))
	}
	evidence := foldName(action)
	if said == "" || slices.Contains(buyWords, " "+said+" ") {
		evidence += " " + names
	}
	return isButton(n) && addNames.inFolded(evidence) && !otherListWords.inFolded(evidence) && !orderWords.inFolded(evidence) && !updateWords.inFolded(said)
}

// addButton gives the button that is nearest to the heading. It gives nil if equally near ones differ in what they send.
func (d *document) addButton(heading *node) *node {
	buttons := allThatFit(visible(d.root), d.isAddButton)
	for around := range selfAndAncestors(heading, 100) {
		near := allThatFit(slices.Values(buttons), func(n *node) bool { return contains(around, n) })
		if len(near) == 0 {
			continue
		}
		for _, other := range near[1:] {
			if d.whatItAdds(other) != d.whatItAdds(near[0]) {
				return nil
			}
		}
		return near[0]
	}
	return nil
}

// whatItAdds is equal for a button and its copy in a bar that stays on the screen.
func (d *document) whatItAdds(button *node) string {
	request, _ := d.requestOnPress(button, nil) // A button that only a script serves is told apart by its attributes.
	said := []string{request.URL, request.Body}
	for _, a := range button.Attr {
		if request.URL == "" && (a.Key == "onclick" || strings.HasPrefix(a.Key, "data-") && !strings.HasPrefix(a.Key, "data-chaperone")) {
			said = append(said, a.Val)
		}
	}
	return strings.Join(said, " ")
}

const leaveToPerson = " Ask the person to add it in the page"

// readControls finds the field for the quantity and the options, or says why the product cannot be added from here.
func (p *productPage) readControls() {
	if p.button == nil {
		p.obstacle = "The page has no button that plainly adds this product to the cart." + leaveToPerson
		return
	}
	form := p.formOf(p.button)
	var fields []*node
	for n := range elements(p.root) {
		if !isField(n) && !isChoiceGroup(n) {
			continue
		}
		owner := p.formOf(n)
		isOwn := form != nil && owner == form
		// Some shops keep the options beside the form, or in a form without a button.
		isBeside := contains(p.area, n) && (owner == nil || !showsAny(owner, isSubmit)) && (!takesText(n) || p.isQuantity(n) || form == nil)
		switch {
		case !isOwn && !isBeside || !p.isShownToPerson(n):
		case p.isQuantity(n):
			p.quantity = cmp.Or(p.quantity, n)
		default:
			fields = append(fields, n)
		}
	}
	p.readOptions(fields)
}

func (d *document) isQuantity(n *node) bool {
	kind := inputType(n)
	if !isTag(n, "select") && kind != "number" && kind != "text" && kind != "tel" {
		return false
	}
	label := d.ownLabel(n)
	isBareNumber := kind == "number" && label == ""
	return isBareNumber || quantityWords.inNamesOf(n) || quantityWords.inText(label)
}
