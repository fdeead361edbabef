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
	// markdown matches emphasis, a price that is struck through, and an id in backticks.
	markdown = regexp.MustCompile("\\*\\*|__|~~[^~]*~~|`[0-9a-f]{6,}`|`")
	bullet   = regexp.MustCompile(`^(?:[-*•+]|\d{1,3}[.)]) `)
	// bareAmount is a number without a currency that ends a row: any after a colon, and otherwise one with decimals.
	bareAmount = regexp.MustCompile(`[:=|] ?(-?\d[\d.,' ]*?)\.?$|(?:^| )(-?\d[\d.,']*[.,]\d\d)\.?$`)
	clauseEnd  = regexp.MustCompile(`\pL{5}\. |[!?;,] |[。、]|^\. `)
	brackets   = regexp.MustCompile(`\([^()]*\)`)
	// quantityIn matches "2 x Tent", "Tent × 2", "Qty: 2" and a cell that holds only a number.
	quantityIn = regexp.MustCompile(`(?i)(?:^|[ (])(\d{1,4}) ?[x×](?: |$)|(?: x|×) ?(\d{1,4})(?:[ :),]|$)|\(?\b(?:qty|quantity|menge|anzahl)\W{1,3}(\d{1,4})\)?|\| (\d{1,4}) (?:\||$)`)
	eachWords  = words.NewList(`each, ea, apiece, per, je, pro`)
)

// A textReader reads rows of text. An amount's label is the words before it, or the row above if there are none.
type textReader struct {
	reading
	items []item
	// above is the latest row without an amount, and amountAbove a row that was an amount without a label.
	above       string
	amountAbove *core.Money
	// inAside is set below a heading such as "You may also like".
	inAside bool
}

// An item is a row with a price, which may be a line of the order.
type item struct {
	core.Line
	isListed bool
}

func readText(text string) *reading {
	var r textReader
	if len(text) > maxText {
		r.Note = tooLong
		return &r.reading
	}
	for row := range strings.Lines(withoutMarkup(text)) {
		row = strings.ReplaceAll(markdown.ReplaceAllString(strings.TrimSpace(row), ""), "\t", " | ")
		if row = strings.Trim(money.Tidy(row), "#| "); strings.ContainsFunc(row, isWordOrNumber) {
			r.readRow(bullet.ReplaceAllString(row, ""), bullet.MatchString(row) || strings.Contains(row, " | "))
		}
	}
	r.chooseLines()
	if len(r.Lines) > 0 {
		r.Rows, r.Note = nil, ""
	}
	return &r.reading
}

func (r *textReader) readRow(row string, isListed bool) {
	amounts := amountsIn(row, r.above)
	if len(amounts) == 0 {
		r.readWords(row)
		return
	}
	from, k, isItem := 0, unlabelled, false
	for i, amount := range amounts {
		before, after := row[from:amount.From], row[amount.To:]
		if i+1 < len(amounts) {
			after = row[amount.To:amounts[i+1].From]
		}
		from = amount.To
		isInBrackets := strings.Count(row[:amount.From], "(") > strings.Count(row[:amount.From], ")")
		hasLabel := strings.ContainsFunc(eachless(before), unicode.IsLetter)
		switch {
		case isInBrackets && (i > 0 || len(amounts) > 1):
			from = amount.From - len(before) // What stands before the brackets labels the next amount.
			continue
		case isItem && !hasLabel: // The price of one piece came first, and this is the price of the line.
			last := &r.items[len(r.items)-1]
			last.Price, last.Quantity = &amount.Money, cmp.Or(last.Quantity, quantityOf(before))
			continue
		case i == 0 && !hasLabel:
			before = r.above + " " + before
		}
		if hasLabel || i == 0 {
			k = r.kindInRow(before, after, i+1 == len(amounts))
		}
		isItem = k == unlabelled && money.Sign(amount.Money) >= 0 && strings.ContainsFunc(before, unicode.IsLetter)
		if isItem {
			r.addItem(before, after, amount.Money, isListed)
		} else {
			isWholeNumber := strings.Trim(row[amount.From:amount.To], "0123456789") == ""
			r.mayBeNoCart = r.mayBeNoCart || k == total && isWholeNumber && len(r.figures) == 0
			r.add(k, nameIn(lastClause(before)), amount.Money)
		}
	}
	if k != total || len(amounts) > 1 || len(strings.Fields(row)) > 4 {
		r.addRow("", plain(row))
	}
	r.above, r.amountAbove = "", nil
	if len(amounts) == 1 && amounts[0].To-amounts[0].From == len(row) && k == unlabelled {
		r.amountAbove = &amounts[0].Money
	}
}

