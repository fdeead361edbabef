package cart

import (
	"cmp"
	"math"
	"slices"
	"strconv"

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

// of returns the figures of one kind as lines. If one is the sum of the others, the others are left out.
func (r *reading) of(k kind) (lines []core.Line) {
	for _, f := range r.figures {
		if f.kind == k {
			lines = append(lines, core.Line{Name: cmp.Or(chargeNames[k], f.label), Price: r.priced(f.amount)})
		}
	}
	all := sum(lines)
	for _, line := range lines {
		if k != total && len(lines) > 2 && equal(plus(*line.Price, *line.Price), all) {
			return []core.Line{line}
		}
	}
	return lines
}

// priced gives an amount without a currency the one that the cart's first line or total has.
func (r *reading) priced(m core.Money) *core.Money {
	if len(r.Lines) > 0 && r.Lines[0].Price != nil {
		m = money.In(m, r.Lines[0].Price.Currency)
	}
	if i := slices.IndexFunc(r.figures, func(f figure) bool { return f.kind == total }); i >= 0 {
		m = money.In(m, r.figures[i].amount.Currency)
	}
	return &m
}

func (r *reading) highest(k kind) *core.Money {
	if lines := r.of(k); len(lines) > 0 {
		return slices.MinFunc(lines, higherFirst).Price
	}
	return nil
}

// charges returns what stands between the goods and the total. Of those that are zero it keeps only the delivery.
func (r *reading) charges() []core.Line {
	return slices.DeleteFunc(slices.Concat(r.of(delivery), r.of(fee), r.of(tax), r.of(discount)), func(l core.Line) bool {
		return isNothing(l.Price) && l.Name != chargeNames[delivery]
	})
}

// possibleTotals returns every figure that could be the total, the highest first.
func (r *reading) possibleTotals() []core.Line {
	figures := r.of(total)
	floor, known := r.floor()
	switch stated := r.highest(total); {
	case stated == nil && !known:
		return nil
	case stated == nil:
		// An amount a little above the floor may be the total, under a label that is not understood.
		figures = slices.DeleteFunc(r.of(unlabelled), func(l core.Line) bool {
			return money.Compare(*l.Price, floor) <= 0 || money.Compare(*l.Price, plus(floor, floor)) > 0
		})
	case money.Compare(floor, *stated) <= 0 || r.explains(floor, *stated):
		return slices.SortedStableFunc(slices.Values(figures), higherFirst)
	}
	figures = append(figures, core.Line{Name: "Lines and charges together", Price: r.priced(floor)})
	return slices.SortedStableFunc(slices.Values(figures), higherFirst)
}

// floor is the goods plus the charges, less the discounts. It is not known while some of the goods have no price.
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

// explains reports whether a stated total is below the floor for a plain reason: rounding, a discount or a saving
// that the shop names, or a tax that the prices hold already.
func (r *reading) explains(floor, stated core.Money) bool {
	gap, taxes := float(floor)-float(stated), float(sum(r.of(tax)))
	isAbout := func(a, b float64) bool { return math.Abs(a-b) < 0.025 }
	if r.hasUnpricedDiscount && gap <= float(stated) || isAbout(gap, 0) || isAbout(gap, -float(sum(r.of(saving)))) {
		return true
	}
	if !isAbout(gap, taxes) {
		return false
	}
	// A known format's total is after tax. Elsewhere the rate tells: 15.97 of 100 is 19% within, and 19 is 19% on top.
	unit := math.Pow10(-money.Decimals(stated.Currency))
	isWholeRate := func(base float64) bool { return math.Abs(taxes-base*math.Round(100*taxes/base)/100) <= unit }
	return r.format != "" || isWholeRate(float(stated)-taxes) && !isWholeRate(float(stated))
}

// goodsTotals returns the amounts that the lines would come to, if the shop's subtotal or total is right.
func (r *reading) goodsTotals() (amounts []core.Money) {
	for _, line := range r.of(subtotal) {
		amounts = append(amounts, *line.Price)
	}
	charges := sum(r.charges())
	for _, line := range r.of(total) {
		net := minus(*line.Price, charges)
		amounts = append(amounts, net, plus(net, sum(r.of(tax))), minus(net, sum(r.of(saving))), *line.Price)
	}
	const most = 20 // Each is tried against all the lines, and a page could give a thousand totals.
	return amounts[:min(len(amounts), most)]
}

func (r *reading) addsUp(lines []core.Line) bool {
	goods := sum(lines)
	return slices.ContainsFunc(r.goodsTotals(), func(m core.Money) bool { return equal(m, goods) })
}

func sum(lines []core.Line) core.Money {
	all := core.Money{Amount: "0"}
	for _, line := range lines {
		if line.Price != nil {
			all = plus(all, *line.Price)
		}
	}
	return all
}

// plus takes an amount without a currency to be in the other's. Of two amounts that cannot be added it gives the first.
func plus(a, b core.Money) core.Money {
	if both, err := money.Add(money.In(a, b.Currency), money.In(b, a.Currency)); err == nil {
		return both
	}
	return a
}

func minus(a, b core.Money) core.Money {
	b, _ = money.Times(b, "-1")
	return plus(a, b)
}

func equal(a, b core.Money) bool     { return money.Compare(a, b) == 0 }
func higherFirst(a, b core.Line) int { return money.Compare(*b.Price, *a.Price) }
func isNothing(m *core.Money) bool   { return m == nil || money.Sign(*m) == 0 }

// float serves only to estimate. No amount that is shown comes from it.
func float(m core.Money) float64 {
	f, _ := strconv.ParseFloat(m.Amount, 64)
	return f
}
