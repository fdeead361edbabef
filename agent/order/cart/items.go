package cart

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"chaperone/agent/core"
	"chaperone/agent/order/money"
	"chaperone/agent/order/words"
)

var (
	// quantityIn matches "2 x Tent", "Tent × 2", "Qty: 2" and a cell that holds only a number.
	quantityIn = regexp.MustCompile(`(?i)(?:^|[ (])(\d{1,4}) ?[x×](?: |$)|(?: x|×) ?(\d{1,4})(?:[ :),]|$)|\(?\b(?:qty|quantity|menge|anzahl)\W{1,3}(\d{1,4})\)?|\| (\d{1,4}) (?:\||$)`)
	eachWords  = words.NewList(`each, ea, apiece, per, je, pro`)
)

// An item is a row with a price, which may be a line of the order.
type item struct {
	core.Line
	isListed bool
}

func (r *textReader) addItem(a rowAmount, isListed bool) {
	before, after, price := a.before, a.after, a.Money
	line := core.Line{Name: nameIn(quantityIn.ReplaceAllString(before, " ")), Quantity: cmp.Or(quantityOf(before), quantityOf(" "+after)), Price: &price}
	followsTimesSign := strings.HasSuffix(before, "@ ") || strings.HasSuffix(before, "× ") || strings.HasSuffix(before, " x ")
	isUnitPrice := followsTimesSign || quantityOf(before) == "" || eachWords.In(words.Split(after))
	if isUnitPrice {
		line.Price = times(line.Price, line.Quantity)
	}
	r.items = append(r.items, item{line, isListed})
}

// findUnlabelledTotal finds a total whose label is not understood. It is the highest amount, and the sum of those
// above it, of which the last is as small as a charge. The prices of a few products seldom fall that way.
func (r *textReader) findUnlabelledTotal() {
	if len(r.allAmounts) == 0 || r.highest(total) != nil {
		return
	}
	highest := dearest(r.allAmounts)
	above := r.allAmounts[:slices.Index(r.allAmounts, highest)]
	if len(above) < 2 || 4*approximate(*above[len(above)-1].Price) > approximate(*highest.Price) {
		return
	}
	if run := linesThatSumTo(above, *highest.Price); len(run) > 1 && run[len(run)-1] == above[len(above)-1] {
		r.add(total, highest.Name, *highest.Price)
	}
}

// chooseLines tells the order's lines from the other prices in a text. They are the rows that add up to the subtotal or
// the total. If none do, they are those that have a quantity, or else those that are listed beside a total.
func (r *textReader) chooseLines() {
	var all, multiplied, counted, listed []core.Line
	for _, it := range r.items {
		all = append(all, it.Line)
		multiplied = append(multiplied, core.Line{Name: it.Name, Quantity: it.Quantity, Price: times(it.Price, it.Quantity)})
		if it.Quantity != "" {
			counted = append(counted, it.Line)
		}
		if it.Quantity != "" || it.isListed {
			listed = append(listed, it.Line)
		}
	}
	for _, goods := range r.goodsTotals() {
		for _, lines := range [][]core.Line{listed, all, multiplied} {
			// Leaving out a row that has a quantity would hide that the shop's total is too low.
			if run := linesThatSumTo(lines, goods); run != nil && money.Compare(sum(counted), goods) <= 0 {
				r.Lines = run
				return
			}
		}
	}
	r.Lines = counted
	if r.highest(total) != nil && len(counted) == 0 {
		r.Lines = listed
	}
	for _, it := range r.items {
		if it.Quantity == "" {
			r.add(unlabelled, it.Name, *it.Price)
		}
	}
}

// linesThatSumTo returns the first run of neighbouring lines whose prices come to an amount, or nil.
func linesThatSumTo(lines []core.Line, amount core.Money) []core.Line {
	bare := func(m core.Money) string {
		m, _ = money.New(m.Amount, "")
		return m.Amount
	}
	running, starts := core.Money{Amount: "0"}, map[string]int{"0": 0}
	for i := range lines {
		running = plus(running, sum(lines[i:i+1]))
		if start, ok := starts[bare(minus(running, amount))]; ok {
			return lines[start : i+1]
		}
		starts[bare(running)] = i + 1
	}
	return nil
}

func quantityOf(text string) string {
	if match := quantityIn.FindStringSubmatch(text); match != nil {
		return cmp.Or(match[1:]...)
	}
	return ""
}

// isLabel is false for the words that may stand between the price of one piece and the price of the line.
func isLabel(text string) bool {
	return strings.ContainsFunc(string(eachWords.Remove(words.Split(quantityIn.ReplaceAllString(text, " ")))), unicode.IsLetter)
}