// amountsIn finds a row's amounts. A number without a currency counts where it ends the row, and so does "free".
func amountsIn(row, above string) []money.Mention {
	if amounts := money.Find(row); len(amounts) > 0 {
		for i, amount := range amounts {
			// A minus sign touches its amount, or is all that stands before it. Any other dash separates.
			before := row[:amount.From]
			if before == "-" || before == "- " || strings.HasSuffix(before, " -") || strings.HasSuffix(before, ":-") {
				amounts[i].Money, amounts[i].From = minus(core.Money{Amount: "0"}, amount.Money), strings.LastIndex(before, "-")
			}
		}
		return amounts
	}
	at := bareAmount.FindStringSubmatchIndex(row)
	if at == nil {
		return nil
	}
	from, to := max(at[2], at[4]), max(at[3], at[5])
	m, ok := money.Parse(row[from:to])
	label := words.Split(cmp.Or(row[:from], above))
	if !ok || !strings.ContainsAny(row[from:to], ".,") && (kindOf(label) == unlabelled || !namesMoney(label)) {
		return nil
	}
	return []money.Mention{{Money: m, From: from, To: to}}
}

// readWords reads a row without an amount: a heading, a detail, or the label of the next row's amount.
func (r *textReader) readWords(row string) {
	text := words.Split(row)
	label, value, isLabelled := strings.Cut(row, ": ")
	_, isCurrency := money.CurrencyOf(row)
	head, isQualified := qualifiers.Before(text)
	r.saysEmpty = r.saysEmpty || saysEmpty(text)
	switch key := words.Split(label); {
	case kindOf(words.Split(r.above)) != unlabelled && (isCurrency || isQualified && head == " " || row[0] == '('):
		return // "Total", "USD" and "$25.00" are three rows of one figure.
	case r.amountAbove != nil && totalWords.Is(text):
		r.add(total, nameIn(row), *r.amountAbove)
	case isLabelled && addressWords.Ends(key) && r.Delivery == "":
		r.Delivery = plain(value)
	case isLabelled && paymentWords.In(key) && r.Payment == "":
		r.Payment = plain(value)
	case asideWords.In(text) && len(text.Words()) <= 8 && !strings.Contains(string(text), " available "):
		r.inAside = true
	case cartWords.Ends(text) && !strings.Contains(string(text), " to "):
		r.inAside = false
		fallthrough
	default:
		r.addRow("", plain(row))
	}
	r.above, r.amountAbove = row, nil
}

// kindInRow tells what an amount is by the words around it.
func (r *textReader) kindInRow(before, after string, isLast bool) kind {
	label := words.Split(brackets.ReplaceAllString(lastClause(before), ""))
	k := kindOf(label)
	if k == tax || k == total {
		k = cmp.Or(map[kind]kind{ignored: ignored, partialTotal: partialTotal}[kindOf(words.Split(lastClause(before)))], k)
	}
	if next := strings.IndexAny(after, ".,;!("); k == unlabelled && (isLast || next >= 0) { // "€45.90 in total"
		if next >= 0 {
			after = after[:next]
		}
		if trailing := words.Split(after); len(trailing.Words()) <= 2 && !qualifiers.In(trailing) && (kindOf(trailing) != total || quantityOf(before) == "") {
			label, k = trailing, kindOf(trailing)
		}
	}
	isPlainLabel := len(slices.Concat(moneyWords, cartWords).Remove(label).Words()) <= 1
	switch {
	case r.inAside && (k == unlabelled || !isPlainLabel):
		return ignored
	case k == total || k == subtotal:
		r.inAside = false
	}
	if quantityOf(before) != "" && !isPlainLabel && !totalWords.Ends(label) { // "2 x Total Care toothpaste"
		return unlabelled
	}
	return k
}

func (r *textReader) addItem(before, after string, price core.Money, isListed bool) {
	line := core.Line{Name: nameIn(quantityIn.ReplaceAllString(before, " ")), Quantity: cmp.Or(quantityOf(before), quantityOf(" "+after)), Price: &price}
	isUnitPrice := strings.HasSuffix(before, "@ ") || strings.HasSuffix(before, "× ") || strings.HasSuffix(before, " x ") || quantityOf(before) == "" || eachWords.In(words.Split(after))
	if isUnitPrice {
		line.Price = times(line.Price, line.Quantity)
	}
	r.items = append(r.items, item{line, isListed})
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
			if run := runThatMakes(lines, goods); run != nil && money.Compare(sum(counted), goods) <= 0 {
				r.Lines = run
				return
			}
		}
	}
	if r.Lines = counted; r.highest(total) != nil && len(counted) == 0 {
		r.Lines = listed
	}
	for _, it := range r.items {
		if it.Quantity == "" {
			r.add(unlabelled, it.Name, *it.Price)
		}
	}
}

// runThatMakes returns the first run of neighbouring lines whose prices come to an amount, or nil.
func runThatMakes(lines []core.Line, amount core.Money) []core.Line {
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

// eachless leaves out the words that may stand between the price of one piece and the price of the line.
func eachless(text string) string {
	return string(eachWords.Remove(words.Split(quantityIn.ReplaceAllString(text, " "))))
}

func lastClause(text string) string {
	clauses := clauseEnd.Split(text, -1)
	return clauses[len(clauses)-1]
}

func nameIn(text string) string {
	return plain(strings.Trim(strings.ReplaceAll(text, " | ", " "), " -:|=@,.(…"))
}

func isWordOrNumber(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
