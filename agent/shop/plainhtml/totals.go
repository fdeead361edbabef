package plainhtml

import (
	"cmp"
	"slices"
	"strings"

	"chaperone/agent/core"
	"chaperone/agent/order/cart"
	"chaperone/agent/order/money"

	"golang.org/x/net/html"
)

func isSumLabel(said string) bool {
	words := wordsBesideAmounts(said)
	return len(words) <= 4 && sumWords.inFolded(strings.Join(words, " "))
}

// readTotals reads the amounts outside of the lines. Which of them is the total is for package cart to say.
func (p *cartPage) readTotals() {
	var sums []core.Line
	var listing strings.Builder
	for _, amount := range p.amountsBesideLines() {
		sums = append(sums, core.Line{Name: amount.label(), Price: &amount.Money})
		listing.WriteString(amount.label() + ": " + amount.String() + "\n")
	}
	p.Total = cart.FromText(listing.String()).Total
	charges := slices.DeleteFunc(sums, func(sum core.Line) bool { return sum.Name == "" || sumWords.inText(sum.Name) })
	// A listed tax may be in the lines' prices already, so charges are passed on only if they add up.
	if p.addsUp(charges) {
		p.Charges = charges
	}
	notes := []string{p.notices()}
	switch {
	case p.Total == nil:
		notes = append(notes, "The cart's page states no total.")
	case !slices.ContainsFunc(charges, func(charge core.Line) bool { return deliveryWords.inText(charge.Name) }):
		notes = append(notes, "The checkout may add delivery and tax.")
	}
	p.Note = strings.TrimSpace(strings.Join(notes, " "))
}

// amountsBesideLines gives the amounts in the part of the page that holds the lines and the sums, without the prices of
// products that it suggests.
func (p *cartPage) amountsBesideLines() []price {
	amounts := slices.DeleteFunc(pricesIn(p.root), func(amount price) bool {
		return slices.ContainsFunc(p.rows, func(r row) bool { return contains(r.element, amount.element) }) || amount.isOld()
	})
	part := p.rows[0].element
	for _, amount := range amounts {
		if isSumLabel(amount.label()) {
			part = commonAncestor(part, amount.element)
		}
	}
	if part == p.rows[0].element {
		part = p.root
	}
	const mostTiles = 200
	offers := slices.DeleteFunc(p.tiles(part, mostTiles), func(t tile) bool {
		return !t.isTitled || contains(t.element, p.rows[0].element) || sumWords.inText(text(t.element))
	})
	return slices.DeleteFunc(amounts, func(amount price) bool {
		return !contains(part, amount.element) || slices.ContainsFunc(offers, func(t tile) bool { return contains(t.element, amount.element) })
	})
}

func (p *cartPage) addsUp(charges []core.Line) bool {
	if p.Total == nil {
		return false
	}
	// Only the numbers matter here, and the page's sign may name no one currency.
	const anyCurrency = "EUR"
	sum := core.Money{Amount: "0", Currency: anyCurrency}
	for _, line := range p.Lines {
		charges = append(slices.Clip(charges), core.Line{Price: line.Price})
	}
	for _, charge := range charges {
		var err error
		if charge.Price == nil {
			return false
		}
		if sum, err = money.Add(sum, core.Money{Amount: charge.Price.Amount, Currency: anyCurrency}); err != nil {
			return false
		}
	}
	return money.Compare(sum, *p.Total) == 0
}

// label gives the words that name an amount: the nearest before it, as far back as the amount before.
func (p price) label() string {
	said := p.before
	for n := range selfAndAncestors(p.source, 5) {
		for before := n.PrevSibling; before != nil && len(wordsBesideAmounts(said)) == 0; before = before.PrevSibling {
			switch {
			case before.Type == html.TextNode:
				said = before.Data
			case len(pricesIn(before)) > 0 && !isInline(before) && !isTag(before, "td", "th", "dt"):
				return ""
			case !isMarkedHidden(before):
				said = text(before)
			}
		}
	}
	return core.Clip(strings.Trim(money.Tidy(cmp.Or(said, p.after)), " :"), core.MaxName)
}
