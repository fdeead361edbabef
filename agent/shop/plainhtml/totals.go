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

//nolint:misspell // other languages
var sumWords = listed(`total*, subtotal*, summe, zwischensumme, gesamt*, totaal, subtotaal, summa, i alt, yhteensä, razem, suma, celkem`)

func isSumLabel(said string) bool {
	words := wordsBesideAmounts(said)
	return len(words) <= 4 && sumWords.in(strings.Join(words, " "))
}

// readTotals reads the amounts outside of the lines. Which of them is the total is for package cart to say.
func (p *cartPage) readTotals() {
	var sums []core.Line
	var listing strings.Builder
	for _, amount := range pricesIn(p.root) {
		isInLine := slices.ContainsFunc(p.rows, func(r row) bool { return contains(r.element, amount.element) })
		if !isInLine && !amount.isOld() && !p.isOffer(amount) {
			sums = append(sums, core.Line{Name: amount.label(), Price: &amount.Money})
			listing.WriteString(amount.label() + ": " + amount.String() + "\n")
		}
	}
	p.Total = cart.FromText(listing.String()).Total
	charges := slices.DeleteFunc(sums, func(sum core.Line) bool { return sum.Name == "" || sumWords.saidBy(sum.Name) })
	// A listed tax may be in the lines' prices already, so charges are passed on only if they add up.
	if p.addsUp(charges) {
		p.Charges = charges
	}
	notes := []string{p.notices()}
	switch {
	case p.Total == nil:
		notes = append(notes, "The cart's page states no total.")
	case !slices.ContainsFunc(charges, func(charge core.Line) bool { return deliveryWords.saidBy(charge.Name) }):
		notes = append(notes, "The checkout may add delivery and tax.")
	}
	p.Note = strings.TrimSpace(strings.Join(notes, " "))
}

// isOffer reports whether an amount is the price of a product that the cart's page suggests.
func (p *cartPage) isOffer(amount price) bool {
	part := first(upFrom(amount.element, 3), func(n *node) bool { return first(seen(n), p.isAddButton) != nil })
	return part != nil && !contains(part, p.rows[0].element) && !sumWords.saidBy(text(part))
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
	for n := range upFrom(p.source, 5) {
		for before := n.PrevSibling; before != nil && len(wordsBesideAmounts(said)) == 0; before = before.PrevSibling {
			switch {
			case before.Type == html.TextNode:
				said = before.Data
			case len(pricesIn(before)) > 0 && !isInline(before) && !is(before, "td", "th", "dt"):
				return ""
			case !isMarkedHidden(before):
				said = text(before)
			}
		}
	}
	return core.Clip(strings.Trim(money.Tidy(cmp.Or(said, p.after)), " :"), core.MaxName)
}
