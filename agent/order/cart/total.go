package cart

import (
	"cmp"
	"math"
	"slices"

	"chaperone/agent/core"
	"chaperone/agent/order/money"
)

// A figure is a labelled amount that is not a line.
type figure struct {
	kind   kind
	label  string
	amount core.Money
}

// add keeps a figure once, though a shop may give it in several places. Discounts are kept as negative amounts.
func (r *reading) add(k kind, label string, amount core.Money) {
	if money.Sign(amount) < 0 && k != ignored && k != saving {
		k = discount
	} else if money.Sign(amount) > 0 && (k == discount || k == saving) {
		amount.Amount = "-" + amount.Amount
	}
	repeats := func(f figure) bool {
		return f.kind == k && f.amount.Amount == amount.Amount && (k != fee || f.label == label)
	}
	if k != ignored && len(r.figures) < 4*maxLines && !slices.ContainsFunc(r.figures, repeats) {
		r.figures = append(r.figures, figure{k, label, amount})
	}
}

// figuresOf returns the figures of one kind as lines. If one of them is the sum of the others, it alone is returned.
func (r *reading) figuresOf(k kind) (lines []core.Line) {
	for _, f := range r.figures {
		if f.kind == k {
			lines = append(lines, core.Line{Name: cmp.Or(chargeNames[k], f.label), Price: r.inCartCurrency(f.amount)})
		}
	}
	all := sum(lines)
	for _, line := range lines {
		if k != total && len(lines) > 2 && equal(*line.Price, minus(all, *line.Price)) {
			return []core.Line{line}
		}
	}
	return lines
}

// inCartCurrency gives an amount without a currency the one that the cart's first line or total has.
func (r *reading) inCartCurrency(m core.Money) *core.Money {
	if len(r.Lines) > 0 && r.Lines[0].Price != nil {
		m = money.In(m, r.Lines[0].Price.Currency)
	}
	if i := slices.IndexFunc(r.figures, func(f figure) bool { return f.kind == total }); i >= 0 {
		m = money.In(m, r.figures[i].amount.Currency)
	}
	return &m
}

func (r *reading) highest(k kind) *core.Money {
	if lines := r.figuresOf(k); len(lines) > 0 {
		return dearest(lines).Price
	}
	return nil
}

// charges returns what stands between the goods and the total. Of those that are zero it keeps only the delivery.
func (r *reading) charges() []core.Line {
	return slices.DeleteFunc(slices.Concat(r.figuresOf(delivery), r.figuresOf(fee), r.figuresOf(tax), r.figuresOf(discount)), func(l core.Line) bool {
		return isNothing(l.Price) && l.Name != chargeNames[delivery]
	})
}

// possibleTotals returns every figure that could be the total, the highest first.
func (r *reading) possibleTotals() []core.Line {
	figures := r.figuresOf(total)
	floor, known := r.floor()
	switch stated := r.highest(total); {
	case stated == nil && !known:
		return nil
	case stated == nil:
		// An amount a little above the floor may be the total, under a label that is not understood.
		figures = slices.DeleteFunc(r.figuresOf(unlabelled), func(l core.Line) bool {
			return money.Compare(*l.Price, floor) <= 0 || money.Compare(*l.Price, plus(floor, floor)) > 0
		})
	case money.Compare(floor, *stated) <= 0 || r.explainsShortfall(floor, *stated):
		return slices.SortedStableFunc(slices.Values(figures), higherFirst)
	}
	figures = append(figures, core.Line{Name: "Lines and charges together", Price: r.inCartCurrency(floor)})
	return slices.SortedStableFunc(slices.Values(figures), higherFirst)
}

// floor is the least that the order can cost: the goods plus the charges, less the discounts. It is not known while
// some of the goods have no price.
func (r *reading) floor() (floor core.Money, known bool) {
	goods := sum(r.Lines)
	known = len(r.Lines) > 0 && !slices.ContainsFunc(r.Lines, func(l core.Line) bool { return l.Price == nil })
	stated := r.highest(subtotal)
	if r.highest(total) == nil {
		stated = cmp.Or(r.highest(partialTotal), stated)
	}
	if stated != nil && money.Compare(*stated, goods) >= 0 {
		goods, known = *stated, true
	}
	return plus(goods, sum(r.charges())), known
}

// explainsShortfall reports whether a stated total is below the floor for a plain reason: rounding, a discount or a saving
// that the shop names, or a tax that the prices hold already.
func (r *reading) explainsShortfall(floor, stated core.Money) bool {
	gap, taxes := approximate(floor)-approximate(stated), approximate(sum(r.figuresOf(tax)))
	isAbout := func(a, b float64) bool { return math.Abs(a-b) < 0.025 }
	if r.hasUnpricedDiscount && gap <= approximate(stated) || isAbout(gap, 0) || isAbout(gap, -approximate(sum(r.figuresOf(saving)))) {
		return true
	}
	if !isAbout(gap, taxes) {
		return false
	}
	// A known format's total is after tax. Elsewhere the rate tells: 15.97 of 100 is 19% within, and 19 is 19% on top.
	unit := math.Pow10(-money.Decimals(stated.Currency))
	isWholeRate := func(base float64) bool { return math.Abs(taxes-base*math.Round(100*taxes/base)/100) <= unit }
	return r.format != "" || isWholeRate(approximate(stated)-taxes) && !isWholeRate(approximate(stated))
}

// goodsTotals returns the amounts that the lines would come to, if the shop's subtotal or total is right.
func (r *reading) goodsTotals() (amounts []core.Money) {
	for _, line := range r.figuresOf(subtotal) {
		amounts = append(amounts, *line.Price)
	}
	charges := sum(r.charges())
	for _, line := range r.figuresOf(total) {
		net := minus(*line.Price, charges)
		amounts = append(amounts, net, plus(net, sum(r.figuresOf(tax))), minus(net, sum(r.figuresOf(saving))), *line.Price)
	}
	const most = 20 // Each is tried against all the lines, and a page could give a thousand totals.
	return amounts[:min(len(amounts), most)]
}

func (r *reading) addsUp(lines []core.Line) bool {
	goods := sum(lines)
	return slices.ContainsFunc(r.goodsTotals(), func(m core.Money) bool { return equal(m, goods) })
}
