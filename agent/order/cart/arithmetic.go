package cart

import (
	"slices"
	"strconv"

	"chaperone/agent/core"
	"chaperone/agent/order/money"
)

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

// approximate serves only to estimate. No amount that is shown comes from it.
func approximate(m core.Money) float64 {
	f, _ := strconv.ParseFloat(m.Amount, 64)
	return f
}

// dearest and cheapest take lines that all have a price, and at least one.
func dearest(lines []core.Line) core.Line  { return slices.MinFunc(lines, higherFirst) }
func cheapest(lines []core.Line) core.Line { return slices.MaxFunc(lines, higherFirst) }

// times gives the price of a quantity, and no price if the quantity cannot be read.
func times(each *core.Money, quantity string) *core.Money {
	if each == nil || quantity == "" {
		return each
	}
	return orNil(money.Times(*each, quantity))
}

// orNil gives an amount if it could be read or worked out.
func orNil(m core.Money, ok bool) *core.Money {
	if !ok {
		return nil
	}
	return &m
}
